import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { errorText } from '../lib/errors';
import { underWay } from '../lib/underWay';
import { Button } from '../ui/controls';
import { FileButton } from '../ui/files';
import { count } from '../ui/words';
import { type Restored, restoreBackup } from './file';
import { saveBackup } from './KeepingNote';

export function BackupCard(): VNode {
  const [state, setState] = useState<{ busy?: boolean; restored?: Restored; error?: string }>({});
  const restore = (file: File): void => {
    setState({ busy: true });
    underWay(restoreBackup(file)).then(
      restored => setState({ restored }),
      (error: unknown) => setState({ error: errorText(error) }),
    );
  };
  return (
    <section class="card stack backup">
      <h2>Backup</h2>
      <p>
        One file holds your games, puzzles, lessons, analysis and settings. Restore it on another device, on
        the site or in the program. It adds to the games that are there.
      </p>
      <div class="row">
        <Button icon="download" onClick={saveBackup}>
          Back up
        </Button>
        <FileButton onFile={restore} disabled={state.busy}>
          {state.busy ? 'Restoring…' : 'Restore'}
        </FileButton>
      </div>
      <div role="status">
        {state.restored && <Outcome {...state.restored} />}
        {state.error && <p class="error">{state.error}</p>}
      </div>
    </section>
  );
}

function Outcome({ games, known, puzzles, imports }: Restored): VNode {
  const failed = imports.reduce((sum, report) => sum + report.failed, 0);
  const records = imports.reduce((sum, report) => sum + report.imported, 0);
  return (
    <>
      <p>
        <strong>
          Restored {count(games, 'game')} and {count(puzzles, 'puzzle result')}.
        </strong>
        {known > 0 && ` ${count(known, 'game')} ${known === 1 ? 'was' : 'were'} here already.`}
        {records > 0 &&
          ` ${count(records, 'game')} came as ${records === 1 ? 'a record' : 'records'}, to study but not to play on.`}
      </p>
      {failed > 0 && (
        <p class="error">
          {count(failed, 'game')} could not be read: {imports.flatMap(({ errors }) => errors)[0]?.message}
        </p>
      )}
    </>
  );
}
