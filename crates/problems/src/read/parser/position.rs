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
            self.begin_part(self.follows_blank);
            if self.draft.diagram.side_to_move.replace(color) == Some(!color) {
                return Err(format!("it already says that {} is to move", !color));
            }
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
            let role = men.role();
            let color = self.owner(men, role == Ok(Role::King))?;
            let piece = Piece { color, role: role? };
            self.doubt(word, men, piece, index > 0 && lettered == 1)?;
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

    /// Some write `Sb1, g1, Pa2` for two knights, and some `Sb1, a2` for a knight and a pawn.
    fn doubt(&mut self, word: &str, men: &Men, piece: Piece, is_joined: bool) -> Result<(), Fault> {
        let (square, habits) = (men.squares[0], &mut self.draft.habits[piece.color.index()]);
        habits.names_pawns |= piece.role == Role::Pawn && !men.letters.is_empty();
        habits.has_prefix |= men.color.is_some();
        let officer = self.last_role.filter(|role| ![Role::Pawn, Role::King].contains(role));
        if let Some(role) = officer.filter(|_| men.letters.is_empty()) {
            habits.doubtful.get_or_insert((square, role));
        }
        match habits.doubtful {
            Some((square, role)) if habits.names_pawns || is_joined && officer.is_some() => {
                Err(format!("the man on {square} may be a {role} or a pawn: give it its letter"))
            }
            _ if habits.has_prefix && men.letters == "b" => {
                Err(format!("{} may be a bishop or a black pawn: write B or bP", quoted(word)))
            }
            _ => Ok(()),
        }
    }

    fn owner(&mut self, men: &Men, is_king: bool) -> Result<Color, Fault> {
        let color = match (men.color, self.section) {
            (Some(color), _) => {
                let is_next = self.follows_blank && self.draft.stipulation.is_some();
                self.begin_part(is_next || is_king && self.draft.has_king(color));
                match self.section {
                    Section::Men(named) if named != color => {
                        return Err(format!("{color}'s man on {} is listed as {named}'s", men.squares[0]));
                    }
                    Section::Men(_) => {}
                    _ => self.section = Section::Following(color),
                }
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
