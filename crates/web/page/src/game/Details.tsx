import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { useAccount } from '../account/membership';
import { backend } from '../api/backend';
import type { Frame, Screen } from '../api/types';
import { PasteLetter } from '../post/PasteLetter';
import { CAN_NOTIFY, notificationsOn, turnOnNotifications } from '../settings/notifications';
import { settings, useSettings } from '../settings/settings';
import { analysisAddress, conditionalsAddress } from '../ui/addresses';
import { Button, IconButton, LinkButton } from '../ui/controls';
import { copyText } from '../ui/copy';
import { Dialog } from '../ui/Dialog';
import { showError } from '../ui/notices';
import { kindLabel } from '../ui/starts';
import { controlLabel, isLive } from '../ui/words';
import { InTournament } from './InTournament';
import { isCorrespondence, ownColor } from './players';
import { SharedLink } from './SharedLink';

interface Props {
  screen: Screen;
  /** The position on the board. */
  frame: Frame;
  spectators: number;
}

/** What kind of game this is, and the ways to take it elsewhere. */
export function Details({ screen, frame, spectators }: Props): VNode {
  const { game, seat } = screen;
  const { hosting, post } = backend;
  const { sound } = useSettings();
  const [sharing, setSharing] = useState<'watch' | 'seat'>();
  const control = game.clock?.control;
  const playing = seat && game.status === 'playing';
  const analysis = analysisAddress(game.id, ownColor(screen));
  const account = useAccount();
  const remindable = account && isCorrespondence(screen);
  // Without HTTPS, WebKit copies only text that is at hand, as it is at a second press.
  const fetched = useRef<{ revision: number; pgn: string }>(null);
  const fetchAndKeep = async (): Promise<string> =>
    (fetched.current = { revision: game.revision, pgn: await backend.gamePgn(game.id) }).pgn;
  const copyPgn = (): Promise<boolean> =>
    copyText(fetched.current?.revision === game.revision ? fetched.current.pgn : fetchAndKeep(), 'PGN');

  return (
    <section class="card details" aria-label="This game">
      <div class="heading">
        <p>
          <strong>{kindLabel(screen)}</strong>
          <span class="note">
            {post && game.opponent === 'friend' ? 'By post' : controlLabel(control)}
            {game.rated && ' · Rated'}
            {spectators > 0 && ` · ${spectators} watching`}
          </span>
        </p>
        <IconButton
          icon={sound ? 'sound' : 'mute'}
          label="Sound"
          pressed={sound}
          onClick={() => settings.change({ sound: !sound })}
        />
      </div>
      {screen.fair_start && <p class="note">From the opening {screen.fair_start}</p>}
      {game.tournament && <InTournament tournament={game.tournament} />}
      <div class="links">
        <Button kind="quiet" icon="copy" onClick={() => void copyPgn().catch(showError)}>
          Copy PGN
        </Button>
        <Button kind="quiet" icon="copy" onClick={() => void copyText(frame.fen, 'FEN')}>
          Copy FEN
        </Button>
        {hosting && (
          <Button kind="quiet" icon="link" onClick={() => setSharing('watch')}>
            Share
          </Button>
        )}
        {post && playing && game.opponent === 'friend' && <PasteLetter />}
        {hosting && playing && !account && (
          <Button kind="quiet" icon="phone" onClick={() => setSharing('seat')}>
            Other device
          </Button>
        )}
        {playing && !isLive(control) && (
          <LinkButton kind="quiet" icon="search" to={analysis} label="Analyse" />
        )}
        {screen.allowed.includes('conditionals') && (
          <LinkButton
            kind="quiet"
            icon="clock"
            to={conditionalsAddress(game.id, ownColor(screen))}
            label="Conditional turns"
          />
        )}
        {playing && remindable && !account.push && !account.mail && (
          <LinkButton kind="quiet" icon="bell" to="/account" label="Remind me" />
        )}
        {hosting &&
          playing &&
          !remindable &&
          game.opponent === 'friend' &&
          CAN_NOTIFY &&
          !notificationsOn() && (
            <Button kind="quiet" icon="bell" onClick={() => void turnOnNotifications()}>
              Notify me
            </Button>
          )}
      </div>
      {hosting && sharing === 'watch' && (
        <Dialog title="Share this game" onClose={() => setSharing(undefined)}>
          <p>Anyone who has this link can watch.</p>
          <SharedLink label="Link" fetchLink={() => hosting.invitation(game.id)} />
        </Dialog>
      )}
      {hosting && sharing === 'seat' && seat && (
        <Dialog title="Play on another device" onClose={() => setSharing(undefined)}>
          <p>
            <strong>Keep this link to yourself.</strong> Whoever opens it can play for you.
          </p>
          <SharedLink label="Private link" fetchLink={() => hosting.privateLink(game.id, seat.token)} />
        </Dialog>
      )}
    </section>
  );
}
