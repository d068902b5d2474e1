// The fields that a new game and a challenge share.
import type { VNode } from 'preact';
import type { ColorRequest } from '../api/types';
import { Piece } from '../board/Piece';
import { type Option, Segmented, Select } from '../ui/controls';
import { count } from '../ui/words';
import { CLOCK_VALUES, type ClockForm } from './form';

const side = (value: 'white' | 'black', name: string): Option<ColorRequest> => ({
  value,
  label: (
    <>
      <Piece color={value} role="king" /> {name}
    </>
  ),
});

const COLORS = [
  side('white', 'White'),
  { value: 'random', label: 'Random' } as const,
  side('black', 'Black'),
];

const CLOCK_LABELS = { none: 'None', live: 'Minutes', days: 'Days' };

const numbers = (values: number[], noun?: string): Option<number>[] =>
  values.map(value => ({ value, label: noun ? count(value, noun) : value }));

export function ColorField(props: { value: ColorRequest; onChange: (color: ColorRequest) => void }): VNode {
  return <Segmented label="Your colour" options={COLORS} {...props} />;
}

interface ClockProps {
  form: ClockForm;
  kinds: ClockForm['clock'][];
  note?: string;
  onChange: (fields: Partial<ClockForm>) => void;
}

export function ClockFields({ form, kinds, note, onChange }: ClockProps): VNode {
  return (
    <>
      <Segmented
        label="Clock"
        note={note}
        value={form.clock}
        options={kinds.map(value => ({ value, label: CLOCK_LABELS[value] }))}
        onChange={clock => onChange({ clock })}
      />
      {form.clock === 'live' && (
        <div class="pair">
          <Select
            label="Each side has"
            value={form.minutes}
            options={numbers(CLOCK_VALUES.minutes, 'minute')}
            onChange={minutes => onChange({ minutes })}
          />
          <Select
            label="Each turn adds"
            value={form.increment}
            options={numbers(CLOCK_VALUES.increment, 'second')}
            onChange={increment => onChange({ increment })}
          />
        </div>
      )}
      {form.clock === 'days' && (
        <Segmented
          label="Days a turn"
          value={form.days}
          options={numbers(CLOCK_VALUES.days)}
          onChange={days => onChange({ days })}
        />
      )}
    </>
  );
}
