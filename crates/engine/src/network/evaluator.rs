//! The forward pass, written once for every instruction set.

use std::sync::Arc;

use avalanche_rules::{Color, Position};
use fearless_simd::{i16x32, i32x16, prelude::*};

use super::{
    facts,
    inputs::{self, Scene, View},
    survey::{Reach, Survey},
    weights::{
        FACT_UNITS, HIDDEN, HIDDEN_ONE, LOW_BYTE_ZERO, Network, OUTPUT_ONE, POLICY_UNITS, Row, VALUE_SCALE,
    },
};
use crate::search::MAX_PLY;

const LANES: usize = 32;

const MAX_VALUE: i32 = 8_000;

/// The hidden layer before its activation, and the scene that it was summed from.
#[derive(Clone)]
struct Accumulator {
    sums: [Row<HIDDEN>; 2],
    scene: Scene,
    reaches: [Reach; 2],
    /// What the facts add to the first units of the mover's view, then of the other.
    facts: Row<{ 2 * FACT_UNITS }>,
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

/// One view's sums while they are in registers.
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
    /// One vector of the units of a view: half 0 is the mover's.
    #[inline(always)]
    fn units<S: Simd>(&self, simd: S, mover: Color, half: usize, vector: usize) -> i16x32<S> {
        let mut sums = load(simd, &self.sums[mover.index() ^ half].0, vector);
        if vector < FACT_UNITS / LANES {
            sums += load(simd, &self.facts.0, half * FACT_UNITS / LANES + vector);
        }
        sums.max(i16x32::splat(simd, 0)).min(i16x32::splat(simd, HIDDEN_ONE as i16))
    }

    #[inline(always)]
    fn refresh<S: Simd>(&mut self, simd: S, network: &Network, side: Color) {
        let mut sums = Sums::load(simd, &Row([0; HIDDEN]));
        for input in self.scene.inputs(View::of(self.scene.board(), side)) {
            sums.add(simd, &network.input[input]);
        }
        sums.store(&mut self.sums[side.index()]);
    }

    /// Too many facts change with each turn for an update to beat summing them afresh.
    #[inline(always)]
    fn add_up_facts<S: Simd>(&mut self, simd: S, network: &Network, position: &Position) {
        let survey = Survey::of(simd, position.board());
        self.reaches = survey.reaches();
        let facts = facts::of(simd, &survey, position.side_to_move());
        let facts = facts.as_flattened();
        for vector in 0..FACT_UNITS / LANES {
            let (mut whole, mut high) = (i16x32::splat(simd, 0), i16x32::splat(simd, 0));
            for &fact in facts {
                let weights = load(simd, &network.facts[fact as usize].0, vector);
                whole += weights;
                high += weights >> 8;
            }
            // The whole numbers may overflow, but taking the high bytes away undoes that.
            let low = whole - (high << 8) - LOW_BYTE_ZERO * facts.len() as i16;
            low.store_slice(&mut self.facts.0[vector * LANES..][..LANES]);
            high.store_slice(&mut self.facts.0[FACT_UNITS + vector * LANES..][..LANES]);
        }
    }

    /// Any accumulator will do as the base, but the fewer squares differ, the less work it is.
    #[inline(always)]
    fn derive<S: Simd>(&mut self, simd: S, network: &Network, base: &Accumulator) {
        let (old, new) = (&base.scene, &self.scene);
        let views = [View::of(new.board(), Color::White), View::of(new.board(), Color::Black)];
        let differences = new.differences(old);
        let ([old_white, old_black], [new_white, new_black]) = (&base.sums, &mut self.sums);
        let (mut white, mut black) = (Sums::load(simd, old_white), Sums::load(simd, old_black));
        for square in differences & old.board().occupied() {
            white.subtract(simd, &network.input[old.piece_input(views[0], square)]);
            black.subtract(simd, &network.input[old.piece_input(views[1], square)]);
        }
        for square in differences & new.board().occupied() {
            white.add(simd, &network.input[new.piece_input(views[0], square)]);
            black.add(simd, &network.input[new.piece_input(views[1], square)]);
        }
        white.store(new_white);
        black.store(new_black);
        for side in Color::ALL {
            // A king that crosses the middle turns its side's view over.
            if views[side.index()] != View::of(base.scene.board(), side) {
                self.refresh(simd, network, side);
            }
        }
    }
}

impl Evaluator {
    pub fn new(network: Arc<Network>) -> Evaluator {
        let mut start = Accumulator {
            sums: [Row([0; HIDDEN]); 2],
            scene: Scene::of(Position::default().board()),
            reaches: Default::default(),
            facts: Row([0; 2 * FACT_UNITS]),
        };
        for side in Color::ALL {
            fearless_simd::dispatch!(fearless_simd::Level::new(), simd => start.refresh(simd, &network, side));
        }
        Evaluator { network, stack: vec![start; MAX_PLY + 2] }
    }

    /// Makes `position` the one at `ply`. It must come before anything else is asked about that ply.
    #[inline(always)]
    pub fn enter<S: Simd>(&mut self, simd: S, position: &Position, ply: usize) {
        if let [base, accumulator, ..] = &mut self.stack[ply..] {
            accumulator.scene = Scene::of(position.board());
            accumulator.derive(simd, &self.network, base);
            accumulator.add_up_facts(simd, &self.network, position);
        }
    }

    /// What White and Black attack.
    #[inline(always)]
    pub fn reaches(&self, ply: usize) -> &[Reach; 2] {
        &self.stack[ply + 1].reaches
    }

    /// The value for the side to move.
    #[inline(always)]
    pub fn value<S: Simd>(&self, simd: S, position: &Position, ply: usize) -> i32 {
        let (accumulator, us) = (&self.stack[ply + 1], position.side_to_move());
        let bucket = inputs::output_bucket(position.board());
        let mut total = i32x16::splat(simd, 0);
        for half in 0..2 {
            for vector in 0..HIDDEN / LANES {
                // The activation is the square. Multiplying by the weight first keeps the product in 16 bits.
                let unit = accumulator.units(simd, us, half, vector);
                let weights = load(simd, &self.network.output[bucket].0, half * HIDDEN / LANES + vector);
                total += (unit * weights).pairwise_dot_product(unit);
            }
        }
        scale_value(total.reduce_sum(), self.network.output_bias[bucket])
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

    /// The weights of these cues, added up.
    #[inline(always)]
    pub fn weigh<const N: usize>(&self, cues: [usize; N]) -> i32 {
        let mut sum = 0;
        for cue in cues {
            sum += i32::from(self.network.cues[cue % self.network.cues.len()]);
        }
        sum
    }
}

#[inline(always)]
fn scale_value(sum: i32, bias: i16) -> i32 {
    let value = sum / HIDDEN_ONE / 8 * VALUE_SCALE / (HIDDEN_ONE * OUTPUT_ONE / 8)
        + i32::from(bias) * VALUE_SCALE / 1024;
    value.clamp(-MAX_VALUE, MAX_VALUE)
}

/// The hidden units of one position, as the policy reads them.
pub struct Policy<'a, S: Simd> {
    simd: S,
    network: &'a Network,
    units: [i16x32<S>; 2 * POLICY_UNITS / LANES],
}

impl<S: Simd> Policy<'_, S> {
    /// One row's term, with its bias, in 256ths of the logarithm of the odds.
    #[inline(always)]
    pub fn row(&self, row: usize) -> i32 {
        let mut total = i32x16::splat(self.simd, 0);
        for (vector, unit) in self.units.iter().enumerate() {
            total += unit.pairwise_dot_product(load(self.simd, &self.network.policy[row].0, vector));
        }
        (total.reduce_sum() >> 8) + i32::from(self.network.cues[row])
    }
}

#[cfg(test)]
mod tests {
    use avalanche_rules::Variant;
    use fearless_simd::{Level, dispatch};

    use super::{super::cues::POLICY_ROWS, *};

    /// The value and one policy row, summed afresh in plain integers, from the facts of the plainest
    /// instruction set.
    fn scalar(network: &Network, position: &Position, row: usize) -> (i32, i32) {
        let (board, us) = (position.board(), position.side_to_move());
        let bucket = inputs::output_bucket(board);
        let (mut value, mut policy) = (0, 0);
        let facts = dispatch!(Level::baseline(), simd => facts::of(simd, &Survey::of(simd, board), us));
        for (half, side) in [us, !us].into_iter().enumerate() {
            let inputs: Vec<usize> = Scene::of(board).inputs(View::of(board, side)).collect();
            for unit in 0..HIDDEN {
                let mut sum: i32 = inputs.iter().map(|&input| i32::from(network.input[input].0[unit])).sum();
                if unit < FACT_UNITS {
                    sum += facts
                        .as_flattened()
                        .iter()
                        .map(|&fact| {
                            i32::from(
                                network.facts[fact as usize].0[unit].to_le_bytes()[half] as i8
                                    ^ [i8::MIN, 0][half],
                            )
                        })
                        .sum::<i32>();
                }
                let clipped = sum.clamp(0, HIDDEN_ONE);
                value += clipped * clipped * i32::from(network.output[bucket].0[half * HIDDEN + unit]);
                if unit < POLICY_UNITS {
                    policy += clipped * i32::from(network.policy[row].0[half * POLICY_UNITS + unit]);
                }
            }
        }
        let value = scale_value(value, network.output_bias[bucket]);
        (value, (policy >> 8) + i32::from(network.cues[row]))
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
                        evaluator.enter(simd, &position, ply);
                        (evaluator.value(simd, &position, ply), evaluator.policy(simd, &position, ply).row(row))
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
