import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Tournament } from '../api/types';
import { navigate } from '../lib/router';
import { Button } from '../ui/controls';
import { Dialog } from '../ui/Dialog';
import { count } from '../ui/words';
import { tournaments } from './api';
import { Confirm } from './Confirm';
import { RulingForm } from './RulingForm';
import { AmendForm } from './TournamentForm';

/** What only the organiser can do. */
export function Organising({
  tournament,
  onChange,
}: {
  tournament: Tournament;
  onChange: () => void;
}): VNode {
  const { id, status, standings, invited, starts } = tournament;
  const advice = `Share the link${starts === null ? ', and start when all are in' : ': it starts by itself'}.`;
  const [dialog, setDialog] = useState<'amend' | 'rule'>();
  const close = (): void => setDialog(undefined);
  const onDone = (): void => {
    close();
    onChange();
  };
  const cancel = async (): Promise<void> => {
    await tournaments().cancel(id);
    navigate('/club/tournaments', { replace: true });
  };
  return (
    <div class="card entry">
      <p>{`You run it. ${status === 'open' ? advice : ''}`}</p>
      {status === 'open' && (
        <>
          <Confirm
            primary
            disabled={standings.length < 2}
            label="Start"
            question={`Start with ${count(standings.length, 'player')}?`}
            action="Start now"
            onConfirm={() => tournaments().act(id, 'start').finally(onChange)}
          >
            The first games begin at once, and nobody else can join.
            {invited.length > 0 && ` Invited and not in yet: ${invited.join(', ')}.`}
          </Confirm>
          <Button onClick={() => setDialog('amend')}>Edit</Button>
          <Confirm
            label="Call it off"
            question="Call the tournament off?"
            action="Delete it"
            onConfirm={cancel}
          >
            Its page goes, and those who have joined get a reminder of that, if they have turned reminders on.
          </Confirm>
        </>
      )}
      {standings.length > 0 && (
        <Button onClick={() => setDialog('rule')}>
          {status === 'open' ? 'Remove a player' : 'Make a ruling'}
        </Button>
      )}
      {dialog === 'amend' && (
        <Dialog title="Edit the tournament" onClose={close}>
          <AmendForm tournament={tournament} onDone={onDone} />
        </Dialog>
      )}
      {dialog === 'rule' && (
        <Dialog title={status === 'open' ? 'Remove a player' : 'Make a ruling'} onClose={close}>
          <RulingForm tournament={tournament} onDone={onDone} />
        </Dialog>
      )}
    </div>
  );
}
