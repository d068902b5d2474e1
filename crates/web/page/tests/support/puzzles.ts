import { readFileSync } from 'node:fs';

export const PUZZLES = readFileSync(
  new URL('../../../../study/src/puzzle/puzzles.txt', import.meta.url),
  'utf8',
)
  .trim()
  .split('\n')
  .map(line => {
    const [id, , last, lines, moves, , themes] = line.split(';');
    return {
      id,
      last,
      key: lines.split(/[ |]/)[0],
      moves: Number(moves) || moves,
      themes: themes.split(' '),
    };
  });

/** A puzzle whose key is a plain move and a push. `moves` is the length of a win, or `material` or `save`. */
export function puzzleOf(moves, ...themes) {
  return PUZZLES.find(
    puzzle =>
      puzzle.moves === moves &&
      themes.every(theme => puzzle.themes.includes(theme)) &&
      /^\w{4},\w{4}$/.test(puzzle.key),
  );
}
