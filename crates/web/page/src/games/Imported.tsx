import type { VNode } from 'preact';
import type { ImportReport } from '../api/types';
import { count } from '../lib/words';
import { IconButton } from '../ui/controls';

interface Props {
  name: string;
  report: ImportReport;
  onClose: () => void;
}

/** What came of an import, with the place and cause of each failure. */
export function Imported({ name, report: { imported, failed, errors }, onClose }: Props): VNode {
  return (
    <div class="card findings-note" role="status">
      <div>
        <strong>
          {imported ? count(imported, 'game') : 'Nothing'} imported from <bdi>{name}</bdi>.
          {imported > 0 && failed > 0 && ` ${failed} could not be read:`}
        </strong>
        {failed > 0 && (
          <ul tabIndex={0} aria-label="Failures">
            {errors.map(({ game, line, message }) => (
              <li key={game} class="error">
                Game {game}, line {line}: {message}
              </li>
            ))}
            {failed > errors.length && <li class="note">And {failed - errors.length} more.</li>}
          </ul>
        )}
      </div>
      <IconButton icon="close" label="Dismiss" onClick={onClose} />
    </div>
  );
}
