//! Edits to a game's tags.

use avalanche_records::{Record, Tags};
use avalanche_rules::GameResult;

use super::list::RESULTS;
use crate::{Cause, Error, Result, limits, live::LiveGame, view::result_text};

requests! {
    /// Every tag that the game is to have.
    pub struct EditTags {
        pub tags: Vec<(String, String)>,
        /// The names of those that it had when the edit began. A played game keeps any that have come since.
        pub seen: Option<Vec<String>>,
    }
}

stored! {
    /// One player's changes to the tags of a played game: each name with its value, or with none if the game's own
    /// tag is removed. Tags that the game gains later still arrive.
    #[derive(Default)]
    pub struct OwnTags(Vec<(String, Option<String>)>);
}

impl EditTags {
    /// A record's result is edited with its tags.
    pub fn apply_to(mut self, record: &mut Record) -> Result<()> {
        let result = self.tags.extract_if(.., |(name, _)| name.eq_ignore_ascii_case("Result")).last();
        *record.tags_mut() = self.to_tags()?;
        let Some((_, result)) = result else { return Ok(()) };
        record.set_result(GameResult::from_text(result.trim()));
        match record.outcome() {
            _ if result_text(record.result()) == result.trim() => Ok(()),
            Some(outcome) => Err(Error::invalid(format!("the board has decided the result: {outcome}"))),
            None => Err(Error::invalid(RESULTS)),
        }
    }

    pub fn to_tags(&self) -> Result<Tags> {
        if self.tags.len() > limits::TAGS {
            return Err(Cause::TooLarge.error(format!("a game has at most {} tags", limits::TAGS)));
        }
        let mut tags = Tags::default();
        self.tags
            .iter()
            .try_for_each(|(name, value)| tags.set(name.trim(), value))
            .map_err(Error::invalid)?;
        Ok(tags)
    }
}

impl OwnTags {
    /// The game's tags as their owner sees them.
    pub fn over(&self, live: &LiveGame) -> Result<Tags> {
        let (mut tags, games) = (Tags::default(), live.tags());
        let own = self.0.iter().filter_map(|(name, value)| Some((name.as_str(), value.as_deref()?)));
        for (name, value) in own.chain(games.iter().filter(|(name, _)| !self.names(name))) {
            tags.set(name, value).map_err(Error::invalid)?;
        }
        Ok(tags)
    }

    /// After an edit that leaves `tags`. A tag of the game's that was not among those `seen` has come since, and stays.
    pub fn edited(&self, live: &LiveGame, tags: &Tags, seen: Option<&[String]>) -> OwnTags {
        let was_seen =
            |name: &str| seen.is_none_or(|seen| seen.iter().any(|seen| seen.eq_ignore_ascii_case(name)));
        let games = live.tags();
        let removed = games
            .iter()
            .filter(|&(name, _)| tags.get(name).is_none() && (was_seen(name) || self.names(name)));
        let given = tags.iter().map(|(name, value)| (name.into(), Some(value.into())));
        OwnTags(given.chain(removed.map(|(name, _)| (name.into(), None))).collect())
    }

    fn names(&self, name: &str) -> bool {
        self.0.iter().any(|(own, _)| own.eq_ignore_ascii_case(name))
    }
}
