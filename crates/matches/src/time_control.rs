//! How much thinking a player is allowed.

use std::{fmt, str::FromStr, time::Duration};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TimeControl {
    Nodes(u64),
    Time(Duration),
    Clock { base: Duration, increment: Duration },
}

impl TimeControl {
    pub fn in_words(self) -> String {
        match self {
            TimeControl::Nodes(nodes) => format!("{} nodes", indicatif::HumanCount(nodes)),
            other => other.to_string().replace("ms", " ms"),
        }
    }
}

impl FromStr for TimeControl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<TimeControl, Self::Err> {
        let seconds = |text: &str| {
            Duration::try_from_secs_f64(text.trim().parse().ok().filter(|&s: &f64| s < 1e6)?).ok()
        };
        let tc = if let Some(nodes) = text.strip_suffix("nodes") {
            nodes.trim().parse().ok().map(TimeControl::Nodes)
        } else if let Some(milliseconds) = text.strip_suffix("ms") {
            seconds(milliseconds).map(|time| TimeControl::Time(time / 1000))
        } else {
            let clock =
                text.split_once('+').and_then(|(base, increment)| seconds(base).zip(seconds(increment)));
            clock.map(|(base, increment)| TimeControl::Clock { base, increment })
        };
        tc.ok_or("give nodes a turn (5000nodes), time a turn (10ms), or a clock in seconds (2+0.02)")
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            TimeControl::Nodes(nodes) => write!(f, "{nodes}nodes"),
            TimeControl::Time(time) => write!(f, "{}ms", time.as_secs_f64() * 1000.0),
            TimeControl::Clock { base, increment } => {
                write!(f, "{}+{}", base.as_secs_f64(), increment.as_secs_f64())
            }
        }
    }
}
