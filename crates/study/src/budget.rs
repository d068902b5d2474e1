//! How long a review searches.

use std::time::Duration;

use avalanche_engine::{Limits, raw};

/// How long to search each position. Those around a turn that earns a mark get four times as much, and
/// those around the decisive turn sixteen times.
///
/// The default is a number of nodes, so that a game gets the same review on every computer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Budget {
    nodes: Option<u64>,
    time: Option<Duration>,
}

/// How many times the budget a position gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effort {
    Scan = 1,
    Marked = 4,
    Decisive = 16,
}

/// The nodes of the default budget.
pub const DEFAULT_NODES: u64 = 25_000;

impl Budget {
    /// Five times the default, for a second opinion.
    pub const DEEP: Budget = Budget::nodes(5 * DEFAULT_NODES);

    /// About so many nodes. With engines of one thread and one size of table, the same game then always
    /// gets the same review.
    pub const fn nodes(nodes: u64) -> Budget {
        Budget { nodes: Some(nodes), time: None }
    }

    /// A length of time. The review then depends on the computer and its load.
    pub const fn time(time: Duration) -> Budget {
        Budget { nodes: None, time: Some(time) }
    }

    /// One of `parts` shares of an effort.
    pub(crate) fn share(self, effort: Effort, parts: u32) -> Budget {
        Budget {
            nodes: self.nodes.map(|nodes| nodes.saturating_mul(effort as u64).div_ceil(parts.into())),
            time: self.time.map(|time| time.saturating_mul(effort as u32) / parts),
        }
    }

    pub(crate) fn node_count(self) -> Option<u64> {
        self.nodes
    }

    pub(crate) fn limits(self) -> Limits {
        let mut limits = Limits::default();
        limits.time = self.time;
        if let Some(nodes) = self.nodes {
            // A depth that is cut short hides a score that was falling, so most searches end between depths.
            raw::set_soft_nodes(&mut limits, nodes - nodes / 3);
            limits.nodes = Some(nodes.saturating_mul(2));
        }
        limits
    }
}

impl Default for Budget {
    fn default() -> Budget {
        Budget::nodes(DEFAULT_NODES)
    }
}
