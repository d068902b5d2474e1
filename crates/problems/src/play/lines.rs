//! The play of a help problem: its whole lines.

use std::collections::HashSet;

use avalanche_rules::{Position, Turn};

use super::fold::{Folder, Node, Sequel};
use crate::{
    search::{Search, Stopped},
    turns::{before_push, safe_turns},
};

const SAMPLE: usize = 5_000;

/// Lines of one length from one position. Those that begin alike stand together.
#[derive(Default)]
pub struct HelpLines {
    pub lines: Vec<Vec<Turn>>,
    pub is_stopped: bool,
    pub is_too_long: bool,
}

impl HelpLines {
    /// Finds them all, or the first `most`.
    pub fn find(
        search: &mut Search,
        position: &Position,
        plies: u32,
        most: usize,
        tell: &mut dyn FnMut(usize, usize),
    ) -> HelpLines {
        let mut found = HelpLines::default();
        let firsts = safe_turns(position);
        for (done, (turn, next)) in firsts.iter().enumerate() {
            tell(done, firsts.len());
            found.is_stopped = found.extend(search, &mut vec![*turn], next, plies - 1, most).is_err();
            if found.is_stopped || found.is_too_long {
                break;
            }
        }
        found
    }

    fn extend(
        &mut self,
        search: &mut Search,
        line: &mut Vec<Turn>,
        position: &Position,
        plies: u32,
        most: usize,
    ) -> Result<(), Stopped> {
        if self.is_too_long || !search.can_help(position, plies)? {
            return Ok(());
        }
        if plies == 0 {
            self.is_too_long = self.lines.len() == most;
            self.lines.extend((!self.is_too_long).then(|| line.clone()));
            return Ok(());
        }
        for (turn, next) in safe_turns(position) {
            line.push(turn);
            self.extend(search, line, &next, plies - 1, most)?;
            line.pop();
        }
        Ok(())
    }

    /// How many differ in more than their pushes.
    pub fn distinct(&self) -> usize {
        let moves = |line: &Vec<Turn>| line.iter().copied().map(before_push).collect::<Vec<_>>();
        self.lines.iter().map(moves).collect::<HashSet<_>>().len()
    }

    pub fn folded(&self, position: &Position) -> Vec<Node> {
        // Folding takes long, and time may be up. A part of the lines is only a sample anyway.
        let is_part = self.is_stopped || self.is_too_long;
        fold(position, &self.lines[..self.lines.len().min(if is_part { SAMPLE } else { usize::MAX })], 0)
    }
}

fn fold(position: &Position, lines: &[Vec<Turn>], ply: usize) -> Vec<Node> {
    let mut folder = Folder::by_move(position);
    for alike in lines.chunk_by(|one, other| one.get(ply) == other.get(ply)) {
        if let Some(&turn) = alike[0].get(ply)
            && let Ok(next) = position.play(turn)
        {
            folder.add(turn, &next, Sequel { next: fold(&next, alike, ply + 1), ..Sequel::default() });
        }
    }
    folder.finish()
}
