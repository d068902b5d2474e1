import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { backend, isRefusal } from '../api/backend';
import { readPgn } from '../api/records';
import type { Sketch } from '../api/types';
import { useAnswer } from '../api/useAnswer';
import { useEvent } from '../lib/hooks';
import { address, useAddress } from '../lib/router';
import { analysisAddress } from '../ui/addresses';
import { Loading } from '../ui/Blank';
import { Forward } from '../ui/Forward';
import { NotFound, Unopened } from '../ui/Problems';
import { Editor } from './editor/Editor';
import { openTool } from './layouts';
import {
  analyses,
  boardKey,
  forgetDraft,
  gameKey,
  newBoard,
  readDraft,
  type StudyDraft,
} from './model/drafts';
import { endOf, follow, ROOT, sketchOf, treeOf, withGame } from './model/tree';
import type { Study } from './model/useStudy';
import { problemTags } from './solve/task';
import { StudyScreen } from './StudyScreen';

/** `?game=` is a stored game, `?board=` a draft, `?published=` a copy of a published game, and `?variant=&fen=&turns=` a link to a position. */
export function Analysis(): VNode {
  const { pathname, search, searchParams: query } = useAddress();
  const [game, board] = [query.get('game'), query.get('board')];
  if (pathname === '/analysis/editor') return <Editor query={query} />;
  if (!/^\/analysis\/?$/.test(pathname)) return <NotFound />;
  if (game) return <Loaded key={search} draftKey={gameKey(game)} game={game} />;
  if (board) return <Loaded key={search} draftKey={boardKey(board)} />;
  return <Redirect key={search} query={query} />;
}

/** Turns a link into a draft. With no position asked for, the last analysis is taken up again. */
function Redirect({ query }: { query: URLSearchParams }): VNode {
  const { value, error } = useAnswer('address', async () => {
    const published = query.get('published');
    if (published && backend.hosting) {
      const tree = treeOf(await readPgn(await backend.hosting.publishedPgn(published)));
      return newBoard({ sketch: sketchOf(tree), path: [] });
    }
    const last = ['variant', 'fen', 'turns'].some(name => query.has(name)) ? undefined : await lastAddress();
    if (last) return last;
    const turns =
      query
        .get('turns')
        ?.split(/\s*\d+\.+\s*|\s+/)
        .filter(Boolean) ?? [];
    const nodes = [{}, ...turns.map((turn, parent) => ({ parent, turn }))];
    const sketch: Sketch = {
      variant: query.get('variant'),
      fen: query.get('fen'),
      tags: problemTags(query),
      nodes,
    };
    const path = (await backend.expand(sketch)).nodes.flatMap(
      ({ reached }) => reached.frame.played?.turn ?? [],
    );
    const tab = query.get('tab') ?? undefined;
    openTool(tab);
    return newBoard({ sketch, path, flipped: query.get('color') === 'black', tab });
  });
  if (error) return <NoAnalysis cause={error} />;
  return value ? <Forward to={value} /> : <Loading />;
}

/** The latest analysis, passing over those that only showed a game which has since been deleted. */
async function lastAddress(): Promise<string | undefined> {
  for (const { key, game, changed, ...analysis } of analyses()) {
    if (!game || changed || (await backend.storedGame(game).catch(unlessGone))) return analysis.address;
    forgetDraft(key);
  }
  return undefined;
}

function unlessGone(cause: unknown): undefined {
  if (!isRefusal(cause, 'not-found')) throw cause;
}

function Loaded({ draftKey, game }: { draftKey: string; game?: string }): VNode {
  const [version, setVersion] = useState(0);
  // Following another tab's edits keeps this one from writing over them.
  useEvent('storage', event => {
    if (event.key === draftKey && event.newValue) setVersion(old => old + 1);
  });
  const { value, error } = useAnswer(String(version), async () => {
    const draft = readDraft(draftKey);
    if (draft?.savedAs) return analysisAddress(draft.savedAs);
    return game ? loadGame(game, draft) : loadBoard(draft);
  });
  if (error) return <NoAnalysis cause={error} />;
  if (typeof value === 'string') return <Forward to={value} />;
  return value ? <StudyScreen draftKey={draftKey} first={value} /> : <Loading />;
}

async function loadBoard(draft?: StudyDraft): Promise<Study> {
  if (!draft)
    throw new Error('this browser does not hold that analysis. To share one, use the link under Export');
  const { sketch, path, flipped, review, changed, notices, tab } = draft;
  const tree = treeOf(await backend.expand(sketch));
  return { tree, at: follow(tree, path), flipped, review, changed, notices, tab };
}

async function loadGame(id: string, draft?: StudyDraft): Promise<Study> {
  // The work on a game outlives the game.
  const stored = await backend.storedGame(id).catch(draft?.changed ? unlessGone : undefined);
  if (!stored) return loadBoard(draft);
  const tab = address.get().searchParams.get('tab') ?? draft?.tab;
  if (draft?.base === stored.pgn) return { ...(await loadBoard(draft)), stored, tab, copy: draft.copy };
  const game = treeOf(await readPgn(stored.pgn));
  // The game has gone on, or was edited elsewhere: the work on it is laid over what is stored now.
  const work = draft?.changed && (await backend.expand({ ...draft.sketch, onto: stored.pgn }));
  // The work may go on past the game's last turn, which is where the result belongs.
  const tree = work ? withGame(treeOf({ ...work, result: '*' }), game) : game;
  const at = stored.kind === 'record' ? ROOT : endOf(tree).id;
  const flipped = draft?.flipped ?? address.get().searchParams.get('color') === 'black';
  return {
    tree,
    at,
    stored,
    flipped,
    review: draft?.review,
    changed: draft?.changed,
    tab,
    copy: draft?.copy,
  };
}

function NoAnalysis({ cause }: { cause: string }): VNode {
  return <Unopened what="analysis" cause={cause} instead={['New analysis', '/analysis?variant=standard']} />;
}
