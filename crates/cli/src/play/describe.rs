//! What a turn does, in words.

use anyhow::Result;
use avalanche_rules::{Position, Role, Turn};

/// A legal turn as written and in words: `Nh6/a3 (knight g8 to h6, push a2 to a3)`.
pub fn describe(position: &Position, turn: Turn) -> Result<String> {
    let chosen = position.after_choice(turn.choice())?;
    let choice = turn.choice().map(|choice| format!("{} for the pawn on {}", choice.role, choice.square));
    let mv = turn.mv().map(|mv| {
        let role = chosen.board().role_at(mv.from()).unwrap_or(Role::Pawn);
        match chosen.captured(mv) {
            _ if mv.is_castling() => "castles".into(),
            _ if mv.is_en_passant() => format!("pawn {} takes en passant", mv.from()),
            Some(captured) => format!("{role} {} takes {captured} {}", mv.from(), mv.to()),
            None => format!("{role} {} to {}", mv.from(), mv.to()),
        }
    });
    let push = match turn.push() {
        Some(push) => Some(format!("push {} to {}", push.from(), push.to())),
        None if position.balanced_rule_applies() => Some("no push in White's first turn".into()),
        None => turn.mv().map(|_| "no pawn to push".into()),
    };
    let steps: Vec<String> = [choice, mv, push].into_iter().flatten().collect();
    Ok(format!("{} ({})", position.write_turn(turn)?, steps.join(", ")))
}
