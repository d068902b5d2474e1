//! The words that give a position: a FEN, a side, or men.

use avalanche_rules::{Color, Piece, Role};

use super::{Parser, Section};
use crate::read::{
    men::Men,
    words::{Fault, Words, bare, is, is_any, quoted},
};

impl Parser {
    /// Marks sides as listed. A fault that is found later is placed where the position begins.
    fn list(&mut self, colors: &[Color]) {
        if self.draft.is_listed == [false; 2] {
            self.draft.line = Some(self.line);
        }
        colors.iter().for_each(|color| self.draft.is_listed[color.index()] = true);
    }

    pub(super) fn take_fen(&mut self, field: &str, rest: &mut Words) -> Result<(), Fault> {
        self.begin_part(true);
        let is_second = self.draft.is_listed != [false; 2];
        self.list(&Color::ALL);
        if let Some(side) = rest.pop_front_if(|side| ["w", "b", "W", "B"].contains(&bare(side))) {
            self.draft.diagram.side_to_move =
                Some(if bare(side).eq_ignore_ascii_case("w") { Color::White } else { Color::Black });
            let mut fields = Vec::new();
            while fields.len() < 4
                && !rest.get(1).is_some_and(|next| is(bare(next), "solutions"))
                && let Some(field) = rest.pop_front_if(|field| is_fen_field(bare(field)))
            {
                fields.push(bare(field));
            }
            self.draft.diagram.rights = Some(fields.join(" "));
        }
        if is_second {
            return Err("it already has a position".into());
        }
        self.draft.diagram.fill(field)?;
        self.draft.knights.check(field)
    }

    pub(super) fn take_color(&mut self, color: Color, rest: &mut Words) -> Result<(), Fault> {
        let is_beginner = |word: &mut &str| is_any(bare(word), "to begins starts plays moves");
        if let Some(word) = rest.pop_front_if(is_beginner) {
            rest.pop_front_if(|verb| word == "to" && is_any(bare(verb), "move play"));
            self.begin_part(self.draft.diagram.side_to_move.is_some());
            self.draft.diagram.side_to_move = Some(color);
        } else {
            self.begin_part(true);
            self.list(&[color]);
            (self.section, self.last_role) = (Section::Men(color), None);
        }
        Ok(())
    }

    pub(super) fn take_men(&mut self, word: &str) -> Result<(), Fault> {
        let parts: Vec<Men> = word.split(',').filter_map(Men::shape).collect();
        let lettered = parts.iter().filter(|men| !men.letters.is_empty()).count();
        for (index, men) in parts.iter().enumerate() {
            let role = match (men.letters, self.last_role) {
                ("", Some(role)) if self.names_pawns => Ok(role),
                ("", Some(role))
                    if index > 0 && lettered == 1 && ![Role::Pawn, Role::King].contains(&role) =>
                {
                    Err(format!(
                        "in {} the man on {} may be a {role} or a pawn: give it its letter",
                        quoted(word),
                        men.squares[0]
                    ))
                }
                _ => men.role(),
            };
            let color = self.owner(men, role == Ok(Role::King))?;
            let piece = Piece { color, role: role? };
            self.draft.knights.check(men.letters)?;
            self.last_role = Some(piece.role);
            if let Some(square) =
                men.squares.iter().find(|&&square| self.draft.diagram.at(square).replace(piece).is_some())
            {
                return Err(format!("two men stand on {square}"));
            }
        }
        Ok(())
    }

    fn owner(&mut self, men: &Men, is_king: bool) -> Result<Color, Fault> {
        let color = match (men.color, self.section) {
            (Some(color), _) => {
                self.begin_part(is_king && self.draft.has_king(color));
                self.section = Section::Men(color);
                color
            }
            (None, Section::Men(color)) if !(is_king && self.follows_blank && self.draft.has_king(color)) => {
                color
            }
            _ if is_king => {
                self.begin_part(true);
                let color = if self.draft.is_listed[0] { Color::Black } else { Color::White };
                self.section = Section::Following(color);
                color
            }
            (None, Section::Following(color)) => color,
            _ => {
                return Err(format!(
                    "say whose man stands on {}: put White or Black before it",
                    men.squares[0]
                ));
            }
        };
        self.list(&[color]);
        Ok(color)
    }
}

/// Castling rights, a square or a counter.
fn is_fen_field(word: &str) -> bool {
    word.chars().all(|letter| letter.is_ascii_digit() || "-kqabcdefgh".contains(letter.to_ascii_lowercase()))
}
