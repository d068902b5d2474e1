//! Runs long work on threads of its own, a few at a time, and the engine at a low priority.

use std::{
    collections::HashMap,
    net::IpAddr,
    num::NonZero,
    sync::{Arc, Mutex, Weak},
    thread,
    time::Duration,
};

use avalanche_engine::{Control, Engine, STACK_BYTES};
use futures_util::future::OptionFuture;
use tokio::sync::{
    Semaphore,
    mpsc::{self, error::TrySendError},
    oneshot,
};

use crate::{
    error::{ApiError, ApiResult},
    limits, lock,
    ration::Quota,
    system,
};

/// Each lane has its own threads and queue, so that no amount of study keeps a player waiting.
pub struct Pool {
    /// Engine opponents, hints and puzzles.
    pub play: Lane,
    /// Analysis, review and proofs.
    pub study: Lane,
    chores: Arc<Semaphore>,
}

pub struct Lane {
    threads: Arc<Semaphore>,
    /// A job takes one of its address's share before it queues for a thread, so that one address's
    /// backlog stands in nobody else's way.
    shares: Mutex<HashMap<IpAddr, Weak<Semaphore>>>,
    threads_an_address: usize,
    niceness: i32,
    pub places: Quota,
}

/// Work that waits or runs. Dropping this cancels it.
pub struct Job<T> {
    results: mpsc::Receiver<T>,
    control: Control,
}

/// What work is given to do its job with.
pub struct Worker<T> {
    /// Stopped once the job is dropped or has run for too long. Pass it to every search.
    pub control: Control,
    results: mpsc::Sender<T>,
}

impl Pool {
    pub fn new() -> Pool {
        Pool::with_cores(thread::available_parallelism().map_or(2, NonZero::get).clamp(2, 8))
    }

    fn with_cores(cores: usize) -> Pool {
        let lane = |threads, niceness, jobs_an_address| Lane {
            threads: Arc::new(Semaphore::new(threads)),
            shares: Mutex::default(),
            threads_an_address: cores,
            niceness,
            places: Quota::new("searches", limits::ENGINE_JOBS, jobs_an_address),
        };
        Pool {
            play: lane(cores, 10, limits::ENGINE_JOBS_AN_ADDRESS),
            // These jobs last for minutes, so one address may fill the cores but only half the threads.
            study: lane(2 * cores, 19, limits::STUDY_JOBS_AN_ADDRESS),
            chores: Arc::new(Semaphore::new(cores)),
        }
    }

    /// Keeps work that grows with its input off the threads that carry people's turns.
    pub async fn aside<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> ApiResult<T> + Send + 'static,
    ) -> ApiResult<T> {
        let thread = Arc::clone(&self.chores).acquire_owned().await;
        let working = tokio::task::spawn_blocking(move || {
            let _thread = thread;
            work()
        });
        working.await.map_err(|_| ApiError::interrupted())?
    }

    /// The same, but that a small input never waits behind a large one.
    pub async fn aside_if_large<T: Send + 'static>(
        &self,
        bytes: usize,
        work: impl FnOnce() -> ApiResult<T> + Send + 'static,
    ) -> ApiResult<T> {
        if bytes > limits::BODY_BYTES { self.aside(work).await } else { work() }
    }
}

impl Lane {
    /// Queues work for a client.
    pub fn submit<T: Send + 'static>(
        &self,
        address: IpAddr,
        work: impl FnOnce(&mut Engine, &Worker<T>) + Send + 'static,
    ) -> ApiResult<Job<T>> {
        let ticket = self.places.reserve(address)?;
        Ok(self.run(Some(address), move |engine, worker| {
            work(engine, worker);
            drop(ticket);
        }))
    }

    /// Queues work whose place is accounted for elsewhere. Each job has a new engine, so none learns
    /// from another and an idle server holds no table.
    pub fn run<T: Send + 'static>(
        &self,
        address: Option<IpAddr>,
        work: impl FnOnce(&mut Engine, &Worker<T>) + Send + 'static,
    ) -> Job<T> {
        let (sender, results) = mpsc::channel(16);
        let (control, threads, niceness) = (Control::new(), Arc::clone(&self.threads), self.niceness);
        let worker = Worker { control: control.clone(), results: sender };
        let share = address.map(|address| self.share_of(address));
        tokio::spawn(async move {
            let wait = async {
                let own = OptionFuture::from(share.map(Semaphore::acquire_owned)).await;
                (own, threads.acquire().await)
            };
            let _thread = tokio::select! {
                biased;
                () = worker.results.closed() => return,
                thread = wait => thread,
            };
            let (control, (running, mut ended)) = (worker.control.clone(), oneshot::channel::<()>());
            let spawned =
                thread::Builder::new().name("engine".into()).stack_size(STACK_BYTES).spawn(move || {
                    let _running = running;
                    system::lower_thread_priority(niceness);
                    work(&mut Engine::new(), &worker);
                });
            if let Err(error) = spawned {
                tracing::error!(%error, "cannot start an engine thread");
            }
            if tokio::time::timeout(limits::ENGINE_JOB_TIME, &mut ended).await.is_err() {
                control.stop();
                let _ = ended.await;
            }
        });
        Job { results, control }
    }

    fn share_of(&self, address: IpAddr) -> Arc<Semaphore> {
        let mut shares = lock(&self.shares);
        shares.retain(|_, share| share.strong_count() > 0);
        shares.get(&address).and_then(Weak::upgrade).unwrap_or_else(|| {
            let share = Arc::new(Semaphore::new(self.threads_an_address));
            shares.insert(address, Arc::downgrade(&share));
            share
        })
    }
}

impl<T> Job<T> {
    /// The next thing that the work sends, or `None` once it has ended.
    pub async fn next(&mut self) -> Option<T> {
        self.results.recv().await
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.control.stop();
    }
}

impl<T> Worker<T> {
    /// Hands a result to the job's owner, waiting for a slow one until the job is stopped.
    pub fn send(&self, mut result: T) {
        while let Err(TrySendError::Full(unsent)) = self.results.try_send(result) {
            if self.control.is_stopped() {
                return;
            }
            result = unsent;
            thread::sleep(Duration::from_millis(5));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

    use super::*;

    const ADDRESS: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);

    fn work_until_stopped(_: &mut Engine, worker: &Worker<()>) {
        while !worker.control.is_stopped() {
            worker.send(());
        }
    }

    #[tokio::test]
    async fn work_aside_waits_for_a_thread_and_small_work_for_none() {
        let pool = Pool::new();
        let busy = pool.chores.try_acquire_many(pool.chores.available_permits() as u32).unwrap();
        let mut large = std::pin::pin!(pool.aside_if_large(usize::MAX, || Ok(())));
        assert!(tokio::time::timeout(Duration::from_millis(50), &mut large).await.is_err());
        pool.aside_if_large(1, || Ok(())).await.unwrap();
        drop(busy);
        large.await.unwrap();
    }

    #[tokio::test]
    async fn the_study_of_one_address_keeps_nobody_waiting_and_ends_when_its_jobs_are_dropped() {
        let pool = Pool::with_cores(2);
        let submit = || pool.study.submit(ADDRESS, work_until_stopped);
        let mut jobs: Vec<_> = (0..limits::STUDY_JOBS_AN_ADDRESS).map(|_| submit().unwrap()).collect();
        assert_eq!(jobs[0].next().await, Some(()));
        assert!(submit().is_err());
        assert_eq!(pool.play.run(None, |_, worker| worker.send("played")).next().await, Some("played"));
        let mut neighbours = pool.study.submit([192, 0, 2, 1].into(), |_, worker| worker.send(())).unwrap();
        assert_eq!(tokio::time::timeout(Duration::from_secs(60), neighbours.next()).await, Ok(Some(())));

        drop(jobs);
        let mut last = pool.study.run(Some(ADDRESS), |_, worker| worker.send("studied"));
        assert_eq!(tokio::time::timeout(Duration::from_secs(60), last.next()).await, Ok(Some("studied")));
    }
}
