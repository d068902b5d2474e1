let count = 0;

/** Marks work that a reload would cut off. */
export function underWay<T>(work: Promise<T>): Promise<T> {
  count++;
  return work.finally(() => count--);
}

export const isAnyUnderWay = (): boolean => count > 0;
