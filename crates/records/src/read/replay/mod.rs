//! Plays movetext into a tree. The board decides what belongs to which turn.

mod turn;

use std::ops::Range;

use avalanche_rules::{Choice, Color, Outcome, Position, Turn, TurnError, Variant, notation::Excerpt};

use super::{
    layout,
    located::{Fault, Located, fault},
    scan::Scan,
    setup::Setup,
    step::Alphabet,
    token::{Kind, Token},
};
use crate::{
    Cause, Concern, MAX_TURNS, MAX_VARIATION_DEPTH, Nag, NodeId, Record,
    text::{append_words, one_line},
};

/// A game as played in one variant and one alphabet.
pub(super) struct Parse {
    pub record: Record,
    pub concerns: Vec<Located<Concern>>,
    pub fault: Option<Fault>,
    /// How many tokens were read.
    pub progress: usize,
    pub legal_as: Option<Variant>,
}

/// The main line or a variation (PGN's RAV), as far as it has been read.
struct Line {
    /// Where the next turn is played.
    node: NodeId,
    /// The turn that a variation replaces, until it has a turn of its own.
    replaced: Option<NodeId>,
    /// A choice that waits for its move, and the token that it was written in.
    choice: Option<(Choice, usize)>,
    /// What was said of the next turn before it had a node.
    introduction: String,
    nags: Vec<Nag>,
    opened_at: usize,
}

impl Line {
    fn new(node: NodeId, replaced: Option<NodeId>, opened_at: usize) -> Line {
        Line { node, replaced, choice: None, introduction: String::new(), nags: Vec::new(), opened_at }
    }
}

pub(super) struct Replay<'a> {
    scan: &'a Scan<'a>,
    tokens: &'a [Token],
    alphabet: Alphabet,
    /// The next token.
    index: usize,
    record: Record,
    line: Line,
    /// The lines that the current one stands inside.
    outer: Vec<Line>,
    concerns: Vec<Located<Concern>>,
    turns: usize,
    main_turns: usize,
    /// After words without braces, only the numbers show that no turn was lost among them.
    numbers_must_fit: bool,
    numbers_are_trusted: bool,
    /// Match runners count the first move as 0, if its FEN does.
    counts_from_zero: bool,
    commas_part_turns: bool,
    /// Somewhere a file has a capital, as in `E4`, so a capital does not prove a piece.
    has_capital_files: bool,
    /// Somewhere a piece has a small letter, as in `nf3`, so a small `b` does not prove a pawn.
    has_small_pieces: bool,
    is_cut_short: bool,
    is_from_vchess: bool,
}

impl<'a> Replay<'a> {
    pub fn new(scan: &'a Scan<'a>, setup: &Setup, start: Position, alphabet: Alphabet) -> Replay<'a> {
        let steps = || scan.tokens.iter().filter_map(Token::step);
        Replay {
            scan,
            tokens: &scan.tokens,
            alphabet,
            index: 0,
            record: Record::new(start),
            line: Line::new(NodeId::ROOT, None, 0),
            outer: Vec::new(),
            concerns: Vec::new(),
            turns: 0,
            main_turns: 0,
            numbers_must_fit: false,
            numbers_are_trusted: start == Position::start(start.variant()),
            counts_from_zero: scan.tokens.iter().find_map(Token::number) == Some(0),
            commas_part_turns: false,
            has_capital_files: steps().any(|step| step.has_capital_file),
            has_small_pieces: steps().any(|step| step.has_small_piece),
            is_cut_short: false,
            is_from_vchess: setup.is_from_vchess,
        }
    }

    pub fn run(mut self) -> Parse {
        self.record.reserve((self.tokens.len() / 3).min(MAX_TURNS));
        let fault = self.read_all().err();
        Parse { record: self.record, concerns: self.concerns, fault, progress: self.index, legal_as: None }
    }

    fn read_all(&mut self) -> Result<(), Fault> {
        while let Some(token) = self.tokens.get(self.index) {
            let index = self.index;
            self.index += 1;
            match token.kind {
                Kind::Step(step) => self.step(index, step)?,
                Kind::Number { value, dots } => self.number(index, value, dots)?,
                Kind::Comma => self.commas_part_turns = true,
                Kind::Open => self.open_variation(token)?,
                Kind::Close => self.close_variation(token)?,
                Kind::Nag(nag) if self.line.replaced.is_some() => self.line.nags.push(nag),
                Kind::Nag(nag) => self.record[self.line.node].add_nag(nag),
                Kind::Comment | Kind::Result(_) => self.comment(token.text(self.scan.text)),
                Kind::Prose { is_doubtful } => self.prose(token, is_doubtful),
                Kind::UnclosedComment => return Err(fault(token.start(), Cause::UnclosedComment)),
                Kind::Word if !self.outer.is_empty() && layout::is_null_move(token, self.scan.text) => {
                    self.keep_rest_as_comment(index, Concern::NullMove)
                }
                Kind::Word => return Err(self.unreadable(index)),
                Kind::Slash | Kind::Filler | Kind::Tag | Kind::Fen | Kind::Listed => {}
            }
        }
        if !self.outer.is_empty() {
            return Err(fault(self.line.opened_at, Cause::UnclosedVariation));
        }
        self.end_line()?;
        self.play_rest_of_second_list()
    }

    fn position(&self) -> &Position {
        self.record[self.line.node].position()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.record[self.line.node].outcome()
    }

    fn kind(&self, index: usize) -> Option<Kind> {
        self.tokens.get(index).map(|token| token.kind)
    }

    /// The first token from `index` on that is no comment or NAG.
    fn skip_trivia(&self, index: usize) -> usize {
        index + self.tokens[index..].iter().take_while(|token| token.is_trivia()).count()
    }

    /// Some tokens as they were written, but for the braces of comments.
    fn text(&self, range: Range<usize>) -> String {
        let mut text = String::new();
        let mut end = None;
        for token in &self.tokens[range] {
            text.extend(end.filter(|&end| end != token.start()).map(|_| ' '));
            text.push_str(token.text(self.scan.text));
            end = Some(token.end());
        }
        text
    }

    fn locate<T>(&self, range: Range<usize>, what: T) -> Located<T> {
        let (offset, before) = (self.tokens[range.start].start(), self.position());
        let text = Excerpt::new(&one_line(&self.text(range)));
        let place = format!("{}'s move {} ({text}): ", before.side_to_move(), before.move_number());
        Located { offset, place, what }
    }

    /// Refuses the turn that is written from the token `first` up to the last one read.
    fn refuse(&self, first: usize, cause: Cause) -> Fault {
        Box::new(self.locate(first..self.index, cause))
    }

    fn unreadable(&mut self, first: usize) -> Fault {
        if self.kind(self.index) == Some(Kind::Slash) && self.index + 1 < self.tokens.len() {
            self.index += 2;
        }
        let text = Excerpt::new(&self.text(first..self.index)).to_string();
        self.refuse(first, Cause::Turn(TurnError::Unreadable { text }))
    }

    fn comment(&mut self, text: &str) {
        match self.line.replaced {
            Some(_) => append_words(&mut self.line.introduction, text),
            None => self.record[self.line.node].append_comment(text),
        }
    }

    fn prose(&mut self, token: &Token, is_doubtful: bool) {
        let text = token.text(self.scan.text);
        self.comment(text);
        self.numbers_must_fit |= self.turns > 0;
        if is_doubtful {
            self.concerns.push(Located::at(token.start(), Concern::Words(Excerpt::new(text.trim()))));
        }
    }

    /// Numbers are often wrong, so one that does not fit is only a warning, and only once.
    fn number(&mut self, index: usize, written: u32, dots: u8) -> Result<(), Fault> {
        let expected = self.position().move_number() - u32::from(self.counts_from_zero);
        let side = self.position().side_to_move();
        let next = self.skip_trivia(self.index);
        if !self.numbers_are_trusted && !self.numbers_must_fit
            || !matches!(self.kind(next), Some(Kind::Step(_)))
        {
            return Ok(());
        }
        if self.numbers_must_fit && (written != expected || (dots > 1) != (side == Color::Black)) {
            self.index = next + 1;
            return Err(self.refuse(index, Cause::TurnsAmongWords));
        } else if written != expected && self.outcome().is_none() {
            self.numbers_are_trusted = false;
            self.concerns
                .push(Located::at(self.tokens[index].start(), Concern::Misnumbered { written, expected }));
        }
        Ok(())
    }

    fn open_variation(&mut self, token: &Token) -> Result<(), Fault> {
        // A choice that ends the game has no token of its own, yet a variation may offer another.
        let first_step = self.tokens[self.index..].iter().take(4).find_map(Token::step);
        let choice = first_step.and_then(|step| step.in_english(self.alphabet).ok()?.as_choice());
        if choice.is_some_and(|choice| Some(choice.square) == self.position().pending_choice()) {
            self.play_final_choice()?;
        }
        let parent = self.record[self.line.node].parent().filter(|_| self.line.replaced.is_none());
        let parent = parent.ok_or_else(|| fault(token.start(), Cause::EarlyVariation))?;
        if self.outer.len() == MAX_VARIATION_DEPTH {
            return Err(fault(token.start(), Cause::TooDeep));
        }
        let variation = Line::new(parent, Some(self.line.node), token.start());
        self.outer.push(std::mem::replace(&mut self.line, variation));
        Ok(())
    }

    fn close_variation(&mut self, token: &Token) -> Result<(), Fault> {
        self.end_line()?;
        let outer = self.outer.pop().ok_or_else(|| fault(token.start(), Cause::StrayBracket))?;
        let ended = std::mem::replace(&mut self.line, outer);
        let node = &mut self.record[ended.replaced.unwrap_or(ended.node)];
        node.append_comment(&ended.introduction);
        ended.nags.into_iter().for_each(|nag| node.add_nag(nag));
        Ok(())
    }

    /// Settles a choice that no move followed.
    fn end_line(&mut self) -> Result<(), Fault> {
        self.play_final_choice()?;
        if let Some((choice, index)) = self.line.choice {
            let is_over = self.outcome().is_some();
            let concern =
                if is_over { Concern::ChoiceAfterTheEnd(choice) } else { Concern::StopsBeforeChoice(choice) };
            self.concerns.push(Located::at(self.tokens[index].start(), concern));
            self.keep_choice_as_comment();
            self.is_cut_short |= self.outer.is_empty();
        }
        Ok(())
    }

    fn keep_choice_as_comment(&mut self) {
        if let Some((choice, _)) = self.line.choice.take() {
            let symbol = |nag: Nag| nag.symbol().map_or_else(|| format!(" {nag}"), String::from);
            let symbols: String = self.line.nags.drain(..).map(symbol).collect();
            self.comment(&format!("{choice}{symbols}"));
        }
    }

    /// Plays the waiting choice as a turn, if it ends the game.
    fn play_final_choice(&mut self) -> Result<(), Fault> {
        if let Some((choice, index)) = self.line.choice
            && self.outcome().is_none()
            && self.position().play(Turn::final_choice(choice)).is_ok()
        {
            self.add(Turn::final_choice(choice)).map_err(|cause| fault(self.tokens[index].start(), cause))?;
        }
        Ok(())
    }

    /// The position must have allowed the turn.
    fn add(&mut self, turn: Turn) -> Result<(), Cause> {
        if self.turns >= MAX_TURNS {
            return Err(Cause::TooManyTurns);
        }
        let id = self.record.add_legal(self.line.node, turn).map_err(Cause::Turn)?;
        if self.line.replaced.take().is_some() {
            self.record[id].set_introduction(&std::mem::take(&mut self.line.introduction));
        }
        if !self.line.nags.is_empty() {
            self.line.nags.drain(..).for_each(|nag| self.record[id].add_nag(nag));
        }
        (self.line.node, self.line.choice) = (id, None);
        self.turns += 1;
        self.main_turns += usize::from(self.outer.is_empty());
        Ok(())
    }
}
