import type { VNode } from 'preact';
import { useId, useState } from 'preact/hooks';
import type { Color, NewRuling, Tournament, TournamentGame } from '../api/types';
import { type Option, Segmented, Select } from '../ui/controls';
import { Form } from '../ui/Form';
import { secondsLabel, isLive, resultLabel } from '../ui/words';
import { tournaments } from './api';

const KINDS = { time: 'Add time', result: 'Result', removal: 'Remove' };
const RESULTS = ['1-0', '1/2-1/2', '0-1', '0-0'].map(value => ({ value, label: resultLabel(value) }));
const [MINUTES, DAYS] = [
  [1, 2, 5, 10, 30].map(minutes => minutes * 60),
  [1, 2, 3, 7, 14].map(days => days * 86_400),
];
const KINDS_BY_STATUS = {
  open: ['removal'],
  playing: ['time', 'result', 'removal'],
  over: ['result'],
} as const;

type Kind = keyof typeof KINDS;

function gameOption({ id, round, white, black, result }: TournamentGame): Option<string> {
  return {
    value: id ?? '',
    label: `Round ${round}: ${white} – ${black}, ${result === '*' ? 'in play' : resultLabel(result)}`,
  };
}

/** Nothing is chosen beforehand, and a choice never moves to another game as the list changes. */
export function RulingForm({ tournament, onDone }: { tournament: Tournament; onDone: () => void }): VNode {
  const { id, status, games, standings, clock } = tournament;
  const kinds: readonly Kind[] = KINDS_BY_STATUS[status];
  const [wanted, setKind] = useState<Kind>();
  const kind = wanted && kinds.includes(wanted) ? wanted : (kinds[0] ?? 'result');
  const [subject, setSubject] = useState('');
  const [result, setResult] = useState('');
  const [color, setColor] = useState<Color>();
  const times = isLive(clock) ? MINUTES : DAYS;
  const [seconds, setSeconds] = useState(times[0] ?? 0);
  const reasonId = useId();

  const [running, ended] = [
    games.filter(game => game.result === '*'),
    games.filter(game => game.result !== '*').reverse(),
  ];
  const players = standings.filter(({ state }) => state === 'playing' || state === 'absent');
  const subjects = {
    time: running.map(gameOption),
    result: [...running, ...ended].map(gameOption),
    removal: players.map(({ name }) => ({ value: name, label: name })),
  }[kind];
  const chosen = subjects.some(({ value }) => value === subject) ? subject : '';
  const game = games.find(game => game.id === chosen);

  const send = async (field: (name: string) => string): Promise<void> => {
    if (!chosen) throw new Error(kind === 'removal' ? 'choose a player' : 'choose a game');
    if (kind === 'time' && !color) throw new Error('choose who gets the time');
    if (kind === 'result' && !result) throw new Error('choose a result');
    const decisions: Record<Kind, NewRuling> = {
      time: { game: chosen, seconds, color },
      result: { game: chosen, result },
      removal: { player: chosen },
    };
    await tournaments().rule(id, { ...decisions[kind], reason: field('reason') });
    onDone();
  };
  return (
    <Form
      action={{ time: 'Add the time', result: 'Set the result', removal: 'Remove the player' }[kind]}
      danger={kind === 'removal'}
      onSubmit={send}
    >
      {kinds.length > 1 && (
        <Segmented
          label="Ruling"
          value={kind}
          options={kinds.map(value => ({ value, label: KINDS[value] }))}
          onChange={setKind}
        />
      )}
      <Select
        label={kind === 'removal' ? 'Player' : 'Game'}
        note={kind === 'removal' && status === 'playing' ? 'They forfeit what is left' : undefined}
        value={chosen}
        options={[{ value: '', label: 'Choose one' }, ...subjects]}
        onChange={setSubject}
      />
      {kind === 'result' && (
        <Segmented
          label="Result"
          note="It changes no rating"
          value={result}
          options={RESULTS}
          onChange={setResult}
        />
      )}
      {kind === 'time' && (
        <Segmented
          label="For"
          value={color}
          options={(['white', 'black'] as const).map(value => ({
            value,
            label: <bdi class="clipped">{game?.[value] ?? (value === 'white' ? 'White' : 'Black')}</bdi>,
          }))}
          onChange={setColor}
        />
      )}
      {kind === 'time' && (
        <Select
          label="Time"
          note={isLive(clock) ? undefined : 'For the turn that is due'}
          value={seconds}
          options={times.map(value => ({ value, label: secondsLabel(value) }))}
          onChange={setSeconds}
        />
      )}
      <div class="field">
        <div class="field-label">
          <label for={reasonId}>Reason</label> <span class="note">Everyone sees it</span>
        </div>
        <input id={reasonId} name="reason" type="text" maxLength={500} autocomplete="off" required />
      </div>
    </Form>
  );
}
