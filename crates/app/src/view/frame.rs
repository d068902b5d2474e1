//! Describes a position, and the steps of the turn that led to it.

use avalanche_rules::{AfterMove, Board, CastlingSide, Color, Game, Move, Position, Role, Turn};

use super::{
    basic::{Arrow, RoleName, Side, SquareName},
    loss::{Loss, loss},
};

unit_enums! {
    pub enum SkipReason { NoPawns, AllBlocked, BalancedRule }
}

answers! {
    /// One position of a game, and the turn that led to it.
    pub struct Frame {
        pub fen: String,
        /// Whose turn it is.
        pub side: Side,
        pub move_number: u32,
        /// The king in check. After a self-check it is the pusher's.
        pub check: Option<SquareName>,
        pub material: Material,
        /// Null at the start.
        pub played: Option<Played>,
    }

    /// A turn, step by step.
    pub struct Played {
        /// In coordinate form.
        pub turn: String,
        /// Standing by itself, as in `Q@e1/Qe4/a3+`.
        pub written: String,
        /// In words, for a screen reader.
        pub spoken: String,
        pub side: Side,
        pub move_number: u32,
        pub choice: Option<PlayedChoice>,
        #[serde(rename = "move")]
        pub mv: Option<PlayedMove>,
        pub push: Option<Arrow>,
        pub skipped: Option<Skip>,
        /// Set if the push was a losing one.
        pub loses: Option<Loss>,
    }

    pub struct PlayedChoice {
        pub square: SquareName,
        pub role: RoleName,
        /// The board after the choice.
        pub board: String,
    }

    pub struct PlayedMove {
        pub from: SquareName,
        pub to: SquareName,
        /// Such as `Nf3`.
        pub written: String,
        pub capture: bool,
        /// The board after the move, before the push.
        pub board: String,
    }

    /// Why a turn has no push.
    pub struct Skip {
        pub reason: SkipReason,
        /// A sentence for the player.
        pub text: String,
    }

    /// What each side has that the other lacks, strongest first.
    pub struct Material {
        pub white: Vec<RoleName>,
        pub black: Vec<RoleName>,
        /// White's lead, in pawns.
        pub lead: i32,
    }
}

/// The position after `ply` turns.
pub fn frame(game: &Game, ply: usize) -> Frame {
    let position = &game.positions()[ply];
    let (side, board) = (position.side_to_move(), position.board());
    let checked = [!side, side].into_iter().find(|&color| board.checkers(color).any());
    Frame {
        fen: position.fen(),
        side: side.into(),
        move_number: position.move_number(),
        check: checked.map(|color| SquareName(board.king(color))),
        material: material(board),
        played: ply.checked_sub(1).map(|index| played(&game.positions()[index], game.turns()[index])),
    }
}

/// The steps of a legal turn, or of one that lacks only its push.
pub fn played(before: &Position, turn: Turn) -> Played {
    let (chosen, moved) = (before.after_choice(turn.choice()).unwrap_or(*before), before.after_move(turn));
    let choice = turn.choice().map(|choice| PlayedChoice {
        square: SquareName(choice.square),
        role: choice.role.into(),
        board: chosen.board().to_string(),
    });
    let mv = turn.mv().zip(moved).map(|(mv, moved)| PlayedMove {
        from: SquareName(mv.from()),
        to: SquareName(chosen.destination(mv)),
        written: chosen.write_move(mv).unwrap_or_default(),
        capture: chosen.captured(mv).is_some(),
        board: moved.board().to_string(),
    });
    let written =
        before.write_turn(turn).ok().or_else(|| Some(mv.as_ref()?.written.clone())).unwrap_or_default();
    Played {
        turn: turn.to_string(),
        spoken: spoken(before, turn, &written),
        written,
        side: before.side_to_move().into(),
        move_number: before.move_number(),
        choice,
        mv,
        push: turn.push().map(|push| Arrow::new(push.from(), push.to())),
        skipped: moved.and_then(|moved| skip(&chosen, &moved)),
        loses: turn.push().zip(moved).and_then(|(push, moved)| loss(&moved, push)),
    }
}

/// Why there is no push after a move, if there is none.
pub(super) fn skip(before: &Position, moved: &AfterMove) -> Option<Skip> {
    let owner = !moved.mover();
    let (reason, text) = if moved.pushes().any() {
        return None;
    } else if before.balanced_rule_applies() {
        (SkipReason::BalancedRule, "No push: in the balanced game White's first turn has none.".into())
    } else if moved.board().pieces(owner, Role::Pawn).is_empty() {
        (SkipReason::NoPawns, format!("No push: {owner} has no pawns."))
    } else {
        (SkipReason::AllBlocked, format!("No push: all of {owner}'s pawns are blocked."))
    };
    Some(Skip { reason, text })
}

fn spoken(before: &Position, turn: Turn, written: &str) -> String {
    let mut steps = Vec::new();
    steps.extend(turn.choice().map(|choice| format!("chooses a {} on {}", choice.role, choice.square)));
    steps.extend(turn.mv().map(|mv| spoken_move(&before.after_choice(turn.choice()).unwrap_or(*before), mv)));
    match turn.push() {
        Some(push) => steps.push(format!("pushes {} to {}", push.from(), push.to())),
        None if before.after_move(turn).is_some_and(|moved| moved.pushes().is_empty()) => {
            steps.push("with no push".into());
        }
        None => {}
    }
    let mark = match written.chars().last() {
        Some('#') => " Checkmate.",
        Some('+') => " Check.",
        _ if before.play(turn).is_ok_and(|next| next.is_self_check()) => " Self-check.",
        _ => "",
    };
    format!("{} {}.{mark}", before.side_to_move(), steps.join(", "))
}

fn spoken_move(position: &Position, mv: Move) -> String {
    if let Some(side) = position.castling_side(mv) {
        return format!("castles {}", if side == CastlingSide::Short { "short" } else { "long" });
    }
    let (role, from, to) = (position.board().role_at(mv.from()).unwrap_or(Role::Pawn), mv.from(), mv.to());
    let mut text = format!("plays {role} {from} to {to}");
    text.extend(position.captured(mv).map(|captured| format!(", takes a {captured}")));
    text.extend(mv.is_en_passant().then_some(" en passant"));
    text.extend(mv.promotion().map(|role| format!(", promotes to a {role}")));
    text
}

fn material(board: &Board) -> Material {
    const VALUES: [(Role, i32); 5] =
        [(Role::Queen, 9), (Role::Rook, 5), (Role::Bishop, 3), (Role::Knight, 3), (Role::Pawn, 1)];
    let mut material = Material { white: Vec::new(), black: Vec::new(), lead: 0 };
    for (role, value) in VALUES {
        let [white, black] = Color::ALL.map(|color| board.pieces(color, role).len());
        material.white.extend(vec![RoleName::from(role); white.saturating_sub(black)]);
        material.black.extend(vec![RoleName::from(role); black.saturating_sub(white)]);
        material.lead += value * (white as i32 - black as i32);
    }
    material
}
