import type { ComponentChildren, VNode } from 'preact';
import type { Membership } from '../api/types';
import { useAddress, useTitle } from '../lib/router';
import { Form, PasswordField, TextField } from '../ui/Form';
import { Forward } from '../ui/Forward';
import { changing, club } from './membership';

/** A screen that is one small card. */
export function Sheet({ title, children }: { title: string; children: ComponentChildren }): VNode {
  useTitle(title);
  return (
    <div class="page sheet">
      <div class="card stack">
        <h1>{title}</h1>
        {children}
      </div>
    </div>
  );
}

/** Signs up or in, and then goes to the screen in `?then=`. */
export function Entrance({ isNew, membership }: { isNew: boolean; membership: Membership }): VNode {
  const { search, searchParams } = useAddress();
  const then = searchParams.get('then') ?? '';
  if (membership.account) return <Forward to={/^\/\w/.test(then) ? then : '/club'} />;

  const brings = 'The games and puzzles in this browser come along.';
  if (isNew && membership.sign_ups)
    return (
      <Sheet key="up" title="Sign up">
        <p>A name and a password are all it takes. {brings}</p>
        <Form
          action="Sign up"
          onSubmit={field =>
            changing(club().signUp({ name: field('name'), password: field('new_password') }))
          }
        >
          <TextField name="name" label="Name" note="Letters, digits, _ and -" autocomplete="username" />
          <PasswordField isNew />
        </Form>
        <p>
          Have an account? <a href={`/account/sign-in${search}`}>Sign in</a>
        </p>
      </Sheet>
    );
  return (
    <Sheet key="in" title="Sign in">
      <p>{brings}</p>
      <Form
        action="Sign in"
        onSubmit={field => changing(club().signIn({ name: field('name'), password: field('password') }))}
      >
        <TextField name="name" label="Name" autocomplete="username" />
        <PasswordField />
      </Form>
      <p>
        <a href="/account/forgot">Forgot your password?</a>
      </p>
      {membership.sign_ups ? (
        <p>
          New here? <a href={`/account/sign-up${search}`}>Sign up</a>
        </p>
      ) : (
        <p class="note">This club takes no sign-ups. Its host makes the accounts.</p>
      )}
    </Sheet>
  );
}
