import type { VNode } from 'preact';
import type { Color, Frame, Screen } from '../api/types';
import { Piece } from '../board/Piece';
import { classes } from '../lib/classes';
import { PlayerName } from '../ui/PlayerName';
import { changeLabel, count, opposite, ratingLabel } from '../ui/words';
import { ClockFace } from './ClockFace';
import type { Live } from './live';
import { ownColor, playerName } from './players';

interface Props {
  screen: Screen;
  frame: Frame;
  live: Live;
  color: Color;
  place: 'top' | 'bottom';
}

export function PlayerBar({ screen, frame, live, color, place }: Props): VNode {
  const { clock, opponent, status, side, players } = screen.game;
  const { presence } = live;
  const { account, bot, rating, rating_change: change } = players[color];
  const own = color === ownColor(screen);
  const extra = frame.material[color];
  const lead = color === 'white' ? frame.material.lead : -frame.material.lead;
  const watched = opponent === 'friend' && !own && players[color].seated && !bot;
  return (
    <div
      class={classes('player', place, status === 'playing' && side === color && 'to-move')}
      data-color={color}
    >
      <span class="avatar" role="img" aria-label={color}>
        <Piece color={color} role="king" />
      </span>
      <div>
        <p class="name">
          {account && opponent === 'friend' ? (
            <PlayerName name={account} />
          ) : (
            <bdi class="clipped">{playerName(screen, color)}</bdi>
          )}
          {watched && presence && (
            <span class={classes('note presence', presence[color] && 'here')}>
              {presence[color] ? 'here' : 'away'}
            </span>
          )}
        </p>
        <div class="under-name">
          {rating && opponent === 'friend' && (
            <p class="note player-rating">
              {bot && 'Bot '}
              {ratingLabel(rating)}{' '}
              {change !== null && <b class={change < 0 ? 'down' : 'up'}>{changeLabel(change)}</b>}
            </p>
          )}
          {(extra.length > 0 || lead > 0) && (
            <p class="material" role="img" aria-label={materialWords(extra, lead)}>
              <span class="pieces">
                {extra.map((role, index) => (
                  <Piece key={index} color={opposite(color)} role={role} />
                ))}
              </span>
              {lead > 0 && <span class="lead">+{lead}</span>}
            </p>
          )}
        </div>
      </div>
      {clock && <ClockFace clock={clock} color={color} live={live} own={own} />}
    </div>
  );
}

function materialWords(extra: string[], lead: number): string {
  return `Extra material: ${extra.join(', ')}${lead > 0 ? `. Leads by ${count(lead, 'pawn')}` : ''}`;
}
