import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { classes } from '../lib/classes';
import { useKeys } from '../lib/hooks';
import { Button } from '../ui/controls';
import { Icon, type IconName } from '../ui/Icon';
import { verdictOf, VERDICTS, withoutVerdict } from './remarks';
import { branchesTo, edited, type Node, nodeAt, pathTo, promoted, restored, without } from './tree';
import { TurnText } from './TurnText';
import type { Change, Study } from './useStudy';

const COMMENT_CHARACTERS = 10_000;

/** What can be done to the turn on the board: comment on it, promote its line, delete from it. */
export function TurnTools({ study: { tree, at }, change }: { study: Study; change: Change }): VNode {
  const node = nodeAt(tree, at);
  const [commenting, setCommenting] = useState(false);
  const [deleted, setDeleted] = useState<{ node: Node; place: number }[]>([]);
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => field.current?.focus({ preventScroll: true }), [commenting]);
  useKeys({ c: () => setCommenting(!commenting) });

  const remove = (): void => {
    if (node.parent === null) return;
    setDeleted([...deleted, { node, place: nodeAt(tree, node.parent).children.indexOf(at) }]);
    change({ tree: without(tree, node), at: node.parent });
  };
  const last = deleted.at(-1);
  const undo = (): void => {
    if (last) change({ tree: restored(tree, last.node, last.place), at: last.node.id });
    setDeleted(deleted.slice(0, -1));
  };
  const offersUndo = last && pathTo(tree, at).some(({ id }) => id === last.node.parent);
  const verdict = verdictOf(node.nags);
  const judge = (nag: number): void => {
    const nags = [...(verdict?.nag === nag ? [] : [nag]), ...withoutVerdict(node.nags)];
    change({ tree: edited(tree, at, { nags }) });
  };

  return (
    <>
      {offersUndo && last.node.frame.played && (
        <div class="deleted" role="status">
          <p>
            Deleted from <TurnText played={last.node.frame.played} number="always" />
          </p>
          <Button icon="undo" kind="quiet" onClick={undo}>
            Restore
          </Button>
        </div>
      )}
      {commenting && (
        <div class="annotate">
          <textarea
            ref={field}
            rows={2}
            maxLength={COMMENT_CHARACTERS}
            aria-label="Comment"
            placeholder={
              node.frame.played ? `Comment on ${node.frame.played.written}` : 'Comment on the game'
            }
            value={node.comment}
            onInput={event => change({ tree: edited(tree, at, { comment: event.currentTarget.value }) })}
            onKeyDown={event => event.key === 'Escape' && setCommenting(false)}
          />
          {node.frame.played && (
            <div class="glyphs">
              {VERDICTS.map(({ nag, symbol, name, tone }) => (
                <button
                  key={nag}
                  type="button"
                  class={classes('glyph', tone)}
                  title={name}
                  aria-label={name}
                  aria-pressed={verdict?.nag === nag}
                  onClick={() => judge(nag)}
                >
                  {symbol}
                </button>
              ))}
            </div>
          )}
        </div>
      )}
      <div class="tools">
        <Edit icon="chat" label="Comment" pressed={commenting} onClick={() => setCommenting(!commenting)} />
        <Edit
          icon="promote"
          label="Promote"
          disabled={!branchesTo(tree, at).length}
          onClick={() => change({ tree: promoted(tree, at) })}
        />
        <Edit icon="trash" label="Delete" disabled={node.parent === null} onClick={remove} />
      </div>
    </>
  );
}

interface EditProps {
  icon: IconName;
  label: string;
  pressed?: boolean;
  disabled?: boolean;
  onClick: () => void;
}

function Edit({ icon, label, pressed, disabled, onClick }: EditProps): VNode {
  return (
    <button
      type="button"
      aria-pressed={pressed}
      aria-disabled={disabled}
      onClick={disabled ? undefined : onClick}
    >
      <Icon name={icon} /> {label}
    </button>
  );
}
