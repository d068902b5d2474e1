//! A hand-written estimate of a quiet position.

use avalanche_rules::{Bitboard, Board, Color, Position, Role, raw::attacks};
use fearless_simd::Simd;

const MATERIAL: [i32; 6] = [70, 320, 330, 520, 1000, 0];
const MOBILITY: [i32; 6] = [0, 6, 5, 3, 2, 0];
const KING_PRESSURE: [i32; 6] = [0, 8, 6, 8, 12, 0];
/// By rank, for a pawn with no enemy pawn ahead on its file.
const RUNNER: [i32; 8] = [0, 10, 15, 30, 60, 120, 220, 0];
const TEMPO: i32 = 30;

pub(crate) struct Evaluator;

impl Evaluator {
    pub fn new() -> Evaluator {
        Evaluator
    }

    /// The value for the side to move of the position at `ply` of the line being searched.
    #[inline(always)]
    pub fn evaluate<S: Simd>(&mut self, _: S, position: &Position, _ply: usize) -> i32 {
        let us = position.side_to_move();
        side(position.board(), us) - side(position.board(), !us) + TEMPO
    }
}

#[inline(always)]
fn side(board: &Board, color: Color) -> i32 {
    let enemy_king = board.king(!color);
    let near_king = attacks::king(enemy_king);
    let mut score = 0;
    for role in [Role::Knight, Role::Bishop, Role::Rook, Role::Queen] {
        for square in board.pieces(color, role) {
            let reach = attacks::piece(color, role, square, board.occupied());
            score += MATERIAL[role.index()]
                + MOBILITY[role.index()] * (reach & !board.by_color(color)).len() as i32
                + KING_PRESSURE[role.index()] * (reach & near_king).len() as i32;
        }
    }
    for pawn in board.pieces(color, Role::Pawn) {
        let ahead =
            Bitboard(color.pick(!0 << pawn.index(), !(!0 << pawn.index()))) & Bitboard::file(pawn.file());
        let runner = RUNNER[usize::from(pawn.relative_rank(color))];
        score += MATERIAL[0];
        if (ahead & board.pieces(!color, Role::Pawn)).is_empty() {
            score += if board.pushable_pawns(color).contains(pawn) { runner } else { runner / 2 };
        }
    }
    if !board.by_color(!color).several() {
        let off_centre = |coordinate: u8| (2 * i32::from(coordinate) - 7).abs();
        let king = board.king(color);
        let apart = king.file().abs_diff(enemy_king.file()) + king.rank().abs_diff(enemy_king.rank());
        score += 10 * (off_centre(enemy_king.file()) + off_centre(enemy_king.rank())) - 8 * i32::from(apart);
    }
    score
}
