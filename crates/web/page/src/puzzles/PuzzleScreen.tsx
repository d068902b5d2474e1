import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { PuzzleResult, PuzzleView } from '../api/types';
import { TurnList } from '../game/TurnList';
import { useTitle } from '../lib/router';
import { useStore } from '../lib/store';
import { daily, noteDailySolved, streakOf } from '../training/days';
import type { HalfTurn } from '../turn/halfTurn';
import { TurnBoard } from '../turn/TurnBoard';
import { puzzleAddress } from '../ui/addresses';
import { Stepper } from '../ui/Stepper';
import { capital, count, opposite } from '../ui/words';
import { Feedback } from './Feedback';
import { Rating } from './Rating';
import { themeWords } from './themes';
import { useAttempt } from './useAttempt';

function isSettled(result: PuzzleResult | null): result is PuzzleResult {
  return result !== null && result.outcome !== 'hinted';
}

interface Props {
  puzzle: PuzzleView;
  theme?: string;
  /** Set for the puzzle of a day. */
  day?: number;
}

export function PuzzleScreen({ puzzle, theme, day }: Props): VNode | null {
  const { id, solver, aim, moves } = puzzle;
  useTitle(day === undefined ? `Puzzle ${id}` : 'Puzzle of the day');
  const [half, setHalf] = useState<HalfTurn>();
  const attempt = useAttempt(puzzle, half);
  const { positions, at, wrong, finished, playing, hints, result } = attempt;
  const [flipped, setFlipped] = useState(false);

  const isSolved = finished && !attempt.revealed;
  useLayoutEffect(() => {
    if (isSolved && day !== undefined) noteDailySolved(day);
  }, [isSolved, day]);
  const days = streakOf(useStore(daily));

  const [here, last] = [positions[at], positions.length - 1];
  if (!here) return null;
  const isOpen = !wrong && !finished;
  const hint = isOpen && at === last ? hints?.all[hints.shown - 1] : undefined;
  const isRepeat = isSettled(puzzle.result);
  const isHelped = result?.outcome === 'hinted' || result?.outcome === 'helped';
  const lastTurn = here.frame.played;
  return (
    <div class="board-screen puzzle">
      <div class="column intro">
        <p class="note">
          <span class="puzzle-id">Puzzle {id} · </span>
          <a href="/puzzles/themes">
            {day !== undefined ? 'Puzzle of the day' : theme ? themeWords(theme)[0] : 'All training'}
          </a>
        </p>
        <h1>
          {capital(solver)}{' '}
          {{ win: `wins in ${moves}`, material: 'wins material', save: 'saves the game' }[aim]}
        </h1>
      </div>
      <TurnBoard
        variant="standard"
        frame={here.frame}
        ending={here.ending}
        orientation={flipped ? opposite(solver) : solver}
        plays={isOpen && (at === last || playing) ? solver : undefined}
        unaided
        arrows={hint?.done ? undefined : hint?.arrows}
        onHalfTurn={setHalf}
        idle={{
          title: lastTurn
            ? `${capital(lastTurn.side)} played ${lastTurn.written}`
            : `${capital(here.frame.side)} to move`,
          text: isOpen && !playing ? 'Go to the end to play on.' : undefined,
          sign: lastTurn?.side ?? here.frame.side,
        }}
        onTurn={({ turn }) => attempt.play(turn)}
      />
      <div class="column puzzle-side">
        <Feedback puzzle={puzzle} attempt={attempt} theme={theme} />
        {finished && (
          <p class="row puzzle-tags">
            {isSolved && day !== undefined && <span class="badge won">{count(days, 'day')} in a row</span>}
            <span class="badge">Rated {puzzle.rating}</span>
            {puzzle.themes.map(name => (
              <a
                key={name}
                class="badge"
                href={puzzleAddress({ theme: name, after: id })}
                title={themeWords(name)[1]}
              >
                {themeWords(name)[0]}
              </a>
            ))}
          </p>
        )}
        <section class="card column puzzle-turns" aria-label="Turns">
          <Stepper
            at={at}
            last={last}
            urgent={isOpen && !playing && at < last}
            onGo={attempt.goTo}
            onFlip={() => setFlipped(!flipped)}
          />
          <TurnList frames={positions.map(({ frame }) => frame)} ply={at} ending={null} onGo={attempt.goTo} />
        </section>
        <Rating
          progress={attempt.progress}
          streak={attempt.streak}
          news={!isRepeat && isSettled(result) ? result : undefined}
          note={isRepeat ? 'Not rated again' : isHelped ? 'No gain with a hint' : undefined}
          theme={theme}
        />
      </div>
    </div>
  );
}
