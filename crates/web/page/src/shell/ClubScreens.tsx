import type { VNode } from 'preact';
import { AccountScreen } from '../account/AccountScreen';
import { Entrance } from '../account/Entrance';
import { ConfirmEmail, Forgot, ResetPassword, StopMail } from '../account/MailLinks';
import { entrance, membership } from '../account/membership';
import { Leaderboard } from '../club/Leaderboard';
import { Lobby } from '../club/Lobby';
import { Profile } from '../club/Profile';
import { useAddress } from '../lib/router';
import { useStore } from '../lib/store';
import { TournamentForm } from '../tournament/TournamentForm';
import { Tournaments } from '../tournament/Tournaments';
import { TournamentScreen } from '../tournament/TournamentScreen';
import { Loading } from '../ui/Blank';
import { Forward } from '../ui/Forward';
import { NotFound } from '../ui/Problems';

/** Every screen of the club, of a tournament and of an account. */
export function ClubScreens(): VNode {
  const known = useStore(membership);
  const path = useAddress().pathname.replace(/\/$/, '');
  const [, section, last] = path.split('/');
  if (!known) return <Loading />;
  if (section === 'player' && last) return <Profile key={last} name={decodeURIComponent(last)} />;
  if (section === 'tournament' && last) return <TournamentScreen key={last} id={last} />;
  if (section === 'stop-mail' && last) return <StopMail mailKey={last} />;
  switch (path) {
    case '/club':
      return <Lobby />;
    case '/club/leaderboard':
      return <Leaderboard />;
    case '/club/tournaments':
      return <Tournaments />;
    case '/club/new-tournament':
      return known.account ? <TournamentForm /> : <Forward to={entrance('sign-up')} />;
    case '/account':
      return known.account ? (
        <AccountScreen membership={known} account={known.account} />
      ) : (
        <Forward to={entrance('sign-in')} />
      );
    case '/account/sign-up':
    case '/account/sign-in':
      return <Entrance isNew={last === 'sign-up'} membership={known} />;
    case '/account/forgot':
      return <Forgot sendsMail={known.sends_mail} />;
    case '/account/reset':
      return <ResetPassword />;
    case '/account/confirm':
      return <ConfirmEmail />;
    default:
      return <NotFound />;
  }
}
