//! Sorts the words of a file into problems.

mod position;
mod task;

use std::mem;

use avalanche_rules::{Color, Role};

use super::{
    draft::{Defaults, Draft},
    error::ReadError,
    fairy,
    men::{KnightLetter, Men},
    printed,
    twin::Twin,
    words::{self, Fault, Words, bare, is, is_any, is_fen, quoted, twin_letter},
};
use crate::Problem;

/// Popeye's options that change only what it prints, or how it searches.
const IDLE_OPTIONS: &str =
    "try defence setplay variation movenumbers noboard intelligent nothreat noshortvariations";
/// Popeye takes any start of a keyword that is that of no other.
const SHORTENED: [&str; 7] =
    ["black", "endproblem", "nextproblem", "option", "pieces", "stipulation", "white"];
const MAX_HEADING_LINES: usize = 8;
const MAX_HEADING_CHARS: usize = 200;

/// What the next words belong to.
#[derive(Clone, Copy, Default, PartialEq)]
enum Section {
    #[default]
    None,
    /// The men of a side that is named.
    Men(Color),
    /// Men that follow their king, in a list that names no side.
    Following(Color),
    Options,
    Twin,
}

#[derive(Default)]
pub struct Parser {
    defaults: Defaults,
    problems: Vec<Result<Problem, ReadError>>,
    draft: Draft,
    section: Section,
    /// After `BeginProblem` only a keyword ends a problem or a twin.
    is_popeye: bool,
    line: usize,
    /// Nothing has been taken since a blank line.
    follows_blank: bool,
    last_role: Option<Role>,
}

impl Parser {
    pub fn new(defaults: Defaults) -> Parser {
        Parser { defaults, ..Parser::default() }
    }

    pub fn finish(mut self) -> Vec<Result<Problem, ReadError>> {
        self.end_problem();
        self.problems
    }

    pub fn take_line(&mut self, number: usize, line: &str) {
        let text = words::tidy(line);
        let mut words: Words = text.split(' ').filter(|word| !bare(word).is_empty()).collect();
        let is_hash_comment = text
            .strip_prefix('#')
            .is_some_and(|rest| !rest.trim_start().starts_with(|digit: char| digit.is_ascii_digit()));
        let is_solution = self.draft.has_position() && printed::is_solution(&text);
        if is_hash_comment || is_solution || text.starts_with(['%', ';']) || text.starts_with("//") {
            return;
        }
        if !self.is_popeye && matches!(self.section, Section::Twin | Section::Options) {
            self.section = Section::None;
        }
        (self.line, self.last_role) = (number, None);
        let is_blank = words.is_empty();
        let mut is_first = true;
        while let Some(word) = words.pop_front() {
            if let Err(cause) = self.take(word, &mut words, mem::take(&mut is_first)) {
                self.draft.line.get_or_insert(number);
                let twin = self.draft.twins.last_mut().filter(|_| self.section == Section::Twin);
                let error = twin.map_or(&mut self.draft.error, |twin| &mut twin.error);
                error.get_or_insert(ReadError { line: number, cause });
            }
        }
        self.follows_blank = is_blank;
    }

    fn end_problem(&mut self) {
        let knights = if self.is_popeye { KnightLetter::POPEYE } else { KnightLetter::default() };
        let draft = mem::replace(&mut self.draft, Draft { knights, ..Draft::default() });
        self.problems.extend(draft.problems(self.defaults));
        self.section = Section::None;
    }

    /// Where no keyword parts problems, a part that comes again begins the next.
    fn begin_part(&mut self, comes_again: bool) {
        if comes_again && self.draft.has_position() && !self.is_popeye {
            self.end_problem();
        }
        self.draft.line.get_or_insert(self.line);
        self.follows_blank = false;
    }

    fn take<'a>(&mut self, typed: &'a str, rest: &mut Words<'a>, is_first: bool) -> Result<(), Fault> {
        let shortened = SHORTENED.into_iter().find(|keyword| keyword[..3].eq_ignore_ascii_case(typed));
        let typed = shortened.filter(|_| self.is_popeye).unwrap_or(typed);
        let word = bare(typed);
        if self.take_keyword(word, rest)? {
            return Ok(());
        }
        if let Some((letter, change)) = twin_letter(word).filter(|_| self.draft.is_listed != [false; 2]) {
            rest.push_front(change);
            rest.pop_front_if(|change| change.is_empty());
            self.begin_lettered_twin(letter, word.starts_with('+'), rest);
        } else if self.take_task(word, rest)? {
            return Ok(());
        } else if let (Section::Twin, Some(twin)) = (self.section, self.draft.twins.last_mut()) {
            twin.read(word, rest, &mut self.draft.knights)?;
        } else if self.section == Section::Options {
            self.take_option(word, rest)?;
        } else if is_fen(word) {
            self.take_fen(word, rest)?;
        } else if let Some(color) = words::color(typed) {
            self.take_color(color, rest)?;
        } else if is_men(word) && !(is_first && self.may_be_heading() && is_number_of_problem(word)) {
            self.take_men(word)?;
        } else if let Some(counts) = counts(word) {
            self.draft.counts = counts.map(Some);
        } else if let (Some(count), Section::Men(color)) = (count(word), self.section)
            && !self.follows_blank
        {
            self.draft.counts[color.index()] = Some(count);
        } else if is_first && self.may_be_heading() {
            rest.push_front(typed);
            self.take_bare_heading(rest)?;
        } else if !["-", "/", "v", "vs", "C+", "C-", "C?"].contains(&word) {
            return Err(fairy::unknown(word));
        }
        Ok(())
    }

    /// Returns whether it is one.
    fn take_keyword(&mut self, word: &str, rest: &mut Words) -> Result<bool, Fault> {
        let mut next =
            || rest.pop_front().map(bare).ok_or_else(|| format!("{} needs a word after it", quoted(word)));
        if is_any(word, "beginproblem nextproblem endproblem") {
            self.is_popeye = is(word, "beginproblem") || self.is_popeye && is(word, "nextproblem");
            // What stands above the first problem is the file's title.
            if self.is_popeye && self.draft.is_listed == [false; 2] && self.draft.error.is_none() {
                self.draft.line = None;
            }
            self.end_problem();
        } else if is(word, "remark") {
            rest.clear();
        } else if is_any(word, "author origin title source") {
            self.add_heading(&rest.drain(..).collect::<Vec<_>>())?;
        } else if is(word, "stipulation") {
            let first = next()?;
            self.stipulate(&words::stipulation(first, rest).unwrap_or(first.into()))?;
        } else if is(word, "condition") {
            next().and_then(condition)?;
            rest.drain(..).map(bare).try_for_each(condition)?;
        } else if is(word, "variant") && self.section != Section::Options {
            self.begin_part(self.follows_blank || self.draft.variant.is_some());
            self.draft.variant = Some(next()?.parse().map_err(|error| format!("{error}"))?);
        } else if is(word, "solutions") {
            let number = next()?;
            self.intend(
                number.parse().map_err(|_| format!("{} is no number of solutions", quoted(number)))?,
            )?;
        } else if is_any(word, "twin zeroposition") {
            self.begin_twin(is(word, "zeroposition"));
        } else if is_any(word, "options pieces forsyth fen") {
            self.section = if is(word, "options") { Section::Options } else { Section::None };
            if is_any(word, "forsyth fen") {
                let field = next()?;
                self.take_fen(field, rest)?;
            }
        } else if is(word, "avalanche") && self.draft.has_position() && !self.follows_blank {
            rest.pop_front_if(|next| is(bare(next), "chess"));
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn may_be_heading(&self) -> bool {
        self.draft.is_listed == [false; 2]
            || self.draft.has_position() && self.follows_blank && !self.is_popeye
    }

    /// Words with no keyword, up to any position or stipulation on their line.
    fn take_bare_heading(&mut self, rest: &mut Words) -> Result<(), Fault> {
        let begins_list = |index: usize| {
            words::color(rest[index]).is_some() && rest.get(index + 1).is_some_and(|next| is_men(bare(next)))
        };
        let after = |index: usize| rest.iter().copied().skip(index + 1).take(2).collect::<Words>();
        let is_number = |index: usize| {
            let begins_task =
                |next: &&str| next.starts_with(|first: char| first.is_ascii_digit() || first == '(');
            number(rest[index]).is_some() && !rest.get(index + 1).is_some_and(begins_task)
        };
        let ends = |index: &usize| {
            is_fen(rest[*index])
                || !is_number(*index) && words::stipulation(bare(rest[*index]), &mut after(*index)).is_some()
                || is_men(bare(rest[*index]))
                || begins_list(*index)
        };
        let heading: Vec<&str> = rest.drain(..(1..rest.len()).find(ends).unwrap_or(rest.len())).collect();
        self.add_heading(&heading)?;
        let numbered = heading.iter().find(|word| number(word).is_some());
        self.draft.numbered = numbered.and_then(|word| bare(word).parse().ok()).or(self.draft.numbered);
        heading
            .iter()
            .find(|word| fairy::is_condition(word))
            .map_or(Ok(()), |word| Err(fairy::condition(bare(word))))
    }

    fn add_heading(&mut self, words: &[&str]) -> Result<(), Fault> {
        self.begin_part(self.follows_blank || !self.draft.heading.is_empty());
        let line = words.join(" ");
        if self.draft.heading.len() == MAX_HEADING_LINES || line.chars().count() > MAX_HEADING_CHARS {
            return Err(format!(
                "a heading may have {MAX_HEADING_LINES} lines of {MAX_HEADING_CHARS} characters at most"
            ));
        }
        self.draft.heading.push(line);
        Ok(())
    }

    fn begin_twin(&mut self, is_zero_position: bool) {
        self.begin_part(false);
        self.draft.is_zero_position |= is_zero_position;
        self.draft.twins.push(Twin::at(self.line));
        self.section = Section::Twin;
    }

    fn begin_lettered_twin(&mut self, letter: char, is_continued: bool, rest: &mut Words) {
        let is_first = letter == 'a';
        let is_diagram = rest.pop_front_if(|word| is(bare(word), "diagram")).is_some() || rest.is_empty();
        // "Twin b)" is one twin.
        let is_begun = self.section == Section::Twin && self.draft.twins.last().is_some_and(Twin::is_empty);
        if !is_begun {
            if is_first && is_diagram {
                return;
            }
            self.begin_twin(is_first);
        }
        if let Some(twin) = self.draft.twins.last_mut() {
            (twin.letter, twin.is_continued) = (Some(letter), is_continued);
        }
    }

    fn take_option(&mut self, word: &str, rest: &mut Words) -> Result<(), Fault> {
        if is(word, "whitetoplay") {
            self.draft.white_to_play = true;
        } else if is(word, "nocastling") {
            let squares = rest.pop_front().and_then(words::squares);
            self.draft.no_castling.extend(squares.ok_or("NoCastling needs squares after it, as in a1e8")?);
        } else if !is_any(word, IDLE_OPTIONS) && !is(word, "set") && word.parse::<u32>().is_err() {
            return Err(format!("the option {} is not supported", quoted(word)));
        }
        Ok(())
    }
}

fn condition(word: &str) -> Result<(), Fault> {
    if is_any(word, "avalanchechess chess") { Ok(()) } else { Err(fairy::condition(word)) }
}

/// The 12 of `#12`, which in a heading may number the problem.
fn number(word: &str) -> Option<u32> {
    bare(word).strip_prefix('#')?.parse().ok()
}

/// As a magazine's `C1` or `H3`.
fn is_number_of_problem(word: &str) -> bool {
    word.len() == 2 && word.starts_with(char::is_uppercase)
}

fn is_men(word: &str) -> bool {
    word.split(',').all(|part| Men::shape(part).is_some())
}

/// `(5+3)`.
fn counts(word: &str) -> Option<[usize; 2]> {
    let (white, black) = word.trim_matches(['(', ')']).split_once('+')?;
    Some([white.parse().ok()?, black.parse().ok()?])
}

/// `(5)`, after one side's men.
fn count(word: &str) -> Option<usize> {
    word.strip_prefix('(')?.strip_suffix(')')?.parse().ok()
}
