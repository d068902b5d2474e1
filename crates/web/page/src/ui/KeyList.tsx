import type { VNode } from 'preact';

export type Keys = readonly [keys: readonly string[], does: string][];

export function KeyList({ of }: { of: Keys }): VNode {
  return (
    <dl class="keys">
      {of.map(([keys, does]) => (
        <div key={does}>
          <dt>
            {keys.map(key => (
              <kbd key={key}>{key}</kbd>
            ))}
          </dt>
          <dd>{does}</dd>
        </div>
      ))}
    </dl>
  );
}
