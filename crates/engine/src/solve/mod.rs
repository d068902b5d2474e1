//! Proving forced wins, for problem composers. Nothing is pruned, so no defence and no second key is missed.
//!
//! A *key* is a first turn that forces a win within the moves asked for. After the winner's last move, the
//! loser is mated or has only turns that lose by self-check.
//!
//! ```
//! use avalanche_engine::{Control, solve::{Problem, Solver}};
//! use avalanche_rules::{Game, Position};
//!
//! let mut game = Game::new(Position::default());
//! game.play_line("1. e3/g6 a6/a3 2. Nc3/g5 a5/h3")?;
//! let solution = Solver::new().solve(&game, &Problem::new(1)?, &Control::new(), |_| {});
//! assert!(solution.complete);
//! assert_eq!(game.position().write_turn(solution.keys[0].turn)?, "Qh5/f6#");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[allow(
    missing_docs,
    missing_debug_implementations,
    clippy::missing_errors_doc,
    reason = "public only through `raw`"
)]
pub(crate) mod prover;
pub(crate) mod reply;

use std::{fmt, time::Duration};

use avalanche_rules::{Choice, Game, Move, Position, Turn};
use web_time::Instant;

pub use self::prover::MAX_MOVES;
use self::prover::{ProofTable, Prover, Stopped, successors};
use crate::Control;

/// A number of moves that no problem may have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a win must take from 1 to {MAX_MOVES} moves, not {moves}")]
pub struct MovesOutOfRange {
    moves: u32,
}

/// What to prove.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Problem {
    moves: u32,
    /// When to give up.
    pub time: Option<Duration>,
    /// Whether to list each key's defences.
    pub defences: bool,
    /// Whether to list the tries.
    pub tries: bool,
}

impl Problem {
    /// A win within so many moves.
    ///
    /// # Errors
    ///
    /// If that is not from 1 to [`MAX_MOVES`].
    pub fn new(moves: u32) -> Result<Problem, MovesOutOfRange> {
        if !(1..=MAX_MOVES).contains(&moves) {
            return Err(MovesOutOfRange { moves });
        }
        Ok(Problem { moves, time: None, defences: false, tries: false })
    }

    /// The most moves that the win may take.
    pub fn moves(&self) -> u32 {
        self.moves
    }
}

/// What has been proved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The keys, the quickest first.
    pub keys: Vec<Key>,
    /// The first turns that fail to just one move.
    pub tries: Vec<Try>,
    /// Whether the work was finished. If not, what is listed is true, but there may be more.
    pub complete: bool,
    /// The number of moves up to which every key is listed. It is the problem's once all are known.
    pub searched: u32,
    /// The positions looked at.
    pub nodes: u64,
}

impl Solution {
    /// The keys, with those together that differ only in their push. Each group past the first is a cook.
    pub fn keys_by_move(&self) -> Vec<Vec<&Key>> {
        grouped(&self.keys, |key| before_push(key.turn))
    }

    /// The tries, with those together that differ only in their push and have the same refutations.
    pub fn tries_by_move(&self) -> Vec<Vec<&Try>> {
        grouped(&self.tries, |attempt| (before_push(attempt.turn), &attempt.refutations))
    }
}

/// A first turn that forces the win.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Key {
    /// The turn.
    pub turn: Turn,
    /// The fewest moves in which it wins, itself included. A choice that wins at once takes none.
    pub moves: u32,
    /// Every reply that does not lose at once, if they were asked for.
    pub defences: Vec<Defence>,
}

impl Key {
    /// The defences, with those together that differ only in their push and have the same answer.
    pub fn defences_by_move(&self) -> Vec<Vec<&Defence>> {
        grouped(&self.defences, |defence| (before_push(defence.turn), defence.answer, defence.moves))
    }
}

/// A reply to a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Defence {
    /// The reply.
    pub turn: Turn,
    /// A turn that then wins as fast as any.
    pub answer: Turn,
    /// The moves that the answer needs, itself included.
    pub moves: u32,
}

/// A first turn that would be a key but for one move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Try {
    /// The turn.
    pub turn: Turn,
    /// The replies that hold. They differ only in their push.
    pub refutations: Vec<Turn>,
}

/// How far the work has come. Every first turn is judged for a win in one move, then in two, and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The number of moves being tried.
    pub moves: u32,
    /// The first turns judged at that number.
    pub done: usize,
    /// All the first turns.
    pub total: usize,
    /// Whether every key is known, and the defences and tries are being listed.
    pub explaining: bool,
    /// What has been proved so far.
    pub so_far: &'a Solution,
}

/// A prover with a table of up to 32 MB, which is all the memory that it needs however long it runs.
pub struct Solver(ProofTable);

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").finish_non_exhaustive()
    }
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::new()
    }
}

impl Solver {
    /// A solver with an empty table.
    pub fn new() -> Solver {
        Solver(ProofTable::new(1))
    }

    /// Finds every key in the game's last position. A finished game has none.
    pub fn solve(
        &mut self,
        game: &Game,
        problem: &Problem,
        control: &Control,
        mut progress: impl FnMut(Progress),
    ) -> Solution {
        // Clearing a large table would take longer than a short proof does.
        self.0.grow_to(1 << (4 * problem.moves + 2).min(21));
        let deadline = problem.time.and_then(|time| Instant::now().checked_add(time));
        let mut should_stop =
            |_| control.is_stopped() || deadline.is_some_and(|deadline| Instant::now() >= deadline);
        let (mut prover, mut solution) =
            (Prover::new(&mut self.0, game, &mut should_stop), Solution::default());
        let firsts = if game.outcome().is_none() { successors(game.position()) } else { Vec::new() };
        solution.complete = find_keys(&mut prover, &firsts, problem.moves, &mut solution, &mut progress)
            .and_then(|()| explain(&mut prover, game, &firsts, problem, &mut solution, &mut progress))
            .is_ok();
        solution.nodes = prover.nodes;
        solution
    }
}

fn find_keys(
    prover: &mut Prover,
    firsts: &[(Turn, Position)],
    most_moves: u32,
    solution: &mut Solution,
    progress: &mut dyn FnMut(Progress),
) -> Result<(), Stopped> {
    for moves in 1..=most_moves {
        for (done, &(turn, next)) in firsts.iter().enumerate() {
            progress(Progress { moves, done, total: firsts.len(), explaining: false, so_far: solution });
            if solution.keys.iter().all(|key| key.turn != turn) && prover.wins_by(turn, &next, moves)? {
                let moves = if turn.mv().is_some() { moves } else { 0 };
                solution.keys.push(Key { turn, moves, defences: Vec::new() });
                solution.keys.sort_by_key(|key| key.moves);
            }
        }
        solution.searched = moves;
    }
    Ok(())
}

fn explain(
    prover: &mut Prover,
    game: &Game,
    firsts: &[(Turn, Position)],
    problem: &Problem,
    solution: &mut Solution,
    progress: &mut dyn FnMut(Progress),
) -> Result<(), Stopped> {
    if !problem.defences && !problem.tries {
        return Ok(());
    }
    let moves = problem.moves;
    for (done, &(turn, next)) in firsts.iter().enumerate() {
        progress(Progress { moves, done, total: firsts.len(), explaining: true, so_far: solution });
        if ends(game, turn) {
            continue;
        }
        match solution.keys.iter_mut().find(|key| key.turn == turn) {
            Some(key) if problem.defences => key.defences = defences(prover, &next, key.moves - 1)?,
            None if problem.tries => {
                let refutations = only_refutation(prover, &next, moves - 1)?;
                solution.tries.extend(refutations.map(|refutations| Try { turn, refutations }));
            }
            _ => {}
        }
    }
    Ok(())
}

/// Whether a turn ends the game, and so has no reply. The position alone does not show a repetition.
fn ends(game: &Game, turn: Turn) -> bool {
    let mut game = game.clone();
    game.play(turn).is_err() || game.outcome().is_some()
}

fn before_push(turn: Turn) -> (Option<Choice>, Option<Move>) {
    (turn.choice(), turn.mv())
}

/// Keeps the order in which each group first appears.
fn grouped<'a, T, K: PartialEq>(items: &'a [T], name: impl Fn(&'a T) -> K) -> Vec<Vec<&'a T>> {
    let mut groups: Vec<Vec<&T>> = Vec::new();
    for item in items {
        match groups.iter_mut().find(|group| name(group[0]) == name(item)) {
            Some(group) => group.push(item),
            None => groups.push(vec![item]),
        }
    }
    groups
}

fn defences(prover: &mut Prover, position: &Position, moves_left: u32) -> Result<Vec<Defence>, Stopped> {
    let mut defences = Vec::new();
    for (turn, next) in successors(position).into_iter().filter(|(turn, _)| turn.mv().is_some()) {
        for moves in 1..=moves_left {
            if let Some(answer) = prover.key(&next, moves)? {
                defences.push(Defence { turn, answer, moves });
                break;
            }
        }
    }
    Ok(defences)
}

/// The replies that hold, if they all have the same choice and move.
fn only_refutation(
    prover: &mut Prover,
    position: &Position,
    moves_left: u32,
) -> Result<Option<Vec<Turn>>, Stopped> {
    let mut refutations: Vec<Turn> = Vec::new();
    for (turn, next) in successors(position) {
        let holds = turn.mv().is_none() || !prover.is_won(&next, moves_left)?;
        if holds && refutations.first().is_some_and(|&first| before_push(first) != before_push(turn)) {
            return Ok(None);
        }
        refutations.extend(holds.then_some(turn));
    }
    Ok(Some(refutations).filter(|refutations| !refutations.is_empty()))
}
