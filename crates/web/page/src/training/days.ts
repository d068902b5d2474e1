import { remember } from '../lib/remember';
import { hasShape } from '../lib/stored';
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

/** The last day whose puzzle was solved, how many days in a row ended there, and the most that ever did. */
const NO_DAYS = { day: 0, streak: 0, best: 0 };

type Days = typeof NO_DAYS;

export const daily = remember('daily', NO_DAYS);

/** Two streaks that touch or overlap are one. */
export function joinDays(one: unknown, other: unknown): Days {
  const read = (days: unknown): Days => (hasShape(days, NO_DAYS) ? days : NO_DAYS);
  const [first, second] = [read(one), read(other)];
  const [early, late] = first.day <= second.day ? [first, second] : [second, first];
  const gap = late.day - early.day;
  const streak = gap <= late.streak && early.streak ? Math.max(late.streak, early.streak + gap) : late.streak;
  return { day: late.day, streak, best: Math.max(early.best, late.best, streak) };
}

/** It lasts until a whole day has been missed. */
export function streakOf({ day, streak }: { day: number; streak: number }): number {
  return day >= today() - 1 ? streak : 0;
}

/** Whoever began just before midnight is not too late. */
export function noteDailySolved(day: number): void {
  if (day === today() || day === today() - 1)
    daily.change(joinDays(daily.get(), { day, streak: 1, best: 1 }));
}
