//! Positions and played games. Nothing here may reach the engine, the book, the puzzles or the reader of records,
//! which would then be linked in.

use avalanche_app::{
    Error,
    archive::ListQuery,
    hosting::ServerInfo,
    live::NewGame,
    local::{self, LocalEntry, SavedGame},
    position::{self, PositionQuery, TypedTurn},
    study,
    view::position_view,
};
use avalanche_wasm::{new_id, now, reply, seed, unknown, with};
use wasm_bindgen::prelude::wasm_bindgen;

/// Does one operation.
#[wasm_bindgen]
pub fn call(operation: &str, json: &str) -> String {
    reply(match operation {
        "info" => with(json, |[]: [(); 0]| Ok(ServerInfo::new(false))),
        "position" => with(json, |(query,): (PositionQuery,)| Ok(position_view(&query.game()?))),
        "readTurn" => with(json, |(typed,): (TypedTurn,)| {
            let position = position::read_position(typed.variant.as_deref(), typed.fen.as_deref())?;
            position::read_turn(&position, &typed.text).map_err(Error::invalid)
        }),
        "legality" => with(json, |(query,)| study::legality(query)),
        "filter" => with(json, |(query,): (ListQuery,)| query.filter()),
        "adaptiveElo" => with(json, |(recent,): (Vec<SavedGame>,)| Ok(local::adaptive_elo(&recent))),
        "create" => with(json, |(request, recent): (NewGame, Vec<SavedGame>)| {
            local::create(&request, &recent, new_id(), seed().into(), now())
        }),
        "obey" => with(json, |(game, command, recent): (SavedGame, _, Vec<SavedGame>)| {
            game.obey(command, &recent, new_id(), now())
        }),
        "screen" => {
            with(json, |(game, shown): (SavedGame, Option<SavedGame>)| game.screen(shown.as_ref(), now()))
        }
        "gameEntry" => with(json, |(game, edit)| LocalEntry::of_saved(&game, edit, now())),
        "letterId" => with(json, |(letter,): (String,)| local::letter_id(&letter)),
        "receive" => with(json, |(letter, stored, newcomer): (String, Option<SavedGame>, Option<_>)| {
            local::receive(&letter, stored.as_ref(), &newcomer.unwrap_or_default(), now())
        }),
        _ => unknown(operation),
    })
}

fn main() {}
