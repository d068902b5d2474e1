import type { VNode } from 'preact';
import { useAccount } from '../account/membership';
import { useServerInfo } from '../api/useAnswer';
import { settings, useSettings } from './settings';

/** An account has a name of its own. */
export function NameField(): VNode | null {
  const [{ name }, most] = [useSettings(), useServerInfo()?.max_name];
  if (useAccount()) return null;
  return (
    <label class="field">
      <span class="field-label">
        Your name <span class="note">Optional</span>
      </span>
      <input
        type="text"
        value={name}
        maxLength={most}
        autocomplete="nickname"
        onInput={event => settings.change({ name: event.currentTarget.value })}
      />
    </label>
  );
}
