//! A live game as a record, and a record as a game to go on with.

use std::time::{Duration, SystemTime};

use avalanche_records::{Record, Tags, pgn_date};
use avalanche_rules::{Color, GameResult};

use super::{
    clock::{DAY_MS, TimeControl},
    game::LiveGame,
    participant::{Opponent, Participant, Policy},
    tournament::InTournament,
    verdict::Verdict,
};
use crate::fair;

/// What stands before the engine's strength in its name.
pub const ENGINE_NAME: &str = "Engine ";
/// The same in the files that `play` saves.
pub const TERMINALS_ENGINE_NAME: &str = "Engine, ";

impl Participant {
    /// The name in a record.
    pub fn title(&self) -> Option<String> {
        self.strength()
            .map(|strength| format!("{ENGINE_NAME}{strength}"))
            .or_else(|| self.name().map(Into::into))
    }

    fn titled(title: Option<&str>) -> Participant {
        let strength = |name| title?.strip_prefix(name)?.parse().ok();
        let strength = strength(ENGINE_NAME).or_else(|| strength(TERMINALS_ENGINE_NAME));
        strength.map_or_else(|| Participant::person(title.map(Into::into)), Participant::Engine)
    }
}

impl LiveGame {
    /// The main line with its result, played at one screen unless a name is the engine's. It has no clock.
    pub fn resume(record: &Record) -> LiveGame {
        let participants = Color::ALL.map(|color| Participant::titled(record.tags().get(&color.to_string())));
        let has_engine = participants.iter().any(|participant| participant.strength().is_some());
        let policy = Policy::against(if has_engine { Opponent::Engine } else { Opponent::Oneself });
        let declared = record.result().filter(|_| record.outcome().is_none());
        let verdict = declared
            .map(|result| result.winner().map_or(Verdict::Agreed, |winner| Verdict::Resigned(!winner)));
        LiveGame { verdict, ..LiveGame::new(record.game(), participants, policy) }
    }

    pub fn record(&self) -> Record {
        let mut record = Record::from(&self.game);
        self.note_rulings(&mut record);
        record.set_result(self.result());
        *record.tags_mut() = self.tags();
        record
    }

    /// The opening that the game began after, if that is a fair start.
    pub fn fair_start(&self) -> Option<String> {
        fair::line_to(self.game.start()).map(Into::into)
    }

    pub fn tags(&self) -> Tags {
        let time_control = self.time_control().map(|control| match control {
            TimeControl::Live { initial, increment } => format!("{initial}+{increment}"),
            TimeControl::Correspondence { days } => format!("1/{}", u64::from(days) * DAY_MS / 1000),
        });
        let termination = match self.verdict {
            Some(_) if self.tournament.is_some() && self.result().is_none() => Some("double forfeit".into()),
            Some(Verdict::Ruled(_)) if self.result() == Some(GameResult::Draw) => Some("adjudication".into()),
            Some(_) if self.tournament.is_some() && !self.both_have_played() => Some("forfeit".into()),
            Some(Verdict::Ruled(_)) => Some("adjudication".into()),
            Some(Verdict::Flagged(_)) => Some("time forfeit".into()),
            Some(Verdict::Aborted | Verdict::Forfeited(_)) => Some("abandoned".into()),
            _ => None,
        };
        let rated = |color| self.member(color).filter(|_| self.is_kept());
        let elo = |color| rated(color).map(|member| member.rating.value.to_string());
        let change = |color| Some(format!("{:+}", rated(color)?.rating_change?));
        let title = |color| self.member(color).filter(|member| member.is_bot).map(|_| "BOT".into());
        let event = self.tournament.as_ref();
        let values = [
            (
                "Event",
                event.map(|event| event.name.clone()).or(self.policy.rated.then(|| "Rated game".into())),
            ),
            ("Round", event.map(InTournament::round_tag)),
            ("Date", Some(pgn_date(SystemTime::UNIX_EPOCH + Duration::from_millis(self.created)))),
            ("White", self.participants[0].title()),
            ("Black", self.participants[1].title()),
            ("WhiteElo", elo(Color::White)),
            ("BlackElo", elo(Color::Black)),
            ("WhiteRatingDiff", change(Color::White)),
            ("BlackRatingDiff", change(Color::Black)),
            ("WhiteTitle", title(Color::White)),
            ("BlackTitle", title(Color::Black)),
            ("TimeControl", time_control),
            ("Termination", termination),
            ("Opening", event.and_then(|event| event.opening.clone()).or_else(|| self.fair_start())),
            ("GameId", event.map(|_| self.id.clone())),
        ];
        let mut tags = Tags::default();
        for (name, value) in values.into_iter().filter_map(|(name, value)| Some((name, value?))) {
            tags.set(name, &value).expect("these tags are not derived");
        }
        tags
    }
}
