use std::fs;

use super::{assert_says, run};

fn our_engine() -> String {
    format!("'{}' uci", env!("CARGO_BIN_EXE_avalanche-chess"))
}

#[test]
fn our_engine_beats_its_first_level_and_the_games_read_back() {
    let folder = tempfile::tempdir().unwrap();
    let pgn = folder.path().join("games.pgn").display().to_string();
    let weakest = ["--first-option", "Skill Level=1", "--option", "Hash=1"];
    let conditions = ["--tc", "3000nodes", "--games", "3", "--pgn", &pgn];
    let result = run(&[&["match", &our_engine()][..], &weakest, &conditions].concat()).done();
    assert_says(&result, &["forfeited 0/0", "+0 =0 -4 score 0.000"]);
    let names = ["uci, Skill Level=1 at 3000nodes", "[Black \"avalanche-chess at 3000nodes\"]"];
    assert_says(&fs::read_to_string(&pgn).unwrap(), &names);
    assert_eq!(run(&["check", "--json", &pgn]).done().matches(r#""variant":"standard""#).count(), 4);
}

#[test]
fn an_engine_that_cannot_play_as_asked_is_refused_before_any_game() {
    let engine = our_engine();
    run(&["match", "./no-such-engine"]).assert_refused(1, "cannot start \"./no-such-engine\"");
    run(&["match", "'open"]).assert_refused(1, "open quote");
    run(&["match", &engine, "--option", "Colour=red"]).assert_refused(1, "no option \"Colour\"");
    run(&["match", &engine, "--second-option", "Skill Level=9"]).assert_refused(1, "from 1 to 8");
    run(&["match", &engine, "--option", "Hash"]).assert_refused(2, "NAME=VALUE");
}

#[test]
fn games_are_added_only_to_pgn() {
    let folder = tempfile::tempdir().unwrap();
    let script = folder.path().join("bot.py");
    fs::write(&script, "import sys").unwrap();
    run(&["match", &our_engine(), "--pgn", script.to_str().unwrap()]).assert_refused(1, "is not PGN");
    assert_eq!(fs::read_to_string(script).unwrap(), "import sys");
}

#[cfg(unix)]
#[test]
fn an_engine_with_no_variants_is_refused_for_any_but_the_standard_game() {
    let engine = "sh -c 'while read -r word rest; do echo uciok; done'";
    run(&["match", engine, "--variant", "960"]).assert_refused(1, "no option UCI_Variant");
}

#[cfg(unix)]
#[test]
fn ctrl_c_gives_the_score_so_far() {
    let on_go = "[ -z $played ] || { kill -INT $PPID; continue; }; played=1; echo bestmove e2e4,f7f6";
    let engine = format!(
        "sh -c 'while read -r word rest; do case $word in uci) echo uciok;; isready) echo readyok;; go) {on_go};; esac; done'"
    );
    let result = run(&["match", &engine, "--opening-turns", "0", "--tc", "100nodes", "--jobs", "1"]);
    assert_eq!(result.status, Some(130));
    assert_says(&result.out, &["forfeited 0/0", "+0 =0 -0"]);
}
