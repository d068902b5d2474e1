use std::{
    num::NonZeroUsize,
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    thread,
};

use anyhow::Result;

#[derive(clap::Args, Clone, Copy)]
pub struct Threads {
    /// How many threads work at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

/// Hands out the numbers below a total, each once, until it is closed.
pub struct Queue {
    next: AtomicU64,
    total: u64,
    closed: AtomicBool,
}

impl Queue {
    pub fn take(&self) -> Option<u64> {
        Some(self.next.fetch_add(1, Relaxed))
            .filter(|&number| number < self.total && !self.closed.load(Relaxed))
    }

    pub fn close(&self) {
        self.closed.store(true, Relaxed);
    }
}

impl Threads {
    pub fn count(self) -> usize {
        self.jobs.map_or_else(|| thread::available_parallelism().map_or(1, NonZeroUsize::get), usize::from)
    }

    /// Runs `work` on each thread, all taking from one queue. The first error closes it.
    pub fn share(self, total: u64, work: impl Fn(&Queue) -> Result<()> + Sync) -> Result<()> {
        let queue = Queue { next: AtomicU64::new(0), total, closed: AtomicBool::new(false) };
        thread::scope(|scope| {
            let threads: Vec<_> = (0..self.count())
                .map(|_| scope.spawn(|| work(&queue).inspect_err(|_| queue.close())))
                .collect();
            threads
                .into_iter()
                .try_for_each(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    }
}

/// A generator for one numbered piece of a seeded run, whichever thread takes it.
pub fn rng_for(seed: u64, number: u64) -> fastrand::Rng {
    let base = fastrand::Rng::with_seed(seed).u64(..);
    fastrand::Rng::with_seed(fastrand::Rng::with_seed(base.wrapping_add(number)).u64(..))
}
