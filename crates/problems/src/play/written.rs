//! The written form of folded turns.

use avalanche_rules::{Bitboard, Position, Role, Square};

use super::fold::{Folded, Forced, Pushes};

/// Each with its text. Where all four choices go on alike, the first stands for them, as in `~@g1/Kb6`.
pub fn all<'a>(
    position: &Position,
    turns: impl IntoIterator<Item = &'a Folded>,
) -> Vec<(&'a Folded, String)> {
    let turns: Vec<_> = turns.into_iter().map(|turn| (turn, one(position, turn))).collect();
    let folded = |(index, (turn, text)): (usize, &(&'a Folded, String))| {
        if turn.choice.is_none() {
            return Some((*turn, text.clone()));
        }
        let is_alike = |other: &&(&Folded, String)| other.0.mv == turn.mv && other.1[1..] == text[1..];
        if turns.iter().filter(is_alike).count() < Role::PROMOTIONS.len() {
            return Some((*turn, text.clone()));
        }
        let is_first = !turns[..index].iter().any(|other| is_alike(&other));
        is_first.then(|| (*turn, format!("~{}", &text[1..])))
    };
    turns.iter().enumerate().filter_map(folded).collect()
}

/// `Qa1/h6#`; `/h6|g6` for several pushes, `/~` for any safe one, and `/~(not f6)` for all but some.
fn one(position: &Position, turn: &Folded) -> String {
    let chosen = position.after_choice(turn.choice).unwrap_or(*position);
    let landings = |pawns: Bitboard| {
        let mut squares: Vec<Square> = pawns.ahead(!position.side_to_move()).into_iter().collect();
        squares.sort_by_key(|square| square.file());
        squares.iter().map(Square::to_string).collect::<Vec<_>>().join("|")
    };
    let push = match turn.pushes {
        Pushes::Any(Forced(Some(pawn))) => pawn.map(|pawn| landings(pawn.into())),
        Pushes::Any(Forced(None)) => Some("~".into()),
        Pushes::AllBut(pawns) => Some(format!("~(not {})", landings(pawns))),
        Pushes::Only(pawns) => Some(landings(pawns)),
    };
    let steps = [
        turn.choice.map(|choice| choice.to_string()),
        turn.mv.and_then(|mv| chosen.write_move(mv).ok()),
        push,
    ];
    steps.into_iter().flatten().collect::<Vec<_>>().join("/") + turn.mark
}
