import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { entrance, useAccount } from '../account/membership';
import { Button, LinkButton } from '../ui/controls';
import { ChallengeDialog } from './ChallengeDialog';

/** A visitor with no account is led to make one. */
export function ChallengeButton({ to, primary }: { to?: string; primary?: boolean }): VNode {
  const account = useAccount();
  const [open, setOpen] = useState(false);
  const [label, kind] = [to ? 'Challenge' : 'New challenge', primary ? ('primary' as const) : undefined];
  if (!account) return <LinkButton kind={kind} to={entrance('sign-up')} label={label} />;
  return (
    <>
      <Button kind={kind} onClick={() => setOpen(true)}>
        {label}
      </Button>
      {open && <ChallengeDialog account={account} to={to} onClose={() => setOpen(false)} />}
    </>
  );
}
