// Where a game is to be made, the fair start is chosen among the variants, though its rules are the standard ones.
import type { Screen } from '../api/types';
import { EVERY_VARIANT, variantLabel, VARIANTS } from './words';

export const FAIR = {
  value: 'fair',
  label: 'Fair start',
  note: 'Standard, after two moves drawn by lot.',
} as const;

export const STARTS = [VARIANTS[0], FAIR, ...VARIANTS.slice(1)];
export const EVERY_START = [...EVERY_VARIANT.slice(0, 1), FAIR, ...EVERY_VARIANT.slice(1)];

interface Start {
  variant: string;
  fair: boolean;
}

/** A choice from one of those lists, as the backend is told of it. */
export function startOf(choice: string): Start {
  return choice === FAIR.value ? { variant: 'standard', fair: true } : { variant: choice, fair: false };
}

export function choiceOf({ variant, fair }: Start): string {
  return fair ? FAIR.value : variant;
}

/** The usual one needs no word. */
export function startLabel({ variant, fair }: Start): string | false {
  return fair ? FAIR.label : variant !== 'standard' && variantLabel(variant);
}

/** A game's variant, or that it has a fair start. */
export function kindLabel({ game, fair_start }: Screen): string {
  return fair_start ? FAIR.label : variantLabel(game.variant);
}
