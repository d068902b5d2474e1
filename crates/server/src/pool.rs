//! Runs long work on threads of its own, a few at a time, and the engine at a low priority.

use std::{net::IpAddr, num::NonZero, sync::Arc, thread, time::Duration};

use avalanche_engine::{Control, Engine, STACK_BYTES};
use tokio::sync::{
    mpsc::{self, error::TrySendError},
    oneshot,
};

use crate::{
    error::{ApiError, ApiResult},
    limits,
    queue::{Asker, Queue},
    rate_limit::{Quota, Ticket},
    system,
};

/// Each lane has its own threads and queue, so that no amount of study keeps a player waiting.
pub struct Pool {
    /// Engine opponents, hints and puzzles.
    pub play: Lane,
    /// Analysis, review and proofs.
    pub study: Lane,
    small_inputs: Queue,
    large_inputs: Queue,
}

pub struct Lane {
    threads: Arc<Queue>,
    niceness: i32,
    pub places: Quota,
}

/// Work that waits or runs. Dropping this cancels it.
pub struct Job<T> {
    results: mpsc::Receiver<T>,
    control: Control,
    /// Only a job that was run on an engine of the caller's choice hands it back.
    engine: Option<oneshot::Receiver<Engine>>,
    /// Results that wait to be read count as much as work that runs.
    ticket: Option<Arc<Ticket>>,
}

/// The working end of a [`Job`].
pub struct Reporter<T> {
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
            threads: Arc::new(Queue::new(threads, cores)),
            niceness,
            places: Quota::new("searches", limits::ENGINE_JOBS, jobs_an_address),
        };
        Pool {
            play: lane(cores, 5, limits::ENGINE_JOBS_AN_ADDRESS),
            // These jobs last for minutes, so one address may fill the cores but only half the threads.
            // At the very lowest priority a review would never end while other programs fill the cores.
            study: lane(2 * cores, 10, limits::STUDY_JOBS_AN_ADDRESS),
            small_inputs: Queue::new(cores, cores / 2),
            large_inputs: Queue::new(cores, cores / 2),
        }
    }

    /// Keeps work that grows with its input off the threads that carry people's turns. A small input
    /// never waits behind a large one.
    pub async fn offload<T: Send + 'static>(
        &self,
        asker: Asker,
        bytes: usize,
        work: impl FnOnce() -> ApiResult<T> + Send + 'static,
    ) -> ApiResult<T> {
        let queue = if bytes > limits::BODY_BYTES { &self.large_inputs } else { &self.small_inputs };
        let thread = queue.enter_alone(asker).await;
        let working = tokio::task::spawn_blocking(move || {
            let _thread = thread;
            work()
        });
        working.await.map_err(|_| ApiError::interrupted())?
    }
}

impl Lane {
    /// Queues work for a client.
    pub fn submit<T: Send + 'static>(
        &self,
        address: IpAddr,
        work: impl FnOnce(&mut Engine, &Reporter<T>) + Send + 'static,
    ) -> ApiResult<Job<T>> {
        let ticket = Arc::new(self.places.reserve(address)?);
        let held = Some(Arc::clone(&ticket));
        let mut job = self.run(address, move |engine, reporter| {
            work(engine, reporter);
            drop(ticket);
        });
        job.ticket = held;
        Ok(job)
    }

    /// Queues work whose place is accounted for elsewhere. It has a new engine, so it learns from no other.
    pub fn run<T: Send + 'static>(
        &self,
        address: IpAddr,
        work: impl FnOnce(&mut Engine, &Reporter<T>) + Send + 'static,
    ) -> Job<T> {
        let mut job = self.run_on(None, address, work);
        job.engine = None;
        job
    }

    /// The same on this engine, if there is one. The job [hands its engine back](Job::engine).
    pub fn run_on<T: Send + 'static>(
        &self,
        engine: Option<Engine>,
        address: IpAddr,
        work: impl FnOnce(&mut Engine, &Reporter<T>) + Send + 'static,
    ) -> Job<T> {
        let ((sender, results), (hand_back, handed_back)) = (mpsc::channel(16), oneshot::channel());
        let (control, threads, niceness) = (Control::new(), Arc::clone(&self.threads), self.niceness);
        let reporter = Reporter { control: control.clone(), results: sender };
        tokio::spawn(async move {
            let _thread = tokio::select! {
                biased;
                () = reporter.results.closed() => return,
                thread = threads.enter(address) => thread,
            };
            let (control, (running, mut ended)) = (reporter.control.clone(), oneshot::channel::<()>());
            let spawned =
                thread::Builder::new().name("engine".into()).stack_size(STACK_BYTES).spawn(move || {
                    let _running = running;
                    system::lower_thread_priority(niceness);
                    let mut engine = engine.unwrap_or_default();
                    work(&mut engine, &reporter);
                    let _ = hand_back.send(engine);
                });
            if let Err(error) = spawned {
                tracing::error!(%error, "cannot start an engine thread");
            }
            if tokio::time::timeout(limits::ENGINE_JOB_TIME, &mut ended).await.is_err() {
                control.stop();
                let _ = ended.await;
            }
        });
        Job { results, control, engine: Some(handed_back), ticket: None }
    }
}

impl<T> Job<T> {
    /// The next thing that the work sends, or `None` once it has ended.
    pub async fn next(&mut self) -> Option<T> {
        self.results.recv().await
    }

    /// Waits for the work to end, and gives the engine that did it.
    pub async fn engine(mut self) -> Option<Engine> {
        self.engine.take()?.await.ok()
    }
}

impl<T> Job<avalanche_app::Result<T>> {
    /// For work that has one answer.
    pub async fn answer(mut self) -> ApiResult<T> {
        Ok(self.next().await.ok_or_else(ApiError::interrupted)??)
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.control.stop();
    }
}

impl<T> Reporter<T> {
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

    use futures_util::FutureExt;

    use super::*;
    use crate::secret::Cookie;

    const ADDRESS: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);

    fn work_until_stopped(_: &mut Engine, reporter: &Reporter<()>) {
        while !reporter.control.is_stopped() {
            reporter.send(());
        }
    }

    #[tokio::test]
    async fn large_work_waits_behind_its_own_address_and_other_work_does_not() {
        let pool = Pool::with_cores(2);
        let offload = |address, bytes| {
            pool.offload(Asker { address, visitor: Cookie::random().visitor() }, bytes, || Ok(()))
        };
        let busy = pool.large_inputs.enter(ADDRESS).await;
        let mut large = std::pin::pin!(offload(ADDRESS, usize::MAX));
        assert!((&mut large).now_or_never().is_none());
        offload(ADDRESS, 1).await.unwrap();
        offload([192, 0, 2, 1].into(), usize::MAX).await.unwrap();
        assert!((&mut large).now_or_never().is_none());
        drop(busy);
        large.await.unwrap();
    }

    #[tokio::test]
    async fn a_job_that_has_ended_counts_until_it_is_dropped() {
        let pool = Pool::with_cores(2);
        let submit = || pool.study.submit::<()>(ADDRESS, |_, _| {});
        let mut jobs = [(); limits::STUDY_JOBS_AN_ADDRESS].map(|()| submit().unwrap());
        for job in &mut jobs {
            assert_eq!(job.next().await, None);
        }
        assert!(submit().is_err());
        drop(jobs);
        assert!(submit().is_ok());
    }

    #[tokio::test]
    async fn the_study_of_one_address_keeps_nobody_waiting_and_ends_when_its_jobs_are_dropped() {
        let pool = Pool::with_cores(2);
        let submit = || pool.study.submit(ADDRESS, work_until_stopped);
        let mut jobs: Vec<_> = (0..limits::STUDY_JOBS_AN_ADDRESS).map(|_| submit().unwrap()).collect();
        assert_eq!(jobs[0].next().await, Some(()));
        assert!(submit().is_err());
        assert_eq!(
            pool.play.run(ADDRESS, |_, reporter| reporter.send("played")).next().await,
            Some("played")
        );
        let mut neighbours =
            pool.study.submit([192, 0, 2, 1].into(), |_, reporter| reporter.send(())).unwrap();
        assert_eq!(tokio::time::timeout(Duration::from_secs(60), neighbours.next()).await, Ok(Some(())));

        drop(jobs);
        let mut last = pool.study.run(ADDRESS, |_, reporter| reporter.send("studied"));
        assert_eq!(tokio::time::timeout(Duration::from_secs(60), last.next()).await, Ok(Some("studied")));
    }
}
