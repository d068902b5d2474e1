//! Finds the first game in some text: its tag pairs, the tokens of its movetext, and where it ends.

use avalanche_rules::GameResult;

use super::{
    layout::{self, Context},
    lex::{Lexer, bare_fen},
    step::StepText,
    tag::TagPair,
    token::{Kind, Token},
};
use crate::{MAX_TAGS, Nag};

/// The longest remark in round brackets, in tokens.
const REMARK_TOKENS: usize = 200;

/// A game that has not been played on a board yet.
#[derive(Default)]
pub(super) struct Scan<'a> {
    pub text: &'a str,
    /// How much of the text belongs to this game.
    pub length: usize,
    /// The first tag, or else the first turn. Without either there is no game.
    pub begins_at: Option<usize>,
    pub tags: Vec<(usize, TagPair<'a>)>,
    pub tokens: Vec<Token>,
    /// The lines of vchess.club's second list of moves.
    pub listed: Vec<Token>,
    pub result: Option<(usize, GameResult)>,
    /// The turns end in a result or a `*`.
    pub has_termination_marker: bool,
    /// Words after the game.
    pub epilogue: Vec<Token>,
    /// The first tag past the limit.
    pub excess_tag: Option<usize>,
}

pub(super) fn scan(text: &str) -> Scan<'_> {
    let scan = Scanner::run(text, Context::Outside);
    if scan.begins_at.is_some() { scan } else { Scanner::run(text, Context::LastResort) }
}

struct Scanner<'a> {
    lexer: Lexer<'a>,
    scan: Scan<'a>,
    depth: usize,
    /// A step has been taken, or a failed attempt at one.
    has_step: bool,
    highest_number: Option<u32>,
    has_ended: bool,
}

impl<'a> Scanner<'a> {
    fn run(text: &'a str, context: Context) -> Scan<'a> {
        let lexer = Lexer { text, offset: 0 };
        let scan = Scan { text, tokens: Vec::with_capacity(256), ..Scan::default() };
        let mut scanner =
            Scanner { lexer, scan, depth: 0, has_step: false, highest_number: None, has_ended: false };
        if scanner.tag_section(context) {
            scanner.movetext();
            scanner.take_double_forfeit();
            put_columns_in_order(&mut scanner.scan.tokens);
            scanner.epilogue();
        }
        Scan { length: scanner.lexer.offset, ..scanner.scan }
    }

    /// The tokens from `start` up to where the lexer stands.
    fn since(&self, start: usize) -> impl Iterator<Item = Token> + use<'a> {
        let end = self.lexer.offset;
        Lexer { offset: start, ..self.lexer }.take_while(move |token| token.end() <= end)
    }

    /// The last tokens taken, the newest first.
    fn recent(&self) -> impl Iterator<Item = &Token> {
        self.scan.tokens.iter().rev().take(REMARK_TOKENS)
    }

    /// Reads a title and tags. Returns whether turns or a result follow.
    fn tag_section(&mut self, mut context: Context) -> bool {
        loop {
            let start = self.lexer.offset;
            let next = layout::skip_words(&mut self.lexer, context);
            if self.lexer.offset > start {
                let words = as_comments(self.since(start), self.scan.text, context == Context::Tagged);
                self.scan.tokens.extend(words);
            }
            let Some(token) = next else { return false };
            self.scan.begins_at.get_or_insert(token.start());
            let text = &self.scan.text[token.start()..];
            let tag = match token.kind {
                Kind::Tag => TagPair::parse(text),
                Kind::Fen => Some(TagPair::fen(bare_fen(token.text(self.scan.text)))),
                _ => None,
            };
            let Some(tag) = tag else { return true };
            if self.begins_another_game(&tag) {
                return false;
            } else if self.scan.tags.len() < MAX_TAGS {
                self.scan.tags.push((token.start(), tag));
            } else {
                self.scan.excess_tag.get_or_insert(token.start());
            }
            self.lexer.offset = token.end();
            context = Context::Tagged;
        }
    }

    /// A game with neither turns nor a result ends where its tags start over.
    fn begins_another_game(&self, tag: &TagPair) -> bool {
        let mut earlier = self.scan.tags.iter();
        earlier.position(|(_, other)| other.is(tag.name)).is_some_and(|index| index == 0 || tag.is("Event"))
    }

    fn movetext(&mut self) {
        while !self.has_ended {
            let start = self.lexer.offset;
            let Some(token) = self.lexer.next() else { return };
            if matches!(token.kind, Kind::Step(_) | Kind::Slash) {
                self.has_step |= token.is_step();
                self.scan.tokens.push(token);
            } else if self.is_next_game(&token) || !self.take(token, start) {
                self.lexer.offset = start;
                return;
            }
        }
    }

    fn is_next_game(&self, token: &Token) -> bool {
        match token.kind {
            Kind::Tag | Kind::Fen => true,
            Kind::Number { value: 1, dots: 0..=1 } if self.has_step && self.highest_number != Some(0) => {
                // In a variation, White's first turn can only come first. Any later, a bracket was left open.
                let is_late_in_variation = || {
                    let last = self.recent().find(|last| last.is_step() || last.kind == Kind::Open);
                    last.is_some_and(Token::is_step)
                };
                let after_result =
                    self.scan.tokens.last().is_some_and(|last| matches!(last.kind, Kind::Result(_)));
                let starts_cell = self.scan.text[..token.start()].ends_with("\n\"");
                (self.depth == 0 || after_result || token.starts_line() && is_late_in_variation())
                    && (token.starts_line() || starts_cell || self.highest_number > Some(1))
                    && layout::first_turn_is_next(&self.lexer)
            }
            _ => false,
        }
    }

    /// A last `0-0` is no castling where the `Result` tag says the same.
    fn take_double_forfeit(&mut self) {
        let Scan { tags, tokens, .. } = &mut self.scan;
        if let Some(last) = tokens.iter().rposition(|token| !token.is_trivia())
            && !self.has_ended
            && let Some(step) = tokens[last].step()
            && tags.iter().any(|(_, tag)| tag.is("Result") && StepText::from_word(&tag.value()) == Some(step))
        {
            let token = tokens.remove(last);
            self.terminate(&token, None);
        }
    }

    /// The NAG for a database's `N`, a novelty, or `D`, a diagram. They follow a turn, and begin no sentence.
    fn letter_nag(&self, word: &Token) -> Option<Nag> {
        let nag = |word: &Token| match word.text(self.scan.text) {
            "N" | "TN" => Some(Nag(146)),
            "D" => Some(Nag(201)),
            _ => None,
        };
        let begins_sentence =
            || self.lexer.clone().next().is_some_and(|next| next.kind == Kind::Word && nag(&next).is_none());
        nag(word).filter(|_| self.has_step && !self.awaits_step() && !begins_sentence())
    }

    /// Returns false if the token turns out to begin the words after the game.
    fn take(&mut self, mut token: Token, start: usize) -> bool {
        match token.kind {
            Kind::Filler => return true,
            Kind::UnclosedComment => self.has_ended = true,
            Kind::Listed => {
                self.scan.listed.push(token);
                return true;
            }
            Kind::Result(result) if self.depth == 0 => return self.terminate(&token, result),
            Kind::Open => {
                let mut inside = self.lexer.clone();
                if let (0, Some(Kind::Result(result))) = (self.depth, inside.next().map(|next| next.kind))
                    && inside.next().is_some_and(|next| next.kind == Kind::Close)
                {
                    self.lexer = inside;
                    return self.terminate(&token, result);
                } else if let Some(end) = self.end_of_remark() {
                    self.lexer.offset = end;
                    token = token.stretched(Kind::Comment, end);
                } else {
                    self.depth += 1;
                }
            }
            Kind::Close => self.depth = self.depth.saturating_sub(1),
            Kind::Word if let Some(nag) = self.letter_nag(&token) => token.kind = Kind::Nag(nag),
            Kind::Word if self.depth > 0 && layout::is_null_move(&token, self.scan.text) => {}
            Kind::Word | Kind::Number { .. } if self.is_line_of_words(&token) => {
                return self.paragraph(token, start);
            }
            Kind::Number { value, .. } => self.highest_number = self.highest_number.max(Some(value)),
            Kind::Word if !self.is_failed_turn(&token) => token = self.sentence(token),
            Kind::Word => self.has_step = true,
            _ => {}
        }
        self.scan.tokens.push(token);
        true
    }

    fn terminate(&mut self, token: &Token, result: Option<GameResult>) -> bool {
        self.scan.has_termination_marker = true;
        self.scan.result = result.map(|result| (token.start(), result));
        self.has_ended = true;
        true
    }

    /// Where the brackets that have just opened close, if they hold a remark and not a variation.
    fn end_of_remark(&self) -> Option<usize> {
        let mut inside = self.lexer.clone();
        let mut has_number = false;
        let first = inside.by_ref().take(REMARK_TOKENS).find(|token| {
            has_number |= token.number().is_some();
            closes(token, self.scan.text) || !token.is_trivia() && token.number().is_none()
        })?;
        if closes(&first, self.scan.text) {
            return has_number.then_some(first.end());
        } else if first.kind != Kind::Word || layout::is_mistyped_step(&first, &inside) {
            return None;
        }
        let mut depth = 1;
        for token in inside.take(REMARK_TOKENS).take_while(|token| token.kind != Kind::Tag) {
            depth += i32::from(token.kind == Kind::Open) - i32::from(closes(&token, self.scan.text));
            if depth == 0 {
                return Some(token.end());
            }
        }
        None
    }

    /// Whether the last token taken leaves a step to come.
    fn awaits_step(&self) -> bool {
        self.scan.tokens.last().is_some_and(|last| matches!(last.kind, Kind::Slash | Kind::Number { .. }))
    }

    fn is_line_of_words(&self, first: &Token) -> bool {
        let is_lone_number =
            || first.kind != Kind::Word && self.lexer.clone().next().is_none_or(|next| next.starts_line());
        first.starts_line()
            && self.depth == 0
            && self.has_step
            && !self.awaits_step()
            && !layout::turns_begin(first, &self.lexer, None, Context::Interrupted)
            && !is_lone_number()
            && !self.is_numbered_attempt(first)
    }

    /// Whether a line such as `12. Nf9` or `12. resigns` carries on the numbering of the game.
    fn is_numbered_attempt(&self, first: &Token) -> bool {
        let last = || self.recent().find_map(Token::number);
        first.number().and_then(|this| Some(this.abs_diff(last()?))).is_some_and(|gap| gap <= 1)
    }

    /// Whether a word stands where only a step makes sense, so that the game must be refused.
    fn is_failed_turn(&self, word: &Token) -> bool {
        let next = || self.lexer.clone().take(2).take_while(|token| !token.starts_line());
        let sentence = &self.scan.text[word.start()..next().last().map_or(word.end(), |last| last.end())];
        layout::is_mistyped_step(word, &self.lexer)
            || next().next().is_some_and(|next| next.is_step())
            || self.awaits_step() && !layout::tells_the_end(sentence)
    }

    /// Joins words up to the end of the line, or to a result, a comment or a numbered turn on it.
    fn sentence(&mut self, first: Token) -> Token {
        let (mut end, mut depth, mut has_step) = (first.end(), 0, false);
        let mut tells_the_end = layout::tells_the_end(first.text(self.scan.text));
        let mut lexer = self.lexer.clone();
        while let Some(token) = lexer.next().filter(|token| !token.starts_line()) {
            match token.kind {
                Kind::Comment | Kind::UnclosedComment | Kind::Tag => break,
                Kind::Result(_) if depth == 0 => break,
                Kind::Close if depth == 0 && self.depth > 0 => break,
                Kind::Number { dots: 1.., .. }
                    if depth == 0 && !tells_the_end && layout::step_is_next(&lexer) =>
                {
                    break;
                }
                Kind::Open => depth += 1,
                Kind::Close => depth -= i32::from(depth > 0),
                Kind::Step(_) => has_step = true,
                Kind::Word => tells_the_end |= layout::tells_the_end(token.text(self.scan.text)),
                _ => {}
            }
            end = token.end();
        }
        self.lexer.offset = end;
        first.stretched(Kind::Prose { is_doubtful: has_step || !tells_the_end }, end)
    }

    /// Takes lines of words that the game goes on after. Returns false if it does not go on.
    fn paragraph(&mut self, first: Token, start: usize) -> bool {
        self.lexer.offset = start;
        let next = layout::skip_words(&mut self.lexer, Context::Interrupted);
        let goes_on = |next: Token| {
            !matches!(next.kind, Kind::Tag | Kind::Fen | Kind::Number { value: 1, dots: 0..=1 })
        };
        if !next.is_some_and(goes_on) || self.lexer.offset <= first.start() {
            return false;
        }
        let words = as_comments(self.since(start), self.scan.text, true);
        self.scan.tokens.extend(words);
        true
    }

    /// Takes the words after the game: all of them if no game follows. Otherwise it takes the rest of the
    /// line, and the lines below if a blank line parts them from the next game.
    fn epilogue(&mut self) {
        let mut start = self.lexer.offset;
        let mut next = layout::skip_words(&mut self.lexer, Context::Outside);
        while let Some(listed) = next.filter(|token| token.kind == Kind::Listed) {
            self.scan.epilogue.extend(as_comments(self.since(start), self.scan.text, false));
            self.scan.listed.push(listed);
            start = listed.end();
            self.lexer.offset = start;
            next = layout::skip_words(&mut self.lexer, Context::Outside);
        }
        let mut words: Vec<Token> = self.since(start).collect();
        if let Some(next) = next {
            let ends_after =
                |line_ends: u8| words.iter().chain([&next]).position(|token| token.line_ends >= line_ends);
            let count = ends_after(2).or(ends_after(1)).unwrap_or(words.len());
            words.truncate(count);
            self.lexer.offset = start;
            self.lexer.by_ref().take(count).for_each(drop);
        }
        if !self.has_ended {
            self.take_result_in_words(&words);
        }
        // Without a result before them, steps among the words might have been meant as turns.
        let is_doubtful = !self.has_ended && words.iter().any(Token::is_step);
        self.scan.epilogue.extend(as_comments(words.into_iter(), self.scan.text, is_doubtful));
    }

    /// Finds the result in a line such as `White resigns, 0-1`.
    fn take_result_in_words(&mut self, words: &[Token]) {
        let first_line = words.chunk_by(|_, next| !next.starts_line()).next().unwrap_or_default();
        if first_line.iter().any(|word| layout::tells_the_end(word.text(self.scan.text))) {
            self.scan.result = first_line.iter().find_map(|token| match token.kind {
                Kind::Result(result) => Some((token.start(), result?)),
                _ => None,
            });
        }
    }
}

/// Whether a token ends in a closing bracket, which the number in `(round 2) ` takes for its own.
fn closes(token: &Token, text: &str) -> bool {
    token.kind == Kind::Close || token.number().is_some() && token.text(text).ends_with(')')
}

/// Joins tokens into stretches of words, between the real comments. Among the turns, NAGs stay NAGs.
fn as_comments(tokens: impl Iterator<Item = Token>, text: &str, among_turns: bool) -> Vec<Token> {
    let prose = Kind::Prose { is_doubtful: among_turns };
    let mut joined: Vec<Token> = Vec::new();
    for token in tokens {
        match (token.kind, joined.last_mut()) {
            (Kind::Comment, _) => joined.push(token),
            (_, Some(last)) if last.kind == prose => *last = last.stretched(prose, token.end()),
            (Kind::Nag(_), _) if among_turns => joined.push(token),
            _ => joined.push(token.stretched(prose, token.end())),
        }
    }
    joined.retain(|token| token.kind != prose || token.text(text).contains(char::is_alphanumeric));
    joined
}

/// Reorders a score sheet whose later moves stand to the right of its earlier ones.
fn put_columns_in_order(tokens: &mut Vec<Token>) {
    let mut numbers = tokens.iter().filter_map(Token::number);
    if !matches!((numbers.next(), numbers.next(), numbers.next()), (Some(1), Some(3..), Some(2 | 4..))) {
        return;
    }
    let mut moves: Vec<&[Token]> = tokens.chunk_by(|_, next| next.number().is_none()).collect();
    moves.sort_by_key(|tokens| tokens[0].number());
    if moves
        .iter()
        .filter_map(|tokens| tokens[0].number())
        .zip(1..)
        .all(|(value, expected)| value == expected)
    {
        *tokens = moves.concat();
    }
}
