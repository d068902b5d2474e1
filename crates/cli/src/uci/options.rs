use std::time::Duration;

use avalanche_engine::Level;
use avalanche_rules::Variant;

/// The options' values. `Hash` lives in the engine, which alone knows whether the memory could be had.
pub struct Options {
    pub variant: Variant,
    pub threads: usize,
    pub lines: usize,
    pub overhead: Duration,
    pub level: Level,
    pub show_wdl: bool,
    pub own_book: bool,
    pub analyse_mode: bool,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            variant: Variant::STANDARD,
            threads: 1,
            lines: 1,
            overhead: Duration::from_millis(10),
            level: Level::FULL,
            show_wdl: false,
            own_book: false,
            analyse_mode: false,
        }
    }
}
