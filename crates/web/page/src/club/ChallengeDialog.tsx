import type { VNode } from 'preact';
import { changing, club } from '../account/membership';
import type { ColorRequest, NewChallenge, OwnAccount } from '../api/types';
import { remember } from '../lib/remember';
import { navigate } from '../lib/router';
import { useStore } from '../lib/store';
import { ClockFields, ColorField } from '../play/fields';
import { CLOCK_VALUES, type ClockForm, timeControl } from '../play/form';
import { Select, Switch } from '../ui/controls';
import { Dialog } from '../ui/Dialog';
import { Form } from '../ui/Form';
import { EVERY_VARIANT } from '../ui/words';

/** How far from the maker's own the opponent's rating may be. With 0, any will do. */
const SPREADS = [0, 100, 200, 400];

interface ChallengeForm extends ClockForm {
  rated: boolean;
  color: ColorRequest;
  variant: string;
  spread: number;
}

const challengeForm = remember<ChallengeForm>(
  'challenge',
  {
    clock: 'days',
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
    variant: EVERY_VARIANT.map(({ value }) => value),
    spread: SPREADS,
  },
);

interface Props {
  account: OwnAccount;
  /** Missing for anyone. */
  to?: string;
  onClose: () => void;
}

export function ChallengeDialog({ account: { rating }, to, onClose }: Props): VNode {
  const form = useStore(challengeForm);
  const { change } = challengeForm;
  const rangeOf = (spread: number): NewChallenge =>
    spread && !to ? { min_rating: rating.value - spread, max_rating: rating.value + spread } : {};
  const send = async (): Promise<void> => {
    const { rated, color, variant, spread } = form;
    await changing(
      club().challenge({ to, rated, color, variant, clock: timeControl(form), ...rangeOf(spread) }),
    );
    onClose();
    // A bot may have accepted by now.
    if (!location.pathname.startsWith('/game/')) navigate('/club');
    scrollTo(0, 0);
  };
  const ranges = SPREADS.map(value => ({
    value,
    label: value ? `${rating.value - value} to ${rating.value + value}` : 'Any',
  }));
  return (
    <Dialog title={to ? `Challenge ${to}` : 'Challenge anyone'} onClose={onClose}>
      <Form action="Send the challenge" onSubmit={send}>
        <ClockFields
          form={form}
          kinds={['live', 'days']}
          note={form.clock === 'days' ? 'It waits six weeks for an answer' : 'It stands while you are here'}
          onChange={change}
        />
        <ColorField value={form.color} onChange={color => change({ color })} />
        <div class={to ? undefined : 'pair'}>
          <Select
            label="Variant"
            value={form.variant}
            options={EVERY_VARIANT}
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
