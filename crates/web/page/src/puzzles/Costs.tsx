import type { VNode } from 'preact';
import type { Phase } from '../api/types';
import { useTitle } from '../lib/router';
import { puzzleAddress } from '../ui/addresses';
import { LinkButton } from '../ui/controls';
import { capital, count } from '../ui/words';
import { type Mistake, ownGames, ownMistakes } from '../training/mistakes';

const PHASES: Phase[] = ['opening', 'middlegame', 'ending'];
const STEPS = ['moves', 'pushes'] as const;

type Step = (typeof STEPS)[number];

/** Where to work on each fault. */
const CURES: Record<Phase, Record<Step, [label: string, address: string]>> = {
  opening: {
    moves: ['Learn the openings', '/learn/first-turn'],
    pushes: ['Learn to look before you push', '/learn/look-before-you-push'],
  },
  middlegame: {
    moves: ['Practise winning material', puzzleAddress({ theme: 'material' })],
    pushes: ['Practise finding the one push', puzzleAddress({ theme: 'one-push' })],
  },
  ending: {
    moves: ['Learn the endings', '/learn/king-beside-pawn'],
    pushes: ['Learn to count spare pushes', '/learn/spare-push'],
  },
};

/** A choice is made for the sake of a move. */
const stepOf = ({ blame }: Mistake): Step => (blame === 'push' ? 'pushes' : 'moves');

/** What the player's faults have cost, by step and by phase. */
export function Costs(): VNode {
  useTitle('What costs you most');
  const games = ownGames();
  const mistakes = games.flatMap(ownMistakes);
  const cells = PHASES.flatMap(phase =>
    STEPS.map(step => {
      const own = mistakes.filter(mistake => mistake.phase === phase && stepOf(mistake) === step);
      return {
        phase,
        step,
        faults: own.length,
        cost: own.reduce((sum, { loss }) => sum + loss, 0) / games.length,
      };
    }),
  );
  const [worst] = cells.filter(({ faults }) => faults).sort((one, other) => other.cost - one.cost);
  const [label, to] = worst ? CURES[worst.phase][worst.step] : ['My games', '/games'];
  return (
    <div class="page prose costs">
      <h1>What costs you most</h1>
      <p class="lede">
        {worst
          ? `In ${count(games.length, 'reviewed game')}, your ${worst.step} in the ${worst.phase} cost you most.`
          : 'Review a game of yours, and this page adds up its faults.'}
      </p>
      {worst && (
        <table class="card">
          <caption class="note">Points thrown away in an average game, where a win is 1</caption>
          <thead>
            <tr>
              <td />
              {STEPS.map(step => (
                <th key={step} scope="col">
                  {capital(step)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {PHASES.map(phase => (
              <tr key={phase}>
                <th scope="row">{capital(phase)}</th>
                {cells
                  .filter(cell => cell.phase === phase)
                  .map(({ step, cost, faults }) => (
                    <td key={step} style={{ '--share': `${(100 * cost) / worst.cost}%` }}>
                      <strong>{cost.toFixed(2)}</strong> <small>{count(faults, 'fault')}</small>
                    </td>
                  ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <p class="row page-actions">
        <LinkButton kind="primary" to={to} label={label} />
        <LinkButton to="/puzzles/themes" label="Training" />
      </p>
    </div>
  );
}
