import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { changing, club, useAccount } from '../account/membership';
import type { OwnAccount, PlayedGames } from '../api/types';
import { useAnswer, useServerInfo } from '../api/useAnswer';
import { classes } from '../lib/classes';
import { useTitle } from '../lib/router';
import { Blank, Loading } from '../ui/Blank';
import { Button, LinkButton } from '../ui/controls';
import { Dialog } from '../ui/Dialog';
import { Form } from '../ui/Form';
import { showError, showToast } from '../ui/notices';
import { dayLabel, ratingLabel } from '../ui/words';
import { ChallengeButton } from './ChallengeButton';
import { GameTiles } from './GameTiles';
import { RatingGraph } from './RatingGraph';

export function Profile({ name: typed }: { name: string }): VNode {
  const account = useAccount();
  const { value: profile, error } = useAnswer(typed, () => club().profile(typed));
  useTitle(profile?.player.name ?? typed);
  if (error)
    return (
      <Blank title="No such player">
        <p>{error}</p>
        <LinkButton kind="primary" to="/club" label="To the club" />
      </Blank>
    );
  if (!profile) return <Loading />;

  const { player, history, playing, played, vacation_until } = profile;
  const { name, rating, wins, draws, losses } = player;
  const isOwn = name === account?.name;
  return (
    <div class="page club profile">
      <div class="row club-head">
        <h1>
          <bdi>{name}</bdi>
        </h1>
        {isOwn && <LinkButton icon="person" to="/account" label="Account" />}
        {!isOwn && !player.closed && !account?.blocked.includes(name) && (
          <ChallengeButton to={player} primary />
        )}
      </div>
      <p class="row about-player">
        {player.bot && <span class="badge bot">Bot</span>}
        {player.closed && <span class="badge lost">Closed by the host</span>}
        {vacation_until && <span class="badge">On vacation until {dayLabel(vacation_until)}</span>}
        <span class={classes('note presence', player.online && 'here')}>
          {player.online ? 'Online' : 'Away'}
        </span>
        <span class="note">Joined {dayLabel(player.created)}</span>
      </p>
      <section class="card stack" aria-label="Rating">
        <dl class="figures">
          {Object.entries({
            [rating.provisional ? 'Provisional' : 'Rating']: ratingLabel(rating),
            Won: wins,
            Drawn: draws,
            Lost: losses,
          }).map(([label, figure]) => (
            <div key={label}>
              <dt class="note">{label}</dt>
              <dd>{figure}</dd>
            </div>
          ))}
        </dl>
        <RatingGraph history={history} />
        {!rating.games && <p class="note">No rated games yet.</p>}
      </section>
      {account && !isOwn && <Conduct account={account} name={name} />}
      {playing.length + played.games.length > 0 && (
        <Games name={name} first={{ ...played, games: [...playing, ...played.games] }} />
      )}
    </div>
  );
}

function Games({ name, first }: { name: string; first: PlayedGames }): VNode {
  const [{ games, next }, setShown] = useState(first);
  const showMore = async (before: number): Promise<void> => {
    const page = await club().playedGames(name, before);
    setShown(old => (old.next === before ? { ...page, games: [...old.games, ...page.games] } : old));
  };
  return (
    <>
      <section>
        <h2>Games</h2>
        <GameTiles games={games} of={name} />
      </section>
      {next !== null && <Button onClick={() => void showMore(next).catch(showError)}>Show more</Button>}
    </>
  );
}

function Conduct({ account, name }: { account: OwnAccount; name: string }): VNode {
  const [reporting, setReporting] = useState(false);
  const most = useServerInfo()?.max_message;
  const blocked = account.blocked.includes(name);
  const block = async (): Promise<void> => {
    await changing(club().block(name, !blocked));
    if (!blocked) showToast(`${name} can no longer challenge you or write to you.`, 'news');
  };
  const report = async (text: string): Promise<void> => {
    await club().report(name, { text });
    setReporting(false);
    showToast('The host has your report.');
  };
  return (
    <div class="row conduct">
      <Button kind="quiet" icon="close" onClick={() => void block().catch(showError)}>
        {blocked ? 'Unblock' : 'Block'}
      </Button>
      <Button kind="quiet" icon="flag" onClick={() => setReporting(true)}>
        Report
      </Button>
      {reporting && (
        <Dialog title={`Report ${name}`} onClose={() => setReporting(false)}>
          <Form action="Send to the host" onSubmit={field => report(field('text'))}>
            <label class="field">
              <span class="field-label">What happened? A game’s link helps.</span>
              <textarea name="text" rows={4} maxLength={most} required />
            </label>
          </Form>
        </Dialog>
      )}
    </div>
  );
}
