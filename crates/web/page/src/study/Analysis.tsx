import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { fetchPosition } from '../api/positions';
import { useAnswer } from '../api/useAnswer';
import { useTitle } from '../shell/router';
import { TurnBoard } from '../turn/TurnBoard';
import { Loading } from '../ui/Blank';

export function Analysis(): VNode {
  useTitle('Analysis');
  const start = useAnswer('start', () => fetchPosition({})).value?.frame;
  const [reached, setReached] = useState(start);
  const frame = reached ?? start;
  if (!frame) return <Loading />;
  return (
    <div class="board-screen">
      <h1 class="unseen">Analysis</h1>
      <TurnBoard
        variant="standard"
        frame={frame}
        orientation="white"
        plays="both"
        onTurn={async ({ turn }) =>
          setReached((await fetchPosition({ fen: frame.fen, turns: [turn] })).frame)
        }
      />
    </div>
  );
}
