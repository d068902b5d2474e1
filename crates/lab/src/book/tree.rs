//! The searched positions of one start, with each score backed up from the deepest searches below it.
//!
//! Its file has a line for each search, in order: a FEN, and then `;TURN SCORE` for each turn that it found.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
    fmt::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use avalanche_engine::Score;
use avalanche_rules::{Position, Turn, Variant};
use avalanche_study::raw::book::{score_from_bits, score_to_bits};

use crate::files::Format;

/// The turns that `theory games` varies: five for each side.
pub const VARIED_TURNS: usize = 10;

const FORMAT: Format = Format { name: "book tree", magic: *b"AVBT", version: 1 };

pub struct Tree {
    pub start: Position,
    nodes: HashMap<u64, Node>,
    log: String,
    pub searches: u64,
}

pub struct Node {
    pub position: Position,
    pub branches: Vec<Branch>,
    /// The most that a turn with no branch can be worth, if there is such a turn.
    pub rest: Option<Score>,
    pub value: Score,
}

pub struct Branch {
    pub turn: Turn,
    /// As the search of this position found it.
    pub searched: Score,
    /// As the searches below it have corrected it.
    pub score: Score,
    next: u64,
}

impl Tree {
    pub fn new(variant: Variant) -> Tree {
        Tree { start: Position::start(variant), nodes: HashMap::new(), log: String::new(), searches: 0 }
    }

    pub fn path(folder: &Path, variant: Variant) -> PathBuf {
        folder.join(format!("{variant}.tree"))
    }

    pub fn read(folder: &Path, variant: Variant) -> Result<Tree> {
        let (path, mut tree) = (Tree::path(folder, variant), Tree::new(variant));
        for (number, line) in (1..).zip(String::from_utf8_lossy(&FORMAT.read(&path)?).lines()) {
            tree.replay(line).with_context(|| format!("search {number} of {} is damaged", path.display()))?;
        }
        tree.back_up();
        Ok(tree)
    }

    /// For those who take its best first turn for the best of all.
    pub fn read_grown(folder: &Path, variant: Variant) -> Result<Tree> {
        let tree = Tree::read(folder, variant)?;
        ensure!(
            tree.node(&tree.start).is_some_and(|start| start.rest.is_none()),
            "the book in {} has not scored every first turn of {variant}: grow it further",
            folder.display()
        );
        Ok(tree)
    }

    fn replay(&mut self, line: &str) -> Option<()> {
        let mut fields = line.split(';');
        let position = Position::from_fen(fields.next()?, self.start.variant()).ok()?;
        let found = fields.map(|field| {
            let (turn, score) = field.split_once(' ')?;
            Some((position.parse_turn(turn).ok()?, score_from_bits(score.parse().ok()?)?))
        });
        self.record(&position, &found.collect::<Option<Vec<_>>>()?).ok()
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        FORMAT.write(&Tree::path(folder, self.start.variant()), self.log.as_bytes())
    }

    pub fn checksum(&self) -> u32 {
        crc32fast::hash(self.log.as_bytes())
    }

    pub fn nodes(&self) -> impl Iterator<Item = &Node> {
        self.nodes.values()
    }

    pub fn node(&self, position: &Position) -> Option<&Node> {
        self.nodes.get(&position.key())
    }

    /// The position after a branch, if it has been searched.
    pub fn below(&self, branch: &Branch) -> Option<&Node> {
        self.nodes.get(&branch.next)
    }

    /// The number of searched positions from this one on.
    pub fn size_from(&self, position: &Position) -> usize {
        let (mut seen, mut waiting) = (HashSet::new(), Vec::from_iter(self.node(position)));
        while let Some(node) = waiting.pop() {
            if seen.insert(node.position.key()) {
                waiting.extend(node.branches.iter().filter_map(|branch| self.below(branch)));
            }
        }
        seen.len()
    }

    /// Takes in a search that found the best of the turns that have no branch yet.
    pub fn add(&mut self, position: &Position, found: &[(Turn, Score)]) -> Result<()> {
        self.record(position, found)?;
        self.back_up();
        Ok(())
    }

    fn record(&mut self, position: &Position, found: &[(Turn, Score)]) -> Result<()> {
        let worst = found.iter().map(|&(_, score)| score).min().context("the search found no turn")?;
        let new = Node { position: *position, branches: Vec::new(), rest: None, value: worst };
        let node = self.nodes.entry(position.key()).or_insert(new);
        self.log += &position.fen();
        for &(turn, score) in found {
            node.branches.push(Branch { turn, searched: score, score, next: position.play(turn)?.key() });
            write!(self.log, ";{turn} {}", score_to_bits(Some(score)))?;
        }
        node.rest = (node.branches.len() < position.legal_turns().len()).then_some(worst);
        self.log.push('\n');
        self.searches += 1;
        Ok(())
    }

    fn back_up(&mut self) {
        self.back_up_from(self.start.key(), &mut HashSet::new());
    }

    /// The value of a searched position for its side to move.
    fn back_up_from(&mut self, key: u64, done: &mut HashSet<u64>) -> Option<Score> {
        if !done.insert(key) {
            return self.nodes.get(&key).map(|node| node.value);
        }
        let mut node = self.nodes.remove(&key)?;
        for branch in &mut node.branches {
            branch.score = match self.back_up_from(branch.next, done) {
                Some(Score::LossIn(moves)) => Score::WinIn(moves + 1),
                Some(reply) => -reply,
                None => branch.searched,
            };
        }
        node.value = node.branches.iter().map(|branch| branch.score).chain(node.rest).max()?;
        let value = node.value;
        self.nodes.insert(key, node);
        Some(value)
    }
}

impl Node {
    /// The branches, best first.
    pub fn ranked(&self) -> Vec<&Branch> {
        let mut ranked: Vec<&Branch> = self.branches.iter().collect();
        ranked.sort_by_key(|branch| Reverse(branch.score));
        ranked
    }
}

#[cfg(test)]
impl Tree {
    /// Adds a made-up search of the position after `line`.
    pub fn suppose(&mut self, line: &str, found: &[(&str, Score)]) -> Position {
        let mut game = avalanche_rules::Game::new(self.start);
        game.play_line(line).unwrap();
        let position = *game.position();
        let found = found.iter().map(|&(turn, score)| (position.parse_turn(turn).unwrap(), score));
        self.add(&position, &found.collect::<Vec<_>>()).unwrap();
        position
    }
}

#[test]
fn one_search_corrects_every_road_to_its_position() {
    use Score::{Centipawns, LossIn, WinIn};
    let mut tree = Tree::new(Variant::STANDARD);
    let first_scores = |tree: &Tree| {
        Vec::from_iter(tree.node(&tree.start).unwrap().branches.iter().map(|branch| branch.score))
    };
    tree.suppose("", &[("e4/a6", Centipawns(50)), ("Nc3/h6", Centipawns(40))]);
    for (first, second) in [("e4/a6", "Nc3/h6"), ("Nc3/h6", "e4/a6")] {
        tree.suppose(first, &[("d5/a3", Centipawns(-30)), ("d6/a3", Centipawns(-200))]);
        tree.suppose(&format!("{first} d5/a3"), &[(second, Centipawns(20)), ("h3/b6", Centipawns(-90))]);
    }
    assert_eq!(first_scores(&tree), [Centipawns(20); 2]);

    let meeting = "e4/a6 d5/a3 Nc3/h6";
    tree.suppose(meeting, &[("d4/h3", Centipawns(300))]);
    assert_eq!(first_scores(&tree), [Centipawns(-90); 2]);
    assert_eq!(tree.size_from(&tree.start), 6);

    // Where every branch turns out to lose, the turns that have none still hold the position.
    tree.suppose("e4/a6 d5/a3", &[("g3/b6", Centipawns(-150))]);
    tree.suppose("e4/a6 d5/a3 h3/b6", &[("d4/g3", WinIn(2))]);
    tree.suppose("e4/a6 d5/a3 g3/b6", &[("d4/h3", WinIn(2))]);
    assert_eq!(first_scores(&tree), [Centipawns(-150), Centipawns(-90)]);

    let mut tree = Tree::new(Variant::STANDARD);
    tree.suppose("", &[("e4/a6", Centipawns(0)), ("e4/b6", Centipawns(0))]);
    tree.suppose("e4/a6", &[("d5/a3", LossIn(2))]);
    tree.suppose("e4/b6", &[("d5/a3", WinIn(2))]);
    assert_eq!(first_scores(&tree), [WinIn(3), LossIn(2)]);
}
