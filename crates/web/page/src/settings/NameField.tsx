import type { VNode } from 'preact';
import { useServerInfo } from '../api/useAnswer';
import { settings, useSettings } from './settings';

export function NameField(): VNode {
  return (
    <label class="field">
      <span class="field-label">
        Your name <span class="note">Optional</span>
      </span>
      <input
        type="text"
        value={useSettings().name}
        maxLength={useServerInfo()?.max_name}
        autocomplete="nickname"
        onInput={event => settings.change({ name: event.currentTarget.value })}
      />
    </label>
  );
}
