//! Reads the position that a request names, and the steps that it makes there.

use avalanche_rules::{Game, Position, Role, Turn, TurnError, Variant, notation::TurnText};

use crate::{
    Error, Result,
    view::{Played, RoleName, played},
};

requests! {
    /// A start, and the turns played from it in either form.
    pub struct PositionQuery {
        /// `standard` if absent.
        pub variant: Option<String>,
        /// The variant's start if absent.
        pub fen: Option<String>,
        pub turns: Option<Vec<String>>,
    }

    /// The steps of a turn that are made, while the rest are not.
    pub struct Begun {
        pub choice: Option<RoleName>,
        /// In either form, such as `Kh1`.
        #[serde(rename = "move")]
        pub mv: Option<String>,
    }

    /// A typed turn, to be read in a position.
    pub struct TypedTurn {
        pub variant: Option<String>,
        pub fen: Option<String>,
        pub text: String,
    }
}

answers! {
    /// What a typed turn means.
    pub struct ReadTurn {
        /// Its steps. If `complete` is false they are the choice and the move alone.
        pub played: Played,
        /// False where a move was typed and its push is still to be entered.
        pub complete: bool,
    }
}

pub fn read_variant(name: Option<&str>) -> Result<Option<Variant>> {
    name.map(str::parse).transpose().map_err(Error::invalid)
}

pub fn read_position(variant: Option<&str>, fen: Option<&str>) -> Result<Position> {
    let variant = read_variant(variant)?.unwrap_or_default();
    fen.map_or(Ok(Position::start(variant)), |fen| Position::from_fen(fen, variant)).map_err(Error::invalid)
}

impl PositionQuery {
    /// The length of its turns, to which the work of playing them is in proportion.
    pub fn bytes(&self) -> usize {
        self.turns.iter().flatten().map(|turn| turn.len() + 1).sum()
    }

    pub fn game(&self) -> Result<Game> {
        let mut game = Game::new(read_position(self.variant.as_deref(), self.fen.as_deref())?);
        game.play_line(&self.turns.as_deref().unwrap_or_default().join(" ")).map_err(Error::invalid)?;
        Ok(game)
    }
}

impl Begun {
    /// The legal turns that begin with these steps. There is none if no step is made.
    pub fn turns(&self, position: &Position) -> Result<Vec<Turn>, TurnError> {
        if self.choice.is_none() && self.mv.is_none() {
            return Ok(Vec::new());
        }
        let role =
            self.choice.and_then(|name| Role::ALL.into_iter().find(|&role| RoleName::from(role) == name));
        let chosen = role.map_or(Ok(*position), |role| position.choose(role))?;
        let mv = self.mv.as_ref().map(|text| chosen.parse_move(text)).transpose()?;
        let begins = |turn: &Turn| {
            turn.choice().map(|choice| choice.role) == role && mv.is_none_or(|mv| turn.mv() == Some(mv))
        };
        Ok(position.legal_turns().into_iter().filter(begins).collect())
    }
}

/// Reads a typed turn. One that lacks only its push is read as far as it goes.
pub fn read_turn(position: &Position, typed: &str) -> Result<ReadTurn, TurnError> {
    match position.parse_turn(typed) {
        Ok(turn) => Ok(ReadTurn { played: played(position, turn), complete: true }),
        Err(error @ TurnError::PushNeeded { .. }) => {
            let text: TurnText = typed.parse()?;
            let chosen = text.choice.map_or(Ok(*position), |choice| position.choose(choice.role))?;
            let mv = chosen.find_move(&text.mv.ok_or(error)?)?;
            Ok(ReadTurn { played: played(position, Turn::new(text.choice, mv, None)), complete: false })
        }
        Err(error) => Err(error),
    }
}
