import { useLayoutEffect, useReducer } from 'preact/hooks';

/** A value that lives outside any component, and that components can watch. */
export interface Store<T> {
  get: () => T;
  set: (value: T) => void;
  watch: (listener: () => void) => () => void;
}

export function createStore<T>(initial: T): Store<T> {
  let current = initial;
  const listeners = new Set<() => void>();
  return {
    get: () => current,
    set(value) {
      if (value === current) return;
      current = value;
      listeners.forEach(listener => listener());
    },
    watch(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

export function useStore<T>(store: Store<T>): T {
  const [, redraw] = useReducer<number, undefined>(count => count + 1, 0);
  useLayoutEffect(() => store.watch(() => redraw(undefined)), [store]);
  return store.get();
}

export interface Remembered<T> extends Store<T> {
  change: (fields: Partial<T>) => void;
}

/** The values that a field may take. Without this, any value of its default's type is read back. */
type Allowed<T> = { [Field in keyof T]?: readonly T[Field][] };

/** A flat record kept in the browser's storage. What is missing or damaged there takes its default. */
export function remember<T extends object>(
  name: string,
  defaults: T,
  allowed: Allowed<T> = {},
): Remembered<T> {
  const key = `avalanche.${name}`;
  const read = (): T => {
    const record = { ...defaults };
    try {
      const saved = JSON.parse(localStorage.getItem(key) ?? '{}') as T;
      for (const field in defaults) {
        const value = saved[field];
        if (allowed[field]?.includes(value) ?? typeof value === typeof defaults[field]) record[field] = value;
      }
    } catch {
      // Storage is forbidden or damaged: the defaults stand.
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
      try {
        localStorage.setItem(key, JSON.stringify(store.get()));
      } catch {
        // Storage is forbidden or full: the change lasts as long as the page.
      }
    },
  };
}
