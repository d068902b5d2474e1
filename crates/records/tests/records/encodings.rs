//! Bytes as text.

use avalanche_records::{Concern, Reader, Record};
use encoding_rs::{Encoding, GBK, KOI8_R, SHIFT_JIS, UTF_8, WINDOWS_1251, WINDOWS_1252};

use crate::read_all;

fn tagged(name: &str, comment: &str) -> String {
    format!("[White \"{name}\"]\n\n1. e4/f6 {{{comment}}} *\n")
}

fn assert_reads(parts: &[(&'static Encoding, String)]) {
    let bytes: Vec<u8> =
        parts.iter().flat_map(|(encoding, text)| encoding.encode(text).0.into_owned()).collect();
    let games = read_all(bytes);
    assert_eq!(games.len(), parts.len());
    for (game, (encoding, text)) in games.into_iter().zip(parts) {
        let expected = text.parse::<Record>().unwrap().to_string();
        assert_eq!(game.unwrap().record.to_string(), expected, "{}", encoding.name());
    }
}

#[test]
fn an_older_encoding_is_recognised() {
    for (encoding, name, comment) in [
        (WINDOWS_1252, "Jürgen", "Vorteil Weiß…"),
        (WINDOWS_1252, "Ann", "»sehr\ngroß«"),
        (WINDOWS_1252, "Muñoz", ""),
        (WINDOWS_1252, "Søren", ""),
        (WINDOWS_1252, "Åsa", ""),
        (WINDOWS_1252, "François", ""),
        (WINDOWS_1252, "João", ""),
        (WINDOWS_1252, "Niccolò", ""),
        (WINDOWS_1252, "Hélène", ""),
        (WINDOWS_1252, "Ann", "½ a point, ± at least"),
        (WINDOWS_1251, "Смирнова", "Её ход"),
        (KOI8_R, "Смирнова", "Белые упустили выигрыш"),
        (SHIFT_JIS, "山田", "白の勝ちです"),
        (GBK, "王一", "白方占优势，黑方认输"),
    ] {
        assert_reads(&[(encoding, tagged(name, comment))]);
    }
}

#[test]
fn games_in_utf_8_and_latin_1_may_be_joined() {
    for game in [
        tagged("Jürgen", "Weiß…"),
        tagged("Jürgen", "Weiß…").replace("\n\n", "\n").replace('\n', "\r\n"),
        tagged("Jürgen", "Weiß…").replace('\n', "\r"),
        "1. e4/f6 {Schön} *\n".into(),
        "Jürgen - Zoë\n1. e4/f6 {Schön} *\n\n".into(),
    ] {
        // Enough of them to cross the seams between chunks.
        let kinds = [(WINDOWS_1252, game.clone()), (UTF_8, format!("\u{feff}{game}")), (UTF_8, game)];
        assert_reads(&kinds.into_iter().cycle().take(2700).collect::<Vec<_>>());
    }
}

#[test]
fn a_game_longer_than_a_chunk_keeps_its_characters() {
    for padding in ["x", "xx", "xxx"] {
        assert_reads(&[(UTF_8, tagged(padding, &"勝".repeat(60_000)))]);
        assert_reads(&[(UTF_8, tagged(padding, &"勝ち ".repeat(30_000)))]);
    }
}

#[test]
fn a_given_encoding_is_obeyed_and_what_it_cannot_read_gets_a_warning() {
    let read = |bytes: &[u8], encoding: &str| {
        let reading = Reader::new(bytes).with_encoding(encoding.parse().unwrap()).next().unwrap().unwrap();
        let concerns: Vec<_> = reading.warnings.iter().map(|warning| warning.concern().clone()).collect();
        (reading.record.tags().get("White").unwrap().to_owned(), concerns)
    };
    assert_eq!(read(b"[White \"Zo\xeb\"] *", "windows-1251"), ("Zoл".into(), vec![]));
    assert_eq!(read("\u{feff}[White \"Zoë\"] *".as_bytes(), "Latin-1"), ("Zoë".into(), vec![]));
    assert_eq!(read(b"[White \"Zo\xeb\"] *", "utf-8"), ("Zo\u{fffd}".into(), vec![Concern::Undecodable]));
}

#[test]
fn signs_in_latin_1_are_not_taken_for_letters() {
    assert_reads(&[(WINDOWS_1252, "[White \"Müller\"]\n\n1. e4/f6 Nh6/a3 2. Qh5/b6± ½-½\n".into())]);
    assert_reads(&[(WINDOWS_1252, "[White \"Hélène\"]\n\n1. e4/f6± *\n".into())]);
}

#[test]
fn a_damaged_character_in_utf_8_costs_no_other() {
    let bytes = ["[White \"Jürgen Müller\"] 1. e4/f6 {it".as_bytes(), b"\x92s} *"].concat();
    let reading = read_all(bytes).remove(0).unwrap();
    assert_eq!(reading.record.tags().get("White"), Some("Jürgen Müller"));
    assert_eq!(reading.warnings[0].concern(), &Concern::Undecodable);
}
