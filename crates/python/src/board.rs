//! The board: a position, and the turns that led to it.

use std::collections::BTreeMap;

use avalanche_rules::{
    self as rules, AfterMove, Bitboard, Position, Reason, Role, Square, TurnError, Variant,
    notation::numbered_line, perft::Counter,
};
use avalanche_web::Diagram;
use pyo3::{
    exceptions::{PyIndexError, PyUserWarning, PyValueError},
    prelude::*,
};

use crate::{
    convert::{self, Squares, is_white, parse, square, value_error, warn, within},
    interrupt::interruptible,
    outcome::Outcome,
    piece::Piece,
    turn::{Choice, Move, Push, Turn, each_of, turn_in, turns},
};

const MAX_PERFT_DEPTH: i64 = 64;

/// A position, and the turns that led to it. With no FEN it is the variant's start.
#[pyclass(module = "avalanche_chess")]
#[derive(Clone)]
pub struct Board(pub rules::Game);

impl Board {
    pub fn at(position: Position) -> Board {
        Board(rules::Game::new(position))
    }

    fn position(&self) -> &Position {
        self.0.position()
    }

    /// The position in which the move is made.
    fn chosen(&self, choice: Option<Choice>) -> PyResult<Position> {
        match (self.position().pending_choice(), choice) {
            (Some(square), None) => {
                Err(value_error(format!("the pawn on {square} waits for a choice: give one of choices()")))
            }
            _ => self.position().after_choice(choice.map(|choice| choice.0)).map_err(value_error),
        }
    }

    fn list_pushes(
        &self,
        mv: &Bound<PyAny>,
        choice: Option<Choice>,
        which: fn(&AfterMove) -> Bitboard,
    ) -> PyResult<Vec<Push>> {
        let position = self.chosen(choice)?;
        let mv = match mv.cast::<Move>() {
            Ok(mv) => mv.get().0,
            Err(_) => position.parse_move(mv.extract()?).map_err(value_error)?,
        };
        let moved = position.play_move(mv).map_err(value_error)?;
        Ok(which(&moved).into_iter().filter_map(|pawn| moved.push_of(pawn)).map(Push).collect())
    }

    /// The turn if it is legal, and the position after it.
    fn after(&self, turn: &Bound<PyAny>) -> PyResult<(rules::Turn, Position)> {
        let turn = turn_in(self.position(), turn)?;
        let next =
            if self.0.outcome().is_some() { Err(TurnError::GameOver) } else { self.position().play(turn) };
        Ok((turn, next.map_err(value_error)?))
    }

    /// A `Move`, or that of a turn.
    fn move_of(&self, turn: &Bound<PyAny>) -> PyResult<Option<rules::Move>> {
        turn.cast::<Move>().map_or_else(|_| Ok(self.after(turn)?.0.mv()), |mv| Ok(Some(mv.get().0)))
    }

    fn ended_by(&self, reason: Reason) -> bool {
        self.0.outcome().is_some_and(|outcome| outcome.reason() == reason)
    }
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (fen=None, variant="standard"))]
    fn new(fen: Option<&str>, variant: &str) -> PyResult<Board> {
        let variant = parse(variant)?;
        let start = fen.map_or(Ok(Position::start(variant)), |fen| Position::from_fen(fen, variant));
        start.map(Board::at).map_err(|cause| value_error(format!("bad FEN: {cause}")))
    }

    /// The start with these of the 960 arrays. Black's is White's unless it is given.
    #[staticmethod]
    #[pyo3(name = "from_chess960_pos", signature = (white, black=None, variant="960"))]
    fn shuffled(white: i64, black: Option<i64>, variant: &str) -> PyResult<Board> {
        let (array, variant) = (|number| within("the array", number, 0..=959), parse::<Variant>(variant)?);
        let start = Position::shuffled(variant, array(white)?, array(black.unwrap_or(white))?);
        start.map(Board::at).ok_or_else(|| value_error(format!("{variant} is no 960 variant")))
    }

    #[getter]
    fn variant(&self) -> String {
        self.position().variant().to_string()
    }

    /// The side to move: `WHITE` or `BLACK`.
    #[getter]
    fn turn(&self) -> bool {
        is_white(self.position().side_to_move())
    }

    #[getter]
    fn fullmove_number(&self) -> u32 {
        self.position().move_number()
    }

    #[getter]
    fn halfmove_clock(&self) -> u32 {
        self.position().halfmove_clock()
    }

    /// Only where the capture is legal.
    #[getter]
    fn ep_square(&self) -> Option<usize> {
        self.position().en_passant().map(Square::index)
    }

    /// The rooks that may castle, as a bitboard.
    #[getter]
    fn castling_rights(&self) -> u64 {
        self.position().castling_rooks().0
    }

    /// The square of a pawn that waits for its owner's choice.
    #[getter]
    fn pending_choice(&self) -> Option<usize> {
        self.position().pending_choice().map(Square::index)
    }

    /// The turns that have been played, as a new list.
    #[getter]
    fn move_stack(&self) -> Vec<Turn> {
        turns(self.0.turns().iter().copied())
    }

    /// Every legal turn, also those that lose by self-check. A finished game has none.
    fn legal_turns(&self) -> Vec<Turn> {
        turns(self.0.legal_turns())
    }

    /// The legal turns, less those that lose at once. There may be none.
    fn safe_turns(&self) -> Vec<Turn> {
        turns(self.0.legal_turns().into_iter().filter(|&turn| !self.position().loses_at_once(turn)))
    }

    /// The first step of a turn. There are none unless a choice is pending.
    fn choices(&self) -> Vec<Choice> {
        let pending = self.position().pending_choice().filter(|_| self.0.outcome().is_none());
        let choices =
            pending.map(|square| Role::PROMOTIONS.map(|role| Choice(rules::Choice { square, role })));
        choices.into_iter().flatten().collect()
    }

    /// The moves, after the choice where one is pending. There are none if it ends the game.
    #[pyo3(signature = (choice=None))]
    fn moves(&self, choice: Option<Choice>) -> PyResult<Vec<Move>> {
        if self.0.outcome().is_some() {
            return Ok(Vec::new());
        }
        Ok(self.chosen(choice)?.legal_moves().into_iter().map(Move).collect())
    }

    /// The pushes after a move, of which one must be made.
    #[pyo3(signature = (r#move, choice=None))]
    fn pushes(&self, r#move: &Bound<PyAny>, choice: Option<Choice>) -> PyResult<Vec<Push>> {
        self.list_pushes(r#move, choice, AfterMove::pushes)
    }

    /// The pushes after a move, less those that lose at once.
    #[pyo3(signature = (r#move, choice=None))]
    fn safe_pushes(&self, r#move: &Bound<PyAny>, choice: Option<Choice>) -> PyResult<Vec<Push>> {
        self.list_pushes(r#move, choice, AfterMove::safe_pushes)
    }

    /// Plays a `Turn`, or text in either form, and returns it. One that is not legal raises `ValueError`.
    fn play<'py>(&mut self, turn: &Bound<'py, PyAny>) -> PyResult<Bound<'py, Turn>> {
        // A new object would cost a fifth of the call.
        let turn = match turn.cast_exact::<Turn>() {
            Ok(turn) => turn.clone(),
            Err(_) => Bound::new(turn.py(), Turn(turn_in(self.position(), turn)?))?,
        };
        self.0.play(turn.get().0).map(|()| turn).map_err(value_error)
    }

    /// Plays turns such as `1. e4/f6 Nh6/a3`: all of them, or none if one is not legal.
    fn play_line(&mut self, py: Python, line: &str) -> PyResult<()> {
        let mut game = self.0.clone();
        if let Some(warning) = game.play_line(line).map_err(value_error)? {
            warn::<PyUserWarning>(py, warning)?;
        }
        self.0 = game;
        Ok(())
    }

    /// Takes back the last turn, and returns it. With none it raises `IndexError`.
    fn undo(&mut self) -> PyResult<Turn> {
        self.peek().inspect(|_| self.0.truncate(self.0.turns().len() - 1))
    }

    /// The last turn. With none it raises `IndexError`.
    fn peek(&self) -> PyResult<Turn> {
        self.0
            .turns()
            .last()
            .map(|&turn| Turn(turn))
            .ok_or_else(|| PyIndexError::new_err("no turn has been played"))
    }

    /// Reads a legal turn in either form: `e4/f6` or `e2e4,f7f6`.
    fn parse_turn(&self, text: &Bound<PyAny>) -> PyResult<Turn> {
        Ok(Turn(self.after(text)?.0))
    }

    /// The written form of a turn, as in `e4/f6`.
    fn san(&self, turn: &Bound<PyAny>) -> PyResult<String> {
        self.position().write_turn(self.after(turn)?.0).map_err(value_error)
    }

    /// The written form of a line, with its move numbers.
    fn variation_san(&self, line: &Bound<PyAny>) -> PyResult<String> {
        let mut board = Board::at(*self.position());
        each_of(line)?.try_for_each(|turn| board.play(&turn?).map(drop))?;
        numbered_line(self.position(), board.0.turns()).map_err(value_error)
    }

    fn is_legal(&self, turn: &Bound<PyAny>) -> PyResult<bool> {
        match self.after(turn) {
            Err(error) if error.is_instance_of::<PyValueError>(turn.py()) => Ok(false),
            checked => checked.map(|_| true),
        }
    }

    fn is_capture(&self, turn: &Bound<PyAny>) -> PyResult<bool> {
        Ok(self.move_of(turn)?.and_then(|mv| self.position().captured(mv)).is_some())
    }

    fn is_castling(&self, turn: &Bound<PyAny>) -> PyResult<bool> {
        Ok(self.move_of(turn)?.is_some_and(rules::Move::is_castling))
    }

    fn is_en_passant(&self, turn: &Bound<PyAny>) -> PyResult<bool> {
        Ok(self.move_of(turn)?.is_some_and(rules::Move::is_en_passant))
    }

    fn gives_check(&self, turn: &Bound<PyAny>) -> PyResult<bool> {
        Ok(self.after(turn)?.1.board().checkers(!self.position().side_to_move()).any())
    }

    /// How the game has ended, or None. Draws need no claim, so python-chess's `claim_draw` changes nothing.
    #[pyo3(signature = (*, claim_draw=false))]
    fn outcome(&self, claim_draw: bool) -> Option<Outcome> {
        let _ = claim_draw;
        self.0.outcome().map(Outcome::from)
    }

    /// `1-0`, `0-1`, `1/2-1/2` or `*`.
    #[pyo3(signature = (*, claim_draw=false))]
    fn result(&self, claim_draw: bool) -> &'static str {
        let _ = claim_draw;
        self.0.outcome().map_or("*", |outcome| outcome.result().as_str())
    }

    #[pyo3(signature = (*, claim_draw=false))]
    fn is_game_over(&self, claim_draw: bool) -> bool {
        let _ = claim_draw;
        self.0.outcome().is_some()
    }

    fn is_check(&self) -> bool {
        self.position().is_check()
    }

    fn is_checkmate(&self) -> bool {
        self.ended_by(Reason::Checkmate)
    }

    /// Whether the side that has just played left its own king in check, and so has lost.
    fn is_self_check(&self) -> bool {
        self.ended_by(Reason::SelfCheck)
    }

    fn is_stalemate(&self) -> bool {
        self.ended_by(Reason::Stalemate)
    }

    fn is_insufficient_material(&self) -> bool {
        self.ended_by(Reason::InsufficientMaterial)
    }

    fn is_repetition(&self) -> bool {
        self.ended_by(Reason::Repetition)
    }

    fn is_fifty_moves(&self) -> bool {
        self.ended_by(Reason::FiftyMoves)
    }

    fn piece_at(&self, #[pyo3(from_py_with = square)] square: Square) -> Option<Piece> {
        self.position().board().piece_at(square).map(Piece)
    }

    fn piece_type_at(&self, #[pyo3(from_py_with = square)] square: Square) -> Option<usize> {
        self.position().board().role_at(square).map(convert::piece_type)
    }

    fn color_at(&self, #[pyo3(from_py_with = square)] square: Square) -> Option<bool> {
        self.position().board().piece_at(square).map(|piece| is_white(piece.color))
    }

    fn piece_map(&self) -> BTreeMap<usize, Piece> {
        self.position().board().iter().map(|(square, piece)| (square.index(), Piece(piece))).collect()
    }

    fn pieces(&self, piece_type: i64, color: bool) -> PyResult<Squares> {
        Ok(Squares(Bitboard(self.pieces_mask(piece_type, color)?)))
    }

    /// The same as a bitboard.
    fn pieces_mask(&self, piece_type: i64, color: bool) -> PyResult<u64> {
        Ok(self.position().board().pieces(convert::color(color), convert::role(piece_type)?).0)
    }

    fn king(&self, color: bool) -> usize {
        self.position().board().king(convert::color(color)).index()
    }

    fn attacks(&self, #[pyo3(from_py_with = square)] square: Square) -> Squares {
        Squares(self.position().board().attacks_from(square))
    }

    fn attackers(&self, color: bool, #[pyo3(from_py_with = square)] square: Square) -> Squares {
        Squares(self.position().board().attackers(square, convert::color(color)))
    }

    fn is_attacked_by(&self, color: bool, #[pyo3(from_py_with = square)] square: Square) -> bool {
        self.attackers(color, square).0.any()
    }

    /// The pieces that check the side to move.
    fn checkers(&self) -> Squares {
        Squares(self.position().board().checkers(self.position().side_to_move()))
    }

    /// As a bitboard.
    #[getter]
    fn occupied(&self) -> u64 {
        self.position().board().occupied().0
    }

    fn fen(&self) -> String {
        self.position().fen()
    }

    /// The FEN without its two counters.
    fn epd(&self) -> String {
        self.position().epd()
    }

    /// The FEN's first field.
    fn board_fen(&self) -> String {
        self.position().board().to_string()
    }

    /// The position's Zobrist key. Another release may give another.
    fn key(&self) -> u64 {
        self.position().key()
    }

    /// The turns since White's first, by the move number.
    fn ply(&self) -> u64 {
        2 * (u64::from(self.fullmove_number()) - 1) + u64::from(!self.turn())
    }

    /// Sets up a position of the same variant, and forgets the turns.
    fn set_fen(&mut self, fen: &str) -> PyResult<()> {
        Board::new(Some(fen), &self.variant()).map(|board| *self = board)
    }

    /// Sets up the variant's start, and forgets the turns.
    fn reset(&mut self) {
        *self = Board::at(Position::start(self.position().variant()));
    }

    /// A new board at the position before the first turn.
    fn root(&self) -> Board {
        Board::at(*self.0.start())
    }

    #[pyo3(signature = (*, stack=true))]
    fn copy(&self, stack: bool) -> Board {
        if stack { self.clone() } else { Board::at(*self.position()) }
    }

    /// Counts the sequences of so many turns.
    fn perft(this: &Bound<Self>, depth: i64) -> PyResult<u64> {
        let (position, depth) =
            (*this.try_borrow()?.position(), within("depth", depth, 0..=MAX_PERFT_DEPTH)?);
        interruptible(this.py(), |control| {
            Counter::default().stop_when(&|| control.is_stopped()).count(&position, depth)
        })
    }

    /// A diagram, with the last move and push as arrows, and `orientation` at the bottom.
    #[pyo3(signature = (orientation=true))]
    fn svg(&self, orientation: bool) -> String {
        Diagram::of_game(&self.0).seen_by(convert::color(orientation)).to_string()
    }

    fn _repr_svg_(&self) -> String {
        self.svg(true)
    }

    /// python-chess's name for `legal_turns()`: these are whole turns.
    #[getter]
    fn legal_moves(&self) -> Vec<Turn> {
        self.legal_turns()
    }

    /// python-chess's name for `play()`.
    fn push<'py>(&mut self, turn: &Bound<'py, PyAny>) -> PyResult<Bound<'py, Turn>> {
        self.play(turn)
    }

    /// python-chess's name for `play()`.
    fn push_san<'py>(&mut self, turn: &Bound<'py, PyAny>) -> PyResult<Bound<'py, Turn>> {
        self.play(turn)
    }

    /// python-chess's name for `play()`.
    fn push_uci<'py>(&mut self, turn: &Bound<'py, PyAny>) -> PyResult<Bound<'py, Turn>> {
        self.play(turn)
    }

    /// python-chess's name for `undo()`.
    fn pop(&mut self) -> PyResult<Turn> {
        self.undo()
    }

    /// python-chess's name for `parse_turn()`.
    fn parse_san(&self, text: &Bound<PyAny>) -> PyResult<Turn> {
        self.parse_turn(text)
    }

    /// python-chess's name for `parse_turn()`.
    fn parse_uci(&self, text: &Bound<PyAny>) -> PyResult<Turn> {
        self.parse_turn(text)
    }

    /// Boards are equal where their positions are, however they came there.
    fn __eq__(&self, other: &Board) -> bool {
        (self.variant(), self.fen()) == (other.variant(), other.fen())
    }

    fn __str__(&self) -> String {
        let letter =
            |square| self.position().board().piece_at(square).map_or('.', rules::Piece::letter).to_string();
        let row = |rank| Vec::from_iter(Bitboard::rank(rank).into_iter().map(letter)).join(" ");
        Vec::from_iter((0..8).rev().map(row)).join("\n")
    }

    fn __repr__(&self) -> String {
        match self.position().variant() {
            Variant::STANDARD => format!("Board('{}')", self.fen()),
            variant => format!("Board('{}', variant='{variant}')", self.fen()),
        }
    }

    fn __getnewargs__(&self) -> (String, String) {
        (self.0.start().fen(), self.variant())
    }

    fn __getstate__(&self) -> (Vec<Turn>,) {
        (self.move_stack(),)
    }

    fn __setstate__(&mut self, state: (Vec<Turn>,)) -> PyResult<()> {
        state.0.into_iter().try_for_each(|turn| self.0.play(turn.0)).map_err(value_error)
    }
}
