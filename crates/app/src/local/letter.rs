//! The part of a link that holds a whole game by post. docs/site.md gives its format.
//!
//! It has only small letters and digits, which no messenger takes for markup or for the end of the link.

use avalanche_rules::{Color, Position};
use data_encoding::BASE32_DNSSEC;
use miniz_oxide::{deflate::compress_to_vec_zlib, inflate::decompress_to_vec_zlib_with_limit};

use super::saved::{LocalGame, SavedGame};
use crate::{
    Error, Result,
    archive::OwnTags,
    live::{DAY_MS, Opponent},
    position::read_position,
    view::Side,
};

const VERSION: char = '1';
const MOST_BYTES: usize = 64 << 10;
const DAMAGED: &str = "the link is damaged or cut short: ask your friend to send it again";

/// The id, the day, the variant, a start of one's own, the turns, the sender, the names, the verdict, and whether the
/// sender offers a draw.
type Fields = (String, u32, String, Option<String>, String, Side, [Option<String>; 2], Option<String>, bool);

pub(super) fn write(game: &LocalGame) -> String {
    let SavedGame { id, created, variant, fen, turns, seat, names, verdict, draw, .. } = game.into();
    let start = game.live.game.start();
    let fen = (*start != Position::start(start.variant())).then_some(fen);
    let offers_draw = draw.is_some_and(|(maker, _)| maker == seat);
    let fields: Fields =
        (id, (created / DAY_MS) as u32, variant, fen, turns, seat, names, verdict, offers_draw);
    let json = serde_json::json!(fields).to_string();
    format!("{VERSION}{}", BASE32_DNSSEC.encode(&compress_to_vec_zlib(json.as_bytes(), 9)))
}

/// The game as its receiver would store it.
pub(super) fn read(letter: &str) -> Result<LocalGame> {
    let Some(packed) = letter.strip_prefix(VERSION) else {
        let is_newer = letter.starts_with(|version: char| version.is_ascii_digit() && version > VERSION);
        let newer = "the link is damaged, or from a newer version: reload this page while you are online";
        return Err(Error::invalid(if is_newer { newer } else { DAMAGED }));
    };
    let (id, day, variant, fen, turns, sender, names, verdict, offers_draw) =
        unpack(packed).ok_or_else(|| Error::invalid(DAMAGED))?;
    let unplayable = |error| Error::invalid(format!("the link's game cannot be played: {error}"));
    let saved = SavedGame {
        id,
        fen: read_position(Some(&variant), fen.as_deref()).map_err(unplayable)?.fen(),
        variant,
        turns,
        opponent: Opponent::Friend,
        seat: (!Color::from(sender)).into(),
        names,
        strength: None,
        step: None,
        clock: None,
        draw: (offers_draw && verdict.is_none()).then_some((sender, 0)),
        verdict,
        rematch: None,
        revision: 0,
        last_takeback: 0,
        created: u64::from(day) * DAY_MS,
        own_tags: OwnTags::default(),
        received: true,
    };
    saved.read().map_err(unplayable)
}

/// zlib's checksum finds what was changed on the way.
fn unpack(packed: &str) -> Option<Fields> {
    let bytes =
        BASE32_DNSSEC.decode(Some(packed).filter(|packed| packed.len() <= MOST_BYTES)?.as_bytes()).ok()?;
    serde_json::from_slice(&decompress_to_vec_zlib_with_limit(&bytes, MOST_BYTES).ok()?).ok()
}
