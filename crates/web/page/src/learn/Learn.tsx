import type { VNode } from 'preact';
import { MiniBoard } from '../board/Piece';
import { useAddress, useTitle } from '../lib/router';
import { useStore } from '../lib/store';
import { drillAddress } from '../ui/addresses';
import { LinkButton } from '../ui/controls';
import { Icon } from '../ui/Icon';
import { NotFound } from '../ui/Problems';
import { Drill } from './Drill';
import { LESSONS, PARTS, resumedAt } from './lessons';
import { LessonScreen } from './LessonScreen';
import { progress } from './progress';
import { Rules } from './Rules';

export function Learn(): VNode {
  const { pathname, search } = useAddress();
  const slug = pathname.split('/')[2];
  if (!slug) return <Lessons />;
  if (slug === 'rules') return <Rules />;
  if (slug === 'drill') return <Drill key={search} />;
  const lesson = LESSONS.find(known => known.slug === slug);
  return lesson ? <LessonScreen lesson={lesson} /> : <NotFound title="No such lesson" />;
}

function Lessons(): VNode {
  useTitle('Learn');
  const done = useStore(progress);
  const next = LESSONS.find(({ slug }) => !done[slug]);
  const hasBegun = LESSONS.some(({ slug }) => done[slug]);
  return (
    <div class="page lessons">
      <h1>Learn</h1>
      <p class="lede">If you know chess, you are one rule away. Each lesson is a few turns on the board.</p>
      <p class="row page-actions">
        {next && (
          <LinkButton
            kind="primary"
            to={`/learn/${next.slug}`}
            label={hasBegun ? 'Go on with the course' : 'Begin the course'}
          />
        )}
        <LinkButton icon="book" to="/learn/rules" label="Read the rules" />
      </p>
      {PARTS.map(({ title, lessons }) => (
        <section key={title}>
          <h2>{title}</h2>
          <ol class="tiles">
            {lessons.map(lesson => (
              <li key={lesson.slug} class="card tile">
                <MiniBoard fen={resumedAt(lesson, 1).fen} />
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
      <section>
        <h2>Drill the openings</h2>
        <p class="note">The engine plays from its book, and you answer until the book ends.</p>
        <p class="row page-actions">
          <LinkButton icon="again" to={drillAddress('white')} label="Drill as White" />
          <LinkButton icon="again" to={drillAddress('black')} label="Drill as Black" />
        </p>
      </section>
    </div>
  );
}
