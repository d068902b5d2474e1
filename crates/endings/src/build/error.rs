use std::{io, path::PathBuf};

use crate::{Material, Unknown};

#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    #[error("cannot keep tables in {}: {cause}", folder.display())]
    Folder { folder: PathBuf, cause: io::Error },
    #[error("making {material} needs about {} MB of memory, and {}", needed.div_ceil(1_000_000), to_spare(*free))]
    Memory { material: Material, needed: u64, free: Option<u64> },
    #[error(
        "these tables need up to {} MB in {}, and {}",
        needed.div_ceil(1_000_000), folder.display(), to_spare(Some(*free))
    )]
    Disk { folder: PathBuf, needed: u64, free: u64 },
    #[error("{0} has a win longer than a table can hold")]
    TooLong(Material),
    #[error("the build was stopped")]
    Stopped,
    #[error(transparent)]
    Unknown(#[from] Unknown),
}

fn to_spare(free: Option<u64>) -> String {
    free.map_or("this process may not take so much".into(), |free| {
        format!("{} MB are free", free / 1_000_000)
    })
}
