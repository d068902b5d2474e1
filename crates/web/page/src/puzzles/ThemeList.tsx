import type { VNode } from 'preact';
import { backend } from '../api/backend';
import type { PuzzleTheme } from '../api/types';
import { useAnswer } from '../api/useAnswer';
import { MiniBoard } from '../board/Piece';
import { useTitle } from '../lib/router';
import { puzzleAddress } from '../ui/addresses';
import { Loading } from '../ui/Blank';
import { LinkButton } from '../ui/controls';
import { isLength, themeWords } from './themes';

export function ThemeList(): VNode {
  useTitle('Puzzle themes');
  const { value, error } = useAnswer('themes', () =>
    Promise.all([backend.puzzleThemes(), backend.puzzleProgress()]),
  );
  if (!value) return error ? <p class="page error">{error}</p> : <Loading />;
  const [themes, { rating, played, solved }] = value;
  return (
    <div class="page puzzle-themes">
      <h1>Puzzle themes</h1>
      <p class="lede">
        Each puzzle is a proved win that turns on a push, yours or your opponent’s.{' '}
        {played > 0 &&
          `You have solved ${solved} of the ${played} that you tried, and your rating is ${rating}.`}
      </p>
      <LinkButton kind="primary" to="/puzzles" label="Mix all themes" />
      <Tiles title="By idea" themes={themes.filter(({ name }) => !isLength(name))} />
      <Tiles title="By length" themes={themes.filter(({ name }) => isLength(name))} />
    </div>
  );
}

function Tiles({ title, themes }: { title: string; themes: readonly PuzzleTheme[] }): VNode {
  return (
    <section>
      <h2>{title}</h2>
      <ul class="tiles">
        {themes.map(({ name, example, puzzles, played, solved }) => (
          <li key={name} class="card tile">
            <MiniBoard fen={example} orientation={example.includes(' w ') ? 'white' : 'black'} />
            <div>
              <a href={puzzleAddress({ theme: name })}>{themeWords(name)[0]}</a>
              <p>{themeWords(name)[1]}</p>
              <p>
                <span class="badge">{puzzles} puzzles</span>
                {played > 0 && (
                  <span class={solved ? 'badge won' : 'badge'}>
                    {solved} of {played} solved
                  </span>
                )}
              </p>
            </div>
          </li>
        ))}
      </ul>
    </section>
  );
}
