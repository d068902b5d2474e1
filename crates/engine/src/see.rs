//! Static exchange evaluation (SEE) that knows of the push: whoever takes on a square can push away one
//! pawn that guards it, so a single unblocked pawn defends nothing.

use avalanche_rules::{
    Bitboard, Move, Position, Role,
    raw::{RawBoard, attacks},
};

#[inline(always)]
pub fn piece_value(role: Role) -> i32 {
    [100, 320, 330, 520, 1000, 10_000][role.index()]
}

/// The most that a move can win at once.
#[inline(always)]
pub fn gain(position: &Position, mv: Move) -> i32 {
    position.captured(mv).map_or(0, piece_value) + mv.promotion().map_or(0, piece_value)
}

/// Whether the captures on the move's square leave its side at least `threshold` ahead.
#[inline(always)]
pub fn see(position: &Position, mv: Move, threshold: i32) -> bool {
    let (board, square, us) = (position.board(), mv.to(), position.side_to_move());
    let Some(mover) = board.role_at(mv.from()).filter(|_| !mv.is_castling()) else { return threshold <= 0 };
    let promotion_gain = mv.promotion().map_or(0, |role| piece_value(role) - piece_value(Role::Pawn));
    // What the side that took last has to spare, if its piece is not taken back.
    let mut balance = position.captured(mv).map_or(0, piece_value) + promotion_gain - threshold;
    if balance < 0 {
        return false;
    }
    let (mut taker, mut at_risk) = (us, piece_value(mv.promotion().unwrap_or(mover)));
    let mut occupied = board.occupied() ^ mv.from() | square;
    let mut gone = Bitboard::of(mv.from());
    while balance < at_risk {
        let guards = attacks::pawn(taker, square) & board.pieces(!taker, Role::Pawn) & !gone;
        if let Some(pawn) = (guards & (!occupied).ahead(taker)).first()
            && !Bitboard::BACK_RANKS.contains(square)
        {
            gone |= pawn;
            occupied ^= Bitboard::of(pawn) | Bitboard::of(pawn).ahead(!taker);
        }
        let attackers = board.attackers_through(square, !taker, occupied) & !gone;
        let Some((role, from)) = least_valuable(position, attackers) else { break };
        (taker, balance, at_risk) = (!taker, at_risk - balance - 1, piece_value(role));
        occupied ^= from;
        gone |= from;
    }
    taker == us
}

#[inline(always)]
fn least_valuable(position: &Position, pieces: Bitboard) -> Option<(Role, Bitboard)> {
    if pieces.any() {
        for role in Role::ALL {
            if let Some(square) = (pieces & position.board().by_role(role)).first() {
                return Some((role, square.into()));
            }
        }
    }
    None
}

#[test]
fn only_a_blocked_pawn_or_a_second_one_defends() {
    for (fen, gain) in [
        ("4k3/8/3p4/4n3/8/8/8/K3R3", 320),
        ("4k3/8/3p4/3Pn3/8/8/8/K3R3", 320 - 520),
        ("4k3/8/3p1p2/4n3/8/8/8/K3R3", 320 - 520),
        ("1b2k3/8/3p4/4n3/8/8/8/K3R3", 320 - 520),
        ("1b2k3/8/3p4/4n3/8/8/4R3/K3R3", 320 - 520 + 330),
    ] {
        let position = Position::from_fen(fen, Default::default()).unwrap();
        let mv = position.find_move(&"Rxe5".parse().unwrap()).unwrap();
        assert!(see(&position, mv, gain) && !see(&position, mv, gain + 1), "{fen}");
    }
}
