//! Bytes in any encoding, as a sliding window of text in which every line ends in `\n`.

use std::io::Read;

use super::decode::{Decoder, SAMPLE};
use crate::{Cause, MAX_GAME_BYTES};

const CHUNK: usize = 64 << 10;
/// Enough past the longest game to see that it has ended.
const WINDOW: usize = MAX_GAME_BYTES + 1024;

pub(super) struct Source<R> {
    input: R,
    /// Bytes that are not decoded yet.
    bytes: Vec<u8>,
    pub decoder: Decoder,
    text: String,
    consumed: usize,
    /// The line on which the window starts.
    pub line: u64,
    after_carriage_return: bool,
    started: bool,
    exhausted: bool,
}

impl<R: Read> Source<R> {
    pub fn new(input: R) -> Source<R> {
        Source {
            input,
            bytes: Vec::new(),
            decoder: Decoder::default(),
            text: String::new(),
            consumed: 0,
            line: 1,
            after_carriage_return: false,
            started: false,
            exhausted: false,
        }
    }

    /// The text ahead: all that is left, or else more than the longest game.
    pub fn window(&mut self) -> Result<&str, Cause> {
        if !self.exhausted && self.text.len() - self.consumed < WINDOW {
            self.text.drain(..std::mem::take(&mut self.consumed));
            while !self.exhausted && self.text.len() < 2 * WINDOW {
                self.read_chunk()?;
            }
        }
        let ahead = &self.text[self.consumed..];
        Ok(&ahead[..ahead.floor_char_boundary(WINDOW)])
    }

    pub fn consume(&mut self, length: usize) {
        self.line += line_ends(&self.text[self.consumed..][..length]);
        self.consumed += length;
    }

    /// Moves on to the first place that `find` names, or to the end.
    pub fn skip_to(&mut self, find: impl Fn(&str) -> Option<usize>) -> Result<(), Cause> {
        loop {
            let text = self.window()?;
            let found = find(text).or((text.len() <= MAX_GAME_BYTES).then_some(text.len()));
            // Windows overlap, so that nothing hides on a seam.
            let length = found.unwrap_or(text.floor_char_boundary(MAX_GAME_BYTES));
            self.consume(length);
            if found.is_some() {
                return Ok(());
            }
        }
    }

    fn read_chunk(&mut self) -> Result<(), Cause> {
        let count = self.input.by_ref().take(CHUNK as u64).read_to_end(&mut self.bytes).map_err(Cause::Io)?;
        self.exhausted = count < CHUNK;
        let is_first = !std::mem::replace(&mut self.started, true);
        if is_first {
            self.decoder.look_for_utf16(&self.bytes);
        }
        let chunk = self.decoder.drain(&mut self.bytes, self.exhausted);
        if is_first && is_binary(&chunk) {
            return Err(Cause::Binary);
        }
        self.append(&chunk);
        Ok(())
    }

    fn append(&mut self, chunk: &str) {
        let rare_line_ends = ["\u{85}", "\u{2028}", "\u{2029}"];
        if let Some(line_end) = rare_line_ends.into_iter().find(|&line_end| chunk.contains(line_end)) {
            return self.append(&chunk.replace(line_end, "\n"));
        }
        for line in chunk.split_inclusive('\r') {
            let line = line.strip_prefix('\n').filter(|_| self.after_carriage_return).unwrap_or(line);
            let words = line.strip_suffix('\r');
            self.after_carriage_return = words.is_some();
            self.text.push_str(words.unwrap_or(line));
            self.text.extend(words.map(|_| '\n'));
        }
    }
}

pub(super) fn line_ends(text: &str) -> u64 {
    // Sums that fit in a byte are made many at a time.
    let count = |bytes: &[u8]| bytes.iter().map(|&byte| u8::from(byte == b'\n')).sum::<u8>();
    text.as_bytes().chunks(128).map(|bytes| u64::from(count(bytes))).sum()
}

/// A tenth of random bytes are control characters. A few in a name, or zeros that pad the end, are not enough.
fn is_binary(text: &str) -> bool {
    let unpadded = text.trim_end_matches('\0');
    let sample = &unpadded.as_bytes()[..unpadded.len().min(SAMPLE)];
    let controls = sample.iter().filter(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)).count();
    controls > 1 && 20 * controls > sample.len() || unpadded.is_empty() && !text.is_empty()
}
