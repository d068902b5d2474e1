import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useAnswer } from '../api/useAnswer';
import { Button } from '../ui/controls';
import { showError } from '../ui/notices';
import { dayLabel } from '../ui/words';
import { changing, club } from './membership';

/** What to look for in a `User-Agent`, in order, since each browser also claims to be those after it. */
const BROWSERS = {
  Edg: 'Edge',
  Firefox: 'Firefox',
  FxiOS: 'Firefox',
  Chrome: 'Chrome',
  CriOS: 'Chrome',
  Safari: 'Safari',
};
const SYSTEMS = {
  iPhone: 'iPhone',
  iPad: 'iPad',
  Android: 'Android',
  Windows: 'Windows',
  Mac: 'Mac',
  Linux: 'Linux',
};

function deviceOf(agent: string): string {
  const names = [BROWSERS, SYSTEMS].flatMap(
    known => Object.entries(known).find(([sign]) => agent.includes(sign))?.[1] ?? [],
  );
  return names.join(' on ') || agent || 'A program';
}

export function Sessions(): VNode {
  const [version, setVersion] = useState(0);
  const { last: sessions } = useAnswer(String(version), () => club().sessions());
  const end = (id: number): void =>
    void club()
      .endSession(id)
      .catch(showError)
      .finally(() => setVersion(old => old + 1));
  return (
    <section class="card stack">
      <h2>Where you are signed in</h2>
      <ul class="rows">
        {sessions?.map(({ id, agent, last_used, current }) => (
          <li key={id}>
            <div>
              <p class="clipped">{deviceOf(agent)}</p>
              <p class="note">{current ? 'This device' : `Last used ${dayLabel(last_used)}`}</p>
            </div>
            {current ? (
              <Button onClick={() => void changing(club().signOut()).catch(showError)}>Sign out</Button>
            ) : (
              <Button onClick={() => end(id)}>End</Button>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}
