import { remember } from '../lib/remember';
import { count } from '../ui/words';

const MINUTES_A_DAY = 24 * 60;

/** The player's own date, counted from 1970. */
export function today(): number {
  const now = new Date();
  return Math.floor((now.getTime() / 60_000 - now.getTimezoneOffset()) / MINUTES_A_DAY);
}

export function inDays(days: number): string {
  return days === 1 ? 'tomorrow' : `in ${count(days, 'day')}`;
}

/** The last day whose puzzle was solved, and how many days in a row ended there. */
export const daily = remember('daily', { day: 0, streak: 0, best: 0 });

/** It lasts until a whole day has been missed. */
export function streakOf({ day, streak }: { day: number; streak: number }): number {
  return day >= today() - 1 ? streak : 0;
}

/** Whoever began just before midnight is not too late. */
export function noteDailySolved(day: number): void {
  const before = daily.get();
  if (day <= before.day || day > today() || day < today() - 1) return;
  const streak = before.day === day - 1 ? before.streak + 1 : 1;
  daily.change({ day, streak, best: Math.max(before.best, streak) });
}
