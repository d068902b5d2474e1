import type { ComponentChildren, VNode } from 'preact';
import { useId } from 'preact/hooks';
import { classes } from '../lib/classes';
import { Icon, type IconName } from './Icon';

interface ButtonProps {
  icon?: IconName;
  kind?: 'primary' | 'danger' | 'quiet';
  disabled?: boolean;
  /** What it acts on, where that can change under the same label: see shell/guard.ts. */
  meaning?: string;
  /** Without this, the button submits its form. */
  onClick?: () => void;
  children: ComponentChildren;
}

export function Button({ icon, kind, disabled, meaning, onClick, children }: ButtonProps): VNode {
  return (
    <button
      type={onClick ? 'button' : 'submit'}
      class={classes('button', kind)}
      disabled={disabled}
      data-meaning={meaning}
      onClick={onClick}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  disabled?: boolean;
  pressed?: boolean;
  onClick?: () => void;
}

/** It stays focusable when disabled, so that stepping to the end of a game does not lose the keyboard's place. */
export function IconButton({ icon, label, disabled, pressed, onClick }: IconButtonProps): VNode {
  return (
    <button
      type={onClick ? 'button' : 'submit'}
      class="icon-button"
      aria-label={label}
      title={label}
      aria-disabled={disabled}
      aria-pressed={pressed}
      onClick={disabled ? undefined : onClick}
    >
      <Icon name={icon} />
    </button>
  );
}

interface LinkButtonProps extends Pick<ButtonProps, 'icon' | 'kind'> {
  to: string;
  label: string;
}

export function LinkButton({ icon, kind, to, label }: LinkButtonProps): VNode {
  return (
    <a class={classes('button', kind)} href={to}>
      {icon && <Icon name={icon} />} {label}
    </a>
  );
}

interface ToolButtonProps extends IconButtonProps {
  /** Changes with each use, so that a double click does not act on a second thing. */
  meaning?: string | number;
  busy?: boolean;
}

/** One of a bar of tools. */
export function ToolButton({
  icon,
  label,
  meaning,
  pressed,
  disabled,
  busy,
  onClick,
}: ToolButtonProps): VNode {
  return (
    <button
      type="button"
      data-meaning={meaning}
      aria-pressed={pressed}
      aria-disabled={disabled}
      onClick={disabled ? undefined : onClick}
    >
      {busy ? <span class="spinner" /> : <Icon name={icon} />} {label}
    </button>
  );
}

export interface Option<T> {
  value: T;
  label: ComponentChildren;
}

interface OptionsProps<T> {
  label: string;
  value: T;
  options: readonly Option<T>[];
  onChange: (value: T) => void;
  /** Shown opposite the label: what the chosen option means. */
  note?: string;
  class?: string;
}

/** Radio buttons, drawn as one bar. */
export function Segmented<T>({
  label,
  value,
  options,
  onChange,
  note,
  class: extra,
}: OptionsProps<T>): VNode {
  const id = useId();
  return (
    <div class={classes('field', extra)} role="radiogroup" aria-labelledby={id}>
      <div class="field-label">
        <span id={id}>{label}</span>
        {note && <span class="note">{note}</span>}
      </div>
      <div class="segmented">
        {options.map(option => (
          <label key={String(option.value)}>
            <input
              type="radio"
              name={id}
              checked={option.value === value}
              onChange={() => onChange(option.value)}
            />
            <span>{option.label}</span>
          </label>
        ))}
      </div>
    </div>
  );
}

export function Select<T>({ label, value, options, onChange, note, class: extra }: OptionsProps<T>): VNode {
  const id = useId();
  return (
    <div class={classes('field', extra)}>
      <div class="field-label">
        <label for={id}>{label}</label>
        {note && <span class="note">{note}</span>}
      </div>
      <select
        id={id}
        value={String(value)}
        onChange={event => {
          const chosen = options[event.currentTarget.selectedIndex];
          if (chosen) onChange(chosen.value);
        }}
      >
        {options.map(option => (
          <option key={String(option.value)} value={String(option.value)}>
            {option.label}
          </option>
        ))}
      </select>
    </div>
  );
}

interface SliderProps extends Omit<OptionsProps<number>, 'options' | 'class'> {
  /** Its values, in even steps. */
  stops: readonly number[];
}

export function Slider({ label, value, stops, onChange, note }: SliderProps): VNode {
  const id = useId();
  const [min = 0, second = min] = stops;
  return (
    <div class="field">
      <div class="field-label">
        <span>
          <label for={id}>{label}</label> <b aria-hidden="true">{value}</b>
        </span>
        {note && <span class="note">{note}</span>}
      </div>
      <input
        id={id}
        type="range"
        min={min}
        max={stops.at(-1)}
        step={second - min}
        value={value}
        onInput={event => onChange(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}

interface SwitchProps {
  label: string;
  note?: string;
  checked: boolean;
  disabled?: boolean;
  onChange: (checked: boolean) => void;
}

export function Switch({ label, note, checked, disabled, onChange }: SwitchProps): VNode {
  return (
    <label class="switch">
      <span>
        {label} {note && <span class="note">{note}</span>}
      </span>
      <input
        type="checkbox"
        role="switch"
        checked={checked}
        disabled={disabled}
        onChange={event => onChange(event.currentTarget.checked)}
      />
    </label>
  );
}
