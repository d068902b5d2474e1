import type { ReviewEvent, ReviewLine, ReviewQuery, ReviewSearch } from '../api/types';
import { tablesForReview } from './endings';
import { REVIEW_WORKERS, search, study } from './pools';

/** Shares each stage's searches among several workers. The review is the same however many there are. */
export async function* review(query: ReviewQuery, signal: AbortSignal): AsyncGenerator<ReviewEvent> {
  const found: [ReviewSearch, ReviewLine][] = [];
  const tables = await tablesForReview(query);
  let done = 0;
  for (;;) {
    const { searches, event } = await study.call('reviewStage', [query, found]);
    if (event.type === 'done') {
      yield event;
      return;
    }

    const [doneBefore, foundBefore, left] = [done, found.length, [...searches]];
    const running = new Set<Promise<unknown>>();
    const begin = (next: ReviewSearch): void => {
      const work: Promise<unknown> = search
        .call('reviewSearch', [query, next], { signal, tables })
        .then(line => {
          found.push([next, line]);
          running.delete(work);
        });
      running.add(work);
    };
    while (left.length || running.size) {
      left.splice(0, REVIEW_WORKERS - running.size).forEach(begin);
      await Promise.race(running);
      const share = (found.length - foundBefore) / searches.length;
      done = Math.max(done, Math.floor(doneBefore + share * (event.done - doneBefore)));
      yield { ...event, done };
    }
  }
}
