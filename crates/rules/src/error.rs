use crate::{Bitboard, Color, Piece, Role, Square};

/// Why a turn, or one of its steps, was refused. Each message is a sentence for a player, and safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum TurnError {
    #[error("the game is over")]
    GameOver,
    #[error("\"{text}\" is not a turn: write the move, a slash and where the pushed pawn lands, as in e4/f6")]
    Unreadable { text: String },
    #[error("\"{text}\" is not a push: write the square that the pawn lands on, as in f6")]
    UnreadablePush { text: String },
    #[error("\"{text}\" is not a choice: write the piece, an @ and the pawn's square, as in Q@e1")]
    #[non_exhaustive]
    UnreadableChoice { text: String },

    #[error("the pawn on {square} must first become a queen, rook, bishop or knight, as in Q@{square}")]
    #[non_exhaustive]
    ChoiceNeeded { square: Square },
    #[error("no pawn is waiting for a choice")]
    NoChoice,
    #[error("a pawn cannot become a {role}")]
    #[non_exhaustive]
    CannotBecome { role: Role },
    #[error("the pawn's owner chooses what it becomes, in their own turn")]
    ChoiceIsTheOwners,
    #[error("the pawn cannot become both a {first} and a {second}")]
    TwoChoices { first: Role, second: Role },
    #[error("the choice does not end the game, so a move must follow it")]
    MoveNeeded,

    #[error("{text} is not a legal move")]
    #[non_exhaustive]
    IllegalMove { text: String },
    #[error("{text} is not legal: {color} has no {role} that can go to {to}")]
    #[non_exhaustive]
    NoPieceReaches { text: String, color: Color, role: Role, to: Square },
    #[error("{text} is not legal: {color}'s {role} already stands on {square}")]
    #[non_exhaustive]
    OwnPieceThere { text: String, color: Color, role: Role, square: Square },
    #[error("{text} is not legal: {}'s {} on {square} is in the way of the {role} on {from}", .obstacle.color, .obstacle.role)]
    #[non_exhaustive]
    PieceInTheWay { text: String, role: Role, from: Square, obstacle: Piece, square: Square },
    #[error("{text} is not legal: {color} has no piece on {from}")]
    #[non_exhaustive]
    NoPieceThere { text: String, color: Color, from: Square },
    #[error("{text} would leave {color}'s king in check")]
    #[non_exhaustive]
    KingInCheck { text: String, color: Color },
    #[error("{text} is not legal: {color} cannot castle that way now")]
    #[non_exhaustive]
    CannotCastle { text: String, color: Color },
    #[error("{text} is ambiguous: it could be {}", .moves.join(" or "))]
    #[non_exhaustive]
    AmbiguousMove { text: String, moves: Vec<String> },
    #[error("{text} promotes, so name the piece, as in {text}=Q")]
    #[non_exhaustive]
    PromotionNeeded { text: String },

    /// `targets` are the squares on which a pushed pawn could land.
    #[error("{text} needs a push: {}", one_of(*.targets))]
    #[non_exhaustive]
    PushNeeded { text: String, targets: Bitboard },
    #[error("the pawn on {square} is blocked")]
    #[non_exhaustive]
    PawnBlocked { square: Square },
    #[error("{owner} has no pawn on {square}")]
    #[non_exhaustive]
    NotTheirPawn { owner: Color, square: Square },
    #[error("{owner} has no pawn that can be pushed to {to}")]
    #[non_exhaustive]
    NoPawnToPush { owner: Color, to: Square },
    #[error("a push moves a pawn one square straight ahead, so not from {from} to {to}")]
    #[non_exhaustive]
    NotOneStep { from: Square, to: Square },
    #[error("in the balanced game White's first turn has no push")]
    BalancedRule,
}

fn one_of(squares: Bitboard) -> String {
    let mut names: Vec<String> = squares.into_iter().map(|square| square.to_string()).collect();
    names.sort();
    format!("{}{}", if squares.several() { "one of " } else { "" }, names.join(", "))
}
