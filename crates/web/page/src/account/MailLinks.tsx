// The screens that ask for a mail, and those that its links open. Opening one changes nothing, as scanners open them too.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { navigate, useAddress } from '../lib/router';
import { LinkButton } from '../ui/controls';
import { Form, PasswordField, TextField } from '../ui/Form';
import { showToast } from '../ui/notices';
import { Sheet } from './Entrance';
import { changing, club } from './membership';

export function Forgot({ sendsMail }: { sendsMail: boolean }): VNode {
  const [asked, setAsked] = useState(false);
  const orHost = 'The club’s host can give you a new password.';
  return (
    <Sheet title="Reset your password">
      {!sendsMail && <p>This club sends no mail. {orHost}</p>}
      {asked && (
        <p role="status">
          <strong>If that account has a confirmed address, a link is on its way.</strong> It works for an
          hour. If none comes, the club’s host can give you a new password.
        </p>
      )}
      {sendsMail && !asked && (
        <Form
          action="Send a link"
          onSubmit={field =>
            club()
              .askForReset({ who: field('who') })
              .then(() => setAsked(true))
          }
        >
          <TextField name="who" label="Name or e-mail address" autocomplete="username" />
        </Form>
      )}
    </Sheet>
  );
}

export function ResetPassword(): VNode {
  const token = useAddress().hash.slice(1);
  const reset = async (password: string): Promise<void> => {
    const name = await club().reset({ token, new_password: password });
    await changing(club().signIn({ name, password }));
    navigate('/club', { replace: true });
    showToast(`The password is changed, and you are signed in as ${name}.`, 'news');
  };
  return (
    <Sheet title="Choose a new password">
      <Form action="Change the password" onSubmit={field => reset(field('new_password'))}>
        <PasswordField label="New password" isNew />
      </Form>
      <a href="/account/forgot">Ask for another link</a>
    </Sheet>
  );
}

export function ConfirmEmail(): VNode {
  const token = useAddress().hash.slice(1);
  return (
    <OneStep
      title="Confirm your address"
      text="The club then mails you when a game or a challenge waits, and can reset your password."
      action="Confirm"
      done="Your address is confirmed."
      act={() => club().confirmEmail({ token })}
    />
  );
}

export function StopMail({ mailKey }: { mailKey: string }): VNode {
  return (
    <OneStep
      title="Stop mail"
      text="The club then sends no more reminders to this address. Your games go on."
      action="Stop mail"
      done="No more reminders will come. You can turn them on again in your account."
      act={() => club().stopMail(mailKey)}
    />
  );
}

interface StepProps {
  title: string;
  text: string;
  action: string;
  done: string;
  act: () => Promise<unknown>;
}

function OneStep({ title, text, action, done, act }: StepProps): VNode {
  const [isDone, setDone] = useState(false);
  return (
    <Sheet title={title}>
      <p role="status">{isDone ? done : text}</p>
      {isDone ? (
        <LinkButton to="/club" label="To the club" />
      ) : (
        <Form action={action} onSubmit={() => changing(act()).then(() => setDone(true))} />
      )}
    </Sheet>
  );
}
