import { changing, club } from '../account/membership';
import { isRefusal } from '../api/backend';
import type { Challenge, NewChallenge, OwnAccount } from '../api/types';
import { navigate } from '../lib/router';
import { createStore } from '../lib/store';
import { startLabel } from '../ui/starts';
import { showError } from '../ui/notices';
import { capital, controlLabel, isLive, opposite } from '../ui/words';

/** Those that this page has answered or withdrawn, so that a second tap does nothing and their going is no news. */
export const answered = new Set<string>();

/** The game may be told before the answer comes, and is then no news. */
export const accepting = createStore(false);

async function once(id: string, send: () => Promise<unknown>): Promise<void> {
  if (answered.has(id)) return;
  answered.add(id);
  try {
    await send();
  } catch (error) {
    answered.delete(id);
    await changing(Promise.reject(error as Error)).catch(showError);
  }
}

export function accept({ id }: Challenge): Promise<void> {
  return once(id, async () => {
    accepting.set(true);
    const { game } = await club()
      .accept(id)
      .finally(() => accepting.set(false));
    navigate(`/game/${game}`);
  });
}

/** Withdraws it or declines it. One that has gone already is as good. */
export function drop({ id }: Challenge): Promise<void> {
  const unlessGone = (error: unknown): void => {
    if (!isRefusal(error, 'not-found')) throw error;
  };
  return once(id, () => club().drop(id).catch(unlessGone));
}

/** Whether a rating is in a challenge's range. */
export function admits({ min_rating, max_rating }: NewChallenge, rating: number): boolean {
  return rating >= (min_rating ?? -Infinity) && rating <= (max_rating ?? Infinity);
}

/** Makes a challenge, unless a person waits for that very game, or the player has offered it already. */
export async function offer(wanted: NewChallenge, { name, rating }: OwnAccount): Promise<unknown> {
  const alike = (await club().lobby()).challenges.filter(
    ({ rated, variant, fair, clock, fen }) =>
      rated === wanted.rated &&
      variant === wanted.variant &&
      fair === Boolean(wanted.fair) &&
      controlLabel(clock) === controlLabel(wanted.clock) &&
      !fen,
  );
  const fitting = wanted.color === 'white' || wanted.color === 'black' ? opposite(wanted.color) : 'random';
  const match = alike.find(
    other =>
      (wanted.to ? other.from === wanted.to : other.from !== name && !other.bot) &&
      other.color === fitting &&
      (other.online || !isLive(other.clock)) &&
      admits(other, rating.value) &&
      admits(wanted, other.rating.value),
  );
  if (match) return accept(match);
  const isMade = alike.some(
    own =>
      own.from === name &&
      own.to === (wanted.to ?? null) &&
      own.color === wanted.color &&
      own.min_rating === (wanted.min_rating ?? null),
  );
  return isMade || club().challenge(wanted);
}

function rangeLabel({ min_rating: least, max_rating: most }: Challenge): string | undefined {
  if (least !== null && most !== null) return `For ${least} to ${most}`;
  if (least !== null) return `For ${least} and up`;
  return most === null ? undefined : `For up to ${most}`;
}

/** As its maker reads it, or as the other player does. */
export function termsLabel(challenge: Challenge, isOwn: boolean): string {
  const { clock, rated, fen, color } = challenge;
  return [
    controlLabel(clock),
    rated ? 'Rated' : 'Casual',
    startLabel(challenge),
    fen && 'Own position',
    color !== 'random' && `You play ${capital(isOwn ? color : opposite(color))}`,
    rangeLabel(challenge),
  ]
    .filter(Boolean)
    .join(' · ');
}
