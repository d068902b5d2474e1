//! Dead positions behind a wall of blocked pawns, where the network sees only the material.

use avalanche_rules::{
    Bitboard, Board, Color, Position, Role,
    raw::{RawBoard, attacks},
};

/// Whether no pawn can ever move or be taken, and no king be checked.
#[inline(always)]
pub fn is_dead(position: &Position) -> bool {
    let board = position.board();
    let (white, black) = (board.pieces(Color::White, Role::Pawn), board.pieces(Color::Black, Role::Pawn));
    let pawns = white | black;
    white.ahead(Color::White) & !pawns == Bitboard::EMPTY
        && black.ahead(Color::Black) & !pawns == Bitboard::EMPTY
        && white.several()
        && position.en_passant().is_none()
        && is_sealed(board)
}

#[cold]
fn is_sealed(board: &Board) -> bool {
    let [white, black] = Color::ALL.map(|side| Reach::of(board, side));
    let is_harmless = |us: &Reach, them: &Reach| {
        (us.by_pawns & (them.pawns | them.pieces)).is_empty()
            && (us.pieces & (them.pawns | them.king)).is_empty()
            && (us.king & them.pawns).is_empty()
    };
    is_harmless(&white, &black) && is_harmless(&black, &white)
}

/// The squares that one side could ever stand or take on, while the pawns stay where they are.
struct Reach {
    pawns: Bitboard,
    by_pawns: Bitboard,
    pieces: Bitboard,
    king: Bitboard,
}

impl Reach {
    fn of(board: &Board, us: Color) -> Reach {
        let (ours, pawns) = (board.by_color(us), board.pieces(us, Role::Pawn));
        let guarded = attacks::pawns(!us, board.pieces(!us, Role::Pawn));
        let flood = |role: Role, start: Bitboard, closed: Bitboard| {
            let (mut reached, mut waiting) = (start, start);
            while let Some(square) = waiting.first() {
                let new = attacks::piece(us, role, square, Bitboard::FULL) & !closed & !reached;
                (reached, waiting) = (reached | new, waiting ^ square | new);
            }
            reached
        };
        Reach {
            pawns,
            by_pawns: attacks::pawns(us, pawns),
            pieces: flood(Role::Knight, ours & board.by_role(Role::Knight), pawns)
                | flood(Role::Bishop, ours & board.diagonal_sliders(), pawns)
                | flood(Role::Rook, ours & board.straight_sliders(), pawns),
            king: flood(Role::King, board.pieces(us, Role::King), pawns | guarded),
        }
    }
}

#[test]
fn a_wall_is_dead_only_where_nothing_can_pass_or_be_given_up() {
    for (placement, dead) in [
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/1B1BKB2", true),
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3", true),
        ("4k3/8/8/1p2p2p/1P2P2P/8/8/4K3", true),
        ("4kb2/8/8/p1p1p1p1/P1P1P1P1/8/8/1B2K3", true),
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/2B1K3", false),
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/R3K3", false),
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/1N2K3", false),
        ("4k3/8/8/p1p1p3/P1P1P3/8/8/4K3", false),
        ("4k3/8/8/p1p1ppp1/P1P1PPP1/8/8/4K3", false),
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/P7/4K3", false),
        ("B3k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3", false),
    ] {
        let position = Position::from_fen(placement, Default::default()).unwrap();
        assert_eq!(is_dead(&position), dead, "{placement}");
    }
}
