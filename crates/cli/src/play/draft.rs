//! A turn that a person is entering, whole or one step at a time.

use anyhow::{Result, bail};
use avalanche_rules::{
    AfterMove, Bitboard, Choice, Move, Position, Push, Role, Square, Turn, TurnError,
    notation::{PushText, TurnText},
};

#[derive(Clone, Copy)]
pub struct Draft {
    start: Position,
    choice: Option<Choice>,
    /// The position after the choice, if one was made.
    chosen: Position,
    moved: Option<(Move, AfterMove)>,
}

/// The step that a draft waits for.
pub enum Step {
    Choice(Square),
    Move,
    Push(Move, AfterMove),
}

impl Draft {
    pub fn new(start: Position) -> Draft {
        Draft { start, choice: None, chosen: start, moved: None }
    }

    /// The position in which the move is made.
    pub fn chosen(&self) -> &Position {
        &self.chosen
    }

    pub fn is_begun(&self) -> bool {
        self.choice.is_some() || self.moved.is_some()
    }

    pub fn step(&self) -> Step {
        match (self.chosen.pending_choice(), self.moved) {
            (Some(square), _) => Step::Choice(square),
            (None, None) => Step::Move,
            (None, Some((mv, moved))) => Step::Push(mv, moved),
        }
    }

    /// The legal turns that begin with the steps taken.
    pub fn turns(&self) -> Vec<Turn> {
        let mut turns = self.start.legal_turns();
        turns.retain(|turn| {
            self.choice.is_none_or(|choice| turn.choice() == Some(choice))
                && self.moved.is_none_or(|(mv, _)| turn.mv() == Some(mv))
        });
        turns
    }

    /// What may be typed for the next step.
    pub fn options(&self) -> Vec<String> {
        match self.step() {
            Step::Choice(_) => Role::PROMOTIONS.map(|role| role.name().into()).into(),
            Step::Move => sorted(self.chosen.legal_moves().iter().flat_map(|&mv| self.chosen.write_move(mv))),
            Step::Push(_, moved) => landings(&moved, moved.pushes()),
        }
    }

    /// Takes back the last step, and returns it as written.
    pub fn undo(&mut self) -> Option<String> {
        if let Some((mv, _)) = self.moved.take() {
            return self.chosen.write_move(mv).ok();
        }
        self.chosen = self.start;
        self.choice.take().map(|choice| choice.to_string())
    }

    /// Takes the steps that `text` names, and returns the turn if they complete it. The draft never holds a
    /// turn's last step, and after an error it is as it was.
    pub fn enter(&mut self, text: &str) -> Result<Option<Turn>> {
        let steps = match self.step() {
            Step::Choice(square) => choice_first(text, square)?,
            Step::Move => text.parse()?,
            Step::Push(mv, moved) => match text.trim_start_matches(['/', ',']).parse() {
                Ok(push) => return Ok(Some(Turn::new(self.choice, mv, Some(find_push(&moved, &push)?)))),
                // A whole turn replaces the move.
                Err(error) => text.parse().ok().filter(|turn: &TurnText| turn.push.is_some()).ok_or(error)?,
            },
        };
        let mut next = Draft { moved: None, ..*self };
        if steps.choice.is_some() {
            (next.choice, next.chosen) = (steps.choice, self.start.after_choice(steps.choice)?);
        }
        if let Some(move_text) = &steps.mv {
            let mv = next.chosen.find_move(move_text)?;
            let moved = next.chosen.play_move(mv)?;
            let push = steps.push.map(|push| find_push(&moved, &push)).transpose()?;
            if push.is_some() || moved.pushes().is_empty() {
                return Ok(Some(Turn::new(next.choice, mv, push)));
            }
            next.moved = Some((mv, moved));
        } else if next.chosen.legal_moves().is_empty() {
            return Ok(next.choice.map(Turn::final_choice));
        }
        *self = next;
        Ok(None)
    }
}

/// The squares to which some pawns are pushed.
pub fn landings(moved: &AfterMove, pawns: Bitboard) -> Vec<String> {
    sorted(pawns.ahead(!moved.mover()).into_iter().map(|square| square.to_string()))
}

fn sorted(words: impl Iterator<Item = String>) -> Vec<String> {
    let mut words: Vec<String> = words.collect();
    words.sort();
    words
}

/// Reads `queen`, `q`, `e1=Q`, or a turn that begins with its choice.
fn choice_first(text: &str, square: Square) -> Result<TurnText> {
    let word = text.trim_start_matches(&square.to_string()).trim_start_matches('=');
    let is_named = |role: &Role| {
        word.eq_ignore_ascii_case(role.name()) || word.eq_ignore_ascii_case(&role.letter().to_string())
    };
    if let Some(role) = Role::ALL.into_iter().find(is_named) {
        return Ok(TurnText::new(Some(Choice { square, role }), None, None));
    }
    match text.parse::<TurnText>() {
        Ok(turn) if turn.choice.is_some() => Ok(turn),
        _ => bail!("first choose what the pawn on {square} becomes: queen, rook, bishop or knight"),
    }
}

fn find_push(moved: &AfterMove, text: &PushText) -> Result<Push> {
    match moved.find_push(text) {
        Ok(_) if text.owners_choice().is_some() => Err(TurnError::ChoiceIsTheOwners.into()),
        // Naming the pawn is a natural slip, but to guess would sometimes push a pawn one square too far.
        Err(error @ TurnError::NoPawnToPush { to, .. }) => match moved.push_of(to) {
            Some(push) => bail!("{error}. To push the pawn on {to}, name where it lands: {}", push.to()),
            None => Err(error.into()),
        },
        found => Ok(found?),
    }
}
