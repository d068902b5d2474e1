import type { VNode } from 'preact';
import type { Played } from '../api/types';
import { numberOf } from '../ui/words';
import { Written } from './Written';

/** A turn in written form. Within a line, only White's have a number. */
export function TurnText({
  played,
  number,
}: {
  played: Played;
  number: 'always' | 'white' | 'never';
}): VNode {
  const numbered = number === 'always' || number === played.side;
  return (
    <>
      {numbered && <span class="number">{numberOf(played)} </span>}
      <Written written={played.written} pushed={played.push !== null} />
    </>
  );
}

/** A review's sentence. No line breaks inside a turn such as O-O/e4. */
export function Advice({ text }: { text: string }): VNode {
  return (
    <>
      {text.split(/(\S*[-/]\S*)/).map((part, index) =>
        index % 2 ? (
          <span key={index} class="unbroken">
            {part}
          </span>
        ) : (
          part
        ),
      )}
    </>
  );
}
