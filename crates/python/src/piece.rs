//! A piece.

use avalanche_rules as rules;
use pyo3::prelude::*;

use crate::convert::{self, value_error};

/// A piece type and a colour.
#[pyclass(module = "avalanche_chess", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Piece(pub rules::Piece);

#[pymethods]
impl Piece {
    #[new]
    fn new(piece_type: i64, color: bool) -> PyResult<Piece> {
        Ok(Piece(rules::Piece { color: convert::color(color), role: convert::role(piece_type)? }))
    }

    /// From its letter in FEN.
    #[staticmethod]
    fn from_symbol(symbol: char) -> PyResult<Piece> {
        let piece = rules::Piece::from_letter(symbol);
        piece.map(Piece).ok_or_else(|| value_error(format!("{symbol:?} is no piece's letter")))
    }

    #[getter]
    fn piece_type(&self) -> usize {
        convert::piece_type(self.0.role)
    }

    #[getter]
    fn color(&self) -> bool {
        convert::is_white(self.0.color)
    }

    /// Its letter in FEN: a capital for White.
    fn symbol(&self) -> char {
        self.0.letter()
    }

    fn __str__(&self) -> char {
        self.symbol()
    }

    fn __repr__(&self) -> String {
        format!("Piece.from_symbol({:?})", self.symbol())
    }

    fn __getnewargs__(&self) -> (usize, bool) {
        (self.piece_type(), self.color())
    }
}
