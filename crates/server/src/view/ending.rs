//! Explains why a push loses, and how a game ended.

use avalanche_rules::{AfterMove, Bitboard, Board, Color, Game, GameResult, Push, Reason, Role, Square};

use super::result_text;
use crate::{
    api::{Arrow, EndReason, Ending, Loss, LossKind, SquareName},
    table::{Table, Verdict},
};

/// Why a push loses, if it does.
pub fn loss(moved: &AfterMove, push: Push) -> Option<Loss> {
    if !moved.losing_pushes().contains(push.from()) {
        return None;
    }
    let (us, to, next) = (moved.mover(), push.to(), moved.push(push.from()).ok()?);
    let (king, checkers) = (next.board().king(us), next.board().checkers(us));
    let (kind, attacker, text) = if let Some(slider) = (checkers & !Bitboard::of(to)).first() {
        let piece = pieces(next.board(), slider.into());
        (LossKind::OpenedLine, slider, format!("opens the line from {piece} to {us}'s king"))
    } else if checkers.any() {
        (LossKind::PawnCheck, to, format!("makes it check {us}'s king"))
    } else {
        let checks = |role: &Role| next.choose(*role).is_ok_and(|chosen| chosen.is_self_check());
        let roles: Vec<&str> = Role::PROMOTIONS.into_iter().filter(checks).map(Role::name).collect();
        (
            LossKind::Choice,
            to,
            format!("lets {} make it a {}, which checks {us}'s king", !us, roles.join(" or ")),
        )
    };
    let text = format!("Pushing the pawn to {to} {text}.");
    Some(Loss {
        kind,
        text,
        king: SquareName(king),
        attacker: SquareName(attacker),
        line: line(attacker, king),
    })
}

/// How the board has ended a game, if it has.
pub fn board_ending(game: &Game) -> Option<Ending> {
    let (outcome, board, side) = (game.outcome()?, game.position().board(), game.position().side_to_move());
    let ending = |reason, text: &str| plain(Some(outcome.result()), reason, outcome.to_string(), text.into());
    let around_king = |color: Color, ending: Ending| {
        let (king, checkers) = (board.king(color), board.checkers(color));
        Ending {
            king: Some(SquareName(king)),
            attackers: checkers.into_iter().map(SquareName).collect(),
            line: checkers.into_iter().flat_map(|attacker| line(attacker, king)).collect(),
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

pub fn table_ending(table: &Table) -> Option<Ending> {
    let Some(verdict) = table.verdict else {
        return board_ending(&table.game);
    };
    let (reason, title, text) = match verdict {
        Verdict::Resigned(loser) => {
            (EndReason::Resignation, format!("{} wins by resignation", !loser), format!("{loser} resigned."))
        }
        Verdict::Flagged(late) if table.result() == Some(GameResult::Draw) => (
            EndReason::Timeout,
            "Draw on time".into(),
            format!("{late} ran out of time, but {} has too little left to give mate.", !late),
        ),
        Verdict::Flagged(late) => {
            (EndReason::Timeout, format!("{} wins on time", !late), format!("{late} ran out of time."))
        }
        Verdict::Agreed => {
            (EndReason::Agreement, "Draw by agreement".into(), "The players agreed to a draw.".into())
        }
        Verdict::Aborted => (
            EndReason::Aborted,
            "Game aborted".into(),
            "It was called off before both sides had played.".into(),
        ),
    };
    Some(plain(table.result(), reason, title, text))
}

fn plain(result: Option<GameResult>, reason: EndReason, title: String, text: String) -> Ending {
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

/// Such as `the queen on h5 and the knight on f6`.
fn pieces(board: &Board, squares: Bitboard) -> String {
    let named =
        squares.into_iter().filter_map(|square| Some(format!("the {} on {square}", board.role_at(square)?)));
    named.collect::<Vec<_>>().join(" and ")
}

/// Both squares, and those between them if they share a line.
fn line(from: Square, to: Square) -> Vec<SquareName> {
    let (files, ranks) = (to.file() as i8 - from.file() as i8, to.rank() as i8 - from.rank() as i8);
    if files != 0 && ranks != 0 && files.abs() != ranks.abs() {
        return vec![SquareName(from), SquareName(to)];
    }
    let step = |count: i8| {
        let file = from.file().checked_add_signed(count * files.signum())?;
        Square::new(file, from.rank().checked_add_signed(count * ranks.signum())?).map(SquareName)
    };
    (0..=files.abs().max(ranks.abs())).filter_map(step).collect()
}
