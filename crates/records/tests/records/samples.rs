//! The files in `tests/data`, as they are and as other programs would save them.

use std::{fs, io, path::Path};

use avalanche_records::{Reader, Reading, Summary};
use serde_json::{Map, Value, json};

use crate::read_all;

/// The files of a folder, each with what its `expected.json` says of it.
fn files(folder: &str, count: usize) -> Vec<(String, Vec<u8>, Value)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let expected: Map<String, Value> =
        serde_json::from_slice(&fs::read(folder.join("expected.json")).unwrap()).unwrap();
    assert_eq!(expected.len(), count);
    expected
        .into_iter()
        .map(|(name, value)| (name.clone(), fs::read(folder.join(name)).unwrap(), value))
        .collect()
}

fn samples() -> Vec<(String, Vec<u8>, Value)> {
    files("tests/data", 38)
}

fn text_of(bytes: &[u8]) -> String {
    let text = match String::from_utf8(bytes.to_vec()) {
        Ok(text) => text,
        Err(_) if bytes.starts_with(&[0xff, 0xfe]) => encoding_rs::UTF_16LE.decode(bytes).0.into(),
        Err(_) => bytes.iter().map(|&byte| char::from(byte)).collect(),
    };
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n")
}

fn converted(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let text = |game: Result<Reading, avalanche_records::ReadError>| {
        game.map_or_else(|error| error.message(), |reading| reading.record.to_string())
    };
    read_all(bytes).into_iter().map(text).collect()
}

#[test]
fn every_sample_reads_as_expected() {
    for (name, bytes, expected) in samples() {
        let (games, expected) = (read_all(bytes), expected.as_array().unwrap());
        assert_eq!(games.len(), expected.len(), "{name}");
        for (game, expected) in games.into_iter().zip(expected) {
            let actual = match game {
                Ok(reading) => json!(Summary::from(&reading.record)),
                Err(error) => json!({ "error_line": error.line(), "message": error.message() }),
            };
            for (key, value) in expected.as_object().unwrap() {
                assert_eq!(&actual[key], value, "{name}: {actual}");
            }
        }
    }
}

#[test]
fn every_reported_file_reads_as_expected() {
    for (name, bytes, expected) in files("tests/data/reported", 12) {
        let games: Vec<Reading> = read_all(&bytes).into_iter().map(|game| game.expect(&name)).collect();
        if expected["games"].is_null() {
            let warning = games[0].warnings.first().expect(&name).message();
            assert!(
                expected["or_says"].as_str().unwrap().split('|').all(|word| warning.contains(word)),
                "{warning}"
            );
        } else {
            let turns: Vec<_> = games.iter().map(|game| Summary::from(&game.record).turns).collect();
            assert_eq!(json!(turns), expected["games"], "{name}");
        }
        let pgn = converted(bytes).concat().replace('\n', " ");
        for text in expected["text"].as_array().into_iter().flatten() {
            assert!(pgn.contains(text.as_str().unwrap()), "{pgn}");
        }
    }
}

#[test]
fn a_sample_reads_the_same_however_it_is_saved() {
    let utf16 = |text: &str, to_bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(to_bytes).collect::<Vec<u8>>()
    };
    for (name, bytes, _) in samples() {
        let text = text_of(&bytes);
        let (latin, _, lossy) = encoding_rs::WINDOWS_1252.encode(&text);
        let forms = [
            ("a mark", format!("\u{feff}{text}").into_bytes()),
            ("UTF-16 LE", utf16(&format!("\u{feff}{}", text.replace('\n', "\r\n")), u16::to_le_bytes)),
            ("UTF-16 BE", utf16(&format!("\u{feff}{text}"), u16::to_be_bytes)),
            ("UTF-16 LE with no mark", utf16(&text, u16::to_le_bytes)),
            ("UTF-16 BE with no mark", utf16(&text, u16::to_be_bytes)),
            ("Latin-1", if lossy { bytes.clone() } else { latin.into() }),
            ("CRLF", text.replace('\n', "\r\n").into()),
            ("CR", text.replace('\n', "\r").into()),
            ("no last line end", text.trim_end().into()),
            ("blank lines", format!("\n\n{}\n\n", text.replace('\n', "\n\n")).into()),
            ("no blank lines", text.replace("\n\n", "\n").into()),
            ("spaces around lines", format!("  {}", text.replace('\n', " \t\n  ")).into()),
            ("double spaces", text.replace(' ', "  ").into()),
            ("tabs", text.replace(' ', "\t").into()),
            ("no-break spaces", text.replace(' ', "\u{a0}").into()),
            ("an end-of-file mark", format!("{text}\u{1a}\0\0").into()),
        ];
        for (form, resaved) in forms {
            assert_eq!(converted(resaved), converted(&bytes), "{name} with {form}");
        }
    }
}

#[test]
fn names_survive_their_encoding() {
    for (name, bytes, _) in
        samples().into_iter().filter(|(name, ..)| name.contains("latin") || name.contains("utf"))
    {
        assert_eq!(read_all(bytes)[0].as_ref().unwrap().record.tags().get("White"), Some("Zoë"), "{name}");
    }
}

#[test]
fn converting_twice_equals_converting_once() {
    for (name, bytes, _) in samples() {
        let once: Vec<String> =
            read_all(bytes).into_iter().flatten().map(|game| game.record.to_string()).collect();
        if !once.is_empty() {
            assert_eq!(converted(once.join("\n")), once, "{name}");
        }
    }
}

/// Gives one byte at a time, as a slow pipe may.
struct Trickle<'a>(&'a [u8]);

impl io::Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

#[test]
fn all_samples_joined_in_one_long_file_read_as_they_do_apart() {
    let texts: Vec<String> = samples().iter().map(|(_, bytes, _)| text_of(bytes)).collect();
    let apart: Vec<String> = texts.iter().flat_map(converted).collect();
    // The padding takes the file past several windows, and puts their seams inside characters and line ends.
    let padding = format!("\n{}", "\u{2003}\n".repeat(15_001));
    let joined = texts.join(&padding).replace('\n', "\r\n");
    assert!(joined.len() > 2 * avalanche_records::MAX_GAME_BYTES);
    assert_eq!(converted(&joined), apart);
    let short = texts[..8].join("\n");
    assert_eq!(Reader::new(Trickle(short.as_bytes())).count(), read_all(&short).len());
}
