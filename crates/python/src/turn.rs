//! A turn and its three steps.

use avalanche_rules::{self as rules, Position, raw};
use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    types::{PyIterator, PyString, PyType},
};

use crate::convert::{self, value_error, within};

/// What a pawn that was pushed to its last rank becomes. Its owner chooses, before moving.
#[pyclass(module = "avalanche_chess", frozen, eq, hash, from_py_object, str = "{0}")]
#[derive(Clone, Copy, PartialEq, Hash)]
pub struct Choice(pub rules::Choice);

#[pymethods]
impl Choice {
    #[new]
    fn new(square: &Bound<PyAny>, piece_type: i64) -> PyResult<Choice> {
        Ok(Choice(rules::Choice {
            square: convert::square(square)?,
            role: convert::role(within("the piece type", piece_type, 2..=5)?)?,
        }))
    }

    #[getter]
    fn square(&self) -> usize {
        self.0.square.index()
    }

    #[getter]
    fn piece_type(&self) -> usize {
        convert::piece_type(self.0.role)
    }

    fn __repr__(&self) -> String {
        format!("<Choice {}>", self.0)
    }

    fn __getnewargs__(&self) -> (usize, usize) {
        (self.square(), self.piece_type())
    }
}

/// The step of a turn that chess has too. `Board.moves()` lists them.
#[pyclass(module = "avalanche_chess", frozen, eq, hash, from_py_object, str = "{0}")]
#[derive(Clone, Copy, PartialEq, Hash)]
pub struct Move(pub rules::Move);

#[pymethods]
impl Move {
    #[getter(from_square)]
    fn origin(&self) -> usize {
        self.0.from().index()
    }

    /// Castling names the king's square, or in the 960 variants the rook's.
    #[getter(to_square)]
    fn target(&self) -> usize {
        self.0.to().index()
    }

    #[getter]
    fn promotion(&self) -> Option<usize> {
        self.0.promotion().map(convert::piece_type)
    }

    fn uci(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Move {}>", self.0)
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, (u16,))> {
        Ok((this.getattr("_restore")?, (raw::move_to_bits(Some(this.get().0)),)))
    }

    #[classmethod]
    fn _restore(_class: &Bound<PyType>, bits: u16) -> Option<Move> {
        raw::move_from_bits(bits).map(Move)
    }
}

/// An enemy pawn's step of one square. `color` is its owner's.
#[pyclass(module = "avalanche_chess", frozen, eq, hash, from_py_object, str = "{0}")]
#[derive(Clone, Copy, PartialEq, Hash)]
pub struct Push(pub rules::Push);

#[pymethods]
impl Push {
    #[new]
    fn new(color: bool, from_square: &Bound<PyAny>) -> PyResult<Push> {
        let (owner, from) = (convert::color(color), convert::square(from_square)?);
        let push = rules::Push::new(owner, from);
        push.map(Push).ok_or_else(|| value_error(format!("no pawn of {owner} can be pushed from {from}")))
    }

    #[getter]
    fn color(&self) -> bool {
        convert::is_white(self.0.owner())
    }

    #[getter(from_square)]
    fn origin(&self) -> usize {
        self.0.from().index()
    }

    #[getter(to_square)]
    fn target(&self) -> usize {
        self.0.to().index()
    }

    fn __repr__(&self) -> String {
        format!("<Push {}>", self.0)
    }

    fn __getnewargs__(&self) -> (bool, usize) {
        (self.color(), self.origin())
    }
}

/// All that a player does at once: a choice if one is pending, a move, and a push if one is possible.
///
/// Its `str()` is the coordinate form, as in `e2e4,f7f6`. `Board.parse_turn()` reads one from text.
#[pyclass(module = "avalanche_chess", frozen, eq, hash, from_py_object, str = "{0}")]
#[derive(Clone, Copy, PartialEq, Hash)]
pub struct Turn(pub rules::Turn);

#[pymethods]
impl Turn {
    #[new]
    #[pyo3(signature = (r#move, push=None, choice=None))]
    fn new(r#move: Option<Move>, push: Option<Push>, choice: Option<Choice>) -> PyResult<Turn> {
        match (choice.map(|choice| choice.0), r#move, push.map(|push| push.0)) {
            (choice, Some(Move(mv)), push) => Ok(Turn(rules::Turn::new(choice, mv, push))),
            (Some(choice), None, None) => Ok(Turn(rules::Turn::final_choice(choice))),
            _ => Err(value_error("a turn has a move, unless it is a choice alone")),
        }
    }

    #[getter]
    fn choice(&self) -> Option<Choice> {
        self.0.choice().map(Choice)
    }

    /// None where the choice ends the game.
    #[getter(r#move)]
    fn mv(&self) -> Option<Move> {
        self.0.mv().map(Move)
    }

    #[getter]
    fn push(&self) -> Option<Push> {
        self.0.push().map(Push)
    }

    /// That of its move, or of a choice alone.
    #[getter(from_square)]
    fn origin(&self) -> Option<usize> {
        self.mv().map(|mv| mv.origin()).or(self.choice().map(|choice| choice.square()))
    }

    /// That of its move, or of a choice alone.
    #[getter(to_square)]
    fn target(&self) -> Option<usize> {
        self.mv().map(|mv| mv.target()).or(self.origin())
    }

    /// That of its move.
    #[getter]
    fn promotion(&self) -> Option<usize> {
        self.mv()?.promotion()
    }

    /// The coordinate form.
    fn uci(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Turn {}>", self.0)
    }

    fn __getnewargs__(&self) -> (Option<Move>, Option<Push>, Option<Choice>) {
        (self.mv(), self.push(), self.choice())
    }
}

pub fn turns(turns: impl IntoIterator<Item = rules::Turn>) -> Vec<Turn> {
    turns.into_iter().map(Turn).collect()
}

/// From a `Turn`, which may not be legal, or from either form of a legal one.
pub fn turn_in(position: &Position, turn: &Bound<PyAny>) -> PyResult<rules::Turn> {
    if let Ok(turn) = turn.cast::<Turn>() {
        Ok(turn.get().0)
    } else if let Ok(text) = turn.cast::<PyString>() {
        position.parse_turn(text.to_str()?).map_err(value_error)
    } else {
        let given = turn.get_type().name()?;
        Err(PyTypeError::new_err(format!("give a Turn, or text such as \"e4/f6\", and not a {given}")))
    }
}

/// Text would give its letters.
pub fn each_of<'py>(turns: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyIterator>> {
    if turns.is_instance_of::<PyString>() {
        return Err(PyTypeError::new_err("give a list of turns, and not one text"));
    }
    turns.try_iter()
}
