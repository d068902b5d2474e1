//! Whether a mating net could still be woven in the turns that are left, if no man stood in another's way.
//!
//! Either goal needs each square beside the king to be blocked or guarded. A flight to which every push loses is no
//! flight, so a pawn also guards what it would after one more step.

use std::{array, sync::LazyLock};

use arrayvec::ArrayVec;
use avalanche_rules::{
    Bitboard, Color, Position, Role, Square,
    raw::{self, attacks},
};

use crate::Goal;

/// With more turns a net is nearly always possible.
const MOST_TURNS: usize = 3;

/// By the number of moves, the squares that take a man just so many.
type Reach = [Bitboard; MOST_TURNS + 1];

/// Each is by role and square, on an empty board.
struct Geometry {
    guarded: [[Bitboard; 64]; 6],
    /// The squares from which this one is guarded.
    posts: [[Bitboard; 64]; 6],
    /// A pawn's is not here, since it depends on the pushes.
    reach: [[Reach; 64]; 6],
}

static GEOMETRY: LazyLock<[Geometry; 2]> = LazyLock::new(|| Color::ALL.map(Geometry::of));

impl Geometry {
    fn of(color: Color) -> Geometry {
        let attacked = |role, from| attacks::piece(color, role, from, Bitboard::EMPTY);
        let guarded = |role, from: Square| match from.ahead(color).filter(|_| role == Role::Pawn) {
            Some(next) if Bitboard::BACK_RANKS.contains(next) => {
                attacked(role, from) | attacked(Role::Queen, next) | attacked(Role::Knight, next)
            }
            Some(next) => attacked(role, from) | attacked(role, next),
            None => attacked(role, from),
        };
        let posts = |role, target| match role {
            Role::Pawn => {
                Bitboard::FULL.into_iter().filter(|&from| guarded(role, from).contains(target)).collect()
            }
            _ => attacked(role, target),
        };
        let reach = |role, from: Square| {
            rings(from.into(), |_, near| near.into_iter().fold(near, |far, from| far | attacked(role, from)))
        };
        Geometry { guarded: tabulate(guarded), posts: tabulate(posts), reach: tabulate(reach) }
    }
}

fn tabulate<T>(value: impl Fn(Role, Square) -> T) -> [[T; 64]; 6] {
    Role::ALL.map(|role| array::from_fn(|index| value(role, raw::square(index as u8))))
}

#[inline(always)]
fn rings(start: Bitboard, step: impl Fn(usize, Bitboard) -> Bitboard) -> Reach {
    let mut reached = Bitboard::EMPTY;
    array::from_fn(|moves| {
        let ring = if moves == 0 { start } else { step(moves, reached) & !reached };
        reached |= ring;
        ring
    })
}

/// A man of the mating side. A pawn that may promote is three of these.
struct Guard {
    origin: Square,
    role: Role,
    reach: Reach,
}

struct Net<'a> {
    geometry: &'a Geometry,
    guards: ArrayVec<Guard, 32>,
}

/// Whether the goal may be reached within so many turns of both sides, of which the mating side has the last.
pub fn is_possible(goal: Goal, position: &Position, plies: u32) -> bool {
    let (moves, replies) = (plies.div_ceil(2) as usize, plies as usize / 2);
    // Castling moves two men, and a king two squares.
    if moves > MOST_TURNS || position.castling_rooks().any() {
        return true;
    }
    let victim = if moves == replies { position.side_to_move() } else { !position.side_to_move() };
    let (board, net) = (position.board(), Net::new(position, !victim, moves, replies));
    let blockers = board.by_color(victim) & !board.by_role(Role::King);
    let pushed_to = advanced(board.pieces(victim, Role::Pawn), victim, moves);
    let walks = &net.geometry.reach[Role::King.index()][board.king(victim).index()];
    (0..=replies).any(|steps| {
        walks[steps].into_iter().any(|king| {
            let flights = attacks::king(king) & !blockers;
            let blocks = (replies - steps + (flights & pushed_to).len().min(moves)).min(blockers.len());
            // The other king keeps its distance.
            let weaving =
                Weaving { king, barred: attacks::king(king) | king, blocks, moves, busy: Bitboard::EMPTY };
            net.closes(if goal == Goal::Mate { flights | king } else { flights }, weaving)
        })
    })
}

/// Where pawns stand after up to so many pushes.
fn advanced(pawns: Bitboard, color: Color, pushes: usize) -> Bitboard {
    (0..pushes).fold(pawns, |reached, _| reached | reached.ahead(color))
}

/// What is left with which to close a net around one square.
#[derive(Clone, Copy)]
struct Weaving {
    king: Square,
    barred: Bitboard,
    blocks: usize,
    moves: usize,
    /// The origins of the men that have their posts.
    busy: Bitboard,
}

impl Net<'_> {
    fn new(position: &Position, color: Color, moves: usize, pushes: usize) -> Self {
        let (board, geometry) = (position.board(), &GEOMETRY[color.index()]);
        let mut guards = ArrayVec::new();
        for role in Role::ALL.into_iter().skip(1).rev() {
            for origin in board.pieces(color, role) {
                guards.push(Guard { origin, role, reach: geometry.reach[role.index()][origin.index()] });
            }
        }
        for origin in board.pieces(color, Role::Pawn) {
            let steps = rings(advanced(origin.into(), color, pushes), |number, near| {
                let is_double = number == 1 && origin.relative_rank(color) == 1;
                advanced(near, color, 1 + usize::from(is_double)) | attacks::pawns(color, near)
            });
            guards.push(Guard { origin, role: Role::Pawn, reach: steps });
            if steps[..=moves].iter().any(|&ring| (ring & Bitboard::BACK_RANKS).any()) {
                // A queen does all that a rook or a bishop can.
                let promoted = |role| Guard { origin, role, reach: geometry.promoted(role, &steps) };
                guards.extend([Role::Queen, Role::Knight].map(promoted));
            }
        }
        Net { geometry, guards }
    }

    fn closes(&self, open: Bitboard, weaving: Weaving) -> bool {
        let Weaving { king, barred, blocks, moves, busy } = weaving;
        let needs_check = open.contains(king);
        let Some(target) = needs_check.then_some(king).or(open.first().filter(|_| open.len() > blocks))
        else {
            return true;
        };
        for guard in self.guards.iter().filter(|guard| !busy.contains(guard.origin)) {
            let role = guard.role.index();
            let allowed = if guard.role == Role::King { !barred } else { !Bitboard::of(king) };
            let posts = self.geometry.posts[role][target.index()] & allowed;
            let mut tried = open;
            for (cost, &ring) in guard.reach[..=moves].iter().enumerate() {
                for post in ring & posts {
                    let left = open & !self.geometry.guarded[role][post.index()];
                    // Along a line, most posts guard no more than the last.
                    if (tried & !left).any() {
                        if self.closes(
                            left,
                            Weaving { moves: moves - cost, busy: busy | guard.origin, ..weaving },
                        ) {
                            return true;
                        }
                        tried = left;
                    }
                }
            }
        }
        !needs_check && blocks > 0 && self.closes(open ^ target, Weaving { blocks: blocks - 1, ..weaving })
    }
}

impl Geometry {
    fn promoted(&self, role: Role, steps: &Reach) -> Reach {
        let mut reach = Reach::default();
        for (spent, &ring) in steps.iter().enumerate() {
            for square in ring & Bitboard::BACK_RANKS {
                for (ring, &more) in reach[spent..].iter_mut().zip(&self.reach[role.index()][square.index()])
                {
                    *ring |= more;
                }
            }
        }
        reach
    }
}
