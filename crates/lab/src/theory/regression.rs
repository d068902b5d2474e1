//! Logistic regression of results on counts. All the positions of a game share its result, so the intervals
//! take the game as the unit of evidence (the sandwich estimate for clustered data).

use avalanche_matches::statistics::Estimate;

type Matrix = Vec<Vec<f64>>;

const MAX_ITERATIONS: usize = 25;
/// Keeps the weight of a count that never varies at zero, where it would have no value at all.
const RIDGE: f64 = 1e-6;

/// The positions of one game.
#[derive(Default)]
pub struct Cluster {
    /// A row of counts for each position.
    pub counts: Vec<i8>,
    /// From 0 for a loss to 1 for a win.
    pub points: f64,
}

pub struct Fit {
    weights: Vec<f64>,
    covariance: Matrix,
    /// For each count, the games in which it is not always zero.
    evidence: Vec<usize>,
}

impl Fit {
    /// Newton's method. There is no fit where it does not settle, as when one count foretells every result.
    pub fn of(games: &[Cluster], width: usize) -> Option<Fit> {
        let mut weights = vec![0.0; width];
        for _ in 0..MAX_ITERATIONS {
            let mut hessian = diagonal(width, RIDGE);
            let gradients: Vec<Vec<f64>> =
                games.iter().map(|game| game.gradient(&weights, &mut hessian)).collect();
            let inverse = invert(hessian)?;
            // How far each game pulls the weights.
            let influences: Matrix = gradients
                .iter()
                .map(|gradient| inverse.iter().map(|row| dot(row, gradient)).collect())
                .collect();
            let update: Vec<f64> =
                (0..width).map(|i| influences.iter().map(|influence| influence[i]).sum()).collect();
            weights.iter_mut().zip(&update).for_each(|(weight, update)| *weight += update);
            let covariance =
                |i: usize, j: usize| influences.iter().map(|influence| influence[i] * influence[j]).sum();
            let games_with = |i: usize| {
                games.iter().filter(|game| game.counts.chunks(width).any(|row| row[i] != 0)).count()
            };
            if update.iter().all(|update| update.abs() < 1e-3) {
                return Some(Fit {
                    weights,
                    covariance: (0..width).map(|i| (0..width).map(|j| covariance(i, j)).collect()).collect(),
                    evidence: (0..width).map(games_with).collect(),
                });
            }
        }
        None
    }

    /// A weight on the scale on which weight `unit` is `worth`, if enough games bear on both.
    pub fn scaled(&self, index: usize, unit: usize, worth: f64) -> Option<Estimate> {
        const FEWEST_GAMES: usize = 100;
        let (ratio, covariance) = (self.weights[index] / self.weights[unit], &self.covariance);
        // The delta method.
        let spread = covariance[index][index] - 2.0 * ratio * covariance[index][unit]
            + ratio.powi(2) * covariance[unit][unit];
        let variance = spread * (worth / self.weights[unit]).powi(2);
        (self.evidence[index].min(self.evidence[unit]) >= FEWEST_GAMES)
            .then(|| Estimate::new(worth * ratio, variance))
    }
}

impl Cluster {
    /// The gradient of this game's log-likelihood. Its negated Hessian is added to `hessian`.
    fn gradient(&self, weights: &[f64], hessian: &mut Matrix) -> Vec<f64> {
        let (mut gradient, mut present) = (vec![0.0; weights.len()], Vec::new());
        for row in self.counts.chunks(weights.len()) {
            present.clear();
            present.extend(
                row.iter().map(|&count| f64::from(count)).enumerate().filter(|&(_, count)| count != 0.0),
            );
            let logit: f64 = present.iter().map(|&(i, count)| weights[i] * count).sum();
            let expected = 1.0 / (1.0 + (-logit).exp());
            for &(i, count) in &present {
                gradient[i] += (self.points - expected) * count;
                for &(j, other) in &present {
                    hessian[i][j] += expected * (1.0 - expected) * count * other;
                }
            }
        }
        gradient
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn diagonal(size: usize, value: f64) -> Matrix {
    (0..size).map(|i| (0..size).map(|j| if i == j { value } else { 0.0 }).collect()).collect()
}

/// Gauss-Jordan elimination, which for a positive definite matrix needs no exchange of rows.
fn invert(mut matrix: Matrix) -> Option<Matrix> {
    let size = matrix.len();
    matrix.iter_mut().zip(diagonal(size, 1.0)).for_each(|(row, unit)| row.extend(unit));
    for i in 0..size {
        let pivot = Some(matrix[i][i]).filter(|&pivot| pivot > 0.0)?;
        let scaled: Vec<f64> = matrix[i].iter().map(|value| value / pivot).collect();
        for row in &mut matrix {
            let factor = row[i];
            row.iter_mut().zip(&scaled).for_each(|(value, scaled)| *value -= factor * scaled);
        }
        matrix[i] = scaled;
    }
    Some(matrix.into_iter().map(|row| row[size..].to_vec()).collect())
}

#[test]
fn the_intervals_cover_the_truth_however_often_a_game_repeats_itself() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut covers = || {
        let mut game = || {
            let row = [rng.i8(-1..=1), rng.i8(-2..=2), 0];
            let logit = 1.2 * f64::from(row[0]) + 0.4 * f64::from(row[1]);
            Cluster { counts: row.repeat(6), points: f64::from(rng.f64() < 1.0 / (1.0 + (-logit).exp())) }
        };
        let fit = Fit::of(&(0..300).map(|_| game()).collect::<Vec<_>>(), 3).unwrap();
        assert!(fit.scaled(2, 0, 3.0).is_none());
        let estimate = fit.scaled(1, 0, 3.0).unwrap();
        (estimate.value - 1.0).abs() <= estimate.margin().unwrap()
    };
    // Intervals that took each position as evidence would cover about 58 times.
    let covered = (0..100).filter(|_| covers()).count();
    assert!((88..100).contains(&covered), "{covered}");
}
