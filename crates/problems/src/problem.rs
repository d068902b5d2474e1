//! One position with its stipulation.

use avalanche_rules::{Color, Position};

use crate::Stipulation;

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// The author, the source and the title, as they were typed.
    pub heading: Vec<String>,
    /// Its letter and its changes, as in `b) wKc6->c7`, if it has twins.
    pub twin: Option<String>,
    pub(crate) position: Position,
    pub stipulation: Stipulation,
    /// How many solutions the composer means it to have.
    pub intended: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{checked} is in check, and {} is to move", !*checked)]
pub struct WrongSideInCheck {
    checked: Color,
}

impl Problem {
    pub fn new(position: Position, stipulation: Stipulation) -> Result<Problem, WrongSideInCheck> {
        if position.is_self_check() {
            return Err(WrongSideInCheck { checked: !position.side_to_move() });
        }
        Ok(Problem { heading: Vec::new(), twin: None, position, stipulation, intended: 1 })
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// What stands under a diagram, as in `h#2 (3+4), Black begins`.
    pub fn caption(&self) -> String {
        let [white, black] = Color::ALL.map(|color| self.position.board().by_color(color).len());
        let solutions =
            if self.intended > 1 { format!(", {} solutions", self.intended) } else { String::new() };
        format!("{} ({white}+{black}){solutions}, {} begins", self.stipulation, self.position.side_to_move())
    }
}
