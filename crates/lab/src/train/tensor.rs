//! One tensor of weights in training, with its optimiser.

use aligned_vec::{AVec, avec};
use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

const BETAS: [f32; 2] = [0.9, 0.995];
/// A shared weight moves many rows at once, so it takes smaller steps, and it is too well fed to need much decay.
const SHARED_LR: f32 = 0.4;
const SHARED_DECAY: f32 = 0.2;

/// How one batch moves the weights.
#[derive(Clone, Copy)]
pub struct AdamW {
    pub lr: f32,
    pub decay: f32,
    /// The batch's number, from 1.
    pub step: u64,
}

/// Factorised: each row is the sum of weights of its own and of some that it shares with rows like it, so that
/// a rare input starts from what the common ones have learnt. The engine sees only the sums.
pub struct Tensor {
    pub columns: usize,
    /// For each row, the rows of weights that add up to it.
    factors: Vec<Vec<usize>>,
    limit: f32,
    /// What the sums start from, and so what weight decay pulls them toward.
    pub base: Vec<f32>,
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
        let (base, state) = (vec![0.0; rows * columns], std::array::from_fn(|_| vec![0.0; parts * columns]));
        Tensor { columns, factors, limit, base, state, sums: avec![0.0; rows * columns] }
    }

    /// Gives the shared parts random weights within `spread`, in the columns that `is_fresh` names.
    pub fn randomise(&mut self, spread: f32, is_fresh: impl Fn(usize) -> bool, rng: &mut fastrand::Rng) {
        for (index, weight) in self.state[0].iter_mut().enumerate().skip(self.sums.len()) {
            if is_fresh(index % self.columns) {
                *weight = (2.0 * rng.f32() - 1.0) * spread;
            }
        }
        self.add_up();
    }

    pub fn add_up(&mut self) {
        dispatch!(Level::new(), simd => self.add_up_with(simd));
    }

    #[simd]
    fn add_up_with<S: Simd>(&mut self, _: S) {
        self.sums.copy_from_slice(&self.base);
        for (sums, parts) in self.sums.chunks_exact_mut(self.columns).zip(&self.factors) {
            for part in parts {
                add(sums, &self.state[0][part * self.columns..][..self.columns]);
            }
            for sum in sums {
                *sum = sum.max(-self.limit).min(self.limit);
            }
        }
    }

    /// One AdamW update down `gradient`, which has an entry for each sum.
    pub fn optimise(&mut self, gradient: &[f32], adamw: AdamW) {
        dispatch!(Level::new(), simd => self.optimise_with(simd, gradient, adamw));
        self.add_up();
    }

    #[simd]
    fn optimise_with<S: Simd>(&mut self, _: S, gradient: &[f32], adamw: AdamW) {
        let mut by_shared = vec![0.0; self.state[0].len() - gradient.len()];
        for (row, parts) in gradient.chunks_exact(self.columns).zip(&self.factors) {
            for part in &parts[..parts.len() - 1] {
                add(&mut by_shared[part * self.columns - gradient.len()..][..self.columns], row);
            }
        }
        self.adam(0, gradient, adamw);
        let shared = AdamW { lr: adamw.lr * SHARED_LR, decay: adamw.decay * SHARED_DECAY, ..adamw };
        self.adam(gradient.len(), &by_shared, shared);
    }

    #[inline(always)]
    fn adam(&mut self, first: usize, gradients: &[f32], AdamW { lr, decay, step }: AdamW) {
        let [weights, means, squares] = self.state.each_mut().map(|numbers| &mut numbers[first..]);
        let [mean_scale, square_scale] = BETAS.map(|beta| 1.0 / (1.0 - beta.powf(step as f32)));
        for (((weight, mean), square), &grad) in weights.iter_mut().zip(means).zip(squares).zip(gradients) {
            // The small terms keep an unused weight's means from sinking into slow subnormal numbers.
            *mean = BETAS[0] * *mean + (1.0 - BETAS[0]) * grad + 1e-20;
            *square = BETAS[1] * *square + (1.0 - BETAS[1]) * grad * grad + 1e-20;
            let change = *mean * mean_scale / ((*square * square_scale).sqrt() + 2e-2) + decay * *weight;
            *weight = (*weight - lr * change).max(-self.limit).min(self.limit);
        }
    }
}

#[inline(always)]
pub fn add(sums: &mut [f32], terms: &[f32]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term;
    }
}
