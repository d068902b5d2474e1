/** It is named, not passed: where storage is forbidden, even looking it up throws. */
type Area = 'localStorage' | 'sessionStorage';

/** What local storage has refused, by key, until the page closes. */
export const unstored = new Map<string, object>();

/** What the browser keeps under a key, if that is a JSON object. Its fields may be anything. */
export function readStored(key: string, area: Area = 'localStorage'): Partial<Record<string, unknown>> {
  try {
    return { ...(JSON.parse(window[area].getItem(key) ?? '{}') as object) };
  } catch {
    // Storage is forbidden or damaged.
    return {};
  }
}

/** Tells whether the browser has kept it: storage may be forbidden or full. */
export function writeStored(key: string, value: object, area: Area = 'localStorage'): boolean {
  try {
    window[area].setItem(key, JSON.stringify(value));
    unstored.delete(key);
    return true;
  } catch {
    if (area === 'localStorage') unstored.set(key, value);
    return false;
  }
}

/** The keys that begin so. */
export function storedKeys(prefix: string): string[] {
  try {
    return Object.keys(localStorage).filter(key => key.startsWith(prefix));
  } catch {
    return [];
  }
}

export function removeStored(key: string): void {
  unstored.delete(key);
  try {
    localStorage.removeItem(key);
  } catch {
    // Storage is forbidden, so it holds nothing.
  }
}

/**
 * Whether a value has the shape of a sample: its type, its fields, and in a list the shape of its first item.
 * A null in the sample stands for anything, and fields that the sample lacks are no fault.
 */
export function hasShape<T>(value: unknown, sample: T): value is T {
  if (sample === null) return true;
  if (Array.isArray(sample)) return Array.isArray(value) && value.every(item => hasShape(item, sample[0]));
  if (typeof sample !== 'object') return typeof value === typeof sample;
  const has = ([name, field]: [string, unknown]): boolean =>
    hasShape(Reflect.get(value as object, name), field);
  return typeof value === 'object' && value !== null && Object.entries(sample).every(has);
}

/** The values that a field may take. Without this, any value of its default's shape is read back. */
export type Allowed<T> = { [Field in keyof T]?: readonly T[Field][] };

/** The fields of `defaults`, each as it was saved unless it is missing or damaged. */
export function fieldsOf<T extends object>(saved: object, defaults: T, allowed: Allowed<T> = {}): T {
  const record = { ...defaults };
  for (const field in defaults) {
    const value: unknown = Reflect.get(saved, field);
    if (hasShape(value, defaults[field]) && (allowed[field]?.includes(value) ?? true)) record[field] = value;
  }
  return record;
}
