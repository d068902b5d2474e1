use super::{
    MoveText,
    text::{MoveShape, PlainMove},
};
use crate::{Bitboard, Move, Position, Role, Turn, TurnError};

impl Position {
    /// A legal move in SAN, with no check mark: that depends on the push.
    ///
    /// # Errors
    ///
    /// The move is not legal.
    pub fn write_move(&self, mv: Move) -> Result<String, TurnError> {
        self.play_move(mv).map(|_| self.san(mv).to_string())
    }

    /// A legal turn in written form, standing by itself: `Nf3/e1`, `Q@e1/Qe4/a3+` or `N@e1`.
    ///
    /// # Errors
    ///
    /// The turn is not legal.
    pub fn write_turn(&self, turn: Turn) -> Result<String, TurnError> {
        Ok(write_line(self, &[turn])?.concat())
    }

    pub(crate) fn san(&self, mv: Move) -> MoveText {
        if let Some(side) = self.castling_side(mv) {
            return MoveText(MoveShape::Castling(side));
        }
        let (from, to) = (mv.from(), mv.to());
        let role = self.board.role_at(from).filter(|&role| role != Role::Pawn);
        let capture = self.captured(mv).is_some();
        let (needs_file, needs_rank) = role.map_or((capture, false), |role| {
            let others = self.board.by_role(role) ^ from;
            let rivals: Bitboard =
                self.legal_moves_between(others, to.into()).iter().map(|mv| mv.from()).collect();
            let shares_file = (rivals & Bitboard::file(from.file())).any();
            let shares_rank = (rivals & Bitboard::rank(from.rank())).any();
            (rivals.any() && (shares_rank || !shares_file), shares_file)
        });
        let (from_file, from_rank) = (needs_file.then_some(from.file()), needs_rank.then_some(from.rank()));
        MoveText(MoveShape::Plain(PlainMove {
            role,
            from_file,
            from_rank,
            capture,
            to,
            promotion: mv.promotion(),
        }))
    }

    /// A game lost by self-check has no mark.
    fn check_mark(&self) -> &'static str {
        if !self.is_check() || self.is_self_check() {
            ""
        } else if self.pushed_to_last_rank().is_none() && !self.has_move() {
            "#"
        } else {
            "+"
        }
    }
}

/// A line of legal turns in written form, one token for each.
///
/// A choice is written on the push that caused it (`Nf3/e1=Q`), so it leads its owner's token only at the
/// start of the line. Any later turn that is a choice alone has an empty token.
///
/// # Errors
///
/// A turn is not legal.
pub fn write_line(start: &Position, turns: &[Turn]) -> Result<Vec<String>, TurnError> {
    let mut position = *start;
    let mut tokens = Vec::with_capacity(turns.len());
    for (index, &turn) in turns.iter().enumerate() {
        let (chosen, next) = (position.after_choice(turn.choice())?, position.play(turn)?);
        let next_choice = turns.get(index + 1).and_then(|reply| reply.choice());
        let mut steps = Vec::with_capacity(3);
        steps.extend(turn.choice().filter(|_| index == 0).map(|choice| choice.to_string()));
        steps.extend(turn.mv().map(|mv| chosen.san(mv).to_string()));
        steps.extend(turn.push().map(|push| match next_choice {
            Some(choice) => format!("{}={}", push.to(), choice.role.letter()),
            None => push.to().to_string(),
        }));
        let shown = next.after_choice(next_choice)?;
        tokens.push(if steps.is_empty() { String::new() } else { steps.join("/") + shown.check_mark() });
        position = next;
    }
    Ok(tokens)
}

/// A line of legal turns in written form with move numbers, such as `1... Nh6/a3 2. Qh5/b6+`.
///
/// # Errors
///
/// A turn is not legal.
pub fn numbered_line(start: &Position, turns: &[Turn]) -> Result<String, TurnError> {
    let first_ply = 2 * u64::from(start.move_number()) + start.side_to_move().index() as u64;
    let numbered = (first_ply..).zip(write_line(start, turns)?).filter(|(_, token)| !token.is_empty());
    let words: Vec<String> = numbered
        .map(|(ply, token)| match ply % 2 {
            0 => format!("{}. {token}", ply / 2),
            _ if ply == first_ply => format!("{}... {token}", ply / 2),
            _ => token,
        })
        .collect();
    Ok(words.join(" "))
}
