import type { Color, Played, ShownRating, TimeControl, Trap } from '../api/types';

const NO_EN_PASSANT = '-no-ep';
/** In seconds. */
const UNITS = { day: 86_400, hour: 3600, minute: 60 };

/** The variants with en passant, by the names that the backend knows. */
export const VARIANTS = [
  { value: 'standard', label: 'Standard', note: 'The usual start, and a push in every turn.' },
  { value: 'balanced', label: 'Balanced', note: 'White does not push on the first turn.' },
  { value: 'reversed', label: 'Reversed', note: 'Black’s king and queen change places.' },
  {
    value: 'balanced-reversed',
    label: 'Balanced reversed',
    note: 'Reversed, with no push on White’s first turn.',
  },
  { value: '960', label: '960', note: 'The back ranks are shuffled.' },
  { value: 'balanced-960', label: 'Balanced 960', note: 'Shuffled, with no push on White’s first turn.' },
] as const;

export function variantName(base: string, enPassant: boolean): string {
  return enPassant ? base : base + NO_EN_PASSANT;
}

export function splitVariant(name: string): { base: string; enPassant: boolean } {
  return { base: name.replace(NO_EN_PASSANT, ''), enPassant: !name.endsWith(NO_EN_PASSANT) };
}

export function variantLabel(name: string): string {
  const { base, enPassant } = splitVariant(name);
  const label = VARIANTS.find(({ value }) => value === base)?.label ?? base;
  return enPassant ? label : `${label}, no en passant`;
}

/** Every variant, as the options of a list. */
export const EVERY_VARIANT = [true, false]
  .flatMap(enPassant => VARIANTS.map(({ value }) => variantName(value, enPassant)))
  .map(value => ({ value, label: variantLabel(value) }));

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function opposite(color: Color): Color {
  return color === 'white' ? 'black' : 'white';
}

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? '' : 's'}`;
}

export function trapText({ losing, turns }: Trap): string {
  return `${losing} of ${turns} replies lose in two.`;
}

export function numberOf({ move_number, side }: Played): string {
  return `${move_number}${side === 'white' ? '.' : '…'}`;
}

export function isLive(control: TimeControl | null | undefined): boolean {
  return Boolean(control && 'initial' in control);
}

export function controlLabel(control: TimeControl | null | undefined): string {
  if (!control) return 'No clock';
  if ('days' in control) return `${count(control.days, 'day')} a turn`;
  return `${Number((control.initial / 60).toFixed(2))}+${control.increment}`;
}

export function resultLabel(result: string): string {
  return result.replaceAll('1/2', '½').replace('-', '–');
}

export function timeAgo(time: number): string {
  const minutes = Math.floor((Date.now() - time) / 60_000);
  if (minutes < 1) return 'just now';
  if (minutes < 60) return `${count(minutes, 'minute')} ago`;
  if (minutes < 24 * 60) return `${count(Math.floor(minutes / 60), 'hour')} ago`;
  return dayLabel(time);
}

export function dayLabel(time: number): string {
  return new Date(time).toLocaleDateString(undefined, { dateStyle: 'medium' });
}

/** In the largest unit of which it has two, rounded down. */
export function durationLabel(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const [unit, length] = Object.entries(UNITS).find(([, length]) => seconds >= 2 * length) ?? ['second', 1];
  return count(Math.floor(seconds / length), unit);
}

/** In the largest unit of which it is a whole number. */
export function secondsLabel(seconds: number): string {
  const [unit, length] = Object.entries(UNITS).find(([, length]) => seconds % length === 0) ?? ['second', 1];
  return count(seconds / length, unit);
}

/** Days alone would hide most of one. */
export function timeLeftLabel(ms: number): string {
  const hours = Math.floor(ms / 3_600_000);
  return hours < 24 ? durationLabel(ms) : `${Math.floor(hours / 24)}d ${hours % 24}h`;
}

export function ratingLabel({ value, provisional }: ShownRating): string {
  return `${value}${provisional ? '?' : ''}`;
}

export function changeLabel(change: number): string {
  return change < 0 ? `−${-change}` : `+${change}`;
}
