//! Plays a draft's tokens into a tree. The board decides what belongs to which turn.

use std::ops::Range;

use avalanche_rules::{
    Choice, Color, Position, Reason, Turn, TurnError,
    notation::{Excerpt, TurnText},
};

use super::{
    Fault, Located, MAX_TURNS, MAX_VARIATION_DEPTH, fault,
    interpret::Attempt,
    lex::{Kind, Token},
    scan::Draft,
    step::{Alphabet, Step},
    vchess,
};
use crate::{Cause, Concern, Nag, NodeId, Record, error::Place, text::append_words};

/// The main line or a variation, as far as it has been read.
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
    draft: &'a Draft<'a>,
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
    commas_part_turns: bool,
    is_cut_short: bool,
}

impl<'a> Replay<'a> {
    pub fn new(draft: &'a Draft<'a>, start: Position, alphabet: Alphabet) -> Replay<'a> {
        Replay {
            draft,
            tokens: &draft.tokens,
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
            commas_part_turns: false,
            is_cut_short: false,
        }
    }

    pub fn run(mut self) -> Attempt {
        let fault = self.read_all().err();
        Attempt { record: self.record, concerns: self.concerns, fault, progress: self.index, legal_as: None }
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
                Kind::Comment | Kind::Result(_) => self.comment(token.text(self.draft.text)),
                Kind::Prose { is_doubtful } => self.prose(token, is_doubtful),
                Kind::UnclosedComment => return Err(fault(token.start(), Cause::UnclosedComment)),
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

    fn kind(&self, index: usize) -> Option<Kind> {
        self.tokens.get(index).map(|token| token.kind)
    }

    /// The first token from `index` on that is no comment or glyph.
    fn skip_asides(&self, index: usize) -> usize {
        index + self.tokens[index..].iter().take_while(|token| token.is_aside()).count()
    }

    /// Some tokens as they were written, but for the braces of comments.
    fn text(&self, range: Range<usize>) -> String {
        let mut text = String::new();
        let mut end = None;
        for token in &self.tokens[range] {
            text.extend(end.filter(|&end| end != token.start()).map(|_| ' '));
            text.push_str(token.text(self.draft.text));
            end = Some(token.end());
        }
        text
    }

    fn locate<T>(&self, range: Range<usize>, what: T) -> Located<T> {
        let offset = self.tokens[range.start].start();
        Located { offset, place: Some(Place::new(self.position(), &self.text(range))), what }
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
        let text = token.text(self.draft.text);
        self.comment(text);
        self.numbers_must_fit |= self.turns > 0;
        if is_doubtful {
            self.concerns.push(Located::at(token.start(), Concern::Words(Excerpt::new(text))));
        }
    }

    /// Numbers are often wrong, so one that does not fit is only a warning, and only once.
    fn number(&mut self, index: usize, written: u32, dots: u8) -> Result<(), Fault> {
        let (expected, side) = (self.position().move_number(), self.position().side_to_move());
        let next = self.skip_asides(self.index);
        if !self.numbers_are_trusted && !self.numbers_must_fit
            || !matches!(self.kind(next), Some(Kind::Step(_)))
        {
            return Ok(());
        }
        if self.numbers_must_fit && (written != expected || (dots > 1) != (side == Color::Black)) {
            self.index = next + 1;
            return Err(self.refuse(index, Cause::TurnsAmongWords));
        } else if written != expected && self.record[self.line.node].outcome().is_none() {
            self.numbers_are_trusted = false;
            self.concerns
                .push(Located::at(self.tokens[index].start(), Concern::Misnumbered { written, expected }));
        }
        Ok(())
    }

    fn open_variation(&mut self, token: &Token) -> Result<(), Fault> {
        let first_step = self.tokens[self.index..].iter().take(4).find_map(|token| match token.kind {
            Kind::Step(step) => step.in_english(self.alphabet).ok()?.as_choice().map(Some).or(Some(None)),
            _ => None,
        });
        if first_step.flatten().is_some_and(|choice| Some(choice.square) == self.position().pending_choice())
        {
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
        if let Some((choice, index)) = self.line.choice.take() {
            let is_over = self.record[self.line.node].outcome().is_some();
            let concern =
                if is_over { Concern::ChoiceAfterTheEnd(choice) } else { Concern::StopsBeforeChoice(choice) };
            self.concerns.push(Located::at(self.tokens[index].start(), concern));
            self.comment(&choice.to_string());
            self.is_cut_short |= self.outer.is_empty();
        }
        Ok(())
    }

    /// Plays the waiting choice as a turn, if it ends the game.
    fn play_final_choice(&mut self) -> Result<(), Fault> {
        if let Some((choice, index)) = self.line.choice
            && self.record[self.line.node].outcome().is_none()
            && self.position().play(Turn::final_choice(choice)).is_ok()
        {
            self.add(Turn::final_choice(choice)).map_err(|cause| fault(self.tokens[index].start(), cause))?;
        }
        Ok(())
    }

    fn add(&mut self, turn: Turn) -> Result<(), Cause> {
        if self.turns == MAX_TURNS {
            return Err(Cause::TooManyTurns);
        }
        let id = self.record.add(self.line.node, turn).map_err(Cause::Turn)?;
        if self.line.replaced.take().is_some() {
            self.record[id].set_introduction(&std::mem::take(&mut self.line.introduction));
        }
        self.line.nags.drain(..).for_each(|nag| self.record[id].add_nag(nag));
        (self.line.node, self.line.choice) = (id, None);
        self.turns += 1;
        self.main_turns += usize::from(self.outer.is_empty());
        Ok(())
    }

    fn step(&mut self, index: usize, step: Step) -> Result<(), Fault> {
        let english =
            step.in_english(self.alphabet).map_err(|letter| self.refuse(index, Cause::Letter(letter)))?;
        let Some(choice) = english.as_choice() else { return self.turn(index, english) };
        self.line.nags.extend(step.nag);
        self.hold_choice(choice, index).map_err(|cause| self.refuse(index, cause))?;
        // The slash or comma after a choice joins it to its move.
        self.index += usize::from(self.tokens.get(self.index).is_some_and(Token::is_separator));
        self.play_final_choice()
    }

    fn hold_choice(&mut self, choice: Choice, index: usize) -> Result<(), Cause> {
        let node = &self.record[self.line.node];
        let pushed_there = node.turn().and_then(Turn::push).is_some_and(|push| push.to() == choice.square);
        match (node.outcome(), node.position().pending_choice(), self.line.choice) {
            (_, _, Some((first, _))) if first.role != choice.role => {
                return Err(Cause::Turn(TurnError::TwoChoices { first: first.role, second: choice.role }));
            }
            (Some(outcome), ..) if pushed_there && outcome.reason() == Reason::SelfCheck => {}
            (Some(outcome), ..) => return Err(Cause::AfterTheEnd(outcome)),
            (None, Some(square), _) if square != choice.square => {
                return Err(Cause::Turn(TurnError::ChoiceNeeded { square }));
            }
            (None, ..) => drop(node.position().choose(choice.role).map_err(Cause::Turn)?),
        }
        self.line.choice = Some((choice, index));
        Ok(())
    }

    /// Reads the turn whose move is the token `first`.
    fn turn(&mut self, first: usize, mv: Step) -> Result<(), Fault> {
        self.play_final_choice()?;
        // A variation need not repeat a choice that stands on the push before it.
        let inherited = self.line.replaced.and_then(|replaced| self.record[replaced].turn()?.choice());
        let choice = self.line.choice.map(|(choice, _)| choice).or(inherited);
        let mut text = TurnText { choice, mv: mv.as_move(), push: None };
        if let Some(push) = self.find_push(&text) {
            text.push = Some(self.read_push(push).map_err(|cause| self.refuse(first, cause))?);
        }
        if let Some(outcome) = self.record[self.line.node].outcome() {
            let loser = !self.position().side_to_move();
            if outcome.reason() == Reason::SelfCheck
                && mv.destination() == Some(self.position().board().king(loser))
            {
                return self.keep_rest_as_comment(first, Concern::KingCaptured);
            }
            return Err(self.refuse(first, Cause::AfterTheEnd(outcome)));
        }
        let turn = match self.find_turn(&text, &mv) {
            Err(Cause::Turn(TurnError::PushNeeded { .. })) if self.is_last_move() => {
                return self.keep_rest_as_comment(first, Concern::LastPushMissing);
            }
            found => found.map_err(|cause| self.refuse(first, cause))?,
        };
        self.add(turn).map_err(|cause| self.refuse(first, cause))?;
        for token in &self.tokens[first..self.index] {
            match token.kind {
                Kind::Nag(nag) | Kind::Step(Step { nag: Some(nag), .. }) => {
                    self.record[self.line.node].add_nag(nag)
                }
                Kind::Comment => self.comment(token.text(self.draft.text)),
                _ => {}
            }
        }
        if let Some(choice) = text.push.and_then(|push| push.owners_choice()) {
            self.hold_choice(choice, self.index - 1).map_err(|cause| self.refuse(first, cause))?;
        }
        Ok(())
    }

    /// Moves past the push that belongs to the move just read, if there is one, and returns its token.
    fn find_push(&mut self, text: &TurnText) -> Option<usize> {
        let needs_push = || {
            let found = self.position().find_turn(text);
            found.is_err() && self.record[self.line.node].outcome().is_none()
        };
        let after_separators = |mut index: usize| {
            while self.tokens.get(index).is_some_and(|token| token.is_separator() || token.is_aside()) {
                index += 1;
            }
            index
        };
        let joint = self.skip_asides(self.index);
        let mut push = after_separators(joint);
        let has_slash = self.tokens[joint..push].iter().any(|token| token.kind == Kind::Slash);
        let end = match self.kind(push)? {
            Kind::Step(_) | Kind::Word if has_slash => push + 1,
            Kind::Step(step) if push > joint => {
                let is_next_move = self.kind(push + 1) == Some(Kind::Slash)
                    || !needs_push()
                        && (self.commas_part_turns
                            || step.in_english(self.alphabet).ok()?.as_push().is_none());
                (!is_next_move).then_some(push + 1)?
            }
            Kind::Word if push > joint => push + 1,
            Kind::Open => {
                push = after_separators(push + 1);
                let close = self.skip_asides((push + 1).min(self.tokens.len()));
                let is_lone_step = matches!(self.kind(push)?, Kind::Step(_) | Kind::Word)
                    && self.kind(close)? == Kind::Close;
                (is_lone_step && needs_push()).then_some(close + 1)?
            }
            _ => return None,
        };
        self.index = end;
        Some(push)
    }

    fn read_push(&self, index: usize) -> Result<avalanche_rules::notation::PushText, Cause> {
        let push = match self.tokens[index].kind {
            Kind::Step(step) => step.in_english(self.alphabet).map_err(Cause::Letter)?.as_push(),
            _ => None,
        };
        let text = || Excerpt::new(self.tokens[index].text(self.draft.text)).to_string();
        push.ok_or_else(|| Cause::Turn(TurnError::UnreadablePush { text: text() }))
    }

    /// The legal turn that fits. A second list of the moves must agree, and settles an ambiguous move.
    fn find_turn(&self, text: &TurnText, mv: &Step) -> Result<Turn, Cause> {
        let found = self.position().find_turn(text);
        let Some((listed_text, listed)) = self.listed_turn() else { return found.map_err(Cause::Turn) };
        let found = match found {
            Err(TurnError::AmbiguousMove { .. }) if listed.mv().map(|mv| mv.to()) == mv.destination() => {
                self.position().find_turn(&TurnText { mv: listed_text.mv, ..*text })
            }
            found => found,
        };
        found
            .map_err(Cause::Turn)
            .and_then(|turn| if turn == listed { Ok(turn) } else { Err(Cause::ListsDiffer(listed)) })
    }

    fn listed_turn(&self) -> Option<(TurnText, Turn)> {
        let line = self.draft.listed.get(self.main_turns).filter(|_| self.outer.is_empty())?;
        let text = vchess::listed_turn(line.text(self.draft.text))?;
        Some((text, self.position().find_turn(&text).ok()?))
    }

    fn play_rest_of_second_list(&mut self) -> Result<(), Fault> {
        while let Some(line) = self.draft.listed.get(self.main_turns).filter(|_| !self.is_cut_short) {
            match self.listed_turn().filter(|_| self.record[self.line.node].outcome().is_none()) {
                Some((_, turn)) => self.add(turn).map_err(|cause| fault(line.start(), cause))?,
                None => {
                    self.draft.listed[self.main_turns..].iter().for_each(|line| self.prose(line, true));
                    break;
                }
            }
        }
        Ok(())
    }

    /// The tokens that are left in the current line, with whether each stands in a variation of it.
    fn rest_of_line(&self) -> impl Iterator<Item = (&'a Token, bool)> + use<'a> {
        self.tokens[self.index..].iter().scan(0_usize, |depth, token| {
            match token.kind {
                Kind::Open => *depth += 1,
                Kind::Close => *depth = depth.checked_sub(1)?,
                _ => {}
            }
            Some((token, *depth > 0))
        })
    }

    fn is_last_move(&self) -> bool {
        let mut is_open = false;
        let has_no_turn = self.rest_of_line().all(|(token, is_nested)| {
            is_open = is_nested;
            token.kind != Kind::UnclosedComment
                && (is_nested || !matches!(token.kind, Kind::Step(_) | Kind::Word))
        });
        has_no_turn && !is_open
    }

    fn keep_rest_as_comment(&mut self, first: usize, concern: Concern) -> Result<(), Fault> {
        self.concerns.push(self.locate(first..self.index, concern));
        self.index +=
            self.rest_of_line().take_while(|(token, _)| token.kind != Kind::UnclosedComment).count();
        if let Some((choice, _)) = self.line.choice.take() {
            self.comment(&choice.to_string());
        }
        self.comment(&self.text(first..self.index));
        self.is_cut_short |= self.outer.is_empty();
        Ok(())
    }
}
