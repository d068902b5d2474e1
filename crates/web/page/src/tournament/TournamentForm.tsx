import type { VNode } from 'preact';
import { useId, useState } from 'preact/hooks';
import type { Tournament } from '../api/types';
import { remember } from '../lib/remember';
import { navigate, useTitle } from '../lib/router';
import { useStore } from '../lib/store';
import { ClockFields } from '../play/fields';
import { EVERY_START, FAIR } from '../ui/starts';
import { tournamentAddress } from '../ui/addresses';
import { type Option, Segmented, Select, Switch } from '../ui/controls';
import { Form } from '../ui/Form';
import { count, secondsLabel } from '../ui/words';
import { tournaments } from './api';
import { type Draft, draftOf, hasOpenings, NEW_DRAFT, requestOf } from './draft';

const SYSTEMS = [
  { value: 'round-robin', label: 'Round robin' },
  { value: 'swiss', label: 'Swiss' },
] as const;
const MOST_CYCLES = { 'round-robin': 24, swiss: 4 };
const PAUSES = [0, 10, 30, 60, 120, 300, 600];

/** It outlives a reload, until the tournament is made. */
const unsent = remember('tournament', NEW_DRAFT, {
  system: ['round-robin', 'swiss'],
  clock: ['live', 'days'],
});

const upTo = (most: number): Option<number>[] =>
  Array.from({ length: most }, (_, index) => ({ value: index + 1, label: index + 1 }));

export function TournamentForm(): VNode {
  useTitle('New tournament');
  const draft = useStore(unsent);
  const create = async (): Promise<void> => {
    const { id } = await tournaments().create(requestOf(draft));
    navigate(tournamentAddress(id), { replace: true });
    unsent.change({ name: '', about: '', invited: '', openings: '', starts: '' });
  };
  return (
    <div class="page sheet stack">
      <h1>New tournament</h1>
      <div class="card stack">
        <Form action="Create the tournament" onSubmit={create}>
          <Fields draft={draft} change={unsent.change} />
        </Form>
      </div>
    </div>
  );
}

export function AmendForm({ tournament, onDone }: { tournament: Tournament; onDone: () => void }): VNode {
  // Only what is edited here is held, so that it undoes nothing that has changed meanwhile.
  const [edits, setEdits] = useState<Partial<Draft>>({});
  const draft = { ...draftOf(tournament), ...edits };
  return (
    <Form
      action="Save the changes"
      onSubmit={() => tournaments().amend(tournament.id, requestOf(draft)).then(onDone)}
    >
      <Fields draft={draft} change={fields => setEdits(old => ({ ...old, ...fields }))} />
    </Form>
  );
}

interface FieldsProps {
  draft: Draft;
  change: (fields: Partial<Draft>) => void;
}

function Fields({ draft, change }: FieldsProps): VNode {
  const { system, cycles, rounds, clock, pause } = draft;
  const [hasMore] = useState(Boolean(draft.about || draft.openings));
  const typed = { draft, change };
  const pauses = [...new Set([...PAUSES, pause])].map(value => ({
    value,
    label: value ? secondsLabel(value) : 'None',
  }));
  return (
    <>
      <Typed {...typed} field="name" label="Name" />
      <Segmented
        label="System"
        note={
          system === 'swiss' ? `For ${count(rounds + 1, 'player')} or more` : 'All play all. Two play a match'
        }
        value={system}
        options={SYSTEMS}
        onChange={system => change({ system, cycles: Math.min(cycles, MOST_CYCLES[system]) })}
      />
      <div class={system === 'swiss' ? 'pair' : undefined}>
        <Select
          label="Games a pairing"
          note={system === 'swiss' ? undefined : 'Colours alternate'}
          value={cycles}
          options={upTo(MOST_CYCLES[system])}
          onChange={cycles => change({ cycles })}
        />
        {system === 'swiss' && (
          <Select label="Rounds" value={rounds} options={upTo(20)} onChange={rounds => change({ rounds })} />
        )}
      </div>
      <ClockFields
        form={draft}
        kinds={['live', 'days']}
        note={clock === 'days' && system === 'round-robin' ? 'All games begin at once' : undefined}
        onChange={change}
      />
      <div class={clock === 'live' ? 'pair' : undefined}>
        <Select
          label="Variant"
          value={draft.variant}
          options={EVERY_START}
          onChange={variant => change({ variant })}
        />
        {clock === 'live' && (
          <Select
            label="Between games"
            value={pause}
            options={pauses}
            onChange={pause => change({ pause })}
          />
        )}
      </div>
      <Typed {...typed} field="starts" label="Starts" note="Leave it empty to start it yourself" />
      <Typed {...typed} field="invited" label="Invite" note="Names, with commas between" />
      <Switch label="Anyone may join" checked={draft.open} onChange={open => change({ open })} />
      <Switch label="Bots may play" checked={draft.bots} onChange={bots => change({ bots })} />
      <Switch
        label="Rated"
        note={hasOpenings(draft) ? 'Not with openings' : undefined}
        checked={draft.rated && !hasOpenings(draft)}
        disabled={hasOpenings(draft)}
        onChange={rated => change({ rated })}
      />
      <details class="more-fields" open={hasMore}>
        <summary>Description and openings</summary>
        <div class="stack">
          <Typed {...typed} field="about" label="Description" />
          {(draft.variant !== FAIR.value || hasOpenings(draft)) && (
            <Typed {...typed} field="openings" label="Openings" note="One a line, each for a pair of games" />
          )}
        </div>
      </details>
    </>
  );
}

interface TypedProps extends FieldsProps {
  field: 'name' | 'about' | 'invited' | 'openings' | 'starts';
  label: string;
  note?: string;
}

function Typed({ draft, change, field, label, note }: TypedProps): VNode {
  const id = useId();
  const shared = {
    id,
    value: draft[field],
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
      change({ [field]: currentTarget.value }),
  };
  const plain = { autocapitalize: 'off', spellcheck: false } as const;
  const inputs = {
    name: <input type="text" maxLength={60} required {...shared} />,
    about: <textarea rows={3} maxLength={500} {...shared} />,
    invited: <input type="text" {...plain} {...shared} />,
    openings: <textarea rows={3} placeholder="1. e4/f6 Nh6/a3, or a FEN" {...plain} {...shared} />,
    starts: <input type="datetime-local" {...shared} />,
  };
  return (
    <div class="field">
      <div class="field-label">
        <label for={id}>{label}</label> <span class="note">{note}</span>
      </div>
      {inputs[field]}
    </div>
  );
}
