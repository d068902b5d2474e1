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
    let pawns = |side| board.pieces(side, Role::Pawn);
    let by_pawns = |side| attacks::pawns(side, pawns(side));
    // Nearly always a king can get at a pawn, so that is asked first.
    let mut kings = [Bitboard::EMPTY; 2];
    for us in Color::ALL {
        let (king, closed) = (board.pieces(us, Role::King), pawns(us) | by_pawns(!us));
        let Some(reached) = reach(Role::King, king, closed, pawns(!us)) else { return false };
        kings[us.index()] = reached;
    }
    Color::ALL.into_iter().all(|us| {
        let (targets, guarded) = (pawns(!us) | kings[(!us).index()], by_pawns(!us));
        let movers = [
            (Role::Knight, board.by_role(Role::Knight)),
            (Role::Bishop, board.diagonal_sliders()),
            (Role::Rook, board.straight_sliders()),
        ];
        (guarded & pawns(us)).is_empty()
            && movers.into_iter().all(|(role, pieces)| {
                reach(role, pieces & board.by_color(us), pawns(us), targets | guarded).is_some()
            })
    })
}

/// The squares that pieces could ever stand or take on while the pawns stay where they are, unless one is a target.
fn reach(role: Role, pieces: Bitboard, closed: Bitboard, targets: Bitboard) -> Option<Bitboard> {
    let (mut reached, mut waiting) = (pieces, pieces);
    while let Some(square) = waiting.first() {
        if (reached & targets).any() {
            return None;
        }
        let new = attacks::piece(Color::White, role, square, Bitboard::FULL) & !closed & !reached;
        (reached, waiting) = (reached | new, waiting ^ square | new);
    }
    Some(reached)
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
