use std::{fmt, mem, str::FromStr};

use arrayvec::ArrayString;

use crate::{
    Bitboard, Board, Color, Piece, Position, Role, Square, Variant, attacks, castling::king_home,
    excerpt::quoted,
};

/// Why a FEN was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum FenError {
    #[error("the FEN is empty")]
    Empty,
    #[error("the board needs 8 ranks separated by /, but has {count}")]
    #[non_exhaustive]
    RankCount { count: usize },
    #[error("rank {rank} needs 8 squares, but has {count}")]
    #[non_exhaustive]
    RankLength { rank: u8, count: usize },
    #[error("{letter:?} on rank {rank} is not a piece or a number of empty squares")]
    #[non_exhaustive]
    UnknownPiece { rank: u8, letter: char },
    #[error("the side to move must be w or b, not \"{text}\"")]
    #[non_exhaustive]
    SideToMove { text: String },
    #[error("the castling rights must be -, letters of KQkq or rook files, not \"{text}\"")]
    #[non_exhaustive]
    Castling { text: String },
    #[error("the en passant field must be - or a square, not \"{text}\"")]
    #[non_exhaustive]
    EnPassant { text: String },
    #[error("the halfmove clock must be a number from 0 to 65535, not \"{text}\"")]
    #[non_exhaustive]
    HalfmoveClock { text: String },
    #[error("the move number must be a number from 1 to 4294967295, not \"{text}\"")]
    #[non_exhaustive]
    MoveNumber { text: String },
    #[error("a FEN has six fields, but \"{text}\" follows them")]
    #[non_exhaustive]
    ExtraField { text: String },
    #[error("{color} needs one king, but has {count}")]
    #[non_exhaustive]
    KingCount { color: Color, count: usize },
    #[error("the kings stand side by side")]
    KingsTouch,
    #[error("{color} has {count} men, and may have 16 at most")]
    #[non_exhaustive]
    TooManyMen { color: Color, count: usize },
    #[error("{color} has {count} pawns, and may have 8 at most")]
    #[non_exhaustive]
    TooManyPawns { color: Color, count: usize },
    #[error(
        "the pawn on {square} is on a back rank, where only a pawn of the side to move, just pushed to its \
         last rank, may stand"
    )]
    #[non_exhaustive]
    PawnOnBackRank { square: Square },
    #[error("two pawns wait for a choice on the last rank, but a turn pushes only one")]
    TwoChoices,
}

impl Position {
    /// Reads a FEN. Missing trailing fields take their defaults, and rights that cannot be used are dropped.
    /// EPD is read too: its operations `hmvc` and `fmvn` give the counters, and the others are skipped.
    ///
    /// # Errors
    ///
    /// The text is no FEN, or no game could go on from its board.
    pub fn from_fen(fen: &str, variant: Variant) -> Result<Position, FenError> {
        let (fen, operations) = split_epd(fen.trim_start_matches('\u{feff}'));
        let mut fields = fen.split_whitespace();
        let board = read_board(fields.next().ok_or(FenError::Empty)?)?;
        let side_to_move = match fields.next().unwrap_or("w") {
            "w" | "W" => Color::White,
            "b" | "B" => Color::Black,
            other => return Err(FenError::SideToMove { text: quoted(other) }),
        };
        let mut position = Position::from_board(variant, board, side_to_move)?;
        position.castling = read_castling(&board, variant, dashed(fields.next()))?;
        position.en_passant = read_en_passant(&position, dashed(fields.next()))?;
        position.drop_idle_en_passant();
        let [halfmoves, fullmoves] =
            ["hmvc", "fmvn"].map(|opcode| fields.next().or(operand(operations, opcode)));
        position.halfmoves = read_number(halfmoves, 0, |text| FenError::HalfmoveClock { text })?;
        position.fullmoves = read_number(fullmoves, 1, |text| FenError::MoveNumber { text })?.max(1);
        fields.next().map_or(Ok(position), |extra| Err(FenError::ExtraField { text: quoted(extra) }))
    }

    pub(crate) fn from_board(
        variant: Variant,
        board: Board,
        side_to_move: Color,
    ) -> Result<Position, FenError> {
        for color in Color::ALL {
            let count = |role| board.pieces(color, role).len();
            if count(Role::King) != 1 {
                return Err(FenError::KingCount { color, count: count(Role::King) });
            } else if count(Role::Pawn) > 8 {
                return Err(FenError::TooManyPawns { color, count: count(Role::Pawn) });
            } else if board.by_color(color).len() > 16 {
                return Err(FenError::TooManyMen { color, count: board.by_color(color).len() });
            }
        }
        let pending = board.pieces(side_to_move, Role::Pawn) & Bitboard::rank(side_to_move.pick(7, 0));
        if attacks::king(board.king(Color::White)).contains(board.king(Color::Black)) {
            Err(FenError::KingsTouch)
        } else if let Some(square) = (board.by_role(Role::Pawn) & Bitboard::BACK_RANKS & !pending).first() {
            Err(FenError::PawnOnBackRank { square })
        } else if pending.several() {
            Err(FenError::TwoChoices)
        } else {
            Ok(Position::bare(variant, board, side_to_move))
        }
    }

    /// Writes all six fields of the FEN.
    pub fn fen(&self) -> String {
        format!("{} {} {}", self.epd(), self.halfmoves, self.fullmoves)
    }

    /// The FEN without its two counters. It is the same for positions that count as a repetition, so it can
    /// name one in a database.
    pub fn epd(&self) -> String {
        let mut castling = String::new();
        for color in Color::ALL {
            let rooks: Vec<Square> = (self.castling & self.board.by_color(color)).into_iter().collect();
            for rook in rooks.into_iter().rev() {
                let corner = if rook.file() == 7 { 'k' } else { 'q' };
                let letter = if self.variant.is_960() { rook.file_letter() } else { corner };
                castling.push(color.pick(letter.to_ascii_uppercase(), letter));
            }
        }
        format!(
            "{} {} {} {}",
            self.board,
            self.side_to_move.pick('w', 'b'),
            if castling.is_empty() { "-" } else { &castling },
            self.en_passant.map_or("-".into(), |square| square.to_string()),
        )
    }
}

/// The fields of a FEN, and the operations of EPD that follow them, such as `bm e4; id "One";`.
pub fn split_epd(text: &str) -> (&str, &str) {
    let Some((head, _)) = text.split_once(';') else { return (text, "") };
    let mut rest = head.trim_start();
    for index in 0..6 {
        if index < 4 || !rest.starts_with(char::is_alphabetic) {
            rest = rest.trim_start_matches(|character: char| !character.is_whitespace()).trim_start();
        }
    }
    // What begins with no opcode, such as a move number, stays with the fields and is refused there.
    let opcode = rest.split_whitespace().next().unwrap_or_default();
    let is_opcode = opcode.starts_with(char::is_alphabetic)
        && opcode.chars().all(|character| character.is_ascii_alphanumeric() || character == '_');
    let operations = if is_opcode { rest } else { "" };
    text.split_at(head.len() - operations.len())
}

fn operand<'a>(operations: &'a str, opcode: &str) -> Option<&'a str> {
    let unquoted = operations.split('"').step_by(2);
    unquoted.flat_map(|text| text.split(';')).find_map(|text| Some(text.trim().strip_prefix(opcode)?.trim()))
}

/// A field that is missing or a dash, as typed or as a word processor leaves it, is empty.
fn dashed(field: Option<&str>) -> &str {
    field.filter(|text| !matches!(*text, "-" | "–" | "—" | "−")).unwrap_or_default()
}

fn read_board(text: &str) -> Result<Board, FenError> {
    let count = text.split('/').count();
    if count != 8 {
        return Err(FenError::RankCount { count });
    }
    let mut board = Board::EMPTY;
    for (rank, row) in (1..=8).rev().zip(text.split('/')) {
        let mut count = 0;
        for letter in row.chars() {
            if let Some(empty @ 1..) = letter.to_digit(10) {
                count += empty as usize;
                continue;
            }
            let piece = Piece::from_letter(letter).ok_or(FenError::UnknownPiece { rank, letter })?;
            if count < 8 {
                board.put(piece.color, piece.role, Square::at(count as u8, rank - 1));
            }
            count += 1;
        }
        if count != 8 {
            return Err(FenError::RankLength { rank, count });
        }
    }
    Ok(board)
}

fn read_castling(board: &Board, variant: Variant, text: &str) -> Result<Bitboard, FenError> {
    let mut rights = Bitboard::EMPTY;
    for letter in text.chars() {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        let (home, king) = (Bitboard::rank(color.pick(0, 7)), board.king(color));
        let mut rooks = board.pieces(color, Role::Rook) & home;
        if !variant.is_960() {
            rooks &= Bitboard::file(0) | Bitboard::file(7);
        }
        let rook = match letter.to_ascii_lowercase() {
            'k' => rooks.into_iter().last().filter(|&rook| rook > king),
            'q' => rooks.first().filter(|&rook| rook < king),
            file @ 'a'..='h' => (rooks & Bitboard::file(file as u8 - b'a')).first(),
            _ => return Err(FenError::Castling { text: quoted(text) }),
        };
        let king_in_place =
            if variant.is_960() { home.contains(king) } else { king == king_home(variant, color) };
        if let Some(rook) = rook
            && king_in_place
            && (rights & home).into_iter().all(|other| (other > king) != (rook > king))
        {
            rights |= rook;
        }
    }
    Ok(rights)
}

fn read_en_passant(position: &Position, text: &str) -> Result<Option<Square>, FenError> {
    if text.is_empty() {
        return Ok(None);
    }
    let ep_square: Square = text.parse().map_err(|_| FenError::EnPassant { text: quoted(text) })?;
    let (us, board) = (position.side_to_move, &position.board);
    let follows_double_advance = ep_square.relative_rank(us) == 5
        && board.pieces(!us, Role::Pawn).contains(ep_square.forward(!us))
        && (board.occupied() & (Bitboard::of(ep_square) | ep_square.forward(us))).is_empty();
    Ok((follows_double_advance && position.variant.has_en_passant()).then_some(ep_square))
}

fn read_number<T: FromStr>(
    field: Option<&str>,
    default: T,
    error: fn(String) -> FenError,
) -> Result<T, FenError> {
    match dashed(field) {
        "" => Ok(default),
        text => text.parse().map_err(|_| error(quoted(text))),
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // In one piece, since a server writes a dozen of these for each turn.
        let mut text = ArrayString::<{ 8 * 9 }>::new();
        for rank in (0..8).rev() {
            let mut empty = 0;
            let pieces = (0..8).map(|file| self.piece_at(Square::at(file, rank)).map(Piece::letter));
            for letter in pieces.chain([Some('/')]) {
                let Some(letter) = letter else {
                    empty += 1;
                    continue;
                };
                if empty > 0 {
                    text.push(char::from(b'0' + mem::take(&mut empty)));
                }
                text.push(letter);
            }
        }
        f.write_str(&text[..text.len() - 1])
    }
}
