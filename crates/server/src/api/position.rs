//! Positions, and the steps that lead out of them. A `board` is the first field of a FEN.

use super::{Arrow, RoleName, Side, SquareName};

requests! {
    /// A start, and the turns played from it in either form.
    pub struct PositionQuery {
        /// `standard` if absent.
        pub variant: Option<String>,
        /// The variant's start if absent.
        pub fen: Option<String>,
        pub turns: Option<Vec<String>>,
    }

    /// The steps of a turn that are made, while the rest are not.
    pub struct Begun {
        pub choice: Option<RoleName>,
        /// In either form, such as `Kh1`.
        #[serde(rename = "move")]
        pub mv: Option<String>,
    }

    /// A typed turn, to be read in a position.
    pub struct TypedTurn {
        pub variant: Option<String>,
        pub fen: Option<String>,
        pub text: String,
    }
}

words! {
    pub enum LossKind {
        /// The pushed pawn itself gives check.
        PawnCheck,
        /// The pawn leaves a line to the king.
        OpenedLine,
        /// The pawn reaches its last rank, where a piece that its owner can choose gives check.
        Choice,
    }

    pub enum SkipReason { NoPawns, AllBlocked, BalancedRule }

    pub enum EndReason {
        Checkmate, SelfCheck, Stalemate, InsufficientMaterial, Repetition, FiftyMoves,
        Resignation, Agreement, Timeout, Aborted,
    }
}

answers! {
    /// A position, with all that is needed to enter a turn in it.
    pub struct PositionView {
        pub variant: String,
        /// The position, and the last of the query's turns.
        pub frame: Frame,
        /// Set if the game is over. There are then no choices and no moves.
        pub ending: Option<Ending>,
        /// The four choices if one is pending, and otherwise none.
        pub choices: Vec<ChoiceOption>,
        /// None while a choice is pending: the moves are then under each choice.
        pub moves: Vec<MoveOption>,
        pub every_turn_loses: bool,
    }

    pub struct ChoiceOption {
        pub square: SquareName,
        pub role: RoleName,
        /// Such as `Q@e1`.
        pub written: String,
        pub board: String,
        /// Whether the new piece checks the pusher, and so wins at once.
        pub wins: bool,
        /// Set if the choice ends the game, and so is the whole turn.
        pub end: Option<TurnEnd>,
        pub moves: Vec<MoveOption>,
    }

    /// A promotion is four options that differ in `promotion`.
    pub struct MoveOption {
        pub from: SquareName,
        /// Where the piece lands.
        pub to: SquareName,
        /// The squares that enter this move: `to`, and for castling the rook's. Two moves from one square
        /// share a target only if they are promotions.
        pub targets: Vec<SquareName>,
        pub promotion: Option<RoleName>,
        /// Such as `Nf3`.
        pub written: String,
        /// The board after the move, before the push.
        pub board: String,
        pub capture: bool,
        /// The enemy king, if the move checks it.
        pub check: Option<SquareName>,
        /// None if the push is skipped.
        pub pushes: Vec<PushOption>,
        pub skipped: Option<Skip>,
        /// Set if the push is skipped, so that the move ends the turn.
        pub end: Option<TurnEnd>,
        pub every_push_loses: bool,
    }

    pub struct PushOption {
        pub from: SquareName,
        pub to: SquareName,
        pub loses: Option<Loss>,
        pub end: TurnEnd,
    }

    /// A whole turn, and where it leads.
    pub struct TurnEnd {
        /// In coordinate form, to be sent to the server.
        pub turn: String,
        /// Such as `Nf3/e6+`.
        pub written: String,
        pub fen: String,
    }

    /// Why a push loses.
    pub struct Loss {
        pub kind: LossKind,
        /// A sentence for the player.
        pub text: String,
        pub king: SquareName,
        pub attacker: SquareName,
        /// From the attacker to the king, both included.
        pub line: Vec<SquareName>,
    }

    /// Why a turn has no push.
    pub struct Skip {
        pub reason: SkipReason,
        /// A sentence for the player.
        pub text: String,
    }

    pub struct Ending {
        /// `1-0`, `0-1`, `1/2-1/2`, or `*` for an aborted game.
        pub result: String,
        pub winner: Option<Side>,
        pub reason: EndReason,
        /// Such as `White wins by checkmate`.
        pub title: String,
        /// A sentence that explains it.
        pub text: String,
        /// The king that is mated, stalemated or in self-check.
        pub king: Option<SquareName>,
        pub attackers: Vec<SquareName>,
        /// The squares from each attacker to the king, both included.
        pub line: Vec<SquareName>,
        /// The push that lost by self-check, if it is known.
        pub push: Option<Arrow>,
    }

    /// What each side has that the other lacks, strongest first.
    pub struct Material {
        pub white: Vec<RoleName>,
        pub black: Vec<RoleName>,
        /// White's lead, in pawns.
        pub lead: i32,
    }

    /// One position of a game, and the turn that led to it.
    pub struct Frame {
        pub fen: String,
        /// Whose turn it is.
        pub side: Side,
        pub move_number: u32,
        /// The king in check. After a self-check it is the pusher's.
        pub check: Option<SquareName>,
        pub material: Material,
        /// Null at the start.
        pub played: Option<Played>,
    }

    /// A turn, step by step.
    pub struct Played {
        /// In coordinate form.
        pub turn: String,
        /// Standing by itself, as in `Q@e1/Qe4/a3+`.
        pub written: String,
        /// In words, for a screen reader.
        pub spoken: String,
        pub side: Side,
        pub move_number: u32,
        pub choice: Option<PlayedChoice>,
        #[serde(rename = "move")]
        pub mv: Option<PlayedMove>,
        pub push: Option<Arrow>,
        pub skipped: Option<Skip>,
        /// Set if the push was a losing one.
        pub loses: Option<Loss>,
    }

    pub struct PlayedChoice {
        pub square: SquareName,
        pub role: RoleName,
        /// The board after the choice.
        pub board: String,
    }

    pub struct PlayedMove {
        pub from: SquareName,
        pub to: SquareName,
        /// Such as `Nf3`.
        pub written: String,
        pub capture: bool,
        /// The board after the move, before the push.
        pub board: String,
    }

    /// What a typed turn means.
    pub struct ReadTurn {
        /// Its steps. If `complete` is false they are the choice and the move alone.
        pub played: Played,
        /// False where a move was typed and its push is still to be entered.
        pub complete: bool,
    }
}
