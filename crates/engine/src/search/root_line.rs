//! A line from the root, and the best that any thread has found.

use std::sync::{Mutex, MutexGuard, PoisonError};

use avalanche_rules::Turn;

use super::value;

#[derive(Clone, Debug, PartialEq)]
pub struct RootLine {
    /// The iteration that found it.
    pub depth: i32,
    pub value: i32,
    pub turns: Vec<Turn>,
}

impl RootLine {
    /// The quickest win is best, and otherwise the deepest line.
    fn beats(&self, other: &RootLine) -> bool {
        let rank =
            |line: &RootLine| (value::is_win(line.value).then_some(line.value), line.depth, line.value);
        rank(self) > rank(other)
    }
}

/// The best line, and the number of the thread that found it.
#[derive(Default)]
pub struct BestLine(Mutex<Option<(usize, RootLine)>>);

impl BestLine {
    fn lock(&self) -> MutexGuard<'_, Option<(usize, RootLine)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A thread's later line replaces its own, since a fail-high may not stand.
    pub fn offer(&self, thread: usize, line: &RootLine) {
        let mut held = self.lock();
        if held.as_ref().is_none_or(|(finder, best)| *finder == thread || line.beats(best)) {
            *held = Some((thread, line.clone()));
        }
    }

    /// For a thread whose fail-high has been refuted.
    pub fn withdraw(&self, thread: usize, depth: i32) {
        self.lock().take_if(|(finder, line)| (*finder, line.depth) == (thread, depth));
    }

    /// Puts a better line of another thread's in place of this one, unless this is a proved result.
    pub fn improve(&self, thread: usize, line: &mut RootLine) {
        if let Some((finder, best)) = &*self.lock()
            && *finder != thread
            && best.beats(line)
            && !value::is_decisive(line.value)
        {
            line.clone_from(best);
        }
    }
}

#[test]
fn a_thread_takes_a_deeper_line_but_keeps_a_proved_one() {
    let line = |depth, value| RootLine { depth, value, turns: Vec::new() };
    let best = BestLine::default();
    let improved = |mut own: RootLine| {
        best.improve(0, &mut own);
        own
    };
    best.offer(1, &line(6, 90));
    best.offer(1, &line(6, 20));
    best.offer(2, &line(5, 300));
    assert_eq!(improved(line(5, 70)), line(6, 20));
    assert_eq!(improved(line(6, 10)), line(6, 20));
    assert_eq!(improved(line(6, 30)), line(6, 30));
    assert_eq!(improved(line(5, value::win_at(9))), line(5, value::win_at(9)));

    best.withdraw(1, 7);
    best.withdraw(2, 6);
    assert_eq!(improved(line(5, 70)), line(6, 20));
    best.withdraw(1, 6);
    assert_eq!(improved(line(5, 70)), line(5, 70));
    best.offer(1, &line(4, value::win_at(9)));
    best.offer(2, &line(8, 500));
    assert_eq!(improved(line(9, 70)), line(4, value::win_at(9)));
}
