//! The forward and backward pass over samples. Only the rows that a position uses are touched.

use std::fmt;

use aligned_vec::{AVec, avec};
use avalanche_engine::lab::{
    cues::{self, MoveCues, PushCues},
    inputs::{self, Scene, View},
    weights::{HIDDEN, POLICY_UNITS},
};
use avalanche_rules::{Move, Position, Square, raw::RawPosition};
use fearless_simd::{Level, dispatch, f32x16, prelude::*};

use super::{
    model::{CUES, INPUT, Model, OUTPUT, OUTPUT_BIAS, POLICY},
    samples::{Sample, sigmoid},
    table::add,
};

const POLICY_WIDTH: usize = 2 * POLICY_UNITS;

/// A softmax does not care if all promises drift together, but the engine's 16-bit scores do. This pulls
/// the sum of the odds toward 1.
const ANCHOR: f32 = 0.004;

const VALUE_LOSS: usize = 0;
const MOVE_LOSS: usize = 1;
const PUSH_LOSS: usize = 2;

#[derive(Clone, Copy, Default)]
pub struct Mean {
    total: f64,
    count: u64,
}

impl Mean {
    fn add(&mut self, value: f32) {
        self.total += f64::from(value);
        self.count += 1;
    }

    fn get(self) -> f64 {
        self.total / self.count.max(1) as f64
    }
}

/// The squared error in expected points, and the cross-entropy of the quiet move and of the push played.
#[derive(Clone, Copy, Default)]
pub struct Losses([Mean; 3]);

impl Losses {
    #[cfg(test)]
    pub fn totals(&self) -> [f64; 3] {
        self.0.map(|mean| mean.total)
    }

    pub fn merge(&mut self, other: Losses) {
        for (mean, other) in self.0.iter_mut().zip(other.0) {
            mean.total += other.total;
            mean.count += other.count;
        }
    }
}

impl fmt::Display for Losses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.iter().all(|mean| mean.count == 0) {
            return f.write_str("no positions");
        }
        let [value, moves, pushes] = self.0.map(Mean::get);
        write!(f, "value {value:.5}, move {moves:.3}, push {pushes:.3}")
    }
}

/// One of the steps that the policy chooses among.
struct Alternative<const ROWS: usize, const CUE_COUNT: usize> {
    rows: [usize; ROWS],
    cues: [usize; CUE_COUNT],
    is_played: bool,
    odds: f32,
}

/// One thread's share of a batch.
pub struct Pass {
    /// An entry for each of the model's sums.
    pub gradients: [AVec<f32>; 5],
    pub losses: Losses,
    /// How much the policy's errors count beside the value's, in the hidden layer.
    policy_weight: f32,
    moves: Vec<Alternative<2, 5>>,
    pushes: Vec<Alternative<1, 9>>,
}

/// Both views' units side by side, and the slope of the loss in each.
#[repr(align(64))]
struct Units<const N: usize> {
    values: [f32; N],
    slopes: [f32; N],
}

#[inline(always)]
fn row<const N: usize>(table: &[f32], row: usize) -> &[f32; N] {
    &table.as_chunks().0[row]
}

#[inline(always)]
fn row_mut<const N: usize>(table: &mut [f32], row: usize) -> &mut [f32; N] {
    &mut table.as_chunks_mut().0[row]
}

#[inline(always)]
fn dot<S: Simd, const N: usize>(simd: S, a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut total = f32x16::splat(simd, 0.0);
    for (a, b) in a.chunks_exact(16).zip(b.chunks_exact(16)) {
        total = f32x16::from_slice(simd, a).mul_add(f32x16::from_slice(simd, b), total);
    }
    total.reduce_sum()
}

#[inline(always)]
fn add_scaled<const N: usize>(sums: &mut [f32; N], terms: &[f32; N], factor: f32) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += factor * term;
    }
}

impl Pass {
    pub fn new(model: &Model, policy_weight: f32) -> Pass {
        let gradients = model.tables.each_ref().map(|table| avec![0.0; table.sums.len()]);
        Pass { gradients, losses: Losses::default(), policy_weight, moves: Vec::new(), pushes: Vec::new() }
    }

    /// Replaces the gradients with those of these samples, and adds to the losses.
    pub fn run(&mut self, model: &Model, samples: &[Sample]) {
        self.gradients.iter_mut().for_each(|gradient| gradient.fill(0.0));
        dispatch!(Level::new(), simd => {
            for sample in samples {
                if let Some(position) = sample.position() {
                    self.learn(simd, model, sample, &position);
                }
            }
        });
    }

    #[inline(always)]
    fn learn<S: Simd>(&mut self, simd: S, model: &Model, sample: &Sample, position: &Position) {
        let (scene, us) = (Scene::of(position.board()), position.side_to_move());
        let views = [us, !us].map(|side| View::of(position.board(), side));
        let mut hidden = Units { values: [0.0; 2 * HIDDEN], slopes: [0.0; 2 * HIDDEN] };
        let mut read = Units { values: [0.0; POLICY_WIDTH], slopes: [0.0; POLICY_WIDTH] };
        for (half, view) in views.into_iter().enumerate() {
            let mut sums = [0.0; HIDDEN];
            for input in scene.inputs(view) {
                add(&mut sums, row::<HIDDEN>(&model.tables[INPUT].sums, input));
            }
            for (unit, sum) in hidden.values[half * HIDDEN..].iter_mut().zip(sums) {
                *unit = sum.clamp(0.0, 1.0);
            }
            read.values[half * POLICY_UNITS..][..POLICY_UNITS]
                .copy_from_slice(&hidden.values[half * HIDDEN..][..POLICY_UNITS]);
        }

        if let Some(target) = sample.target() {
            self.learn_value(simd, model, inputs::output_bucket(position.board()), target, &mut hidden);
        }
        if let Some(mv) = sample.mv {
            let (mut moves, mut pushes) = (std::mem::take(&mut self.moves), std::mem::take(&mut self.pushes));
            list_quiet_moves(position, mv, &mut moves);
            self.learn_policy(simd, model, MOVE_LOSS, &mut moves, &mut read);
            list_pushes(position, mv, sample.pushed, &mut pushes);
            self.learn_policy(simd, model, PUSH_LOSS, &mut pushes, &mut read);
            (self.moves, self.pushes) = (moves, pushes);
        }

        for (half, view) in views.into_iter().enumerate() {
            let mut slopes = *row::<HIDDEN>(&hidden.slopes, half);
            add(&mut slopes, row::<POLICY_UNITS>(&read.slopes, half));
            for (slope, &unit) in slopes.iter_mut().zip(row::<HIDDEN>(&hidden.values, half)) {
                *slope = if unit > 0.0 && unit < 1.0 { *slope } else { 0.0 };
            }
            for input in scene.inputs(view) {
                add(row_mut::<HIDDEN>(&mut self.gradients[INPUT], input), &slopes);
            }
        }
    }

    #[inline(always)]
    fn learn_value<S: Simd>(
        &mut self,
        simd: S,
        model: &Model,
        bucket: usize,
        target: f32,
        hidden: &mut Units<{ 2 * HIDDEN }>,
    ) {
        let mut squares = hidden.values;
        for unit in &mut squares {
            *unit *= *unit;
        }
        let weights = row(&model.tables[OUTPUT].sums, bucket);
        let expected = sigmoid(dot(simd, &squares, weights) + model.tables[OUTPUT_BIAS].sums[bucket]);
        let error = expected - target;
        self.losses.0[VALUE_LOSS].add(error * error);
        // Between the slopes of squared error and cross-entropy: close games matter most, but not alone.
        let slope = error * (3.0 * expected * (1.0 - expected) + 0.25);
        add_scaled(row_mut(&mut self.gradients[OUTPUT], bucket), &squares, slope);
        self.gradients[OUTPUT_BIAS][bucket] += slope;
        for ((unit_slope, unit), weight) in hidden.slopes.iter_mut().zip(&hidden.values).zip(weights) {
            *unit_slope = 2.0 * slope * unit * weight;
        }
    }

    /// A softmax over the alternatives listed, if there is anything to choose.
    #[inline(always)]
    fn learn_policy<S: Simd, const ROWS: usize, const CUE_COUNT: usize>(
        &mut self,
        simd: S,
        model: &Model,
        loss: usize,
        alternatives: &mut [Alternative<ROWS, CUE_COUNT>],
        read: &mut Units<POLICY_WIDTH>,
    ) {
        if alternatives.len() < 2 || !alternatives.iter().any(|alternative| alternative.is_played) {
            return;
        }
        let (rows, cues) = (&model.tables[POLICY].sums, &model.tables[CUES].sums);
        let mut total = 0.0;
        for alternative in alternatives.iter_mut() {
            let mut promise: f32 = alternative.cues.iter().map(|&cue| cues[cue]).sum();
            for &index in alternative.rows.iter() {
                promise += dot(simd, &read.values, row(rows, index)) + cues[index];
            }
            alternative.odds = promise.clamp(-60.0, 60.0).exp();
            total += alternative.odds;
        }
        for alternative in alternatives.iter() {
            let chance = alternative.odds / total;
            if alternative.is_played {
                self.losses.0[loss].add(-chance.ln());
            }
            let slope = chance * (1.0 + ANCHOR * total.ln()) - f32::from(alternative.is_played);
            for &cue in alternative.cues.iter().chain(&alternative.rows) {
                self.gradients[CUES][cue] += slope;
            }
            for &index in &alternative.rows {
                add_scaled(row_mut(&mut self.gradients[POLICY], index), &read.values, slope);
                add_scaled(&mut read.slopes, row(rows, index), slope * self.policy_weight);
            }
        }
    }
}

/// Lists none where the move played was not quiet.
#[inline(always)]
fn list_quiet_moves(position: &Position, played: Move, list: &mut Vec<Alternative<2, 5>>) {
    list.clear();
    if position.is_quiet(played) {
        let cues = MoveCues::new(position);
        for &mv in position.legal_moves().iter().filter(|&&mv| position.is_quiet(mv)) {
            list.push(Alternative {
                rows: cues.rows(mv),
                cues: cues.cues(mv),
                is_played: mv == played,
                odds: 0.0,
            });
        }
    }
}

#[inline(always)]
fn list_pushes(position: &Position, mv: Move, played: Option<Square>, list: &mut Vec<Alternative<1, 9>>) {
    list.clear();
    let (moved, view) =
        (position.play_move_unchecked(mv), View::of(position.board(), position.side_to_move()));
    let after_move = PushCues::new(position, mv, &moved);
    for pawn in moved.pushes() & !moved.losing_pushes() {
        let (before, after) = (cues::pawn_cues(position, pawn), after_move.cues(pawn));
        let rows = [cues::push_row(view, pawn)];
        let cues = std::array::from_fn(|index| {
            before.get(index).copied().unwrap_or_else(|| after[index - before.len()])
        });
        list.push(Alternative { rows, cues, is_played: Some(pawn) == played, odds: 0.0 });
    }
}
