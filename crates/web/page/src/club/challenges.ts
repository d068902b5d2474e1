import { changing, club } from '../account/membership';
import { isRefusal } from '../api/backend';
import type { Challenge } from '../api/types';
import { navigate } from '../lib/router';
import { showError } from '../ui/notices';
import { capital, controlLabel, opposite, variantLabel } from '../ui/words';

/** Those that this page has answered or withdrawn, so that a second tap does nothing and their going is no news. */
export const answered = new Set<string>();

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
  return once(id, async () => navigate(`/game/${(await club().accept(id)).game}`));
}

/** Withdraws it or declines it. One that has gone already is as good. */
export function drop({ id }: Challenge): Promise<void> {
  const unlessGone = (error: unknown): void => {
    if (!isRefusal(error, 'not-found')) throw error;
  };
  return once(id, () => club().drop(id).catch(unlessGone));
}

export function rangeLabel({ min_rating: least, max_rating: most }: Challenge): string | undefined {
  if (least !== null && most !== null) return `For ${least} to ${most}`;
  if (least !== null) return `For ${least} and up`;
  return most === null ? undefined : `For up to ${most}`;
}

/** As its maker reads it, or as the other player does. */
export function termsLabel(challenge: Challenge, isOwn: boolean): string {
  const { clock, rated, variant, fen, color } = challenge;
  return [
    controlLabel(clock),
    rated ? 'Rated' : 'Casual',
    variant !== 'standard' && variantLabel(variant),
    fen && 'Own position',
    color !== 'random' && `You play ${capital(isOwn ? color : opposite(color))}`,
    rangeLabel(challenge),
  ]
    .filter(Boolean)
    .join(' · ');
}
