//! Hands out a node's moves, likeliest first, generating each kind only when it is needed.

use arrayvec::ArrayVec;
use avalanche_rules::{
    Bitboard, Move, Position, Role,
    raw::{self, Guard, MAX_MOVES, MoveSink, RawPosition},
};
use fearless_simd::Simd;

use super::{
    Worker, exchange,
    history::{History, Landing},
};
use crate::network::cues::MoveCues;

/// Scores are kept in 16 bits, so a merit is divided by this.
const MERIT_STEP: i32 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Hint,
    GenerateCaptures,
    WinningCaptures,
    GenerateQuiet,
    Quiet,
    LosingCaptures,
}

/// Moves with their scores, each pair in one integer so that the best is a plain maximum.
#[derive(Default)]
struct Scored(ArrayVec<i32, MAX_MOVES>);

impl MoveSink for Scored {
    #[inline(always)]
    fn one(&mut self, mv: Move) {
        self.0.push(raw::move_to_bits(Some(mv)).into());
    }
}

impl Scored {
    #[inline(always)]
    fn score(&mut self, mut score: impl FnMut(Move) -> i32) {
        for item in &mut self.0 {
            if let Some(mv) = raw::move_from_bits(*item as u16) {
                *item |= score(mv).clamp(i16::MIN.into(), i16::MAX.into()) << 16;
            }
        }
    }

    #[inline(always)]
    fn take_best(&mut self) -> Option<(Move, i32)> {
        let mut best = self.0.pop()?;
        for item in &mut self.0 {
            (best, *item) = (best.max(*item), best.min(*item));
        }
        Some((raw::move_from_bits(best as u16)?, best >> 16))
    }
}

pub struct MovePicker {
    stage: Stage,
    hint: Option<Move>,
    ply: usize,
    /// The policy's term for the likeliest quiet move, from which merits are counted.
    most_promise: i32,
    wants_quiet: bool,
    wants_losing_captures: bool,
    moves: Scored,
    losing_captures: ArrayVec<Move, 32>,
}

impl MovePicker {
    #[inline(always)]
    pub fn new(hint: Option<Move>, ply: usize) -> MovePicker {
        MovePicker {
            stage: Stage::Hint,
            hint,
            ply,
            most_promise: 0,
            wants_quiet: true,
            wants_losing_captures: true,
            moves: Scored::default(),
            losing_captures: ArrayVec::new(),
        }
    }

    #[inline(always)]
    pub fn skip_quiet_moves(&mut self) {
        self.wants_quiet = false;
    }

    #[inline(always)]
    pub fn keep_only_winning_captures(&mut self) {
        (self.wants_quiet, self.wants_losing_captures) = (false, false);
    }

    /// The next move, and its merit: how much history and the policy speak for it.
    #[inline(always)]
    pub fn next<S: Simd>(
        &mut self,
        simd: S,
        worker: &Worker,
        position: &Position,
        guard: &Guard,
    ) -> Option<(Move, i32)> {
        let history = &worker.memory.history;
        let with_history = |mv| (mv, history.capture(position, mv, Landing::of(position, mv)));
        loop {
            match self.stage {
                Stage::Hint => {
                    self.stage = Stage::GenerateCaptures;
                    if let Some(hint) = self.hint
                        && position.is_legal_move(guard, hint)
                    {
                        return Some((hint, worker.parameters.merit_of_likeliest));
                    }
                }
                Stage::GenerateCaptures => {
                    self.generate(position, guard, true);
                    self.moves.score(
                        #[inline(always)]
                        |mv| capture_score(position, mv, history),
                    );
                    self.stage = Stage::WinningCaptures;
                }
                Stage::WinningCaptures => match self.moves.take_best() {
                    None if !self.wants_quiet && !self.wants_losing_captures => return None,
                    None => self.stage = Stage::GenerateQuiet,
                    Some((mv, _)) if Some(mv) == self.hint => {}
                    Some((mv, _)) => {
                        let is_winning = mv.promotion().is_none_or(|role| role == Role::Queen)
                            && exchange::gains(position, mv, 0);
                        if is_winning || self.losing_captures.try_push(mv).is_err() {
                            return Some(with_history(mv));
                        }
                    }
                },
                Stage::GenerateQuiet => {
                    if self.wants_quiet {
                        self.generate(position, guard, false);
                        self.score_quiet(simd, worker, position);
                    }
                    self.losing_captures.reverse();
                    self.stage = Stage::Quiet;
                }
                Stage::Quiet => match if self.wants_quiet { self.moves.take_best() } else { None } {
                    None => self.stage = Stage::LosingCaptures,
                    Some((mv, _)) if Some(mv) == self.hint => {}
                    Some((mv, score)) => {
                        return Some((
                            mv,
                            score * MERIT_STEP - self.most_promise + worker.parameters.merit_of_likeliest,
                        ));
                    }
                },
                Stage::LosingCaptures => {
                    return self
                        .losing_captures
                        .pop()
                        .filter(|_| self.wants_losing_captures)
                        .map(with_history);
                }
            }
        }
    }

    /// Generates the captures and promotions, or all the other moves.
    #[inline(always)]
    fn generate(&mut self, position: &Position, guard: &Guard, captures: bool) {
        let (board, us) = (position.board(), position.side_to_move());
        let enemies = board.by_color(!us);
        let passed = position.en_passant().map_or(Bitboard::EMPTY, Bitboard::of);
        let pawn_prizes = enemies | passed | Bitboard::BACK_RANKS;
        let (pawn_targets, other_targets) =
            if captures { (pawn_prizes, enemies) } else { (!pawn_prizes, !enemies) };
        position.generate_split(guard, pawn_targets, other_targets, &mut self.moves);
    }

    #[inline(always)]
    fn score_quiet<S: Simd>(&mut self, simd: S, worker: &Worker, position: &Position) {
        let (memory, parameters) = (&worker.memory, worker.parameters);
        let (killer, recent) = (memory.frames[self.ply].killer, worker.recent_moves(self.ply));
        let (cues, policy) = (MoveCues::new(position), memory.evaluator.policy(simd, position, self.ply));
        // A piece's moves come together, so its row for leaving is worked out once.
        let (mut leaving_row, mut leaving) = (0, 0);
        let mut most_promise = i32::MIN;
        self.moves.score(
            #[inline(always)]
            |mv| {
                let rows = cues.rows(mv);
                if rows[1] != leaving_row {
                    (leaving_row, leaving) = (rows[1], policy.row(rows[1]));
                }
                let promise = (policy.row(rows[0]) + leaving + memory.evaluator.weigh(cues.cues(mv)))
                    * parameters.policy_weight;
                most_promise = most_promise.max(promise);
                let learnt = memory.history.quiet(mv, Landing::of(position, mv), recent);
                (promise + learnt + parameters.killer_bonus * i32::from(Some(mv) == killer)) / MERIT_STEP
            },
        );
        self.most_promise = most_promise;
    }
}

#[inline(always)]
fn capture_score(position: &Position, mv: Move, history: &History) -> i32 {
    let landing = Landing::of(position, mv);
    let prize = position.captured(mv).map_or(0, exchange::worth) + mv.promotion().map_or(0, exchange::worth);
    8 * prize + history.capture(position, mv, landing) / 8 - 16 * landing.role().index() as i32
}
