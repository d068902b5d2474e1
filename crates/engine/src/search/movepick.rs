//! Staged move generation and move ordering.

use arrayvec::ArrayVec;
use avalanche_rules::{
    Bitboard, Move, Position,
    raw::{self, CheckInfo, MAX_MOVES, MoveSink, RawPosition},
};
use fearless_simd::Simd;

use super::{Worker, history::PieceTo, worker::ThreadData};
use crate::nnue::policy::MoveFeatures;

/// Scores are kept in 16 bits, so an ordering score is divided by this.
const SCORE_GRAIN: i32 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TtMove,
    GenerateCaptures,
    GoodCaptures,
    GenerateQuiet,
    Rest,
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
    fn score_from(&mut self, first: usize, mut score: impl FnMut(Move) -> i32) {
        for item in &mut self.0[first..] {
            if let Some(mv) = raw::move_from_bits(*item as u16) {
                *item |= score(mv).clamp(i16::MIN.into(), i16::MAX.into()) << 16;
            }
        }
    }

    #[inline(always)]
    fn take_best(&mut self, least: i32) -> Option<(Move, i32)> {
        let mut best = self.0.pop()?;
        for item in &mut self.0 {
            (best, *item) = (best.max(*item), best.min(*item));
        }
        if best >> 16 < least {
            self.0.push(best);
            return None;
        }
        Some((raw::move_from_bits(best as u16)?, best >> 16))
    }
}

pub struct MovePicker {
    stage: Stage,
    tt_move: Option<Move>,
    ply: usize,
    /// A capture whose logit is further below zero than this waits its turn among the quiet moves.
    capture_gap: i32,
    /// The policy's term for the likeliest quiet move, from which the ordering scores are counted.
    max_logit: i32,
    wants_quiet: bool,
    /// Whether to go on past the good captures.
    wants_the_rest: bool,
    moves: Scored,
}

impl MovePicker {
    #[inline(always)]
    pub fn new(tt_move: Option<Move>, ply: usize, capture_gap: i32) -> MovePicker {
        MovePicker {
            stage: Stage::TtMove,
            tt_move,
            ply,
            capture_gap,
            max_logit: 0,
            wants_quiet: true,
            wants_the_rest: true,
            moves: Scored::default(),
        }
    }

    #[inline(always)]
    pub fn skip_quiet_moves(&mut self, position: &Position) {
        if std::mem::take(&mut self.wants_quiet) && self.stage == Stage::Rest {
            self.moves.0.retain(
                #[inline(always)]
                |item| raw::move_from_bits(*item as u16).is_some_and(|mv| !position.is_quiet(mv)),
            );
        }
    }

    #[inline(always)]
    pub fn keep_only_good_captures(&mut self) {
        (self.wants_quiet, self.wants_the_rest) = (false, false);
    }

    /// The next move, and its ordering score: its weighted logit plus its history.
    #[inline(always)]
    pub fn next<S: Simd>(
        &mut self,
        simd: S,
        worker: &Worker,
        position: &Position,
        checks: &CheckInfo,
    ) -> Option<(Move, i32)> {
        let params = worker.params;
        loop {
            let (mv, score) = match self.stage {
                Stage::TtMove => {
                    self.stage = Stage::GenerateCaptures;
                    match self.tt_move {
                        Some(tt_move) if position.is_legal_move(checks, tt_move) => {
                            return Some((tt_move, params.top_move_score));
                        }
                        _ => continue,
                    }
                }
                Stage::GenerateCaptures => {
                    self.generate(position, checks, true);
                    self.score_captures(simd, worker, position);
                    self.stage = Stage::GoodCaptures;
                    continue;
                }
                Stage::GoodCaptures => {
                    let least = -self.capture_gap * params.policy_weight / SCORE_GRAIN;
                    let Some(best) = self.moves.take_best(least) else {
                        self.stage = Stage::GenerateQuiet;
                        continue;
                    };
                    best
                }
                _ if !self.wants_the_rest => return None,
                Stage::GenerateQuiet => {
                    if self.wants_quiet {
                        let captures = self.moves.0.len();
                        self.generate(position, checks, false);
                        self.score_quiet(simd, worker, position, captures);
                    }
                    self.stage = Stage::Rest;
                    continue;
                }
                Stage::Rest => self.moves.take_best(i32::MIN)?,
            };
            if Some(mv) != self.tt_move {
                return Some((mv, score * SCORE_GRAIN - self.max_logit + params.top_move_score));
            }
        }
    }

    #[inline(always)]
    fn score_captures<S: Simd>(&mut self, simd: S, worker: &Worker, position: &Position) {
        if self.moves.0.is_empty() {
            return;
        }
        let (ThreadData { evaluator, history, .. }, params) = (&*worker.td, worker.params);
        let features = MoveFeatures::new(position, evaluator.attack_maps(self.ply));
        let policy = evaluator.policy(simd, position, self.ply);
        self.moves.score_from(
            0,
            #[inline(always)]
            |mv| {
                let (rows, active) = features.of_capture(mv);
                let logit =
                    policy.row_logit(rows[0]) + policy.row_logit(rows[1]) + evaluator.feature_logit(active);
                let history_score = history.capture(position, mv) * params.capture_history_weight / 16;
                (logit * params.policy_weight + history_score) / SCORE_GRAIN
            },
        );
    }

    /// Generates the captures and promotions, or all the other moves.
    #[inline(always)]
    fn generate(&mut self, position: &Position, checks: &CheckInfo, captures: bool) {
        let (board, us) = (position.board(), position.side_to_move());
        let enemies = board.by_color(!us);
        let passed = position.en_passant().map_or(Bitboard::EMPTY, Bitboard::of);
        let pawn_prizes = enemies | passed | Bitboard::BACK_RANKS;
        let (pawn_targets, other_targets) =
            if captures { (pawn_prizes, enemies) } else { (!pawn_prizes, !enemies) };
        position.generate_split(checks, Bitboard::FULL, pawn_targets, other_targets, &mut self.moves);
    }

    #[inline(always)]
    fn score_quiet<S: Simd>(&mut self, simd: S, worker: &Worker, position: &Position, first: usize) {
        let (td, params) = (&worker.td, worker.params);
        let (killer, recent) = (td.stack[self.ply].killer, worker.recent_moves(self.ply));
        let features = MoveFeatures::new(position, td.evaluator.attack_maps(self.ply));
        let policy = td.evaluator.policy(simd, position, self.ply);
        // A piece's moves come together, so its row for leaving is worked out once.
        let (mut leaving_row, mut leaving) = (0, 0);
        let mut max_logit = i32::MIN;
        self.moves.score_from(
            first,
            #[inline(always)]
            |mv| {
                let rows = features.rows(mv);
                if rows[1] != leaving_row {
                    (leaving_row, leaving) = (rows[1], policy.row_logit(rows[1]));
                }
                let logit =
                    (policy.row_logit(rows[0]) + leaving + td.evaluator.feature_logit(features.active(mv)))
                        * params.policy_weight;
                max_logit = max_logit.max(logit);
                let history_score = td.history.quiet(mv, PieceTo::of(position, mv), recent);
                (logit + history_score + params.killer_bonus * i32::from(Some(mv) == killer)) / SCORE_GRAIN
            },
        );
        if self.moves.0.len() > first {
            self.max_logit = max_logit;
        }
    }
}

#[test]
fn every_legal_move_comes_once_and_skipping_quiet_moves_loses_no_capture() {
    use avalanche_rules::{Game, Variant};
    use fearless_simd::{Level, dispatch};

    use super::{Parameters, SharedState, TranspositionTable};
    use crate::{Control, Limits, nnue::weights::Network};

    let (limits, control, tt, params) =
        (Limits::default(), Control::new(), TranspositionTable::default(), Parameters::default());
    let (mut rng, mut td) = (fastrand::Rng::with_seed(1977), ThreadData::new(Network::embedded()));
    for variant in Variant::all() {
        let mut game = Game::new(Position::start(variant));
        while game.outcome().is_none() && game.turns().len() < 120 {
            let position = game.position().choose(avalanche_rules::Role::Queen).unwrap_or(*game.position());
            let shared = SharedState::new(&game, &limits, &control, &tt, &params);
            let (worker, legal) = (Worker::new(&shared, &mut td), position.moves().to_vec());
            let (skip_after, mut given) = (rng.usize(..2 * legal.len() + 1), Vec::new());
            let mut picker = MovePicker::new(rng.choice(legal.clone()), 0, params.good_capture_gap);
            dispatch!(Level::new(), simd => {
                worker.td.evaluator.update(simd, &position, 0);
                while let Some((mv, _)) = picker.next(simd, &worker, &position, &position.check_info()) {
                    assert!(legal.contains(&mv) && !given.contains(&mv), "{position:?}");
                    given.push(mv);
                    if given.len() == skip_after {
                        picker.skip_quiet_moves(&position);
                    }
                }
            });
            let is_owed = |mv: &&Move| skip_after >= legal.len() || !position.is_quiet(**mv);
            assert!(legal.iter().filter(is_owed).all(|mv| given.contains(mv)), "{position:?}");
            let turns = game.position().legal_turns();
            let safe: Vec<_> =
                turns.into_iter().filter(|&turn| !game.position().loses_at_once(turn)).collect();
            let Some(turn) = rng.choice(safe) else { break };
            game.play(turn).unwrap();
        }
    }
}
