//! Men on a board, before it is known whose turn it is and whether they make a position.

use std::iter;

use avalanche_rules::{Color, Piece, Position, Square, Variant, raw};

use super::{men, words::Fault};

#[derive(Clone)]
pub struct Diagram {
    men: [Option<Piece>; 64],
    pub side_to_move: Option<Color>,
    /// The fields of a FEN from the castling rights on. Without them whoever stands at home may castle.
    pub rights: Option<String>,
}

impl Default for Diagram {
    fn default() -> Diagram {
        Diagram { men: [None; 64], side_to_move: None, rights: None }
    }
}

impl Diagram {
    pub fn at(&mut self, square: Square) -> &mut Option<Piece> {
        &mut self.men[square.index()]
    }

    pub fn count(&self, fits: impl Fn(Piece) -> bool) -> usize {
        self.men.iter().flatten().filter(|&&piece| fits(piece)).count()
    }

    /// Takes its men from the first field of a FEN.
    pub fn fill(&mut self, field: &str) -> Result<(), Fault> {
        let mut ranks = Vec::new();
        for row in field.split('/').take(9) {
            let mut rank = Vec::new();
            for letter in row.chars().take(9) {
                if let Some(empty) = letter.to_digit(10) {
                    rank.extend(iter::repeat_n(None, empty as usize));
                } else {
                    let color = if letter.is_uppercase() { Color::White } else { Color::Black };
                    rank.push(Some(Piece { color, role: men::role(row, &letter.to_string())? }));
                }
            }
            ranks.push(rank);
        }
        let is_square = ranks.len() == 8 && ranks.iter().all(|rank| rank.len() == 8);
        match ranks.into_iter().rev().flatten().collect::<Vec<_>>().try_into() {
            Ok(men) if is_square => self.men = men,
            // The reader of FEN has the words for what is wrong.
            _ => drop(read_fen(&field.replace('S', "N").replace('s', "n"), Variant::STANDARD)?),
        }
        Ok(())
    }

    /// A king or a rook on one of `no_castling` has moved.
    pub fn position(
        &self,
        variant: Variant,
        beginner: Color,
        no_castling: &[Square],
    ) -> Result<Position, Fault> {
        let letters =
            |rank: &[Option<Piece>]| rank.iter().map(|man| man.map_or('1', Piece::letter)).collect();
        let ranks: Vec<String> = self.men.chunks(8).rev().map(letters).collect();
        let side = self.side_to_move.unwrap_or(beginner).pick('w', 'b');
        let fen = format!("{} {side} {}", ranks.join("/"), self.rights.as_deref().unwrap_or("KQkq"));
        let position = read_fen(&fen, variant)?;
        let board = position.board();
        let is_barred = |rook: Square| {
            no_castling.contains(&rook)
                || board.piece_at(rook).is_some_and(|rook| no_castling.contains(&board.king(rook.color)))
        };
        let rooks = position.castling_rooks().into_iter().filter(|&rook| !is_barred(rook)).collect();
        Ok(raw::RawPosition::with_castling_rooks(&position, rooks))
    }
}

fn read_fen(fen: &str, variant: Variant) -> Result<Position, Fault> {
    Position::from_fen(fen, variant).map_err(|error| error.to_string())
}
