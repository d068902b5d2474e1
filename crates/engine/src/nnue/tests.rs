//! The vector code for the threat features, against the rules.

use avalanche_rules::{
    Bitboard, Board, Color, Position, Role, Square, Variant,
    raw::{self, RawBoard, RawPosition, attacks},
};
use fearless_simd::{Level, dispatch};

use super::{
    attack_info::AttackInfo,
    threats::{self, ActiveFeatures, PIECE_STATES, SIDE_ROWS, STATES, THREAT_FEATURES},
};

/// The positions of seeded random games, with any choice made.
fn positions() -> Vec<Position> {
    let (mut rng, mut positions) = (fastrand::Rng::with_seed(1977), Vec::new());
    for variant in (0..5).flat_map(|_| Variant::all()) {
        let mut position =
            Position::shuffled(variant, rng.u16(..960), 518).unwrap_or(Position::start(variant));
        for _ in 0..100 {
            positions.extend(Some(position).filter(|position| position.pushed_to_last_rank().is_none()));
            let mut successors = Vec::new();
            position.for_each_turn(|_, next| successors.extend((!next.is_self_check()).then_some(*next)));
            let Some(next) = rng.choice(successors) else { break };
            position = next;
        }
    }
    positions
}

fn threats_of(position: &Position) -> ActiveFeatures {
    dispatch!(Level::new(), simd => threats::active(simd, &AttackInfo::of(simd, position.board()), position.side_to_move()))
}

fn is_firmly_attacked(board: &Board, square: Square, side: Color) -> bool {
    let attackers = board.attackers(square, side);
    attackers.several() || (attackers & !board.pushable_pawns(side)).any()
}

#[test]
fn the_attack_info_has_the_attacks_and_blockers_that_the_rules_find() {
    for position in positions() {
        let board = position.board();
        let (attack_maps, blockers) = dispatch!(Level::new(), simd => {
            let info = AttackInfo::of(simd, board);
            (info.attack_maps(), [info.blockers[0], info.blockers[1].swap_bytes()])
        });
        for side in Color::ALL {
            let (attacked, king) = (attack_maps[side.index()], board.king(side));
            let firm = Bitboard::FULL.into_iter().filter(|&square| is_firmly_attacked(board, square, side));
            assert_eq!(attacked.firm, firm.collect(), "{position:?}");
            assert_eq!(attacked.by_pushable_pawn, attacks::pawns(side, board.pushable_pawns(side)));
            let (checks, expected) = board.slider_checks_and_blockers(side);
            if checks.is_empty() && board.checkers(!side).is_empty() {
                let expected = expected & !(Bitboard::file(king.file()) & board.by_role(Role::Pawn));
                assert_eq!(Bitboard(blockers[side.index()]), expected, "{position:?}");
            }
        }
    }
}

#[test]
fn each_threat_feature_keeps_to_its_own_rows() {
    for position in positions() {
        for (place, &row) in threats_of(&position).as_flattened().iter().enumerate() {
            let (row, feature, side) = (row as usize, place / 2, Color::ALL[place % 2]);
            assert!(row < THREAT_FEATURES);
            assert_eq!(row < SIDE_ROWS, side == position.side_to_move(), "{position:?}");
            let owner = match (row % SIDE_ROWS).checked_sub(PIECE_STATES) {
                Some(state) => 8 + state / STATES,
                None => feature / 4 * 4 + row % SIDE_ROWS / (PIECE_STATES / 4),
            };
            assert_eq!(owner, feature, "{position:?}");
        }
    }
}

#[test]
fn the_threat_features_are_the_same_with_the_colours_exchanged() {
    for position in positions() {
        let pieces = position.board().iter().map(|(square, piece)| {
            (raw::square(square.index() as u8 ^ 56), avalanche_rules::Piece { color: !piece.color, ..piece })
        });
        let exchanged = raw::position_of(position.variant(), pieces, !position.side_to_move()).unwrap();
        let [mut before, mut after] = [position, exchanged].map(|position| threats_of(&position).concat());
        before.sort_unstable();
        after.sort_unstable();
        assert_eq!(before, after, "{position:?}");
    }
}

/// The state of one of White's groups, by its place in [`threats::active`].
fn state(fen: &str, feature: usize) -> usize {
    let row =
        threats_of(&Position::from_fen(fen, Variant::STANDARD).unwrap()).as_flattened()[2 * feature] as usize;
    row.checked_sub(PIECE_STATES).map_or(row % (PIECE_STATES / 4), |state| state % STATES)
}

#[test]
fn each_threat_feature_has_the_state_that_the_board_shows() {
    for (what, fen, feature, expected) in [
        (
            "an attacked knight with eight moves, whose pawn can be pushed away",
            "k3r3/8/8/8/4N3/3P4/8/K7",
            0,
            9 << 4 | 2,
        ),
        ("the same with the pawn blocked, so that it defends", "k3r3/8/8/8/3pN3/3P4/8/K7", 0, 8 << 4 | 2 | 1),
        ("no bishop", "k7/8/8/8/8/8/8/K6R", 1, 0),
        ("the first of nine queens", "6bk/6pp/8/8/8/QQQ5/QQQ5/QQQ1K3", 3, 11 << 4 | 1),
        ("one flight, and two squares attacked and unguarded", "1r5k/8/8/8/8/8/8/K7", 8, 1 | 2 << 2 | 2 << 5),
        ("a rook beside the king, and a knight pinned on the file", "4r2k/8/8/8/8/8/4N3/4K3", 9, 4 | 64),
        ("a safe check by a rook, with three flights", "7k/3r4/8/8/8/8/8/K7", 10, 4 | 3 << 4),
        ("a shield that can be taken or pushed away", "7k/8/8/8/1b6/8/3P4/4K3", 11, 1 | 2 | 16 | 64),
        ("pushes that are harmless, check and promote", "7k/p7/8/8/8/3p4/7p/4K3", 12, 1 | 8 | 16),
        ("three pushes until a block, and five to promotion", "7k/p7/7p/8/8/P7/8/4K3", 13, 3 | 3 << 4),
        ("two pawns of ours and one of theirs at the king", "7k/8/8/8/8/7p/5P1P/6K1", 14, 2 | 1 << 2),
        ("a guarded last rank before a runner", "7k/8/8/p7/8/8/8/1R4K1", 15, 1),
        ("their leader, attacked, one step from a guarded square", "7k/8/8/p7/8/8/5p2/6K1", 16, 4 | 32),
        ("their second pawn, far off", "7k/8/8/p7/8/8/5p2/7K", 17, 3),
        ("their third pawn, blocked", "7k/8/8/8/p7/N7/4pp2/7K", 18, 2 | 16),
        ("a loose pawn that a pawn attacks", "7k/8/8/3p4/4P3/8/8/K7", 19, 1 | 1 << 2),
    ] {
        assert_eq!(state(fen, feature), expected, "{what}");
    }
}
