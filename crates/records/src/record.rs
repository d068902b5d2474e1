use std::{iter, ops};

use avalanche_rules::{
    Game, GameResult, Outcome, Position, Turn, TurnError, Variant,
    raw::{RawAfterMove, RawPosition},
};

use crate::{Node, NodeId, Tags};

/// A game with its tags, comments and variations. It displays as PGN, and parses from any record of one game.
///
/// Every turn in it is legal. `record[id]` is a [`Node`]; using an id from another record may panic.
#[derive(Clone, Debug)]
pub struct Record {
    tags: Tags,
    /// Nodes link to each other by index, so no walk, copy or drop recurses.
    nodes: Vec<Node>,
    declared_result: Option<GameResult>,
}

impl Record {
    /// A record with no tag and no turn.
    pub fn new(start: Position) -> Record {
        let nodes = vec![Node::new(None, start)];
        Record { tags: Tags::default(), nodes, declared_result: None }
    }

    pub(crate) fn reserve(&mut self, turns: usize) {
        self.nodes.reserve(turns);
    }

    /// The position before the first turn.
    pub fn start(&self) -> &Position {
        self[NodeId::ROOT].position()
    }

    /// The rules in force.
    pub fn variant(&self) -> Variant {
        self.start().variant()
    }

    /// The tags.
    pub fn tags(&self) -> &Tags {
        &self.tags
    }

    /// The tags, to edit.
    pub fn tags_mut(&mut self) -> &mut Tags {
        &mut self.tags
    }

    /// How the board ended the main line, if it did.
    pub fn outcome(&self) -> Option<Outcome> {
        self[self.end()].outcome()
    }

    /// The board's result, or else the record's own. There is none for an unfinished game.
    pub fn result(&self) -> Option<GameResult> {
        self.outcome().map(Outcome::result).or(self.declared_result)
    }

    /// Sets the result of a game that the board did not end, as after a resignation.
    pub fn set_result(&mut self, result: Option<GameResult>) {
        self.declared_result = result;
    }

    /// The nodes of the main line, from its first turn to its last.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        self.line_from(NodeId::ROOT).skip(1)
    }

    /// The turns of the main line.
    pub fn turns(&self) -> impl Iterator<Item = Turn> {
        self.main_line().filter_map(|id| self[id].turn())
    }

    /// A node and those that continue its line.
    pub fn line_from(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        iter::successors(Some(id), |&id| self[id].first_child)
    }

    /// The last node of the main line, or the root if there is no turn.
    pub fn end(&self) -> NodeId {
        self.main_line().last().unwrap_or(NodeId::ROOT)
    }

    /// The turns played in a node: its continuation, and then the variations of that.
    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        iter::successors(self[id].first_child, |&id| self[id].next_sibling)
    }

    /// Every node, each after its parent and its elder siblings. The root comes first.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        let mut waiting = vec![NodeId::ROOT];
        iter::from_fn(move || {
            let id = waiting.pop()?;
            waiting.extend(self[id].next_sibling);
            waiting.extend(self[id].first_child);
            Some(id)
        })
    }

    /// The main line as a game.
    pub fn game(&self) -> Game {
        self.game_at(self.end())
    }

    /// The game that leads to a node.
    pub fn game_at(&self, id: NodeId) -> Game {
        self.replay(id, usize::MAX)
    }

    /// The game made of the last `turns` turns that lead to a node.
    fn replay(&self, id: NodeId, turns: usize) -> Game {
        let mut path: Vec<&Node> = self.ancestry(id).take(turns.saturating_add(1)).collect();
        let mut game = Game::new(*path.pop().unwrap_or(&self[id]).position());
        for turn in path.into_iter().rev().filter_map(Node::turn) {
            game.play(turn).expect("a record holds only legal turns");
        }
        game
    }

    /// A node, its parent, and so on to the root.
    fn ancestry(&self, id: NodeId) -> impl Iterator<Item = &Node> {
        iter::successors(Some(&self[id]), |node| Some(&self[node.parent?]))
    }

    /// Plays a turn in a node, and returns its node: the one that is there already, or else a new
    /// continuation or last variation.
    ///
    /// # Errors
    ///
    /// The game is over in that node, or the turn is not legal there.
    pub fn play(&mut self, parent: NodeId, turn: Turn) -> Result<NodeId, TurnError> {
        let known = self.children(parent).find(|&child| self[child].turn() == Some(turn));
        known.map_or_else(|| self.add(parent, turn), Ok)
    }

    /// Like [`play`](Record::play), but always adds a node, as where a variation repeats the game's turn.
    ///
    /// # Errors
    ///
    /// The game is over in that node, or the turn is not legal there.
    pub fn add(&mut self, parent: NodeId, turn: Turn) -> Result<NodeId, TurnError> {
        if self[parent].outcome().is_some() {
            return Err(TurnError::GameOver);
        }
        self[parent].position().play(turn)?;
        self.add_legal(parent, turn)
    }

    /// Adds a turn that the node's position allows, without checking that again.
    pub(crate) fn add_legal(&mut self, parent: NodeId, turn: Turn) -> Result<NodeId, TurnError> {
        if self[parent].is_drawn_by_rule() {
            return Err(TurnError::GameOver);
        }
        let before = self[parent].position();
        let chosen = turn.choice().map(|choice| before.choose_unchecked(choice));
        let before = chosen.as_ref().unwrap_or(before);
        let position = match turn.mv() {
            Some(mv) => before.play_move_unchecked(mv).finish_unchecked(turn.push().map(|push| push.from())),
            None => *before,
        };
        let (reversible, key) = (position.halfmove_clock() as usize, position.key());
        let id = NodeId(u32::try_from(self.nodes.len()).expect("memory runs out before the ids do"));
        self.nodes.push(Node::new(Some((parent, turn)), position));
        let repeats =
            self.ancestry(parent).take(reversible).filter(|node| node.position().key() == key).count();
        if repeats >= 2 {
            // Only a game judges repetition.
            self[id].repetition = self.replay(id, reversible).outcome();
        }
        self.link(parent, id);
        Ok(id)
    }

    /// Removes a turn and all that follows it. The root cannot be removed.
    ///
    /// The removed nodes keep their ids and their memory, but no walk from the root meets them.
    pub fn remove(&mut self, id: NodeId) {
        self.relink(id, None);
    }

    /// Makes a variation the continuation of its parent.
    pub fn promote(&mut self, id: NodeId) {
        self.relink(id, Some(id));
    }

    fn link(&mut self, parent: NodeId, child: NodeId) {
        self[child].next_sibling = None;
        match self[parent].last_child.replace(child) {
            Some(elder) => self[elder].next_sibling = Some(child),
            None => self[parent].first_child = Some(child),
        }
    }

    /// Links the siblings of a node again without it, and with `first` before them.
    fn relink(&mut self, id: NodeId, first: Option<NodeId>) {
        let Some(parent) = self[id].parent else { return };
        let children: Vec<_> =
            first.into_iter().chain(self.children(parent).filter(|&child| child != id)).collect();
        self[parent].first_child = None;
        self[parent].last_child = None;
        children.into_iter().for_each(|child| self.link(parent, child));
    }
}

impl Default for Record {
    fn default() -> Record {
        Record::new(Position::default())
    }
}

impl From<&Game> for Record {
    fn from(game: &Game) -> Record {
        let mut record = Record::new(*game.start());
        game.turns()
            .iter()
            .try_fold(NodeId::ROOT, |parent, &turn| record.add(parent, turn))
            .expect("a game holds only legal turns");
        record
    }
}

impl ops::Index<NodeId> for Record {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }
}

impl ops::IndexMut<NodeId> for Record {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.index()]
    }
}

/// Records are equal where they say the same, in whatever order their turns were added.
impl PartialEq for Record {
    fn eq(&self, other: &Record) -> bool {
        let links = |node: &Node| (node.first_child.is_some(), node.next_sibling.is_some());
        (self.start(), &self.tags, self.result()) == (other.start(), &other.tags, other.result())
            && self.nodes().zip(other.nodes()).all(|(ours, theirs)| {
                self[ours].says_the_same(&other[theirs]) && links(&self[ours]) == links(&other[theirs])
            })
    }
}

impl Eq for Record {}
