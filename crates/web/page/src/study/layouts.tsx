import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import { classes } from '../lib/classes';
import { remember } from '../lib/remember';
import { createStore, useStore } from '../lib/store';
import { Icon } from '../ui/Icon';

/** What stands around the board. The last three are missing while the engine is not allowed. */
export interface Panels {
  steps: VNode;
  turns: VNode;
  engine: VNode;
  game: VNode;
  /** Only for a player, in a correspondence game. */
  conditionals?: VNode;
  /** The endgame tables take the book's place where they can hold the position. */
  bookLabel: string;
  book?: VNode;
  solve?: VNode;
  review?: VNode;
}

const SMALL = matchMedia('(max-width: 799px), (max-height: 520px)');

/** Whether the screen has room for only one panel at a time. */
export const smallScreen = createStore(SMALL.matches);
SMALL.addEventListener('change', () => smallScreen.set(SMALL.matches));

export const toolbox = remember('toolbox', { open: '' });

/** What is a tab on a small screen may be a tool on a large one. */
export function openTool(tab?: string): void {
  if (tab === 'Book' || tab === 'Solve') toolbox.change({ open: tab });
}

/** The panels side by side. Of the book and the proof at most one is open, and pressing it again closes it. */
export function Columns({
  steps,
  turns,
  engine,
  game,
  conditionals,
  bookLabel,
  book,
  solve,
  review,
}: Panels): VNode {
  const id = useId();
  const tools = [
    { name: 'Book', label: bookLabel, icon: 'book', panel: book },
    { name: 'Solve', label: 'Solve', icon: 'summit', panel: solve },
  ] as const;
  const chosen = useStore(toolbox).open;
  const open = tools.find(({ name }) => name === chosen);
  return (
    <>
      <div class="column study-side">
        {steps}
        {engine}
        {turns}
        {conditionals}
        {book && (
          <section class={classes('card column toolbox', open && 'open')} aria-label="Tools">
            <div class="study-tabs">
              {tools.map(({ name, label, icon }) => (
                <button
                  key={name}
                  type="button"
                  aria-expanded={name === chosen}
                  aria-controls={name === chosen ? id : undefined}
                  onClick={() => toolbox.change({ open: name === chosen ? '' : name })}
                >
                  <Icon name={icon} /> {label}
                </button>
              ))}
            </div>
            {open && (
              <div
                key={open.name}
                id={id}
                class="scrolls toolbox-panel"
                role="region"
                aria-label={open.label}
              >
                {open.panel}
              </div>
            )}
          </section>
        )}
      </div>
      <div class="study-extras">
        {game}
        {review}
      </div>
    </>
  );
}

interface TabsProps extends Panels {
  tab: string;
  onTab: (name: string) => void;
}

/** One panel at a time, and the stepper. The others stay drawn, so they keep their keys, dialogs and places. */
export function Tabs({
  steps,
  turns,
  engine,
  game,
  conditionals,
  bookLabel,
  book,
  solve,
  review,
  tab,
  onTab,
}: TabsProps): VNode {
  const id = useId();
  const all = {
    Turns: turns,
    Conditional: conditionals,
    Engine: engine,
    Book: book,
    Solve: solve,
    Review: review,
    Game: game,
  };
  const tabs = Object.entries(all).filter(([, panel]) => panel);
  const labelOf = (name: string): string => (name === 'Book' ? bookLabel : name);
  const open = tabs.some(([name]) => name === tab) ? tab : 'Turns';
  return (
    <>
      {open !== 'Game' && <h1 class="unseen">Analysis</h1>}
      <div class="study-panels">
        {/* Each tab is a stop of its own, because the arrow keys step through the game. */}
        <div class="study-tabs" role="tablist" aria-label="Panels">
          {tabs.map(([name]) => (
            <button
              key={name}
              type="button"
              role="tab"
              aria-selected={name === open}
              aria-controls={id + name}
              onClick={() => onTab(name)}
            >
              {labelOf(name)}
            </button>
          ))}
        </div>
        {tabs.map(([name, panel]) => (
          <div
            key={name}
            id={id + name}
            class={classes('study-panel', name === open && 'open')}
            role="tabpanel"
            aria-label={labelOf(name)}
            tabIndex={0}
          >
            {/* The book asks the backend at every step. */}
            {(name === open || panel !== book) && panel}
            {panel === review && <p class="note no-review">Play or open a game to review it.</p>}
          </div>
        ))}
      </div>
      {steps}
    </>
  );
}
