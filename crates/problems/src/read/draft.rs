//! All that has been read of one problem, and the twins that it comes to.

use avalanche_rules::{Color, Piece, Role, Square, Variant};

use super::{diagram::Diagram, error::ReadError, men::KnightLetter, twin::Twin, words::Fault};
use crate::{Problem, Stipulation};

/// For problems that do not name their own.
#[derive(Clone, Copy, Default)]
pub struct Defaults {
    pub variant: Variant,
    pub stipulation: Option<Stipulation>,
}

/// They are lettered from a to z.
const MAX_TWINS: usize = 26;

/// How one side's men are written.
#[derive(Default)]
pub struct Habits {
    /// A pawn has its `P`.
    pub names_pawns: bool,
    /// A man has its `w` or `b`.
    pub has_prefix: bool,
    /// The first square with no letter that follows a piece, and that piece.
    pub doubtful: Option<(Square, Role)>,
}

#[derive(Default)]
pub struct Draft {
    /// Where its position begins, or else its text.
    pub line: Option<usize>,
    pub heading: Vec<String>,
    pub variant: Option<Variant>,
    pub stipulation: Option<Stipulation>,
    /// A heading's `#2`, which is the problem's number unless nothing else is asked.
    pub numbered: Option<Stipulation>,
    pub intended: Option<usize>,
    pub diagram: Diagram,
    /// By colour, whether its men were listed, if only with a fault.
    pub is_listed: [bool; 2],
    /// As in `(5+3)`.
    pub counts: [Option<usize>; 2],
    pub habits: [Habits; 2],
    pub knights: KnightLetter,
    pub no_castling: Vec<Square>,
    /// Popeye's option, which also takes Black's first turn from help play.
    pub white_to_play: bool,
    pub twins: Vec<Twin>,
    /// The diagram is only a start for its twins.
    pub is_zero_position: bool,
    pub error: Option<ReadError>,
}

impl Draft {
    pub fn has_position(&self) -> bool {
        self.is_listed == [true; 2]
    }

    pub fn has_king(&self, color: Color) -> bool {
        self.diagram.count(|piece| piece == Piece { color, role: Role::King }) > 0
    }

    pub fn problems(mut self, defaults: Defaults) -> Vec<Result<Problem, ReadError>> {
        let Some(line) = self.line else { return Vec::new() };
        if let Some(error) = self.error.take().or(self.check().err().map(|cause| ReadError { line, cause })) {
            return vec![Err(error)];
        }
        let first = (self.diagram.clone(), self.stipulation.or(defaults.stipulation).or(self.numbered));
        let (diagram, mut last) = (Twin::at(line), Some(first.clone()));
        let twins = (!self.is_zero_position).then_some(&diagram).into_iter().chain(&self.twins);
        let problem = |(letter, twin): (char, &Twin)| {
            let (letter, before) = (twin.letter.unwrap_or(letter), last.take());
            let mut make = || {
                twin.error.as_ref().map_or(Ok(()), |error| Err(error.cause.clone()))?;
                let start = if twin.is_continued { &before } else { &Some(first.clone()) };
                let (mut diagram, stipulation) =
                    start.clone().ok_or("it continues a twin that is refused")?;
                let (changes, stipulation) = (twin.apply(&mut diagram)?, twin.stipulation.or(stipulation));
                last = Some((diagram.clone(), stipulation));
                let further = if twin.is_continued { " further" } else { "" };
                let name = format!("{letter}){further} {}", changes.join(" ")).trim_end().to_owned();
                let twin = (!self.twins.is_empty()).then_some(name);
                Ok::<_, Fault>(Problem { twin, ..self.problem(&diagram, stipulation, defaults.variant)? })
            };
            let place = if self.twins.is_empty() { String::new() } else { format!("twin {letter}: ") };
            let line = twin.error.as_ref().map_or(twin.line, |error| error.line);
            make().map_err(|cause| ReadError { line, cause: place + &cause })
        };
        ('a'..).zip(twins).map(problem).collect()
    }

    fn check(&self) -> Result<(), Fault> {
        let [white, black] = Color::ALL.map(|color| self.diagram.count(|piece| piece.color == color));
        if self.is_listed == [false; 2] {
            Err("there is no position here: give a FEN, or a list such as \"White Kc6 Qc1 Black Ka8\"".into())
        } else if self
            .counts
            .iter()
            .zip([white, black])
            .any(|(given, men)| given.is_some_and(|given| given != men))
        {
            Err(format!("the men number {white}+{black}, which is not the count that is given"))
        } else if self.twins.len() + usize::from(!self.is_zero_position) > MAX_TWINS {
            Err(format!("a problem may have {MAX_TWINS} twins at most"))
        } else if self.twins.iter().any(Twin::is_empty) {
            Err("a twin names no change".into())
        } else {
            Ok(())
        }
    }

    fn problem(
        &self,
        diagram: &Diagram,
        stipulation: Option<Stipulation>,
        variant: Variant,
    ) -> Result<Problem, Fault> {
        let mut stipulation = stipulation.ok_or("there is no stipulation: add one, such as #2")?;
        if self.white_to_play {
            stipulation = stipulation.begun_by_white();
        }
        let position = diagram.position(
            self.variant.unwrap_or(variant),
            stipulation.usual_beginner(),
            &self.no_castling,
        )?;
        let problem = Problem::new(position, stipulation).map_err(|error| error.to_string())?;
        Ok(Problem { heading: self.heading.clone(), intended: self.intended.unwrap_or(1), ..problem })
    }
}
