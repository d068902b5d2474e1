//! What the policy knows of a move or a push.
//!
//! Its promise is a sum of two kinds of term. A *row* is a vector of weights over the hidden units, which
//! sees the whole position. A *cue* is one weight for a small tactical fact, such as "this knight lands
//! where a pawn that cannot be pushed away attacks it".

use avalanche_rules::{
    AfterMove, Bitboard, Board, Color, Move, Position, Role, Square,
    raw::{RawBoard, attacks},
};

use super::{inputs::View, survey::Reach};
use crate::exchange;

/// The rows: for a role on the square that it reaches, then on the one that it leaves, then for a role that
/// is taken there, then for a pushed pawn.
pub const POLICY_ROWS: usize = HOPE_ROW + 1;
const LEAVING_ROWS: usize = 6 * 64;
const TAKEN_ROWS: usize = 12 * 64;
const PUSH_ROWS: usize = 18 * 64;
/// Two more rows give the odds that a search ends [`SURPRISE`] below the static value, and that it ends as
/// far above where a quiet move is best.
pub const RISK_ROW: usize = 19 * 64;
pub const HOPE_ROW: usize = RISK_ROW + 1;
pub const SURPRISE: i32 = 150;
/// Past this value a game is decided, and no surprise matters.
pub const UNDECIDED: i32 = 900;

/// Files apart, by ranks ahead or behind.
const OFFSETS: usize = 8 * 15;

// Where each family of cues begins. The first family is one bias for each row.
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
pub const CUES: usize = PAWN_FROM_MOVER + 6 * OFFSETS;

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
fn dearest(board: &Board, pieces: Bitboard) -> usize {
    let mut dearest = 0;
    for square in pieces {
        dearest = dearest.max(board.role_at(square).map_or(0, |role| role.index() + 1));
    }
    dearest
}

#[inline(always)]
fn offset(us: Color, from: Square, to: Square) -> usize {
    usize::from(from.file().abs_diff(to.file()) * 15 + 7 + to.relative_rank(us) - from.relative_rank(us))
}

/// Who attacks what, in a position whose moves are to be judged.
pub struct MoveCues<'a> {
    position: &'a Position,
    board: &'a Board,
    us: Color,
    view: View,
    in_check: bool,
    theirs: &'a Reach,
    pushable: Bitboard,
    defended: Bitboard,
    defended_twice: Bitboard,
    /// Enemy pieces that are worth attacking.
    targets: Bitboard,
}

impl<'a> MoveCues<'a> {
    #[inline(always)]
    pub fn new(position: &'a Position, reaches: &'a [Reach; 2]) -> MoveCues<'a> {
        let (board, us) = (position.board(), position.side_to_move());
        let (ours, theirs) = (&reaches[us.index()], &reaches[(!us).index()]);
        let officers = board.by_color(!us) & !board.by_role(Role::Pawn) & !board.by_role(Role::King);
        MoveCues {
            position,
            board,
            us,
            view: View::of(board, us),
            in_check: (theirs.firm | theirs.by_pushable_pawn).contains(board.king(us)),
            theirs,
            pushable: board.pushable_pawns(!us),
            defended: ours.firm,
            defended_twice: ours.twice,
            targets: officers & (!theirs.firm | board.by_role(Role::Rook)),
        }
    }

    #[inline(always)]
    fn role(&self, mv: Move) -> Role {
        self.board.role_at(mv.from()).unwrap_or(Role::Pawn)
    }

    /// The rows and cues of a capture or a promotion.
    #[inline(always)]
    pub fn of_capture(&self, mv: Move) -> ([usize; 2], [usize; 5]) {
        let (mut rows, mut cues) = (self.rows(mv), self.cues(mv));
        // A promotion that takes nothing stands for the king, which is never taken.
        let victim =
            self.board.role_at(mv.to()).unwrap_or(if mv.is_en_passant() { Role::Pawn } else { Role::King });
        let taker = mv.promotion().map_or(self.role(mv).index(), |role| 5 + role.index());
        let guards = [self.theirs.firm, self.theirs.twice, self.defended_twice];
        let detail = bits([
            exchange::gains(self.position, mv, 0),
            guards[0].contains(mv.to()),
            guards[1].contains(mv.to()),
            guards[2].contains(mv.to()),
        ]);
        rows[0] = TAKEN_ROWS + victim.index() * 64 + self.view.square(mv.to());
        cues[4] = TAKES + (taker * 6 + victim.index()) * 16 + detail;
        (rows, cues)
    }

    /// For a quiet move, the row for the square reached, and the row for the square left.
    #[inline(always)]
    pub fn rows(&self, mv: Move) -> [usize; 2] {
        let role = self.role(mv).index() * 64;
        [role + self.view.square(mv.to()), LEAVING_ROWS + role + self.view.square(mv.from())]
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
    fn aims(&self, reach: Bitboard) -> usize {
        let king = self.board.king(!self.us);
        bits([
            reach.contains(king),
            (reach & self.board.pieces(!self.us, Role::Queen)).any(),
            (reach & self.targets).any(),
            (reach & attacks::king(king)).several(),
        ])
    }

    #[inline(always)]
    pub fn cues(&self, mv: Move) -> [usize; 5] {
        let (board, us, role) = (self.board, self.us, self.role(mv));
        let (before, flees) = self.exposure(role, mv.from(), self.defended);
        // Any piece but a pawn counts among the defenders of the square that it moves to.
        let (after, hangs) = self.exposure(
            role,
            mv.to(),
            if role == Role::Pawn { self.defended } else { self.defended_twice },
        );
        let occupied = board.occupied() ^ mv.from();
        let arrives_as = mv.promotion().unwrap_or(role);
        let reach = attacks::piece(us, arrives_as, mv.to(), occupied);
        // A pawn on the piece's own file stays in its way when it is pushed.
        let screens = reach & self.pushable & !Bitboard::file(mv.to().file());
        let beyond = if screens.any() {
            attacks::piece(us, arrives_as, mv.to(), occupied ^ screens) ^ reach
        } else {
            Bitboard::EMPTY
        };
        let stops = board.pieces(!us, Role::Pawn).ahead(!us);
        let blocking =
            |square: Square| if stops.contains(square) { usize::from(square.relative_rank(!us)) } else { 0 };
        let by_role = |family: usize, fact: bool, detail: usize| {
            family + (role.index() * 2 + usize::from(fact)) * 16 + detail
        };
        [
            by_role(LEAVES, self.in_check, before),
            by_role(REACHES, flees, after),
            by_role(AIMS, hangs, self.aims(reach)),
            by_role(AIMS_THROUGH, hangs, self.aims(beyond)),
            BLOCKS + blocking(mv.from()) * 8 + blocking(mv.to()),
        ]
    }
}

#[inline(always)]
pub fn push_row(view: View, pawn: Square) -> usize {
    PUSH_ROWS + view.square(pawn)
}

/// The cues for pushing a pawn that are judged before the move, once for all moves.
#[inline(always)]
pub fn pawn_cues(position: &Position, reaches: &[Reach; 2], pawn: Square) -> [usize; 5] {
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
        (&reaches[us.index()], &reaches[(!us).index()], Bitboard::of(pawn).ahead(!us));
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
            + dearest(board, guarded & board.by_color(!us)) * 7
            + dearest(board, guarded.ahead(!us) & board.by_color(!us)),
        PAWN_UNCOVERS
            + dearest(board, uncovered & board.by_color(us)) * 7
            + dearest(board, uncovered & board.by_color(!us)),
        PAWN_FROM_OUR_KING + offset(us, board.king(us), pawn),
        PAWN_FROM_ITS_KING + offset(us, board.king(!us), pawn),
    ]
}

/// The cues for a push that depend on the move before it.
pub struct PushCues<'a> {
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
    reach: Bitboard,
}

impl<'a> PushCues<'a> {
    #[inline(always)]
    pub fn new(position: &Position, mv: Move, moved: &'a AfterMove) -> PushCues<'a> {
        PushCues::after(moved, mv.to(), position.captured(mv).is_some())
    }

    /// As if the king had just moved to where it stands.
    #[inline(always)]
    pub fn without_move(skipped: &'a AfterMove) -> PushCues<'a> {
        PushCues::after(skipped, skipped.board().king(skipped.mover()), false)
    }

    #[inline(always)]
    fn after(moved: &'a AfterMove, landed: Square, captured: bool) -> PushCues<'a> {
        let (board, us) = (moved.board(), moved.mover());
        let king = board.king(!us);
        let (checkers, shields) = board.slider_checks_and_shields(!us);
        let role = board.role_at(landed).unwrap_or(Role::King);
        let slides = matches!(role, Role::Bishop | Role::Rook | Role::Queen);
        PushCues {
            board,
            us,
            landed,
            role,
            reach: if slides { attacks::piece(us, role, landed, board.occupied()) } else { Bitboard::EMPTY },
            captured,
            checking: shields & !Bitboard::file(king.file()),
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
        if !self.reach.contains(pawn) || pawn.file() == self.landed.file() {
            return Bitboard::EMPTY;
        }
        attacks::piece(self.us, self.role, self.landed, self.board.occupied() ^ pawn) & !self.reach
    }

    #[inline(always)]
    pub fn cues(&self, pawn: Square) -> [usize; 5] {
        let (board, us) = (self.board, self.us);
        let (reach, ahead) = (attacks::pawn(!us, pawn), Bitboard::of(pawn).ahead(!us));
        let (now, next) = (reach & board.by_color(us), reach.ahead(!us) & board.by_color(us));
        let is_takeable = (attacks::pawns(us, board.pieces(us, Role::Pawn)) & ahead).any();
        [
            PAWN_ATTACKS + dearest(board, now) * 4 + bits([now.contains(self.landed), self.captured]),
            PAWN_WILL_ATTACK + dearest(board, next) * 4 + bits([next.contains(self.landed), is_takeable]),
            PAWN_AND_CHECK + bits([self.checks(pawn), self.in_check, (self.check_lines & ahead).any()]),
            PAWN_UNCOVERS_MOVER
                + self.role.index() * 7
                + dearest(board, self.uncovered(pawn) & board.by_color(!us)),
            PAWN_FROM_MOVER + self.role.index() * OFFSETS + offset(us, self.landed, pawn),
        ]
    }
}
