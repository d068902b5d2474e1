//! All that is known of a tournament.

use avalanche_club::Encounter;
use avalanche_rules::GameResult;

use super::regulations::Regulations;
use crate::{
    Cause, Result,
    live::{LiveGame, Member, Ruling, ShownRating},
};

unit_enums! {
    pub enum TournamentStatus { Open, Playing, Over }

    pub enum EntrantState {
        Invited,
        Playing,
        /// Left out of a Swiss for missing games, until they say that they are back.
        Absent,
        Withdrawn,
        Removed,
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tournament {
    pub id: String,
    /// An account's id and name, until it is deleted.
    pub organiser: Option<(u64, String)>,
    pub regulations: Regulations,
    pub status: TournamentStatus,
    pub created: u64,
    /// Why it did not start on time, or ended early.
    pub remark: Option<String>,
    /// For the starting arrays of 960.
    pub seed: u32,
    /// From the start, only those who play, in the order of their seeding.
    pub entrants: Vec<Entrant>,
    /// In the order of the rounds. The games of one pairing follow each other.
    pub pairings: Vec<Pairing>,
    pub rulings: Vec<PastRuling>,
    pub revision: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entrant {
    /// As the account is now, until it is deleted.
    pub member: Option<Member>,
    /// As it was at the start.
    pub rating: ShownRating,
    pub state: EntrantState,
}

/// One game, or a bye in the place of one. Players go by their place among the entrants.
#[derive(Clone, Debug, PartialEq)]
pub struct Pairing {
    pub round: u32,
    /// From 1, among the games of these two in this round.
    pub leg: u32,
    pub white: usize,
    pub black: Option<usize>,
    /// Its id, once it has begun.
    pub game: Option<String>,
    pub score: Option<Score>,
}

stored! {
    /// How a game has ended.
    #[derive(Copy)]
    pub struct Score {
        /// White's and Black's.
        pub half_points: [u32; 2],
        /// Whether it ended before both had played.
        pub is_forfeit: bool,
        /// Whether its loser never came.
        pub is_no_show: bool,
        /// It is 0 where nobody waited for the game, so that no pause follows.
        pub ended: u64,
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct PastRuling {
    pub ruling: Ruling,
    pub game: Option<String>,
    /// The id and the name of the account that it removes.
    pub player: Option<(u64, String)>,
}

impl Score {
    pub(super) const BYE: Score =
        Score { half_points: [2, 0], is_forfeit: true, is_no_show: false, ended: 0 };

    pub fn of(live: &LiveGame, ended: u64) -> Option<Score> {
        let half_points = match live.result().map(GameResult::winner) {
            Some(Some(winner)) => winner.pick([2, 0], [0, 2]),
            Some(None) => [1, 1],
            None => [0, 0],
        };
        let (is_forfeit, is_no_show) =
            (live.verdict.is_some() && !live.both_have_played(), live.is_no_show());
        live.is_over().then_some(Score { half_points, is_forfeit, is_no_show, ended })
    }
}

impl Entrant {
    pub fn account(&self) -> Option<u64> {
        self.member.as_ref().map(|member| member.id)
    }

    pub fn has_left(&self) -> bool {
        matches!(self.state, EntrantState::Withdrawn | EntrantState::Removed)
    }
}

impl Pairing {
    pub(super) fn players(&self) -> Option<[usize; 2]> {
        self.black.map(|black| [self.white, black])
    }

    /// 0 for White, and 1 for Black.
    pub(super) fn side_of(&self, player: usize) -> Option<usize> {
        [Some(self.white), self.black].into_iter().position(|seat| seat == Some(player))
    }

    pub(super) fn running_game(&self) -> Option<&String> {
        self.game.as_ref().filter(|_| self.score.is_none())
    }

    pub(super) fn encounter(&self) -> Encounter {
        let &Pairing { round, white, black, score, .. } = self;
        let is_forfeit = score.is_some_and(|score| score.is_forfeit);
        Encounter { round, white, black, half_points: score.map(|score| score.half_points), is_forfeit }
    }
}

impl Tournament {
    pub fn new(
        id: String,
        organiser: (u64, String),
        regulations: Regulations,
        seed: u32,
        now: u64,
    ) -> Tournament {
        Tournament {
            id,
            organiser: Some(organiser),
            regulations,
            status: TournamentStatus::Open,
            created: now,
            remark: None,
            seed,
            entrants: Vec::new(),
            pairings: Vec::new(),
            rulings: Vec::new(),
            revision: 0,
        }
    }

    pub fn is_organiser(&self, account: u64) -> bool {
        self.organiser.as_ref().is_some_and(|&(id, _)| id == account)
    }

    pub fn entrant(&self, account: u64) -> Option<&Entrant> {
        self.entrants.iter().find(|entrant| entrant.account() == Some(account))
    }

    /// A deleted account's has a space, so it is nobody else's.
    pub fn name_of(&self, player: usize) -> String {
        let member = self.entrants[player].member.as_ref();
        member.map_or_else(|| format!("Former member {}", player + 1), |member| member.name.clone())
    }

    pub fn has_game(&self, id: &str) -> bool {
        self.pairings.iter().any(|pairing| pairing.game.as_deref() == Some(id))
    }

    pub fn expect_open(&self) -> Result<()> {
        match self.status {
            TournamentStatus::Open => Ok(()),
            TournamentStatus::Playing => Err(Cause::Conflict.error("the tournament has started")),
            TournamentStatus::Over => Err(Cause::Conflict.error("the tournament is over")),
        }
    }
}
