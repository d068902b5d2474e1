import { useRef } from 'preact/hooks';

/** About a third of a mouse's notch, and a short stroke on a touchpad. */
const STEP_PIXELS = 40;

/** A handler with which the wheel steps through the game, unless the page needs it for scrolling. */
export function useWheel(step: (by: number) => void): (event: WheelEvent) => void {
  const rolled = useRef(0);
  return event => {
    if (event.ctrlKey || document.documentElement.scrollHeight > innerHeight) return;
    rolled.current += event.deltaMode === event.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * STEP_PIXELS;
    if (Math.abs(rolled.current) < STEP_PIXELS) return;
    step(Math.sign(rolled.current));
    rolled.current = 0;
  };
}
