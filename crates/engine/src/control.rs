use std::{
    fmt,
    panic::AssertUnwindSafe,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

/// Steers a search from any thread. Clones steer the same search, and a stop is never undone.
#[derive(Clone, Default)]
pub struct Control(Arc<Flags>);

#[derive(Default)]
struct Flags {
    stopped: AtomicBool,
    pondering: AtomicBool,
    /// A panic in it leaves the flags as they were.
    should_stop: Option<AssertUnwindSafe<Box<dyn Fn() -> bool + Send + Sync>>>,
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

    /// For a caller with no second thread, such as a Web Worker: the search or proof stops once `should_stop`
    /// returns true. It is called thousands of times a second, by every thread of the search.
    pub fn polling(should_stop: impl Fn() -> bool + Send + Sync + 'static) -> Control {
        Control(Arc::new(Flags {
            should_stop: Some(AssertUnwindSafe(Box::new(should_stop))),
            ..Flags::default()
        }))
    }

    /// Ends the search as soon as it has a turn to play.
    pub fn stop(&self) {
        self.0.stopped.store(true, Relaxed);
    }

    /// Whether [`stop`](Control::stop) has been called, or the function given to
    /// [`polling`](Control::polling) says to stop, which it is asked now unless it has said so before.
    pub fn is_stopped(&self) -> bool {
        if !self.0.stopped.load(Relaxed) && self.0.should_stop.as_deref().is_some_and(|poll| poll()) {
            self.stop();
        }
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

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Flags { stopped, pondering, .. } = &*self.0;
        f.debug_struct("Control").field("stopped", stopped).field("pondering", pondering).finish()
    }
}
