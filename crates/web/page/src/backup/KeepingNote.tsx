import type { VNode } from 'preact';
import { backend, type Keeping } from '../api/backend';
import { remember } from '../lib/remember';
import { useStore } from '../lib/store';
import { Button } from '../ui/controls';
import { download } from '../ui/files';
import { Icon } from '../ui/Icon';
import { showError, showLoss } from '../ui/notices';
import { writeBackup } from './file';

const WORDS: Record<Exclude<Keeping, 'safe'>, [title: string, advice: string]> = {
  'at-risk': [
    'Safari clears a site that is unused for a week.',
    'To keep your games, back them up, choose Share and Add to Home Screen, and restore them there under Settings.',
  ],
  failing: [
    'This browser’s storage is full or forbidden.',
    'You can play on, but what is new is lost when this page closes, unless you back it up.',
  ],
  newer: ['A newer version of this app has your games.', 'Reload the page while you are online.'],
};

const notes = remember('notes', { safariRead: false });

export function saveBackup(): void {
  const day = new Date().toISOString().slice(0, 10);
  writeBackup().then(file => download(`avalanche-backup-${day}.json`, file), showError);
}

/** Says at once, on any screen, that nothing more is being stored. */
export function reportLostKeeping(): void {
  backend.keeping.watch(() => {
    const keeping = backend.keeping.get();
    if (keeping === 'failing' || keeping === 'newer') showLoss(WORDS[keeping].join(' '));
  });
}

/** Says how the visitor's games could be lost, if they could. */
export function KeepingNote(): VNode | null {
  const [keeping, { safariRead }] = [useStore(backend.keeping), useStore(notes)];
  if (keeping === 'safe' || (keeping === 'at-risk' && safariRead)) return null;
  const [title, advice] = WORDS[keeping];
  return (
    <div class="advice keeping">
      <Icon name="info" />
      <div>
        <strong>{title}</strong>
        <p>{advice}</p>
        <div class="row">
          <Button icon="download" onClick={saveBackup}>
            Back up
          </Button>
          {keeping === 'at-risk' && (
            <Button onClick={() => notes.change({ safariRead: true })}>Got it</Button>
          )}
        </div>
      </div>
    </div>
  );
}
