//! Turns bytes into text.

use std::str::{FromStr, Utf8Chunk};

use avalanche_rules::notation::Excerpt;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

/// How much of the start of a file decides what it is.
pub(super) const SAMPLE: usize = 1024;

/// The encoding of a file. It parses from the names that browsers know, such as `utf-8` and `windows-1251`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

/// The text names no [`Encoding`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not an encoding that is known here, such as utf-8, latin-1, windows-1251 or shift_jis")]
pub struct ParseEncodingError(Excerpt);

impl FromStr for Encoding {
    type Err = ParseEncodingError;

    fn from_str(name: &str) -> Result<Encoding, ParseEncodingError> {
        let named = |name: &str| encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
        let encoding = named(name).or_else(|| named(&name.replace('-', "")));
        encoding.map(Encoding).ok_or_else(|| ParseEncodingError(Excerpt::new(name)))
    }
}

/// Unless the whole file has a known encoding, each game is UTF-8 or else in one older encoding, so that
/// files of the two kinds may be joined.
#[derive(Default)]
pub(super) struct Decoder {
    known: Option<encoding_rs::Decoder>,
    detector: Option<Box<EncodingDetector>>,
}

impl Decoder {
    pub fn set_encoding(&mut self, encoding: Encoding) {
        self.known = Some(encoding.0.new_decoder());
    }

    /// Without a mark, UTF-16 shows in the zero that goes with each Latin letter.
    pub fn look_for_utf16(&mut self, start: &[u8]) {
        let sample = &start[..start.len().min(SAMPLE)];
        let is_mostly = |zero: usize| {
            let latin = sample.chunks_exact(2).filter(|pair| pair[zero] == 0 && pair[1 - zero] != 0);
            4 * latin.count() > sample.len()
        };
        let encoding = match sample {
            [0xff, 0xfe, ..] => UTF_16LE,
            [0xfe, 0xff, ..] => UTF_16BE,
            _ if is_mostly(1) => UTF_16LE,
            _ if is_mostly(0) => UTF_16BE,
            _ => return,
        };
        self.known.get_or_insert_with(|| encoding.new_decoder());
    }

    /// Takes the bytes as text, but leaves those that only more bytes can decide.
    pub fn drain(&mut self, bytes: &mut Vec<u8>, is_last: bool) -> String {
        let mut text = String::with_capacity(3 * bytes.len() + 16);
        if let Some(decoder) = &mut self.known {
            let (_, read, _) = decoder.decode_to_string(bytes, &mut text, is_last);
            bytes.drain(..read);
            return text;
        }
        let mut games = games(bytes);
        if let Some(unfinished) = games.pop_if(|_| !is_last)
            && games.is_empty()
        {
            // One game fills the chunk, so it is cut between two words, or at least two characters of UTF-8.
            let last = |fits: fn(&u8) -> bool| unfinished.iter().rposition(fits).filter(|&index| index > 0);
            let end = last(u8::is_ascii_whitespace).or(last(|&byte| byte >= 0xc0));
            games.push(&unfinished[..end.unwrap_or(unfinished.len())]);
        }
        let games: Vec<(&[u8], bool)> = games.into_iter().map(|game| (game, is_utf8(game))).collect();
        let mut older = games.iter().filter(|(_, is_utf8)| !is_utf8).peekable();
        let guess = older.peek().is_some().then(|| self.guess(older.flat_map(|(game, _)| lines(game))));
        for (game, is_utf8) in &games {
            text.push_str(&guess.filter(|_| !is_utf8).unwrap_or(UTF_8).decode_without_bom_handling(game).0);
        }
        let length: usize = games.iter().map(|(game, _)| game.len()).sum();
        bytes.drain(..length);
        text
    }

    fn guess<'a>(&mut self, lines: impl Iterator<Item = &'a [u8]>) -> &'static encoding_rs::Encoding {
        let detector =
            self.detector.get_or_insert_with(|| EncodingDetector::new(Iso2022JpDetection::Deny).into());
        // The detector is slow, and learns nothing from a line of ASCII.
        for line in lines.filter(|line| !line.is_ascii()) {
            detector.feed(line, false);
        }
        // PGN is Latin-1 by its standard, and a western domain tells the detector so: alone, Hélène looks Czech.
        detector.guess(Some(b"fr"), Utf8Detection::Deny)
    }
}

/// A whole file that holds no records, such as one of problems, read as theirs are.
#[doc(hidden)]
pub fn decode(mut bytes: Vec<u8>) -> String {
    let mut decoder = Decoder::default();
    decoder.look_for_utf16(&bytes);
    decoder.drain(&mut bytes, true)
}

/// One damaged character does not put a game in another encoding.
fn is_utf8(game: &[u8]) -> bool {
    let balance = |chunk: Utf8Chunk| {
        let sound = chunk.valid().bytes().filter(|byte| (0x80..0xc0).contains(byte)).count();
        sound as isize - isize::from(!chunk.invalid().is_empty())
    };
    str::from_utf8(game).is_ok() || game.utf8_chunks().map(balance).sum::<isize>() > 0
}

fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = bytes;
    std::iter::from_fn(move || {
        let end =
            rest.iter().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(rest.len().checked_sub(1)?);
        rest.split_off(..end + 1 + usize::from(rest[end..].starts_with(b"\r\n")))
    })
}

/// Roughly the games: each has its tags, and then lines up to a blank one, a tag or a first move.
fn games(bytes: &[u8]) -> Vec<&[u8]> {
    let (mut games, mut start, mut end, mut is_past_tags) = (Vec::new(), 0, 0, false);
    for line in lines(bytes) {
        let words = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii_start();
        let is_above_turns = matches!(words, [] | [b'[', ..]);
        if is_past_tags && (is_above_turns || words.starts_with(b"1.")) {
            games.push(&bytes[std::mem::replace(&mut start, end)..end]);
        }
        (end, is_past_tags) = (end + line.len(), !is_above_turns);
    }
    games.push(&bytes[start..]);
    games
}
