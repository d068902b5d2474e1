//! The club's players and their games, as anyone sees them, and an account's stream.

use super::challenge::{Challenge, Challenges};
use crate::{
    live::{GameView, LiveGame, Player, TimeControl},
    view::{BySide, Side},
};

answers! {
    pub struct RatingView {
        pub value: i32,
        pub deviation: i32,
        /// Rated games.
        pub games: u32,
        pub provisional: bool,
    }

    pub struct PlayerView {
        pub name: String,
        pub rating: RatingView,
        pub wins: u32,
        pub draws: u32,
        pub losses: u32,
        pub bot: bool,
        pub online: bool,
        /// Whether the host has closed the account.
        pub closed: bool,
        pub created: u64,
    }

    /// A game of the lobby's, as its lists show it.
    pub struct ListedGame {
        pub id: String,
        pub players: BySide<Player>,
        pub variant: String,
        pub clock: Option<TimeControl>,
        pub rated: bool,
        pub fen: String,
        pub result: String,
        /// When it ended, or else began.
        pub time: u64,
    }

    pub struct PlayedGames {
        /// The latest first.
        pub games: Vec<ListedGame>,
        /// The `before` of the next page, if there is one.
        pub next: Option<u64>,
    }

    pub struct Profile {
        pub player: PlayerView,
        pub vacation_until: Option<u64>,
        /// The rating before and after each of the latest rated games, with its time. The oldest comes first.
        pub history: Vec<(u64, i32)>,
        pub playing: Vec<ListedGame>,
        pub played: PlayedGames,
    }

    pub struct Leaderboard {
        pub established: Vec<PlayerView>,
        pub provisional: Vec<PlayerView>,
        pub bots: Vec<PlayerView>,
    }

    pub struct Lobby {
        pub challenges: Vec<Challenge>,
        /// Those who are online, and then those who were here last.
        pub players: Vec<PlayerView>,
        /// Those in play, and then the latest to end.
        pub games: Vec<ListedGame>,
    }

    /// What an account's stream sends.
    #[serde(tag = "type", rename_all = "kebab-case")]
    pub enum AccountEvent {
        /// For each game in play at once, and after each change to one.
        Game { color: Side, game: Box<GameView> },
        /// All that are from or to the account: after those first games, and after each change.
        Challenges(Challenges),
        Ping,
    }
}

impl ListedGame {
    pub fn new(live: &LiveGame, ended: Option<u64>) -> ListedGame {
        ListedGame {
            id: live.id.clone(),
            players: live.players(u64::MAX),
            variant: live.game.start().variant().to_string(),
            clock: live.time_control(),
            rated: live.policy.rated,
            fen: live.game.position().fen(),
            result: live.score_text().into(),
            time: ended.unwrap_or(live.created),
        }
    }
}
