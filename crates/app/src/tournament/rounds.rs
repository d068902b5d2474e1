//! How a tournament runs itself: it starts, pairs each round, begins each game when it is due, and ends.

use std::cmp::Reverse;

use avalanche_club::{Round, SwissPlayer, round_robin, swiss_round};

use super::state::{Entrant, EntrantState, Pairing, Score, Tournament, TournamentStatus};
use crate::{Result, live::LiveGame};

/// No-shows in a row, after which a Swiss pairs a player no more.
const ABSENT_AFTER: usize = 2;

impl Tournament {
    pub fn start(&mut self) -> Result<()> {
        self.expect_open()?;
        self.regulations.expect_pairable(self.players().count())?;
        self.entrants.retain(|entrant| entrant.state == EntrantState::Playing);
        for Entrant { member, rating, .. } in &mut self.entrants {
            *rating = member.as_ref().map_or(*rating, |member| member.rating);
        }
        self.entrants.sort_by_key(|entrant| Reverse(entrant.rating.value));
        (self.status, self.remark) = (TournamentStatus::Playing, None);
        if !self.regulations.is_swiss() {
            let rounds = round_robin(self.entrants.len(), self.regulations.cycles as usize);
            rounds.into_iter().for_each(|round| self.add_round(Round { bye: None, ..round }, 1));
        }
        Ok(())
    }

    /// Does what is due, and gives the games that it begins: at most so many, after which it is due again at once.
    pub fn advance(
        &mut self,
        (now, uptime): (u64, u64),
        most: usize,
        mut new_id: impl FnMut() -> String,
    ) -> Result<Vec<LiveGame>> {
        let mut games = Vec::new();
        while games.len() < most && self.due().is_some_and(|due| due <= now) {
            if self.status == TournamentStatus::Open {
                if let Err(cause) = self.start() {
                    (self.regulations.starts, self.remark) =
                        (None, Some(format!("It did not start on time: {cause}.")));
                }
            } else if self.current_round().is_none() {
                self.pair_or_end();
            } else {
                let ready =
                    self.waiting().into_iter().filter(|&(_, due)| due <= now).take(most - games.len());
                for (index, _) in ready {
                    let game = self.game_of(&self.pairings[index], new_id(), (now, uptime))?;
                    (self.pairings[index].game, self.pairings[index].score) =
                        (Some(game.id.clone()), Score::of(&game, 0));
                    games.push(game);
                }
            }
        }
        Ok(games)
    }

    /// When it next has something to do, unless that waits for a game's end or for its organiser.
    pub fn due(&self) -> Option<u64> {
        match (self.status, self.current_round()) {
            (TournamentStatus::Open, _) => self.regulations.starts,
            (TournamentStatus::Over, _) => None,
            (_, Some(_)) => self.waiting().into_iter().map(|(_, due)| due).min(),
            (_, None) if self.rounds_left() == 0 => Some(0),
            (_, None) => Some(self.after_pause(&self.pairings)),
        }
    }

    /// The first that has not ended.
    pub(super) fn current_round(&self) -> Option<u32> {
        self.pairings.iter().find(|pairing| pairing.score.is_none()).map(|pairing| pairing.round)
    }

    pub(super) fn rounds_paired(&self) -> u32 {
        self.pairings.last().map_or(0, |pairing| pairing.round)
    }

    fn rounds_left(&self) -> u32 {
        self.regulations.rounds_for(self.entrants.len()) - self.rounds_paired()
    }

    /// The pairings that wait for no other game, each with the time at which its own begins.
    pub(super) fn waiting(&self) -> Vec<(usize, u64)> {
        let current = self.current_round().unwrap_or(0);
        let round_begins = self.after_pause(self.pairings.iter().filter(|pairing| pairing.round < current));
        let begins = |index: usize, pairing: &Pairing| match pairing.players()? {
            _ if pairing.game.is_some() => None,
            players if players.iter().any(|&player| self.entrants[player].has_left()) => Some(0),
            _ if !self.regulations.is_live() => Some(0),
            _ if pairing.round != current => None,
            _ if pairing.leg == 1 => Some(round_begins),
            _ => self.pairings[index - 1].score.map(|_| self.after_pause([&self.pairings[index - 1]])),
        };
        self.pairings
            .iter()
            .enumerate()
            .filter_map(|(index, pairing)| Some((index, begins(index, pairing)?)))
            .collect()
    }

    fn after_pause<'a>(&self, games: impl IntoIterator<Item = &'a Pairing>) -> u64 {
        let ended = games.into_iter().filter_map(|pairing| Some(pairing.score?.ended)).max().unwrap_or(0);
        if self.regulations.is_live() { ended + u64::from(self.regulations.pause) * 1000 } else { 0 }
    }

    fn pair_or_end(&mut self) {
        let left = self.rounds_left();
        if left > 0 {
            self.note_absences();
            let players: Vec<usize> = self.players().collect();
            let cards: Vec<SwissPlayer> = players.iter().map(|&player| self.card(player, &players)).collect();
            if let Some(Round { pairs, bye }) =
                swiss_round(&cards, left as usize).filter(|_| players.len() > 1)
            {
                let pairs = pairs.into_iter().map(|pair| pair.map(|place| players[place])).collect();
                return self.add_round(
                    Round { pairs, bye: bye.map(|place| players[place]) },
                    self.regulations.cycles,
                );
            }
            let cause = if players.len() > 1 {
                "those who were left could not be paired without a second meeting or a second bye"
            } else {
                "fewer than two players were left"
            };
            self.remark = Some(format!("It ended after round {}: {cause}.", self.rounds_paired()));
        }
        self.status = TournamentStatus::Over;
    }

    fn note_absences(&mut self) {
        for player in self.players().collect::<Vec<_>>() {
            let own =
                self.pairings.iter().rev().filter_map(|pairing| Some((pairing, pairing.side_of(player)?)));
            // A game that the opponent forfeits says nothing of this player.
            let telling = own.filter_map(|(pairing, side)| {
                let score =
                    pairing.score.filter(|score| !score.is_forfeit || score.half_points[side] == 0)?;
                Some((pairing.round, score.is_no_show))
            });
            let missed: Vec<_> = telling.take_while(|&(_, is_no_show)| is_no_show).collect();
            // One who has said that they are back is paired, whatever came before.
            if missed.len() >= ABSENT_AFTER && missed[0].0 == self.rounds_paired() {
                self.entrants[player].state = EntrantState::Absent;
            }
        }
    }

    /// Opponents go by their place in the `field`.
    fn card(&self, player: usize, field: &[usize]) -> SwissPlayer {
        let mut card = SwissPlayer::default();
        for (pairing, side) in
            self.pairings.iter().filter_map(|pairing| Some((pairing, pairing.side_of(player)?)))
        {
            card.half_points += pairing.score.map_or(0, |score| score.half_points[side]);
            card.had_bye |= pairing.black.is_none();
            card.opponents
                .extend(pairing.players().and_then(|both| field.binary_search(&both[1 - side]).ok()));
            if pairing.leg == 1 && pairing.score.is_some_and(|score| !score.is_forfeit) {
                // Where colours even out within a pairing, the first game's need only alternate.
                if self.regulations.cycles.is_multiple_of(2) {
                    card.whites.clear();
                }
                card.whites.push(side == 0);
            }
        }
        card
    }

    fn add_round(&mut self, Round { pairs, bye }: Round, legs: u32) {
        let round = self.rounds_paired() + 1;
        let pairing = |leg, white, black| Pairing { round, leg, white, black, game: None, score: None };
        for [one, other] in pairs {
            let game = |leg| {
                if leg % 2 == 1 { pairing(leg, one, Some(other)) } else { pairing(leg, other, Some(one)) }
            };
            self.pairings.extend((1..=legs).map(game));
        }
        if let Some(player) = bye {
            self.pairings.extend(
                (1..=legs).map(|leg| Pairing { score: Some(Score::BYE), ..pairing(leg, player, None) }),
            );
        }
    }
}
