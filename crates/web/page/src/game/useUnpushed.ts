import { useState } from 'preact/hooks';
import { readStored, writeStored } from '../lib/stored';

const KEY = 'avalanche.unpushed';

/**
 * The move that still waited for its push when this tab last left `place`, as by a reload.
 * The function keeps track of the move that waits now.
 */
export function useUnpushed(place: string): [lost: string | undefined, track: (move?: string) => void] {
  const [lost, setLost] = useState(() => readStored(KEY, 'sessionStorage'));
  if (lost.move && lost.place !== place) setLost({});
  const track = (move?: string): void => {
    if (move) setLost({});
    // Where storage is forbidden or full, a reload goes unexplained.
    writeStored(KEY, { place, move }, 'sessionStorage');
  };
  return [typeof lost.move === 'string' ? lost.move : undefined, track];
}
