//! The bar that counts first turns.

use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

/// It is hidden unless standard error is a terminal.
pub fn bar() -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{prefix} {bar:30} {pos}/{len} first turns, {elapsed}{msg}")?;
    let bar = ProgressBar::no_length().with_style(style);
    if !bar.is_hidden() {
        // One first turn can take minutes, and the clock shows that the work goes on.
        bar.enable_steady_tick(Duration::from_millis(250));
    }
    Ok(bar)
}
