//! Figures with their intervals. Elo and the SPRT count pairs of games, because the two games of one
//! opening are not independent.

use std::{fmt, str::FromStr};

/// The interval is a normal approximation, which fewer samples do not bear out.
const FEWEST_FOR_AN_INTERVAL: u64 = 10;

/// A measured figure. It displays with its 95% interval, as in `61.2 ± 2.1`.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub value: f64,
    /// Missing where the samples are too few, or all alike.
    variance: Option<f64>,
}

impl Estimate {
    pub fn new(value: f64, variance: f64) -> Estimate {
        Estimate { value, variance: Some(variance).filter(|&variance| variance > 0.0) }
    }

    /// The mean of independent samples.
    pub fn mean(samples: impl Iterator<Item = f64>) -> Estimate {
        let samples: Vec<f64> = samples.collect();
        let count = samples.len() as f64;
        let mean = samples.iter().sum::<f64>() / count;
        let squares: f64 = samples.iter().map(|sample| (sample - mean).powi(2)).sum();
        let are_enough = samples.len() as u64 >= FEWEST_FOR_AN_INTERVAL;
        Estimate::new(mean, if are_enough { squares / (count - 1.0) / count } else { 0.0 })
    }

    /// The mean of independent estimates.
    pub fn average(estimates: &[Estimate]) -> Estimate {
        let count = estimates.len() as f64;
        let variance: Option<f64> = estimates.iter().map(|estimate| estimate.variance).sum();
        Estimate {
            value: estimates.iter().map(|estimate| estimate.value).sum::<f64>() / count,
            variance: variance.map(|sum| sum / count.powi(2)),
        }
    }

    /// The difference from an independent estimate.
    pub fn minus(self, other: Estimate) -> Estimate {
        Estimate {
            value: self.value - other.value,
            variance: self.variance.zip(other.variance).map(|(a, b)| a + b),
        }
    }

    /// Half the width of the interval.
    pub fn margin(self) -> Option<f64> {
        self.variance.map(|variance| 1.96 * variance.sqrt())
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)?;
        match self.margin() {
            Some(margin) => write!(f, " ± {margin:.*}", f.precision().unwrap_or(2)),
            None => f.write_str(" (no interval)"),
        }
    }
}

/// The first player's results.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pentanomial {
    /// Losses, draws and wins.
    games: [u64; 3],
    /// By the half points scored in the pair.
    pairs: [u64; 5],
}

fn elo(share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    400.0 * (share / (1.0 - share)).log10()
}

impl Pentanomial {
    pub fn add_pair(&mut self, half_points: [usize; 2]) {
        half_points.iter().for_each(|&result| self.games[result] += 1);
        self.pairs[half_points[0] + half_points[1]] += 1;
    }

    /// The mean score, and the variance of that mean when each kind of pair is given `prior` more.
    fn mean_and_variance(&self, prior: f64) -> (f64, f64) {
        let weights = self.pairs.map(|count| count as f64 + prior);
        let count: f64 = weights.iter().sum();
        let average = |of: &dyn Fn(f64) -> f64| {
            (0..).zip(weights).map(|(half, n)| n * of(f64::from(half) / 4.0)).sum::<f64>() / count
        };
        let mean = average(&|score| score);
        (mean, average(&|score| (score - mean).powi(2)) / count)
    }
}

impl fmt::Display for Pentanomial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([losses, draws, wins], (mean, variance)) = (self.games, self.mean_and_variance(0.0));
        write!(f, "+{wins} ={draws} -{losses} score {mean:.3} elo {:+.0} ", elo(mean))?;
        if let Some(margin) = Estimate::new(mean, variance).margin()
            && self.pairs.iter().sum::<u64>() >= FEWEST_FOR_AN_INTERVAL
        {
            write!(f, "(95%: {:+.0} to {:+.0})", elo(mean - margin), elo(mean + margin))
        } else {
            f.write_str("(no interval: too few pairs, or all alike)")
        }
    }
}

/// A sequential probability ratio test of whether the first player leads by `elo0` or `elo1`, with α = β = 0.05.
#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    elo0: f64,
    elo1: f64,
}

/// The logarithm of 95 to 5.
const LLR_BOUND: f64 = 2.944;

impl Sprt {
    pub fn llr(self, results: &Pentanomial) -> f64 {
        // A small prior keeps a few identical pairs from looking like certainty.
        let (mean, variance) = results.mean_and_variance(0.5);
        let [score0, score1] = [self.elo0, self.elo1].map(|elo| 1.0 / (1.0 + 10f64.powf(-elo / 400.0)));
        (score1 - score0) * (2.0 * mean - score0 - score1) / (2.0 * variance)
    }

    /// Whether the higher hypothesis holds, once that is decided.
    pub fn verdict(self, results: &Pentanomial) -> Option<bool> {
        let ratio = self.llr(results);
        (ratio.abs() >= LLR_BOUND).then_some(ratio > 0.0)
    }
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Sprt, Self::Err> {
        let bounds = text
            .split_once(',')
            .and_then(|(elo0, elo1)| Some((elo0.trim().parse().ok()?, elo1.trim().parse().ok()?)));
        let sprt = bounds.map(|(elo0, elo1)| Sprt { elo0, elo1 });
        sprt.filter(|sprt| -1000.0 < sprt.elo0 && sprt.elo0 < sprt.elo1 && sprt.elo1 < 1000.0)
            .ok_or("give two Elo differences, the lower first, as in 0,10")
    }
}

#[test]
fn a_hundred_tosses_of_a_coin_are_good_to_ten_in_a_hundred() {
    let tosses = |count: u32| Estimate::mean((0..count).map(|toss| f64::from(100 * (toss % 2))));
    assert_eq!(format!("{:.1}", tosses(100)), "50.0 ± 9.8");
    assert_eq!(format!("{:.1}", Estimate::average(&[tosses(100); 4])), "50.0 ± 4.9");
    assert_eq!(format!("{:+.1}", tosses(100).minus(tosses(100))), "+0.0 ± 13.9");
    assert_eq!(format!("{:.1}", tosses(100).minus(tosses(4))), "0.0 (no interval)");
}

#[test]
fn three_points_in_four_is_191_elo() {
    let mut results = Pentanomial::default();
    for _ in 0..50 {
        results.add_pair([2, 2]);
        results.add_pair([2, 0]);
    }
    assert_eq!(results.to_string(), "+150 =0 -50 score 0.750 elo +191 (95%: +148 to +240)");
}

#[test]
fn the_sprt_seldom_errs() {
    let (sprt, mut rng) = ("0,35".parse::<Sprt>().unwrap(), fastrand::Rng::with_seed(1));
    for (chance, truth) in [(0.5, false), (0.55, true)] {
        let mut run = || {
            let mut results = Pentanomial::default();
            while sprt.verdict(&results).is_none() {
                results.add_pair([(); 2].map(|()| 2 * usize::from(rng.f64() < chance)));
            }
            sprt.verdict(&results)
        };
        let errors = (0..400).filter(|_| run() != Some(truth)).count();
        assert!((5..35).contains(&errors), "{errors} errors");
    }
}
