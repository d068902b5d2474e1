//! The board as lines of text, in colour or plain.

use anstyle::{Ansi256Color, Style};
use avalanche_rules::{AfterMove, Bitboard, Board, Color, Game, Piece, Position, Square, Turn};

use crate::output;

/// Why a square stands out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Highlight {
    None,
    Move,
    Push,
    Check,
    /// A pawn could be pushed here.
    Landing,
    LosingLanding,
}

/// A board with marked squares. Where marks meet, the later one shows.
pub struct Diagram {
    board: Board,
    marks: [Highlight; 64],
    bottom: Color,
}

impl Diagram {
    pub fn of_position(position: &Position) -> Diagram {
        Diagram::of_board(position.board()).with_checks()
    }

    /// The last position, with the move and the push that led to it.
    pub fn of_game(game: &Game) -> Diagram {
        let mut diagram = Diagram::of_board(game.position().board());
        if let ([.., before, _], Some(&turn)) = (game.positions(), game.turns().last()) {
            diagram.mark_turn(before, turn);
        }
        diagram.with_checks()
    }

    /// The middle of a turn, with the squares to which a pawn can be pushed.
    pub fn before_push(before: &Position, moved: &AfterMove) -> Diagram {
        let mut diagram = Diagram::of_board(moved.board());
        diagram.mark(changed(before.board(), moved.board()), Highlight::Move);
        diagram.mark(moved.pushes().ahead(!moved.mover()), Highlight::Landing);
        diagram.mark(moved.losing_pushes().ahead(!moved.mover()), Highlight::LosingLanding);
        diagram
    }

    #[must_use]
    pub fn seen_by(self, bottom: Color) -> Diagram {
        Diagram { bottom, ..self }
    }

    fn of_board(board: &Board) -> Diagram {
        Diagram { board: *board, marks: [Highlight::None; 64], bottom: Color::White }
    }

    fn mark(&mut self, squares: Bitboard, mark: Highlight) {
        squares.into_iter().for_each(|square| self.marks[square.index()] = mark);
    }

    fn mark_turn(&mut self, before: &Position, turn: Turn) {
        if let Some(choice) = turn.choice() {
            self.mark(choice.square.into(), Highlight::Move);
        }
        if let Some(moved) = before.after_move(turn) {
            self.mark(changed(before.board(), moved.board()), Highlight::Move);
        }
        if let Some(push) = turn.push() {
            self.mark(Bitboard::of(push.from()) | push.to(), Highlight::Push);
        }
    }

    fn with_checks(mut self) -> Diagram {
        for color in Color::ALL {
            if self.board.checkers(color).any() {
                self.mark(self.board.king(color).into(), Highlight::Check);
            }
        }
        self
    }

    /// The lines that suit standard output. With `letters` a coloured board has no chess symbols.
    pub fn lines(&self, letters: bool) -> Vec<String> {
        if output::has_color() {
            self.rows(|square| self.colored_cell(square, letters))
        } else {
            self.plain()
        }
    }

    /// White's pieces are capitals, `[ ]` marks the move, `( )` the push and `! !` a king in check.
    pub fn plain(&self) -> Vec<String> {
        self.rows(|square| {
            let content = self.board.piece_at(square).map_or('.', Piece::letter);
            match self.marks[square.index()] {
                Highlight::None => format!(" {content} "),
                Highlight::Move => format!("[{content}]"),
                Highlight::Push => format!("({content})"),
                Highlight::Check => format!("!{content}!"),
                Highlight::Landing => " * ".into(),
                Highlight::LosingLanding => " x ".into(),
            }
        })
    }

    /// Nine lines of equal width: the ranks, then the files' letters.
    fn rows(&self, cell: impl Fn(Square) -> String) -> Vec<String> {
        let from_left = || (0..8).map(|index| self.bottom.pick(index, 7 - index));
        let rank_row = |rank: u8| {
            let cells: String = from_left().filter_map(|file| Square::new(file, rank)).map(&cell).collect();
            format!(" {} {cells}", rank + 1)
        };
        let letters: String = from_left().map(|file| format!(" {} ", char::from(b'a' + file))).collect();
        from_left().rev().map(rank_row).chain([format!("   {letters}")]).collect()
    }

    /// Both sides get the solid symbols, on squares of middle brightness, so that any theme shows them.
    fn colored_cell(&self, square: Square, letters: bool) -> String {
        let mark = self.marks[square.index()];
        let (light, dark) = match mark {
            Highlight::None | Highlight::Landing | Highlight::LosingLanding => (180, 137),
            Highlight::Move => (143, 100),
            Highlight::Push => (74, 68),
            Highlight::Check => (160, 160),
        };
        let (content, ink) = match self.board.piece_at(square) {
            Some(piece) if letters => (piece.letter().to_string(), piece.color.pick(231, 16)),
            Some(piece) => (SYMBOLS[piece.role.index()].into(), piece.color.pick(231, 16)),
            None if mark == Highlight::Landing => ("*".into(), 19),
            None if mark == Highlight::LosingLanding => ("x".into(), 124),
            None => (" ".into(), 16),
        };
        let ground = if Bitboard::DARK.contains(square) { dark } else { light };
        let style: Style = Ansi256Color(ink).on(Ansi256Color(ground)).bold();
        format!("{style} {content} {style:#}")
    }
}

/// By role. The selector after the pawn keeps it from becoming an emoji, which would have its own colour.
const SYMBOLS: [&str; 6] = ["♟\u{fe0e}", "♞", "♝", "♜", "♛", "♚"];

fn changed(before: &Board, after: &Board) -> Bitboard {
    Bitboard::FULL.into_iter().filter(|&square| before.piece_at(square) != after.piece_at(square)).collect()
}
