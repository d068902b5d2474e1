import type { VNode } from 'preact';
import { backend } from '../api/backend';
import { useAnswer } from '../api/useAnswer';
import { useStore } from '../lib/store';
import { Segmented, Slider } from '../ui/controls';
import { ELOS, gameForm, LEVELS } from './form';

const SCALES = [
  { value: 'level', label: 'A level' },
  { value: 'elo', label: 'An Elo' },
  { value: 'adaptive', label: 'Adaptive' },
] as const;

const LEVEL_NOTES = [
  'First steps',
  'Gentle',
  'Casual',
  'Steady',
  'Sharp',
  'Strong',
  'Very strong',
  'Full strength',
];

/** How well the engine is to play. */
export function StrengthField(): VNode {
  const { strength, level, elo } = useStore(gameForm);
  const { change } = gameForm;
  return (
    <>
      <Segmented
        label="Strength"
        value={strength}
        options={SCALES}
        onChange={strength => change({ strength })}
      />
      {strength === 'level' && (
        <Segmented
          label="Level"
          note={LEVEL_NOTES[level - 1]}
          value={level}
          options={LEVELS.map(value => ({ value, label: value }))}
          onChange={level => change({ level })}
        />
      )}
      {strength === 'elo' && (
        <Slider
          label="Elo"
          note="Level 4 is 1500. Not a chess rating"
          value={elo}
          stops={ELOS}
          onChange={elo => change({ elo })}
        />
      )}
      {strength === 'adaptive' && <AdaptiveNote />}
    </>
  );
}

function AdaptiveNote(): VNode {
  const elo = useAnswer('elo', () => backend.adaptiveElo()).value;
  return (
    <p class="note">
      The engine plays better after each game that you win, and worse after each that you lose, until you win
      about half. It is at Elo {elo ?? '…'} now, which is not a chess rating.
    </p>
  );
}
