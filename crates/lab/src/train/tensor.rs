//! One tensor of weights in training, with its optimiser.

use aligned_vec::{AVec, avec};
use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

/// How each batch moves the weights.
#[derive(Clone, Copy)]
pub struct AdamW {
    pub lr: f32,
    pub decay: f32,
}

/// Factorised: each row is the sum of weights of its own and of some that it shares with rows like it, so that
/// a rare input starts from what the common ones have learnt. The engine sees only the sums.
pub struct Tensor {
    pub columns: usize,
    /// For each row, the rows of weights that add up to it.
    factors: Vec<Vec<usize>>,
    limit: f32,
    /// The weights, then Adam's two running means for them.
    pub state: [Vec<f32>; 3],
    /// Aligned, since a vector load across two cache lines costs double.
    pub sums: AVec<f32>,
}

impl Tensor {
    /// `shared` numbers a row's shared parts from 0. No sum, and no part of one, grows past `limit`.
    pub fn new((rows, columns): (usize, usize), limit: f32, shared: impl Fn(usize) -> Vec<usize>) -> Tensor {
        let factors: Vec<Vec<usize>> = (0..rows)
            .map(|row| shared(row).into_iter().map(|part| rows + part).chain([row]).collect())
            .collect();
        let parts = factors.iter().flatten().max().map_or(0, |last| last + 1);
        let state = std::array::from_fn(|_| vec![0.0; parts * columns]);
        Tensor { columns, factors, limit, state, sums: avec![0.0; rows * columns] }
    }

    /// Gives the shared parts random weights within `spread`.
    pub fn randomise(&mut self, spread: f32, rng: &mut fastrand::Rng) {
        self.state[0][self.sums.len()..].fill_with(|| (2.0 * rng.f32() - 1.0) * spread);
        self.add_up();
    }

    pub fn add_up(&mut self) {
        self.sums.fill(0.0);
        for (sums, parts) in self.sums.chunks_exact_mut(self.columns).zip(&self.factors) {
            for part in parts {
                add(sums, &self.state[0][part * self.columns..][..self.columns]);
            }
            sums.iter_mut().for_each(|sum| *sum = sum.max(-self.limit).min(self.limit));
        }
    }

    /// One AdamW update down `gradient`, which has an entry for each sum.
    pub fn optimise(&mut self, gradient: &[f32], adamw: AdamW) {
        let mut by_part = vec![0.0; self.state[0].len()];
        for (row, parts) in gradient.chunks_exact(self.columns).zip(&self.factors) {
            for part in parts {
                add(&mut by_part[part * self.columns..][..self.columns], row);
            }
        }
        let [weights, means, squares] = &mut self.state;
        dispatch!(Level::new(), simd => adam(simd, weights, means, squares, &by_part, adamw, self.limit));
        self.add_up();
    }
}

#[simd]
fn adam<S: Simd>(
    _: S,
    weights: &mut [f32],
    means: &mut [f32],
    squares: &mut [f32],
    gradients: &[f32],
    adamw: AdamW,
    limit: f32,
) {
    for (((weight, mean), square), &grad) in weights.iter_mut().zip(means).zip(squares).zip(gradients) {
        // The small terms keep an unused weight's means from sinking into slow subnormal numbers.
        *mean = 0.9 * *mean + 0.1 * grad + 1e-20;
        *square = 0.995 * *square + 0.005 * grad * grad + 1e-20;
        let change = *mean / (square.sqrt() + 1e-2) + adamw.decay * *weight;
        *weight = (*weight - adamw.lr * change).max(-limit).min(limit);
    }
}

#[inline(always)]
pub fn add(sums: &mut [f32], terms: &[f32]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term;
    }
}
