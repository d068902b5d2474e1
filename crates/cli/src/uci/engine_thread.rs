//! The thread that owns the engine and does its tasks in the order in which they were asked.

use std::{
    collections::VecDeque,
    io, panic, process,
    sync::{
        Arc, Weak,
        mpsc::{self, Receiver, Sender},
    },
    thread::{self, JoinHandle},
    time::Duration,
};

use avalanche_engine::{Control, Engine, STACK_BYTES};
use avalanche_rules::{Game, Position, Turn, perft::Counter};

use super::{parse::Go, reply};
use crate::search;

/// How long `quit` waits for a perft. Scripts send the two together, since most engines count without listening.
const PERFT_GRACE: Duration = Duration::from_secs(2);

pub struct Search {
    pub game: Arc<Game>,
    pub go: Go,
    pub show_wdl: bool,
    /// The answer, where it comes from the book and needs no search.
    pub book_turn: Option<Turn>,
}

/// One that searches or counts holds the only strong reference to its control, and drops it just before it answers.
type Task = Box<dyn FnOnce(&mut Engine) -> io::Result<()> + Send>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum TaskKind {
    Limited,
    /// Only `stop` is sure to end it.
    Endless,
    Perft,
}

pub struct EngineThread {
    tasks: Sender<Task>,
    thread: JoinHandle<io::Result<()>>,
    /// The searches and perfts that may not have answered yet, oldest first.
    open: VecDeque<(TaskKind, Weak<Control>)>,
    is_caught_up: bool,
}

impl EngineThread {
    pub fn start() -> io::Result<EngineThread> {
        let (tasks, queue) = mpsc::channel();
        // After a panic no answer would ever come, and an exit is kinder to the caller than silence.
        let work = || panic::catch_unwind(|| work(queue)).unwrap_or_else(|_| process::exit(101));
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(work)?;
        Ok(EngineThread { tasks, thread, open: VecDeque::new(), is_caught_up: false })
    }

    pub fn queue(&mut self, task: impl FnOnce(&mut Engine) -> io::Result<()> + Send + 'static) {
        self.is_caught_up = false;
        // The thread ends early only when its output has failed, which `finish` reports.
        let _ = self.tasks.send(Box::new(task));
    }

    /// Queues a change that cannot fail.
    pub fn adjust(&mut self, change: impl FnOnce(&mut Engine) + Send + 'static) {
        self.queue(|engine| {
            change(engine);
            Ok(())
        });
    }

    /// A channel that wakes its reader once every task queued so far is done.
    fn signal(&mut self) -> Receiver<()> {
        let (sender, done) = mpsc::channel();
        self.adjust(|_| drop(sender));
        done
    }

    /// Unless a search is under way, waits for the queue to empty. So `readyok` comes after slow set-up,
    /// and answers keep the order of their commands.
    pub fn catch_up(&mut self) {
        while self.open.pop_front_if(|(_, control)| control.strong_count() == 0).is_some() {}
        if self.open.is_empty() && !self.is_caught_up {
            let _ = self.signal().recv();
            self.is_caught_up = true;
        }
    }

    pub fn search(&mut self, search: Search) {
        let kind = if search.go.is_limited() { TaskKind::Limited } else { TaskKind::Endless };
        let control = self.admit(kind, if search.go.ponder { Control::pondering() } else { Control::new() });
        self.queue(move |engine| run_search(engine, &search, control));
    }

    pub fn perft(&mut self, position: Position, depth: u32, threads: usize) {
        let control = self.admit(TaskKind::Perft, Control::new());
        self.queue(move |_| run_perft(&position, depth, threads, control));
    }

    fn admit(&mut self, kind: TaskKind, control: Control) -> Arc<Control> {
        self.stop_endless();
        let control = Arc::new(control);
        self.open.push_back((kind, Arc::downgrade(&control)));
        control
    }

    /// Nothing may wait behind a search that has no end, so only the newest can be one.
    fn stop_endless(&self) {
        if let Some((kind, control)) = self.open.back()
            && let Some(control) = control.upgrade()
            && (*kind == TaskKind::Endless || control.is_pondering())
        {
            control.stop();
            self.thread.thread().unpark();
        }
    }

    /// Ends every search that was asked for, and waits for their answers.
    pub fn stop(&mut self) {
        self.open.drain(..).filter_map(|(_, control)| control.upgrade()).for_each(|control| control.stop());
        self.thread.thread().unpark();
        self.catch_up();
    }

    pub fn ponder_hit(&self) {
        if let Some(control) = self.open.back().and_then(|(_, control)| control.upgrade())
            && control.is_pondering()
        {
            control.ponder_hit();
            self.thread.thread().unpark();
        }
    }

    /// Prepares for `quit`.
    pub fn quit(&mut self) {
        if self.open.iter().all(|&(kind, _)| kind == TaskKind::Perft) {
            let _ = self.signal().recv_timeout(PERFT_GRACE);
        }
        self.stop();
    }

    /// Lets every search that has a limit run to it.
    pub fn finish(self) -> io::Result<()> {
        self.stop_endless();
        drop(self.tasks);
        self.thread.join().unwrap_or_else(|_| Err(io::Error::other("the search failed")))
    }
}

fn work(queue: Receiver<Task>) -> io::Result<()> {
    let mut engine = Engine::new();
    queue.into_iter().try_for_each(|task| task(&mut engine))
}

fn run_search(engine: &mut Engine, search: &Search, control: Arc<Control>) -> io::Result<()> {
    if let Some(turn) = search.book_turn {
        hold_back(&search.go, control);
        return reply::book_turn(turn);
    }
    let (mut nodes_told, wdl_in) = (None, search.show_wdl.then(|| search.game.position()));
    let report = engine.search(&search.game, &search.go.limits, &control, |report| {
        nodes_told = Some(report.nodes);
        if reply::info(report, wdl_in).is_err() {
            control.stop();
        }
    });
    if nodes_told != Some(report.nodes) {
        reply::info(&report, wdl_in)?;
    }
    hold_back(&search.go, control);
    reply::bestmove(&search.game, &report)
}

/// Waits until the answer may be given, and lets go of the control.
fn hold_back(go: &Go, control: Arc<Control>) {
    while (go.infinite || control.is_pondering()) && !control.is_stopped() {
        thread::park();
    }
}

fn run_perft(position: &Position, depth: u32, threads: usize, control: Arc<Control>) -> io::Result<()> {
    let should_stop = || control.is_stopped();
    let (divided, total) =
        search::divide(&Counter::default().with_threads(threads).stop_when(&should_stop), position, depth);
    let was_stopped = control.is_stopped();
    drop(control);
    if was_stopped { reply::send("info string perft was stopped") } else { reply::perft(&divided, total) }
}
