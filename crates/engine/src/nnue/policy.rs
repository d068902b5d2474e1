//! The policy features of a move or a push.
//!
//! `logit = Σ row · hidden + Σ feature`. A row of weights sees the whole position. A feature is one weight for a
//! tactical detail, such as "this knight lands where a pawn that cannot be pushed away attacks it".

use avalanche_rules::{
    AfterMove, Bitboard, Board, Color, Move, Position, Role, Square,
    raw::{RawBoard, attacks},
};

use super::{attack_info::AttackMap, inputs::Perspective};
use crate::see::see;

/// The rows: for a role on the square that it reaches, then on the one that it leaves, then for a role that
/// is taken there, then for a pushed pawn.
pub const POLICY_ROWS: usize = UPSIDE_ROW + 1;
const LEAVING_ROWS: usize = 6 * 64;
const TAKEN_ROWS: usize = 12 * 64;
const PUSH_ROWS: usize = 18 * 64;
/// The uncertainty head: the logits that a search ends [`UNCERTAINTY_MARGIN`] below the static eval, and that it
/// ends as far above where a quiet move is best.
pub const DOWNSIDE_ROW: usize = 19 * 64;
pub const UPSIDE_ROW: usize = DOWNSIDE_ROW + 1;
pub const UNCERTAINTY_MARGIN: i32 = 150;
/// Past this value a game is decided, and uncertainty does not matter.
pub const UNDECIDED: i32 = 900;

/// Files apart, by ranks ahead or behind.
const OFFSETS: usize = 8 * 15;

// Where each family of features begins. The first family is one bias for each row.
const LEAVES: usize = POLICY_ROWS;
const REACHES: usize = LEAVES + 6 * 2 * 16;
const AIMS: usize = REACHES + 6 * 2 * 16;
const AIMS_THROUGH: usize = AIMS + 6 * 2 * 16;
const BLOCKS: usize = AIMS_THROUGH + 6 * 2 * 16;
const TAKES: usize = BLOCKS + 8 * 8;
const PAWN_ATTACKS: usize = TAKES + 10 * 6 * 16;
const PAWN_WILL_ATTACK: usize = PAWN_ATTACKS + 7 * 4;
const PAWN_AND_CHECK: usize = PAWN_WILL_ATTACK + 7 * 4;
const PAWN_UNCOVERS: usize = PAWN_AND_CHECK + 8;
const PAWN_UNCOVERS_MOVER: usize = PAWN_UNCOVERS + 7 * 7;
const PAWN_GUARDS: usize = PAWN_UNCOVERS_MOVER + 6 * 7;
const PAWN_CONTESTED: usize = PAWN_GUARDS + 7 * 7;
const PAWN_FROM_OUR_KING: usize = PAWN_CONTESTED + 8 * 32;
const PAWN_FROM_ITS_KING: usize = PAWN_FROM_OUR_KING + OFFSETS;
const PAWN_FROM_MOVER: usize = PAWN_FROM_ITS_KING + OFFSETS;
const MOBILITY: usize = PAWN_FROM_MOVER + 6 * OFFSETS;
const TACTICS: usize = MOBILITY + 6 * 2 * 16;
const FROM_THEIR_KING: usize = TACTICS + 6 * 2 * 128;
const FROM_OUR_KING: usize = FROM_THEIR_KING + 6 * OFFSETS;
const DIRECTION: usize = FROM_OUR_KING + 6 * OFFSETS;
pub const POLICY_FEATURES: usize = DIRECTION + 6 * OFFSETS;

/// How many features a move has.
pub const MOVE_FEATURES: usize = 10;

/// Packs truths into a number, the first in the lowest bit.
#[inline(always)]
fn bits<const N: usize>(truths: [bool; N]) -> usize {
    let mut bits = 0;
    for (place, truth) in truths.into_iter().enumerate() {
        bits |= usize::from(truth) << place;
    }
    bits
}

/// Zero for no piece, and otherwise from 1 for a pawn to 6 for a king.
#[inline(always)]
fn most_valuable(board: &Board, pieces: Bitboard) -> usize {
    let mut most_valuable = 0;
    for square in pieces {
        most_valuable = most_valuable.max(board.role_at(square).map_or(0, |role| role.index() + 1));
    }
    most_valuable
}

#[inline(always)]
fn offset(us: Color, from: Square, to: Square) -> usize {
    usize::from(from.file().abs_diff(to.file()) * 15 + 7 + to.relative_rank(us) - from.relative_rank(us))
}

/// Who attacks what, in a position whose moves are to be judged.
pub struct MoveFeatures<'a> {
    position: &'a Position,
    board: &'a Board,
    us: Color,
    perspective: Perspective,
    in_check: bool,
    theirs: &'a AttackMap,
    pushable: Bitboard,
    defended: Bitboard,
    defended_twice: Bitboard,
    /// Enemy pieces that are worth attacking.
    targets: Bitboard,
    /// Ours that are attacked and undefended, or attacked by something cheaper.
    hanging: Bitboard,
    /// Ours that would uncover a check.
    discoverers: Bitboard,
}

/// What all the moves of one piece share.
#[derive(Clone, Copy)]
pub struct Mover {
    pub role: Role,
    pub from: Square,
    /// The row for the square that it leaves.
    pub row: usize,
    leaves: usize,
    flees: bool,
}

impl<'a> MoveFeatures<'a> {
    #[inline(always)]
    pub fn new(position: &'a Position, attack_maps: &'a [AttackMap; 2]) -> MoveFeatures<'a> {
        let (board, us) = (position.board(), position.side_to_move());
        let (ours, theirs) = (&attack_maps[us.index()], &attack_maps[(!us).index()]);
        let non_pawns = board.by_color(!us) & !board.by_role(Role::Pawn) & !board.by_role(Role::King);
        let mut hanging = theirs.firm & !ours.firm;
        for role in [Role::Knight, Role::Bishop, Role::Rook, Role::Queen] {
            hanging |= theirs.by_cheaper[role.index()] & board.by_role(role);
        }
        MoveFeatures {
            position,
            board,
            us,
            perspective: Perspective::of(board, us),
            in_check: (theirs.firm | theirs.by_pushable_pawn).contains(board.king(us)),
            theirs,
            pushable: board.pushable_pawns(!us),
            defended: ours.firm,
            defended_twice: ours.twice,
            targets: non_pawns & (!theirs.firm | board.by_role(Role::Rook)),
            hanging: hanging & board.by_color(us),
            discoverers: board.slider_checks_and_blockers(!us).1,
        }
    }

    #[inline(always)]
    pub fn mover(&self, from: Square) -> Mover {
        let role = self.board.role_at(from).unwrap_or(Role::Pawn);
        let (exposure, flees) = self.exposure(role, from, self.defended);
        let row = LEAVING_ROWS + role.index() * 64 + self.perspective.square(from);
        Mover {
            role,
            from,
            row,
            leaves: LEAVES + (role.index() * 2 + usize::from(self.in_check)) * 16 + exposure,
            flees,
        }
    }

    /// The row for what a capture or a promotion takes, and its features.
    #[inline(always)]
    pub fn of_capture(&self, mover: &Mover, mv: Move) -> (usize, [usize; MOVE_FEATURES]) {
        let mut features = self.active(mover, mv);
        // A promotion that takes nothing stands for the king, which is never taken.
        let victim =
            self.board.role_at(mv.to()).unwrap_or(if mv.is_en_passant() { Role::Pawn } else { Role::King });
        let taker = mv.promotion().map_or(mover.role.index(), |role| 5 + role.index());
        let guards = [self.theirs.firm, self.theirs.twice, self.defended_twice];
        let detail = bits([
            see(self.position, mv, 0),
            guards[0].contains(mv.to()),
            guards[1].contains(mv.to()),
            guards[2].contains(mv.to()),
        ]);
        features[4] = TAKES + (taker * 6 + victim.index()) * 16 + detail;
        (TAKEN_ROWS + victim.index() * 64 + self.perspective.square(mv.to()), features)
    }

    /// The row for the square that a quiet move reaches, and its features.
    #[inline(always)]
    pub fn of_quiet(&self, mover: &Mover, mv: Move) -> (usize, [usize; MOVE_FEATURES]) {
        (mover.role.index() * 64 + self.perspective.square(mv.to()), self.active(mover, mv))
    }

    /// How exposed a piece is on a square, and whether it would be lost there.
    #[inline(always)]
    fn exposure(&self, role: Role, square: Square, defended: Bitboard) -> (usize, bool) {
        let (cheaply, attacked) =
            (self.theirs.by_cheaper[role.index()].contains(square), self.theirs.firm.contains(square));
        let defended = defended.contains(square);
        (
            bits([cheaply, attacked, defended, self.theirs.by_pushable_pawn.contains(square)]),
            cheaply | attacked & !defended,
        )
    }

    #[inline(always)]
    fn aims(&self, attacked: Bitboard) -> usize {
        let king = self.board.king(!self.us);
        bits([
            attacked.contains(king),
            (attacked & self.board.pieces(!self.us, Role::Queen)).any(),
            (attacked & self.targets).any(),
            (attacked & attacks::king(king)).several(),
        ])
    }

    #[inline(always)]
    fn active(&self, mover: &Mover, mv: Move) -> [usize; MOVE_FEATURES] {
        let (board, us, role) = (self.board, self.us, mover.role);
        // Any piece but a pawn counts among the defenders of the square that it moves to.
        let (after, hangs) = self.exposure(
            role,
            mv.to(),
            if role == Role::Pawn { self.defended } else { self.defended_twice },
        );
        let occupied = board.occupied() ^ mv.from();
        let arrives_as = mv.promotion().unwrap_or(role);
        let attacked = attacks::piece(us, arrives_as, mv.to(), occupied);
        // A pawn on the piece's own file stays in its way when it is pushed.
        let screens = attacked & self.pushable & !Bitboard::file(mv.to().file());
        let beyond = if screens.any() {
            attacks::piece(us, arrives_as, mv.to(), occupied ^ screens) ^ attacked
        } else {
            Bitboard::EMPTY
        };
        let stops = board.pieces(!us, Role::Pawn).ahead(!us);
        let blocking =
            |square: Square| if stops.contains(square) { usize::from(square.relative_rank(!us)) } else { 0 };
        let by_role = |family: usize, flag: bool, detail: usize| {
            family + (role.index() * 2 + usize::from(flag)) * 16 + detail
        };
        let (reached, others) = (attacked | beyond, self.hanging & !Bitboard::of(mover.from));
        let tactics = bits([
            (reached & (self.targets | board.pieces(!us, Role::Queen) | board.king(!us))).several(),
            (attacked & board.pieces(!us, Role::Pawn) & !self.theirs.firm).any(),
            (attacked & board.by_color(!us) & self.defended).any(),
            (attacked & others).any(),
            (others & !board.by_role(Role::Pawn)).any(),
            self.discoverers.contains(mover.from),
            (attacked & board.by_color(!us) & !board.by_role(Role::Pawn)).any(),
        ]);
        let mobility = (attacked & !board.by_color(us) & !self.theirs.firm).len().min(15);
        let by_offset =
            |family: usize, origin: Square| family + role.index() * OFFSETS + offset(us, origin, mv.to());
        [
            mover.leaves,
            by_role(REACHES, mover.flees, after),
            by_role(AIMS, hangs, self.aims(attacked)),
            by_role(AIMS_THROUGH, hangs, self.aims(beyond)),
            BLOCKS + blocking(mv.from()) * 8 + blocking(mv.to()),
            by_role(MOBILITY, mover.flees, mobility),
            TACTICS + (role.index() * 2 + usize::from(hangs)) * 128 + tactics,
            by_offset(FROM_THEIR_KING, board.king(!us)),
            by_offset(FROM_OUR_KING, board.king(us)),
            by_offset(DIRECTION, mover.from),
        ]
    }
}

#[inline(always)]
pub fn push_row(perspective: Perspective, pawn: Square) -> usize {
    PUSH_ROWS + perspective.square(pawn)
}

/// The features for pushing a pawn that are judged before the move, once for all moves.
#[inline(always)]
pub fn pawn_features(position: &Position, attack_maps: &[AttackMap; 2], pawn: Square) -> [usize; 5] {
    let (board, us) = (position.board(), position.side_to_move());
    let diagonal = attacks::bishop(pawn, board.occupied());
    let along_rank = attacks::rook(pawn, board.occupied()) & Bitboard::rank(pawn.rank());
    let mut uncovered = Bitboard::EMPTY;
    for slider in diagonal & board.diagonal_sliders() | along_rank & board.straight_sliders() {
        let victims = board.by_color(if board.by_color(us).contains(slider) { !us } else { us });
        uncovered |= (diagonal | along_rank) & attacks::line(slider, pawn) & victims;
    }
    let guarded = attacks::pawn(!us, pawn);
    let (ours, theirs, ahead) =
        (&attack_maps[us.index()], &attack_maps[(!us).index()], Bitboard::of(pawn).ahead(!us));
    let contest = bits([
        ours.firm.contains(pawn),
        theirs.firm.contains(pawn),
        (ours.firm & ahead).any(),
        (theirs.firm & ahead).any(),
        (ahead.ahead(!us) & board.occupied()).any(),
    ]);
    [
        PAWN_CONTESTED + usize::from(pawn.relative_rank(us)) * 32 + contest,
        PAWN_GUARDS
            + most_valuable(board, guarded & board.by_color(!us)) * 7
            + most_valuable(board, guarded.ahead(!us) & board.by_color(!us)),
        PAWN_UNCOVERS
            + most_valuable(board, uncovered & board.by_color(us)) * 7
            + most_valuable(board, uncovered & board.by_color(!us)),
        PAWN_FROM_OUR_KING + offset(us, board.king(us), pawn),
        PAWN_FROM_ITS_KING + offset(us, board.king(!us), pawn),
    ]
}

/// The features for a push that depend on the move before it.
pub struct PushFeatures<'a> {
    board: &'a Board,
    us: Color,
    landed: Square,
    role: Role,
    captured: bool,
    checking: Bitboard,
    /// Where a pawn would block the move's own check.
    check_lines: Bitboard,
    in_check: bool,
    /// What the moved piece attacks along lines.
    attacked: Bitboard,
}

impl<'a> PushFeatures<'a> {
    #[inline(always)]
    pub fn new(position: &Position, mv: Move, moved: &'a AfterMove) -> PushFeatures<'a> {
        PushFeatures::after(moved, mv.to(), position.captured(mv).is_some())
    }

    /// As if the king had just moved to where it stands.
    #[inline(always)]
    pub fn without_move(skipped: &'a AfterMove) -> PushFeatures<'a> {
        PushFeatures::after(skipped, skipped.board().king(skipped.mover()), false)
    }

    #[inline(always)]
    fn after(moved: &'a AfterMove, landed: Square, captured: bool) -> PushFeatures<'a> {
        let (board, us) = (moved.board(), moved.mover());
        let king = board.king(!us);
        let (checkers, blockers) = board.slider_checks_and_blockers(!us);
        let role = board.role_at(landed).unwrap_or(Role::King);
        let slides = matches!(role, Role::Bishop | Role::Rook | Role::Queen);
        PushFeatures {
            board,
            us,
            landed,
            role,
            attacked: if slides {
                attacks::piece(us, role, landed, board.occupied())
            } else {
                Bitboard::EMPTY
            },
            captured,
            checking: blockers & !Bitboard::file(king.file()),
            check_lines: checkers.first().map_or(Bitboard::EMPTY, |checker| attacks::between(king, checker)),
            in_check: (checkers | attacks::knight(king) & board.pieces(us, Role::Knight)).any(),
        }
    }

    /// Whether the push uncovers a check.
    #[inline(always)]
    pub fn checks(&self, pawn: Square) -> bool {
        self.checking.contains(pawn)
    }

    /// What the moved piece would attack with this pawn out of its way.
    #[inline(always)]
    fn uncovered(&self, pawn: Square) -> Bitboard {
        if !self.attacked.contains(pawn) || pawn.file() == self.landed.file() {
            return Bitboard::EMPTY;
        }
        attacks::piece(self.us, self.role, self.landed, self.board.occupied() ^ pawn) & !self.attacked
    }

    #[inline(always)]
    pub fn active(&self, pawn: Square) -> [usize; 5] {
        let (board, us) = (self.board, self.us);
        let (attacked, ahead) = (attacks::pawn(!us, pawn), Bitboard::of(pawn).ahead(!us));
        let (now, next) = (attacked & board.by_color(us), attacked.ahead(!us) & board.by_color(us));
        let is_takeable = (attacks::pawns(us, board.pieces(us, Role::Pawn)) & ahead).any();
        [
            PAWN_ATTACKS + most_valuable(board, now) * 4 + bits([now.contains(self.landed), self.captured]),
            PAWN_WILL_ATTACK
                + most_valuable(board, next) * 4
                + bits([next.contains(self.landed), is_takeable]),
            PAWN_AND_CHECK + bits([self.checks(pawn), self.in_check, (self.check_lines & ahead).any()]),
            PAWN_UNCOVERS_MOVER
                + self.role.index() * 7
                + most_valuable(board, self.uncovered(pawn) & board.by_color(!us)),
            PAWN_FROM_MOVER + self.role.index() * OFFSETS + offset(us, self.landed, pawn),
        ]
    }
}
