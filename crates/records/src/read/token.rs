//! The pieces into which the lexer splits text.

use avalanche_rules::GameResult;

use super::step::StepText;
use crate::Nag;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Tag,
    /// A line that is a FEN.
    Fen,
    /// A line of vchess.club's second list of moves.
    Listed,
    /// A move number. Two dots or more announce Black's turn.
    Number {
        value: u32,
        dots: u8,
    },
    Step(StepText),
    /// A slash, or the word `push`.
    Slash,
    Comma,
    Open,
    Close,
    Nag(Nag),
    /// Its text leaves out the braces, `;` or `%`.
    Comment,
    UnclosedComment,
    Result(Option<GameResult>),
    /// Says nothing about the game: a lone check mark, a dash, the bar of a table.
    Filler,
    Word,
    /// Words among the turns, as the scanner joins them.
    Prose {
        is_doubtful: bool,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Token {
    pub kind: Kind,
    start: u32,
    end: u32,
    /// The line ends between the token before and this one. The first token counts as starting a line.
    pub line_ends: u8,
}

impl Token {
    pub fn new(kind: Kind, start: usize, end: usize, line_ends: u8) -> Token {
        Token { kind, start: start as u32, end: end as u32, line_ends }
    }

    pub fn start(&self) -> usize {
        self.start as usize
    }

    pub fn end(&self) -> usize {
        self.end as usize
    }

    pub fn text<'a>(&self, source: &'a str) -> &'a str {
        &source[self.start()..self.end()]
    }

    pub fn starts_line(&self) -> bool {
        self.line_ends > 0
    }

    pub fn step(&self) -> Option<StepText> {
        if let Kind::Step(step) = self.kind { Some(step) } else { None }
    }

    pub fn is_step(&self) -> bool {
        self.step().is_some()
    }

    pub fn number(&self) -> Option<u32> {
        if let Kind::Number { value, .. } = self.kind { Some(value) } else { None }
    }

    pub fn is_separator(&self) -> bool {
        matches!(self.kind, Kind::Slash | Kind::Comma)
    }

    /// Whether it can stand between any two tokens without changing what they mean.
    pub fn is_trivia(&self) -> bool {
        matches!(self.kind, Kind::Comment | Kind::Nag(_) | Kind::Filler)
    }

    /// One token from the start of this one up to `end`.
    pub fn stretched(self, kind: Kind, end: usize) -> Token {
        Token { kind, end: end as u32, ..self }
    }
}
