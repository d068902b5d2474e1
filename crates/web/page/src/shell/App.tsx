import { Fragment, type VNode } from 'preact';
import { useErrorBoundary, useLayoutEffect, useRef } from 'preact/hooks';
import { identity } from '../account/membership';
import { backend } from '../api/backend';
import { Calls } from '../club/Calls';
import { GameScreen } from '../game/GameScreen';
import { MyGames } from '../games/MyGames';
import { useAddress } from '../lib/router';
import { useStore } from '../lib/store';
import { Home } from '../play/Home';
import { LetterScreen } from '../post/LetterScreen';
import { SettingsScreen } from '../settings/SettingsScreen';
import { Notices } from '../ui/notices';
import { Broken, NotFound } from '../ui/Problems';
import { Header } from './Header';
import { lazy } from './lazy';

const Analysis = lazy(async () => (await import('../study/Analysis')).Analysis);

const Puzzles = lazy(async () => (await import('../puzzles/Puzzles')).Puzzles);

const Learn = lazy(async () => (await import('../learn/Learn')).Learn);

const Club = lazy(async () => (await import('./ClubScreens')).ClubScreens);

const CLUB_SECTIONS = ['club', 'player', 'tournament', 'account', 'stop-mail'];

function screenAt(path: string): VNode {
  const [, section = '', name = '', ...rest] = path.split('/');
  if (section === 'analysis') return <Analysis />;
  if (rest.some(Boolean)) return <NotFound />;
  if (section === 'game' && name) return <GameScreen key={name} id={name} />;
  if (section === 'post' && backend.post) return <LetterScreen key={name} post={backend.post} text={name} />;
  if (CLUB_SECTIONS.includes(section) && backend.hosting) return <Club />;
  if (section === 'published')
    return <NotFound title="No game is published here" text="Its author may have taken it back." />;
  if (section === 'puzzles') return <Puzzles />;
  if (section === 'learn') return <Learn key={name} />;
  if (name) return <NotFound />;
  if (section === '' || section === 'index.html') return <Home />;
  if (section === 'games') return <MyGames />;
  if (section === 'settings') return <SettingsScreen />;
  return <NotFound />;
}

export function App(): VNode {
  const { pathname } = useAddress();
  const main = useRef<HTMLElement>(null);
  const shownPath = useRef(pathname);
  const [fault, forgetFault] = useErrorBoundary(error => console.error(error)) as [unknown, () => void];

  // A keyboard or a screen reader starts each new screen from its top, as after loading a page.
  useLayoutEffect(() => {
    if (shownPath.current === pathname) return;
    shownPath.current = pathname;
    main.current?.focus({ preventScroll: true });
    if (fault) forgetFault();
  }, [pathname, fault, forgetFault]);

  return (
    <>
      <Header path={pathname} onSkip={() => main.current?.focus()} />
      <div role="alert">
        {useStore(backend.away) && (
          <p class="away">
            <span class="spinner" />{' '}
            <strong>{backend.hosting ? 'The server is away.' : 'The app has not loaded yet.'}</strong>{' '}
            Reconnecting…
          </p>
        )}
      </div>
      <main ref={main} tabIndex={-1}>
        <Fragment key={useStore(identity)}>{fault ? <Broken /> : screenAt(pathname)}</Fragment>
      </main>
      <Calls />
      <Notices />
    </>
  );
}
