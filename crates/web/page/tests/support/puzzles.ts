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

/** The solver's turns, asked for by another visitor so that they cost this one nothing. */
export async function keysOf(request, server, { id }) {
  const answer = await request.post(`${server.url}/internal/puzzles/${id}/solution`, { data: { turns: [] } });
  return (await answer.json()).line
    .filter((_, index) => index % 2 === 0)
    .map(({ frame }) => frame.played.turn);
}

/** Plays a key's move, with another push. */
export async function pushWrongly(player, key) {
  await player.move(key);
  await player.stage('push');
  const pushable = await player.page
    .getByRole('gridcell', { name: /can be pushed/ })
    .evaluateAll(cells => cells.map(cell => cell.dataset.square));
  await player.push(pushable.find(square => square !== key.slice(5, 7)));
}

export const remark = ({ page }) => page.getByRole('status', { name: 'Puzzle' });
