//! What only the lab needs, to train and tune the engine. Nothing here is promised to stay.

pub use crate::search::{Parameters, Tunable};
use crate::{Engine, Limits};

pub fn set_parameters(engine: &mut Engine, parameters: Parameters) {
    engine.parameters = parameters;
}

/// Begins no new depth past this many nodes.
pub fn set_soft_nodes(limits: &mut Limits, nodes: u64) {
    limits.soft_nodes = Some(nodes);
}
