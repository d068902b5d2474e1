//! Reviews a game in stages: every position, then those that its marks rest on, then those of its decisive turn.

use std::fmt;

use avalanche_engine::{Control, Engine};
use avalanche_rules::{Game, GameResult, Turn};

use crate::{
    Budget, Evaluation, Judgement, Review, ReviewError,
    analyst::{Analyst, Searcher},
    budget::Effort,
    candidate::Candidate,
    decisive::Suspects,
    judgement::marked,
    minimax::Minimax,
    parallel,
};

/// The most positions that are searched for the sake of the decisive turn.
const DECISIVE_POSITIONS: usize = 10;

/// Judges games and turns with an engine. It empties the engine's table before each search.
pub struct Reviewer<'a> {
    analyst: Analyst<'a>,
    helpers: &'a mut [Engine],
}

impl fmt::Debug for Reviewer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reviewer").field("budget", &self.analyst.budget).finish_non_exhaustive()
    }
}

/// What a search of one position found.
enum Found {
    Alternative(Option<Candidate>),
    End((Evaluation, Vec<Turn>)),
}

/// Counts up to the number of turns, as the share of the work that is done.
struct Progress<'a> {
    report: &'a mut dyn FnMut(usize, usize),
    control: &'a Control,
    turns: usize,
    reported: usize,
    /// The searches made and those in hand, in budgets.
    spent: usize,
    planned: usize,
}

impl Progress<'_> {
    /// Nobody knows how much the later stages will ask for, so this allows for a usual game's.
    fn show(&mut self, in_hand: usize) {
        let usual = 4 * self.turns + 5 * Effort::Decisive as usize;
        let expected = usual.max(self.planned + self.planned / 8) + 1;
        self.reach(self.turns * (self.spent + in_hand) / expected);
    }

    fn reach(&mut self, done: usize) {
        while self.reported < done && !self.control.is_stopped() {
            self.reported += 1;
            (self.report)(self.reported, self.turns);
        }
    }
}

impl<'a> Reviewer<'a> {
    /// Stopping `control`, from any thread, ends the work with [`ReviewError::Stopped`].
    pub fn new(engine: &'a mut Engine, budget: Budget, control: &'a Control) -> Reviewer<'a> {
        Reviewer::of(Analyst { engine, budget, control })
    }

    pub(crate) fn of(analyst: Analyst<'a>) -> Reviewer<'a> {
        Reviewer { analyst, helpers: &mut [] }
    }

    /// Adds engines that search other positions at the same time, each on a thread of its own. If they are
    /// set up like the first, a review comes sooner and is the same.
    #[must_use]
    pub fn with_helpers(self, helpers: &'a mut [Engine]) -> Reviewer<'a> {
        Reviewer { helpers, ..self }
    }

    /// Judges every turn of a game. `progress` counts from 1 to the number of turns, and is told both.
    ///
    /// # Errors
    ///
    /// The control was stopped.
    pub fn review(&mut self, game: &Game, progress: impl FnMut(usize, usize)) -> Result<Review, ReviewError> {
        self.review_with_result(game, None, progress)
    }

    /// The same, for a game that may have ended off the board, as by resignation.
    ///
    /// # Errors
    ///
    /// The control was stopped.
    pub fn review_with_result(
        &mut self,
        game: &Game,
        result: Option<GameResult>,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<Review, ReviewError> {
        let (turns, result) = (game.turns().len(), game.outcome().map(|outcome| outcome.result()).or(result));
        let control = self.analyst.control;
        let mut progress =
            Progress { report: &mut progress, control, turns, reported: 0, spent: 0, planned: 0 };
        let mut known = Minimax::new(game);
        let (mut wanted, mut effort): (Vec<usize>, _) = ((0..=turns).collect(), Effort::Scan);
        let (mut spare, mut first_suspect) = (DECISIVE_POSITIONS, None);
        // A deeper search can move a mark to another turn, which then needs one too.
        let mut review = loop {
            self.search(game, &wanted, effort, &mut known, &mut progress)?;
            let (evaluations, judgements) = known.back_up();
            (wanted, effort) =
                (known.too_shallow(marked(&judgements), &judgements, Effort::Marked), Effort::Marked);
            if !wanted.is_empty() {
                continue;
            }
            let suspects = Suspects::of(&evaluations, &judgements, result);
            first_suspect = first_suspect.or(suspects.leaders().next());
            // The leader goes first and alone: its search may show that the others do not matter.
            let unsettled = (suspects.leaders())
                .map(|ply| known.too_shallow([ply].into_iter(), &judgements, Effort::Decisive))
                .find(|positions| !positions.is_empty());
            match unsettled.filter(|positions| positions.len() <= spare) {
                Some(positions) => {
                    (spare, wanted, effort) = (spare - positions.len(), positions, Effort::Decisive)
                }
                None => break Review { decisive: suspects.verdict(first_suspect), evaluations, judgements },
            }
        };
        self.explain(game, &known, &mut review, &mut progress)?;
        progress.reach(turns);
        if control.is_stopped() { Err(ReviewError::Stopped) } else { Ok(review) }
    }

    /// Judges one turn in the last position of a game, as deeply as a review judges a marked one.
    ///
    /// # Errors
    ///
    /// The control was stopped, the game is over, or the turn is not legal.
    pub fn judge(&mut self, game: &Game, turn: Turn) -> Result<Judgement, ReviewError> {
        let played = self.analyst.try_turn(game, turn, Effort::Marked)?;
        let alternative = self.analyst.alternative(game, turn, Effort::Marked)?;
        let best = played.or_better(alternative.as_ref());
        let mistake = self.analyst.explain(game, &played, best, Effort::Marked)?;
        Ok(Judgement { mistake, ..played.judged_against(best) })
    }

    fn search(
        &mut self,
        game: &Game,
        plies: &[usize],
        effort: Effort,
        known: &mut Minimax,
        progress: &mut Progress,
    ) -> Result<(), ReviewError> {
        let found = self.ask(game, plies, effort as usize, progress, |analyst, before, ply| {
            match game.turns().get(ply) {
                Some(&played) => analyst.alternative(before, played, effort).map(Found::Alternative),
                None => analyst.evaluate(before, effort).map(Found::End),
            }
        })?;
        for (&ply, found) in plies.iter().zip(found) {
            known.efforts[ply] = Some(effort);
            match found {
                Found::Alternative(alternative) => known.alternatives[ply] = alternative,
                Found::End(end) => known.end = end,
            }
        }
        Ok(())
    }

    fn explain(
        &mut self,
        game: &Game,
        known: &Minimax,
        review: &mut Review,
        progress: &mut Progress,
    ) -> Result<(), ReviewError> {
        let plies: Vec<usize> = marked(&review.judgements).collect();
        let mistakes =
            self.ask(game, &plies, Effort::Marked as usize / 2, progress, |analyst, before, ply| {
                let played = known.played(ply, review.evaluations[ply + 1], &review.judgements);
                let best = played.or_better(known.alternatives[ply].as_ref());
                analyst.explain(before, &played, best, known.efforts[ply].unwrap_or(Effort::Marked))
            })?;
        for (ply, mistake) in plies.into_iter().zip(mistakes) {
            review.judgements[ply].mistake = mistake;
        }
        Ok(())
    }

    /// Asks a question of the game as it stood at each of these plies. Each costs about `cost` budgets.
    fn ask<A: Send + Sync>(
        &mut self,
        game: &Game,
        plies: &[usize],
        cost: usize,
        progress: &mut Progress,
        question: impl Fn(&mut Analyst, &Game, usize) -> Result<A, ReviewError> + Sync,
    ) -> Result<Vec<A>, ReviewError> {
        let Analyst { budget, control, .. } = self.analyst;
        let answer = |engine: &mut (dyn Searcher + 'static), &ply: &usize| {
            if control.is_stopped() {
                return Err(ReviewError::Stopped);
            }
            let mut before = game.clone();
            before.truncate(ply);
            question(&mut Analyst { engine, budget, control }, &before, ply)
        };
        progress.planned += plies.len() * cost;
        let answers = parallel::share(self.analyst.engine, self.helpers, plies, answer, |done| {
            progress.show(done * cost)
        });
        progress.spent = progress.planned;
        answers.into_iter().collect()
    }
}
