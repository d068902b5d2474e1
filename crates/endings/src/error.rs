use std::sync::Arc;

use crate::{MAX_MEN, Material};

/// Why the tables give a position no value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unknown {
    #[error("no table has more than {MAX_MEN} men")]
    TooManyMen,
    #[error("the table {0} is missing")]
    Missing(Material),
    #[error(transparent)]
    Refused(#[from] Refusal),
}

/// A table that is there, and cannot be trusted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the table {place} {fault}")]
pub struct Refusal {
    pub material: Material,
    /// The file's path or name.
    pub place: Arc<str>,
    pub fault: Fault,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("cannot be read: {0}")]
    Unreadable(Arc<str>),
    #[error("is damaged, or no table at all: it does not begin as one")]
    Foreign,
    #[error("is of version {found}, and this program reads version {read}")]
    Version { found: u32, read: u32 },
    #[error("is damaged, or another table under this name")]
    Misnamed,
    #[error("is truncated")]
    Truncated,
    #[error("is damaged: its checksum is wrong")]
    Damaged,
}

impl From<std::io::Error> for Fault {
    fn from(error: std::io::Error) -> Fault {
        match error.kind() {
            std::io::ErrorKind::UnexpectedEof => Fault::Truncated,
            _ => Fault::Unreadable(error.to_string().into()),
        }
    }
}
