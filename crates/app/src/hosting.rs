//! What the page and a server say to each other, beyond the games themselves. Instants are milliseconds since 1970.

use crate::{
    limits,
    live::{GameView, Screen},
    text,
    view::Side,
};

requests! {
    pub struct Join {
        pub name: Option<String>,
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
    /// The body of every 4xx and 5xx answer.
    pub struct Refusal {
        pub error: String,
    }

    pub struct ServerInfo {
        pub version: String,
        /// Whether only this computer can reach the server, so that a friend cannot.
        pub loopback_only: bool,
        /// The most characters in a player's name.
        pub max_name: usize,
        /// The most characters in a message.
        pub max_message: usize,
        /// The most bytes in an imported file.
        pub max_upload: usize,
        /// The most games in My games.
        pub max_games: usize,
    }

    /// The answer to creating or joining a game.
    pub struct Seated {
        pub id: String,
        pub token: String,
        pub color: Side,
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

impl Message {
    /// What stands for the text of a deleted account's.
    pub const ERASED: &str = "(deleted)";
}

impl ServerInfo {
    pub fn new(loopback_only: bool) -> ServerInfo {
        ServerInfo {
            version: env!("CARGO_PKG_VERSION").into(),
            loopback_only,
            max_name: text::NAME_CHARACTERS,
            max_message: text::MESSAGE_CHARACTERS,
            max_upload: limits::IMPORT_BYTES,
            max_games: limits::ARCHIVE_GAMES,
        }
    }
}
