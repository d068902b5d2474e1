import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { backend, type SeatApi } from '../api/backend';
import type { Frame, Screen } from '../api/types';
import { KeepingNote } from '../backup/KeepingNote';
import { useTitle } from '../lib/router';
import { useStore } from '../lib/store';
import { useSettings } from '../settings/settings';
import type { HalfTurn } from '../turn/halfTurn';
import { skipNote, type Words } from '../turn/Prompt';
import { PawnSwitch } from '../turn/PawnNotes';
import { TurnBoard } from '../turn/TurnBoard';
import { announce } from '../ui/notices';
import { Stepper } from '../ui/Stepper';
import { numberOf, opposite } from '../ui/words';
import { Actions } from './Actions';
import { Chat } from './Chat';
import { Details } from './Details';
import type { Live } from './live';
import { PlayerBar } from './PlayerBar';
import { isCorrespondence, isOwnTurn, ownColor, playerName } from './players';
import { TurnList } from './TurnList';
import { isKept, sendTurn } from './unsent';
import { useHint } from './useHint';
import { useUnpushed } from './useUnpushed';
import { Waiting } from './Waiting';

interface Props {
  live: Live;
  screen: Screen;
  last: Frame;
  /** Missing for a spectator. */
  seat?: SeatApi;
}

function titleOf(screen: Screen, pushing: boolean): string {
  const { ending, side } = screen.game;
  if (ending) return ending.title;
  if (!ownColor(screen)) return `${playerName(screen, 'white')} – ${playerName(screen, 'black')}`;
  if (isOwnTurn(screen)) return pushing ? 'Your push' : 'Your turn';
  return `Waiting for ${playerName(screen, side)}`;
}

function idleWords(screen: Screen, frame: Frame, lookingBack: boolean, note?: string): Words {
  const { side, played } = frame;
  if (lookingBack) {
    const text = isOwnTurn(screen) ? 'It is your turn: go to the end to play.' : note;
    return {
      title: played ? `After ${numberOf(played)} ${played.written}` : 'The start',
      text,
      sign: 'clock',
    };
  }
  if (screen.game.players[side].level !== null)
    return { title: 'The engine is thinking', text: note, sign: 'engine' };
  const name = playerName(screen, side);
  const byPost = screen.letter ? 'Send the link, and open the one that comes back.' : undefined;
  if (screen.seat) return { title: `Waiting for ${name}`, text: note ?? byPost, sign: side };
  return { title: `${name} to move`, text: note ?? 'You are watching.', sign: side };
}

function unsentNote(kept: boolean): string {
  return kept
    ? 'It is kept until the server is back, even if you leave this page.'
    : 'It is sent when the server is back. Keep this page open.';
}

/** A game under way or over: the board, and all that stands around it. */
export function StartedGame({ live, screen, last, seat }: Props): VNode {
  const { game, frames } = screen;
  const lastPly = frames.length - 1;
  const [viewed, setViewed] = useState<number>();
  const [flipped, setFlipped] = useState(false);
  const [half, setHalf] = useState<HalfTurn>();
  const hint = useHint(game.revision, half);
  const [unpushed, trackUnpushed] = useUnpushed(`${game.id} ${last.fen}`);
  const { confirmTurns } = useSettings();
  const away = useStore(backend.away);
  useTitle(titleOf(screen, half?.move !== undefined));

  // A takeback can remove the position being looked at.
  if (viewed !== undefined && viewed >= lastPly) setViewed(undefined);
  const ply = Math.min(viewed ?? lastPly, lastPly);
  const frame = frames[ply] ?? last;
  const lookingBack = ply < lastPly;
  const goTo = (to: number): void => {
    setViewed(to < lastPly ? to : undefined);
    announce(frames[to]?.played?.spoken ?? 'The start.');
  };

  const own = ownColor(screen);
  const bottom = flipped ? opposite(own ?? 'white') : (own ?? 'white');
  // A quick answer would otherwise wipe out the news that the player's own push was skipped.
  // The balanced rule's skip is no news, and would seem to be about the turn to come.
  const ownLast = own === frame.side ? frames[ply - 1]?.played : undefined;
  const ownSkip = ownLast?.skipped?.reason === 'balanced-rule' ? undefined : skipNote(ownLast);
  const skipped = ownSkip ?? skipNote(frame.played);

  const undone = unpushed && `${unpushed} had no push yet, so it was taken back.`;

  const hinted = lookingBack || game.ending ? undefined : hint.shown;
  const askForHint = async (api: SeatApi): Promise<void> => {
    await hint.ask(api);
    setViewed(undefined);
  };

  const allowsHelp = game.opponent !== 'friend' || game.ending !== null;
  const [{ hosting }, token] = [backend, screen.seat?.token];
  const bar = { screen, frame, live };
  return (
    <div class="board-screen game">
      <h1 class="unseen">
        {playerName(screen, 'white')} against {playerName(screen, 'black')}
      </h1>
      <PlayerBar {...bar} color={opposite(bottom)} place="top" />
      <TurnBoard
        variant={game.variant}
        frame={frame}
        orientation={bottom}
        plays={seat && !lookingBack && game.status === 'playing' ? (own ?? 'both') : undefined}
        ending={lookingBack ? undefined : game.ending}
        own={ownColor(screen)}
        idle={idleWords(screen, frame, lookingBack, skipped)}
        note={undone ?? skipped}
        help={hinted?.text}
        arrows={hinted?.arrows}
        sending={away && hosting ? unsentNote(isKept(game.id)) : undefined}
        notesPawns={allowsHelp}
        confirms={confirmTurns && isCorrespondence(screen)}
        onHalfTurn={steps => {
          setHalf(steps);
          trackUnpushed(steps?.move?.written);
        }}
        onTurn={({ turn, written }) =>
          seat && sendTurn(game.id, seat, { ply: lastPly, turn, revision: game.revision, written })
        }
      />
      <PlayerBar {...bar} color={bottom} place="bottom" />
      <Actions screen={screen} seat={seat} half={half} onHint={askForHint}>
        <Waiting screen={screen} live={live} />
      </Actions>
      <section class="card column turns" aria-label="Turns">
        <Stepper
          at={ply}
          last={lastPly}
          onGo={goTo}
          onFlip={() => setFlipped(!flipped)}
          urgent={lookingBack && isOwnTurn(screen)}
        >
          {allowsHelp && <PawnSwitch />}
        </Stepper>
        <TurnList frames={frames} ply={ply} ending={game.ending} onGo={goTo} />
      </section>
      <div class="column extras">
        {game.opponent === 'friend' && <KeepingNote />}
        <Details screen={screen} frame={frame} spectators={live.presence?.spectators ?? 0} />
        {hosting && token && game.opponent === 'friend' && (
          <Chat screen={screen} say={text => hosting.say(game.id, token, text)} messages={live.messages} />
        )}
      </div>
    </div>
  );
}
