//! Shares a review's searches among engines.

use std::{
    sync::{
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc,
    },
    thread,
};

use avalanche_engine::{Engine, STACK_BYTES};

/// Answers each question with some engine, in the order of the questions. The first engine works on this
/// thread, and after each of its answers `progress` is told how many there are.
pub(crate) fn share<Q: Sync, A: Send>(
    first: &mut Engine,
    others: &mut [Engine],
    questions: &[Q],
    answer: impl Fn(&mut Engine, &Q) -> A + Sync,
    mut progress: impl FnMut(usize),
) -> Vec<A> {
    let next = AtomicUsize::new(0);
    let answer_next = |engine: &mut Engine| {
        let index = next.fetch_add(1, Relaxed);
        Some((index, answer(engine, questions.get(index)?)))
    };
    let (sender, receiver) = mpsc::channel();
    let mut answers = Vec::with_capacity(questions.len());
    thread::scope(|scope| {
        for engine in others.iter_mut().take(questions.len().saturating_sub(1)) {
            // A thread that cannot start is not missed: the others take its questions.
            let _ = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || {
                while answer_next(engine).is_some_and(|answer| sender.send(answer).is_ok()) {}
            });
        }
        while let Some(answer) = answer_next(first) {
            answers.extend(receiver.try_iter().chain([answer]));
            progress(answers.len());
        }
    });
    answers.extend(receiver.try_iter());
    answers.sort_by_key(|&(index, _)| index);
    answers.into_iter().map(|(_, answer)| answer).collect()
}
