import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useKeys } from '../../lib/hooks';
import { TurnText } from '../../turn/TurnText';
import { Button, ToolButton } from '../../ui/controls';
import { branchesTo, moved, nodeAt, pathTo, promoted, without } from '../model/tree';
import type { Change, Study } from '../model/useStudy';
import { Annotation } from './Annotation';

/** What can be done to the turn on the board: comment on it, promote its line, delete from it. */
export function TurnTools({ study, change }: { study: Study; change: Change }): VNode {
  const { tree, at, deleted = [] } = study;
  const node = nodeAt(tree, at);
  const [commenting, setCommenting] = useState(false);
  useKeys({
    c() {
      change({ tab: 'Turns' });
      setCommenting(!commenting);
    },
  });

  const remove = (): void => {
    if (node.parent === null) return;
    const place = nodeAt(tree, node.parent).children.indexOf(at);
    change({ tree: without(tree, node), at: node.parent, deleted: [...deleted, { node, place }] });
  };
  const last = deleted.at(-1);
  const undo = (): void => {
    if (!last) return;
    change({ tree: moved(tree, last.node, last.place), at: last.node.id, deleted: deleted.slice(0, -1) });
  };
  const depth = branchesTo(tree, at).length;
  const offersUndo = last && pathTo(tree, at).some(({ id }) => id === last.node.parent);

  return (
    <>
      {offersUndo && last.node.frame.played && (
        <div class="deleted" role="status">
          <p>
            Deleted from <TurnText played={last.node.frame.played} number="always" />
          </p>
          <Button icon="undo" kind="quiet" meaning={String(last.node.id)} onClick={undo}>
            Restore
          </Button>
        </div>
      )}
      {commenting && <Annotation study={study} change={change} onClose={() => setCommenting(false)} />}
      <div class="tools">
        <ToolButton
          icon="chat"
          label="Comment"
          pressed={commenting}
          onClick={() => setCommenting(!commenting)}
        />
        <ToolButton
          icon="promote"
          label="Promote"
          meaning={depth}
          disabled={!depth}
          onClick={() => change({ tree: promoted(tree, at) })}
        />
        <ToolButton
          icon="trash"
          label="Delete"
          meaning={deleted.length}
          disabled={node.parent === null}
          onClick={remove}
        />
      </div>
    </>
  );
}
