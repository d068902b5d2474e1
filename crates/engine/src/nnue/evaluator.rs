//! The forward pass, written once for every instruction set.

use std::sync::Arc;

use avalanche_rules::{Color, Position};
use fearless_simd::{i16x32, i32x16, prelude::*};
use fearless_simd_macros::simd;

use super::{
    attack_info::{AttackInfo, AttackMap},
    inputs::{self, InputBoard, OUTPUT_BUCKETS, Perspective},
    threats,
    weights::{HIDDEN, LOW_BYTE_ZERO, Network, POLICY_UNITS, QA, QB, Row, THREAT_UNITS, VALUE_SCALE},
};
use crate::limits::MAX_PLY;

const LANES: usize = 32;

const MAX_VALUE: i32 = 8_000;

/// The hidden layer before its activation, and the board that it was summed from.
#[derive(Clone)]
struct Accumulator {
    sums: [Row<HIDDEN>; 2],
    pieces: InputBoard,
    /// Whether the last two fields are of this board yet.
    has_threats: bool,
    attack_maps: [AttackMap; 2],
    /// What the threat features add to the first units of the mover's perspective, then of the other.
    threats: Row<{ 2 * THREAT_UNITS }>,
}

/// One accumulator for each ply of the line being searched.
pub struct Evaluator {
    network: Arc<Network>,
    stack: Vec<Accumulator>,
}

#[inline(always)]
fn load<S: Simd>(simd: S, weights: &[i16], vector: usize) -> i16x32<S> {
    i16x32::from_slice(simd, &weights[vector * LANES..][..LANES])
}

/// One perspective's sums while they are in registers.
struct Sums<S: Simd>([i16x32<S>; HIDDEN / LANES]);

impl<S: Simd> Sums<S> {
    #[inline(always)]
    fn load(simd: S, row: &Row<HIDDEN>) -> Sums<S> {
        let mut sums = Sums([i16x32::splat(simd, 0); HIDDEN / LANES]);
        sums.add(simd, row);
        sums
    }

    #[inline(always)]
    fn add(&mut self, simd: S, row: &Row<HIDDEN>) {
        for (vector, sum) in self.0.iter_mut().enumerate() {
            *sum += load(simd, &row.0, vector);
        }
    }

    #[inline(always)]
    fn subtract(&mut self, simd: S, row: &Row<HIDDEN>) {
        for (vector, sum) in self.0.iter_mut().enumerate() {
            *sum -= load(simd, &row.0, vector);
        }
    }

    #[inline(always)]
    fn store(&self, row: &mut Row<HIDDEN>) {
        for (vector, sum) in self.0.iter().enumerate() {
            sum.store_slice(&mut row.0[vector * LANES..][..LANES]);
        }
    }
}

impl Accumulator {
    /// One vector of the clipped units of a perspective: half 0 is the mover's.
    #[inline(always)]
    fn units<S: Simd>(&self, simd: S, mover: Color, half: usize, vector: usize) -> i16x32<S> {
        let mut sums = load(simd, &self.sums[mover.index() ^ half].0, vector);
        if vector < THREAT_UNITS / LANES {
            sums += load(simd, &self.threats.0, half * THREAT_UNITS / LANES + vector);
        }
        sums.max(i16x32::splat(simd, 0)).min(i16x32::splat(simd, QA as i16))
    }

    #[inline(always)]
    fn refresh<S: Simd>(&mut self, simd: S, network: &Network, side: Color) {
        let mut sums = Sums::load(simd, &Row([0; HIDDEN]));
        for input in self.pieces.inputs(Perspective::of(self.pieces.board(), side)) {
            sums.add(simd, &network.input[input]);
        }
        sums.store(&mut self.sums[side.index()]);
    }

    /// Too many threat features change with each turn for an incremental update to beat summing them afresh.
    #[simd]
    #[inline(never)]
    fn add_up_threats<S: Simd>(&mut self, simd: S, network: &Network, position: &Position) {
        self.has_threats = true;
        let info = AttackInfo::of(simd, position.board());
        self.attack_maps = info.attack_maps();
        let features = threats::active(simd, &info, position.side_to_move());
        let features = features.as_flattened();
        for vector in 0..THREAT_UNITS / LANES {
            let (mut whole, mut high) = (i16x32::splat(simd, 0), i16x32::splat(simd, 0));
            for &feature in features {
                let weights = load(simd, &network.threats[feature as usize].0, vector);
                whole += weights;
                high += weights >> 8;
            }
            // The whole numbers may overflow, but taking the high bytes away undoes that.
            let low = whole - (high << 8) - LOW_BYTE_ZERO * features.len() as i16;
            low.store_slice(&mut self.threats.0[vector * LANES..][..LANES]);
            high.store_slice(&mut self.threats.0[THREAT_UNITS + vector * LANES..][..LANES]);
        }
    }

    /// The incremental update. Any base will do, but the fewer squares differ, the less work it is.
    #[inline(always)]
    fn update_from<S: Simd>(&mut self, simd: S, network: &Network, base: &Accumulator) {
        let (old, new) = (&base.pieces, &self.pieces);
        let perspectives =
            [Perspective::of(new.board(), Color::White), Perspective::of(new.board(), Color::Black)];
        let differences = new.differences(old);
        let ([old_white, old_black], [new_white, new_black]) = (&base.sums, &mut self.sums);
        let (mut white, mut black) = (Sums::load(simd, old_white), Sums::load(simd, old_black));
        for square in differences & old.board().occupied() {
            white.subtract(simd, &network.input[old.piece_input(perspectives[0], square)]);
            black.subtract(simd, &network.input[old.piece_input(perspectives[1], square)]);
        }
        for square in differences & new.board().occupied() {
            white.add(simd, &network.input[new.piece_input(perspectives[0], square)]);
            black.add(simd, &network.input[new.piece_input(perspectives[1], square)]);
        }
        white.store(new_white);
        black.store(new_black);
        for side in Color::ALL {
            // A king that crosses the middle turns its side's perspective over.
            if perspectives[side.index()] != Perspective::of(base.pieces.board(), side) {
                self.refresh(simd, network, side);
            }
        }
    }
}

impl Evaluator {
    pub fn new(network: Arc<Network>) -> Evaluator {
        let mut start = Accumulator {
            sums: [Row([0; HIDDEN]); 2],
            pieces: InputBoard::of(Position::default().board()),
            has_threats: false,
            attack_maps: Default::default(),
            threats: Row([0; 2 * THREAT_UNITS]),
        };
        for side in Color::ALL {
            fearless_simd::dispatch!(fearless_simd::Level::new(), simd => start.refresh(simd, &network, side));
        }
        Evaluator { network, stack: vec![start; MAX_PLY + 2] }
    }

    /// Makes `position` the one at `ply`, with its piece-square features.
    #[inline(always)]
    pub fn update<S: Simd>(&mut self, simd: S, position: &Position, ply: usize) {
        if let [base, accumulator, ..] = &mut self.stack[ply..] {
            (accumulator.pieces, accumulator.has_threats) = (InputBoard::of(position.board()), false);
            accumulator.update_from(simd, &self.network, base);
        }
    }

    /// Adds the threat features, once. It must come before anything is asked about `ply`, and a node that the TT
    /// settles never pays for it.
    #[inline(always)]
    pub fn complete<S: Simd>(&mut self, simd: S, position: &Position, ply: usize) {
        let accumulator = &mut self.stack[ply + 1];
        if !accumulator.has_threats {
            accumulator.add_up_threats(simd, &self.network, position);
        }
    }

    /// What White and Black attack.
    #[inline(always)]
    pub fn attack_maps(&self, ply: usize) -> &[AttackMap; 2] {
        &self.stack[ply + 1].attack_maps
    }

    /// The values for the side to move: of the quiet head, which takes the best move to be quiet, and of the tactical one.
    #[inline(always)]
    pub fn evaluate<S: Simd>(&self, simd: S, position: &Position, ply: usize) -> [i32; 2] {
        let (accumulator, us) = (&self.stack[ply + 1], position.side_to_move());
        let quiet = inputs::output_bucket(position.board());
        let (rows, mut totals) = ([quiet, OUTPUT_BUCKETS + quiet], [i32x16::splat(simd, 0); 2]);
        for half in 0..2 {
            for vector in 0..HIDDEN / LANES {
                let unit = accumulator.units(simd, us, half, vector);
                for (total, row) in totals.iter_mut().zip(rows) {
                    // SCReLU. Multiplying by the weight first keeps the product in 16 bits.
                    let weights = load(simd, &self.network.output[row].0, half * HIDDEN / LANES + vector);
                    *total += (unit * weights).pairwise_dot_product(unit);
                }
            }
        }
        let biases = &self.network.output_bias;
        [
            scale_value(totals[0].reduce_sum(), biases[rows[0]]),
            scale_value(totals[1].reduce_sum(), biases[rows[1]]),
        ]
    }

    #[inline(always)]
    pub fn policy<S: Simd>(&self, simd: S, position: &Position, ply: usize) -> Policy<'_, S> {
        let (accumulator, us) = (&self.stack[ply + 1], position.side_to_move());
        let mut units = [i16x32::splat(simd, 0); 2 * POLICY_UNITS / LANES];
        for (vector, unit) in units.iter_mut().enumerate() {
            *unit =
                accumulator.units(simd, us, vector / (POLICY_UNITS / LANES), vector % (POLICY_UNITS / LANES));
        }
        Policy { simd, network: &self.network, units }
    }

    /// The weights of these policy features, added up.
    #[inline(always)]
    pub fn feature_logit<const N: usize>(&self, features: [usize; N]) -> i32 {
        let mut sum = 0;
        for feature in features {
            sum += i32::from(self.network.policy_features[feature % self.network.policy_features.len()]);
        }
        sum
    }
}

#[inline(always)]
fn scale_value(sum: i32, bias: i16) -> i32 {
    let value = sum / QA / 8 * VALUE_SCALE / (QA * QB / 8) + i32::from(bias) * VALUE_SCALE / 1024;
    value.clamp(-MAX_VALUE, MAX_VALUE)
}

/// The hidden units of one position, as the policy reads them.
pub struct Policy<'a, S: Simd> {
    simd: S,
    network: &'a Network,
    units: [i16x32<S>; 2 * POLICY_UNITS / LANES],
}

impl<S: Simd> Policy<'_, S> {
    /// One row's term, with its bias, in 256ths of a logit.
    #[inline(always)]
    pub fn row_logit(&self, row: usize) -> i32 {
        let mut total = i32x16::splat(self.simd, 0);
        for (vector, unit) in self.units.iter().enumerate() {
            total += unit.pairwise_dot_product(load(self.simd, &self.network.policy[row].0, vector));
        }
        (total.reduce_sum() >> 8) + i32::from(self.network.policy_features[row])
    }
}

#[cfg(test)]
mod tests {
    use avalanche_rules::Variant;
    use fearless_simd::{Level, dispatch};

    use super::{super::policy::POLICY_ROWS, *};

    /// The values and one policy row, summed afresh in plain integers, from the threat features of the plainest
    /// instruction set.
    fn scalar(network: &Network, position: &Position, row: usize) -> ([i32; 2], i32) {
        let (board, us) = (position.board(), position.side_to_move());
        let buckets = [0, OUTPUT_BUCKETS].map(|first| first + inputs::output_bucket(board));
        let (mut values, mut policy) = ([0; 2], 0);
        let features =
            dispatch!(Level::baseline(), simd => threats::active(simd, &AttackInfo::of(simd, board), us));
        for (half, side) in [us, !us].into_iter().enumerate() {
            let inputs: Vec<usize> = InputBoard::of(board).inputs(Perspective::of(board, side)).collect();
            for unit in 0..HIDDEN {
                let mut sum: i32 = inputs.iter().map(|&input| i32::from(network.input[input].0[unit])).sum();
                for &feature in features.as_flattened().iter().filter(|_| unit < THREAT_UNITS) {
                    let byte = network.threats[feature as usize].0[unit].to_le_bytes()[half] as i8;
                    sum += i32::from(byte ^ [i8::MIN, 0][half]);
                }
                let clipped = sum.clamp(0, QA);
                for (value, bucket) in values.iter_mut().zip(buckets) {
                    *value += clipped * clipped * i32::from(network.output[bucket].0[half * HIDDEN + unit]);
                }
                if unit < POLICY_UNITS {
                    policy += clipped * i32::from(network.policy[row].0[half * POLICY_UNITS + unit]);
                }
            }
        }
        let values = [0, 1].map(|head| scale_value(values[head], network.output_bias[buckets[head]]));
        (values, (policy >> 8) + i32::from(network.policy_features[row]))
    }

    fn instruction_sets() -> Vec<Level> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let older = [
            best.as_avx2().map(Level::Avx2),
            best.as_sse4_2().map(Level::Sse4_2),
            best.as_sse2().map(Level::Sse2),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let older: [Option<Level>; 0] = [];
        older.into_iter().flatten().chain([best]).collect()
    }

    #[test]
    fn every_instruction_set_updated_incrementally_agrees_with_fresh_scalar_code() {
        let network = Network::embedded();
        for level in instruction_sets() {
            let (mut rng, mut evaluator) = (fastrand::Rng::with_seed(1977), Evaluator::new(network.clone()));
            for variant in Variant::all().chain(Variant::all()) {
                let mut position =
                    Position::shuffled(variant, rng.u16(..960), 518).unwrap_or(Position::start(variant));
                for ply in 0..MAX_PLY {
                    let row = rng.usize(..POLICY_ROWS);
                    let found = dispatch!(level, simd => {
                        evaluator.update(simd, &position, ply);
                        evaluator.complete(simd, &position, ply);
                        (evaluator.evaluate(simd, &position, ply), evaluator.policy(simd, &position, ply).row_logit(row))
                    });
                    assert_eq!(found, scalar(&network, &position, row), "{level:?} {position:?}");
                    let mut successors = Vec::new();
                    position
                        .for_each_turn(|_, next| successors.extend((!next.is_self_check()).then_some(*next)));
                    position = rng.choice(successors).unwrap_or(position);
                }
            }
        }
    }
}
