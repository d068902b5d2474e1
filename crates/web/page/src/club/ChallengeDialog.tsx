import type { VNode } from 'preact';
import { changing } from '../account/membership';
import type { ColorRequest, NewChallenge, OwnAccount, PlayerView } from '../api/types';
import { remember, type Remembered } from '../lib/remember';
import { navigate } from '../lib/router';
import { useStore } from '../lib/store';
import { ClockFields, ColorField } from '../play/fields';
import { CLOCK_VALUES, type ClockForm, timeControl } from '../play/form';
import { EVERY_START, startOf } from '../ui/starts';
import { Select, Switch } from '../ui/controls';
import { Dialog } from '../ui/Dialog';
import { Form } from '../ui/Form';
import { offer } from './challenges';

/** How far from the maker's own the opponent's rating may be. With 0, any will do. */
const SPREADS = [0, 100, 200, 400];

interface ChallengeForm extends ClockForm {
  rated: boolean;
  color: ColorRequest;
  variant: string;
  spread: number;
}

const formOf = (name: string, clock: ClockForm['clock']): Remembered<ChallengeForm> =>
  remember<ChallengeForm>(
    name,
    {
      clock,
      minutes: 10,
      increment: 5,
      days: 3,
      rated: true,
      color: 'random',
      variant: 'standard',
      spread: 0,
    },
    {
      ...CLOCK_VALUES,
      clock: ['live', 'days'],
      color: ['white', 'black', 'random'],
      variant: EVERY_START.map(({ value }) => value),
      spread: SPREADS,
    },
  );

// People are seldom here at once, and a bot always is.
const [forPeople, forBots] = [formOf('challenge', 'days'), formOf('bot-challenge', 'live')];

function clockNote({ clock }: ClockForm, to?: PlayerView): string | undefined {
  if (clock === 'live' && to?.online === false) return 'They are away just now';
  if (to?.bot) return undefined;
  return clock === 'days' ? 'It waits six weeks for an answer' : 'It stands while you are here';
}

interface Props {
  account: OwnAccount;
  /** Missing for anyone. */
  to?: PlayerView;
  onClose: () => void;
}

export function ChallengeDialog({ account, to, onClose }: Props): VNode {
  const [{ rating }, challengeForm] = [account, to?.bot ? forBots : forPeople];
  const form = useStore(challengeForm);
  const { change } = challengeForm;
  const rangeOf = (spread: number): NewChallenge =>
    spread && !to ? { min_rating: rating.value - spread, max_rating: rating.value + spread } : {};
  const send = async (): Promise<void> => {
    const { rated, color, variant, spread } = form;
    await changing(
      offer(
        { to: to?.name, rated, color, ...startOf(variant), clock: timeControl(form), ...rangeOf(spread) },
        account,
      ),
    );
    onClose();
    // The game may have begun by now.
    if (!location.pathname.startsWith('/game/')) navigate('/club');
    scrollTo(0, 0);
  };
  const ranges = SPREADS.map(value => ({
    value,
    label: value ? `${rating.value - value} to ${rating.value + value}` : 'Any',
  }));
  return (
    <Dialog title={to ? `Challenge ${to.name}` : 'Challenge anyone'} onClose={onClose}>
      <Form action="Send the challenge" onSubmit={send}>
        <ClockFields form={form} kinds={['live', 'days']} note={clockNote(form, to)} onChange={change} />
        <ColorField value={form.color} onChange={color => change({ color })} />
        <div class={to ? undefined : 'pair'}>
          <Select
            label="Variant"
            value={form.variant}
            options={EVERY_START}
            onChange={variant => change({ variant })}
          />
          {!to && (
            <Select
              label="Their rating"
              value={form.spread}
              options={ranges}
              onChange={spread => change({ spread })}
            />
          )}
        </div>
        <Switch label="Rated" checked={form.rated} onChange={rated => change({ rated })} />
      </Form>
    </Dialog>
  );
}
