import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { HostingApi } from '../../api/backend';
import { useAnswer } from '../../api/useAnswer';
import { analysisAddress } from '../../ui/addresses';
import { Loading } from '../../ui/Blank';
import { Button, LinkButton } from '../../ui/controls';
import { CopyField } from '../../ui/copy';
import { Form } from '../../ui/Form';
import { showError } from '../../ui/notices';
import { save, type SavingProps } from './Saving';

/** The record that was saved in order to be published, whose board is about to open. */
let justPublished: string | undefined;

/** True once. */
export function wasJustPublished(record: string | undefined): boolean {
  const was = record !== undefined && record === justPublished;
  justPublished = undefined;
  return was;
}

/** A record's public link, and the ways to make it and to take it back. */
export function Publication({ hosting, ...saving }: SavingProps & { hosting: HostingApi }): VNode {
  const { stored, changed, copy } = saving.study;
  const record = stored?.kind === 'record' ? stored.id : undefined;
  const [version, setVersion] = useState(0);
  const { value: link, error } = useAnswer(String(version), async () => {
    if (record) return hosting.publication(record);
    // The copy may have been deleted.
    return copy ? hosting.publication(copy).catch(() => null) : null;
  });
  const setPublished = async (id: string, published: boolean): Promise<void> => {
    await hosting.setPublished(id, published);
    if (record) setVersion(old => old + 1);
    else justPublished = id;
  };
  const publish = (): Promise<void> =>
    record && !changed ? setPublished(record, true) : save(saving, id => setPublished(id, true));

  if (link === undefined) return error ? <p class="error">{error}</p> : <Loading />;
  if (link && !record && copy)
    return (
      <div class="field publication">
        <span class="field-label">You have published a copy of this game. Changes here do not reach it</span>
        <CopyField label="Public link" text={link.url} />
        <div class="row">
          <LinkButton to={analysisAddress(copy)} label="Edit the published copy" />
        </div>
      </div>
    );
  if (!link || !record)
    return (
      <Form action={record && !changed ? 'Publish' : 'Save and publish'} onSubmit={publish}>
        <p>Give the game and your comments a link that anyone can read, and nobody can change.</p>
      </Form>
    );
  return (
    <div class="field publication">
      <span class="field-label">The game with your comments, as last saved</span>
      <CopyField label="Public link" text={link.url} />
      {link.loopback_only && (
        <p class="note">Only this computer can open it. To share the game, send its bulletin.</p>
      )}
      <div class="row">
        <a class="button" href={new URL(link.url).pathname} target="_blank">
          Read it
        </a>
        {changed && <Button onClick={() => void publish().catch(showError)}>Save the changes</Button>}
        <Button onClick={() => void setPublished(record, false).catch(showError)}>Unpublish</Button>
      </div>
    </div>
  );
}
