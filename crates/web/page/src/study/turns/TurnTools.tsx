import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useKeys } from '../../lib/hooks';
import { TurnText } from '../../turn/TurnText';
import { Button } from '../../ui/controls';
import { Icon, type IconName } from '../../ui/Icon';
import { branchesTo, nodeAt, pathTo, promoted, restored, without } from '../model/tree';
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
    if (last)
      change({
        tree: restored(tree, last.node, last.place),
        at: last.node.id,
        deleted: deleted.slice(0, -1),
      });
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
        <Edit icon="chat" label="Comment" pressed={commenting} onClick={() => setCommenting(!commenting)} />
        <Edit
          icon="promote"
          label="Promote"
          meaning={depth}
          disabled={!depth}
          onClick={() => change({ tree: promoted(tree, at) })}
        />
        <Edit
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

interface EditProps {
  icon: IconName;
  label: string;
  /** Changes with each use, so that a double click does not act on a second line. */
  meaning?: number;
  pressed?: boolean;
  disabled?: boolean;
  onClick: () => void;
}

function Edit({ icon, label, meaning, pressed, disabled, onClick }: EditProps): VNode {
  return (
    <button
      type="button"
      data-meaning={meaning}
      aria-pressed={pressed}
      aria-disabled={disabled}
      onClick={disabled ? undefined : onClick}
    >
      <Icon name={icon} /> {label}
    </button>
  );
}
