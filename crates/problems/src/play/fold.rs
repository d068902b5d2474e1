//! The tree of a solution, in which turns that make no difference are folded together.

use avalanche_rules::{Bitboard, Choice, Move, Position, Role, Square, Turn, raw::RawPosition};

use crate::{Goal, turns::before_push};

/// One move with a set of pushes.
#[derive(Clone, PartialEq)]
pub struct Folded {
    pub choice: Option<Choice>,
    pub mv: Option<Move>,
    /// The man that moves, and whether it captures. Moves that read alike agree in these.
    man: (Option<Role>, bool),
    pub pushes: Pushes,
    /// `#`, `=`, `+` or nothing.
    pub mark: &'static str,
}

/// The sets are of the squares that the pawns leave.
#[derive(Clone, Copy, PartialEq)]
pub enum Pushes {
    /// Every safe one.
    Any(Forced),
    AllBut(Bitboard),
    Only(Bitboard),
}

/// The only safe push, or the skipped one, where all that is folded here agrees on it. It tells no turns apart.
#[derive(Clone, Copy)]
pub struct Forced(pub Option<Option<Square>>);

impl PartialEq for Forced {
    fn eq(&self, _: &Forced) -> bool {
        true
    }
}

/// Turns with the same sequel. Only defences come several to a node.
#[derive(PartialEq)]
pub struct Node {
    pub turns: Vec<Folded>,
    pub sequel: Sequel,
}

/// What follows a turn.
#[derive(Default, PartialEq)]
pub struct Sequel {
    pub threats: Vec<Node>,
    pub is_zugzwang: bool,
    pub next: Vec<Node>,
    pub refutations: Vec<Folded>,
}

impl Sequel {
    pub fn is_empty(&self) -> bool {
        *self == Sequel::default()
    }

    /// At most twice the lines that it takes to print.
    fn size(&self) -> usize {
        let below: usize = self.threats.iter().chain(&self.next).map(|node| node.sequel.size()).sum();
        usize::from(!self.is_empty()) + below
    }

    /// Takes in an equal one.
    fn absorb(&mut self, other: &Sequel) {
        let theirs = other.threats.iter().chain(&other.next);
        for (ours, theirs) in self.threats.iter_mut().chain(&mut self.next).zip(theirs) {
            absorb_turns(&mut ours.turns, &theirs.turns);
            ours.sequel.absorb(&theirs.sequel);
        }
        absorb_turns(&mut self.refutations, &other.refutations);
    }
}

fn absorb_turns(ours: &mut [Folded], theirs: &[Folded]) {
    for (ours, theirs) in ours.iter_mut().zip(theirs) {
        if let (Pushes::Any(ours), Pushes::Any(theirs)) = (&mut ours.pushes, theirs.pushes)
            && ours.0 != theirs.0
        {
            ours.0 = None;
        }
    }
}

/// Whether some of the nodes differ in more than their push.
pub fn is_dual(nodes: &[Node]) -> bool {
    let mut moves = nodes.iter().flat_map(|node| &node.turns).map(|turn| (turn.choice, turn.mv));
    moves.next().is_some_and(|first| moves.any(|other| other != first))
}

impl Folded {
    /// The turns share their move and their mark.
    fn of(position: &Position, turns: &[Marked]) -> Folded {
        let (first, mark) = turns[0];
        let (choice, mv) = before_push(first);
        let chosen = choice.map_or(*position, |choice| position.choose_unchecked(choice));
        let safe = mv.map_or(Bitboard::EMPTY, |mv| chosen.play_move_unchecked(mv).safe_pushes());
        let pawns: Bitboard = turns.iter().filter_map(|(turn, _)| Some(turn.push()?.from())).collect();
        let pushes = match safe ^ pawns {
            Bitboard::EMPTY => Pushes::Any(Forced((!safe.several()).then_some(safe.first()))),
            others if others.len() < pawns.len() => Pushes::AllBut(others),
            _ => Pushes::Only(pawns),
        };
        let man =
            mv.map_or((None, false), |mv| (chosen.board().role_at(mv.from()), chosen.captured(mv).is_some()));
        Folded { choice, mv, man, pushes, mark }
    }

    /// The first of its turns, which stands for all.
    pub fn example(&self, position: &Position) -> Option<Turn> {
        let Some(mv) = self.mv else { return self.choice.map(Turn::final_choice) };
        let moved = position.after_choice(self.choice).ok()?.play_move(mv).ok()?;
        let pawns = match self.pushes {
            Pushes::Any(_) => moved.safe_pushes(),
            Pushes::AllBut(others) => moved.safe_pushes() & !others,
            Pushes::Only(pawns) => pawns,
        };
        Some(Turn::new(self.choice, mv, pawns.first().and_then(|pawn| moved.push_of(pawn))))
    }
}

type Marked = (Turn, &'static str);

/// Gathers the turns of one position. Those of one move come together, in the order of their pushes.
pub struct Folder<'a> {
    position: &'a Position,
    /// Whether different moves may share a node.
    joins_moves: bool,
    groups: Vec<(Vec<Marked>, Sequel)>,
    /// The sum of the sizes of the sequels that are kept.
    pub size: usize,
}

impl<'a> Folder<'a> {
    pub fn by_move(position: &'a Position) -> Folder<'a> {
        Folder { position, joins_moves: false, groups: Vec::new(), size: 0 }
    }

    pub fn by_answer(position: &'a Position) -> Folder<'a> {
        Folder { joins_moves: true, ..Folder::by_move(position) }
    }

    pub fn add(&mut self, turn: Turn, next: &Position, sequel: Sequel) {
        let goal = [Goal::Mate, Goal::Stalemate].into_iter().find(|goal| goal.is_reached(next));
        let marked = (turn, goal.map_or(if next.is_check() { "+" } else { "" }, Goal::sign));
        let joins = |other: Marked| self.joins_moves || reads_alike(other, marked);
        match self.groups.iter_mut().find(|(turns, kept)| joins(turns[0]) && *kept == sequel) {
            Some((turns, kept)) => {
                turns.push(marked);
                kept.absorb(&sequel);
            }
            None => {
                self.size += sequel.size();
                self.groups.push((vec![marked], sequel));
            }
        }
    }

    pub fn finish(self) -> Vec<Node> {
        let node = |(mut marked, sequel): (Vec<Marked>, Sequel)| {
            let mut turns = Vec::new();
            while let Some(&first) = marked.first() {
                let alike: Vec<Marked> = marked.extract_if(.., |other| reads_alike(first, *other)).collect();
                turns.push(Folded::of(self.position, &alike));
            }
            Node { turns, sequel }
        };
        self.groups.into_iter().map(node).collect()
    }
}

fn reads_alike(one: Marked, other: Marked) -> bool {
    (before_push(one.0), one.1) == (before_push(other.0), other.1)
}
