//! Describes a record as the tree that the analysis board holds.

use std::iter;

use avalanche_records::{Node, NodeId, Record, Tags};
use avalanche_rules::Game;
use serde::{Serialize, Serializer};

use super::{
    basic::result_text,
    line::{Reached, reached},
};

answers! {
    pub struct GameTree {
        pub variant: String,
        pub tags: Vec<(String, String)>,
        pub result: String,
        /// The root, and then each node after its parent and its elder siblings.
        #[cfg_attr(test, ts(as = "Vec<GameNode>"))]
        pub nodes: GameNodes,
    }

    pub struct GameNode {
        pub parent: Option<usize>,
        pub reached: Reached,
        pub introduction: String,
        pub comment: String,
        pub nags: Vec<u8>,
    }
}

/// A record's nodes. Each is described only as it is written, since all at once would take several times the
/// memory of their JSON.
#[derive(Clone, Debug, PartialEq)]
pub struct GameNodes(Record);

pub fn pairs_of(tags: &Tags) -> Vec<(String, String)> {
    tags.iter().map(|(name, value)| (name.into(), value.into())).collect()
}

pub fn tree_of(record: &Record) -> GameTree {
    GameTree {
        variant: record.variant().to_string(),
        tags: pairs_of(record.tags()),
        result: result_text(record.result()).into(),
        nodes: GameNodes(record.clone()),
    }
}

impl Serialize for GameNodes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let GameNodes(record) = self;
        let ids: Vec<NodeId> = record.nodes().collect();
        let mut places = vec![0; ids.iter().map(|id| id.index() + 1).max().unwrap_or(0)];
        ids.iter().enumerate().for_each(|(place, id)| places[id.index()] = place);
        serializer.collect_seq(ids.iter().map(|&id| GameNode {
            parent: record[id].parent().map(|parent| places[parent.index()]),
            reached: reached(&lead_up(record, id)),
            introduction: with_line_ends(record[id].introduction()),
            comment: with_line_ends(record[id].comment()),
            nags: record[id].nags().iter().map(|nag| nag.0).collect(),
        }))
    }
}

/// A record's comment is one line, since PGN wraps its lines anywhere. This command stands for a line break.
const LINE_BREAK: &str = "[%br]";

/// A comment as it was typed, for a record.
pub fn with_line_breaks(typed: &str) -> String {
    typed.trim().replace('\n', &format!(" {LINE_BREAK} "))
}

fn with_line_ends(comment: &str) -> String {
    comment.split(LINE_BREAK).map(str::trim).collect::<Vec<_>>().join("\n")
}

/// As much of the game before a node as describes it: its own turn, and for an ending the turns that
/// could repeat and the push before a choice.
fn lead_up(record: &Record, id: NodeId) -> Game {
    let node = &record[id];
    let turns = if node.outcome().is_some() { node.position().halfmove_clock() as usize + 2 } else { 1 };
    let ancestry = iter::successors(Some(node), |node| Some(&record[node.parent()?]));
    let mut path: Vec<&Node> = ancestry.take(turns + 1).collect();
    let mut game = Game::new(*path.pop().unwrap_or(node).position());
    for turn in path.into_iter().rev().filter_map(Node::turn) {
        game.play(turn).expect("a record holds only legal turns");
    }
    game
}
