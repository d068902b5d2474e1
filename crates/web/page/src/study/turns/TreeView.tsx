import { type ComponentChild, Fragment, type VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { classes } from '../../lib/classes';
import { useLatest } from '../../lib/hooks';
import { Advice, TurnText } from '../../turn/TurnText';
import { Icon } from '../../ui/Icon';
import { resultLabel } from '../../ui/words';
import { adviceIn, assessmentOf, glyphOf, hasDiagram, reasonIn, scoreIn } from '../model/annotations';
import { endOf, lineFrom, type Node, nodeAt, ROOT, type Tree } from '../model/tree';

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
  // Only the list scrolls, and never the page around it.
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
  const { ending } = line.at(-1) ?? root;
  return (
    <div class="tree" data-meaning="turns" data-as-one ref={list} tabIndex={line.length ? undefined : 0}>
      {breaksLine(tree, root) && <p class="aside">{notesOn(tree, root)}</p>}
      {!line.length && !ending && (
        <p class="empty">
          Play a turn on the board, or open a game or a FEN<span class="with-tabs"> from the Game tab</span>.{' '}
          <span class="with-keyboard">You can paste one anywhere on this page.</span>
        </p>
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
                {notesOn(tree, node)}
                {variations(props, node)}
              </div>
            )}
          </Fragment>
        );
      })}
      {tree.result !== '*' && (
        <p class="result">
          <strong>{resultLabel(tree.result)}</strong> {ending?.title}
        </p>
      )}
    </div>
  );
}

/** The turns that could have been played instead of a continuation. */
function alternativesTo(tree: Tree, { id, parent }: Node): readonly number[] {
  const siblings = parent === null ? [] : nodeAt(tree, parent).children;
  return siblings[0] === id ? siblings.slice(1) : [];
}

/** The result of a game that ended here. That of the main line stands at the foot instead. */
function resultAt(tree: Tree, node: Node): string | undefined {
  return node.result && node !== endOf(tree) ? node.result : undefined;
}

function breaksLine(tree: Tree, node: Node): boolean {
  const hasNotes = node.comment.trim() !== '' || Boolean(adviceIn(node.commands) ?? resultAt(tree, node));
  return hasNotes || alternativesTo(tree, node).length > 0;
}

function notesOn(tree: Tree, node: Node): ComponentChild {
  const { comment, commands } = node;
  const [advice, result] = [adviceIn(commands), resultAt(tree, node)];
  return (
    <>
      {advice && (
        <span class={classes('finding', advice.mark.toLowerCase())}>
          <strong>{advice.mark}.</strong>{' '}
          <Advice text={[reasonIn(commands), advice.text].filter(Boolean).join(' ')} />{' '}
        </span>
      )}
      {comment && <bdi class="comment">{comment} </bdi>}
      {result && <strong>The game ended here: {resultLabel(result)}. </strong>}
    </>
  );
}

function variations(props: Props, node: Node): ComponentChild {
  return alternativesTo(props.tree, node).map(first => {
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
              {notesOn(props.tree, turn)}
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
  const { id, frame, nags, commands } = node;
  const glyph = glyphOf(nags);
  const score = number === 'never' && scoreIn(commands);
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
        {glyph && (
          <b class={classes('glyph', glyph.tone)} title={glyph.name}>
            {glyph.symbol}
          </b>
        )}
        {assessmentOf(nags)}
        {hasDiagram(nags) && (
          <span class="has-diagram" role="img" aria-label="Diagram">
            <Icon name="board" />
          </span>
        )}
      </span>
      {score && <small>{score}</small>}
    </button>
  );
}
