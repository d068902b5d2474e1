import type { VNode } from 'preact';
import { backend } from '../api/backend';
import type { GameSummary } from '../api/types';
import { useAnswer } from '../api/useAnswer';
import { forgetDraft, gameKey } from '../study/model/drafts';
import { Button } from '../ui/controls';
import { Dialog } from '../ui/Dialog';
import { showError, showToast } from '../ui/notices';

const ENDINGS = {
  abort: { label: 'Abort and delete', cost: 'you abort it, and nobody loses' },
  resign: { label: 'Resign and delete', cost: 'you resign, and your opponent wins' },
};

interface Props {
  game: GameSummary;
  title: string;
  onClose: () => void;
  onChange: () => void;
}

/** Asks before deleting. A game that a friend is still playing has to be ended first. */
export function DeleteDialog({ game: { id, kind, status }, title, onClose, onChange }: Props): VNode {
  // The list may be older than the game's last turn, or than a friend's joining.
  const mayRun = kind === 'friend' && status !== 'over' && !backend.post;
  const { value: screen, error } = useAnswer(mayRun ? id : null, () => backend.screen(id));
  const now = screen?.game.status ?? status;
  const running = screen?.game.status === 'playing';
  const ending = running ? (screen.allowed.includes('abort') ? 'abort' : 'resign') : undefined;

  const remove = async (): Promise<void> => {
    onClose();
    if (ending && screen?.seat) await backend.seat(id, screen.seat.token)[ending]();
    await backend.deleteGame(id);
    forgetDraft(gameKey(id));
    showToast('Game deleted.');
  };
  return (
    <Dialog title="Delete this game?" onClose={onClose}>
      {ending && (
        <p>
          <strong>It is still being played{screen?.game.clock && ' on the clock'}.</strong> To delete it,{' '}
          {ENDINGS[ending].cost}.
        </p>
      )}
      <p>
        “<bdi>{title}</bdi>” will leave your list{kind === 'friend' && backend.post ? '' : ' for good'}.{' '}
        {kind === 'friend'
          ? now === 'waiting'
            ? 'Its invitation will stop working.'
            : `Your opponent keeps it${backend.post ? ', and any link of theirs brings it back' : ''}.`
          : now === 'playing' && 'It is not finished, and you cannot go on with it.'}
      </p>
      {error && <p class="error">{error}</p>}
      <div class="row">
        <Button onClick={onClose}>Keep it</Button>
        <Button
          kind="danger"
          disabled={mayRun && !screen}
          onClick={() => void remove().catch(showError).finally(onChange)}
        >
          {ending ? ENDINGS[ending].label : 'Delete the game'}
        </Button>
      </div>
    </Dialog>
  );
}
