//! Plain values as python-chess has them, and errors as exceptions.

use std::{ffi::CString, fmt::Display, ops::RangeInclusive, str::FromStr, time::Duration};

use avalanche_engine::MAX_THREADS;
use avalanche_rules::{Bitboard, Color, Role, Square};
use pyo3::{
    PyTypeInfo,
    exceptions::PyValueError,
    prelude::*,
    types::{PyFrozenSet, PyString},
};

const YEAR_SECONDS: f64 = 365.0 * 24.0 * 3600.0;

pub fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn warn<Category: PyTypeInfo>(py: Python, message: impl Display) -> PyResult<()> {
    PyErr::warn(py, &py.get_type::<Category>(), &CString::new(message.to_string())?, 1)
}

pub fn parse<T: FromStr<Err: Display>>(text: &str) -> PyResult<T> {
    text.parse().map_err(value_error)
}

pub fn within<T: TryFrom<i64>>(name: &str, number: i64, range: RangeInclusive<i64>) -> PyResult<T> {
    let fitting = T::try_from(number).ok().filter(|_| range.contains(&number));
    fitting.ok_or_else(|| match *range.end() {
        i64::MAX => value_error(format!("{name} is {number}: use {} or more", range.start())),
        most => value_error(format!("{name} is {number}: use a number from {} to {most}", range.start())),
    })
}

pub fn threads(number: i64) -> PyResult<usize> {
    within("threads", number, 1..=MAX_THREADS as i64)
}

pub fn seconds(name: &str, seconds: f64) -> PyResult<Duration> {
    if (0.0..=YEAR_SECONDS).contains(&seconds) {
        Ok(Duration::from_secs_f64(seconds))
    } else {
        Err(value_error(format!("{name} is {seconds:?}: give seconds, from zero to a year")))
    }
}

pub fn color(is_white: bool) -> Color {
    if is_white { Color::White } else { Color::Black }
}

pub fn is_white(color: Color) -> bool {
    color == Color::White
}

pub fn role(piece_type: i64) -> PyResult<Role> {
    Ok(Role::ALL[within::<usize>("the piece type", piece_type, 1..=6)? - 1])
}

pub fn piece_type(role: Role) -> usize {
    role.index() + 1
}

/// From its number or its name.
pub fn square(square: &Bound<PyAny>) -> PyResult<Square> {
    match square.cast::<PyString>() {
        Ok(name) => parse(name.to_str()?),
        Err(_) => within("the square", square.extract()?, 0..=63).map(avalanche_rules::raw::square),
    }
}

/// They become a `frozenset` of numbers.
pub struct Squares(pub Bitboard);

impl<'py> IntoPyObject<'py> for Squares {
    type Target = PyFrozenSet;
    type Output = Bound<'py, PyFrozenSet>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        PyFrozenSet::new(py, self.0.into_iter().map(Square::index))
    }
}
