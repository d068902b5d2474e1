//! What the search has proved of a problem, in a word and in sentences.

use crate::{Genre, Problem, Stipulation};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Sound,
    /// It has more solutions than are intended.
    Cooked,
    /// It can be done in fewer moves.
    Short,
    /// It has some, but fewer than are intended.
    TooFew,
    NoSolution,
    Unknown,
}

impl Verdict {
    /// Its name in JSON.
    pub fn as_str(self) -> &'static str {
        match self {
            Verdict::Sound => "sound",
            Verdict::Cooked => "cooked",
            Verdict::Short => "short",
            Verdict::TooFew => "too-few",
            Verdict::NoSolution => "no-solution",
            Verdict::Unknown => "unknown",
        }
    }
}

/// Why something is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Time,
    Solutions(usize),
    Lines(usize),
}

impl Limit {
    /// Its name in JSON.
    pub fn as_str(self) -> &'static str {
        match self {
            Limit::Time => "time",
            Limit::Solutions(_) => "solutions",
            Limit::Lines(_) => "lines",
        }
    }
}

pub(crate) struct Findings {
    stipulation: Stipulation,
    intended: usize,
    /// It is help play with the colours swapped, which a FEN's idle `w` gives by mistake.
    is_reversed: bool,
    /// The solutions that differ in more than their pushes.
    pub distinct: usize,
    pub with_pushes: usize,
    /// Whether every solution is found.
    pub complete: bool,
    pub shortest: Option<Stipulation>,
    /// The longest length that has been searched to its end.
    pub searched: Option<Stipulation>,
    /// They are not known unless the whole solution is written.
    pub duals: Option<usize>,
    pub limit: Option<Limit>,
}

impl Findings {
    pub fn new(problem: &Problem) -> Findings {
        Findings {
            stipulation: problem.stipulation,
            intended: problem.intended,
            is_reversed: problem.stipulation.genre == Genre::Help
                && problem.position.side_to_move() != problem.stipulation.usual_beginner(),
            distinct: 0,
            with_pushes: 0,
            complete: false,
            shortest: None,
            searched: None,
            duals: None,
            limit: None,
        }
    }

    pub fn verdict(&self) -> (Verdict, String) {
        let (found, intended) = (self.found(), self.intended);
        let (verdict, sentence) = match self.shortest.filter(|&shortest| shortest != self.stipulation) {
            Some(shortest) => (Verdict::Short, format!("Short: there is a solution in {shortest}.")),
            None if self.distinct > intended && intended > 1 => {
                (Verdict::Cooked, format!("Cooked: {found}, where {intended} are intended."))
            }
            None if self.distinct > intended => (Verdict::Cooked, format!("Cooked: {found}.")),
            None if self.complete && self.distinct == 0 && self.is_reversed => {
                let usual = self.stipulation.usual_beginner();
                let hint = format!("{} begins here, though {usual} usually does", !usual);
                (Verdict::NoSolution, format!("No solution. {hint}."))
            }
            None if self.complete && self.distinct == 0 => (Verdict::NoSolution, "No solution.".into()),
            None if self.complete && self.distinct < intended => {
                (Verdict::TooFew, format!("Too few: {found}, where {intended} are intended."))
            }
            None if self.complete && self.limit != Some(Limit::Time) => {
                (Verdict::Sound, format!("Sound: {found}{}.", self.remarks()))
            }
            None if self.distinct > 0 => (Verdict::Unknown, format!("Unknown: {found}.")),
            None => {
                let known = self
                    .searched
                    .map(|length| format!("there is no solution in {length}, but may be a longer one"));
                (Verdict::Unknown, format!("Unknown: {}.", known.as_deref().unwrap_or("nothing is proved")))
            }
        };
        let left_out = match self.limit {
            None => String::new(),
            Some(Limit::Time) if self.complete => " Time ran out before all the play was listed.".into(),
            Some(Limit::Time) => " Time ran out.".into(),
            Some(Limit::Solutions(most)) => {
                format!(" The search stops at {most} solutions, with each push counted.")
            }
            Some(Limit::Lines(most)) => format!(" The play is cut at {}.", counted(most, "line")),
        };
        (verdict, sentence + &left_out)
    }

    fn found(&self) -> String {
        let noun = if self.stipulation.genre == Genre::Help { "solution" } else { "key" };
        format!("{}{}", if self.complete { "" } else { "at least " }, counted(self.distinct, noun))
    }

    fn remarks(&self) -> String {
        let ways =
            (self.with_pushes > self.distinct).then(|| format!(", with {} ways to push", self.with_pushes));
        let duals = self.duals.map(|duals| match duals {
            0 => ", and no dual".into(),
            _ => format!(", and a dual in {}", counted(duals, "line")),
        });
        ways.unwrap_or_default() + &duals.unwrap_or_default()
    }
}

fn counted(count: usize, noun: &str) -> String {
    if count == 1 { format!("one {noun}") } else { format!("{count} {noun}s") }
}
