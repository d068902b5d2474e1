//! What only our own program and lab need. Nothing here is promised to stay.

use std::sync::Arc;

use avalanche_endings::Tables;

use crate::{Engine, Limits};
pub use crate::{
    chances::{DrawModel, VALUE_OF_ONE, centipawns_of, value_of},
    hash::scramble,
    nnue::{Evaluator, attack_info, bare_king, inputs, policy, threats, weights},
    search::{Parameters, Tunable},
    solve::reply::answered_by,
};

pub mod bench {
    pub use crate::bench::*;
}

pub mod prover {
    pub use crate::solve::prover::*;
}

pub fn set_network(engine: &mut Engine, network: Arc<weights::Network>) {
    engine.set_network(network);
}

/// At full strength the engine then uses these tables.
pub fn set_endings(engine: &mut Engine, tables: Tables) {
    engine.set_endings(tables);
}

pub fn set_parameters(engine: &mut Engine, parameters: Parameters) {
    engine.parameters = parameters;
}

/// Begins no new depth past this many nodes.
pub fn set_soft_nodes(limits: &mut Limits, nodes: u64) {
    limits.soft_nodes = Some(nodes);
}
