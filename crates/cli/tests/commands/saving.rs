use std::{
    fs,
    io::{BufRead, BufReader, Write},
    process::Stdio,
};

use tempfile::TempDir;

use crate::{Run, assert_says, finish, program};

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| fs::write(folder.0.path().join(name), text).unwrap());
        folder
    }

    fn play(&self, arguments: &[&str], typed: &str) -> Run {
        let mut command = program(&["play"]);
        command.args(arguments).current_dir(&self.0);
        finish(command, typed)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn a_saved_game_resumes_with_its_seats_and_is_kept_up_to_date() {
    let folder = Folder::with(&[]);
    let arguments = ["--color", "black", "--level", "2", "--variant", "960-no-ep"];
    let first = folder.play(&arguments, "save my game.pgn\nfen\n").done();
    assert_says(&first, &["Saved to my game.pgn", "--resume \"my game.pgn\""]);
    let fen = first.split("> fen\n").nth(1).unwrap().lines().next().unwrap();

    let second = folder.play(&["--resume", "my game.pgn"], "fen\nresign\ny\n").done();
    assert_says(&second, &["960-no-ep. You play Black against level 2", fen]);
    assert_says(&folder.read("my game.pgn"), &["[White \"Engine, level 2\"]", "[Result \"1-0\"]"]);
    assert_says(&folder.play(&["--resume", "my game.pgn"], "").done(), &["The game is over. White wins"]);
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 1);
}

#[test]
fn a_fair_start_is_saved_with_its_opening() {
    let folder = Folder::with(&[]);
    let said = folder.play(&["--fair", "--two-players", "--save", "a.pgn"], "").done();
    assert_says(&said, &["A fair start: 1. "]);
    assert_says(&folder.read("a.pgn"), &[" 3\"]", "[Opening \"1. "]);
}

#[test]
fn an_elo_is_saved_resumed_and_changed() {
    let folder = Folder::with(&[]);
    folder.play(&["--elo", "640", "--save", "a.pgn"], "").done();
    let resumed = folder.play(&["--resume", "a.pgn"], "elo 9000\nelo 700\ne4/f6\n").done();
    assert_says(&resumed, &["against Elo 640.", "from 300 to 2800", "plays at Elo 700."]);
    assert_says(&folder.read("a.pgn"), &["[Black \"Engine, Elo 700\"]", "1. e4/f6 "]);
}

#[test]
fn a_file_with_the_servers_name_for_the_engine_is_resumed_and_kept_up_to_date() {
    let folder = Folder::with(&[]);
    folder.play(&["--level", "2", "--save", "a.pgn"], "").done();
    let folder = Folder::with(&[("a.pgn", &folder.read("a.pgn").replace("Engine, level", "Engine level"))]);
    assert_says(&folder.play(&["--resume", "a.pgn"], "e4/f6\n").done(), &["You play White against level 2"]);
    assert_says(&folder.read("a.pgn"), &["[Black \"Engine, level 2\"]", "1. e4/f6 "]);
}

#[test]
fn a_saved_game_keeps_the_date_on_which_it_began() {
    let folder = Folder::with(&[]);
    folder.play(&["--two-players", "--save", "a.pgn"], "e4/f6\n").done();
    let saved = folder.read("a.pgn");
    let today = saved.lines().find(|line| line.starts_with("[Date \"2")).unwrap();
    for date in ["[Date \"1977.05.01\"]", "[Date \"????.??.??\"]"] {
        let folder = Folder::with(&[("a.pgn", &saved.replace(today, date))]);
        folder.play(&["--resume", "a.pgn"], "Nh6/a3\n").done();
        assert_says(&folder.read("a.pgn"), &[date, "1. e4/f6 Nh6/a3 *"]);
    }
}

#[test]
fn a_pending_choice_is_resumed() {
    let folder = Folder::with(&[]);
    folder.play(&["--two-players", "--fen", "4k3/8/8/8/8/6K1/p7/7N", "--save", "a.pgn"], "Nf2/a1\n").done();
    assert_says(&folder.play(&["--resume", "a.pgn"], "q\nQg7\n").done(), &["Two players", "choose queen"]);
    assert_says(&folder.read("a.pgn"), &["1. Nf2/a1=Q Qg7+ *"]);
}

#[test]
fn another_file_is_replaced_only_on_request() {
    let folder = Folder::with(&[("notes.txt", "precious")]);
    folder.play(&["--save", "notes.txt"], "").assert_refused(1, "notes.txt exists already");
    let screen = folder.play(&["--two-players"], "save notes.txt\nn\ne4/f6\nsave notes.txt\n").done();
    assert_says(&screen, &["notes.txt exists. Replace it?", "Not saved."]);
    assert_eq!(folder.read("notes.txt"), "precious");
    folder.play(&["--two-players"], "save notes.txt\ny\ne4/f6\n").done();
    assert_says(&folder.read("notes.txt"), &["1. e4/f6 *"]);
}

#[test]
fn a_record_from_elsewhere_is_played_on_and_left_alone() {
    let record = "[White \"Ann\"]\n\n1. e4/f6 {a comment} (1. d4/c6) Nh6/a3 *\n";
    let folder = Folder::with(&[("theirs.pgn", record)]);
    let resumed = folder.play(&["--resume", "theirs.pgn", "--two-players"], "d4/b6\nsave mine.pgn\n");
    assert_says(&resumed.err, &["left as it is"]);
    assert_eq!(folder.read("theirs.pgn"), record);
    assert_says(&folder.read("mine.pgn"), &["1. e4/f6 Nh6/a3 2. d4/b6 *"]);
}

#[test]
fn a_new_game_leaves_the_last_ones_file() {
    let folder = Folder::with(&[]);
    folder.play(&["--two-players", "--save", "a.pgn"], "e4/f6\nnew\nd4/c6\n").done();
    assert_says(&folder.read("a.pgn"), &["1. e4/f6 *"]);
}

#[test]
fn a_file_that_is_edited_during_the_game_is_left_alone() {
    let folder = Folder::with(&[]);
    let mut command = program(&["play", "--two-players", "--save", "a.pgn"]);
    let mut child =
        command.current_dir(&folder.0).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut screen = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    screen.find(|line| line.contains("a  b  c")).unwrap();
    fs::write(folder.0.path().join("a.pgn"), "edited").unwrap();
    writeln!(child.stdin.take().unwrap(), "e4/f6").unwrap();
    assert_says(
        &screen.collect::<String>(),
        &["has changed a.pgn", "no longer being saved", "--moves \"1. e4/f6\""],
    );
    assert!(child.wait().unwrap().success());
    assert_eq!(folder.read("a.pgn"), "edited");
}

#[test]
fn a_failure_to_save_keeps_the_game() {
    let screen =
        Folder::with(&[]).play(&["--two-players"], "e4/f6\nsave\nsave no/a.pgn\nsave .\nhistory\n").done();
    assert_says(
        &screen,
        &["Name the file", "Cannot save to no/a.pgn", "not an ordinary file", "\n1. e4/f6\n"],
    );
}

#[test]
fn a_file_that_cannot_be_resumed_is_refused() {
    let folder =
        Folder::with(&[("empty", ""), ("bad", "1. e4/f6 e4/a3 *"), ("two", "1. e4/f6 *\n\n1. d4/c6 *")]);
    for (name, cause) in
        [("none", "cannot read none"), ("empty", "empty"), ("bad", "line 1"), ("two", "more than one")]
    {
        folder.play(&["--resume", name], "").assert_refused(1, cause);
    }
}
