//! Games in play. Instants are milliseconds since 1970.

use super::{BySide, Ending, Frame, Played, Side};

words! {
    pub enum Opponent {
        Friend,
        Engine,
        /// Two players at one screen.
        #[serde(rename = "self")]
        Oneself,
    }

    pub enum ColorWish { White, Black, Random }

    pub enum Status {
        /// The second seat is free.
        Waiting,
        Playing,
        Over,
    }

    pub enum Offer { Draw, Takeback, Rematch }

    pub enum Action { Join, Turn, Resign, Abort, Draw, Takeback, Rematch, Hint, Message }
}

/// Seconds for the game and for each turn, or days for each turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged, deny_unknown_fields)]
#[serde(
    expecting = r#"a clock is {"initial": SECONDS, "increment": SECONDS} or {"days": DAYS}, in whole numbers"#
)]
pub enum TimeControl {
    Live {
        initial: u32,
        #[serde(default)]
        increment: u32,
    },
    Correspondence {
        days: u32,
    },
}

requests! {
    pub struct NewGame {
        /// `standard` if absent. A 960 variant with no `fen` gets a random start.
        pub variant: Option<String>,
        /// `friend` if absent.
        pub opponent: Option<Opponent>,
        /// `white` if absent.
        pub color: Option<ColorWish>,
        pub fen: Option<String>,
        /// The engine's level, from 1 to 8.
        pub level: Option<u8>,
        pub clock: Option<TimeControl>,
        pub name: Option<String>,
    }

    pub struct Join {
        pub name: Option<String>,
    }

    pub struct NewTurn {
        /// The number of turns already played.
        pub ply: usize,
        /// In either form.
        pub turn: String,
        /// The game's revision as the sender saw it.
        pub revision: Option<u64>,
    }

    pub struct NewOffer {
        /// The game's revision as the sender saw it.
        pub revision: u64,
    }

    pub struct NewMessage {
        pub text: String,
    }
}

answers! {
    /// The answer to creating or joining a game.
    pub struct Seated {
        pub id: String,
        pub token: String,
        pub color: Side,
    }

    #[cfg_attr(test, ts(rename = "Game"))]
    pub struct GameView {
        pub id: String,
        pub variant: String,
        /// The last position reached.
        pub fen: String,
        /// In coordinate form.
        pub turns: Vec<String>,
        pub result: String,
        /// How the board ended the game. `ending` also knows of the other ways.
        pub reason: Option<String>,
        /// Always null. It is here so that the object is that of `check --json`.
        pub error: (),
        pub revision: u64,
        pub start_fen: String,
        /// Whose turn it is.
        pub side: Side,
        pub opponent: Opponent,
        pub status: Status,
        pub players: BySide<Player>,
        pub clock: Option<ClockView>,
        /// Who has made each offer that stands.
        pub offers: ByOffer<Side>,
        /// What an answer to each of them names.
        pub offer_ids: ByOffer<u64>,
        pub ending: Option<Ending>,
        /// The next game's id, once a rematch is agreed. Each token holds the other colour there.
        pub rematch: Option<String>,
        pub created: u64,
    }

    pub struct Player {
        pub name: Option<String>,
        pub seated: bool,
        /// Set if this is the engine.
        pub level: Option<u8>,
    }

    #[cfg_attr(test, ts(rename = "Clock"))]
    pub struct ClockView {
        pub control: TimeControl,
        /// Milliseconds left when this was sent.
        pub remaining: BySide<u64>,
        /// The clocks start once each side has played a turn.
        pub running: Option<Side>,
    }

    /// One value for each offer that stands.
    pub struct ByOffer<T> {
        pub draw: Option<T>,
        pub takeback: Option<T>,
        pub rematch: Option<T>,
    }

    pub struct LegalTurns {
        pub ply: usize,
        pub revision: u64,
        /// Every legal turn, in coordinate form.
        pub turns: Vec<String>,
        /// Those among them with a losing push.
        pub losing: Vec<String>,
    }

    /// The best turn that goes on from the steps already made.
    pub struct Hint {
        #[serde(flatten)]
        pub played: Played,
        /// Set if those steps are a mistake whatever follows: the turn to play in their place.
        pub better: Option<Played>,
    }

    pub struct Message {
        /// Counts from 1 in each game.
        pub number: u32,
        pub side: Side,
        pub text: String,
        pub sent: u64,
    }

    pub struct Messages {
        pub messages: Vec<Message>,
    }

    #[derive(Default)]
    pub struct Presence {
        pub white: bool,
        pub black: bool,
        pub spectators: usize,
    }

    /// The seat that the visitor's cookie holds.
    pub struct Seat {
        /// Both colours where two play at one screen. The first is the one to show at the bottom.
        pub colors: Vec<Side>,
        /// For `Authorization: Bearer`.
        pub token: String,
    }

    /// A game as one visitor's page shows it.
    pub struct Screen {
        pub game: GameView,
        /// How many of the frames already received still hold. It is 0 in the first message.
        pub keep: usize,
        /// The frames after those. Together they are the start and then one for each turn.
        pub frames: Vec<Frame>,
        /// Null for a spectator.
        pub seat: Option<Seat>,
        /// What this visitor may do now.
        pub allowed: Vec<Action>,
        /// Whether the engine may not be asked about this game yet.
        pub engine_off: bool,
    }

    /// What a WebSocket sends.
    #[serde(tag = "type", rename_all = "kebab-case")]
    pub enum LiveEvent {
        /// On the public socket: at once, and after each change.
        Game { game: Box<GameView> },
        /// On the page's socket, in place of `game`.
        Screen(Box<Screen>),
        Presence(Presence),
        /// To players only: every message so far, and then new ones.
        Messages(Messages),
        /// Every 15 seconds, so that silence means a dead connection. The page's socket also answers any text with it.
        Ping,
        /// The game has been deleted. The socket then closes.
        Deleted,
    }

    /// An address to hand on.
    pub struct Link {
        pub url: String,
        /// Its QR code, as an SVG document.
        pub qr_svg: String,
        /// Whether only this computer can open it.
        pub loopback_only: bool,
    }
}
