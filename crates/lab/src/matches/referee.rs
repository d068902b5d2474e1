//! One game between two players.

use std::time::{Duration, Instant};

use avalanche_engine::Score;
use avalanche_rules::{Color, Game, GameResult, Turn};

use super::{
    player::{Player, Request},
    time_control::TimeControl,
};
use crate::{adjudication, shard::ScoredGame};

pub struct Seat<'a> {
    pub player: &'a mut dyn Player,
    pub tc: TimeControl,
}

pub enum Ending {
    OnTheBoard,
    Adjudicated,
    Time(Color),
    Forfeit(Color, String),
}

pub struct Played {
    /// With its opening.
    pub game: Game,
    /// From the end of its opening.
    pub scored: ScoredGame,
    pub ending: Ending,
    /// For White and for Black, how long each turn took.
    pub times: [Vec<Duration>; 2],
}

impl Played {
    pub fn half_points(&self, color: Color) -> usize {
        self.scored.result.winner().map_or(1, |winner| 2 * usize::from(winner == color))
    }
}

/// The first seat has White.
pub fn play(opening: &Game, seats: &mut [Seat; 2], seed: u64, adjudicates: bool) -> Played {
    let (mut game, mut turns, mut times) = (opening.clone(), Vec::new(), Default::default());
    let (result, ending) = play_on(&mut game, &mut turns, &mut times, seats, seed, adjudicates);
    Played { game, scored: ScoredGame::new(*opening.position(), turns, result), ending, times }
}

fn play_on(
    game: &mut Game,
    turns: &mut Vec<(Turn, Option<Score>)>,
    times: &mut [Vec<Duration>; 2],
    seats: &mut [Seat; 2],
    seed: u64,
    adjudicates: bool,
) -> (GameResult, Ending) {
    let forfeit = |color: Color, error: anyhow::Error| {
        (GameResult::win_for(!color), Ending::Forfeit(color, format!("{error:#}")))
    };
    let mut clocks = [Duration::ZERO; 2];
    for (color, seat) in Color::ALL.into_iter().zip(seats.iter_mut()) {
        if let Err(error) = seat.player.new_game(game.position().variant(), seed) {
            return forfeit(color, error);
        }
        if let TimeControl::Clock { base, .. } = seat.tc {
            clocks[color.index()] = base;
        }
    }
    loop {
        if let Some(outcome) = game.outcome() {
            return (outcome.result(), Ending::OnTheBoard);
        } else if let Some(result) = adjudication::result(game, turns, false).filter(|_| adjudicates) {
            return (result, Ending::Adjudicated);
        }
        let (color, started) = (game.position().side_to_move(), Instant::now());
        let seat = &mut seats[color.index()];
        let answer = seat.player.think(&Request { game, tc: seat.tc, clocks });
        times[color.index()].push(started.elapsed());
        if let (TimeControl::Clock { increment, .. }, Ok(_)) = (seat.tc, &answer) {
            let Some(left) = clocks[color.index()].checked_sub(started.elapsed()) else {
                return (game.position().result_on_timeout(color), Ending::Time(color));
            };
            clocks[color.index()] = left + increment;
        }
        match answer.and_then(|(turn, score)| Ok(game.play(turn).map(|()| (turn, score))?)) {
            Ok(played) => turns.push(played),
            Err(error) => return forfeit(color, error),
        }
    }
}

/// Both games of an opening. The first seat has White in the first.
pub fn play_pair(opening: &Game, mut seats: [Seat; 2], seed: u64, adjudicates: bool) -> [Played; 2] {
    let first = play(opening, &mut seats, seed, adjudicates);
    seats.reverse();
    [first, play(opening, &mut seats, seed, adjudicates)]
}

/// The games whose result says something of their positions.
pub fn fit_to_train_on(pair: [Played; 2]) -> impl Iterator<Item = ScoredGame> {
    // Like players at fixed nodes play one game twice, which is no more evidence than once.
    let distinct = if pair[0].scored == pair[1].scored { 1 } else { 2 };
    pair.into_iter()
        .take(distinct)
        .filter(|played| matches!(played.ending, Ending::OnTheBoard | Ending::Adjudicated))
        .map(|played| played.scored)
}
