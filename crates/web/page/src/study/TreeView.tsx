import { type ComponentChild, Fragment, type VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { classes } from '../lib/classes';
import { useLatest } from '../lib/hooks';
import { resultLabel } from '../lib/words';
import { adviceIn, assessmentOf, scoreIn, verdictOf } from './remarks';
import { lineFrom, type Node, nodeAt, ROOT, type Tree } from './tree';
import { Advice, TurnText } from './TurnText';

interface Props {
  tree: Tree;
  at: number;
  onGo: (id: number) => void;
}

/** The main line in two columns, broken by its comments and variations. */
export function TreeView({ tree, at, onGo }: Props): VNode {
  const latest = useLatest(onGo);
  // A large tree is not drawn again each time that the engine reports.
  return useMemo(() => <Lines tree={tree} at={at} onGo={id => latest.current(id)} />, [tree, at, latest]);
}

function Lines(props: Props): VNode {
  const { tree, at } = props;
  const list = useRef<HTMLDivElement>(null);
  // Only the list scrolls: on a phone the page must stay with the board.
  useLayoutEffect(() => {
    const box = list.current;
    if (!box) return;
    const showTurn = (): void => {
      const turn = box.querySelector<HTMLElement>('[aria-current]');
      box.scrollTo({ top: turn ? turn.offsetTop - (box.clientHeight - turn.offsetHeight) / 2 : 0 });
    };
    showTurn();
    // A tool that opens or grows takes its room from the list.
    const resizing = new ResizeObserver(showTurn);
    resizing.observe(box);
    return () => resizing.disconnect();
  }, [at, tree]);

  const root = nodeAt(tree, ROOT);
  const line = lineFrom(tree, ROOT).slice(1);
  const ending = (line.at(-1) ?? root).ending;
  const result = ending?.result ?? tree.result;
  return (
    <div class="tree" ref={list} tabIndex={line.length ? undefined : 0}>
      {root.comment && <p class="aside comment">{root.comment}</p>}
      {!line.length && !ending && (
        <p class="empty">Play a turn on the board, or paste a game or a FEN anywhere on this page.</p>
      )}
      {line.map((node, index) => {
        const before = line[index - 1];
        const isWhite = node.frame.played?.side === 'white';
        const number = <span class="number">{node.frame.played?.move_number}</span>;
        return (
          <Fragment key={node.id}>
            {node.introduction && <bdi class="aside comment">{node.introduction}</bdi>}
            {isWhite && number}
            {!isWhite && (!before || node.introduction || breaksLine(tree, before)) && (
              <>
                {number}
                <span class="gap">…</span>
              </>
            )}
            <Turn {...props} node={node} number="never" first={!before} />
            {breaksLine(tree, node) && (
              <div class="aside">
                {notesOn(node)}
                {variations(props, node)}
              </div>
            )}
          </Fragment>
        );
      })}
      {result !== '*' && (
        <p class="result">
          <strong>{resultLabel(result)}</strong> {ending?.title}
        </p>
      )}
    </div>
  );
}

/** The turns that could have been played instead of a continuation. */
function rivalsOf(tree: Tree, { id, parent }: Node): readonly number[] {
  const siblings = parent === null ? [] : nodeAt(tree, parent).children;
  return siblings[0] === id ? siblings.slice(1) : [];
}

function breaksLine(tree: Tree, node: Node): boolean {
  return Boolean(node.comment.trim() || adviceIn(node.remarks)) || rivalsOf(tree, node).length > 0;
}

function notesOn({ comment, remarks }: Node): ComponentChild {
  const advice = adviceIn(remarks);
  return (
    <>
      {advice && (
        <span class={classes('finding', advice.mark.toLowerCase())}>
          <strong>{advice.mark}.</strong> <Advice text={advice.text} />{' '}
        </span>
      )}
      {comment && <bdi class="comment">{comment} </bdi>}
    </>
  );
}

function variations(props: Props, node: Node): ComponentChild {
  return rivalsOf(props.tree, node).map(first => {
    const line = lineFrom(props.tree, first);
    return (
      <div key={first} class="variation">
        {line.map((turn, index) => {
          const before = line[index - 1];
          return (
            <Fragment key={turn.id}>
              {turn.introduction && <bdi class="comment">{turn.introduction} </bdi>}
              <Turn
                {...props}
                node={turn}
                first={!before}
                number={!before || breaksLine(props.tree, before) ? 'always' : 'white'}
              />{' '}
              {notesOn(turn)}
              {variations(props, turn)}
            </Fragment>
          );
        })}
      </div>
    );
  });
}

interface TurnProps extends Props {
  node: Node;
  number: 'always' | 'white' | 'never';
  /** Tab stops at the first turn of each line, and the arrow keys go on from there. */
  first: boolean;
}

function Turn({ node, at, number, first, onGo }: TurnProps): VNode {
  const { id, frame, nags, remarks } = node;
  const verdict = verdictOf(nags);
  const score = number === 'never' && scoreIn(remarks);
  return (
    <button
      type="button"
      class="turn"
      aria-current={id === at || undefined}
      tabIndex={first || id === at ? 0 : -1}
      onClick={() => onGo(id)}
    >
      <span>
        {frame.played && <TurnText played={frame.played} number={number} />}
        {verdict && (
          <b class={classes('glyph', verdict.tone)} title={verdict.name}>
            {verdict.symbol}
          </b>
        )}
        {assessmentOf(nags)}
      </span>
      {score && <small>{score}</small>}
    </button>
  );
}
