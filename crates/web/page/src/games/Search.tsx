import type { VNode } from 'preact';
import { navigate } from '../lib/router';
import { Select } from '../ui/controls';
import { RESULTS } from '../ui/TagsDialog';
import { EVERY_VARIANT } from '../ui/words';

const ANY = { value: '', label: 'Any' };

/** The search is kept in the address, so that Back and a reload return to it. */
export function Search({ query }: { query: URLSearchParams }): VNode {
  const set = (name: string, value: string): void => {
    const next = new URLSearchParams(query);
    if (value) next.set(name, value);
    else next.delete(name);
    navigate(`/games?${next.toString()}`.replace(/\?$/, ''), { replace: true });
  };
  return (
    <div class="game-search" role="search">
      <label class="field">
        <span class="field-label">Player</span>
        <input
          type="search"
          placeholder="Search by name"
          value={query.get('player') ?? ''}
          onInput={event => set('player', event.currentTarget.value)}
        />
      </label>
      <Select
        label="Variant"
        value={query.get('variant') ?? ''}
        options={[ANY, ...EVERY_VARIANT]}
        onChange={value => set('variant', value)}
      />
      <Select
        label="Result"
        value={query.get('result') ?? ''}
        options={[ANY, ...RESULTS]}
        onChange={value => set('result', value)}
      />
    </div>
  );
}
