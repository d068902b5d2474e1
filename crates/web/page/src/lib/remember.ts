import { createStore, type Store } from './store';
import { hasShape, readStored, writeStored } from './stored';

export interface Remembered<T> extends Store<T> {
  change: (fields: Partial<T>) => void;
}

/** The values that a field may take. Without this, any value of its default's shape is read back. */
type Allowed<T> = { [Field in keyof T]?: readonly T[Field][] };

/** A record kept in the browser's storage. What is missing or damaged there takes its default. */
export function remember<T extends object>(
  name: string,
  defaults: T,
  allowed: Allowed<T> = {},
): Remembered<T> {
  const key = `avalanche.${name}`;
  const read = (): T => {
    const [record, saved] = [{ ...defaults }, readStored(key)];
    for (const field in defaults) {
      const value = saved[field];
      if (hasShape(value, defaults[field]) && (allowed[field]?.includes(value) ?? true))
        record[field] = value;
    }
    return record;
  };

  const store = createStore(read());
  addEventListener('storage', event => {
    if (event.key === key) store.set(read());
  });
  return {
    ...store,
    change(fields) {
      store.set({ ...store.get(), ...fields });
      writeStored(key, store.get());
    },
  };
}
