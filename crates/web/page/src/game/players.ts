import type { Color, Screen } from '../api/types';
import { capital, isLive } from '../ui/words';

/** The visitor's colour, where they hold just one. */
export function ownColor({ seat }: Screen): Color | undefined {
  return seat?.colors.length === 1 ? seat.colors[0] : undefined;
}

export function playerName(screen: Screen, color: Color): string {
  const { name, level, elo } = screen.game.players[color];
  if (level !== null) return elo ? `Engine Elo ${elo}` : `Engine level ${level}`;
  return name ?? (color === ownColor(screen) ? 'You' : capital(color));
}

export function isOwnTurn({ game, seat }: Screen): boolean {
  return game.status === 'playing' && (seat?.colors.includes(game.side) ?? false);
}

/** Whether two people play it, and neither need be there for the other's turn. */
export function isCorrespondence({ game }: Screen): boolean {
  return game.opponent === 'friend' && !isLive(game.clock?.control);
}
