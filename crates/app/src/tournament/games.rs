//! A tournament's games: how each begins, which must be given up, and their records.

use avalanche_club::rounds_a_cycle;
use avalanche_records::Record;
use avalanche_rules::{Color, Game, Position, notation::numbered_line};
use fastrand::Rng;

use super::{
    regulations::read_opening,
    state::{Entrant, EntrantState, Pairing, Tournament},
};
use crate::{
    Error, Result, fair,
    live::{Clock, Command, InTournament, LiveGame, Opponent, Participant, Policy, shuffled_start},
    position::read_variant,
};

impl Tournament {
    pub(super) fn game_of(
        &self,
        pairing: &Pairing,
        id: String,
        (now, uptime): (u64, u64),
    ) -> Result<LiveGame> {
        let (regulations, opening) = (&self.regulations, self.opening_of(pairing)?);
        let players = pairing.players().ok_or_else(|| Error::invalid("a bye has no game"))?;
        let policy = Policy { lobby: true, rated: regulations.rated, ..Policy::against(Opponent::Friend) };
        let participants = players.map(|player| Participant::person(Some(self.name_of(player))));
        let mut live = LiveGame {
            id,
            created: now,
            clock: regulations.clock.map(Clock::new),
            members: players.map(|player| self.entrants[player].member.clone()),
            tournament: Some(InTournament {
                id: self.id.clone(),
                name: regulations.name.clone(),
                round: pairing.round,
                leg: (regulations.is_swiss() && regulations.cycles > 1).then_some(pairing.leg),
                opening: numbered_line(opening.start(), opening.turns()).ok().filter(|line| !line.is_empty()),
                rulings: Vec::new(),
            }),
            ..LiveGame::new(Game::new(*opening.position()), participants, policy)
        };
        live.restart_clock(uptime);
        self.withdrawal(pairing).map(|command| live.apply(command, uptime)).transpose()?;
        Ok(live)
    }

    /// All the boards of a round have the same, and so have the two games in which a pair swaps colours.
    fn opening_of(&self, pairing: &Pairing) -> Result<Game> {
        let (regulations, round) = (&self.regulations, pairing.round as usize - 1);
        let number = if regulations.is_swiss() {
            round * regulations.cycles.div_ceil(2) as usize + (pairing.leg as usize - 1) / 2
        } else {
            let cycle = rounds_a_cycle(self.entrants.len());
            round / cycle / 2 * cycle + round % cycle
        };
        let variant = read_variant(Some(&regulations.variant))?.unwrap_or_default();
        if let Some(text) = regulations.openings.iter().cycle().nth(number) {
            return read_opening(variant, text).map_err(Error::invalid);
        }
        if regulations.fair {
            return Ok(Game::new(fair::draw(&mut Rng::with_seed(self.seed.into()), number)));
        }
        let mut rng = Rng::with_seed(u64::from(self.seed) << 32 | number as u64);
        Ok(Game::new(shuffled_start(variant, &mut rng).unwrap_or_else(|| Position::start(variant))))
    }

    /// The games in play of those who have left, each with the command that ends it.
    pub fn withdrawals(&self) -> Vec<(String, Command)> {
        let ending = |pairing: &Pairing| Some((pairing.running_game()?.clone(), self.withdrawal(pairing)?));
        self.pairings.iter().filter_map(ending).collect()
    }

    fn withdrawal(&self, pairing: &Pairing) -> Option<Command> {
        let entrants = pairing.players()?.map(|player| &self.entrants[player]);
        let is_removed = |entrant: &Entrant| entrant.state == EntrantState::Removed;
        // An organiser must not escape a rated loss by removing their opponent, so that game goes on.
        let is_organisers = self.regulations.rated
            && pairing.game.is_some()
            && entrants.iter().filter_map(|entrant| entrant.account()).any(|id| self.is_organiser(id));
        let gone = entrants.map(|entrant| entrant.has_left() && !(is_organisers && is_removed(entrant)));
        let by_ruling = !is_organisers && entrants.into_iter().any(is_removed);
        gone.contains(&true).then_some(Command::Withdraw { gone, by_ruling })
    }

    /// A game's record, with all the tags from which the crosstable can be made again.
    pub fn tagged(&self, pairing: &Pairing, mut record: Record, site: &str) -> Record {
        let system = if self.regulations.is_swiss() { "swiss" } else { "tourn" };
        let bye = self.pairings.iter().find(|other| other.round == pairing.round && other.black.is_none());
        let mut tags = vec![("Site".into(), site.into()), ("EventType".into(), system.into())];
        tags.push(("EventCycles".into(), self.regulations.cycles.to_string()));
        tags.extend(bye.map(|bye| ("Bye".into(), self.name_of(bye.white))));
        for (color, player) in Color::ALL.into_iter().zip(pairing.players().into_iter().flatten()) {
            tags.push((color.to_string(), self.name_of(player)));
            tags.push((format!("{color}Elo"), self.entrants[player].rating.value.to_string()));
        }
        for (name, value) in tags {
            record.tags_mut().set(&name, &value).expect("these tags are not derived");
        }
        record
    }
}
