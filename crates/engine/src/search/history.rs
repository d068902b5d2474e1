//! History heuristics: butterfly, continuation, capture and push history, and correction history.

use std::sync::{
    Arc,
    atomic::{AtomicI16, Ordering::Relaxed},
};

use avalanche_rules::{
    Color, Move, Position, Role, Square,
    raw::{self, RawPosition},
};

const LIMIT: i32 = 16_384;
const PIECE_TO_SIZE: usize = 2 * 6 * 64;
const CORRECTION_BITS: u32 = 13;
const CORRECTION_KINDS: usize = 5;

/// A piece and the square that it moves to.
#[derive(Clone, Copy)]
pub struct PieceTo {
    color: Color,
    pub role: Role,
    pub square: Square,
}

impl PieceTo {
    #[inline(always)]
    pub fn of(position: &Position, mv: Move) -> PieceTo {
        let role = position.board().role_at(mv.from()).unwrap_or(Role::Pawn);
        PieceTo { color: position.side_to_move(), role, square: mv.to() }
    }

    /// The pawn that the side to move pushes from this square.
    #[inline(always)]
    pub fn of_push(position: &Position, pawn: Square) -> PieceTo {
        let color = !position.side_to_move();
        let square = raw::square((pawn.index() as u8).wrapping_add_signed(color.pick(8, -8)));
        PieceTo { color, role: Role::Pawn, square }
    }

    #[inline(always)]
    fn index(self) -> usize {
        (self.color.index() * 6 + self.role.index()) * 64 + self.square.index()
    }
}

/// The steps before a position, which continuation history is kept by.
pub type Recent = [Option<PieceTo>; 3];

/// Built on the heap, since the largest table would strain a thread's stack.
fn table<const COLUMNS: usize, const ROWS: usize>() -> Box<[[i16; COLUMNS]; ROWS]> {
    vec![[0; COLUMNS]; ROWS].try_into().unwrap_or_else(|_| unreachable!("the vector has ROWS rows"))
}

/// History gravity: moves a score toward the limit on the side of `bonus`, the slower the nearer it is.
#[inline(always)]
fn apply_bonus(score: &mut i16, bonus: i32) {
    let bonus = bonus.clamp(-LIMIT / 4, LIMIT / 4);
    *score += (bonus - i32::from(*score) * bonus.abs() / LIMIT) as i16;
}

pub struct History {
    /// Butterfly history: by side, then the move's two squares.
    quiet: Box<[[i16; 4096]; 2]>,
    /// By an earlier move, then the move.
    continuation: Box<[[i16; PIECE_TO_SIZE]; PIECE_TO_SIZE]>,
    /// By the move, then what it takes.
    capture: Box<[[i16; 6]; PIECE_TO_SIZE]>,
    /// By the pusher, then the pawn's square.
    push: [[i16; 64]; 2],
    /// By the move, then the pawn's square.
    push_after: Box<[[i16; 64]; PIECE_TO_SIZE]>,
    /// By kind and side to move, then a hash of what that kind looks at.
    /// All threads share it. An update that one overwrites is not missed.
    correction: Arc<[[AtomicI16; 1 << CORRECTION_BITS]; 2 * CORRECTION_KINDS]>,
}

impl History {
    pub fn new() -> History {
        let mut history = History {
            quiet: table(),
            continuation: table(),
            capture: table(),
            push: [[0; 64]; 2],
            push_after: table(),
            correction: Arc::new([const { [const { AtomicI16::new(0) }; _] }; _]),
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
        self.correction.as_flattened().iter().for_each(|score| score.store(0, Relaxed));
    }

    pub fn share_corrections_of(&mut self, other: &History) {
        self.correction = Arc::clone(&other.correction);
    }

    #[inline(always)]
    pub fn quiet(&self, mv: Move, piece_to: PieceTo, recent: Recent) -> i32 {
        let mut score = i32::from(self.quiet[piece_to.color.index()][squares_of(mv)]);
        for earlier in recent {
            score += earlier.map_or(0, |earlier| self.continuation[earlier.index()][piece_to.index()].into());
        }
        score
    }

    #[inline(always)]
    pub fn capture(&self, position: &Position, mv: Move) -> i32 {
        self.capture[PieceTo::of(position, mv).index()][victim_of(position, mv)].into()
    }

    #[inline(always)]
    pub fn update_move(&mut self, position: &Position, mv: Move, recent: Recent, bonus: i32) {
        let piece_to = PieceTo::of(position, mv);
        if !position.is_quiet(mv) {
            apply_bonus(&mut self.capture[piece_to.index()][victim_of(position, mv)], bonus);
        } else {
            self.update_quiet(mv, piece_to, recent, bonus);
        }
    }

    #[inline(always)]
    pub fn update_quiet(&mut self, mv: Move, piece_to: PieceTo, recent: Recent, bonus: i32) {
        apply_bonus(&mut self.quiet[piece_to.color.index()][squares_of(mv)], bonus);
        for earlier in recent.into_iter().flatten() {
            apply_bonus(&mut self.continuation[earlier.index()][piece_to.index()], bonus);
        }
    }

    #[inline(always)]
    pub fn push(&self, piece_to: PieceTo, pawn: Square) -> i32 {
        i32::from(self.push[piece_to.color.index()][pawn.index()])
            + i32::from(self.push_after[piece_to.index()][pawn.index()])
    }

    #[inline(always)]
    pub fn update_push(&mut self, piece_to: PieceTo, pawn: Square, bonus: i32) {
        apply_bonus(&mut self.push[piece_to.color.index()][pawn.index()], bonus);
        apply_bonus(&mut self.push_after[piece_to.index()][pawn.index()], bonus);
    }

    /// How far search has differed from the static eval in positions like this one.
    #[inline(always)]
    pub fn correction(&self, position: &Position, recent: Recent) -> i32 {
        let mut sum = 0;
        for (row, column) in correction_slots(position, recent) {
            sum += i32::from(self.correction[row][column].load(Relaxed));
        }
        sum / 8
    }

    #[inline(always)]
    pub fn update_correction(&mut self, position: &Position, recent: Recent, error: i32, depth: i32) {
        for (row, column) in correction_slots(position, recent) {
            let mut score = self.correction[row][column].load(Relaxed);
            apply_bonus(&mut score, error * depth * 2);
            self.correction[row][column].store(score, Relaxed);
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

/// One slot each for the pawns, each side's other pieces, the material, and the last two moves.
#[inline(always)]
fn correction_slots(position: &Position, recent: Recent) -> [(usize, usize); CORRECTION_KINDS] {
    let (board, side) = (position.board(), position.side_to_move().index());
    let pawns = board.by_role(Role::Pawn);
    let slot = |kind: usize, squares: u64| {
        let hash = (squares ^ squares >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (2 * kind + side, (hash >> (64 - CORRECTION_BITS)) as usize)
    };
    let mut material = 0;
    for role in [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen] {
        for color in Color::ALL {
            material = material << 4 | board.pieces(color, role).len() as u64;
        }
    }
    let [last, before] = [recent[0], recent[1]].map(|step| step.map_or(PIECE_TO_SIZE, PieceTo::index) as u64);
    [
        slot(0, pawns.0),
        slot(1, (board.by_color(Color::White) & !pawns).0),
        slot(2, (board.by_color(Color::Black) & !pawns).0),
        slot(3, material),
        slot(4, last << 10 | before),
    ]
}
