//! Each stipulation straight from its definition, with the rules' checked play and nothing else.

use avalanche_problems::{Genre, Goal, Stipulation};
use avalanche_rules::{Position, Turn, raw::RawAfterMove};

#[derive(Clone, Copy)]
pub struct Brute {
    pub stipulation: Stipulation,
    /// Nobody pushes.
    pub is_orthodox: bool,
}

impl Brute {
    pub fn new(stipulation: Stipulation) -> Brute {
        Brute { stipulation, is_orthodox: false }
    }

    pub fn turns(self, position: &Position) -> Vec<(Turn, Position)> {
        if self.is_orthodox {
            let play =
                |mv| (Turn::new(None, mv, None), position.play_move(mv).unwrap().finish_unchecked(None));
            return position.legal_moves().into_iter().map(play).collect();
        }
        let safe = position
            .legal_turns()
            .into_iter()
            .filter(|&turn| turn.mv().is_some() && !position.loses_at_once(turn));
        safe.map(|turn| (turn, position.play(turn).unwrap())).collect()
    }

    fn is_goal(self, position: &Position) -> bool {
        match self.stipulation.goal {
            Goal::Mate => position.is_check() && self.turns(position).is_empty(),
            Goal::Stalemate => {
                !position.is_check() && position.legal_turns().iter().all(|turn| turn.mv().is_none())
            }
        }
    }

    /// The turns that force the goal within so many moves.
    pub fn keys(self, position: &Position, moves: u32) -> impl Iterator<Item = Turn> {
        let turns = if moves == 0 { Vec::new() } else { self.turns(position) };
        turns.into_iter().filter(move |(_, next)| self.is_defenceless(next, moves - 1)).map(|(turn, _)| turn)
    }

    fn is_defenceless(self, position: &Position, moves: u32) -> bool {
        let is_direct = self.stipulation.genre == Genre::Direct;
        if is_direct && (self.is_goal(position) || moves == 0) {
            return self.is_goal(position);
        }
        let can_choose_stalemate =
            !position.is_check() && position.legal_turns().iter().any(|turn| turn.mv().is_none());
        let defences = self.turns(position);
        let is_met = |next| !is_direct && self.is_goal(next) || self.keys(next, moves).next().is_some();
        !(defences.is_empty() || self.stipulation.goal == Goal::Mate && can_choose_stalemate)
            && defences.iter().all(|(_, next)| is_met(next))
    }

    pub fn lines(self, position: &Position, plies: u32) -> Vec<Vec<Turn>> {
        if plies == 0 {
            return vec![Vec::new(); self.is_goal(position).into()];
        }
        let continued = |(turn, next)| {
            self.lines(&next, plies - 1).into_iter().map(move |rest| [vec![turn], rest].concat())
        };
        self.turns(position).into_iter().flat_map(continued).collect()
    }

    pub fn solutions(self, position: &Position) -> Vec<Vec<Turn>> {
        match self.stipulation.genre {
            Genre::Help => self.lines(position, self.stipulation.plies()),
            _ => self.keys(position, self.stipulation.moves()).map(|key| vec![key]).collect(),
        }
    }
}
