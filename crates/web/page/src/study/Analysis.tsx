import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { fetchStored } from '../api/archive';
import { Refused } from '../api/client';
import { expand, readPgn } from '../api/study';
import type { Sketch } from '../api/types';
import { useAnswer } from '../api/useAnswer';
import { NotFound, Unopened } from '../shell/Problems';
import { navigate, useAddress } from '../shell/router';
import { Loading } from '../ui/Blank';
import { boardKey, boards, type Draft, gameKey, newBoard, readDraft } from './drafts';
import { Editor } from './Editor';
import { StudyScreen } from './StudyScreen';
import { follow, lineFrom, ROOT, treeOf } from './tree';
import type { Study } from './useStudy';

/** `?game=` is a stored game, `?board=` a draft, and `?variant=&fen=&turns=` a link to a position. */
export function Analysis(): VNode {
  const { pathname, search, searchParams: query } = useAddress();
  const [game, board] = [query.get('game'), query.get('board')];
  if (pathname === '/analysis/editor') return <Editor query={query} />;
  if (!/^\/analysis\/?$/.test(pathname)) return <NotFound />;
  if (game) return <Loaded key={search} draftKey={gameKey(game)} load={draft => loadGame(game, draft)} />;
  if (board) return <Loaded key={search} draftKey={boardKey(board)} load={loadBoard} />;
  return <Redirect key={search} query={query} />;
}

/** Turns a link into a draft. With no position asked for, the last analysis is taken up again. */
function Redirect({ query }: { query: URLSearchParams }): VNode {
  const { value, error } = useAnswer('address', async () => {
    const last = ['variant', 'fen', 'turns'].some(name => query.has(name)) ? undefined : boards()[0];
    if (last) return last.address;
    const turns =
      query
        .get('turns')
        ?.split(/\s*\d+\.+\s*|\s+/)
        .filter(Boolean) ?? [];
    const nodes = [{}, ...turns.map((turn, parent) => ({ parent, turn }))];
    const sketch: Sketch = { variant: query.get('variant'), fen: query.get('fen'), tags: [], nodes };
    const path = (await expand(sketch)).nodes.flatMap(({ reached }) => reached.frame.played?.turn ?? []);
    return newBoard({ sketch, path, flipped: query.get('color') === 'black' });
  });
  useLayoutEffect(() => {
    if (value) navigate(value, { replace: true });
  }, [value]);
  return error ? <NoAnalysis cause={error} /> : <Loading />;
}

function Loaded({ draftKey, load }: { draftKey: string; load: (draft?: Draft) => Promise<Study> }): VNode {
  const [version, setVersion] = useState(0);
  // Following another tab's edits keeps this one from writing over them.
  useLayoutEffect(() => {
    const follow = (event: StorageEvent): void => {
      if (event.key === draftKey && event.newValue) setVersion(old => old + 1);
    };
    addEventListener('storage', follow);
    return () => removeEventListener('storage', follow);
  }, [draftKey]);
  const { value, error } = useAnswer(String(version), () => load(readDraft(draftKey)));
  if (error) return <NoAnalysis cause={error} />;
  return value ? <StudyScreen draftKey={draftKey} first={value} /> : <Loading />;
}

async function loadBoard(draft?: Draft): Promise<Study> {
  if (!draft)
    throw new Error('this browser does not hold that analysis. To share one, use the link under Export');
  const { sketch, path, flipped, review, changed, notices } = draft;
  const tree = treeOf(await expand(sketch));
  return { tree, at: follow(tree, path), flipped, review, changed, notices };
}

async function loadGame(id: string, draft?: Draft): Promise<Study> {
  const stored = await fetchStored(id).catch((cause: unknown) => {
    // The work on a game outlives the game.
    if (!(draft?.changed && cause instanceof Refused && cause.status === 404)) throw cause;
  });
  if (!stored) return loadBoard(draft);
  if (draft?.base === stored.pgn) return { ...(await loadBoard(draft)), stored };
  // The game has gone on, or was edited elsewhere: the work on it is laid over what is stored now.
  const tree = treeOf(
    await (draft?.changed ? expand({ ...draft.sketch, onto: stored.pgn }) : readPgn(stored.pgn)),
  );
  const at = stored.kind === 'record' ? ROOT : (lineFrom(tree, ROOT).at(-1)?.id ?? ROOT);
  const flipped = draft?.flipped ?? new URLSearchParams(location.search).get('color') === 'black';
  return { tree, at, stored, flipped, review: draft?.review, changed: draft?.changed };
}

function NoAnalysis({ cause }: { cause: string }): VNode {
  return <Unopened what="analysis" cause={cause} instead={['New analysis', '/analysis?variant=standard']} />;
}
