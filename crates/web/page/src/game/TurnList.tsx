import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Ending, Frame } from '../api/types';
import { Written } from '../turn/Written';
import { resultLabel } from '../ui/words';

interface Props {
  frames: Frame[];
  ply: number;
  ending: Ending | null;
  onGo: (ply: number) => void;
}

export function TurnList({ frames, ply, ending, onGo }: Props): VNode {
  const list = useRef<HTMLDivElement>(null);

  // `scrollIntoView` would scroll the page too, and take the board away from under a finger.
  useLayoutEffect(() => {
    const box = list.current;
    if (!box) return;
    // An observer also reports once at the start.
    const observer = new ResizeObserver(() => {
      const current = box.querySelector<HTMLElement>('[aria-current]');
      box.scrollTop = current ? current.offsetTop - box.clientHeight / 2 + 2 * current.clientHeight : 0;
    });
    observer.observe(box);
    return () => observer.disconnect();
  }, [ply, ending]);

  const rows = new Map<number, VNode[]>();
  frames.forEach(({ played }, index) => {
    if (!played) return;
    const cell = (
      <button
        key={index}
        type="button"
        class={played.side}
        aria-current={index === ply ? 'step' : undefined}
        tabIndex={index === Math.max(ply, 1) ? 0 : -1}
        onClick={() => onGo(index)}
      >
        <Written written={played.written} pushed={played.push !== null} />
      </button>
    );
    rows.set(played.move_number, [...(rows.get(played.move_number) ?? []), cell]);
  });

  return (
    <div class="scrolls turn-list" ref={list}>
      {rows.size === 0 && !ending && (
        <p class="empty">
          A turn is written as its move and where the pushed pawn lands: <Written written="e4/f6" pushed />
        </p>
      )}
      <ol>
        {[...rows].map(([number, cells]) => (
          <li key={number}>
            <span class="number">{number}</span>
            {cells}
          </li>
        ))}
      </ol>
      {ending && (
        <p class="result">
          {ending.result !== '*' && <strong>{resultLabel(ending.result)}</strong>} {ending.title}
        </p>
      )}
    </div>
  );
}
