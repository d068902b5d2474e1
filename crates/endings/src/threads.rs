use std::{
    ops::Range,
    panic,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    thread,
};

/// Does each job once, on a thread for each worker. The first error ends all.
pub fn share_out<W: Send, E: Send>(
    workers: &mut [W],
    jobs: Range<usize>,
    work: impl Fn(&mut W, usize) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let next = AtomicUsize::new(jobs.start);
    let run = |worker: &mut W| {
        let mut mine =
            std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|job| *job < jobs.end);
        mine.try_for_each(|job| work(worker, job)).inspect_err(|_| next.store(jobs.end, Relaxed))
    };
    let Some((first, rest)) = workers.split_first_mut() else { return Ok(()) };
    thread::scope(|scope| {
        // A thread that the system will not start leaves its share to the others.
        let start = |worker| thread::Builder::new().spawn_scoped(scope, || run(worker)).ok();
        let helpers: Vec<_> = rest.iter_mut().take(jobs.len().saturating_sub(1)).filter_map(start).collect();
        let results =
            helpers.into_iter().map(|helper| helper.join().unwrap_or_else(|p| panic::resume_unwind(p)));
        run(first).and(results.collect())
    })
}
