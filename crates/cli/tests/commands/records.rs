//! `check`, `convert` and `review`.

use std::fs::{self, File};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{Run, finish, program};

const THREE_GAMES: &str = "[White \"Ann\u{202e}\"]\n1. e3,g6 a6,a3 2. Sc3,g5 a5,h3 3. Dh5,f6\n\n\
                           1. e4/f6\ne5/a5 *\n\n\
                           1. d4 d5/a3 2. c4 1-0\n";

/// A folder that holds `games.txt`.
fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("games.txt"), THREE_GAMES).unwrap();
    folder
}

fn run(folder: &TempDir, arguments: &str, stdin: &str) -> Run {
    let mut command = program(&[]);
    command.current_dir(folder.path()).args(arguments.split(' '));
    finish(command, stdin)
}

#[test]
fn check_reports_each_game_with_its_file_and_line() {
    let run = run(&folder(), "check games.txt", "");
    assert_eq!(
        run.out,
        "games.txt:1: game 1: Ann\\u{202e} - ?, standard, 5 turns, 1-0 (White wins by checkmate)\n\
         games.txt:7: game 3: balanced, 2 turns, 1-0\n"
    );
    assert_eq!(
        run.err,
        "error: games.txt:5: game 2: Black's move 1 (e5/a5): White has no pawn that can be pushed to a5\n\
         warning: games.txt:7: game 3: White's move 2 (c4): the last move has no push, so it is kept as a comment\n\
         2 games read, 1 refused\n"
    );
    assert_eq!(run.status, Some(1));
}

#[test]
fn check_prints_one_json_object_for_each_game_good_or_bad() {
    let run = run(&folder(), "check --json -", THREE_GAMES);
    let games: Vec<Value> = run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        (games.len(), &games[0]["reason"], &games[0]["error"]),
        (3, &json!("checkmate"), &Value::Null)
    );
    assert_eq!(
        games[1],
        json!({
            "variant": "standard",
            "fen": "rnbqkbnr/ppppp1pp/5p2/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1",
            "turns": ["e2e4,f7f6"],
            "result": "*",
            "reason": null,
            "error": {"line": 5, "message": "Black's move 1 (e5/a5): White has no pawn that can be pushed to a5"},
            "warnings": [],
        })
    );
    assert_eq!(games[2]["warnings"][0]["line"], 7);
}

#[test]
fn a_file_that_cannot_be_read_costs_no_other() {
    let folder = folder();
    fs::write(folder.path().join("empty"), "").unwrap();
    fs::write(folder.path().join("binary"), [0, 1, 2, 3, 0, 0, 0, 9]).unwrap();
    let run = run(&folder, "check missing empty binary . --variant reversed -", "1. e4/e6 Qe7/a3");
    assert_eq!(
        (run.status, run.out.as_str()),
        (Some(1), "standard input:1: game 1: reversed, 2 turns, unfinished\n")
    );
    let errors: Vec<&str> = run.err.lines().collect();
    assert!(errors[0].starts_with("error: missing: "));
    assert_eq!(
        errors[1..],
        [
            "error: empty: there is no game here: it is empty",
            "error: binary: there is no game here: it is binary data, not text",
            "error: .: this is a folder: name the files in it"
        ]
    );
}

#[test]
fn converting_twice_equals_converting_once() {
    let folder = folder();
    let once = run(&folder, "convert games.txt", "");
    assert!(
        once.out.contains("3. Qh5/f6# 1-0\n\n[Event \"?\"]") && once.out.ends_with("1. d4 d5/a3 {c4} 1-0\n")
    );
    assert!(once.status == Some(1) && once.err.ends_with("2 games written, 1 left out\n"));
    let twice = run(&folder, "convert - --output clean.pgn", &once.out);
    assert_eq!((twice.status, twice.err.as_str()), (Some(0), ""));
    assert_eq!(fs::read_to_string(folder.path().join("clean.pgn")).unwrap(), once.out);
}

#[test]
fn every_command_that_reads_records_takes_their_encoding() {
    let folder = folder();
    fs::write(folder.path().join("mac.pgn"), b"[White \"Zo\x91\"] 1. e4/f6 *").unwrap();
    for command in ["check", "convert", "review --nodes 100"] {
        let out = run(&folder, &format!("{command} mac.pgn --encoding macintosh"), "").done();
        assert!(out.contains("Zoë"), "{command}: {out}");
    }
    let misread = run(&folder, "play --two-players --resume mac.pgn --encoding utf-8", "");
    assert!(misread.err.contains("another encoding"), "{}", misread.err);
    run(&folder, "check mac.pgn --encoding klingon", "").assert_refused(2, "\"klingon\" is not an encoding");
}

#[test]
fn convert_never_destroys_its_input() {
    let folder = folder();
    let path = folder.path().join("games.txt");
    let over = run(&folder, "convert games.txt --output games.txt", "");
    assert!(over.status == Some(1) && over.err.contains("exists already"));
    let appending = File::options().append(true).open(&path).unwrap();
    let onto: Run = program(&["convert"]).arg(&path).stdout(appending).output().unwrap().into();
    assert!(onto.status == Some(1) && onto.err.contains("this same file"));
    assert_eq!(fs::read_to_string(path).unwrap(), THREE_GAMES);

    assert_eq!(run(&folder, "convert missing --output new.pgn", "").status, Some(1));
    assert!(!folder.path().join("new.pgn").exists());
}

#[test]
fn review_writes_pgn_that_names_the_step_at_fault() {
    let folder = folder();
    let games = "[FEN \"4k3/7p/8/3q4/5p2/8/4K3/3R4 w\"] 1. Rxd5/f3\n\n1. e3/a6 Nf6/a3 2. Qg4/b6 Nxg4/b3";
    let review = run(&folder, "review - --nodes 2000", games);
    assert_eq!(review.status, Some(0));
    let pgn = review.out.replace('\n', " ");
    assert!(
        pgn.contains(
            "1. Rxd5/f3?? {[%blame push] Blunder: Rxd5 was right; push h6 instead of f3.} (1. Rxd5/h6"
        ),
        "{pgn}"
    );
    assert!(pgn.contains("[%blame move] Blunder: Qg4 was the wrong move"), "{pgn}");
    assert!(review.err.contains("White: accuracy") && review.err.contains("costliest: 2. Qg4/b6??"));
    assert!(review.err.contains("Where White lost the game: 1. Rxd5/f3??"), "{}", review.err);
    assert_eq!(run(&folder, "convert -", &review.out).out, review.out);
    let shared = run(&folder, "review - --nodes 2000 --threads 3", games);
    assert_eq!((shared.out, shared.err), (review.out, review.err));
}

#[test]
fn show_analyse_and_solve_take_a_game_of_a_file_at_a_move() {
    let folder = folder();
    let turns = |arguments: &str| {
        let shown = run(&folder, &format!("show --json games.txt {arguments}"), "").done();
        serde_json::from_str::<Value>(&shown).unwrap()["turns"].as_array().unwrap().len()
    };
    let places = ["", " --at 1", " --at 2w", " --at 2b", " --at 2...", " --at 3b", " --at 2 --moves d4/h6"];
    assert_eq!(places.map(|place| turns(&format!("--game 1{place}"))), [5, 0, 2, 3, 3, 5, 3]);
    assert!(run(&folder, "solve --in 1 games.txt --game 1 --at 3 --json", "").done().contains("d1h5,f7f6"));
    let best = run(&folder, "analyse - --at 3 --depth 2", THREE_GAMES.split("\n\n").next().unwrap()).done();
    assert!(best.contains("Best: Qh5/"), "{best}");
    for (arguments, cause) in [
        ("games.txt", "games.txt holds 3 games: choose one with --game"),
        ("games.txt --game 4", "games.txt holds only 3 games"),
        ("games.txt --game 2", "games.txt:5: game 2"),
        ("games.txt --game 1 --at 4", "it goes from White's move 1 to Black's move 3"),
        ("missing.pgn", "missing.pgn"),
    ] {
        run(&folder, &format!("show {arguments}"), "").assert_refused(1, cause);
    }
}
