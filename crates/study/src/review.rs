use avalanche_rules::Color;

use crate::{Decisive, Evaluation, Judgement, Mark};

/// The engine's opinion of a whole game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// One for the start, and then one for the position after each turn.
    pub evaluations: Vec<Evaluation>,
    /// One for each turn.
    pub judgements: Vec<Judgement>,
    /// The turn that best explains the result, if any turn earned a mark.
    pub decisive: Option<Decisive>,
}

impl Review {
    fn turns_of(&self, side: Color) -> impl Iterator<Item = &Judgement> {
        self.judgements.iter().filter(move |judgement| judgement.side == side)
    }

    /// How well a side played, from 1 to 100. There is none for a side that played no turn.
    ///
    /// It lies halfway between the arithmetic and the harmonic mean of the turns' accuracies, so that one
    /// ruinous turn is not hidden by many easy ones.
    pub fn accuracy(&self, side: Color) -> Option<f64> {
        let accuracies = || self.turns_of(side).map(Judgement::accuracy);
        let count = accuracies().count() as f64;
        let arithmetic = accuracies().sum::<f64>() / count;
        let harmonic = count / accuracies().map(f64::recip).sum::<f64>();
        (count > 0.0).then_some(f64::midpoint(arithmetic, harmonic))
    }

    /// How many of a side's turns earned a mark.
    pub fn count(&self, side: Color, mark: Mark) -> usize {
        self.turns_of(side)
            .filter(|judgement| judgement.mistake.as_ref().is_some_and(|own| own.mark == mark))
            .count()
    }
}
