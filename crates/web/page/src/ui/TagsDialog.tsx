import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { errorText } from '../lib/errors';
import { remember } from '../lib/remember';
import { type Tags, tagValue } from '../lib/tags';
import { Button, IconButton, Select } from './controls';
import { Dialog } from './Dialog';
import { resultLabel } from './words';

const USUAL = ['White', 'Black', 'Event', 'Site', 'Date', 'Round'];

export const RESULTS = ['1-0', '0-1', '1/2-1/2', '*'].map(value => ({
  value,
  label: value === '*' ? 'Unfinished' : resultLabel(value),
}));

/** What was typed outlives a reload, until it is saved or cancelled. */
const NOTHING_UNSAVED = { subject: '', tags: [['', '']] as Tags, result: '' };
const unsaved = remember('unsaved-tags', NOTHING_UNSAVED);

interface Form {
  tags: Tags;
  result?: string;
}

/** `result` is left out where it cannot be changed. */
interface Props extends Form {
  /** Names the game. */
  subject: string;
  onSave: (tags: Tags, result?: string) => Promise<unknown>;
  onClose: () => void;
}

function firstForm({ subject, tags, result }: Props): Form {
  const kept = unsaved.get();
  if (kept.subject === subject && kept.tags.length >= USUAL.length)
    return { tags: kept.tags, result: result && (kept.result || result) };
  const usual: Tags = USUAL.map(name => [name, tagValue(tags, name)]);
  return { tags: [...usual, ...tags.filter(([name]) => !USUAL.includes(name))], result };
}

export function TagsDialog(props: Props): VNode {
  const { subject, onSave, onClose } = props;
  const [form, setForm] = useState(() => firstForm(props));
  const [error, setError] = useState<string>();
  const { tags, result } = form;

  const change = (fields: Partial<Form>): void => {
    setForm({ ...form, ...fields });
    unsaved.change({ subject, tags, result: result ?? '', ...fields });
  };
  const finish = (): void => {
    unsaved.change(NOTHING_UNSAVED);
    onClose();
  };
  const field = (index: number, part: 0 | 1, label: string): VNode => (
    <input
      type="text"
      aria-label={label}
      placeholder={index < USUAL.length ? (label === 'Date' ? 'YYYY.MM.DD' : '') : part ? 'Value' : 'Name'}
      value={tags[index]?.[part]}
      onInput={({ currentTarget: { value } }) =>
        change({
          tags: tags.map((tag, at) => (at !== index ? tag : part ? [tag[0], value] : [value, tag[1]])),
        })
      }
    />
  );
  const save = (event: Event): void => {
    event.preventDefault();
    const given: Tags = tags.filter(([, value]) => value.trim()).map(([name, value]) => [name.trim(), value]);
    onSave(given, result).then(finish, (cause: unknown) => setError(errorText(cause)));
  };

  return (
    <Dialog title="Edit tags" onClose={onClose}>
      <form class="stack" onSubmit={save}>
        <div class="pair">
          {USUAL.map((name, index) => (
            <label key={name} class="field">
              <span class="field-label">{name}</span>
              {field(index, 1, name)}
            </label>
          ))}
        </div>
        {result && (
          <Select label="Result" value={result} options={RESULTS} onChange={result => change({ result })} />
        )}
        {tags.map(
          (_, index) =>
            index >= USUAL.length && (
              <div key={index} class="tag-row">
                {field(index, 0, 'Tag name')}
                {field(index, 1, 'Tag value')}
                <IconButton
                  icon="trash"
                  label="Remove the tag"
                  onClick={() => change({ tags: tags.filter((_, at) => at !== index) })}
                />
              </div>
            ),
        )}
        <Button icon="plus" kind="quiet" onClick={() => change({ tags: [...tags, ['', '']] })}>
          Add a tag
        </Button>
        {error && (
          <p class="error" role="alert">
            {error}
          </p>
        )}
        <div class="pair">
          <Button onClick={finish}>Cancel</Button>
          <Button kind="primary">Save tags</Button>
        </div>
      </form>
    </Dialog>
  );
}
