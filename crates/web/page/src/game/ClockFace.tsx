import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Clock, Color } from '../api/types';
import { classes } from '../lib/classes';
import { playSound } from '../settings/sound';
import { capital, timeLeftLabel } from '../ui/words';
import type { Live } from './live';

const TENTHS_BELOW_MS = 10_000;
const LOW_MS = 20_000;

function clockText(ms: number): string {
  const seconds = Math.floor(ms / 1000);
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  const two = (number: number): string => String(number % 60).padStart(2, '0');
  if (hours >= 24) return timeLeftLabel(ms);
  if (hours > 0) return `${hours}:${two(minutes)}:${two(seconds)}`;
  return `${minutes}:${two(seconds)}${ms < TENTHS_BELOW_MS ? `.${Math.floor(ms / 100) % 10}` : ''}`;
}

interface Props {
  clock: Clock;
  color: Color;
  live: Live;
  own: boolean;
}

/** Shows the game's clock. Only the backend decides that a flag has fallen. */
export function ClockFace({ clock, color, live: { at, lostAt }, own }: Props): VNode {
  const [ticks, setTicks] = useState(0);
  const running = clock.running === color && lostAt === undefined;
  const used = clock.running === color ? (lostAt ?? performance.now()) - at : 0;
  const ms = Math.max(0, clock.remaining[color] - used);
  const low = ms < LOW_MS;

  useLayoutEffect(() => {
    if (!running || ms === 0) return;
    const timer = setTimeout(() => setTicks(ticks + 1), (ms % (low ? 100 : 1000)) + 5);
    return () => clearTimeout(timer);
  });
  const alarm = low && own && clock.running !== null;
  useLayoutEffect(() => {
    if (alarm) playSound('lowTime');
  }, [alarm]);

  return (
    <span
      class={classes('clock', running && 'running', low && 'low')}
      role="timer"
      aria-label={`${capital(color)}’s clock`}
    >
      {clockText(ms)}
    </span>
  );
}
