//! The analysis board: game trees, and what the engine thinks of them.

use avalanche_records::Record;

use super::{BySide, Ending, Frame};

words! {
    pub enum MarkName { Inaccuracy, Mistake, Blunder }

    pub enum BlameName { Choice, Move, Push }
}

requests! {
    /// The query string that goes with a file to be read.
    pub struct ReadQuery {
        /// Which game to open, counted from 0. Without it, a file of several games is only listed.
        pub pick: Option<usize>,
        /// For a FEN, and for games that name no variant.
        pub variant: Option<String>,
    }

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

    pub struct SketchNode {
        /// An index into the nodes. The root has none, and no turn.
        pub parent: Option<usize>,
        pub turn: Option<String>,
        pub introduction: Option<String>,
        pub comment: Option<String>,
        pub nags: Option<Vec<u8>>,
    }

    /// A line of play that the engine is asked about.
    pub struct StudiedLine {
        pub variant: String,
        pub fen: String,
        pub turns: Vec<String>,
        /// The id of the game that it comes from.
        pub game: Option<String>,
    }

    pub struct LinesQuery {
        pub line: StudiedLine,
        /// How many lines, each with another move.
        pub lines: Option<usize>,
        /// Ranks these turns instead: the pushes that can follow one move.
        pub only: Option<Vec<String>>,
        /// Asks what the other side would play, were it their turn.
        pub threat: Option<bool>,
        pub deeper: Option<bool>,
    }

    pub struct ReviewQuery {
        #[serde(flatten)]
        pub line: StudiedLine,
        /// Such as `1-0`, where the game ended off the board.
        pub result: Option<String>,
        pub deeper: Option<bool>,
    }

    /// Another try at a turn that a review marked. The line ends before that turn.
    pub struct RetryQuery {
        pub line: StudiedLine,
        pub turn: String,
        pub played: String,
        /// The `answers` of the review's finding.
        pub answers: Vec<String>,
    }

    pub struct DiagramQuery {
        pub variant: Option<String>,
        /// The position before `turn`.
        pub fen: Option<String>,
        pub turn: Option<String>,
        pub flip: Option<bool>,
    }
}

/// A record's nodes. Each is described only as it is written, since all at once would take several times the
/// memory of their JSON.
#[derive(Clone, Debug, PartialEq)]
pub struct GameNodes(pub Record);

answers! {
    /// A position in a line of play.
    pub struct Reached {
        pub frame: Frame,
        pub ending: Option<Ending>,
    }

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

    /// One game of a file.
    pub struct FileEntry {
        pub tags: Vec<(String, String)>,
        pub result: String,
        pub plies: usize,
        pub error: Option<String>,
    }

    /// What a file holds.
    #[derive(Default)]
    pub struct FileContents {
        pub games: Vec<FileEntry>,
        /// Whether the file goes on past the games that are listed.
        pub more: bool,
        /// The only game or the one picked, up to its fault if it has one.
        pub tree: Option<GameTree>,
        pub error: Option<String>,
        pub warnings: Vec<String>,
    }

    pub struct Legality {
        /// The position as the rules read it. Null if they refuse it.
        pub fen: Option<String>,
        /// Why no turn can be played in it.
        pub problem: Option<String>,
        pub remarks: Vec<String>,
        /// Whether the balanced rule leaves its first turn without a push.
        pub balanced_rule: bool,
    }

    /// How a position stands, from White's side.
    pub struct Standing {
        /// Such as `+0.35` or `#-2`. Null where the game is over.
        pub score: Option<String>,
        /// From 0 to 1.
        pub white_points: f64,
    }

    pub struct EngineLine {
        pub standing: Standing,
        pub turns: Vec<Reached>,
    }

    /// What the engine has found so far.
    #[derive(Default)]
    pub struct Thought {
        pub depth: u32,
        pub lines: Vec<EngineLine>,
        pub done: bool,
        /// Why there are no lines.
        pub notice: Option<String>,
    }

    /// A turn that earned a mark.
    pub struct Finding {
        /// The number of turns before it.
        pub ply: usize,
        pub mark: MarkName,
        pub blame: BlameName,
        pub advice: String,
        /// The turns that put it right: the advised one, and then the best.
        pub answers: Vec<String>,
    }

    /// The marked turn that best explains the result.
    pub struct DecisiveTurn {
        pub ply: usize,
        /// Such as `Where White lost the game`.
        pub heading: String,
        /// Where the review is unsure, the ply of a marked turn that may have mattered as much.
        pub runner_up: Option<usize>,
        /// The result that it explains.
        pub result: String,
    }

    /// Browsers store these, so a new field must be optional.
    pub struct ReviewReport {
        /// The turns that were judged.
        pub turns: Vec<String>,
        /// For the start, and after each turn.
        pub standings: Vec<Standing>,
        pub accuracy: BySide<Option<f64>>,
        pub findings: Vec<Finding>,
        #[cfg_attr(test, ts(optional = nullable))]
        pub decisive: Option<DecisiveTurn>,
        #[cfg_attr(test, ts(optional = nullable))]
        pub deeper: Option<bool>,
    }

    #[serde(tag = "type", rename_all = "kebab-case")]
    pub enum ReviewEvent {
        Progress { done: usize, total: usize },
        /// The tree is the line with the review's remarks and better lines.
        Done { report: Box<ReviewReport>, tree: GameTree },
    }

    pub struct RetryVerdict {
        pub solved: bool,
        /// The step at fault in a try that failed, if the engine blames one.
        pub blame: Option<BlameName>,
        /// The reply to a try that failed, unless the try itself ended the game.
        pub refutation: Option<Reached>,
    }
}
