//! Makes the page's sketch of a game into a record.

use avalanche_records::{MAX_TAGS, MAX_TURNS, Nag, Node, NodeId, Record};
use avalanche_rules::GameResult;

use crate::{Cause, Error, Result, position::read_position, view};

requests! {
    /// A game tree in the least that describes it. Browsers store these, so old ones must stay readable.
    pub struct Sketch {
        pub variant: Option<String>,
        pub fen: Option<String>,
        pub tags: Vec<(String, String)>,
        pub result: Option<String>,
        /// The root, and then each node after its parent and its elder siblings.
        pub nodes: Vec<SketchNode>,
        /// A PGN to which the nodes are added. Its start, tags and result then stand.
        pub onto: Option<String>,
    }

    pub struct BulletinQuery {
        pub sketch: Sketch,
        /// `figurines` if absent, or a language.
        pub pieces: Option<String>,
    }

    pub struct SketchNode {
        /// An index into the nodes. The root has none, and no turn.
        pub parent: Option<usize>,
        pub turn: Option<String>,
        pub introduction: Option<String>,
        pub comment: Option<String>,
        pub nags: Option<Vec<u8>>,
    }
}

impl Sketch {
    /// About the length of its PGN.
    pub fn bytes(&self) -> usize {
        10 * self.nodes.len() + self.onto.as_ref().map_or(0, String::len)
    }

    pub fn record(&self) -> Result<Record> {
        if self.nodes.len() > MAX_TURNS + 1 || self.tags.len() > MAX_TAGS {
            return Err(
                Cause::TooLarge.error(format!("a game has at most {MAX_TURNS} turns and {MAX_TAGS} tags"))
            );
        }
        let mut record = match &self.onto {
            Some(pgn) => pgn.parse().map_err(Error::invalid)?,
            None => self.empty_record()?,
        };
        let mut ids: Vec<NodeId> = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            let id = match (node.parent.and_then(|parent| ids.get(parent)), &node.turn) {
                _ if ids.is_empty() => NodeId::ROOT,
                (Some(&parent), Some(text)) => {
                    let join = if self.onto.is_some() { Record::play } else { Record::add };
                    let turn = record[parent].position().parse_turn(text);
                    let refuse = |error| Error::invalid(format!("turn {}: {error}", ids.len()));
                    turn.and_then(|turn| join(&mut record, parent, turn)).map_err(refuse)?
                }
                _ => return Err(Error::invalid("a node needs a turn, and a parent that comes before it")),
            };
            annotate(&mut record[id], node);
            ids.push(id);
        }
        Ok(record)
    }

    fn empty_record(&self) -> Result<Record> {
        let mut record = Record::new(read_position(self.variant.as_deref(), self.fen.as_deref())?);
        for (name, value) in &self.tags {
            record.tags_mut().set(name, value).map_err(Error::invalid)?;
        }
        record.set_result(self.result.as_deref().and_then(GameResult::from_text));
        Ok(record)
    }
}

fn annotate(node: &mut Node, sketch: &SketchNode) {
    sketch.introduction.iter().for_each(|text| node.set_introduction(&view::with_line_breaks(text)));
    sketch.comment.iter().for_each(|text| node.set_comment(&view::with_line_breaks(text)));
    sketch.nags.iter().flatten().for_each(|&nag| node.add_nag(Nag(nag)));
}
