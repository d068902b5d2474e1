//! Explains why a turn loses.

use avalanche_rules::{AfterMove, Bitboard, Board, Position, Push, Role, Square, Turn};

use super::basic::SquareName;

unit_enums! {
    pub enum LossKind {
        /// The pushed pawn itself gives check.
        PawnCheck,
        /// The pawn leaves a line to the king.
        OpenedLine,
        /// The pawn reaches its last rank, where a piece that its owner can choose gives check.
        Choice,
    }
}

answers! {
    /// Why a push loses.
    pub struct Loss {
        pub kind: LossKind,
        /// A sentence for the player.
        pub text: String,
        pub king: SquareName,
        pub attacker: SquareName,
        /// From the attacker to the king, both included.
        pub line: Vec<SquareName>,
    }
}

/// Why a push loses, if it does.
pub(super) fn loss(moved: &AfterMove, push: Push) -> Option<Loss> {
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
        let roles = checking_choices(&next).map(Role::name).collect::<Vec<_>>().join(" or ");
        (LossKind::Choice, to, format!("lets {} make it a {roles}, which checks {us}'s king", !us))
    };
    let text = format!("Pushing the pawn to {to} {text}.");
    Some(Loss {
        kind,
        text,
        king: SquareName(king),
        attacker: SquareName(attacker),
        line: ray(attacker, king),
    })
}

/// The same for a player who is about to make the turn, in a sentence that needs no marks on the board.
pub fn warning(position: &Position, turn: Turn) -> Option<String> {
    let Some(push) = turn.push() else {
        return position.loses_at_once(turn).then(|| "That choice leaves you checkmated.".into());
    };
    let (to, them) = (push.to(), !position.side_to_move());
    if loss(&position.after_move(turn)?, push)?.kind != LossKind::Choice {
        return Some(format!("The push to {to} leaves your king in check, which loses at once."));
    }
    let role = checking_choices(&position.play(turn).ok()?).next()?;
    Some(format!("After the push to {to}, {them} wins by choosing a {role} that checks your king."))
}

pub fn all_lose(position: &Position, turns: &[Turn]) -> bool {
    turns.iter().all(|&turn| position.loses_at_once(turn))
}

fn checking_choices(position: &Position) -> impl Iterator<Item = Role> {
    Role::PROMOTIONS
        .into_iter()
        .filter(|&role| position.choose(role).is_ok_and(|chosen| chosen.is_self_check()))
}

/// Such as `the queen on h5 and the knight on f6`.
pub(super) fn pieces(board: &Board, squares: Bitboard) -> String {
    let named =
        squares.into_iter().filter_map(|square| Some(format!("the {} on {square}", board.role_at(square)?)));
    named.collect::<Vec<_>>().join(" and ")
}

/// Both squares, and those between them if they share a line.
pub(super) fn ray(from: Square, to: Square) -> Vec<SquareName> {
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
