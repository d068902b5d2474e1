import { createStore, type Store } from './store';
import { type Allowed, fieldsOf, readStored, writeStored } from './stored';

export interface Remembered<T> extends Store<T> {
  change: (fields: Partial<T>) => void;
}

/** A record kept in the browser's storage. What is missing or damaged there takes its default. */
export function remember<T extends object>(
  name: string,
  defaults: T,
  allowed: Allowed<T> = {},
): Remembered<T> {
  const key = `avalanche.${name}`;
  const read = (): T => fieldsOf(readStored(key), defaults, allowed);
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
