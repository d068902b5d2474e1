use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

/// Steers a search from any thread. Clones steer the same search, and a stop is never undone.
#[derive(Clone, Debug, Default)]
pub struct Control(Arc<Flags>);

#[derive(Debug, Default)]
struct Flags {
    stopped: AtomicBool,
    pondering: AtomicBool,
}

impl Control {
    /// For a search that keeps to its limits.
    pub fn new() -> Control {
        Control::default()
    }

    /// For a search on the opponent's time: it ignores its time limits until [`ponder_hit`](Control::ponder_hit).
    /// It still returns early at another limit, or at a proved result.
    pub fn pondering() -> Control {
        Control(Arc::new(Flags { pondering: AtomicBool::new(true), ..Flags::default() }))
    }

    /// Ends the search as soon as it has a turn to play.
    pub fn stop(&self) {
        self.0.stopped.store(true, Relaxed);
    }

    /// Whether [`stop`](Control::stop) has been called.
    pub fn is_stopped(&self) -> bool {
        self.0.stopped.load(Relaxed)
    }

    /// Says that the opponent played the expected turn, so the time limits now apply.
    pub fn ponder_hit(&self) {
        self.0.pondering.store(false, Relaxed);
    }

    /// Whether the search is still on the opponent's time.
    pub fn is_pondering(&self) -> bool {
        self.0.pondering.load(Relaxed)
    }
}
