//! Reading lines of any bytes and any length in bounded memory.

use std::io::{self, BufRead, Read};

/// Room for a game of 80,000 turns.
const MAX_BYTES: usize = 1 << 20;

/// A line that was skipped for its length.
#[derive(Debug, thiserror::Error)]
#[error("the line is longer than {MAX_BYTES} bytes")]
pub struct TooLong;

/// The next line with its line end, or none at the end of input.
pub fn read(input: &mut impl BufRead) -> io::Result<Option<Result<Vec<u8>, TooLong>>> {
    let mut line = Vec::new();
    if input.by_ref().take(MAX_BYTES as u64 + 1).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    if line.len() > MAX_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Err(TooLong)));
    }
    Ok(Some(Ok(line)))
}
