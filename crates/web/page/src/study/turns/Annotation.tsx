import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { classes } from '../../lib/classes';
import { Icon } from '../../ui/Icon';
import { glyphOf, GLYPHS, hasDiagram, withDiagram, withoutGlyph } from '../model/annotations';
import { branchesTo, edited, type Node, nodeAt } from '../model/tree';
import type { Change, Study } from '../model/useStudy';

const COMMENT_CHARACTERS = 10_000;

interface Props {
  study: Study;
  change: Change;
  onClose: () => void;
}

/** The comments, the glyph and the diagram of the turn on the board. */
export function Annotation({ study: { tree, at }, change, onClose }: Props): VNode {
  const node = nodeAt(tree, at);
  const { played } = node.frame;
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => field.current?.focus(), []);
  // The field for the words before a turn stays while they are typed over.
  const [introduced, setIntroduced] = useState<number>();
  if (node.introduction && introduced !== at) setIntroduced(at);

  const edit = (fields: Partial<Node>): void => change({ tree: edited(tree, at, fields) });
  const glyph = glyphOf(node.nags);
  const judge = (nag: number): void =>
    edit({ nags: [...(glyph?.nag === nag ? [] : [nag]), ...withoutGlyph(node.nags)] });
  return (
    <div class="column annotate" onKeyDown={event => event.key === 'Escape' && onClose()}>
      {played && (introduced === at || branchesTo(tree, at).at(-1) === node) && (
        <textarea
          aria-label="Before the turn"
          placeholder={`Before ${played.written}`}
          rows={1}
          maxLength={COMMENT_CHARACTERS}
          value={node.introduction}
          onInput={event => edit({ introduction: event.currentTarget.value })}
        />
      )}
      <textarea
        ref={field}
        aria-label="Comment"
        placeholder={`Comment on ${played?.written ?? 'the game'}`}
        rows={2}
        maxLength={COMMENT_CHARACTERS}
        value={node.comment}
        onInput={event => edit({ comment: event.currentTarget.value })}
      />
      <div class="glyphs">
        {played &&
          GLYPHS.map(({ nag, symbol, name, tone }) => (
            <button
              key={nag}
              type="button"
              class={classes('glyph', tone)}
              title={name}
              aria-label={name}
              aria-pressed={glyph?.nag === nag}
              onClick={() => judge(nag)}
            >
              {symbol}
            </button>
          ))}
        <button
          type="button"
          title="Diagram in a bulletin"
          aria-label="Diagram in a bulletin"
          aria-pressed={hasDiagram(node.nags)}
          onClick={() => edit({ nags: withDiagram(node.nags, !hasDiagram(node.nags)) })}
        >
          <Icon name="board" />
        </button>
      </div>
    </div>
  );
}
