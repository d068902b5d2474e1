//! Gathers steps into a turn, and finds the legal turn that they mean.

use avalanche_rules::{
    Choice, Move, Position, Reason, Turn, TurnError,
    notation::{Excerpt, MoveText, PushText, TurnText},
};

use super::Replay;
use crate::{
    Cause, Concern, MAX_TURNS,
    read::{
        located::{Fault, fault},
        step::StepText,
        token::{Kind, Token},
        vchess,
    },
};

impl<'a> Replay<'a> {
    pub(super) fn step(&mut self, index: usize, step: StepText) -> Result<(), Fault> {
        let english = self.in_english(step).map_err(|cause| self.refuse(index, cause))?;
        let Some(choice) = english.as_choice() else { return self.turn(index, english) };
        self.line.nags.extend(step.nag);
        self.hold_choice(choice, index).map_err(|cause| self.refuse(index, cause))?;
        // The slash or comma after a choice joins it to its move.
        self.index += usize::from(self.tokens.get(self.index).is_some_and(Token::is_separator));
        self.play_final_choice()
    }

    /// Where the game's capitals prove nothing, the board says whether a first letter is a piece or a file.
    fn in_english(&self, step: StepText) -> Result<StepText, Cause> {
        let written = step.in_english(self.alphabet);
        let pawn = self.has_capital_files.then(|| step.as_pawn_capture());
        let bishop = self.has_small_pieces.then(|| step.as_bishop_move());
        let other = pawn.flatten().or(bishop.flatten()).and_then(|step| step.in_english(self.alphabet).ok());
        let legal = |step: StepText| Some(self.legal_move(&step.as_move()?)?.1);
        match other.and_then(|other| Some((other, legal(other)?))) {
            None => written.map_err(Cause::Letter),
            Some((_, mv)) if written.ok().and_then(legal).is_some_and(|own| own != mv) => {
                Err(Cause::PawnOrPiece)
            }
            Some((other, _)) => Ok(other),
        }
    }

    /// The choice that the next turn begins with. A variation need not repeat one that stands on the push
    /// before it.
    fn choice(&self) -> Option<Choice> {
        let inherited = || self.record[self.line.replaced?].turn()?.choice();
        self.line.choice.map(|(choice, _)| choice).or_else(inherited)
    }

    /// The position after that choice, and the one move in it that fits.
    fn legal_move(&self, text: &MoveText) -> Option<(Position, Move)> {
        let chosen = self.position().after_choice(self.choice()).ok()?;
        Some((chosen, chosen.find_move(text).ok()?))
    }

    fn hold_choice(&mut self, choice: Choice, index: usize) -> Result<(), Cause> {
        let node = &self.record[self.line.node];
        let pushed_there = node.turn().and_then(Turn::push).is_some_and(|push| push.to() == choice.square);
        match (node.outcome(), self.line.choice) {
            (_, Some((first, _))) if first.role != choice.role => {
                return Err(Cause::Turn(TurnError::TwoChoices { first: first.role, second: choice.role }));
            }
            (Some(outcome), _) if pushed_there && outcome.reason() == Reason::SelfCheck => {}
            (Some(outcome), _) => return Err(Cause::AfterTheEnd(outcome)),
            (None, _) => drop(node.position().after_choice(Some(choice)).map_err(Cause::Turn)?),
        }
        self.line.choice = Some((choice, index));
        Ok(())
    }

    /// Reads the turn whose move is the token `first`.
    fn turn(&mut self, first: usize, mv: StepText) -> Result<(), Fault> {
        self.play_final_choice()?;
        let mut text = TurnText::new(self.choice(), mv.as_move(), None);
        if let Some(push) = self.find_push(&text) {
            text.push = Some(self.read_push(push).map_err(|cause| self.refuse(first, cause))?);
        }
        if let Err(cause) = self.find_turn(&text, &mv).and_then(|turn| self.add(turn)) {
            return self.stop_at(first, &mv, cause);
        }
        for token in &self.tokens[first..self.index] {
            match token.kind {
                Kind::Nag(nag) | Kind::Step(StepText { nag: Some(nag), .. }) => {
                    self.record[self.line.node].add_nag(nag)
                }
                Kind::Comment => self.comment(token.text(self.scan.text)),
                _ => {}
            }
        }
        if let Some(choice) = text.push.and_then(|push| push.owners_choice()) {
            self.hold_choice(choice, self.index - 1).map_err(|cause| self.refuse(first, cause))?;
        }
        Ok(())
    }

    /// Refuses a turn that cannot be played, unless it is one of the ways in which records trail off.
    fn stop_at(&mut self, first: usize, mv: &StepText, cause: Cause) -> Result<(), Fault> {
        let waiting_king = self.position().board().king(!self.position().side_to_move());
        let takes_king = mv.destination() == Some(waiting_king);
        let concern = match (self.outcome(), cause) {
            (Some(outcome), _) if outcome.reason() == Reason::SelfCheck && takes_king => {
                Concern::KingCaptured
            }
            (Some(outcome), _) if self.is_from_vchess => Concern::PlayedOn(outcome),
            (Some(outcome), _) => return Err(self.refuse(first, Cause::AfterTheEnd(outcome))),
            _ if self.turns >= MAX_TURNS => return Err(self.refuse(first, Cause::TooManyTurns)),
            (None, Cause::Turn(TurnError::PushNeeded { .. })) if self.is_last_move() => {
                Concern::LastPushMissing
            }
            (None, cause) => return Err(self.refuse(first, cause)),
        };
        self.keep_rest_as_comment(first, concern);
        Ok(())
    }

    /// Whether a move leaves its turn unfinished. An illegal move does, so that its push is quoted with it.
    fn needs_push(&self, text: &TurnText) -> bool {
        let moved =
            text.mv.and_then(|mv| self.legal_move(&mv)).and_then(|(chosen, mv)| chosen.play_move(mv).ok());
        moved.map_or_else(|| self.outcome().is_none(), |moved| moved.pushes().any())
    }

    /// Moves past the push that belongs to the move just read, if there is one, and returns its token.
    fn find_push(&mut self, text: &TurnText) -> Option<usize> {
        let after_separators = |mut index: usize| {
            while self.tokens.get(index).is_some_and(|token| token.is_separator() || token.is_trivia()) {
                index += 1;
            }
            index
        };
        let joint = self.skip_trivia(self.index);
        let mut push = after_separators(joint);
        let has_slash = self.tokens[joint..push].iter().any(|token| token.kind == Kind::Slash);
        let end = match self.kind(push)? {
            Kind::Step(_) | Kind::Word if has_slash => push + 1,
            Kind::Step(step) if push > joint => {
                let is_next_move = self.kind(push + 1) == Some(Kind::Slash)
                    || (self.commas_part_turns || step.in_english(self.alphabet).ok()?.as_push().is_none())
                        && !self.needs_push(text);
                (!is_next_move).then_some(push + 1)?
            }
            Kind::Word if push > joint => push + 1,
            Kind::Open => {
                push = after_separators(push + 1);
                let close = self.skip_trivia((push + 1).min(self.tokens.len()));
                let is_lone_step = matches!(self.kind(push)?, Kind::Step(_) | Kind::Word)
                    && self.kind(close)? == Kind::Close;
                (is_lone_step && self.needs_push(text)).then_some(close + 1)?
            }
            _ => return None,
        };
        self.index = end;
        Some(push)
    }

    fn read_push(&self, index: usize) -> Result<PushText, Cause> {
        let step = self.tokens[index].step().map(|step| step.in_english(self.alphabet));
        let push = step.transpose().map_err(Cause::Letter)?.and_then(|step| step.as_push());
        let text = || Excerpt::new(self.tokens[index].text(self.scan.text)).to_string();
        push.ok_or_else(|| Cause::Turn(TurnError::UnreadablePush { text: text() }))
    }

    /// The legal turn that fits. A second list of the moves must agree, and settles an ambiguous move.
    fn find_turn(&self, text: &TurnText, mv: &StepText) -> Result<Turn, Cause> {
        let found = self.position().find_turn(text);
        let Some((listed_text, listed)) = self.listed_turn() else { return found.map_err(Cause::Turn) };
        let found = match found {
            Err(TurnError::AmbiguousMove { .. }) if listed.mv().map(|mv| mv.to()) == mv.destination() => {
                self.position().find_turn(&TurnText::new(text.choice, listed_text.mv, text.push))
            }
            found => found,
        };
        found
            .map_err(Cause::Turn)
            .and_then(|turn| if turn == listed { Ok(turn) } else { Err(Cause::ListsDiffer(listed)) })
    }

    fn listed_turn(&self) -> Option<(TurnText, Turn)> {
        let line = self.scan.listed.get(self.main_turns).filter(|_| self.outer.is_empty())?;
        let text = vchess::listed_turn(line.text(self.scan.text))?;
        Some((text, self.position().find_turn(&text).ok()?))
    }

    pub(super) fn play_rest_of_second_list(&mut self) -> Result<(), Fault> {
        while let Some(line) = self.scan.listed.get(self.main_turns).filter(|_| !self.is_cut_short) {
            match self.listed_turn().filter(|_| self.outcome().is_none()) {
                Some((_, turn)) => self.add(turn).map_err(|cause| fault(line.start(), cause))?,
                None => {
                    self.scan.listed[self.main_turns..].iter().for_each(|line| self.prose(line, true));
                    break;
                }
            }
        }
        Ok(())
    }

    /// The tokens that are left in the current line, with whether each leaves a variation of it open.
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

    pub(super) fn keep_rest_as_comment(&mut self, first: usize, concern: Concern) {
        self.turns += 1;
        self.concerns.push(self.locate(first..self.index, concern));
        self.index +=
            self.rest_of_line().take_while(|(token, _)| token.kind != Kind::UnclosedComment).count();
        self.keep_choice_as_comment();
        self.comment(&self.text(first..self.index));
        self.is_cut_short |= self.outer.is_empty();
    }
}
