//! A puzzle as one line: `id;FEN before the opponent's turn;that turn;key;moves;rating;themes`.
//!
//! A tactic has its lines in place of the key, with `|` between them, and its aim in place of the moves.

use std::{fmt, str::FromStr};

use avalanche_rules::{Game, Position, Turn, Variant};

use super::{Aim, MAX_MOVES, Puzzle, Tactic, Theme};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParsePuzzleError(String);

fn bad(field: &str, cause: impl fmt::Display) -> ParsePuzzleError {
    ParsePuzzleError(format!("bad {field}: {cause}"))
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Puzzle { id, game, key, moves, rating, themes, tactic } = self;
        write!(f, "{id};{};{};", game.start().fen(), game.turns()[0])?;
        match tactic {
            Some(Tactic { aim, lines }) => {
                let write = |line: &Vec<Turn>| line.iter().map(Turn::to_string).collect::<Vec<_>>().join(" ");
                write!(
                    f,
                    "{};{}",
                    lines.iter().map(write).collect::<Vec<_>>().join("|"),
                    aim.theme().name()
                )?;
            }
            None => write!(f, "{key};{moves}")?,
        }
        write!(f, ";{rating};{}", themes.iter().map(|theme| theme.name()).collect::<Vec<_>>().join(" "))
    }
}

impl FromStr for Puzzle {
    type Err = ParsePuzzleError;

    fn from_str(text: &str) -> Result<Puzzle, ParsePuzzleError> {
        let [id, fen, last, keys, moves, rating, themes] = text.split(';').collect::<Vec<_>>()[..] else {
            return Err(bad("line", "it must be id;FEN;last turn;key;moves;rating;themes"));
        };
        let mut game =
            Game::new(Position::from_fen(fen, Variant::STANDARD).map_err(|cause| bad("FEN", cause))?);
        game.position()
            .parse_turn(last)
            .and_then(|turn| game.play(turn))
            .map_err(|cause| bad("last turn", cause))?;
        let (key, moves, tactic) = match Aim::ALL.into_iter().find(|aim| aim.theme().name() == moves) {
            Some(aim) => {
                let lines = keys
                    .split('|')
                    .map(|line| read_line(game.position(), line))
                    .collect::<Result<Vec<_>, _>>()?;
                (lines[0][0], 1, Some(Tactic { aim, lines }))
            }
            None => {
                let key = game.position().parse_turn(keys).map_err(|cause| bad("key", cause))?;
                let moves = moves.parse().ok().filter(|moves| (1..=MAX_MOVES).contains(moves));
                let cause = format!("they must be from 1 to {MAX_MOVES}, or else material or save");
                (key, moves.ok_or_else(|| bad("moves", cause))?, None)
            }
        };
        let rating = rating.parse().map_err(|cause| bad("rating", cause))?;
        let themes = themes
            .split_whitespace()
            .map(|name| Theme::named(name).ok_or_else(|| bad("theme", name.escape_debug())));
        Ok(Puzzle {
            id: id.into(),
            game,
            key,
            moves,
            rating,
            themes: themes.collect::<Result<_, _>>()?,
            tactic,
        })
    }
}

/// It has a turn.
fn read_line(start: &Position, text: &str) -> Result<Vec<Turn>, ParsePuzzleError> {
    let mut position = *start;
    let read = |text| {
        let turn = position.parse_turn(text).map_err(|cause| bad("key", cause))?;
        position = position.play(turn).map_err(|cause| bad("key", cause))?;
        Ok(turn)
    };
    text.split(' ').map(read).collect()
}
