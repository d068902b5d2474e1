use std::fmt;

use avalanche_rules::{Color, Outcome, Position, Turn};

use crate::text::{append_words, one_line};

/// Names a node of one [`Record`](crate::Record). It stays valid while the record is edited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub(crate) u32);

impl NodeId {
    /// The start of the game, before any turn.
    pub const ROOT: NodeId = NodeId(0);

    /// A small number that no other node of the record has. The root's is 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// One of PGN's numeric annotation glyphs. It displays as in PGN: `$2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Nag(pub u8);

const SYMBOLS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

impl Nag {
    /// `!`
    pub const GOOD: Nag = Nag(1);
    /// `?`
    pub const MISTAKE: Nag = Nag(2);
    /// `!!`
    pub const BRILLIANT: Nag = Nag(3);
    /// `??`
    pub const BLUNDER: Nag = Nag(4);
    /// `!?`
    pub const INTERESTING: Nag = Nag(5);
    /// `?!`
    pub const DUBIOUS: Nag = Nag(6);

    /// The mark that follows a turn, for the six glyphs that judge one.
    pub fn symbol(self) -> Option<&'static str> {
        SYMBOLS.get(usize::from(self.0).checked_sub(1)?).copied()
    }

    /// The glyph with this [`symbol`](Nag::symbol).
    pub fn from_symbol(symbol: &str) -> Option<Nag> {
        (1..).zip(SYMBOLS).find(|&(_, other)| other == symbol).map(|(number, _)| Nag(number))
    }
}

impl fmt::Display for Nag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "${}", self.0)
    }
}

/// A turn in a game tree, with the position that it leads to and what is said about it.
///
/// A comment is one line of words: line ends and control characters become spaces.
#[derive(Clone, Debug)]
pub struct Node {
    pub(crate) parent: Option<NodeId>,
    pub(crate) first_child: Option<NodeId>,
    pub(crate) last_child: Option<NodeId>,
    pub(crate) next_sibling: Option<NodeId>,
    turn: Option<Turn>,
    position: Position,
    /// Any other outcome shows in the position, and is worked out only on demand.
    pub(crate) repetition: Option<Outcome>,
    introduction: String,
    comment: String,
    nags: Vec<Nag>,
}

impl Node {
    #[inline]
    pub(crate) fn new(from: Option<(NodeId, Turn)>, position: Position) -> Node {
        let (parent, turn) = from.unzip();
        Node {
            parent,
            first_child: None,
            last_child: None,
            next_sibling: None,
            turn,
            position,
            repetition: None,
            introduction: String::new(),
            comment: String::new(),
            nags: Vec::new(),
        }
    }

    /// The node in which this turn was played. The root has none.
    pub fn parent(&self) -> Option<NodeId> {
        self.parent
    }

    /// The next node of the same line.
    pub fn continuation(&self) -> Option<NodeId> {
        self.first_child
    }

    /// The turn. The root has none.
    pub fn turn(&self) -> Option<Turn> {
        self.turn
    }

    /// The position after the turn.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// How the turn ended the game, if it did.
    pub fn outcome(&self) -> Option<Outcome> {
        self.first_child.map_or_else(|| self.repetition.or_else(|| self.position.outcome()), |_| None)
    }

    /// Whether a draw by rule has ended the game, although turns are left on the board.
    pub(crate) fn is_drawn_by_rule(&self) -> bool {
        // The whole judgement looks for a legal move, which would be a fifth of the cost of reading.
        let could_be = self.repetition.is_some()
            || self.position.halfmove_clock() >= 100
            || Color::ALL.into_iter().all(|color| self.position.board().has_insufficient_material(color));
        could_be && self.outcome().is_some()
    }

    /// The comment after the turn, or an empty string. The root's stands before the game.
    pub fn comment(&self) -> &str {
        &self.comment
    }

    /// Replaces the comment.
    pub fn set_comment(&mut self, text: &str) {
        self.comment = one_line(text);
    }

    /// Adds to the end of the comment.
    pub fn append_comment(&mut self, text: &str) {
        append_words(&mut self.comment, text);
    }

    /// The comment before the first turn of a variation, or an empty string.
    pub fn introduction(&self) -> &str {
        &self.introduction
    }

    /// Replaces the introduction. Where the turn begins no variation, it reads back as part of the
    /// comment before it.
    pub fn set_introduction(&mut self, text: &str) {
        self.introduction = one_line(text);
    }

    /// The glyphs, in the order in which they were added.
    pub fn nags(&self) -> &[Nag] {
        &self.nags
    }

    /// Adds a glyph, unless it is there already.
    pub fn add_nag(&mut self, nag: Nag) {
        if !self.nags.contains(&nag) {
            self.nags.push(nag);
        }
    }

    /// Removes a glyph.
    pub fn remove_nag(&mut self, nag: Nag) {
        self.nags.retain(|&other| other != nag);
    }

    /// Whether two nodes say the same, wherever they stand.
    pub(crate) fn says_the_same(&self, other: &Node) -> bool {
        (self.turn, &self.introduction, &self.comment, &self.nags)
            == (other.turn, &other.introduction, &other.comment, &other.nags)
    }

    pub(crate) fn is_annotated(&self) -> bool {
        !(self.introduction.is_empty() && self.comment.is_empty() && self.nags.is_empty())
    }
}
