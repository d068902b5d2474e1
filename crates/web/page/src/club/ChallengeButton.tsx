import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { entrance, useAccount } from '../account/membership';
import type { PlayerView } from '../api/types';
import { classes } from '../lib/classes';
import { Button } from '../ui/controls';
import { ChallengeDialog } from './ChallengeDialog';
import { intend, wasIntended } from './intent';

/** A visitor with no account is first led to make one. */
export function ChallengeButton({ to, primary }: { to?: PlayerView; primary?: boolean }): VNode {
  const account = useAccount();
  const what = `challenge ${to?.name ?? ''}`;
  const [open, setOpen] = useState(() => wasIntended(what, Boolean(account)));
  const [label, kind] = [to ? 'Challenge' : 'New challenge', primary ? ('primary' as const) : undefined];
  if (!account) return <SignUpFirst what={what} kind={kind} label={label} />;
  return (
    <>
      <Button kind={kind} onClick={() => setOpen(true)}>
        {label}
      </Button>
      {open && <ChallengeDialog account={account} to={to} onClose={() => setOpen(false)} />}
    </>
  );
}

export function SignUpFirst({ what, kind, label }: { what: string; kind?: 'primary'; label: string }): VNode {
  return (
    <a class={classes('button', kind)} href={entrance('sign-up')} onClick={() => intend(what)}>
      {label}
    </a>
  );
}
