use crate::{Material, Tables, Unknown, Value, survey};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CheckError {
    #[error(
        "the table {material} is wrong: it has {position} as a {stored}, which its turns make a {derived}"
    )]
    Wrong { material: Material, position: String, stored: Value, derived: Value },
    #[error(transparent)]
    Unknown(#[from] Unknown),
}

/// Checks that each position of a table has the value of its best turn, and returns how many there are up to
/// symmetry. Distances fall along a won line, so a table that passes is right if those that it needs are.
pub fn check(tables: &Tables, material: Material, threads: usize) -> Result<u64, CheckError> {
    let counts = survey(tables, material, threads, |count: &mut u64, prober, position, _| {
        let (stored, derived) = (prober.value(position)?, prober.value_by_turns(position)?);
        *count += 1;
        if stored == derived {
            Ok(())
        } else {
            Err(CheckError::Wrong { material, position: format!("{position:?}"), stored, derived })
        }
    })?;
    Ok(counts.into_iter().sum())
}
