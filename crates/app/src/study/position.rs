//! One position: whether it is legal, and what its diagram shows.

use avalanche_rules::{Color, Game, Position};

use crate::{
    Result,
    position::{PositionQuery, read_variant},
};

requests! {
    pub struct DiagramQuery {
        pub variant: Option<String>,
        /// The position before `turn`.
        pub fen: Option<String>,
        pub turn: Option<String>,
        pub flip: Option<bool>,
    }
}

answers! {
    #[derive(Default)]
    pub struct Legality {
        /// The position as the rules read it. Null if they refuse it.
        pub fen: Option<String>,
        /// Why no turn can be played in it.
        pub problem: Option<String>,
        pub remarks: Vec<String>,
    }
}

/// A position that is refused is an ordinary answer: the editor passes through many.
pub fn legality(query: PositionQuery) -> Result<Legality> {
    let variant = read_variant(query.variant.as_deref())?.unwrap_or_default();
    let fen = query.fen.unwrap_or_else(|| Position::start(variant).fen());
    Ok(match Position::from_fen(&fen, variant) {
        Ok(position) => Legality {
            fen: Some(position.fen()),
            problem: problem(&position),
            remarks: remarks(&position, &fen),
        },
        Err(error) => Legality { problem: Some(error.to_string()), ..Legality::default() },
    })
}

fn problem(position: &Position) -> Option<String> {
    let (side, other) = (position.side_to_move(), !position.side_to_move());
    if position.is_self_check() {
        return Some(format!(
            "{other}'s king is in check with {side} to move, so {other} has already lost by self-check. \
             Should it be {other}'s turn?"
        ));
    }
    position.outcome().map(|outcome| format!("the game is already over: {outcome}"))
}

fn remarks(position: &Position, fen: &str) -> Vec<String> {
    let field = |index| fen.split_whitespace().nth(index).unwrap_or_default();
    let rights = field(2).chars().filter(char::is_ascii_alphabetic).count();
    let mut remarks = Vec::new();
    remarks.extend(position.pending_choice().map(|square| {
        format!(
            "The pawn on {square} has just been pushed, so {} begins with a choice.",
            position.side_to_move()
        )
    }));
    if rights > position.castling_rooks().len() {
        remarks.push("Castling is dropped where the king or the rook is not in its place.".into());
    }
    if field(3).starts_with(char::is_alphabetic) && position.en_passant().is_none() {
        remarks.push("The en passant square is dropped, since no pawn can capture there.".into());
    }
    remarks
}

/// The game to draw, and the side at the bottom.
pub fn diagram(DiagramQuery { variant, fen, turn, flip }: DiagramQuery) -> Result<(Game, Color)> {
    let game = PositionQuery { variant, fen, turns: turn.map(|turn| vec![turn]) }.game()?;
    Ok((game, if flip == Some(true) { Color::Black } else { Color::White }))
}
