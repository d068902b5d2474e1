//! What has worked so far in this game's searches: moves, pushes, and corrections to the static value.

use avalanche_rules::{
    Color, Move, Position, Role, Square,
    raw::{self, RawPosition},
};

const LIMIT: i32 = 16_384;
const LANDINGS: usize = 2 * 6 * 64;
const CORRECTION_BITS: u32 = 13;
const CORRECTION_KINDS: usize = 3;

/// A piece and the square that it moves to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Landing {
    color: Color,
    role: Role,
    square: Square,
}

impl Landing {
    #[inline(always)]
    pub fn of(position: &Position, mv: Move) -> Landing {
        let role = position.board().role_at(mv.from()).unwrap_or(Role::Pawn);
        Landing { color: position.side_to_move(), role, square: mv.to() }
    }

    #[inline(always)]
    pub fn role(self) -> Role {
        self.role
    }

    #[inline(always)]
    pub fn square(self) -> Square {
        self.square
    }

    #[inline(always)]
    fn index(self) -> usize {
        (self.color.index() * 6 + self.role.index()) * 64 + self.square.index()
    }
}

/// Built on the heap, since the largest table would strain a thread's stack.
fn table<const COLUMNS: usize, const ROWS: usize>() -> Box<[[i16; COLUMNS]; ROWS]> {
    vec![[0; COLUMNS]; ROWS].try_into().unwrap_or_else(|_| unreachable!("the vector has ROWS rows"))
}

/// Moves a score toward the limit on the side of `change`, the slower the nearer it is.
#[inline(always)]
fn nudge(score: &mut i16, change: i32) {
    let change = change.clamp(-LIMIT / 4, LIMIT / 4);
    *score += (change - i32::from(*score) * change.abs() / LIMIT) as i16;
}

pub struct History {
    /// By side, then the move's two squares.
    quiet: Box<[[i16; 4096]; 2]>,
    /// By an earlier move, then the move.
    continuation: Box<[[i16; LANDINGS]; LANDINGS]>,
    /// By the move, then what it takes.
    capture: Box<[[i16; 6]; LANDINGS]>,
    /// By the pusher, then the pawn's square.
    push: [[i16; 64]; 2],
    /// By the move, then the pawn's square.
    push_after: Box<[[i16; 64]; LANDINGS]>,
    /// By kind and side to move, then a hash of that kind's pieces.
    correction: Box<[[i16; 1 << CORRECTION_BITS]; 2 * CORRECTION_KINDS]>,
}

impl History {
    pub fn new() -> History {
        let mut history = History {
            quiet: table(),
            continuation: table(),
            capture: table(),
            push: [[0; 64]; 2],
            push_after: table(),
            correction: table(),
        };
        // Touches every page now, so that the first search does not pay for it.
        history.clear();
        history
    }

    pub fn clear(&mut self) {
        self.quiet.as_flattened_mut().fill(0);
        self.continuation.as_flattened_mut().fill(0);
        self.capture.as_flattened_mut().fill(0);
        self.push.as_flattened_mut().fill(0);
        self.push_after.as_flattened_mut().fill(0);
        self.correction.as_flattened_mut().fill(0);
    }

    #[inline(always)]
    pub fn quiet(&self, mv: Move, landing: Landing, recent: [Option<Landing>; 2]) -> i32 {
        let mut score = i32::from(self.quiet[landing.color.index()][squares_of(mv)]);
        for earlier in recent {
            score += earlier.map_or(0, |earlier| self.continuation[earlier.index()][landing.index()].into());
        }
        score
    }

    #[inline(always)]
    pub fn capture(&self, position: &Position, mv: Move, landing: Landing) -> i32 {
        self.capture[landing.index()][victim_of(position, mv)].into()
    }

    #[inline(always)]
    pub fn reward_move(
        &mut self,
        position: &Position,
        mv: Move,
        landing: Landing,
        recent: [Option<Landing>; 2],
        change: i32,
    ) {
        if !position.is_quiet(mv) {
            nudge(&mut self.capture[landing.index()][victim_of(position, mv)], change);
        } else {
            self.reward_quiet(mv, landing, recent, change);
        }
    }

    #[inline(always)]
    pub fn reward_quiet(&mut self, mv: Move, landing: Landing, recent: [Option<Landing>; 2], change: i32) {
        nudge(&mut self.quiet[landing.color.index()][squares_of(mv)], change);
        for earlier in recent.into_iter().flatten() {
            nudge(&mut self.continuation[earlier.index()][landing.index()], change);
        }
    }

    #[inline(always)]
    pub fn push(&self, landing: Landing, pawn: Square) -> i32 {
        i32::from(self.push[landing.color.index()][pawn.index()])
            + i32::from(self.push_after[landing.index()][pawn.index()])
    }

    #[inline(always)]
    pub fn reward_push(&mut self, landing: Landing, pawn: Square, change: i32) {
        nudge(&mut self.push[landing.color.index()][pawn.index()], change);
        nudge(&mut self.push_after[landing.index()][pawn.index()], change);
    }

    /// How far search has differed from the static value in positions like this one.
    #[inline(always)]
    pub fn correction(&self, position: &Position) -> i32 {
        let mut sum = 0;
        for (row, column) in correction_slots(position) {
            sum += i32::from(self.correction[row][column]);
        }
        sum / 8
    }

    #[inline(always)]
    pub fn correct(&mut self, position: &Position, error: i32, depth: i32) {
        for (row, column) in correction_slots(position) {
            nudge(&mut self.correction[row][column], error * depth * 2);
        }
    }
}

#[inline(always)]
fn squares_of(mv: Move) -> usize {
    usize::from(raw::move_to_bits(Some(mv)) & 4095)
}

/// A promotion that takes nothing has the king's column, which no capture needs.
#[inline(always)]
fn victim_of(position: &Position, mv: Move) -> usize {
    position.captured(mv).unwrap_or(Role::King).index()
}

/// One slot for the pawns, and one for each side's other pieces.
#[inline(always)]
fn correction_slots(position: &Position) -> [(usize, usize); CORRECTION_KINDS] {
    let (board, side) = (position.board(), position.side_to_move().index());
    let pawns = board.by_role(Role::Pawn);
    let slot = |kind: usize, squares: u64| {
        let hash = (squares ^ squares >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (2 * kind + side, (hash >> (64 - CORRECTION_BITS)) as usize)
    };
    [
        slot(0, pawns.0),
        slot(1, (board.by_color(Color::White) & !pawns).0),
        slot(2, (board.by_color(Color::Black) & !pawns).0),
    ]
}
