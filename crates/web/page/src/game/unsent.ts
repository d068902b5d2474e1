import { backend, type SeatApi } from '../api/backend';
import type { NewTurn } from '../api/types';
import { errorText } from '../lib/errors';
import { hasShape, readStored, removeStored, storedKeys, writeStored } from '../lib/stored';
import { showLoss, showToast } from '../ui/notices';

/** The game's id follows. The seat's token is not stored: the cookie gives it again. */
const PREFIX = 'avalanche.unsent.';

export interface Unsent extends NewTurn {
  written: string;
}

const SAMPLE: Unsent = { ply: 0, turn: '', revision: 0, written: '' };

/** Waits for the server's word on a stored turn, and forgets the turn then. Throws why it was not played. */
async function settle(id: string, unsent: Unsent, play: (turn: NewTurn) => Promise<unknown>): Promise<void> {
  const { written, ...turn } = unsent;
  try {
    await play(turn);
  } catch (error) {
    throw new Error(`Your turn ${written} was not played. ${errorText(error)}`, { cause: error });
  } finally {
    // The next turn may be stored by now.
    const stored = readStored(PREFIX + id);
    if (stored.ply === turn.ply && stored.turn === turn.turn) removeStored(PREFIX + id);
  }
}

/** Plays a turn. The browser keeps it until the server has answered, so that it outlives the page. */
export function sendTurn(id: string, seat: SeatApi, unsent: Unsent): Promise<void> {
  writeStored(PREFIX + id, unsent);
  return settle(id, unsent, turn => seat.play(turn)).catch((error: unknown) => {
    if (document.hidden) showLoss(error);
    throw error;
  });
}

/** Whether a game's turn on its way would outlive the page: storage may be forbidden or full. */
export function isKept(id: string): boolean {
  return hasShape(readStored(PREFIX + id), SAMPLE);
}

/** Sends the turns that an earlier page left behind. */
export function sendLeftTurns(): void {
  for (const key of storedKeys(PREFIX)) {
    const [id, unsent] = [key.slice(PREFIX.length), readStored(key)];
    if (!hasShape(unsent, SAMPLE)) continue;
    const play = async (turn: NewTurn): Promise<void> => {
      const { seat, game } = await backend.untilAnswered(() => backend.screen(id), { whileBusy: true });
      if (!seat) throw new Error('this browser no longer holds your seat');
      await backend.seat(id, seat.token).play(turn);
      if (game.turns.length === turn.ply)
        showToast(`Your turn ${unsent.written} has now been played.`, 'news');
    };
    settle(id, unsent, play).catch(showLoss);
  }
}
