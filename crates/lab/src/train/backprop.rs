//! The forward and backward pass over samples. Only the rows that a position uses are touched.

use std::fmt;

use aligned_vec::{AVec, avec};
use avalanche_engine::raw::{
    attack_info::{AttackInfo, AttackMap},
    inputs::{self, InputBoard, OUTPUT_BUCKETS, Perspective},
    policy::{self, MOVE_FEATURES, MoveFeatures, PushFeatures},
    threats,
    weights::{HIDDEN, POLICY_UNITS, THREAT_UNITS, VALUE_SCALE},
};
use avalanche_rules::{Move, Position, raw::RawPosition};
use fearless_simd::{Level, dispatch, f32x16, prelude::*};

use super::{
    model::{INPUT, Model, OUTPUT, OUTPUT_BIAS, POLICY, POLICY_FEATURES, THREATS},
    samples::{Sample, sigmoid},
    tensor::add,
};

const POLICY_WIDTH: usize = 2 * POLICY_UNITS;
const THREAT_WIDTH: usize = 2 * THREAT_UNITS;

/// A softmax does not care if all logits drift together, but the engine's 16-bit scores do. The z-loss pulls
/// the sum of their exponentials toward 1.
const Z_LOSS: f32 = 0.004;

/// Most steps are too unlikely to be worth a backward pass. One with a smaller gradient than this gets this much,
/// as seldom as keeps the mean.
const LEAST_GRADIENT: f32 = 0.03;
/// A position with soft targets took a longer search, and says more.
const SOFT_WEIGHT: f32 = 3.0;

/// How much each of the two value heads shapes the hidden layer.
const HEAD_SHARE: f32 = 0.6;
/// The policy takes most of the time, and needs fewer passes than the value. So one hard target in this many is learnt.
const POLICY_EVERY: usize = 2;

const VALUE_LOSS: usize = 0;
const MOVE_LOSS: usize = 1;
const PUSH_LOSS: usize = 2;
const UNCERTAINTY_LOSS: usize = 3;

/// The quiet head's squared error in expected points, and the cross-entropy of the move, the push and the uncertainty.
#[derive(Clone, Copy, Default)]
pub struct Losses {
    pub totals: [f64; 4],
    weights: [f64; 4],
}

impl Losses {
    fn add(&mut self, loss: usize, weight: f32, value: f32) {
        self.totals[loss] += f64::from(weight * value);
        self.weights[loss] += f64::from(weight);
    }

    pub fn merge(mut self, other: Losses) -> Losses {
        for loss in 0..4 {
            self.totals[loss] += other.totals[loss];
            self.weights[loss] += other.weights[loss];
        }
        self
    }
}

impl fmt::Display for Losses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.weights == [0.0; 4] {
            return f.write_str("too few games to measure");
        }
        let [value, moves, pushes, uncertainty] =
            std::array::from_fn(|loss| self.totals[loss] / self.weights[loss].max(1.0));
        write!(f, "value {value:.6}, move {moves:.4}, push {pushes:.4}, uncertainty {uncertainty:.3}")
    }
}

/// One of the steps that the policy chooses among.
struct Alternative<const ROWS: usize, const FEATURES: usize> {
    rows: [usize; ROWS],
    features: [usize; FEATURES],
    target: f32,
    odds: f32,
}

/// One thread's share of a batch.
pub struct Backprop {
    /// An entry for each of the model's sums.
    pub gradients: [AVec<f32>; 6],
    pub losses: Losses,
    /// How much the policy's errors count beside the value's, in the hidden layer.
    policy_weight: f32,
    moves: Vec<Alternative<2, MOVE_FEATURES>>,
    pushes: Vec<Alternative<1, 10>>,
    /// Those of each perspective.
    inputs: [Vec<usize>; 2],
    /// The small gradients not yet passed on, or none where all must be exact.
    carried: Option<f32>,
}

/// Both perspectives' units side by side, and the gradient of the loss.
#[repr(align(64))]
struct Activations<const N: usize> {
    values: [f32; N],
    gradients: [f32; N],
}

#[inline(always)]
fn row<const N: usize>(tensor: &[f32], row: usize) -> &[f32; N] {
    &tensor.as_chunks().0[row]
}

#[inline(always)]
fn row_mut<const N: usize>(tensor: &mut [f32], row: usize) -> &mut [f32; N] {
    &mut tensor.as_chunks_mut().0[row]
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
fn output<S: Simd>(simd: S, model: &Model, squares: &[f32; 2 * HIDDEN], bucket: usize) -> f32 {
    dot(simd, squares, row(&model.tensors[OUTPUT].sums, bucket)) + model.tensors[OUTPUT_BIAS].sums[bucket]
}

#[inline(always)]
fn add_scaled<const N: usize>(sums: &mut [f32; N], terms: &[f32; N], factor: f32) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += factor * term;
    }
}

impl Backprop {
    pub fn new(model: &Model, policy_weight: f32) -> Backprop {
        let gradients = model.tensors.each_ref().map(|tensor| avec![0.0; tensor.sums.len()]);
        Backprop {
            gradients,
            losses: Losses::default(),
            policy_weight,
            moves: Vec::new(),
            pushes: Vec::new(),
            inputs: Default::default(),
            carried: None,
        }
    }

    /// Leaves out some of the policy's hard targets, and most of its small gradients.
    pub fn thinning(self) -> Backprop {
        Backprop { carried: Some(0.0), ..self }
    }

    /// Replaces the gradients with those of these samples, and adds to the losses.
    pub fn run(&mut self, model: &Model, samples: &[Sample]) {
        self.gradients.iter_mut().for_each(|gradient| gradient.fill(0.0));
        self.carried = self.carried.map(|_| 0.0);
        dispatch!(Level::new(), simd => {
            for (number, sample) in samples.iter().enumerate() {
                let is_thinned = self.carried.is_some() && sample.soft_targets.is_none() && number % POLICY_EVERY > 0;
                if let Some(position) = sample.position() {
                    self.learn(simd, model, sample, &position, sample.mv.filter(|_| !is_thinned));
                }
            }
        });
    }

    /// The policy is learnt only with `played`.
    #[inline(always)]
    fn learn<S: Simd>(
        &mut self,
        simd: S,
        model: &Model,
        sample: &Sample,
        position: &Position,
        played: Option<Move>,
    ) {
        let (pieces, us) = (InputBoard::of(position.board()), position.side_to_move());
        for (inputs, side) in self.inputs.iter_mut().zip([us, !us]) {
            inputs.clear();
            inputs.extend(pieces.inputs(Perspective::of(position.board(), side)));
        }
        let info = AttackInfo::of(simd, position.board());
        let threat_features = threats::active(simd, &info, us);
        let mut threat_sums = [0.0; THREAT_WIDTH];
        for &feature in threat_features.as_flattened() {
            add(&mut threat_sums, row::<THREAT_WIDTH>(&model.tensors[THREATS].sums, feature as usize));
        }
        let mut hidden = Activations { values: [0.0; 2 * HIDDEN], gradients: [0.0; 2 * HIDDEN] };
        let mut read = Activations { values: [0.0; POLICY_WIDTH], gradients: [0.0; POLICY_WIDTH] };
        for (half, inputs) in self.inputs.iter().enumerate() {
            let mut sums = [0.0; HIDDEN];
            add(&mut sums, row::<THREAT_UNITS>(&threat_sums, half));
            for &input in inputs {
                add(&mut sums, row::<HIDDEN>(&model.tensors[INPUT].sums, input));
            }
            for (unit, sum) in hidden.values[half * HIDDEN..].iter_mut().zip(sums) {
                *unit = sum.clamp(0.0, 1.0);
            }
            read.values[half * POLICY_UNITS..][..POLICY_UNITS]
                .copy_from_slice(&hidden.values[half * HIDDEN..][..POLICY_UNITS]);
        }

        let bucket = inputs::output_bucket(position.board());
        let mut squares = hidden.values;
        for unit in &mut squares {
            *unit *= *unit;
        }
        let logit = output(simd, model, &squares, bucket);
        if sample.is_quiet {
            self.learn_value(model, bucket, sigmoid(logit), sample.target(), &squares, &mut hidden);
        }
        let tactical = sigmoid(output(simd, model, &squares, OUTPUT_BUCKETS + bucket));
        self.learn_value(model, OUTPUT_BUCKETS + bucket, tactical, sample.target(), &squares, &mut hidden);
        let value = logit * VALUE_SCALE as f32;
        if let Some(score) = sample.score
            && value.abs() < policy::UNDECIDED as f32
            && !position.is_check()
        {
            let (gain, margin) = (f32::from(score) - value, policy::UNCERTAINTY_MARGIN as f32);
            self.learn_uncertainty(simd, model, policy::DOWNSIDE_ROW, gain < -margin, &mut read);
            if sample.is_quiet {
                self.learn_uncertainty(simd, model, policy::UPSIDE_ROW, gain > margin, &mut read);
            }
        }
        if let Some(mv) = played {
            let (mut moves, mut pushes) = (std::mem::take(&mut self.moves), std::mem::take(&mut self.pushes));
            let weight = if sample.soft_targets.is_some() { SOFT_WEIGHT } else { 1.0 };
            list_moves(position, &info.attack_maps(), sample, &mut moves);
            self.learn_policy(simd, model, MOVE_LOSS, weight, &mut moves, &mut read);
            list_pushes(position, &info.attack_maps(), mv, sample, &mut pushes);
            self.learn_policy(simd, model, PUSH_LOSS, weight, &mut pushes, &mut read);
            (self.moves, self.pushes) = (moves, pushes);
        }

        let mut threat_grad = [0.0; THREAT_WIDTH];
        for (half, inputs) in self.inputs.iter().enumerate() {
            let mut gradient = *row::<HIDDEN>(&hidden.gradients, half);
            add(&mut gradient, row::<POLICY_UNITS>(&read.gradients, half));
            for (grad, &unit) in gradient.iter_mut().zip(row::<HIDDEN>(&hidden.values, half)) {
                *grad = if unit > 0.0 && unit < 1.0 { *grad } else { 0.0 };
            }
            for &input in inputs {
                add(row_mut::<HIDDEN>(&mut self.gradients[INPUT], input), &gradient);
            }
            add(row_mut::<THREAT_UNITS>(&mut threat_grad, half), &gradient);
        }
        for &feature in threat_features.as_flattened() {
            add(row_mut::<THREAT_WIDTH>(&mut self.gradients[THREATS], feature as usize), &threat_grad);
        }
    }

    #[inline(always)]
    fn learn_value(
        &mut self,
        model: &Model,
        bucket: usize,
        expected: f32,
        target: f32,
        squares: &[f32; 2 * HIDDEN],
        hidden: &mut Activations<{ 2 * HIDDEN }>,
    ) {
        let weights = row::<{ 2 * HIDDEN }>(&model.tensors[OUTPUT].sums, bucket);
        let error = expected - target;
        self.losses.add(VALUE_LOSS, f32::from(bucket < OUTPUT_BUCKETS), error * error);
        // Between the gradients of squared error and cross-entropy: close games matter most, but not alone.
        let grad = error * (3.0 * expected * (1.0 - expected) + 0.25);
        add_scaled(row_mut(&mut self.gradients[OUTPUT], bucket), squares, grad);
        self.gradients[OUTPUT_BIAS][bucket] += grad;
        for ((unit_grad, unit), weight) in hidden.gradients.iter_mut().zip(&hidden.values).zip(weights) {
            *unit_grad += 2.0 * HEAD_SHARE * grad * unit * weight;
        }
    }

    #[inline(always)]
    fn learn_uncertainty<S: Simd>(
        &mut self,
        simd: S,
        model: &Model,
        index: usize,
        happened: bool,
        read: &mut Activations<POLICY_WIDTH>,
    ) {
        let weights = row(&model.tensors[POLICY].sums, index);
        let chance = sigmoid(dot(simd, &read.values, weights) + model.tensors[POLICY_FEATURES].sums[index]);
        self.losses.add(UNCERTAINTY_LOSS, 1.0, -if happened { chance } else { 1.0 - chance }.ln());
        self.learn_row(model, index, chance - f32::from(happened), read);
    }

    /// A softmax over the alternatives listed, if there is anything to choose.
    #[inline(always)]
    fn learn_policy<S: Simd, const ROWS: usize, const FEATURES: usize>(
        &mut self,
        simd: S,
        model: &Model,
        loss: usize,
        weight: f32,
        alternatives: &mut [Alternative<ROWS, FEATURES>],
        read: &mut Activations<POLICY_WIDTH>,
    ) {
        if alternatives.len() < 2 || alternatives.iter().all(|alternative| alternative.target == 0.0) {
            return;
        }
        let (rows, features) = (&model.tensors[POLICY].sums, &model.tensors[POLICY_FEATURES].sums);
        let mut total = 0.0;
        // A piece's moves come together and share their last row, so that is worked on once for them all.
        let shared_row = |alternative: &Alternative<ROWS, FEATURES>| alternative.rows[ROWS - 1];

        let (mut last_row, mut shared) = (usize::MAX, 0.0);
        for alternative in alternatives.iter_mut() {
            if shared_row(alternative) != last_row {
                last_row = shared_row(alternative);
                shared = dot(simd, &read.values, row(rows, last_row)) + features[last_row];
            }
            let mut logit: f32 =
                shared + alternative.features.iter().map(|&feature| features[feature]).sum::<f32>();
            for &index in &alternative.rows[..ROWS - 1] {
                logit += dot(simd, &read.values, row(rows, index)) + features[index];
            }
            alternative.odds = logit.clamp(-60.0, 60.0).exp();
            total += alternative.odds;
        }
        let (pull, mut entropy) = (1.0 + Z_LOSS * total.ln(), 0.0);
        for group in alternatives.chunk_by(|a, b| shared_row(a) == shared_row(b)) {
            let mut shared_grad = 0.0;
            for alternative in group {
                let chance = alternative.odds / total;
                if alternative.target > 0.0 {
                    entropy -= alternative.target * chance.ln();
                }
                let Some(grad) = self.thinned(weight * (chance * pull - alternative.target)) else {
                    continue;
                };
                for &feature in &alternative.features {
                    self.gradients[POLICY_FEATURES][feature] += grad;
                }
                for &index in &alternative.rows[..ROWS - 1] {
                    self.learn_row(model, index, grad, read);
                }
                shared_grad += grad;
            }
            if shared_grad != 0.0 {
                self.learn_row(model, shared_row(&group[0]), shared_grad, read);
            }
        }
        self.losses.add(loss, weight, entropy);
    }

    #[inline(always)]
    fn thinned(&mut self, grad: f32) -> Option<f32> {
        let Some(carried) = self.carried.as_mut().filter(|_| (0.0..LEAST_GRADIENT).contains(&grad)) else {
            return Some(grad);
        };
        *carried += grad;
        let is_due = *carried >= LEAST_GRADIENT;
        *carried -= if is_due { LEAST_GRADIENT } else { 0.0 };
        is_due.then_some(LEAST_GRADIENT)
    }

    #[inline(always)]
    fn learn_row(&mut self, model: &Model, index: usize, grad: f32, read: &mut Activations<POLICY_WIDTH>) {
        self.gradients[POLICY_FEATURES][index] += grad;
        add_scaled(row_mut(&mut self.gradients[POLICY], index), &read.values, grad);
        add_scaled(&mut read.gradients, row(&model.tensors[POLICY].sums, index), grad * self.policy_weight);
    }
}

#[inline(always)]
fn list_moves(
    position: &Position,
    maps: &[AttackMap; 2],
    sample: &Sample,
    list: &mut Vec<Alternative<2, MOVE_FEATURES>>,
) {
    list.clear();
    let known = MoveFeatures::new(position, maps);
    for &mv in position.moves().iter() {
        let mover = known.mover(mv.from());
        let (row, features) =
            if position.is_quiet(mv) { known.of_quiet(&mover, mv) } else { known.of_capture(&mover, mv) };
        list.push(Alternative {
            rows: [row, mover.row],
            features,
            target: sample.move_target(mv),
            odds: 0.0,
        });
    }
}

#[inline(always)]
fn list_pushes(
    position: &Position,
    maps: &[AttackMap; 2],
    mv: Move,
    sample: &Sample,
    list: &mut Vec<Alternative<1, 10>>,
) {
    list.clear();
    let (moved, perspective) =
        (position.play_move_unchecked(mv), Perspective::of(position.board(), position.side_to_move()));
    let after_move = PushFeatures::new(position, mv, &moved);
    for pawn in moved.safe_pushes() {
        let (before, after) = (policy::pawn_features(position, maps, pawn), after_move.active(pawn));
        let rows = [policy::push_row(perspective, pawn)];
        let features = std::array::from_fn(|index| {
            before.get(index).copied().unwrap_or_else(|| after[index - before.len()])
        });
        list.push(Alternative { rows, features, target: sample.push_target(pawn), odds: 0.0 });
    }
}
