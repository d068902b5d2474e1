import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { backend } from '../api/backend';
import type { PuzzleView } from '../api/types';
import { useAnswer } from '../api/useAnswer';
import { navigate, useAddress } from '../lib/router';
import { Costs } from './Costs';
import { today } from '../training/days';
import { MistakesScreen } from './MistakesScreen';
import { puzzleAddress } from '../ui/addresses';
import { Loading } from '../ui/Blank';
import { Unopened } from '../ui/Problems';
import { PuzzleScreen } from './PuzzleScreen';
import { ThemeList } from './ThemeList';

/** `/puzzles` picks the next puzzle, `/puzzles/ID` is one, and `?theme=` says what comes after. */
export function Puzzles(): VNode {
  const { pathname, search, searchParams: query } = useAddress();
  const id = pathname.split('/')[2];
  const theme = query.get('theme') ?? undefined;
  if (id === 'themes') return <ThemeList />;
  if (id === 'mistakes') return <MistakesScreen />;
  if (id === 'costs') return <Costs />;
  if (id === 'daily') return <Daily />;
  if (id) return <Known key={id} id={id} theme={theme} />;
  return <Next key={search} theme={theme} after={query.get('after') ?? undefined} />;
}

/** The puzzle that was just picked, which need not be fetched again at its own address. */
let picked: PuzzleView | undefined;

function Next({ theme, after }: { theme?: string; after?: string }): VNode {
  const { value, error } = useAnswer('next', () => backend.nextPuzzle({ theme, after }));
  useLayoutEffect(() => {
    picked = value;
    if (value) navigate(puzzleAddress({ id: value.id, theme }), { replace: true });
  }, [value, theme]);
  return error ? <NoPuzzle cause={error} /> : <Loading />;
}

function Known({ id, theme }: { id: string; theme?: string }): VNode {
  const { value, error } = useAnswer(id, () => {
    const known = picked?.id === id ? picked : undefined;
    picked = undefined;
    return known ? Promise.resolve(known) : backend.puzzle(id);
  });
  if (error) return <NoPuzzle cause={error} />;
  return value ? <PuzzleScreen puzzle={value} theme={theme} /> : <Loading />;
}

function Daily(): VNode {
  const [day] = useState(today);
  const { value, error } = useAnswer('daily', () => backend.nextPuzzle({ day }));
  if (error) return <NoPuzzle cause={error} />;
  return value ? <PuzzleScreen puzzle={value} day={day} /> : <Loading />;
}

function NoPuzzle({ cause }: { cause: string }): VNode {
  return <Unopened what="puzzle" cause={cause} instead={['Another puzzle', '/puzzles']} />;
}
