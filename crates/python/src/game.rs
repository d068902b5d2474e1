//! A game's record, as a tree of nodes.

use std::{collections::BTreeSet, sync::MutexGuard};

use avalanche_records::{Nag, NodeId, Reading, Record};
use avalanche_rules::Position;
use pyo3::{prelude::*, types::PyFrozenSet};

use crate::{
    board::Board,
    convert::{is_white, parse, value_error, warn, within},
    tags::{SharedRecord, Tags},
    turn::{Turn, turn_in, turns},
};

pyo3::create_exception!(
    avalanche_chess.pgn,
    RecordWarning,
    pyo3::exceptions::PyUserWarning,
    "Something odd in a record that was read."
);

/// A position of a game, with the turn that led to it and what is said of that turn.
#[pyclass(module = "avalanche_chess.pgn", frozen, subclass)]
pub struct GameNode {
    record: SharedRecord,
    id: NodeId,
}

impl GameNode {
    pub fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock()
    }

    /// The root is always a `Game`.
    fn at(&self, py: Python, id: NodeId) -> PyResult<Py<GameNode>> {
        let node = GameNode { record: self.record.clone(), id };
        if id == NodeId::ROOT {
            Ok(Bound::new(py, PyClassInitializer::from(node).add_subclass(Game))?.into_super().unbind())
        } else {
            Py::new(py, node)
        }
    }

    fn all_at(&self, py: Python, ids: Vec<NodeId>) -> PyResult<Vec<Py<GameNode>>> {
        ids.into_iter().map(|id| self.at(py, id)).collect()
    }

    fn position(&self) -> Position {
        *self.record()[self.id].position()
    }

    fn child(&self, node: &GameNode) -> PyResult<NodeId> {
        let is_own = self.record.address() == node.record.address();
        let child = self.record().children(self.id).find(|&id| is_own && id == node.id);
        child.ok_or_else(|| value_error("that is not one of this node's variations"))
    }

    fn onward(&self) -> Vec<NodeId> {
        self.record().line_from(self.id).skip(1).collect()
    }
}

#[pymethods]
impl GameNode {
    /// The turn that led here, under python-chess's name. None at the root.
    #[getter(r#move)]
    fn played(&self) -> Option<Turn> {
        self.record()[self.id].turn().map(Turn)
    }

    #[getter]
    fn parent(&self, py: Python) -> PyResult<Option<Py<GameNode>>> {
        let parent = self.record()[self.id].parent();
        parent.map(|id| self.at(py, id)).transpose()
    }

    /// The nodes that follow, with the main line first, as a new list.
    #[getter]
    fn variations(&self, py: Python) -> PyResult<Vec<Py<GameNode>>> {
        let children = self.record().children(self.id).collect();
        self.all_at(py, children)
    }

    #[getter]
    fn comment(&self) -> String {
        self.record()[self.id].comment().into()
    }

    #[setter]
    fn set_comment(&self, text: &str) {
        self.record()[self.id].set_comment(text);
    }

    /// The comment before the turn.
    #[getter]
    fn starting_comment(&self) -> String {
        self.record()[self.id].introduction().into()
    }

    #[setter]
    fn set_starting_comment(&self, text: &str) -> PyResult<()> {
        if self.id == NodeId::ROOT {
            return Err(value_error("no turn leads to the root: set its comment"));
        }
        self.record()[self.id].set_introduction(text);
        Ok(())
    }

    /// The numbers of its glyphs. To change them, assign a set.
    #[getter]
    fn nags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyFrozenSet>> {
        let numbers: Vec<u8> = self.record()[self.id].nags().iter().map(|nag| nag.0).collect();
        PyFrozenSet::new(py, numbers)
    }

    #[setter]
    fn set_nags(&self, numbers: BTreeSet<i64>) -> PyResult<()> {
        let nags: Vec<u8> =
            numbers.into_iter().map(|nag| within("the NAG", nag, 1..=255)).collect::<PyResult<_>>()?;
        let node = &mut self.record()[self.id];
        node.nags().to_vec().into_iter().for_each(|nag| node.remove_nag(nag));
        nags.into_iter().for_each(|nag| node.add_nag(Nag(nag)));
        Ok(())
    }

    /// A new board at this position, with the turns that led to it.
    fn board(&self) -> Board {
        Board(self.record().game_at(self.id))
    }

    /// The side to move.
    fn turn(&self) -> bool {
        is_white(self.position().side_to_move())
    }

    /// The written form of the turn that led here.
    fn san(&self) -> PyResult<String> {
        let record = self.record();
        let played = record[self.id].parent().zip(record[self.id].turn());
        let (parent, turn) = played.ok_or_else(|| value_error("no turn leads to the root"))?;
        record[parent].position().write_turn(turn).map_err(value_error)
    }

    fn game(&self, py: Python) -> PyResult<Py<GameNode>> {
        self.at(py, NodeId::ROOT)
    }

    /// The next node of the main line, or None at its end.
    fn next(&self, py: Python) -> PyResult<Option<Py<GameNode>>> {
        let next = self.record()[self.id].continuation();
        next.map(|id| self.at(py, id)).transpose()
    }

    /// The last node of the main line from here.
    fn end(&self, py: Python) -> PyResult<Py<GameNode>> {
        self.at(py, self.onward().pop().unwrap_or(self.id))
    }

    fn is_end(&self) -> bool {
        self.record()[self.id].continuation().is_none()
    }

    /// The nodes of the main line after this one.
    fn mainline(&self, py: Python) -> PyResult<Vec<Py<GameNode>>> {
        self.all_at(py, self.onward())
    }

    /// Their turns.
    fn mainline_moves(&self) -> Vec<Turn> {
        let (ids, record) = (self.onward(), self.record());
        turns(ids.into_iter().filter_map(|id| record[id].turn()))
    }

    /// Adds a turn after any that are here already, and returns its node.
    #[pyo3(signature = (turn, *, comment=""))]
    fn add_variation(&self, turn: &Bound<PyAny>, comment: &str) -> PyResult<Py<GameNode>> {
        let (py, turn) = (turn.py(), turn_in(&self.position(), turn)?);
        let added = self.record().add(self.id, turn);
        self.at(py, added.map_err(value_error)?).inspect(|node| node.get().set_comment(comment))
    }

    /// Makes one of its variations the main line.
    fn promote_to_main(&self, variation: &GameNode) -> PyResult<()> {
        self.child(variation).map(|id| self.record().promote(id))
    }

    /// Removes one of its variations, and all that follows it.
    fn remove_variation(&self, variation: &GameNode) -> PyResult<()> {
        self.child(variation).map(|id| self.record().remove(id))
    }

    fn __eq__(&self, other: &GameNode) -> bool {
        (self.record.address(), self.id) == (other.record.address(), other.id)
    }

    fn __hash__(&self) -> usize {
        self.record.address() ^ self.id.index()
    }

    fn __repr__(&self) -> String {
        format!("<GameNode {}>", self.san().unwrap_or_default())
    }
}

/// A game's record, and the root of its tree. Its `str()` is PGN.
#[pyclass(module = "avalanche_chess.pgn", frozen, extends = GameNode)]
pub struct Game;

impl Game {
    pub fn of(record: Record) -> PyClassInitializer<Game> {
        PyClassInitializer::from(GameNode { record: SharedRecord::new(record), id: NodeId::ROOT })
            .add_subclass(Game)
    }
}

#[pymethods]
impl Game {
    /// Reads the text of one game. With none, it is a standard game with no turns.
    #[new]
    #[pyo3(signature = (text=None))]
    fn new(py: Python, text: Option<&str>) -> PyResult<PyClassInitializer<Game>> {
        let Some(text) = text else { return Ok(Game::of(Record::default())) };
        let Reading { record, warnings, .. } = parse(text)?;
        warnings.iter().try_for_each(|warning| warn::<RecordWarning>(py, warning))?;
        Ok(Game::of(record))
    }

    /// The board's variant, start and turns.
    #[staticmethod]
    fn from_board(py: Python, board: &Board) -> PyResult<Py<Game>> {
        Py::new(py, Game::of(Record::from(&board.0)))
    }

    #[getter]
    fn headers<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        let tags = Tags(this.as_super().get().record.clone());
        this.py().import("avalanche_chess._headers")?.call_method1("Headers", (tags,))
    }

    fn __str__(this: &Bound<Self>) -> String {
        this.as_super().get().record().to_string().trim_end().into()
    }

    fn __repr__(this: &Bound<Self>) -> String {
        let record = this.as_super().get().record();
        let [white, black] = ["White", "Black"].map(|side| record.tags().get(side).unwrap_or("?"));
        format!("<Game {white} - {black}, {} turns>", record.turns().count())
    }

    fn __getnewargs__(this: &Bound<Self>) -> (String,) {
        (Game::__str__(this),)
    }
}
