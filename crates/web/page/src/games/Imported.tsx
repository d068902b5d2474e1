import type { VNode } from 'preact';
import type { ImportRemark, ImportReport } from '../api/types';
import { IconButton } from '../ui/controls';
import { count } from '../ui/words';

interface Props {
  name: string;
  report: ImportReport;
  onClose: () => void;
}

/** What came of an import, with the place and cause of each failure and warning. */
export function Imported({ name, report, onClose }: Props): VNode {
  const { imported, skipped, failed, errors, warned, warnings } = report;
  return (
    <div class="card findings-note" role="status">
      <div>
        <strong>
          {imported ? count(imported, 'game') : 'Nothing'} imported from <bdi>{name}</bdi>.
        </strong>
        {skipped > 0 && ` ${count(skipped, 'game')} ${skipped === 1 ? 'was' : 'were'} here already.`}
        <Remarks
          title={`${count(failed, 'game')} could not be read`}
          total={failed}
          remarks={errors}
          tone="error"
        />
        <Remarks title={count(warned, 'warning')} total={warned} remarks={warnings} />
      </div>
      <IconButton icon="close" label="Dismiss" onClick={onClose} />
    </div>
  );
}

interface RemarksProps {
  title: string;
  total: number;
  /** The first of them. */
  remarks: ImportRemark[];
  tone?: string;
}

function Remarks({ title, total, remarks, tone }: RemarksProps): VNode | null {
  if (!total) return null;
  return (
    <>
      <p class="remarks-title">{title}:</p>
      <ul class="scrolls" tabIndex={0} aria-label={title}>
        {remarks.map(({ game, line, message }, index) => (
          <li key={index} class={tone}>
            Game {game}, line {line}: {message}
          </li>
        ))}
        {total > remarks.length && <li class="note">And {total - remarks.length} more.</li>}
      </ul>
    </>
  );
}
