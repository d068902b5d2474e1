// What the tournament form holds, and its way to and from the server's regulations.
import type { NewTournament, Tournament, TournamentSystem } from '../api/types';
import { type ClockForm, timeControl } from '../play/form';
import { choiceOf, startOf } from '../ui/starts';

export interface Draft extends ClockForm {
  name: string;
  about: string;
  system: TournamentSystem;
  cycles: number;
  rounds: number;
  pause: number;
  variant: string;
  rated: boolean;
  open: boolean;
  bots: boolean;
  /** As typed: names between commas or spaces, an opening a line, and a local time. */
  invited: string;
  openings: string;
  starts: string;
}

export const NEW_DRAFT: Draft = {
  name: '',
  about: '',
  system: 'round-robin',
  cycles: 2,
  rounds: 5,
  clock: 'days',
  minutes: 10,
  increment: 5,
  days: 3,
  pause: 30,
  variant: 'standard',
  rated: true,
  open: true,
  bots: false,
  invited: '',
  openings: '',
  starts: '',
};

function localTime(time: number): string {
  return new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

function clockOf({ clock }: Tournament): Partial<ClockForm> {
  if (!clock) return { clock: 'none' };
  return 'days' in clock
    ? { clock: 'days', days: clock.days }
    : { clock: 'live', minutes: clock.initial / 60, increment: clock.increment };
}

/** The fields that are alike in both. */
const SHARED = ['name', 'system', 'cycles', 'pause', 'rated', 'open', 'bots'] as const;

type Shared = Pick<Draft, (typeof SHARED)[number]>;

function shared(from: Shared): Shared {
  return Object.fromEntries(SHARED.map(field => [field, from[field]])) as Shared;
}

export function draftOf(tournament: Tournament): Draft {
  const { about, rounds, invited, openings, starts } = tournament;
  return {
    ...NEW_DRAFT,
    ...shared(tournament),
    ...clockOf(tournament),
    variant: choiceOf(tournament),
    about: about ?? '',
    rounds: rounds ?? NEW_DRAFT.rounds,
    invited: invited.join(', '),
    openings: openings.join('\n'),
    starts: starts === null ? '' : localTime(starts),
  };
}

export function hasOpenings({ openings }: Draft): boolean {
  return openings.trim() !== '';
}

export function requestOf(draft: Draft): NewTournament {
  const { about, system, rounds, invited, openings, starts } = draft;
  return {
    ...shared(draft),
    ...startOf(draft.variant),
    about,
    rated: draft.rated && !hasOpenings(draft),
    rounds: system === 'swiss' ? rounds : null,
    clock: timeControl(draft),
    invited: invited.split(/[\s,;]+/).filter(Boolean),
    openings: openings.split('\n').filter(line => line.trim()),
    starts: starts ? new Date(starts).getTime() : null,
  };
}
