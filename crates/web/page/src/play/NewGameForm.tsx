import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useClubOffered } from '../account/membership';
import { backend } from '../api/backend';
import type { Opponent } from '../api/types';
import { useStore } from '../lib/store';
import { PasteLetter } from '../post/PasteLetter';
import { NameField } from '../settings/NameField';
import { Button, LinkButton, type Option, Segmented, Select, Switch } from '../ui/controls';
import { Icon, type IconName } from '../ui/Icon';
import { ClockFields, ColorField } from './fields';
import { clockKind, gameForm, isByPost } from './form';
import { FAIR, STARTS } from '../ui/starts';
import { StrengthField } from './StrengthField';
import { VariantAdvice } from './VariantAdvice';

const opponent = (value: Opponent, icon: IconName, name: string): Option<Opponent> => ({
  value,
  label: (
    <>
      <Icon name={icon} /> {name}
    </>
  ),
});

const OPPONENTS = [
  opponent('engine', 'engine', 'Engine'),
  opponent('friend', 'link', 'Friend'),
  opponent('self', 'people', 'One screen'),
];
const START_LABELS = { engine: 'Play the engine', friend: 'Invite a friend', self: 'Start the game' };

/** A position of one's own replaces the variant's start, and the balanced rule may not apply in it. */
function variantNote(variant: string, ownPosition: boolean, skipsPush?: boolean): string | undefined {
  const noteOf = (name: string): string | undefined => STARTS.find(({ value }) => value === name)?.note;
  if (!ownPosition) return noteOf(variant);
  if (!variant.startsWith('balanced') || skipsPush === undefined) return undefined;
  return skipsPush ? noteOf('balanced') : 'The balanced rule does not apply in this position.';
}

interface Props {
  fen: string;
  /** Why the position cannot be played. */
  fenError?: string;
  /** Whether the balanced rule applies in the position, once that is known. */
  skipsPush?: boolean;
  busy: boolean;
  onFen: (fen: string) => void;
  onStart: () => void;
}

export function NewGameForm({ fen, fenError, skipsPush, busy, onFen, onStart }: Props): VNode {
  const form = useStore(gameForm);
  const { change } = gameForm;
  const [fromPosition, setFromPosition] = useState(fen !== '');
  const ownPosition = fen.trim() !== '';
  const isFair = form.variant === FAIR.value;
  const hasClub = useClubOffered();
  const fenNote = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => {
    fenNote.current?.scrollIntoView({ block: 'nearest' });
  }, [fromPosition, fenError]);

  return (
    <form
      class="card stack new-game"
      aria-label="New game"
      onSubmit={event => {
        event.preventDefault();
        onStart();
      }}
    >
      <Segmented
        class="opponents"
        label="Opponent"
        value={form.opponent}
        options={OPPONENTS}
        onChange={opponent => change({ opponent })}
      />
      {form.opponent === 'engine' && <StrengthField />}
      {form.opponent === 'friend' && <NameField />}
      {form.opponent !== 'self' && <ColorField value={form.color} onChange={color => change({ color })} />}
      {!isByPost(form) && (
        <ClockFields
          form={{ ...form, clock: clockKind(form) }}
          kinds={form.opponent === 'friend' ? ['none', 'live', 'days'] : ['none', 'live']}
          onChange={change}
        />
      )}
      <Select<string>
        label="Variant"
        note={variantNote(form.variant, ownPosition, skipsPush)}
        value={form.variant}
        options={STARTS}
        onChange={variant => change({ variant })}
      />
      {!ownPosition && <VariantAdvice variant={form.variant} onChoose={variant => change({ variant })} />}
      <div class="pair switches">
        <Switch
          label="En passant"
          checked={form.enPassant || isFair}
          disabled={isFair}
          onChange={enPassant => change({ enPassant })}
        />
        <Switch
          label="Own position"
          checked={fromPosition}
          onChange={on => {
            setFromPosition(on);
            onFen('');
          }}
        />
      </div>
      {fromPosition && (
        <div class="field">
          <input
            type="text"
            aria-label="Position, as FEN"
            placeholder="Paste a FEN"
            aria-invalid={fenError !== undefined}
            aria-describedby="fen-error"
            value={fen}
            autocapitalize="off"
            spellcheck={false}
            onInput={event => onFen(event.currentTarget.value)}
          />
          <p ref={fenNote} id="fen-error" class="error" role="alert">
            {fenError}
          </p>
        </div>
      )}
      <Button kind="primary" disabled={busy}>
        {isByPost(form) ? 'Start a game by post' : START_LABELS[form.opponent]}
      </Button>
      {isByPost(form) && <PasteLetter />}
      {hasClub && form.opponent === 'friend' && (
        <LinkButton kind="quiet" icon="people" to="/club" label="Find an opponent at the club" />
      )}
      {backend.club && (
        <a class="button quiet" href={backend.club} target="_blank" rel="noreferrer">
          <Icon name="people" /> Play live at the club
        </a>
      )}
    </form>
  );
}
