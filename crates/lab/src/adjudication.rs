//! Win and draw adjudication: ending early a game that has nothing more to teach, by the players' own scores.

use avalanche_engine::Score;
use avalanche_rules::{Game, GameResult, Turn};

const WIN_SCORE: i32 = 1_350;

/// A game that `is_played_out` goes on however lopsided it gets, so that the policy also learns to mate.
pub fn result(game: &Game, turns: &[(Turn, Option<Score>)], is_played_out: bool) -> Option<GameResult> {
    let mover = !game.position().side_to_move();
    let for_mover = |back: usize| {
        let score = turns.iter().rev().nth(back)?.1?;
        Some(if back.is_multiple_of(2) { score } else { -score })
    };
    let last_four = |holds: &dyn Fn(Score) -> bool| (0..4).all(|back| for_mover(back).is_some_and(holds));
    let [won, slight, level] = [WIN_SCORE, 350, 70].map(Score::Centipawns);
    let quiet_turns = game.position().halfmove_clock();
    match for_mover(0)? {
        _ if quiet_turns >= 8 && last_four(&|score| (-level..=level).contains(&score)) => {
            Some(GameResult::Draw)
        }
        // A long shuffle is cut short, and goes to whoever is far ahead.
        score if quiet_turns >= 24 && score >= won => Some(GameResult::win_for(mover)),
        score if quiet_turns >= 24 && score <= -won => Some(GameResult::win_for(!mover)),
        score if quiet_turns >= 24 && (-slight..=slight).contains(&score) || quiet_turns >= 60 => {
            Some(GameResult::Draw)
        }
        _ if is_played_out => None,
        Score::WinIn(_) => Some(GameResult::win_for(mover)),
        Score::LossIn(_) => Some(GameResult::win_for(!mover)),
        _ if last_four(&|score| score >= won) => Some(GameResult::win_for(mover)),
        _ if last_four(&|score| score <= -won) => Some(GameResult::win_for(!mover)),
        _ => None,
    }
}
