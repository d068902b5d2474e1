//! `endings`, and the commands that use its tables.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::{assert_says, run, run_with};

const ROOK: &str = "8/8/8/8/8/5k2/6R1/K7 w";

fn made(materials: &[&str]) -> (TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my tables").to_str().unwrap().to_owned();
    run(&[&["endings", "build", "--dir", &path], materials].concat()).done();
    (folder, path)
}

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn tables_are_made_once_checked_and_counted() {
    let (_folder, dir) = made(&["kvkr"]);
    let more = run(&["endings", "build", "KPvK", "KBvK", "--threads", "3", "--dir", &dir]);
    assert_says(&more.err, &["KBvK is always drawn", "KQvK", "1 of 2", "KPvK", "2 of 2"]);
    assert_says(&more.done(), &["Made 2 tables", "kept 1 table"]);
    assert_says(&run(&["endings", "build", "--men", "3", "--dir", &dir]).done(), &["nothing to make"]);
    assert_says(
        &run(&["endings", "check", "--dir", &dir]).done(),
        &["KQvK", "KRvK", "KPvK", "right in all 165676"],
    );
    assert_says(
        &run(&["endings", "stats", "KPvK", "--dir", &dir]).done(),
        &["White won  89.568%", "longest  15", "Black"],
    );

    run(&["endings", "check", "KQvKR", "--dir", &dir]).assert_refused(1, "KQvKR is missing");
    run(&["endings", "build", "KRPPvKR", "--dir", &dir]).assert_refused(2, "at most 5");
    run(&["endings", "build", "KQvK", "--dir", &format!("{dir}/KQvK.dtm")])
        .assert_refused(1, "cannot keep tables in");
}

#[test]
fn a_probe_gives_the_result_and_the_best_turns() {
    let (_folder, dir) = made(&["KPvK"]);
    let probe = |arguments: &[&str]| run(&[&["endings", "probe", "--dir", &dir], arguments].concat()).done();
    assert_eq!(
        objects(&probe(&["--fen", "k7/8/1K6/8/8/8/8/6R1 w", "--moves", "Rh1 Kb8", "--json"])),
        [json!({"fen": "1k6/8/1K6/8/8/8/8/7R w - - 2 2", "result": "win", "in": 1, "best": ["h1h8"]})]
    );
    assert_says(&probe(&[ROOK]), &["White to move: win in 16", "win in 16", "draw", "Rf2+"]);
    assert_says(&probe(&["k6R/8/1K6/8/8/8/8/8 b"]), &["The game is over", "loss in 0"]);
    assert_says(
        &probe(&["k7/7r/8/8/8/8/8/KQ6 w"]),
        &["unknown", &format!("endings build KQvKR --dir \"{dir}\"")],
    );
    run(&["endings", "probe", "--dir", &dir]).assert_refused(1, "give a position");

    let lines = format!("\u{feff}{ROOK}\r\n\r\nk7/7r/8/8/8/8/8/KQ6 w\rk7/8 w\nk7/8/8/8/8/8/8/K7 b");
    let many = run_with(&["endings", "probe", "-", "--json", "--dir", &dir], lines);
    let results: Vec<_> =
        objects(&many.out).iter().map(|answer| json!([answer["result"], answer["in"]])).collect();
    assert_eq!(results, [json!(["win", 16]), json!(["unknown", null]), json!(["draw", null])]);
    assert_eq!(many.status, Some(1));
    assert_says(&many.err, &["line 4: bad FEN"]);
}

#[test]
fn a_damaged_table_is_named_and_never_gives_a_value() {
    let (_folder, dir) = made(&["KRvK"]);
    let analyse = || run(&["analyse", "--fen", ROOK, "--nodes", "500", "--endings", &dir]);
    let uci = || {
        run_with(
            &["uci"],
            format!("setoption name EndingsPath value {dir}\nposition fen {ROOK}\ngo nodes 500\n"),
        )
        .done()
    };
    assert_says(&analyse().done(), &["from the endgame tables", "#16"]);
    assert_says(&uci(), &["found 1 endgame table", "score mate 16", "tbhits", "bestmove"]);

    let path = format!("{dir}/KRvK.dtm");
    fs::write(&path, &fs::read(&path).unwrap()[..5000]).unwrap();
    run(&["endings", "probe", ROOK, "--json", "--dir", &dir]).assert_refused(1, "KRvK.dtm is truncated");
    run(&["endings", "check", "--dir", &dir]).assert_refused(1, "KRvK.dtm is truncated");
    let without = analyse();
    assert_says(&without.err, &["warning", "KRvK.dtm is truncated", &format!("build KRvK --dir \"{dir}\"")]);
    assert_says(&without.done(), &["at depth"]);
    assert_says(
        &uci(),
        &["error", "KRvK.dtm is truncated", "found 0 endgame tables", "score cp", "bestmove"],
    );

    assert_says(&run(&["endings", "build", "KRvK", "--dir", &dir]).err, &["truncated; it is made again"]);
    assert_says(&analyse().done(), &["#16"]);
    run(&["analyse", "--endings", &format!("{dir}/none")])
        .assert_refused(1, "cannot read the endgame tables in");
}

#[test]
fn a_review_marks_only_the_turns_that_change_the_result() {
    let (_folder, dir) = made(&["KRvKB"]);
    let record = |turns: &str| format!("[FEN \"8/8/R7/8/8/3K4/8/1k4b1 w\"]\n\n{turns} *");
    let review = |turns| run_with(&["review", "-", "--endings", &dir], record(turns));
    let drawn = review("1. Ra8 Bc5 2. Rb8+ Ka2 3. Kc4 Bd6 4. Rb7");
    assert_says(&drawn.err, &["White", "blunders 1, mistakes 0, inaccuracies 0", "1. Ra8??"]);
}
