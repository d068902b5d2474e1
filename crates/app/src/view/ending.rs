//! Explains how the board has ended a game.

use avalanche_rules::{Color, Game, GameResult, Push, Reason};

use super::{
    basic::{Arrow, Side, SquareName, result_text},
    loss::{loss, pieces, ray},
};

unit_enums! {
    pub enum EndReason {
        Checkmate, SelfCheck, Stalemate, InsufficientMaterial, Repetition, FiftyMoves,
        Resignation, Agreement, Timeout, Aborted, Forfeit, Ruling,
    }
}

answers! {
    pub struct Ending {
        /// `1-0`, `0-1`, `1/2-1/2`, or `*` for a game that is aborted or lost by both.
        pub result: String,
        pub winner: Option<Side>,
        pub reason: EndReason,
        /// Such as `White wins by checkmate`.
        pub title: String,
        /// A sentence that explains it.
        pub text: String,
        /// The king that is mated, stalemated or in self-check.
        pub king: Option<SquareName>,
        pub attackers: Vec<SquareName>,
        /// The squares from each attacker to the king, both included.
        pub line: Vec<SquareName>,
        /// The push that lost by self-check, if it is known.
        pub push: Option<Arrow>,
    }
}

impl Ending {
    pub(crate) fn new(result: Option<GameResult>, reason: EndReason, title: String, text: String) -> Ending {
        Ending {
            result: result_text(result).into(),
            winner: result.and_then(GameResult::winner).map(Into::into),
            reason,
            title,
            text,
            king: None,
            attackers: Vec::new(),
            line: Vec::new(),
            push: None,
        }
    }
}

pub fn board_ending(game: &Game) -> Option<Ending> {
    let (outcome, board, side) = (game.outcome()?, game.position().board(), game.position().side_to_move());
    let ending =
        |reason, text: &str| Ending::new(Some(outcome.result()), reason, outcome.to_string(), text.into());
    let around_king = |color: Color, ending: Ending| {
        let (king, checkers) = (board.king(color), board.checkers(color));
        Ending {
            king: Some(SquareName(king)),
            attackers: checkers.into_iter().map(SquareName).collect(),
            line: checkers.into_iter().flat_map(|attacker| ray(attacker, king)).collect(),
            ..ending
        }
    };
    Some(match outcome.reason() {
        Reason::SelfCheck => {
            let (push, text) = explain_self_check(game);
            let push = push.map(|push| Arrow::new(push.from(), push.to()));
            around_king(!side, Ending { push, ..ending(EndReason::SelfCheck, &text) })
        }
        Reason::Checkmate => {
            let text = format!(
                "{side}'s king is in check from {}, with no way out.",
                pieces(board, board.checkers(side))
            );
            around_king(side, ending(EndReason::Checkmate, &text))
        }
        Reason::Stalemate => around_king(
            side,
            ending(EndReason::Stalemate, &format!("{side} has no move, and is not in check.")),
        ),
        Reason::Repetition => ending(EndReason::Repetition, "The same position has occurred three times."),
        Reason::FiftyMoves => {
            ending(EndReason::FiftyMoves, "Fifty moves have passed with no capture, pawn move or push.")
        }
        _ => ending(EndReason::InsufficientMaterial, "Neither side has enough left to give mate."),
    })
}

fn explain_self_check(game: &Game) -> (Option<Push>, String) {
    let (board, loser) = (game.position().board(), !game.position().side_to_move());
    let mut turns = game.turns().iter().zip(game.positions()).rev();
    if let Some((&last, before)) = turns.next() {
        if let (Some(push), Some(moved)) = (last.push(), before.after_move(last))
            && let Some(loss) = loss(&moved, push)
        {
            return (Some(push), loss.text);
        }
        if let Some(choice) = last.choice() {
            let (square, role) = (choice.square, choice.role);
            let text = format!(
                "The pawn that {loser} pushed to {square} became a {role}, which checks {loser}'s king."
            );
            return (turns.next().and_then(|(turn, _)| turn.push()), text);
        }
    }
    (
        None,
        format!(
            "{loser}'s turn has left their own king in check from {}.",
            pieces(board, board.checkers(loser))
        ),
    )
}
