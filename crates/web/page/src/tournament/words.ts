import type { Regulations, TournamentGame, TournamentStatus } from '../api/types';
import { startLabel } from '../ui/starts';
import { controlLabel, count } from '../ui/words';

export function systemLabel(
  { system, cycles, rounds, status }: Regulations & { status: TournamentStatus },
  players: number,
): string {
  const games = `${count(cycles, 'game')} a pairing`;
  if (system === 'swiss') return `Swiss, ${count(rounds ?? 0, 'round')}, ${games}`;
  if (players === 2 && status !== 'open') return `Match of ${count(cycles, 'game')}`;
  return ['Round robin', 'Double round robin'][cycles - 1] ?? `Round robin, ${games}`;
}

export function termsLabel({ clock, rated, variant, fair, open, bots }: Regulations): string {
  const terms = [
    controlLabel(clock),
    rated ? 'Rated' : 'Casual',
    startLabel({ variant, fair }),
    !open && 'By invitation',
    bots && 'Bots may play',
  ];
  return terms.filter(Boolean).join(' · ');
}

export function timeLabel(time: number): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}

export function pointsLabel(points: number): string {
  const fraction = ['', '¼', '½', '¾'][(points % 1) * 4] ?? '';
  return fraction && points < 1 ? fraction : `${Math.floor(points)}${fraction}`;
}

export function opponentIn({ white, black }: TournamentGame, name: string): string {
  return white === name ? black : white;
}

/** What a crosstable shows of a game in a player's row, and the same in words. */
export function signOf(
  { white, result, forfeit }: TournamentGame,
  name: string,
): [sign: string, words: string] {
  if (result === '*') return ['•', 'In play'];
  if (result === '1/2-1/2') return ['½', 'Drawn'];
  if (result === (white === name ? '1-0' : '0-1')) return forfeit ? ['+', 'Won by forfeit'] : ['1', 'Won'];
  return forfeit ? ['−', 'Lost by forfeit'] : ['0', 'Lost'];
}
