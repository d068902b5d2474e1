//! A tournament as anyone sees it.

use avalanche_club::{Encounter, System, standings};

use super::{
    regulations::Regulations,
    state::{EntrantState, Pairing, PastRuling, Tournament, TournamentStatus},
};
use crate::live::{DOUBLE_FORFEIT, Ruling, ShownRating};

answers! {
    #[cfg_attr(test, ts(rename = "Tournament"))]
    pub struct TournamentView {
        pub id: String,
        #[serde(flatten)]
        pub regulations: Regulations,
        pub organiser: Option<String>,
        pub status: TournamentStatus,
        pub created: u64,
        pub revision: u64,
        pub most_players: usize,
        /// The first that has not ended, or else the last that has. It is 0 before the start.
        pub round: u32,
        pub last_round: u32,
        /// Why it did not start on time, or ended early.
        pub remark: Option<String>,
        /// Those who have not answered.
        pub invited: Vec<String>,
        pub tie_breaks: Vec<TieBreakName>,
        pub standings: Vec<Placing>,
        /// Those that have begun.
        pub games: Vec<TournamentGame>,
        /// Those that are paired, and have not.
        pub upcoming: Vec<TournamentGame>,
        pub byes: Vec<Bye>,
        pub rulings: Vec<RulingView>,
    }

    pub struct TieBreakName {
        pub code: String,
        pub name: String,
    }

    pub struct Placing {
        pub place: usize,
        pub name: String,
        pub points: f64,
        pub tie_breaks: Vec<f64>,
        pub rating: ShownRating,
        pub bot: bool,
        pub state: EntrantState,
    }

    pub struct TournamentGame {
        pub id: Option<String>,
        pub round: u32,
        pub white: String,
        pub black: String,
        /// As a game's, or `0-0` where both lose.
        pub result: String,
        /// Whether it ended before both had played.
        pub forfeit: bool,
    }

    pub struct Bye {
        pub round: u32,
        pub name: String,
        pub points: u32,
    }

    pub struct RulingView {
        #[serde(flatten)]
        pub ruling: Ruling,
        pub game: Option<String>,
        pub player: Option<String>,
        /// The decision in words.
        pub text: String,
    }

    pub struct RunningBoard {
        pub id: String,
        pub fen: String,
    }

    /// What its page asks for, again and again.
    pub struct TournamentScreen {
        /// Null while the page has this revision.
        pub tournament: Option<TournamentView>,
        pub boards: Vec<RunningBoard>,
        /// Milliseconds until it starts, or until the next game does.
        pub next_ms: Option<u64>,
    }

    pub struct ListedTournament {
        pub id: String,
        #[serde(flatten)]
        pub regulations: Regulations,
        pub status: TournamentStatus,
        pub players: usize,
        /// For one that is over, when it ended.
        pub changed: u64,
        /// Whether the caller organises it, plays in it or is invited.
        pub mine: bool,
    }
}

impl Tournament {
    pub fn view(&self) -> TournamentView {
        let tie_breaks =
            System::from(self.regulations.system).tie_breaks().map(|tie_break| tie_break.names());
        let (games, upcoming) = self
            .pairings
            .iter()
            .filter_map(|pairing| self.game_view(pairing))
            .partition(|game| game.id.is_some());
        let byes = self.pairings.iter().filter(|pairing| pairing.black.is_none() && pairing.leg == 1);
        let invited =
            (0..self.entrants.len()).filter(|&player| self.entrants[player].state == EntrantState::Invited);
        let standings = self.standings();
        TournamentView {
            id: self.id.clone(),
            regulations: self.regulations.clone(),
            organiser: self.organiser.as_ref().map(|(_, name)| name.clone()),
            status: self.status,
            created: self.created,
            revision: self.revision,
            most_players: self.regulations.most_players(),
            round: self.current_round().unwrap_or(self.rounds_paired()),
            last_round: self.regulations.rounds_for(standings.len()),
            remark: self.remark.clone(),
            invited: invited.map(|player| self.name_of(player)).collect(),
            tie_breaks: tie_breaks
                .map(|(code, name)| TieBreakName { code: code.into(), name: name.into() })
                .into(),
            standings,
            games,
            upcoming,
            byes: byes
                .map(|bye| Bye {
                    round: bye.round,
                    name: self.name_of(bye.white),
                    points: self.regulations.cycles,
                })
                .collect(),
            rulings: self.rulings.iter().map(|past| self.ruling_view(past)).collect(),
        }
    }

    pub fn standings(&self) -> Vec<Placing> {
        let begun =
            self.pairings.iter().filter(|pairing| self.regulations.is_swiss() || pairing.game.is_some());
        let encounters: Vec<Encounter> = begun.map(Pairing::encounter).collect();
        let placings =
            standings(self.regulations.system.into(), self.entrants.len(), &encounters).into_iter();
        let has_started = self.status != TournamentStatus::Open;
        let placing = |placing: avalanche_club::Placing| {
            let entrant = &self.entrants[placing.player];
            (has_started || entrant.state == EntrantState::Playing).then(|| Placing {
                place: placing.place,
                name: self.name_of(placing.player),
                points: placing.points,
                tie_breaks: placing.tie_breaks.into(),
                rating: entrant.rating,
                bot: entrant.member.as_ref().is_some_and(|member| member.is_bot),
                state: entrant.state,
            })
        };
        placings.filter_map(placing).collect()
    }

    fn game_view(&self, pairing: &Pairing) -> Option<TournamentGame> {
        let [white, black] = pairing.players()?.map(|player| self.name_of(player));
        let result = match pairing.score.map(|score| score.half_points) {
            None => "*",
            Some([2, _]) => "1-0",
            Some([_, 2]) => "0-1",
            Some([1, _]) => "1/2-1/2",
            Some(_) => DOUBLE_FORFEIT,
        };
        let (id, forfeit) = (pairing.game.clone(), pairing.score.is_some_and(|score| score.is_forfeit));
        Some(TournamentGame { id, round: pairing.round, white, black, result: result.into(), forfeit })
    }

    pub fn ruling_view(&self, PastRuling { ruling, game, player }: &PastRuling) -> RulingView {
        let player = player.as_ref().map(|(_, name)| name.clone());
        let pairing = self.pairings.iter().find(|pairing| game.is_some() && pairing.game == *game);
        let names = pairing.and_then(Pairing::players).map(|both| both.map(|player| self.name_of(player)));
        let decision = ruling.decision.describe(|color| match (color, &names) {
            (Some(color), Some(names)) => names[color.index()].clone(),
            _ => player.clone().unwrap_or_else(|| "A former member".into()),
        });
        let place = pairing
            .zip(names)
            .map(|(pairing, [white, black])| format!("Round {}, {white} – {black}: ", pairing.round));
        RulingView {
            ruling: ruling.clone(),
            game: game.clone(),
            player,
            text: place.unwrap_or_default() + &decision,
        }
    }
}
