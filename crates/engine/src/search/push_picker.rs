//! Hands out the pushes after one move, likeliest first.

use arrayvec::ArrayVec;
use avalanche_rules::{
    AfterMove, Bitboard, Board, Role, Square,
    raw::{self, RawAfterMove, attacks},
};

use super::{
    exchange,
    history::{History, Landing},
};

#[derive(Clone, Copy)]
pub struct RankedPush {
    pub pawn: Square,
}

pub struct PushPicker {
    /// A score above the six bits of each pawn's square.
    ranked: ArrayVec<i32, 8>,
    /// The pushes unlike the rest: they give check, or take a pawn off one of our pieces.
    sharp: Bitboard,
}

impl PushPicker {
    #[inline(always)]
    pub fn new(
        moved: &AfterMove,
        pawns: Bitboard,
        landing: Option<Landing>,
        hinted: Bitboard,
        history: &History,
    ) -> PushPicker {
        let mut ranked = ArrayVec::new();
        if !pawns.several() {
            ranked.extend(pawns.first().map(|pawn| pawn.index() as i32));
            return PushPicker { ranked, sharp: Bitboard::EMPTY };
        }
        let (board, us) = (moved.board(), moved.mover());
        let ours = board.by_color(us);
        let checking = moved.checking_pushes();
        let attacking = attacks::pawns(us, ours);
        let will_attack = attacking.ahead(us);
        for pawn in pawns {
            let mut score = history.push(us, landing, pawn) / 64;
            if attacking.contains(pawn) {
                score += dearest(board, attacks::pawn(!us, pawn) & ours);
            }
            if will_attack.contains(pawn) {
                score -= dearest(board, attacks::pawn(!us, pawn).ahead(!us) & ours);
            }
            score -= [0, 0, 5, 15, 40, 120, 1200, 0][usize::from(pawn.relative_rank(!us))];
            score += 400 * i32::from(checking.contains(pawn)) + 100_000 * i32::from(hinted.contains(pawn));
            ranked.push(score << 6 | pawn.index() as i32);
        }
        PushPicker { ranked, sharp: checking | attacks::pawns(us, ours & !board.by_role(Role::Pawn)) }
    }

    #[inline(always)]
    pub fn keep_only_sharp(&mut self) {
        let sharp = self.sharp;
        self.ranked.retain(|item| sharp.contains(raw::square(*item as u8)));
    }

    #[inline(always)]
    pub fn next(&mut self) -> Option<RankedPush> {
        let mut best = self.ranked.pop()?;
        for item in &mut self.ranked {
            (best, *item) = (best.max(*item), best.min(*item));
        }
        Some(RankedPush { pawn: raw::square(best as u8) })
    }
}

#[inline(always)]
fn dearest(board: &Board, pieces: Bitboard) -> i32 {
    let mut dearest = 0;
    for square in pieces {
        dearest = dearest.max(board.role_at(square).map_or(0, exchange::worth));
    }
    dearest
}
