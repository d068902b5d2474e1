//! What is known of a game so far. Each position is searched without the turn that was played, since the
//! rest of the game tells best what that one was worth.

use avalanche_rules::{Game, Turn};

use crate::{Evaluation, Judgement, budget::Effort, candidate::Candidate};

pub(crate) struct Minimax<'a> {
    game: &'a Game,
    /// For each turn, the best other one, if there is any.
    pub alternatives: Vec<Option<Candidate>>,
    /// How the last position stands, and the best play from it.
    pub end: (Evaluation, Vec<Turn>),
    /// For each position, how it has been searched.
    pub efforts: Vec<Option<Effort>>,
}

impl<'a> Minimax<'a> {
    pub fn new(game: &'a Game) -> Minimax<'a> {
        let turns = game.turns().len();
        let end = (Evaluation { score: None, white_points: 0.5 }, Vec::new());
        Minimax { game, alternatives: vec![None; turns], end, efforts: vec![None; turns + 1] }
    }

    /// The turn played at a ply, with the best play after it: the game's own, for as long as that was best.
    pub fn played(&self, ply: usize, after: Evaluation, judgements: &[Judgement]) -> Candidate {
        let parting = ply + 1 + agreed(&judgements[ply + 1..]);
        let rest = match self.alternatives.get(parting) {
            Some(alternative) => alternative.as_ref().map_or(&[][..], |best| &best.turns),
            None => &self.end.1,
        };
        self.backed_up(ply, after, &[&self.game.turns()[ply + 1..parting], rest].concat())
    }

    fn backed_up(&self, ply: usize, after: Evaluation, onward: &[Turn]) -> Candidate {
        Candidate::backed_up(self.game.positions()[ply].side_to_move(), self.game.turns()[ply], after, onward)
    }

    /// Backs the values up from the end: an evaluation for each position, and a judgement of each turn.
    pub fn back_up(&self) -> (Vec<Evaluation>, Vec<Judgement>) {
        let (mut evaluations, mut judgements, mut after) = (vec![self.end.0], Vec::new(), self.end.0);
        for (ply, alternative) in self.alternatives.iter().enumerate().rev() {
            let played = self.backed_up(ply, after, &[]);
            let best = played.or_better(alternative.as_ref());
            judgements.push(played.judged_against(best));
            after = best.evaluation;
            evaluations.push(after);
        }
        evaluations.reverse();
        judgements.reverse();
        (evaluations, judgements)
    }

    /// The positions on which the losses of these turns rest, and that have had less than `effort`: the two
    /// beside each turn, and the one from which the value after it was backed up.
    pub fn too_shallow(
        &self,
        plies: impl Iterator<Item = usize>,
        judgements: &[Judgement],
        effort: Effort,
    ) -> Vec<usize> {
        let mut wanted = Vec::new();
        for ply in plies {
            for position in [ply, ply + 1, ply + 1 + agreed(&judgements[ply + 1..])] {
                if self.efforts[position] < Some(effort) && !wanted.contains(&position) {
                    wanted.push(position);
                }
            }
        }
        wanted
    }
}

/// How many of these turns in a row were the best.
fn agreed(judgements: &[Judgement]) -> usize {
    judgements.iter().take_while(|turn| turn.best == turn.turn).count()
}
