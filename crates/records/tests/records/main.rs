//! Reading and writing records.

mod damage;
mod encodings;
mod habits;
mod properties;
mod samples;
mod spellings;
mod tree;

use avalanche_records::{ReadError, Reader, Reading, Record};

fn read_all(bytes: impl AsRef<[u8]>) -> Vec<Result<Reading, ReadError>> {
    Reader::new(bytes.as_ref()).collect()
}

/// The turns of a record as written, on one line.
fn movetext(record: &Record) -> String {
    record.to_string().split_once("\n\n").unwrap().1.trim_end().replace("\n)", ")").replace('\n', " ")
}

/// Each game as its turns and then its warnings, or as its error. Whatever is read must also survive writing.
fn outline(text: &str) -> Vec<String> {
    let describe = |game: Result<Reading, ReadError>| match game {
        Ok(Reading { record, warnings, .. }) => {
            assert_eq!(record.to_string().parse::<Record>().unwrap(), record, "{text}");
            warnings.iter().fold(movetext(&record), |all, warning| format!("{all} | {warning}"))
        }
        Err(error) => format!("error: {error}"),
    };
    read_all(text).into_iter().map(describe).collect()
}

/// Checks every case before failing, and shows each that is wrong.
#[track_caller]
fn assert_outlines(cases: &[(&str, &str)]) {
    let wrong: Vec<String> = cases
        .iter()
        .map(|(text, expected)| (text, expected, outline(text).join(" && ")))
        .filter(|(_, expected, actual)| *expected != actual)
        .map(|(text, expected, actual)| format!("{text:?}\n  expected {expected}\n  but read {actual}"))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[track_caller]
fn assert_all_read_as(expected: &str, texts: &[&str]) {
    assert_outlines(&texts.iter().map(|&text| (text, expected)).collect::<Vec<_>>());
}
