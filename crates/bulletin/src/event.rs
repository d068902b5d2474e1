//! The games of one event, and the tournament that their tags describe.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use avalanche_club::{Encounter, System};
use avalanche_records::Record;
use avalanche_rules::Color;

use crate::tags::{self, tag};

/// Past either, an event has no crosstable.
const MAX_PLAYERS: usize = 256;
const MAX_ROUNDS: usize = 256;

pub struct Event<'a> {
    pub name: Option<&'a str>,
    /// Each with its number in the bulletin, from 1.
    pub games: Vec<(usize, &'a Record)>,
}

pub struct Tournament<'a> {
    pub system: System,
    /// In the order of their ratings.
    pub players: Vec<Player<'a>>,
    /// Each with its game's number, unless it is a bye.
    pub encounters: Vec<(Encounter, Option<usize>)>,
    pub rounds: BTreeSet<u32>,
}

pub struct Player<'a> {
    pub name: &'a str,
    pub rating: Option<&'a str>,
}

/// In the order in which each first appears. Where every game has a round, an event's games are in the order of those.
pub fn events(games: &[Record]) -> Vec<Event<'_>> {
    let (mut events, mut places) = (Vec::new(), HashMap::new());
    for game in games {
        let name = tag(game, "Event");
        let place = *places.entry(name).or_insert(events.len());
        events.extend((place == events.len()).then(|| Event { name, games: Vec::new() }));
        events[place].games.push((0, game));
    }
    for event in events.iter_mut().filter(|event| event.has_rounds()) {
        event.games.sort_by_key(|&(_, game)| tags::round(game));
    }
    (1..)
        .zip(events.iter_mut().flat_map(|event| &mut event.games))
        .for_each(|(number, game)| game.0 = number);
    events
}

impl<'a> Event<'a> {
    pub fn records(&self) -> impl Iterator<Item = &'a Record> + Clone {
        self.games.iter().map(|&(_, game)| game)
    }

    pub fn has_rounds(&self) -> bool {
        self.records().all(|game| tags::round(game).is_some())
    }

    /// What all its games agree on.
    pub fn shared<T: PartialEq>(&self, of: impl Fn(&'a Record) -> Option<T>) -> Option<T> {
        let first = self.records().next().and_then(&of);
        self.records().all(|game| of(game) == first).then_some(first)?
    }

    /// None for a lone game, for games that name no event or not their players, for teams and knockouts, and past the limits.
    pub fn tournament(&self) -> Option<Tournament<'a>> {
        let kind = self.shared(|game| tag(game, "EventType")).map(str::to_lowercase);
        self.name.filter(|_| self.games.len() > 1 || kind.is_some())?;
        let is_another_kind = kind.as_ref().is_some_and(|kind| kind.contains("team") || kind.contains("k.o"));
        if is_another_kind || self.records().any(|game| tag(game, "WhiteTeam").is_some()) {
            return None;
        }
        let players = self.players()?;
        let place = |name| players.iter().position(|player| Some(player.name) == name);
        let (mut encounters, mut byes) = (Vec::new(), BTreeMap::new());
        for &(number, game) in &self.games {
            let [white, black] = Color::ALL.map(|color| place(tags::player(game, color)));
            let (round, half_points) = (tags::round(game).unwrap_or(0), tags::half_points(game));
            let encounter = Encounter {
                round,
                white: white.or(black)?,
                black,
                half_points,
                is_forfeit: tags::is_forfeit(game),
            };
            if white.is_some() && black.is_some() {
                encounters.push((encounter, Some(number)));
            } else {
                let half_points = half_points.map(|both| [both[usize::from(white.is_none())], 0]);
                byes.insert((round, encounter.white), (half_points, 1));
            }
            let cycles = tag(game, "EventCycles").and_then(|cycles| cycles.parse::<usize>().ok());
            let tagged = place(tag(game, "Bye")).map(|player| (round, player));
            byes.extend(tagged.map(|bye| (bye, (Some([2, 0]), cycles.unwrap_or(1).min(4)))));
        }
        let pairs: BTreeSet<_> =
            encounters.iter().map(|(game, _)| BTreeSet::from([Some(game.white), game.black])).collect();
        let have_most_met = pairs.len() * 8 >= 3 * players.len() * (players.len() - 1);
        let is_swiss = self.has_rounds() && kind.map_or(!have_most_met, |kind| kind.contains("swiss"));
        for ((round, white), (half_points, games)) in byes.into_iter().filter(|_| is_swiss) {
            let bye = Encounter { round, white, black: None, half_points, is_forfeit: true };
            encounters.extend(vec![(bye, None); games]);
        }
        let rounds: BTreeSet<u32> = encounters.iter().map(|(encounter, _)| encounter.round).collect();
        let system = if is_swiss { System::Swiss } else { System::RoundRobin };
        (rounds.len() <= MAX_ROUNDS).then_some(Tournament { system, players, encounters, rounds })
    }

    fn players(&self) -> Option<Vec<Player<'a>>> {
        let mut ratings: BTreeMap<&str, Option<&str>> = BTreeMap::new();
        for game in self.records() {
            let names = [tags::player(game, Color::White)?, tags::player(game, Color::Black)?];
            for (name, color) in Some(names).filter(|[one, other]| one != other)?.into_iter().zip(Color::ALL)
            {
                if !tags::is_bye(game, color) {
                    let rating = ratings.entry(name).or_default();
                    *rating = rating.or(tags::rating(game, color));
                }
            }
            tag(game, "Bye").into_iter().for_each(|name| _ = ratings.entry(name).or_default());
        }
        let mut players: Vec<Player> =
            ratings.into_iter().map(|(name, rating)| Player { name, rating }).collect();
        players.sort_by_key(|player| {
            -player.rating.and_then(|rating| rating.parse::<u16>().ok()).map_or(0, i32::from)
        });
        (players.len() <= MAX_PLAYERS).then_some(players)
    }
}
