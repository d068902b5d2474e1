import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Membership, OwnAccount } from '../api/types';
import { Button, Switch } from '../ui/controls';
import { Dialog } from '../ui/Dialog';
import { Form, PasswordField, TextField } from '../ui/Form';
import { showError } from '../ui/notices';
import { changing, club } from './membership';
import { CAN_PUSH, turnOnPush } from './push';

const NO_PUSH = 'This browser offers none here. On an iPhone, first add this page to the home screen.';

export function Reminders({ membership, account }: { membership: Membership; account: OwnAccount }): VNode {
  const { email, email_confirmed: confirmed } = account;
  const [asking, setAsking] = useState<'set' | 'remove'>();
  // A switch shows what was asked for until the server has answered.
  const [wanted, setWanted] = useState<{ push?: boolean; mail?: boolean }>({});
  const flip = (which: 'push' | 'mail', on: boolean, change: Promise<unknown>): void => {
    setWanted({ [which]: on });
    changing(change)
      .catch(showError)
      .finally(() => setWanted({}));
  };
  const close = (): void => setAsking(undefined);

  return (
    <section class="card stack">
      <h2>Reminders</h2>
      <p>For your turn in a game by days, a challenge and a near deadline, even with this page closed.</p>
      <Switch
        label="On this device"
        note={CAN_PUSH ? undefined : NO_PUSH}
        checked={wanted.push ?? account.push}
        disabled={!CAN_PUSH}
        onChange={on => flip('push', on, on ? turnOnPush(membership.push_key) : club().unsubscribe())}
      />
      {email && (
        <Switch
          label="By mail"
          note={confirmed ? email : `Open the link that was sent to ${email}.`}
          checked={wanted.mail ?? account.mail}
          disabled={!confirmed}
          onChange={on => flip('mail', on, club().switchMail({ on }))}
        />
      )}
      {!membership.sends_mail && <p class="note">This club sends no mail.</p>}
      <div class="row">
        {membership.sends_mail && (
          <Button onClick={() => setAsking('set')}>
            {!email ? 'Add an e-mail address' : confirmed ? 'Change the address' : 'Send it again'}
          </Button>
        )}
        {email && <Button onClick={() => setAsking('remove')}>Remove it</Button>}
      </div>
      {asking && (
        <Dialog title={asking === 'set' ? 'Your e-mail address' : 'Remove your address'} onClose={close}>
          <Form
            action={asking === 'set' ? 'Send the link' : 'Remove it'}
            onSubmit={field =>
              changing(club().setEmail({ email: field('email'), password: field('password') })).then(close)
            }
          >
            <p>It is only for reminders and for resetting your password. No other player sees it.</p>
            {asking === 'set' && (
              <TextField name="email" label="Address" autocomplete="email" initial={email ?? ''} />
            )}
            <PasswordField label="Your password" />
          </Form>
        </Dialog>
      )}
    </section>
  );
}
