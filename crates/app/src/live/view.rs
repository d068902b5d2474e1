//! Describes a live game: to anyone, and to one visitor's page. Instants are milliseconds since 1970.

use avalanche_records::Summary;
use avalanche_rules::{Color, GameResult, Turn};

use super::{
    clock::TimeControl,
    command::Action,
    game::{LiveGame, Offers, OpenOffer, Status},
    member::ShownRating,
    participant::{Opponent, Participant},
    tournament::InTournament,
    verdict::Verdict,
};
use crate::view::{BySide, EndReason, Ending, Frame, Side, board_ending, frame, result_text};

answers! {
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
        pub rated: bool,
        pub tournament: Option<InTournament>,
        pub clock: Option<ClockView>,
        /// Milliseconds left for a first turn, where the side to move has a limit on it beside its clock.
        pub first_turn_ms: Option<u64>,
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
        /// Set if this is the engine: its level, or the one nearest to its Elo.
        pub level: Option<u8>,
        /// Set if the engine plays at an Elo, and not at a level.
        pub elo: Option<u16>,
        /// Whether that Elo follows its opponent's results.
        pub adaptive: bool,
        /// The name of the account that holds the seat.
        pub account: Option<String>,
        pub bot: bool,
        /// The account's, before this game's result.
        pub rating: Option<ShownRating>,
        pub rating_change: Option<i32>,
        /// Milliseconds left of a vacation, during which their clock stands.
        pub vacation_ms: Option<u64>,
    }

    #[cfg_attr(test, ts(rename = "Clock"))]
    pub struct ClockView {
        pub control: TimeControl,
        /// Milliseconds left when this was sent.
        pub remaining: BySide<u64>,
        /// Null until the clocks start, and during a vacation.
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
        /// The opening that the game began after, if that is a fair start.
        pub fair_start: Option<String>,
        /// In a game by post, what the link to the friend holds, while there is one to send.
        pub letter: Option<String>,
    }
}

impl LiveGame {
    pub fn view(&self, now: u64) -> GameView {
        let Summary { variant, fen, turns, reason, .. } = Summary::from(&self.game);
        GameView {
            id: self.id.clone(),
            variant,
            fen,
            turns,
            result: result_text(self.result()).into(),
            reason: reason.filter(|_| self.verdict.is_none()).map(Into::into),
            error: (),
            revision: self.revision,
            start_fen: self.game.start().fen(),
            side: self.side_to_move().into(),
            opponent: self.opponent(),
            status: self.status(),
            players: self.players(now),
            rated: self.policy.rated,
            tournament: self.tournament.clone(),
            first_turn_ms: self.first_turn_by.map(|by| by.saturating_sub(now)),
            clock: self.clock.map(|clock| ClockView {
                control: clock.control,
                remaining: BySide::from_fn(|color| clock.remaining(color, now)),
                running: clock.running.filter(|&(_, since)| since <= now).map(|(side, _)| side.into()),
            }),
            offers: self.by_offer(|open| open.maker.into()),
            offer_ids: self.by_offer(|open| open.id),
            ending: self.ending(),
            rematch: self.rematch.clone(),
            created: self.created,
        }
    }

    pub(crate) fn players(&self, now: u64) -> BySide<Player> {
        BySide::from_fn(|color| {
            let (player, member) = (&self.participants[color.index()], self.member(color));
            let may_be_away = member.filter(|_| self.is_correspondence() && !self.is_over());
            Player {
                name: player.name().map(Into::into),
                seated: *player != Participant::Nobody,
                level: player.strength().map(|strength| strength.level().get()),
                elo: player.strength().and_then(|strength| Some(strength.elo()?.get())),
                adaptive: player.strength().is_some_and(|strength| strength.staircase().is_some()),
                account: member.map(|member| member.name.clone()),
                bot: member.is_some_and(|member| member.is_bot),
                rating: member.map(|member| member.rating),
                rating_change: member.and_then(|member| member.rating_change),
                vacation_ms: may_be_away
                    .map(|member| member.away_until.saturating_sub(now))
                    .filter(|&ms| ms > 0),
            }
        })
    }

    fn by_offer<T>(&self, part: fn(OpenOffer) -> T) -> ByOffer<T> {
        let Offers { draw, takeback, rematch } = self.offers;
        ByOffer { draw: draw.map(part), takeback: takeback.map(part), rematch: rematch.map(part) }
    }

    pub fn legal_turns(&self) -> LegalTurns {
        let position = self.game.position();
        let turns = if self.is_over() { Vec::new() } else { position.legal_turns() };
        let loses = |turn: &&Turn| turn.push().is_some() && position.loses_at_once(**turn);
        LegalTurns {
            ply: self.game.turns().len(),
            revision: self.revision,
            turns: turns.iter().map(Turn::to_string).collect(),
            losing: turns.iter().filter(loses).map(Turn::to_string).collect(),
        }
    }

    /// `shown` is the game as this page last saw it, and `seat` is the page's colour with its token.
    pub fn screen(&self, shown: Option<&LiveGame>, seat: Option<(Color, String)>, now: u64) -> Screen {
        let keep = shown.map_or(0, |shown| {
            1 + shown.game.turns().iter().zip(self.game.turns()).take_while(|(old, new)| old == new).count()
        });
        Screen {
            game: self.view(now),
            keep,
            frames: (keep..=self.game.turns().len()).map(|ply| frame(&self.game, ply)).collect(),
            allowed: self.allowed(seat.as_ref().map(|&(color, _)| color), now),
            seat: seat.map(|(seat, token)| {
                let colors = [seat, !seat].into_iter().filter(|&color| self.acts_for(seat, color));
                Seat { colors: colors.map(Into::into).collect(), token }
            }),
            engine_off: self.is_engine_off(),
            fair_start: self.fair_start(),
            letter: None,
        }
    }

    pub fn ending(&self) -> Option<Ending> {
        let Some(verdict) = self.verdict else {
            return board_ending(&self.game);
        };
        let (reason, title, text) = match verdict {
            Verdict::Resigned(loser) => (
                EndReason::Resignation,
                format!("{} wins by resignation", !loser),
                format!("{loser} resigned."),
            ),
            Verdict::Flagged(late) if self.result() == Some(GameResult::Draw) => (
                EndReason::Timeout,
                "Draw on time".into(),
                format!("{late} ran out of time, but {} has too little left to give mate.", !late),
            ),
            Verdict::Flagged(late) if self.is_no_show() && self.tournament.is_some() => (
                EndReason::Forfeit,
                format!("{} wins by forfeit", !late),
                format!("{late} made no first turn in time."),
            ),
            Verdict::Flagged(late) if self.is_no_show() => {
                let unrated = if self.policy.rated { ", so the game is not rated" } else { "" };
                (
                    EndReason::Timeout,
                    format!("{} wins on time", !late),
                    format!("{late} made no first turn{unrated}."),
                )
            }
            Verdict::Flagged(late) => {
                (EndReason::Timeout, format!("{} wins on time", !late), format!("{late} ran out of time."))
            }
            Verdict::Agreed => {
                (EndReason::Agreement, "Draw by agreement".into(), "The players agreed to a draw.".into())
            }
            Verdict::Forfeited(Some(loser)) => (
                EndReason::Forfeit,
                format!("{} wins by forfeit", !loser),
                format!("{loser} has left the tournament."),
            ),
            Verdict::Forfeited(None) => {
                (EndReason::Forfeit, "Both lose by forfeit".into(), "Both have left the tournament.".into())
            }
            Verdict::Ruled(result) => {
                let title = match result.map(GameResult::winner) {
                    Some(Some(winner)) => format!("{winner} wins by a ruling"),
                    Some(None) => "Draw by a ruling".into(),
                    None => "Both lose by a ruling".into(),
                };
                (EndReason::Ruling, title, format!("The organiser’s reason: {}", self.last_reason()))
            }
            Verdict::Aborted => (
                EndReason::Aborted,
                "Game aborted".into(),
                "It was called off before both sides had played.".into(),
            ),
        };
        Some(Ending::new(self.result(), reason, title, text))
    }
}
