import type { VNode } from 'preact';
import { MiniBoard } from '../board/Piece';
import { useTitle } from '../lib/router';
import { useStore } from '../lib/store';
import { Icon } from '../ui/Icon';
import { NotFound } from '../ui/Problems';
import { LESSONS } from './lessons';
import { LessonScreen } from './LessonScreen';
import { progress } from './progress';

const PARTS = [
  ['rules', 'The rules'],
  ['tactics', 'Turn them on your opponent'],
] as const;

export function Learn({ slug }: { slug: string }): VNode {
  if (!slug) return <Lessons />;
  const lesson = LESSONS.find(known => known.slug === slug);
  return lesson ? <LessonScreen lesson={lesson} /> : <NotFound title="No such lesson" />;
}

function Lessons(): VNode {
  useTitle('Learn');
  const done = useStore(progress);
  return (
    <div class="page lessons">
      <h1>Learn</h1>
      <p class="lede">If you know chess, you are one rule away. Each lesson is a turn or two on the board.</p>
      {PARTS.map(([part, title]) => (
        <section key={part}>
          <h2>{title}</h2>
          <ol class="tiles">
            {LESSONS.filter(lesson => lesson.part === part).map(lesson => (
              <li key={lesson.slug} class="card tile">
                <MiniBoard fen={lesson.tasks[0].fen} orientation="white" />
                <div>
                  <a href={`/learn/${lesson.slug}`}>{lesson.title}</a>
                  <p>{lesson.summary}</p>
                  {done[lesson.slug] && (
                    <span class="badge won">
                      <Icon name="check" /> Done
                    </span>
                  )}
                </div>
              </li>
            ))}
          </ol>
        </section>
      ))}
    </div>
  );
}
