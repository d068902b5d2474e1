//! One game between two players.

use std::time::{Duration, Instant};

use avalanche_engine::Score;
use avalanche_rules::{Color, Game, GameResult, Turn};

use crate::{
    adjudication::Adjudicator,
    player::{Player, Request},
    time_control::TimeControl,
};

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
    /// Those after its opening, each with its player's score.
    pub turns: Vec<(Turn, Option<Score>)>,
    pub result: GameResult,
    pub ending: Ending,
    /// For White and for Black, how long each turn took.
    pub times: [Vec<Duration>; 2],
}

/// The first seat has White.
pub fn play(
    opening: &Game,
    seats: &mut [Seat; 2],
    seed: u64,
    mut adjudicator: Option<&mut Adjudicator>,
) -> Played {
    let (mut game, mut turns, mut times) = (opening.clone(), Vec::new(), [Vec::new(), Vec::new()]);
    let forfeit = |color: Color, error: anyhow::Error| {
        (GameResult::win_for(!color), Ending::Forfeit(color, format!("{error:#}")))
    };
    let mut clocks = [Duration::ZERO; 2];
    let (result, ending) = 'game: {
        for (color, seat) in Color::ALL.into_iter().zip(seats.iter_mut()) {
            if let Err(error) = seat.player.new_game(game.position().variant(), seed) {
                break 'game forfeit(color, error);
            }
            if let TimeControl::Clock { base, .. } = seat.tc {
                clocks[color.index()] = base;
            }
        }
        loop {
            if let Some(outcome) = game.outcome() {
                break 'game (outcome.result(), Ending::OnTheBoard);
            } else if let Some(result) =
                adjudicator.as_mut().and_then(|judge| judge.result(&game, &turns, false))
            {
                break 'game (result, Ending::Adjudicated);
            }
            let (color, started) = (game.position().side_to_move(), Instant::now());
            let seat = &mut seats[color.index()];
            let answer = seat.player.think(&Request { game: &game, tc: seat.tc, clocks });
            times[color.index()].push(started.elapsed());
            if let TimeControl::Clock { increment, .. } = seat.tc {
                let Some(left) = clocks[color.index()].checked_sub(started.elapsed()) else {
                    break 'game (game.position().result_on_timeout(color), Ending::Time(color));
                };
                clocks[color.index()] = left + increment;
            }
            match answer.and_then(|(turn, score)| Ok(game.play(turn).map(|()| (turn, score))?)) {
                Ok(played) => turns.push(played),
                Err(error) => break 'game forfeit(color, error),
            }
        }
    };
    Played { game, turns, result, ending, times }
}

/// A game on equal terms, played to its very end. There is none if it ends on time or by forfeit.
pub fn play_out(opening: &Game, players: [&mut dyn Player; 2], tc: TimeControl) -> Option<Played> {
    let played = play(opening, &mut players.map(|player| Seat { player, tc }), 0, None);
    matches!(played.ending, Ending::OnTheBoard).then_some(played)
}

/// The half points of the first seat in each game of a pair.
pub fn half_points([first, second]: &[Played; 2]) -> [usize; 2] {
    [(first, Color::White), (second, Color::Black)]
        .map(|(played, color)| played.result.winner().map_or(1, |winner| 2 * usize::from(winner == color)))
}

/// Both games of an opening. The first seat has White in the first.
pub fn play_pair(
    opening: &Game,
    mut seats: [Seat; 2],
    seed: u64,
    mut adjudicator: Option<&mut Adjudicator>,
) -> [Played; 2] {
    let first = play(opening, &mut seats, seed, adjudicator.as_deref_mut());
    seats.reverse();
    [first, play(opening, &mut seats, seed, adjudicator)]
}
