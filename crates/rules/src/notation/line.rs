use super::{Excerpt, TurnText};
use crate::{Choice, Color, Game, GameResult, Turn, TurnError};

/// A turn that stopped a line from being read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{side}'s move {move_number} ({text}): {cause}{}", advice(.cause))]
#[non_exhaustive]
pub struct LineError {
    /// Whose turn it was.
    pub side: Color,
    /// Its move number.
    pub move_number: u32,
    /// The turn as written.
    pub text: Excerpt,
    /// What is wrong with it.
    pub cause: TurnError,
}

fn advice(cause: &TurnError) -> &'static str {
    match cause {
        TurnError::PushNeeded { .. } => "; join a push to its move, as in e4/f6 or e2e4,f7f6",
        _ => "",
    }
}

/// Something that a line said and the game does not hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LineWarning {
    /// The last push carried a choice that does not end the game.
    #[error("the line stops before the choice {0}, which begins the next turn")]
    StopsBeforeChoice(Choice),
}

impl Game {
    /// Plays turns separated by spaces, in either form, with or without move numbers and a result.
    ///
    /// # Errors
    ///
    /// A turn cannot be read or is not legal. The game is then as it was.
    pub fn play_line(&mut self, line: &str) -> Result<Option<LineWarning>, LineError> {
        let played_before = self.turns().len();
        let mut carried = None;
        for token in tokens(line) {
            if let Err(cause) = self.play_token(&token, &mut carried) {
                let (side, move_number) = (self.position().side_to_move(), self.position().move_number());
                self.truncate(played_before);
                return Err(LineError { side, move_number, text: Excerpt::new(&token), cause });
            }
        }
        let unplayed = carried.filter(|&choice| self.play(Turn::final_choice(choice)).is_err());
        Ok(unplayed.map(LineWarning::StopsBeforeChoice))
    }

    /// `carried` is a choice that was written on the last push, and belongs to this turn.
    fn play_token(&mut self, token: &str, carried: &mut Option<Choice>) -> Result<(), TurnError> {
        let mut text: TurnText = token.parse()?;
        if self.outcome().is_some() {
            return Err(TurnError::GameOver);
        }
        if let (Some(first), Some(second)) = (*carried, text.choice)
            && first.role != second.role
        {
            return Err(TurnError::TwoChoices { first: first.role, second: second.role });
        }
        text.choice = text.choice.or(*carried);
        let turn = self.position().find_turn(&text)?;
        *carried = text.push.and_then(|push| push.owners_choice());
        if let Some(choice) = *carried {
            // Only the written form shows a choice on the push. `h1f2,a2a1n` is the pusher choosing.
            if text.push.is_some_and(|push| push.from.is_some()) && token.ends_with(char::is_lowercase) {
                return Err(TurnError::ChoiceIsTheOwners);
            }
            self.position().play(turn)?.after_choice(Some(choice))?;
        }
        self.play(turn)
    }
}

/// One token for each turn. Spaces around a slash or a comma do not end a turn.
fn tokens(line: &str) -> Vec<String> {
    let mut tokens: Vec<String> = Vec::new();
    for word in line.split_whitespace().filter(|&word| word != "*" && GameResult::from_text(word).is_none()) {
        let after_digits = word.trim_start_matches(|character: char| character.is_ascii_digit());
        let is_number = after_digits.is_empty() || after_digits.starts_with(['.', '…']);
        let word = if is_number { after_digits.trim_start_matches(['.', '…']) } else { word };
        match tokens.last_mut() {
            Some(last) if last.ends_with(['/', ',']) || word.starts_with(['/', ',']) => last.push_str(word),
            _ if word.is_empty() => {}
            _ => tokens.push(word.into()),
        }
    }
    tokens
}
