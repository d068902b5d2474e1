//! One table of weights in training, with its optimiser.

use aligned_vec::{AVec, avec};
use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

/// How each batch moves the weights.
#[derive(Clone, Copy)]
pub struct Step {
    pub rate: f32,
    pub decay: f32,
}

/// Each row is the sum of weights of its own and of some that it shares with rows like it, so that a rare
/// input starts from what the common ones have learnt. The engine sees only the sums.
pub struct Table {
    pub columns: usize,
    /// For each row, the rows of `parts` that add up to it.
    families: Vec<Vec<usize>>,
    limit: f32,
    /// The weights, then Adam's two running means for them.
    pub state: [Vec<f32>; 3],
    /// Aligned, since a vector load across two cache lines costs double.
    pub sums: AVec<f32>,
}

impl Table {
    /// `shared` numbers a row's shared parts from 0. No sum, and no part of one, grows past `limit`.
    pub fn new((rows, columns): (usize, usize), limit: f32, shared: impl Fn(usize) -> Vec<usize>) -> Table {
        let families: Vec<Vec<usize>> = (0..rows)
            .map(|row| shared(row).into_iter().map(|part| rows + part).chain([row]).collect())
            .collect();
        let parts = families.iter().flatten().max().map_or(0, |last| last + 1);
        let state = std::array::from_fn(|_| vec![0.0; parts * columns]);
        Table { columns, families, limit, state, sums: avec![0.0; rows * columns] }
    }

    /// Gives the shared parts random weights within `spread`.
    pub fn randomise(&mut self, spread: f32, rng: &mut fastrand::Rng) {
        self.state[0][self.sums.len()..].fill_with(|| (2.0 * rng.f32() - 1.0) * spread);
        self.add_up();
    }

    pub fn add_up(&mut self) {
        self.sums.fill(0.0);
        for (sums, family) in self.sums.chunks_exact_mut(self.columns).zip(&self.families) {
            for part in family {
                add(sums, &self.state[0][part * self.columns..][..self.columns]);
            }
            sums.iter_mut().for_each(|sum| *sum = sum.max(-self.limit).min(self.limit));
        }
    }

    /// One step of AdamW down `gradient`, which has an entry for each sum.
    pub fn descend(&mut self, gradient: &[f32], step: Step) {
        let mut by_part = vec![0.0; self.state[0].len()];
        for (row, family) in gradient.chunks_exact(self.columns).zip(&self.families) {
            for part in family {
                add(&mut by_part[part * self.columns..][..self.columns], row);
            }
        }
        let [weights, means, squares] = &mut self.state;
        dispatch!(Level::new(), simd => adam(simd, weights, means, squares, &by_part, step, self.limit));
        self.add_up();
    }
}

#[simd]
fn adam<S: Simd>(
    _: S,
    weights: &mut [f32],
    means: &mut [f32],
    squares: &mut [f32],
    slopes: &[f32],
    step: Step,
    limit: f32,
) {
    for (((weight, mean), square), &slope) in weights.iter_mut().zip(means).zip(squares).zip(slopes) {
        // The small terms keep an unused weight's means from sinking into slow subnormal numbers.
        *mean = 0.9 * *mean + 0.1 * slope + 1e-20;
        *square = 0.995 * *square + 0.005 * slope * slope + 1e-20;
        let change = *mean / (square.sqrt() + 1e-2) + step.decay * *weight;
        *weight = (*weight - step.rate * change).max(-limit).min(limit);
    }
}

#[inline(always)]
pub fn add(sums: &mut [f32], terms: &[f32]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term;
    }
}
