//! Staged move generation and move ordering.

use arrayvec::ArrayVec;
use avalanche_rules::{
    Bitboard, Move, Position, Role,
    raw::{self, CheckInfo, MAX_MOVES, MoveSink, RawPosition, attacks},
};
use fearless_simd::Simd;

use super::{Worker, history::PieceTo, worker::ThreadData};
use crate::nnue::policy::{MoveFeatures, Mover};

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

/// Which moves are still to be given, from the most to the fewest. Promotions count as captures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wanted {
    All,
    /// Captures, and moves that check or would once a pawn is pushed out of their way.
    Checks,
    Captures,
    GoodCaptures,
}

#[derive(Clone, Copy)]
pub struct Picked {
    pub mv: Move,
    /// Its ordering score: its weighted logit plus its history.
    pub score: i32,
    /// The weighted logit of the likeliest quiet move, or 0 before they are scored.
    pub max_logit: i32,
}

/// The squares from which a piece would check with the pushable pawns gone.
#[inline(always)]
pub fn check_squares(position: &Position, role: Role) -> Bitboard {
    let (board, them) = (position.board(), !position.side_to_move());
    attacks::piece(them, role, board.king(them), board.occupied() ^ board.pushable_pawns(them))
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
    max_logit: i32,
    /// The score of the last move given, once all are in one order.
    last_score: Option<i32>,
    wanted: Wanted,
    /// The pieces that are not worth taking, unless a pawn promotes by it. Quiet moves are not wanted with these.
    spared: Bitboard,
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
            last_score: None,
            wanted: Wanted::All,
            spared: Bitboard::EMPTY,
            moves: Scored::default(),
        }
    }

    #[inline(always)]
    pub fn spare(&mut self, pieces: Bitboard) {
        self.spared = pieces;
    }

    /// No later move has a higher score. It is unknown until the quiet moves are scored.
    #[inline(always)]
    pub fn score_bound(&self) -> Option<i32> {
        self.last_score
    }

    /// Gives no more than these moves from now on, and says whether that is fewer than before.
    #[inline(always)]
    pub fn narrow(&mut self, position: &Position, wanted: Wanted) -> bool {
        let narrows = wanted > self.wanted;
        if narrows {
            self.wanted = wanted;
            if self.stage == Stage::Rest {
                self.drop_unwanted(position);
            }
        }
        narrows
    }

    #[inline(always)]
    fn drop_unwanted(&mut self, position: &Position) {
        let mut checks = [Bitboard::EMPTY; 6];
        if self.wanted == Wanted::Checks {
            for role in [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook] {
                checks[role.index()] = check_squares(position, role);
            }
            checks[Role::Queen.index()] = checks[Role::Bishop.index()] | checks[Role::Rook.index()];
        }
        let mut kept = 0;
        for index in 0..self.moves.0.len() {
            let item = self.moves.0[index];
            self.moves.0[kept] = item;
            if let Some(mv) = raw::move_from_bits(item as u16) {
                let role = position.board().role_at(mv.from()).unwrap_or(Role::King);
                kept += usize::from(!position.is_quiet(mv) | checks[role.index()].contains(mv.to()));
            }
        }
        self.moves.0.truncate(kept);
    }

    #[inline(always)]
    pub fn next<S: Simd>(
        &mut self,
        simd: S,
        worker: &mut Worker,
        position: &Position,
        checks: &CheckInfo,
    ) -> Option<Picked> {
        let params = worker.params;
        loop {
            let (mv, score) = match self.stage {
                Stage::TtMove => {
                    self.stage = Stage::GenerateCaptures;
                    match self.tt_move {
                        Some(tt_move) if position.is_legal_move(checks, tt_move) => {
                            return Some(Picked { mv: tt_move, score: 0, max_logit: 0 });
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
                _ if self.wanted == Wanted::GoodCaptures => return None,
                Stage::GenerateQuiet => {
                    if self.wanted <= Wanted::Checks {
                        let captures = self.moves.0.len();
                        self.generate(position, checks, false);
                        if self.wanted == Wanted::Checks {
                            self.drop_unwanted(position);
                        }
                        self.score_quiet(simd, worker, position, captures);
                    }
                    self.stage = Stage::Rest;
                    continue;
                }
                Stage::Rest => {
                    let (mv, score) = self.moves.take_best(i32::MIN)?;
                    self.last_score = Some(score * SCORE_GRAIN);
                    (mv, score)
                }
            };
            if Some(mv) != self.tt_move {
                return Some(Picked { mv, score: score * SCORE_GRAIN, max_logit: self.max_logit });
            }
        }
    }

    #[inline(always)]
    fn score_captures<S: Simd>(&mut self, simd: S, worker: &mut Worker, position: &Position) {
        if self.moves.0.is_empty() {
            return;
        }
        worker.td.evaluator.complete(simd, position, self.ply);
        let (ThreadData { evaluator, history, .. }, params) = (&*worker.td, worker.params);
        let features = MoveFeatures::new(position, evaluator.attack_maps(self.ply));
        let policy = evaluator.policy(simd, position, self.ply);
        self.moves.score_from(
            0,
            #[inline(always)]
            |mv| {
                let mover = features.mover(mv.from());
                let (row, active) = features.of_capture(&mover, mv);
                let logit =
                    policy.row_logit(row) + policy.row_logit(mover.row) + evaluator.feature_logit(active);
                let history_score = history.capture(position, mv) * params.capture_history_weight / 16;
                (logit * params.policy_weight + history_score) / SCORE_GRAIN
            },
        );
    }

    /// Generates the captures and promotions, or all the other moves.
    #[inline(always)]
    fn generate(&mut self, position: &Position, checks: &CheckInfo, captures: bool) {
        let (board, us) = (position.board(), position.side_to_move());
        let enemies = board.by_color(!us) & !self.spared;
        let passed = position.en_passant().map_or(Bitboard::EMPTY, Bitboard::of);
        let pawn_prizes = enemies | passed | Bitboard::BACK_RANKS;
        let (pawn_targets, other_targets) =
            if captures { (pawn_prizes, enemies) } else { (!pawn_prizes, !enemies) };
        position.generate_split(checks, Bitboard::FULL, pawn_targets, other_targets, &mut self.moves);
    }

    #[inline(always)]
    fn score_quiet<S: Simd>(&mut self, simd: S, worker: &mut Worker, position: &Position, first: usize) {
        if self.moves.0.len() == first {
            return;
        }
        worker.td.evaluator.complete(simd, position, self.ply);
        let (td, params) = (&worker.td, worker.params);
        let (killer, recent) = (td.stack[self.ply].killer, worker.recent_moves(self.ply));
        let features = MoveFeatures::new(position, td.evaluator.attack_maps(self.ply));
        let policy = td.evaluator.policy(simd, position, self.ply);
        // A piece's moves come together, so what they share is worked out once.
        let mut piece: Option<(Mover, i32)> = None;
        let mut max_logit = i32::MIN;
        self.moves.score_from(
            first,
            #[inline(always)]
            |mv| {
                let (mover, leaving) = match piece {
                    Some(known @ (mover, _)) if mover.from == mv.from() => known,
                    _ => {
                        let mover = features.mover(mv.from());
                        *piece.insert((mover, policy.row_logit(mover.row)))
                    }
                };
                let (row, active) = features.of_quiet(&mover, mv);
                let logit = (policy.row_logit(row) + leaving + td.evaluator.feature_logit(active))
                    * params.policy_weight;
                max_logit = max_logit.max(logit);
                let history_score = td.history.quiet(mv, PieceTo::of(position, mv), recent);
                (logit + history_score + params.killer_bonus * i32::from(Some(mv) == killer)) / SCORE_GRAIN
            },
        );
        // The likeliest check need not be the likeliest move.
        self.max_logit =
            if self.wanted == Wanted::All { max_logit } else { max_logit.max(-params.usual_max_logit) };
    }
}

#[test]
fn every_legal_move_comes_once_and_narrowing_loses_none_that_is_wanted() {
    use avalanche_rules::{Game, Variant};
    use fearless_simd::{Level, dispatch};

    use super::{Parameters, SharedState, TranspositionTable};
    use crate::{Control, Limits, nnue::weights::Network};

    let (limits, control, tt, params) =
        (Limits::default(), Control::new(), TranspositionTable::default(), Parameters::default());
    let (mut rng, mut td) =
        (fastrand::Rng::with_seed(1977), ThreadData::new(Network::embedded(), &Default::default()));
    for variant in Variant::all() {
        let mut game = Game::new(Position::start(variant));
        while game.outcome().is_none() && game.turns().len() < 120 {
            let position = game.position().choose(avalanche_rules::Role::Queen).unwrap_or(*game.position());
            let shared = SharedState::new(&game, &limits, &control, &tt, &params);
            let (mut worker, legal) = (Worker::new(&shared, &mut td), position.moves().to_vec());
            let (skip_after, mut given) = (rng.usize(..2 * legal.len() + 1), Vec::new());
            let wanted = [Wanted::Checks, Wanted::Captures][rng.usize(..2)];
            let mut picker = MovePicker::new(rng.choice(legal.clone()), 0, params.good_capture_gap);
            dispatch!(Level::new(), simd => {
                worker.td.evaluator.update(simd, &position, 0);
                while let Some(Picked { mv, .. }) = picker.next(simd, &mut worker, &position, &position.check_info()) {
                    assert!(legal.contains(&mv) && !given.contains(&mv), "{position:?}");
                    given.push(mv);
                    if given.len() == skip_after {
                        picker.narrow(&position, wanted);
                    }
                }
            });
            let checks = |mv: Move| {
                let (moved, them) = (position.play_move_unchecked(mv), !position.side_to_move());
                let board = moved.board();
                let role = board.role_at(mv.to()).filter(|_| !mv.is_castling());
                role.is_some_and(|role| {
                    attacks::piece(!them, role, mv.to(), board.occupied() | mv.from())
                        .contains(board.king(them))
                })
            };
            let is_owed = |&&mv: &&Move| {
                skip_after >= legal.len() || !position.is_quiet(mv) || wanted == Wanted::Checks && checks(mv)
            };
            assert!(legal.iter().filter(is_owed).all(|mv| given.contains(mv)), "{position:?}");
            let turns = game.position().legal_turns();
            let safe: Vec<_> =
                turns.into_iter().filter(|&turn| !game.position().loses_at_once(turn)).collect();
            let Some(turn) = rng.choice(safe) else { break };
            game.play(turn).unwrap();
        }
    }
}
