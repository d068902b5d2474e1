import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { backend } from '../api/backend';
import { fetchPosition } from '../api/positions';
import type { BookPage, Color, Played, PositionQuery, PositionView, TurnEnd } from '../api/types';
import { useAnswer } from '../api/useAnswer';
import { classes } from '../lib/classes';
import { queryOf } from '../lib/query';
import { navigate, useAddress, useTitle } from '../lib/router';
import { gameForm, newGame } from '../play/form';
import { goesOn, type HalfTurn, restOf } from '../turn/halfTurn';
import { turnArrows } from '../turn/pictures';
import type { Words } from '../turn/Prompt';
import { TurnBoard } from '../turn/TurnBoard';
import { Loading } from '../ui/Blank';
import { Button, LinkButton } from '../ui/controls';
import { Icon } from '../ui/Icon';
import { showError } from '../ui/notices';
import { NotFound } from '../ui/Problems';
import { capital, count, trapText } from '../ui/words';
import { objection, type Objection, reply } from './drilling';

/** Long enough to see one's own turn. */
const REPLY_MS = 600;

interface Step {
  view: PositionView;
  book: BookPage;
  /** The set line's next turn, in coordinate form. */
  set?: string;
  /** The turns that are taken from the player. With none, the drill is over. */
  right: Played[];
}

/** The drill after these turns. Reading the whole line first refuses a bad one at once. */
async function stepAfter(line: PositionQuery, turns: string[], signal: AbortSignal): Promise<Step> {
  await fetchPosition(line);
  const start = await fetchPosition({ ...line, turns: [] });
  const [view, book] = await Promise.all([
    fetchPosition({ ...line, turns }),
    backend.book({ variant: start.variant, fen: start.frame.fen, turns }, signal),
  ]);
  const read = async (text: string): Promise<Played> =>
    (await backend.readTurn({ variant: view.variant, fen: view.frame.fen, text })).played;
  const text = line.turns?.[turns.length];
  const set = text === undefined ? undefined : await read(text);
  const right = set ? [set] : book.rows.filter(({ good }) => good).map(({ played }) => played);
  return { view, book, set: set?.turn, right };
}

async function winInTwo({ variant, frame: { fen }, ending }: PositionView): Promise<Played | undefined> {
  let text: string | undefined;
  if (!ending)
    for await (const { keys } of backend.solve(
      { line: { variant, fen, turns: [] }, moves: 2 },
      new AbortController().signal,
    ))
      text = keys[0]?.[0]?.turn.turn;
  return text === undefined ? undefined : (await backend.readTurn({ variant, fen, text })).played;
}

/** `/learn/drill?color=C&variant=V&fen=F&turns=T`: an opening against the engine's book. */
export function Drill(): VNode {
  useTitle('Drill');
  const query = useAddress().searchParams;
  const color: Color = query.get('color') === 'black' ? 'black' : 'white';
  const line = {
    variant: query.get('variant'),
    fen: query.get('fen'),
    turns: query.get('turns')?.split(' ').filter(Boolean) ?? [],
  };
  const [turns, setTurns] = useState<string[]>([]);
  /** For each of the player's turns so far, by its ply: whether it was found at the first try. */
  const [found, setFound] = useState<Record<number, boolean>>({});
  const [attempt, setAttempt] = useState<Objection & { view: PositionView; refutation?: Played }>();
  const [isShown, setShown] = useState(false);
  const [half, setHalf] = useState<HalfTurn>();
  const [busy, setBusy] = useState(false);
  const { value: step, last, error } = useAnswer(turns.join(' '), signal => stepAfter(line, turns, signal));
  const onward = useRef<HTMLDivElement>(null);

  const isOwn = step?.view.frame.side === color;
  const isOver = step !== undefined && (isOwn ? !step.right.length : !reply(step.book.rows, step.set));
  useEffect(() => {
    const turn = step && !isOwn ? reply(step.book.rows, step.set) : undefined;
    const timer = turn ? setTimeout(() => setTurns([...turns, turn]), REPLY_MS) : undefined;
    return () => clearTimeout(timer);
  }, [step, isOwn, turns]);
  // The way on takes the focus, which also brings it into sight on a phone.
  useLayoutEffect(() => {
    if (attempt || isOver) onward.current?.querySelector<HTMLElement>('.primary')?.focus();
  }, [attempt, isOver]);

  if (error) return <NotFound title="This line cannot be drilled" text={error} />;
  if (!last) return <Loading />;
  const view = attempt?.view ?? last.view;
  const note = (atOnce: boolean): void => setFound(old => ({ [turns.length]: atOnce, ...old }));

  const onTurn = async ({ turn }: TurnEnd): Promise<void> => {
    setShown(false);
    if (last.right.some(played => played.turn === turn)) {
      note(true);
      setTurns([...turns, turn]);
      return;
    }
    const after = await backend.untilAnswered(() => fetchPosition({ ...line, turns: [...turns, turn] }));
    const made = after.frame.played && objection(after.frame.played, last.book.rows, last.right);
    const refutation = last.book.trap ? await winInTwo(after) : undefined;
    const text = refutation && `That is the trap: ${refutation.written} wins.`;
    const objected = text ? { text, isMiss: true } : made;
    if (objected?.isMiss) note(false);
    if (objected) setAttempt({ ...objected, view: after, refutation });
  };
  const shown = last.right.find(played => goesOn(played, half));
  const retry = (): void => {
    setAttempt(undefined);
    // Left where it is, the page would shorten under the next turn, and move the board.
    scrollTo(0, 0);
  };
  const show = (): void => {
    if (!shown) half?.clear();
    note(false);
    retry();
    setShown(true);
  };
  const again = (): void => {
    setFound({});
    setTurns([]);
    scrollTo(0, 0);
  };
  const playOn = async (): Promise<void> => {
    setBusy(true);
    const game = newGame({ ...gameForm.get(), opponent: 'engine', color }, view.frame.fen);
    const { id } = await backend.createGame({ ...game, variant: view.variant }).finally(() => setBusy(false));
    navigate(`/game/${id}`);
  };

  const results = Object.values(found);
  const isDone = isOver && results.length > 0;
  const score = `You found ${results.filter(Boolean).length} of ${count(results.length, 'turn')} at the first try.`;
  const ended = isDone ? `The book ends here. ${score}` : 'The book has nothing to drill here.';
  const goal =
    turns.length < line.turns.length
      ? 'Play the next turn of the line.'
      : 'Find one of the book’s best turns.';
  const asked = isOwn && last.book.trap ? `Careful: ${trapText(last.book.trap)}` : goal;
  const rest = isShown && shown ? restOf(shown, half) : undefined;
  const idle: Words = attempt
    ? { title: attempt.isMiss ? 'Not quite' : 'Another line', sign: 'again' }
    : isOver
      ? { title: 'End of the line', sign: isDone ? 'check' : 'book' }
      : results.length
        ? { title: 'Right', text: 'The engine answers.', sign: 'check' }
        : { title: 'The engine begins', sign: 'engine' };
  const analysis = queryOf({ ...line, turns: turns.join(' '), color, tab: 'Book' });

  return (
    <div class="board-screen lesson">
      <div class="column intro">
        <p class="note">
          <a href="/learn">Learn</a> · Drill
        </p>
        <h1>An opening as {capital(color)}</h1>
        <p>Answer the engine until its book ends.</p>
      </div>
      <TurnBoard
        variant={view.variant}
        frame={view.frame}
        orientation={color}
        plays={isOwn && !isOver && !attempt ? color : undefined}
        ending={view.ending}
        unaided
        idle={idle}
        note={asked}
        help={rest && `${capital(rest.text)}.`}
        arrows={attempt?.refutation ? turnArrows(attempt.refutation) : rest?.arrows}
        onHalfTurn={setHalf}
        onTurn={onTurn}
      />
      <div class={classes('card stack task', attempt && 'wrong', isDone && 'right')}>
        <p role="status" aria-label="Task">
          <Icon name={attempt ? 'again' : isDone ? 'check' : 'summit'} />
          {attempt?.text ?? (isOver ? ended : asked)}
        </p>
        <div class="row" ref={onward}>
          {attempt && (
            <Button kind="primary" onClick={retry}>
              Try again
            </Button>
          )}
          {!isOver && (
            <Button icon="hint" disabled={!isOwn} onClick={show}>
              Show me
            </Button>
          )}
          {isDone && (
            <Button kind="primary" onClick={again}>
              Again
            </Button>
          )}
          {isOver && !view.ending && (
            <Button disabled={busy} onClick={() => void playOn().catch(showError)}>
              Play on
            </Button>
          )}
          {isOver && <LinkButton to={`/analysis?${analysis}`} label="Analyse" />}
        </div>
      </div>
    </div>
  );
}
