import { backend } from '../api/backend';
import type { ColorRequest, NewGame, Opponent, TimeControl } from '../api/types';
import { remember } from '../lib/remember';
import { settings } from '../settings/settings';
import { variantName } from '../ui/words';
import { FAIR, startOf, STARTS } from '../ui/starts';

export const LEVELS = [1, 2, 3, 4, 5, 6, 7, 8];
export const ELOS = Array.from({ length: 51 }, (_, stop) => 300 + 50 * stop);
export const CLOCK_VALUES = {
  minutes: [1, 2, 3, 5, 10, 15, 20, 30, 45, 60, 90],
  increment: [0, 1, 2, 3, 5, 10, 15, 20, 30, 60],
  days: [1, 2, 3, 5, 7, 14],
};

export interface ClockForm {
  clock: 'none' | 'live' | 'days';
  minutes: number;
  increment: number;
  days: number;
}

/** What the new-game form holds. */
export interface GameForm extends ClockForm {
  opponent: Opponent;
  /** Which of the next two counts, if either does. */
  strength: 'level' | 'elo' | 'adaptive';
  level: number;
  elo: number;
  color: ColorRequest;
  variant: string;
  enPassant: boolean;
}

export const gameForm = remember<GameForm>(
  'new-game',
  {
    opponent: 'engine',
    strength: 'level',
    level: 2,
    elo: 1000,
    color: 'white',
    variant: 'standard',
    enPassant: true,
    clock: 'none',
    minutes: 10,
    increment: 5,
    days: 3,
  },
  {
    opponent: ['engine', 'friend', 'self'],
    strength: ['level', 'elo', 'adaptive'],
    level: LEVELS,
    elo: ELOS,
    color: ['white', 'black', 'random'],
    variant: STARTS.map(({ value }) => value),
    clock: ['none', 'live', 'days'],
    ...CLOCK_VALUES,
  },
);

export function isByPost({ opponent }: GameForm): boolean {
  return opponent === 'friend' && backend.post !== undefined;
}

/** Days a turn are for friends alone, and by post there is no clock. */
export function clockKind(form: GameForm): GameForm['clock'] {
  return isByPost(form) || (form.clock === 'days' && form.opponent !== 'friend') ? 'none' : form.clock;
}

export function timeControl({ clock, minutes, increment, days }: ClockForm): TimeControl | null {
  return { none: null, live: { initial: minutes * 60, increment }, days: { days } }[clock];
}

/** The rules that the form asks for. A fair start has the standard ones. */
export function variantOf({ variant, enPassant }: GameForm): string {
  return variant === FAIR.value ? startOf(variant).variant : variantName(variant, enPassant);
}

export function newGame(form: GameForm, fen: string): NewGame {
  const { opponent, level, elo, color, variant } = form;
  const strength = { level: { level }, elo: { elo }, adaptive: { adaptive: true } }[form.strength];
  return {
    variant: variantOf(form),
    fair: variant === FAIR.value && !fen,
    opponent,
    color: opponent === 'self' ? 'white' : color,
    ...(opponent === 'engine' && strength),
    clock: timeControl({ ...form, clock: clockKind(form) }),
    fen: fen || null,
    name: (opponent !== 'self' && settings.get().name.trim()) || null,
  };
}
