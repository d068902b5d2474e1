import type { VNode } from 'preact';
import { useTitle } from '../lib/router';
import { Blank } from './Blank';
import { Button, LinkButton } from './controls';

export function NotFound({
  title = 'No such page',
  text = 'Nothing lies at this address.',
}: {
  title?: string;
  text?: string;
}): VNode {
  useTitle(title);
  return (
    <Blank title={title}>
      <p>{text}</p>
      <div class="row">
        <LinkButton kind="primary" to="/" label="New game" />
        <LinkButton to="/games" label="My games" />
      </div>
    </Blank>
  );
}

/** For something that an address names, and that the backend or the browser does not give. */
export function Unopened({
  what,
  cause,
  instead,
}: {
  what: string;
  cause: string;
  instead: [label: string, href: string];
}): VNode {
  const title = `This ${what} cannot be opened`;
  useTitle(title);
  return (
    <Blank title={title}>
      <p>{cause}</p>
      <LinkButton kind="primary" to={instead[1]} label={instead[0]} />
    </Blank>
  );
}

export function Broken(): VNode {
  return (
    <Blank title="This screen could not be shown">
      <p>Every turn that was played is safe.</p>
      <Button kind="primary" icon="again" onClick={() => location.reload()}>
        Reload
      </Button>
    </Blank>
  );
}
