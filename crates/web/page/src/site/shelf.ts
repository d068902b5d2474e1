import { askToPersist, database, keeping, type ShelfName } from './database';

export interface Item {
  id: string;
  /** Changes at each write. */
  stamp: number;
}

/** It takes effect only if what is stored under the id is still `before`. */
export interface Swap<T> {
  id: string;
  before?: Item;
  after?: Omit<T, keyof Item>;
}

/** What could not be written, and the stamp of what the database had then. */
interface Unwritten<T> {
  item?: T;
  base?: number;
}

/**
 * One object store. A transaction cannot wait for a worker, so tabs keep out of each other's way by compare-and-swap.
 * Where the browser takes no more, the items stay in memory, and play goes on.
 */
export class Shelf<T extends Item> {
  private static readonly shelves: Shelf<Item>[] = [];
  private readonly unwritten = new Map<string, Unwritten<T>>();
  private readonly listeners = new Set<(ids: string[]) => void>();
  private readonly otherTabs: BroadcastChannel;
  private writing: Promise<unknown> = Promise.resolve();

  constructor(private readonly name: ShelfName) {
    Shelf.shelves.push(this);
    this.otherTabs = new BroadcastChannel(`avalanche ${name}`);
    this.otherTabs.onmessage = ({ data }: MessageEvent<string[]>) => this.tell(data);
  }

  async get(id: string): Promise<T | undefined> {
    const held = this.unwritten.get(id);
    const stored = (await (await database())?.get(this.name, id)) as T | undefined;
    const latest = this.unwritten.get(id) ?? held;
    return latest ? latest.item : stored;
  }

  /** Up to `most` items whose indexed field is below a bound, the highest first. */
  async below(field: keyof T & string, bound: number, most: number): Promise<T[]> {
    const index = (await database())?.transaction(this.name).store.index(field);
    const found: T[] = [];
    let cursor = await index?.openCursor(IDBKeyRange.upperBound(bound, true), 'prev');
    for (; cursor && found.length < most; cursor = await cursor.continue())
      if (!this.unwritten.has((cursor.value as T).id)) found.push(cursor.value as T);
    for (const { item } of this.unwritten.values())
      if (typeof item?.[field] === 'number' && item[field] < bound) found.push(item);
    return found.sort((one, other) => Number(other[field]) - Number(one[field])).slice(0, most);
  }

  async all(): Promise<T[]> {
    const stored = ((await (await database())?.getAll(this.name)) ?? []) as T[];
    const unwritten = [...this.unwritten.values()].flatMap(({ item }) => item ?? []);
    return [...stored.filter(({ id }) => !this.unwritten.has(id)), ...unwritten];
  }

  async count(): Promise<number> {
    return (await (await database())?.count(this.name)) ?? this.unwritten.size;
  }

  /** Makes all the swaps, or none if anything that they replace has changed. */
  swap(swaps: Swap<T>[]): Promise<boolean> {
    const swapped = this.writing.then(() => this.swapAlone(swaps));
    this.writing = swapped;
    return swapped;
  }

  /** Tells of each change, in this tab or another. */
  watch(listener: (ids: string[]) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** There is room again, so what was held in memory is written. */
  private static async catchUp(): Promise<void> {
    await Promise.all(Shelf.shelves.map(shelf => (shelf.writing = shelf.writing.then(() => shelf.flush()))));
    if (keeping.get() !== 'failing' || Shelf.shelves.some(({ unwritten }) => unwritten.size)) return;
    keeping.set('safe');
    askToPersist();
  }

  private async flush(): Promise<void> {
    for (const [id, item] of this.unwritten) {
      const isWritten = await this.write(new Map([[id, item]])).catch(() => undefined);
      if (isWritten === undefined) return;
      if (isWritten && this.unwritten.delete(id)) this.otherTabs.postMessage([id]);
    }
  }

  private async swapAlone(swaps: Swap<T>[]): Promise<boolean> {
    const wanted = new Map<string, Unwritten<T>>();
    for (const { id, before, after } of swaps) {
      const known = this.unwritten.get(id);
      if (known && known.item?.stamp !== before?.stamp) return false;
      const item = after && ({ ...after, id, stamp: Math.random() } as T);
      wanted.set(id, { item, base: known ? known.base : before?.stamp });
    }
    const ids = [...wanted.keys()];
    const isWritten = await this.write(wanted).catch(() => undefined);
    if (isWritten) {
      for (const id of ids) this.unwritten.delete(id);
      this.otherTabs.postMessage(ids);
      if (keeping.get() === 'failing') void Shelf.catchUp();
      askToPersist();
    } else if (isWritten === false && !ids.some(id => this.unwritten.has(id))) return false;
    else {
      for (const [id, unwritten] of wanted) this.unwritten.set(id, unwritten);
      if (keeping.get() !== 'newer') keeping.set('failing');
    }
    this.tell(ids);
    return true;
  }

  /** Tells whether the database still had what was expected. Gives nothing, or throws, if it cannot be written. */
  private async write(wanted: Map<string, Unwritten<T>>): Promise<boolean | undefined> {
    const transaction = (await database())?.transaction(this.name, 'readwrite');
    if (!transaction) return undefined;
    const { store } = transaction;
    const work = async (): Promise<boolean> => {
      const stands = async ([id, { base }]: [string, Unwritten<T>]): Promise<boolean> =>
        ((await store.get(id)) as T | undefined)?.stamp === base;
      if (!(await Promise.all([...wanted].map(stands))).every(Boolean)) return false;
      await Promise.all(
        [...wanted].map(async ([id, { item }]) => (item ? store.put(item) : store.delete(id))),
      );
      return true;
    };
    return (await Promise.all([work(), transaction.done]))[0];
  }

  private tell(ids: string[]): void {
    for (const listener of this.listeners) listener(ids);
  }
}
