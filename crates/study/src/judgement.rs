use std::fmt;

use avalanche_records::Nag;
use avalanche_rules::{Color, Turn};

use crate::{Blame, FaultReason};

/// How bad a turn was, by the winning chances that it lost. It displays as `blunder`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mark {
    /// `?!`
    Inaccuracy,
    /// `?`
    Mistake,
    /// `??`
    Blunder,
}

impl Mark {
    /// From the mildest to the worst.
    pub const ALL: [Mark; 3] = [Mark::Inaccuracy, Mark::Mistake, Mark::Blunder];

    /// The least loss that earns this mark, in expected points. A later release may tune it.
    pub const fn threshold(self) -> f64 {
        match self {
            Mark::Inaccuracy => 0.06,
            Mark::Mistake => 0.12,
            Mark::Blunder => 0.2,
        }
    }

    /// The mark for a loss of expected points, if it earns one.
    pub fn for_loss(loss: f64) -> Option<Mark> {
        Mark::ALL.into_iter().rfind(|mark| loss >= mark.threshold())
    }

    /// The glyph in PGN.
    pub const fn nag(self) -> Nag {
        match self {
            Mark::Inaccuracy => Nag::DUBIOUS,
            Mark::Mistake => Nag::MISTAKE,
            Mark::Blunder => Nag::BLUNDER,
        }
    }

    /// `inaccuracy`, `mistake` or `blunder`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Mark::Inaccuracy => "inaccuracy",
            Mark::Mistake => "mistake",
            Mark::Blunder => "blunder",
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// What was wrong with a turn, and what to play instead.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// How bad it was.
    pub mark: Mark,
    /// Which step was at fault.
    pub blame: Blame,
    /// The better turn, and the play that would follow. It keeps the steps before the one at fault.
    pub better: Vec<Turn>,
    /// A sentence with no full stop, such as `Nf3 was right; push h6 instead of e6`.
    pub advice: String,
    /// The best play after the turn. It is empty where the turn ended the game.
    pub refutation: Vec<Turn>,
    /// What goes wrong, where the lines show it.
    pub reason: Option<FaultReason>,
}

/// The engine's opinion of one turn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Judgement {
    /// Who played it.
    pub side: Color,
    /// What was played.
    pub turn: Turn,
    /// What the engine would have played.
    pub best: Turn,
    /// The expected points that it gave away, from 0 to 1.
    pub loss: f64,
    /// What was wrong with it, if it lost enough for a mark.
    pub mistake: Option<Mistake>,
}

/// How fast accuracy falls with the loss: a blunder scores 40 at best.
const ACCURACY_DECAY: f64 = 4.6;

impl Judgement {
    /// From 100 for a turn that lost nothing to 1 for one that turned a win into a loss.
    pub fn accuracy(&self) -> f64 {
        100.0 * (-ACCURACY_DECAY * self.loss).exp()
    }
}

/// The plies of the turns that lost enough for a mark.
pub(crate) fn marked(judgements: &[Judgement]) -> impl Iterator<Item = usize> {
    (0..judgements.len()).filter(|&ply| Mark::for_loss(judgements[ply].loss).is_some())
}
