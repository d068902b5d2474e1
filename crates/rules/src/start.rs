use crate::{Bitboard, Board, Color, Position, Role, Square, Variant};

/// The number of the orthodox array among the 960.
const ORTHODOX: u16 = 518;

/// The back rank with this Scharnagl number.
fn array(number: u16) -> [Role; 8] {
    let number = usize::from(number);
    let (first_knight, second_knight) =
        (0..5).flat_map(|a| (a + 1..5).map(move |b| (a, b))).nth(number / 96).unwrap_or((0, 1));
    let mut roles = vec![Role::Rook, Role::King, Role::Rook];
    roles.insert(first_knight, Role::Knight);
    roles.insert(second_knight, Role::Knight);
    roles.insert(number / 16 % 6, Role::Queen);
    let (light, dark) = (number % 4 * 2 + 1, number / 4 % 4 * 2);
    roles.insert(light.min(dark), Role::Bishop);
    roles.insert(light.max(dark), Role::Bishop);
    std::array::from_fn(|file| roles[file])
}

impl Position {
    /// The start of a variant. For the 960 variants this is the orthodox array: see
    /// [`shuffled`](Position::shuffled) for the others.
    pub fn start(variant: Variant) -> Position {
        let white = array(ORTHODOX);
        let mut black = white;
        if variant.is_reversed() {
            black.swap(3, 4);
        }
        Position::from_arrays(variant, [white, black])
    }

    /// A start of a 960 variant, from each side's Chess960 number (0 to 959; 518 is orthodox).
    /// There is none for a larger number or another variant.
    pub fn shuffled(variant: Variant, white: u16, black: u16) -> Option<Position> {
        (variant.is_960() && white.max(black) < 960)
            .then(|| Position::from_arrays(variant, [array(white), array(black)]))
    }

    fn from_arrays(variant: Variant, arrays: [[Role; 8]; 2]) -> Position {
        let mut board = Board::EMPTY;
        for (color, roles) in Color::ALL.into_iter().zip(arrays) {
            for (file, role) in (0..).zip(roles) {
                board.put(color, role, Square::at(file, color.pick(0, 7)));
                board.put(color, Role::Pawn, Square::at(file, color.pick(1, 6)));
            }
        }
        Position { castling: board.by_role(Role::Rook), ..Position::bare(variant, board, Color::White) }
    }

    /// Move 1, with no right to castle or to capture en passant.
    pub(crate) fn bare(variant: Variant, board: Board, side_to_move: Color) -> Position {
        let castling = Bitboard::EMPTY;
        Position { board, castling, fullmoves: 1, halfmoves: 0, en_passant: None, side_to_move, variant }
    }
}

impl Default for Position {
    fn default() -> Position {
        Position::start(Variant::STANDARD)
    }
}
