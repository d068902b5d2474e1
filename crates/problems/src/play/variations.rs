//! The play of a direct or self problem: threats, defences, their answers, and refutations.

use avalanche_rules::{
    Position, Turn,
    raw::{RawAfterMove, RawPosition},
};

use super::fold::{Folded, Folder, Node, Sequel};
use crate::{
    Genre,
    search::{Search, Stopped, last_turns},
    turns::{before_push, safe_pushes, safe_turns},
};

type Turns = [(Turn, Position)];

/// Once it is out of time or room it looks no further, and returns what it has.
pub struct Variations<'a, 'b> {
    search: &'a mut Search<'b>,
    most_lines: usize,
    pub is_stopped: bool,
    pub is_too_long: bool,
}

impl<'a, 'b> Variations<'a, 'b> {
    pub fn new(search: &'a mut Search<'b>, most_lines: usize) -> Self {
        Variations { search, most_lines, is_stopped: false, is_too_long: false }
    }

    /// Keys, each with the fewest moves that it takes.
    pub fn keys(&mut self, position: &Position, keys: &[(Turn, Position, u32)]) -> Vec<Node> {
        let mut folder = Folder::by_move(position);
        for (turn, next, moves) in keys {
            let mut sequel = self.after_attack(next, moves - 1, &[]);
            // A threat that nothing parries would leave the key with no line that can be played.
            if sequel.next.is_empty() && !sequel.threats.is_empty() {
                sequel.next = self.defences(next, moves - 1, &[]);
            }
            self.add(&mut folder, *turn, next, sequel);
        }
        folder.finish()
    }

    /// The first turns that just one move refutes, with whichever pushes.
    pub fn tries(
        &mut self,
        position: &Position,
        moves: u32,
        tell: &mut dyn FnMut(usize, usize),
    ) -> Vec<Node> {
        let (mut folder, firsts) = (Folder::by_move(position), safe_turns(position));
        if (self.search.genre, moves) == (Genre::Direct, 1) {
            return Vec::new();
        }
        for (done, (turn, next)) in firsts.iter().enumerate() {
            tell(done, firsts.len());
            let refutations = self.ask(|search| only_refutation(search, next, moves - 1));
            if let Some(refutations) = refutations.filter(|refutations| !refutations.is_empty()) {
                let sequel = self.after_attack(next, moves - 1, &refutations);
                self.add(&mut folder, *turn, next, sequel);
            }
        }
        folder.finish()
    }

    /// The defences that have an answer, where the attacker has passed.
    pub fn set_play(&mut self, passed: &Position, moves: u32) -> Vec<Node> {
        self.defences(passed, moves - 1, &[])
    }

    fn ask<T>(&mut self, question: impl FnOnce(&mut Search) -> Result<T, Stopped>) -> Option<T> {
        if self.is_stopped || self.is_too_long {
            return None;
        }
        question(self.search).inspect_err(|_| self.is_stopped = true).ok()
    }

    fn add(&mut self, folder: &mut Folder, turn: Turn, next: &Position, sequel: Sequel) {
        folder.add(turn, next, sequel);
        self.is_too_long |= folder.size > 2 * self.most_lines;
    }

    fn attacks(&mut self, position: &Position, turns: &Turns, moves: u32) -> Vec<Node> {
        let mut folder = Folder::by_move(position);
        for (turn, next) in turns {
            let sequel = self.after_attack(next, moves - 1, &[]);
            self.add(&mut folder, *turn, next, sequel);
        }
        folder.finish()
    }

    /// The attacker has `moves` more turns.
    fn after_attack(&mut self, position: &Position, moves: u32, refutations: &Turns) -> Sequel {
        let mut sequel = Sequel { refutations: folded(position, refutations), ..Sequel::default() };
        if self.search.genre == Genre::Direct && (moves == 0 || self.search.goal.is_reached(position)) {
            return sequel;
        }
        let (mut threats, mut length) = (Vec::new(), 0);
        if let Some(passed) = position.passed().filter(|_| moves > 0) {
            let Some(found) = self.ask(|search| shortest_attacks(search, &passed, moves)) else {
                return sequel;
            };
            (threats, length) = found;
            sequel.is_zugzwang = threats.is_empty();
            sequel.threats = self.attacks(&passed, &threats, length);
        }
        let threats: Vec<(Turn, u32)> = threats.iter().map(|&(turn, _)| (turn, length)).collect();
        sequel.next = self.defences(position, moves, &threats);
        sequel
    }

    /// Those that have an answer, but for those that parry none of the threats.
    fn defences(&mut self, position: &Position, moves: u32, threats: &[(Turn, u32)]) -> Vec<Node> {
        let mut folder = Folder::by_answer(position);
        for (turn, next) in safe_turns(position) {
            if self.search.ends_the_play(&next) {
                folder.add(turn, &next, Sequel::default());
            } else if self.ask(|search| is_idle(search, &next, threats)) == Some(false)
                && let Some((answers, length @ 1..)) =
                    self.ask(|search| shortest_attacks(search, &next, moves))
            {
                let sequel = Sequel { next: self.attacks(&next, &answers, length), ..Sequel::default() };
                self.add(&mut folder, turn, &next, sequel);
            }
        }
        folder.finish()
    }
}

fn folded(position: &Position, turns: &Turns) -> Vec<Folded> {
    let mut folder = Folder::by_answer(position);
    turns.iter().for_each(|(turn, next)| folder.add(*turn, next, Sequel::default()));
    folder.finish().into_iter().flat_map(|node| node.turns).collect()
}

/// Every turn that forces the goal as soon as any, and that length, which is 0 if none does within `moves`.
fn shortest_attacks(
    search: &mut Search,
    position: &Position,
    moves: u32,
) -> Result<(Vec<(Turn, Position)>, u32), Stopped> {
    let Some(length) = search.shortest_attack(position, moves)? else { return Ok((Vec::new(), 0)) };
    if (search.genre, length) == (Genre::Direct, 1) {
        return Ok((last_turns(search.goal, position), 1));
    }
    let mut attacks = Vec::new();
    for (turn, next) in safe_turns(position) {
        if search.is_defenceless(&next, length - 1)? {
            attacks.push((turn, next));
        }
    }
    Ok((attacks, length))
}

/// Whether there are threats, and the defence has left them all: each move works with each of its pushes that can still
/// be made, and with one at least.
fn is_idle(search: &mut Search, position: &Position, threats: &[(Turn, u32)]) -> Result<bool, Stopped> {
    if threats.is_empty() || position.pushed_to_last_rank().is_some() {
        return Ok(false);
    }
    for threat in threats.chunk_by(|one, other| before_push(one.0) == before_push(other.0)) {
        let (first, length) = threat[0];
        let Some(moved) = position.after_move(first) else { return Ok(false) };
        let mut works = false;
        for pawn in safe_pushes(&moved) {
            let was_threatened = threat.iter().any(|(turn, _)| turn.push().map(|push| push.from()) == pawn);
            if was_threatened || !works {
                let succeeds = search.is_defenceless(&moved.finish_unchecked(pawn), length - 1)?;
                if was_threatened && !succeeds {
                    return Ok(false);
                }
                works |= succeeds;
            }
        }
        if !works {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The turns that hold, if they all have the same choice and move.
fn only_refutation(
    search: &mut Search,
    position: &Position,
    moves: u32,
) -> Result<Vec<(Turn, Position)>, Stopped> {
    let escapes = search.goal.escapes(position);
    let mut refutations: Vec<(Turn, Position)> =
        escapes.map(|choice| (Turn::final_choice(choice), position.choose_unchecked(choice))).collect();
    // One search for any defence is far cheaper than one for each, where there is none.
    if refutations.len() > 1 || search.is_defenceless(position, moves)? {
        return Ok(Vec::new());
    }
    for (turn, next) in safe_turns(position) {
        if !search.is_met(&next, moves)? {
            if refutations.first().is_some_and(|&(first, _)| before_push(first) != before_push(turn)) {
                return Ok(Vec::new());
            }
            refutations.push((turn, next));
        }
    }
    Ok(refutations)
}
