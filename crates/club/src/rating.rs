//! Glicko-2, with each game as a rating period of its own, and an allowance for the first player's advantage.

pub use skillratings::Outcomes as Outcome;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period};

/// Rating points in one unit of Glicko-2's own scale.
const SCALE: f64 = 173.7178;
/// A player who is idle for this long gains one period's uncertainty: from a deviation of 60, a year makes 110.
const IDLE_PERIOD_MS: f64 = 5.0 * 86_400_000.0;
const PROVISIONAL_DEVIATION: f64 = 110.0;
/// Without a ceiling, a run of thrown games would make a rating swing for ever after.
const MOST_VOLATILITY: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub value: f64,
    pub deviation: f64,
    pub volatility: f64,
}

impl Rating {
    pub const FIRST: Rating = Rating { value: 1500.0, deviation: 350.0, volatility: 0.06 };

    pub fn is_provisional(self) -> bool {
        self.deviation > PROVISIONAL_DEVIATION
    }

    /// φ' = √(φ² + σ²t), with t in idle periods.
    pub fn after_idle(self, milliseconds: u64) -> Rating {
        let variance = self.deviation.powi(2) + self.variance_a_millisecond() * milliseconds as f64;
        Rating { deviation: variance.sqrt().min(Rating::FIRST.deviation), ..self }
    }

    /// The milliseconds without a game that make it provisional.
    pub fn established_for(self) -> u64 {
        ((PROVISIONAL_DEVIATION.powi(2) - self.deviation.powi(2)) / self.variance_a_millisecond()) as u64
    }

    /// After a game in which this player had an `advantage` of so many rating points, which may be negative.
    pub fn after_game(self, opponent: Rating, outcome: Outcome, advantage: f64) -> Rating {
        self.after_period(&[(Rating { value: opponent.value - advantage, ..opponent }, outcome)])
    }

    fn after_period(self, games: &[(Rating, Outcome)]) -> Rating {
        let plain =
            |Rating { value, deviation, volatility }| Glicko2Rating { rating: value, deviation, volatility };
        let games: Vec<_> = games.iter().map(|&(opponent, outcome)| (plain(opponent), outcome)).collect();
        let next = glicko2_rating_period(&plain(self), &games, &Glicko2Config::new());
        Rating {
            value: next.rating,
            deviation: next.deviation.min(Rating::FIRST.deviation),
            volatility: next.volatility.min(MOST_VOLATILITY),
        }
    }

    fn variance_a_millisecond(self) -> f64 {
        (self.volatility * SCALE).powi(2) / IDLE_PERIOD_MS
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rating(value: f64, deviation: f64) -> Rating {
        Rating { value, deviation, ..Rating::FIRST }
    }

    /// From Mark Glickman's "Example of the Glicko-2 system". It rounds at each step, and so ends on 1464.06.
    #[test]
    fn glickmans_worked_example() {
        let games = [
            (rating(1400.0, 30.0), Outcome::WIN),
            (rating(1550.0, 100.0), Outcome::LOSS),
            (rating(1700.0, 300.0), Outcome::LOSS),
        ];
        let next = rating(1500.0, 200.0).after_period(&games);
        assert!((next.value - 1464.06).abs() < 0.01, "{next:?}");
        assert!((next.deviation - 151.52).abs() < 0.01, "{next:?}");
        assert!((next.volatility - 0.05999).abs() < 0.00001, "{next:?}");
    }

    #[test]
    fn equals_stay_equal_though_one_always_has_the_advantage() {
        let (advantage, mut random) = (70.0, fastrand::Rng::with_seed(1));
        let chance = 1.0 / (1.0 + 10f64.powf(-advantage / 400.0));
        let (mut first, mut second, mut gaps) = (Rating::FIRST, Rating::FIRST, 0.0);
        for _ in 0..20_000 {
            let [won, lost] = [Outcome::WIN, Outcome::LOSS];
            let [ours, theirs] = if random.f64() < chance { [won, lost] } else { [lost, won] };
            (first, second) =
                (first.after_game(second, ours, advantage), second.after_game(first, theirs, -advantage));
            gaps += first.value - second.value;
        }
        assert!((gaps / 20_000.0).abs() < 10.0, "{gaps}");
        assert!(!first.is_provisional());
    }

    #[test]
    fn idleness_makes_a_rating_provisional_when_it_says() {
        let settled = rating(1700.0, 60.0);
        let time = settled.established_for();
        assert_eq!(time / 86_400_000, 391);
        assert!(!settled.after_idle(time - 1000).is_provisional());
        assert!(settled.after_idle(time + 1000).is_provisional());
        assert_eq!(settled.after_idle(u64::MAX), rating(1700.0, 350.0));
        assert_eq!(Rating::FIRST.established_for(), 0);
    }
}
