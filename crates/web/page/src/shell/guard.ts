// A control that has just appeared, moved, been uncovered or changed its meaning takes no tap for a moment:
// the finger was on its way to something else. Keys are not held back.
//
// A control's meaning is its label. `data-meaning` overrides that, and makes a control of any element.
// With `data-as-one` the controls inside it are not watched, where they are too many to measure at each change.

/** Longer than a double tap, and than it takes to stop a finger. */
const MOMENT_MS = 400;
const CHANGES_KEPT = 8;

const CONTROLS =
  ':is(a, button, input, label, select, summary, textarea, [data-meaning]):not([data-as-one] *)';
const COVERS = 'dialog[open], [role=dialog], [role=alertdialog], .toast.lasting';
/** Marks a control while it takes no tap. The style sheet then hides it from the pointer. */
const FRESH = 'data-fresh';

interface Point {
  x: number;
  y: number;
}

interface Change {
  at: number;
  /** Where a control that only moved stood before. A tap in there is still meant for it. */
  from?: DOMRect;
}

interface Sighting {
  box: DOMRect;
  meaning: string;
  changes: Change[];
  timer?: number;
}

let controls = new Map<Element, Sighting>();
let covers = new Map<Element, DOMRect>();

function holds(box: DOMRect | undefined, { x, y }: Point): boolean {
  return box !== undefined && x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
}

function overlap(a: DOMRect, b: DOMRect): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

function differ(a: DOMRect, b: DOMRect): boolean {
  return (['x', 'y', 'width', 'height'] as const).some(key => a[key] !== b[key]);
}

function shown(selector: string): [Element, DOMRect][] {
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  return [...document.querySelectorAll(selector)]
    .map((element): [Element, DOMRect] => [element, element.getBoundingClientRect()])
    .filter(([, box]) => overlap(box, screen));
}

function meaningOf(control: Element): string {
  return control.getAttribute('data-meaning') ?? control.getAttribute('aria-label') ?? control.textContent;
}

function record(control: Element, sighting: Sighting, from?: DOMRect): void {
  const { x, y, width, height } = sighting.box;
  sighting.changes = [...sighting.changes, { at: performance.now(), from }].slice(-CHANGES_KEPT);
  if (holds(from, { x: x + width / 2, y: y + height / 2 })) return;
  control.toggleAttribute(FRESH, true);
  clearTimeout(sighting.timer);
  sighting.timer = setTimeout(() => control.removeAttribute(FRESH), MOMENT_MS);
}

/** Where a control stood before scrolls along with it. */
function carried({ at, from }: Change, right: number, down: number): Change {
  return { at, from: from && new DOMRect(from.x + right, from.y + down, from.width, from.height) };
}

/** Notes what has changed. Whoever scrolls or turns the screen expects things to move. */
function survey(byVisitor: boolean): void {
  const [controlsBefore, coversBefore] = [controls, covers];
  covers = new Map(shown(COVERS));
  const lifted = [...coversBefore].filter(([cover]) => !covers.has(cover));
  controls = new Map();
  for (const [control, box] of shown(CONTROLS)) {
    const [old, meaning] = [controlsBefore.get(control), meaningOf(control)];
    const sighting = { changes: [], ...old, box, meaning };
    controls.set(control, sighting);
    if (byVisitor) {
      if (old)
        sighting.changes = old.changes.map(change => carried(change, box.x - old.box.x, box.y - old.box.y));
      continue;
    }
    // One tap on a new board plays nothing, so play may begin at once.
    const isNew = old ? old.meaning !== meaning : !control.hasAttribute('data-square');
    const uncovered = lifted.some(([cover, place]) => cover.matches('dialog') || overlap(place, box));
    if (isNew || uncovered) record(control, sighting);
    else if (old && differ(old.box, box)) record(control, sighting, old.box);
  }
}

/** The control at a point, though it be hidden from the pointer, or a square under the pieces. */
function controlAt({ x, y }: Point): Element | null | undefined {
  const root = document.documentElement;
  root.toggleAttribute('data-probing', true);
  const stack = document.elementsFromPoint(x, y);
  root.removeAttribute('data-probing');
  return stack.map(element => element.closest(CONTROLS)).find(Boolean);
}

function controlOf({ target }: Event): Element | null {
  return target instanceof Element ? target.closest(CONTROLS) : null;
}

function isWhereSurveyed(control: Element): boolean {
  const sighting = controls.get(control);
  return sighting !== undefined && !differ(sighting.box, control.getBoundingClientRect());
}

/** A survey lays the page out, which pieces and marks need not wait for. */
function mayChangeControls({ target, attributeName }: MutationRecord): boolean {
  const isOnBoard = target instanceof Element && target.matches('[data-square], .ground *');
  return !isOnBoard && attributeName !== FRESH && attributeName !== 'style';
}

export function startGuard(): void {
  new MutationObserver(mutations => {
    if (mutations.some(mayChangeControls)) survey(false);
  }).observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
  for (const type of ['scroll', 'resize']) addEventListener(type, () => survey(true), { capture: true });

  // A press is judged from its start, by the time of the touch itself: a busy page hears of it late.
  let press: (Point & { at: number; refused?: boolean }) | undefined;
  const judge = (event: UIEvent): void => {
    const now = press;
    if (event.type === 'click') press = undefined;
    if (!now || (event.type === 'click' && event.detail === 0)) return;
    const threatens = ({ at, from }: Change): boolean => at > now.at - MOMENT_MS && !holds(from, now);
    if (!now.refused && ![...controls.values()].some(({ changes }) => changes.some(threatens))) return;
    // A browser gives a touch that narrowly misses a control to that control.
    now.refused ||= [controlAt(now), controlOf(event)]
      .flatMap(control => (control && controls.get(control)?.changes) ?? [])
      .some(threatens);
    if (!now.refused) return;
    event.stopImmediatePropagation();
    // A touch may still scroll the page.
    if (event.type === 'mousedown' || event.type === 'click') event.preventDefault();
  };
  // On iOS the touches' clock has been known to fall behind the page's during a sleep.
  let lag = 0;
  document.addEventListener('visibilitychange', () => (lag = Infinity));
  const begin = (event: PointerEvent): void => {
    const { x, y, timeStamp } = event;
    // A scroll, of the page or of a panel, is announced only with the next frame.
    const touched = controlOf(event);
    if (touched && !isWhereSurveyed(touched)) survey(true);
    lag = Math.min(lag, performance.now() - timeStamp);
    press = { x, y, at: timeStamp + lag };
  };
  addEventListener('pointerdown', begin, { capture: true });
  for (const type of ['pointerdown', 'touchstart', 'mousedown', 'click'] as const)
    addEventListener(type, judge, { capture: true });
}
