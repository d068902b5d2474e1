import { useState } from 'preact/hooks';

const KEY = 'avalanche.unpushed';

interface Unpushed {
  place: string;
  move?: string;
}

function read(): Unpushed | null {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? 'null') as Unpushed | null;
  } catch {
    return null;
  }
}

/**
 * The move that still waited for its push when this tab last left `place`, as by a reload.
 * The function keeps track of the move that waits now.
 */
export function useUnpushed(place: string): [lost: string | undefined, track: (move?: string) => void] {
  const [lost, setLost] = useState(read);
  if (lost && lost.place !== place) setLost(null);
  const track = (move?: string): void => {
    if (move) setLost(null);
    try {
      sessionStorage.setItem(KEY, JSON.stringify({ place, move }));
    } catch {
      // Storage is forbidden or full: a reload goes unexplained.
    }
  };
  return [lost?.move, track];
}
