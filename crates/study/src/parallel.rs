//! Shares a review's searches among engines.

use std::{
    sync::{
        OnceLock,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    thread,
};

use avalanche_engine::{Engine, STACK_BYTES};

use crate::analyst::Searcher;

/// Answers each question with some engine, in the order of the questions. The first engine works on this
/// thread, and after each of its answers `progress` is told how many there are.
pub(crate) fn share<Q: Sync, A: Send + Sync>(
    first: &mut (dyn Searcher + 'static),
    others: &mut [Engine],
    questions: &[Q],
    answer: impl Fn(&mut (dyn Searcher + 'static), &Q) -> A + Sync,
    mut progress: impl FnMut(usize),
) -> Vec<A> {
    let answers: Vec<OnceLock<A>> = questions.iter().map(|_| OnceLock::new()).collect();
    let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let answer_next = |engine: &mut (dyn Searcher + 'static)| {
        let index = next.fetch_add(1, Relaxed);
        answers.get(index)?.get_or_init(|| answer(engine, &questions[index]));
        Some(done.fetch_add(1, Relaxed) + 1)
    };
    thread::scope(|scope| {
        for engine in others.iter_mut().take(questions.len().saturating_sub(1)) {
            // A thread that cannot start is not missed: the others take its questions.
            let helper = thread::Builder::new().stack_size(STACK_BYTES);
            let _ = helper.spawn_scoped(scope, || while answer_next(engine).is_some() {});
        }
        while let Some(done) = answer_next(first) {
            progress(done);
        }
    });
    answers.into_iter().filter_map(OnceLock::into_inner).collect()
}
