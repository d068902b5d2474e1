import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { PuzzleResult, PuzzleView } from '../api/types';
import { TurnList } from '../game/TurnList';
import { useTitle } from '../lib/router';
import type { HalfTurn } from '../turn/halfTurn';
import { TurnBoard } from '../turn/TurnBoard';
import { puzzleAddress } from '../ui/addresses';
import { Stepper } from '../ui/Stepper';
import { capital, opposite } from '../ui/words';
import { Feedback } from './Feedback';
import { Rating } from './Rating';
import { themeWords } from './themes';
import { useAttempt } from './useAttempt';

function isSettled(result: PuzzleResult | null): result is PuzzleResult {
  return result !== null && result.outcome !== 'hinted';
}

export function PuzzleScreen({ puzzle, theme }: { puzzle: PuzzleView; theme?: string }): VNode | null {
  const { id, solver, moves } = puzzle;
  useTitle(`Puzzle ${id}`);
  const [half, setHalf] = useState<HalfTurn>();
  const attempt = useAttempt(puzzle, half);
  const { positions, at, wrong, finished, playing, hints, result } = attempt;
  const [flipped, setFlipped] = useState(false);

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
          <a href="/puzzles/themes">{theme ? themeWords(theme)[0] : 'Choose a theme'}</a>
        </p>
        <h1>
          {capital(solver)} wins in {moves}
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
          news={!isRepeat && isSettled(result) ? result : undefined}
          note={isRepeat ? 'Not rated again' : isHelped ? 'No gain with a hint' : undefined}
          theme={theme}
        />
      </div>
    </div>
  );
}
