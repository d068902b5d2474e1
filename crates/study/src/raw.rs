//! What only our own application and lab need. Nothing here is promised to stay.

pub use crate::{budget::DEFAULT_NODES, retry::Retry};

pub mod book {
    pub use crate::book::{
        file::{Book, VARIANTS, score_from_bits, score_to_bits, walk},
        shipped::{install, losing_turns},
        variety::near_best,
    };
}

pub mod puzzle {
    pub use crate::puzzle::*;
}

pub mod staged {
    pub use crate::staged::*;
}

pub mod reason {
    pub use crate::reason::{cause::Cause, claim::Claim, effect::Effect};

    pub fn claim(reason: &crate::FaultReason) -> &Claim {
        &reason.claim
    }
}
