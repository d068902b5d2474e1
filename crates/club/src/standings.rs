//! Standings, with the tie-breaks of FIDE's handbook, C.07. Each game of a pairing counts as one of FIDE's rounds.

use std::{cmp::Reverse, collections::BTreeMap};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    RoundRobin,
    Swiss,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TieBreak {
    DirectEncounter,
    SonnebornBerger,
    Wins,
    BuchholzCut1,
    Buchholz,
}

/// A game, or a Swiss's bye in the place of one.
#[derive(Clone, Copy, Debug)]
pub struct Encounter {
    pub round: u32,
    pub white: usize,
    pub black: Option<usize>,
    /// White's and Black's, once it has ended.
    pub half_points: Option<[u32; 2]>,
    pub is_forfeit: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Placing {
    pub player: usize,
    /// From 1. Those whom no tie-break parts share theirs.
    pub place: usize,
    pub points: f64,
    /// As [`System::tie_breaks`] lists them.
    pub tie_breaks: [f64; 3],
}

impl System {
    pub fn tie_breaks(self) -> [TieBreak; 3] {
        match self {
            System::RoundRobin => [TieBreak::DirectEncounter, TieBreak::SonnebornBerger, TieBreak::Wins],
            System::Swiss => [TieBreak::BuchholzCut1, TieBreak::Buchholz, TieBreak::SonnebornBerger],
        }
    }
}

impl TieBreak {
    /// FIDE's code for it, and its name.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            TieBreak::DirectEncounter => ("DE", "Direct encounter"),
            TieBreak::SonnebornBerger => ("SB", "Sonneborn-Berger"),
            TieBreak::Wins => ("WIN", "Wins"),
            TieBreak::BuchholzCut1 => ("BH-C1", "Buchholz Cut-1"),
            TieBreak::Buchholz => ("BH", "Buchholz"),
        }
    }
}

/// The best first, and those who share a place in the order of their indices.
pub fn standings(system: System, players: usize, encounters: &[Encounter]) -> Vec<Placing> {
    let cards = Cards::new(system, players, encounters);
    let mut order: Vec<usize> = (0..players).collect();
    order.sort_by_key(|&player| Reverse(cards.scores[player]));
    let mut placings: Vec<Placing> = Vec::new();
    for tied in order.chunk_by(|&one, &other| cards.scores[one] == cards.scores[other]) {
        let key = |&player: &usize| system.tie_breaks().map(|tie_break| cards.value(tie_break, player, tied));
        let mut keyed: Vec<_> = tied.iter().map(|player| (Reverse(key(player)), *player)).collect();
        keyed.sort();
        for equals in keyed.chunk_by(|one, other| one.0 == other.0) {
            let place = placings.len() + 1;
            placings.extend(equals.iter().map(|(Reverse(values), player)| Placing {
                player: *player,
                place,
                points: f64::from(cards.scores[*player]) / 2.0,
                tie_breaks: values.each_ref().map(|quarters| f64::from(quarters[0]) / 4.0),
            }));
        }
    }
    placings
}

/// One of a player's rounds.
#[derive(Clone, Copy)]
struct Line {
    /// None where a Swiss round was not played.
    opponent: Option<usize>,
    half_points: u32,
    is_paired: bool,
}

impl Line {
    /// A loss by forfeit, or a round that they sat out.
    fn is_voluntarily_unplayed(&self) -> bool {
        self.opponent.is_none() && self.half_points == 0
    }
}

struct Cards {
    lines: Vec<Vec<Line>>,
    /// In half points.
    scores: Vec<u32>,
    /// What each is worth to their opponents: the rounds that they sat out at the end count as draws.
    adjusted: Vec<u32>,
}

impl Cards {
    fn new(system: System, players: usize, encounters: &[Encounter]) -> Cards {
        let mut rounds: BTreeMap<u32, Vec<&Encounter>> = BTreeMap::new();
        encounters.iter().for_each(|encounter| rounds.entry(encounter.round).or_default().push(encounter));
        let mut lines = vec![Vec::new(); players];
        for round in rounds.values() {
            let mut games = vec![0; players];
            for &&Encounter { white, black, half_points, is_forfeit, .. } in round {
                for (side, player, opponent) in [(0, Some(white), black), (1, black, Some(white))] {
                    let Some(player) = player else { continue };
                    // Where the pairings are fixed beforehand, a forfeit counts as any game does.
                    let opponent = opponent.filter(|_| !is_forfeit || system == System::RoundRobin);
                    games[player] += 1;
                    lines[player].extend(half_points.map(|both| Line {
                        opponent,
                        half_points: both[side],
                        is_paired: true,
                    }));
                }
            }
            let missed = games.iter().copied().max().filter(|_| system == System::Swiss).unwrap_or(0);
            for (lines, _) in lines.iter_mut().zip(games).filter(|&(_, games)| games == 0) {
                lines.extend(vec![Line { opponent: None, half_points: 0, is_paired: false }; missed]);
            }
        }
        let score = |lines: &Vec<Line>| lines.iter().map(|line| line.half_points).sum::<u32>();
        let adjusted = |lines: &Vec<Line>| {
            let last = lines.iter().rev().take_while(|line| line.is_voluntarily_unplayed());
            score(lines) + last.filter(|line| !line.is_paired).count() as u32
        };
        Cards {
            scores: lines.iter().map(score).collect(),
            adjusted: lines.iter().map(adjusted).collect(),
            lines,
        }
    }

    /// In quarter points. Only a direct encounter has more values than one.
    fn value(&self, tie_break: TieBreak, player: usize, tied: &[usize]) -> Vec<u32> {
        let lines = || self.lines[player].iter();
        // An unplayed round is one against a dummy who has the player's own score.
        let worth =
            |line: &Line| line.opponent.map_or(self.scores[player], |opponent| self.adjusted[opponent]);
        let buchholz = lines().map(worth).sum::<u32>();
        vec![match tie_break {
            TieBreak::DirectEncounter => return self.direct_encounter(player, tied),
            TieBreak::SonnebornBerger => lines().map(|line| worth(line) * line.half_points).sum(),
            TieBreak::Wins => 4 * lines().filter(|line| line.half_points == 2).count() as u32,
            TieBreak::Buchholz => 2 * buchholz,
            TieBreak::BuchholzCut1 => {
                let cut = lines().min_by_key(|line| (!line.is_voluntarily_unplayed(), worth(line)));
                2 * (buchholz - cut.map_or(0, worth))
            }
        }]
    }

    /// The player's score among the tied, and then among those who are still tied, for as long as that parts any.
    /// It is 0 unless all of them have met equally often.
    fn direct_encounter(&self, player: usize, tied: &[usize]) -> Vec<u32> {
        let against = |one: usize, other: usize| {
            self.lines[one].iter().filter(move |line| line.opponent == Some(other))
        };
        let mut meetings = (0..tied.len())
            .flat_map(|one| (0..one).map(move |other| (one, other)))
            .map(|(one, other)| against(tied[one], tied[other]).count());
        let first = meetings.next();
        if first.is_none() || meetings.any(|count| Some(count) != first) {
            return vec![0];
        }
        let score = |one| {
            2 * tied.iter().flat_map(|&other| against(one, other)).map(|line| line.half_points).sum::<u32>()
        };
        let own = score(player);
        let still: Vec<usize> = tied.iter().copied().filter(|&other| score(other) == own).collect();
        let rest = if still.len() < tied.len() { self.direct_encounter(player, &still) } else { Vec::new() };
        [own].into_iter().chain(rest).collect()
    }
}
