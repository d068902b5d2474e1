use std::{
    collections::BTreeMap,
    iter::repeat_with,
    num::NonZeroUsize,
    panic::resume_unwind,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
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
}

impl Queue {
    pub fn numbers(&self) -> impl Iterator<Item = u64> {
        repeat_with(|| self.next.fetch_add(1, Relaxed)).take_while(|&number| number < self.total)
    }

    pub fn close(&self) {
        self.next.fetch_max(self.total, Relaxed);
    }
}

impl Threads {
    pub fn count(self) -> usize {
        self.jobs.map_or_else(|| thread::available_parallelism().map_or(1, NonZeroUsize::get), usize::from)
    }

    /// Runs `work` on each thread, all taking from one queue. The first error closes it.
    pub fn share<T: Send>(self, total: u64, work: impl Fn(&Queue) -> Result<T> + Sync) -> Result<Vec<T>> {
        let queue = Queue { next: AtomicU64::new(0), total };
        thread::scope(|scope| {
            let threads: Vec<_> = (0..self.count())
                .map(|_| scope.spawn(|| work(&queue).inspect_err(|_| queue.close())))
                .collect();
            threads
                .into_iter()
                .map(|thread| thread.join().unwrap_or_else(|panic| resume_unwind(panic)))
                .collect()
        })
    }

    /// The result of `work` for each number below `total`, in order.
    pub fn map<T: Send>(self, total: u64, work: impl Fn(u64) -> Result<T> + Sync) -> Result<Vec<T>> {
        let numbered = |number| Ok((number, work(number)?));
        let shares = self.share(total, |queue| queue.numbers().map(numbered).collect::<Result<Vec<_>>>())?;
        Ok(BTreeMap::from_iter(shares.into_iter().flatten()).into_values().collect())
    }
}

/// A generator for one numbered piece of a seeded run, whichever thread takes it.
pub fn rng_for(seed: u64, number: u64) -> fastrand::Rng {
    let base = fastrand::Rng::with_seed(seed).u64(..);
    fastrand::Rng::with_seed(fastrand::Rng::with_seed(base.wrapping_add(number)).u64(..))
}
