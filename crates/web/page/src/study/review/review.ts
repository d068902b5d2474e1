import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { backend } from '../../api/backend';
import type { Finding } from '../../api/types';
import type { Arrow } from '../../board/Board';
import { errorText } from '../../lib/errors';
import { useLatest } from '../../lib/hooks';
import { address } from '../../lib/router';
import { announce } from '../../ui/notices';
import { adviceIn, glyphOf, isFromReview, withoutGlyph } from '../model/annotations';
import {
  childBy,
  edited,
  follow,
  lineFrom,
  type Node,
  nodeAt,
  pathTo,
  ROOT,
  studiedLine,
  type Tree,
  treeOf,
  withLine,
} from '../model/tree';
import type { Change, Study } from '../model/useStudy';

export interface Reviewing {
  progress?: { done: number; total: number };
  error?: string;
  start: () => void;
  /** Reviews with five times the nodes. */
  deepen: () => void;
  stop: () => void;
}

/** The root and the nodes that the review judged, as far as they are still in the tree. */
export function reviewedLine({ tree, review }: Study): Node[] {
  return review ? pathTo(tree, follow(tree, review.turns)) : [];
}

/** The node of the turn that a review advised instead of this one. */
export function betterNode(tree: Tree, { parent }: Node, finding?: Finding): Node | undefined {
  const id = parent === null || !finding ? undefined : childBy(tree, parent, finding.answers[0]);
  return id === undefined ? undefined : nodeAt(tree, id);
}

/** The step that should have been made. */
export function betterArrows(tree: Tree, node: Node, finding?: Finding): Arrow[] {
  const better = betterNode(tree, node, finding)?.frame.played;
  const step = finding?.blame === 'push' ? better?.push : better?.move;
  return step ? [{ from: step.from, to: step.to, kind: 'better' }] : [];
}

/** What a fault runs into. */
export function reasonArrows(finding?: Finding): Arrow[] {
  return finding?.reason?.arrows.map(arrow => ({ ...arrow, kind: 'danger' })) ?? [];
}

/** Adds a review's commands and better lines. It replaces an earlier review's, and keeps what people wrote. */
function withReview(tree: Tree, review: Tree): Tree {
  let parent = ROOT;
  for (const judged of lineFrom(review, ROOT).slice(1)) {
    const id = childBy(tree, parent, judged.frame.played?.turn);
    if (id === undefined) break;
    const { nags, commands } = nodeAt(tree, id);
    const isOwn = glyphOf(nags) && glyphOf(nags)?.name !== adviceIn(commands)?.mark;
    tree = edited(tree, id, {
      nags: isOwn ? nags : [...judged.nags, ...withoutGlyph(nags)],
      commands: [...commands.filter(command => !isFromReview(command)), ...judged.commands],
    });
    const better = nodeAt(review, judged.parent ?? ROOT).children[1];
    if (better !== undefined) tree = withLine(tree, parent, lineFrom(review, better)).tree;
    parent = id;
  }
  const others = tree.tags.filter(([name]) => !review.tags.some(([replaced]) => replaced === name));
  return { ...tree, tags: [...others, ...review.tags] };
}

/** Reviews the main line on request. Leaving the page stops it. */
export function useReview({ tree, stored, review }: Study, change: Change): Reviewing {
  const [state, setState] = useState<Pick<Reviewing, 'progress' | 'error'>>({});
  const running = useRef<AbortController>(null);
  useLayoutEffect(() => () => running.current?.abort(), []);

  const run = async (deeper: boolean, signal: AbortSignal): Promise<void> => {
    const line = studiedLine(tree, lineFrom(tree, ROOT).at(-1)?.id ?? ROOT, stored?.id);
    setState({ progress: { done: 0, total: line.turns.length } });
    for await (const event of backend.review({ ...line, result: tree.result, deeper }, signal)) {
      signal.throwIfAborted();
      if (event.type === 'progress') setState({ progress: event });
      else {
        change(now => ({ tree: withReview(now.tree, treeOf(event.tree)), review: event.report }));
        announce('The review is ready.');
        setState({});
        return;
      }
    }
    throw new Error('the review was interrupted');
  };
  const begin = (deeper: boolean): void => {
    running.current?.abort();
    const { signal } = (running.current = new AbortController());
    run(deeper, signal).catch((cause: unknown) =>
      setState(signal.aborted ? {} : { error: errorText(cause) }),
    );
  };
  const beginIfAsked = useLatest(() => {
    if (stored && !stored.engine_off && !review && address.get().searchParams.get('tab') === 'Review')
      begin(false);
  });
  useLayoutEffect(() => beginIfAsked.current(), [beginIfAsked]);
  return {
    ...state,
    start: () => begin(false),
    deepen: () => begin(true),
    stop: () => running.current?.abort(),
  };
}
