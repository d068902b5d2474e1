//! Who attacks what in one position. The threat features and the policy features are both read from it.

use avalanche_rules::{Bitboard, Board, Color, Role};
use fearless_simd::prelude::*;

use super::pair::{Lanes, Pair, Quad, join, opposite, pair, part};

/// The squares that one side attacks. An attack is *firm* unless one push would remove it.
#[derive(Clone, Copy, Default)]
pub struct AttackMap<Squares = Bitboard> {
    pub by_pushable_pawn: Squares,
    /// For each role, the firm attacks by something worth less. All but the king's own count for a king.
    pub by_cheaper: [Squares; 6],
    pub firm: Squares,
    /// By two things, of which firm pawns count as one, and so do all queens.
    pub twice: Squares,
}

impl<S: Simd> AttackMap<Pair<S>> {
    #[inline(always)]
    fn opposite(&self) -> Self {
        let mut by_cheaper = self.by_cheaper;
        for squares in &mut by_cheaper {
            *squares = opposite(*squares);
        }
        let by_pushable_pawn = opposite(self.by_pushable_pawn);
        AttackMap { by_pushable_pawn, by_cheaper, firm: opposite(self.firm), twice: opposite(self.twice) }
    }

    #[inline(always)]
    fn as_white_sees_it(&self) -> AttackMap {
        let mut by_cheaper = [Bitboard::EMPTY; 6];
        for (squares, pair) in by_cheaper.iter_mut().zip(self.by_cheaper) {
            *squares = Bitboard(pair[0]);
        }
        AttackMap {
            by_pushable_pawn: Bitboard(self.by_pushable_pawn[0]),
            by_cheaper,
            firm: Bitboard(self.firm[0]),
            twice: Bitboard(self.twice[0]),
        }
    }
}

/// One side's pieces.
#[derive(Clone, Copy)]
pub struct Pieces<S: Simd> {
    pub all: Pair<S>,
    pub pawns: Pair<S>,
    pub pushable: Pair<S>,
    pub queens: Pair<S>,
    pub king: Pair<S>,
}

/// Knights, bishops, rooks and queens, in that order, with what they attack. All queens share one map.
#[derive(Clone, Copy)]
pub struct NonPawns<S: Simd> {
    pub squares: Quad<S>,
    pub attacked: Quad<S>,
}

/// Everything is for both sides at once: *ours* is White's in one lane and Black's in the other.
pub struct AttackInfo<S: Simd> {
    pub us: Pieces<S>,
    pub them: Pieces<S>,
    pub ours: AttackMap<Pair<S>>,
    pub theirs: AttackMap<Pair<S>>,
    pub empty: Pair<S>,
    /// Our first piece of each role, and the others.
    pub non_pawns: [NonPawns<S>; 2],
    /// Where a knight, bishop, rook and queen would check our king from.
    pub checks: Quad<S>,
    /// What their knights, bishops, rooks and queens attack.
    pub threats: Quad<S>,
    /// The pieces that each stand alone between a slider and our king, but for a pawn on the king's file,
    /// which a push leaves in the way.
    pub blockers: Pair<S>,
}

impl<S: Simd> AttackInfo<S> {
    #[inline(always)]
    pub fn of(simd: S, board: &Board) -> AttackInfo<S> {
        let all = pair(simd, board.by_color(Color::White), board.by_color(Color::Black));
        let empty = !(all | opposite(all));
        let mut by_role = [all; 6];
        for (squares, role) in by_role.iter_mut().zip(Role::ALL) {
            *squares &= pair(simd, board.by_role(role), board.by_role(role));
        }
        let [pawns, knights, bishops, rooks, queens, king] = by_role;
        let us = Pieces { all, pawns, pushable: pawns & empty.down(), queens, king };

        let (roles, open) = (join([knights, bishops, rooks, queens]), Quad::block_splat(empty));
        let ([knight, bishop, rook, _], first) = (part(roles.lowest()), roles.lowest());
        let (diagonal, straight) =
            (join([king, bishop, bishops ^ bishop, queens]), join([king, rook, rooks ^ rook, queens]));
        let (rising, falling, along_rank) =
            (diagonal.line(9, open), diagonal.line(7, open), straight.line(1, open));
        let along_file = straight.line(8, open);
        let [king_diagonals, by_bishop, by_bishops, queen_diagonals] = part(rising | falling);
        let [king_lines, by_rook, by_rooks, queen_lines] = part(along_rank | along_file);
        let [king_leaps, by_knight, by_knights, _] =
            part(join([king, knight, knights ^ knight, king]).knight_attacks());
        let by_queens = queen_diagonals | queen_lines;

        let (east, west) = (pawns.east().up(), pawns.west().up());
        let (mut firm, mut twice) = (east & west | (pawns ^ us.pushable).beside().up(), pawns.emptied());
        let mut by_cheaper = [twice, firm, firm, firm, firm, firm];
        let ring = king.king_attacks();
        for (index, attacked) in
            [by_knight, by_knights, by_bishop, by_bishops, by_rook, by_rooks, by_queens, ring]
                .into_iter()
                .enumerate()
        {
            match index {
                4 => by_cheaper[Role::Rook.index()] = firm,
                6 => by_cheaper[Role::Queen.index()] = firm,
                7 => by_cheaper[Role::King.index()] = firm,
                _ => {}
            }
            twice |= firm & attacked;
            firm |= attacked;
        }
        let ours = AttackMap { by_pushable_pawn: us.pushable.beside().up(), by_cheaper, firm, twice };
        let non_pawns = [
            NonPawns { squares: first, attacked: join([by_knight, by_bishop, by_rook, by_queens]) },
            NonPawns {
                squares: roles ^ first,
                attacked: join([by_knights, by_bishops, by_rooks, by_queens]),
            },
        ];
        // Seen from the other side, a rising diagonal falls.
        let blockers = meeting(rising, falling)
            | meeting(falling, rising)
            | meeting(along_rank, along_rank)
            | meeting(along_file, along_file) & !(pawns | opposite(pawns));
        AttackInfo {
            us,
            them: Pieces {
                all: opposite(all),
                pawns: opposite(pawns),
                pushable: opposite(us.pushable),
                queens: opposite(queens),
                king: opposite(king),
            },
            ours,
            theirs: ours.opposite(),
            empty,
            non_pawns,
            checks: join([king_leaps, king_diagonals, king_lines, king_diagonals | king_lines]),
            threats: join([
                opposite(by_knight | by_knights),
                opposite(by_bishop | by_bishops),
                opposite(by_rook | by_rooks),
                opposite(by_queens),
            ]),
            blockers: blockers & !empty,
        }
    }

    /// White's attacks and Black's.
    #[inline(always)]
    pub fn attack_maps(&self) -> [AttackMap; 2] {
        [self.ours.as_white_sees_it(), self.theirs.as_white_sees_it()]
    }
}

/// Where our king's line meets the same line of an enemy slider. The king comes first in each quad.
#[inline(always)]
fn meeting<S: Simd>(ours: Quad<S>, theirs: Quad<S>) -> Pair<S> {
    let [_, first, others, queens] = part(theirs);
    part(ours)[0] & opposite(first | others | queens)
}
