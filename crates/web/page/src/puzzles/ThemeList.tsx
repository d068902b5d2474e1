import type { VNode } from 'preact';
import { backend } from '../api/backend';
import type { PuzzleTheme } from '../api/types';
import { useAnswer } from '../api/useAnswer';
import { MiniBoard } from '../board/Piece';
import { useTitle } from '../lib/router';
import { Own } from './Own';
import { puzzleAddress } from '../ui/addresses';
import { Loading } from '../ui/Blank';
import { LinkButton } from '../ui/controls';
import { isAim, themeWords } from './themes';

export function ThemeList(): VNode {
  useTitle('Training');
  const { value, error } = useAnswer('themes', () =>
    Promise.all([backend.puzzleThemes(), backend.puzzleProgress()]),
  );
  if (!value) return error ? <p class="page error">{error}</p> : <Loading />;
  const [themes, { rating, played, solved }] = value;
  return (
    <div class="page puzzle-themes">
      <h1>Training</h1>
      <p class="lede">
        Forced wins, turns that win material, and turns that save the game.{' '}
        {played > 0 &&
          `You have solved ${solved} of the ${played} that you tried, and your rating is ${rating}.`}
      </p>
      <LinkButton kind="primary" to="/puzzles" label="Mix all themes" />
      <Own />
      <Tiles title="By aim" themes={themes.filter(({ name }) => isAim(name))} />
      <Tiles title="By theme" themes={themes.filter(({ name }) => !isAim(name))} />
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
            <MiniBoard fen={example} />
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
