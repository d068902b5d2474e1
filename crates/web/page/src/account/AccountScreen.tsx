import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Membership, OwnAccount } from '../api/types';
import { navigate, useTitle } from '../lib/router';
import { playerAddress } from '../ui/addresses';
import { Button, LinkButton, Select } from '../ui/controls';
import { Dialog } from '../ui/Dialog';
import { download } from '../ui/files';
import { Form, PasswordField } from '../ui/Form';
import { showError, showToast } from '../ui/notices';
import { PlayerName } from '../ui/PlayerName';
import { count, dayLabel } from '../ui/words';
import { changing, club } from './membership';
import { Reminders } from './Reminders';
import { Sessions } from './Sessions';

export function AccountScreen({
  membership,
  account,
}: {
  membership: Membership;
  account: OwnAccount;
}): VNode {
  useTitle('Your account');
  const [asking, setAsking] = useState<'password' | 'deletion'>();
  const [passwords, setPasswords] = useState(0);
  const close = (): void => setAsking(undefined);
  const changePassword = async (password: string, chosen: string): Promise<void> => {
    await changing(club().changePassword({ password, new_password: chosen }));
    close();
    setPasswords(passwords + 1);
    showToast('The password is changed, and your other devices are signed out.', 'news');
  };
  const remove = async (password: string): Promise<void> => {
    await changing(club().deleteAccount({ password }));
    navigate('/', { replace: true });
    showToast('Your account is deleted.', 'news');
  };

  return (
    <div class="page settings account">
      <div class="row club-head">
        <h1>
          <bdi>{account.name}</bdi>
        </h1>
        <LinkButton icon="graph" to={playerAddress(account.name)} label="Profile" />
      </div>
      <Reminders membership={membership} account={account} />
      <Vacation account={account} />
      <Sessions key={passwords} />
      <section class="card stack">
        <h2>Your account</h2>
        <div class="row">
          <Button onClick={() => setAsking('password')}>Change the password</Button>
          <Button icon="download" onClick={() => download('avalanche-account.json', club().exportAddress())}>
            Export everything
          </Button>
          <Button kind="danger" onClick={() => setAsking('deletion')}>
            Delete the account
          </Button>
        </div>
      </section>
      {account.blocked.length > 0 && <Blocked names={account.blocked} />}
      {asking === 'password' && (
        <Dialog title="Change the password" onClose={close}>
          <Form
            action="Change it"
            onSubmit={field => changePassword(field('password'), field('new_password'))}
          >
            <PasswordField label="Present password" />
            <PasswordField label="New password" isNew />
          </Form>
        </Dialog>
      )}
      {asking === 'deletion' && (
        <Dialog title="Delete your account?" onClose={close}>
          <Form action="Delete it for good" danger onSubmit={field => remove(field('password'))}>
            <p>
              Your rating, games, records and puzzle results go with it, and you resign every game in play.
              Your opponents keep their games with you, without your name.
            </p>
            <PasswordField label="Your password" />
          </Form>
        </Dialog>
      )}
    </div>
  );
}

function Vacation({
  account: { vacation_until: until, vacation_days_left: left },
}: {
  account: OwnAccount;
}): VNode {
  const [chosen, setChosen] = useState(7);
  const days = Math.min(chosen, left);
  const options = Array.from({ length: left }, (_, index) => ({
    value: index + 1,
    label: count(index + 1, 'day'),
  }));
  const set = (days: number) => () => changing(club().setVacation({ days }));
  return (
    <section class="card stack">
      <h2>Vacation</h2>
      <p>
        {until ? <strong>You are away until {dayLabel(until)}. </strong> : null}
        Your clock stands still in every game by days. You have {count(left, 'day')} left; a day that you take
        comes back after a year.
      </p>
      {until && <Form key="end" action="End the vacation" onSubmit={set(0)} />}
      {!until && left > 0 && (
        <Form key="begin" action="Begin a vacation" onSubmit={set(days)}>
          <Select
            label="For"
            note="If you end it early, each day begun counts"
            value={days}
            options={options}
            onChange={setChosen}
          />
        </Form>
      )}
    </section>
  );
}

function Blocked({ names }: { names: string[] }): VNode {
  return (
    <section class="card stack">
      <h2>Blocked</h2>
      <ul class="rows">
        {names.map(name => (
          <li key={name}>
            <PlayerName name={name} />
            <Button onClick={() => void changing(club().block(name, false)).catch(showError)}>Unblock</Button>
          </li>
        ))}
      </ul>
    </section>
  );
}
