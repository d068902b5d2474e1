import { remember } from '../lib/remember';
import { LESSONS } from './lessons';

/** Whether each lesson has been finished, by its slug. */
export const progress = remember<Record<string, boolean>>(
  'lessons',
  Object.fromEntries(LESSONS.map(({ slug }) => [slug, false])),
);
