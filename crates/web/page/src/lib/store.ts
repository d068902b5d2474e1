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
