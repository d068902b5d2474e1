//! How the pawns stand for pushing, were no piece to move.

use avalanche_rules::{
    Bitboard, Board, Color, Position, Role, Square, Variant,
    raw::{self, RawPosition, attacks},
};

use super::basic::{BySide, SquareName};

unit_enums! {
    pub enum PushState { Safe, Losing, Blocked }
}

answers! {
    pub struct PawnNote {
        pub square: SquareName,
        pub push: PushState,
        /// It is the only pawn that guards one of its own men, and can be pushed away.
        pub defends_nothing: bool,
        /// Its steps to the last rank, if no enemy pawn is in its way.
        pub steps: Option<u8>,
    }

    /// What one side has to push.
    pub struct PushSupply {
        pub safe: usize,
        /// The pushes that it can make before it must promote a pawn, unless all come to be blocked by pawns.
        pub before_promotion: Option<usize>,
    }

    pub struct PawnNotes {
        pub pawns: Vec<PawnNote>,
        /// By the side that pushes.
        pub supply: BySide<PushSupply>,
    }
}

/// There are none while a choice is pending.
pub fn pawn_notes(position: &Position) -> Option<PawnNotes> {
    let board = position.board();
    let safe_pushes = |pusher| {
        let position = raw::position_of(Variant::STANDARD, board.iter(), pusher).ok()?;
        position.pending_choice().is_none().then(|| position.skip_move().safe_pushes())
    };
    let safe = [safe_pushes(Color::White)?, safe_pushes(Color::Black)?];
    let pawns = Color::ALL.into_iter().flat_map(|owner| {
        board
            .pieces(owner, Role::Pawn)
            .into_iter()
            .map(move |pawn| note(board, owner, pawn, safe[(!owner).index()]))
    });
    let supply = BySide::from_fn(|pusher| PushSupply {
        safe: safe[pusher.index()].len(),
        before_promotion: before_promotion(board, !pusher),
    });
    Some(PawnNotes { pawns: pawns.collect(), supply })
}

fn note(board: &Board, owner: Color, pawn: Square, safe: Bitboard) -> PawnNote {
    let push = match (safe.contains(pawn), board.pushable_pawns(owner).contains(pawn)) {
        (true, _) => PushState::Safe,
        (false, true) => PushState::Losing,
        (false, false) => PushState::Blocked,
    };
    let others = attacks::pawns(owner, board.pieces(owner, Role::Pawn) ^ pawn);
    let wards = attacks::pawn(owner, pawn) & board.by_color(owner) & !board.by_role(Role::King) & !others;
    let rank = pawn.relative_rank(owner);
    let mut rivals = (board.pieces(!owner, Role::Pawn) & Bitboard::file(pawn.file())).into_iter();
    PawnNote {
        square: SquareName(pawn),
        push,
        defends_nothing: push == PushState::Safe && wards.any(),
        steps: rivals.all(|rival| rival.relative_rank(owner) < rank).then_some(7 - rank),
    }
}

fn before_promotion(board: &Board, owner: Color) -> Option<usize> {
    let (mut pawns, walls, mut pushes) =
        (board.pieces(owner, Role::Pawn), board.pieces(!owner, Role::Pawn), 0);
    loop {
        let reached = pawns.ahead(owner) & !(pawns | walls | Bitboard::BACK_RANKS);
        if reached.is_empty() {
            return (pawns.ahead(owner) & Bitboard::BACK_RANKS).any().then_some(pushes);
        }
        pawns ^= reached | reached.ahead(!owner);
        pushes += reached.len();
    }
}

#[test]
fn each_pawn_is_described_as_the_pusher_meets_it() {
    let notes = |fen| pawn_notes(&Position::from_fen(fen, Variant::STANDARD).unwrap());
    let PawnNotes { pawns, supply } = notes("4k3/7p/3p4/p3n3/P4p2/7P/4K3/8 w").unwrap();
    let described: Vec<_> = pawns
        .iter()
        .map(|pawn| (pawn.square.0.to_string(), pawn.push, pawn.defends_nothing, pawn.steps))
        .collect();
    let expected = [
        ("h3", PushState::Safe, false, None),
        ("a4", PushState::Blocked, false, None),
        ("f4", PushState::Losing, false, Some(3)),
        ("a5", PushState::Blocked, false, None),
        ("d6", PushState::Safe, true, Some(5)),
        ("h7", PushState::Safe, false, None),
    ];
    assert_eq!(
        described,
        expected.map(|(square, push, defends, steps)| (square.to_string(), push, defends, steps))
    );
    // The h-pawn goes three squares, the d-pawn four and the f-pawn two.
    assert_eq!(supply.white, PushSupply { safe: 2, before_promotion: Some(9) });
    assert_eq!(supply.black, PushSupply { safe: 1, before_promotion: None });
    assert_eq!(notes("4P3/6pk/8/8/8/8/8/6K1 w"), None);
}
