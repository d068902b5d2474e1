use std::{io, process::Stdio};

use serde_json::{Value, json};

use crate::{BEFORE_MATE, SELF_CHECK_AT_HAND, assert_says, finish, game_after, program, run};

fn object(arguments: &[&str]) -> Value {
    serde_json::from_str(&run(arguments).done()).unwrap()
}

#[test]
fn turns_are_listed_in_either_form() {
    let listed = run(&["turns"]).done();
    assert_eq!((listed.lines().count(), listed.lines().next()), (160, Some("a2a3,a7a6")));
    assert_eq!(run(&["turns", "--variant", "balanced"]).done().lines().count(), 20);
    assert_says(&run(&["turns", "--fen", SELF_CHECK_AT_HAND, "--written"]).done(), &["Nc3/f3\nNc3/h6\n"]);
}

#[test]
fn a_finished_game_has_no_turns() {
    let listed = run(&["turns", "--fen", "4k3/8/8/8/8/8/8/4K3"]);
    assert_says(&listed.err, &["Draw by insufficient material"]);
    assert_eq!(listed.done(), "");
}

#[test]
fn perft_gives_the_same_count_however_it_is_run() {
    assert_eq!(run(&["perft", "0"]).done(), "1\n");
    assert_eq!(run(&["perft", "3"]).done(), "5077789\n");
    assert_eq!(run(&["perft", "3", "--threads", "2", "--hash", "1"]).done(), "5077789\n");
    assert_eq!(run(&["perft", "3", "--variant", "standard-no-ep"]).done(), "5077103\n");
    let divided = run(&["perft", "2", "--divide"]).done();
    let parts = divided.lines().filter_map(|line| line.split_once(": ")?.1.parse::<u64>().ok());
    assert_eq!((parts.sum::<u64>(), divided.lines().last()), (27_488, Some("27488")));
}

#[test]
fn show_marks_the_move_the_push_and_the_check() {
    let expected = " 8  r  n  b  q !k! b  .  r
 7  p (.) p  p  p  .  p  p
 6  . (p) .  .  .  p  .  n
 5  .  .  .  .  .  .  . [Q]
 4  .  .  .  .  P  .  .  .
 3  P  .  .  .  .  .  .  .
 2  .  P  P  P  .  P  P  P
 1  R  N  B [.] K  B  N  R
    a  b  c  d  e  f  g  h

Black to move, in check.
Variant  standard
Turns    1. e4/f6 Nh6/a3 2. Qh5/b6+
FEN      rnbqkb1r/p1ppp1pp/1p3p1n/7Q/4P3/P7/1PPP1PPP/RNB1KBNR b KQkq - 0 2
";
    assert_eq!(run(&["show", "--moves", "e2e4,f7f6 Nh6/a3 2.Qh5/b6"]).done(), expected);
    assert_says(&run(&["show", "--flip"]).done(), &[" 1  R  N  B  K  Q", " 8  r", "h  g  f"]);
}

#[test]
fn show_has_colour_where_it_is_asked_for() {
    let mut command = program(&["show"]);
    command.env("CLICOLOR_FORCE", "1");
    assert_says(&finish(command, "").done(), &["\x1b[", "♜"]);
}

#[test]
fn show_gives_json() {
    let expected = json!({
        "variant": "standard", "fen": "4k3/7p/8/8/8/2N2p2/4K3/8 b - - 0 1", "turns": ["b1c3,f4f3"],
        "result": "0-1", "reason": "self-check", "error": null,
    });
    assert_eq!(object(&["show", "--json", "--fen", SELF_CHECK_AT_HAND, "--moves", "Nc3/f3"]), expected);
}

#[test]
fn a_fen_with_the_wrong_side_to_move_is_explained() {
    let shown = run(&["show", "--fen", "4k3/8/8/8/8/8/8/K3R3 w"]);
    assert_says(&shown.err, &["Black is in check and not to move", "wrong side to move"]);
    assert_says(&shown.done(), &["White wins by Black's self-check"]);
}

#[test]
fn analyse_finds_a_mate_by_the_push() {
    let analysis = object(&["analyse", "--moves", BEFORE_MATE, "--depth", "3", "--json"]);
    assert_eq!(analysis["best"], "d1h5,f7f6");
    let line = json!({"score": {"win_in": 1}, "turns": ["d1h5,f7f6"], "written": "3. Qh5/f6#"});
    assert_eq!(analysis["lines"], json!([line]));
    let text = run(&["analyse", "--moves", BEFORE_MATE, "--time", "50ms"]).done();
    assert_says(&text, &["#1  3. Qh5/f6#", "Best: Qh5/f6# (d1h5,f7f6)"]);
}

#[test]
fn analyse_gives_legal_lines_with_distinct_moves() {
    let analysis = object(&["analyse", "--depth", "3", "--lines", "4", "--distinct-moves", "--json"]);
    let lines = analysis["lines"].as_array().unwrap().iter();
    let mut moves: Vec<_> = lines
        .map(|line| game_after(line["written"].as_str().unwrap()).turns()[0].to_string()[..4].to_owned())
        .collect();
    moves.sort();
    moves.dedup();
    assert_eq!((moves.len(), &analysis["depth"]), (4, &json!(3)));
}

#[test]
fn analyse_has_no_best_turn_in_a_finished_game() {
    let analysis = object(&["analyse", "--moves", &format!("{BEFORE_MATE} Qh5/f6"), "--json"]);
    assert_eq!((&analysis["best"], &analysis["lines"]), (&Value::Null, &json!([])));
}

#[test]
fn bench_counts_the_same_nodes_every_run() {
    let nodes = || {
        let out = run(&["bench", "--depth", "2"]).done();
        let words: Vec<&str> = out.lines().last().unwrap().split(' ').collect();
        let [nodes, "nodes", speed, "nps"] = words[..] else { panic!("{out}") };
        assert!(speed.parse::<u64>().unwrap() > 0);
        nodes.parse::<u64>().unwrap()
    };
    assert_eq!(nodes(), nodes());
}

#[test]
fn bad_input_is_status_1_and_names_its_cause() {
    for command in [&["turns"][..], &["show"], &["perft", "1"], &["analyse"], &["play"]] {
        for (option, value, cause) in [
            ("--moves", "e4", "e4 needs a push: one of a6, b6"),
            ("--moves", "e2e4 f7f6", "h6; join a push to its move, as in e4/f6 or e2e4,f7f6"),
            ("--moves", "e4/f6 Nh6/e5 e6/e6", "White's move 2 (e6/e6): the pawn on e7 is blocked"),
            ("--moves", "\x1b[2J", "\"\\u{1b}[2J\" is not a turn"),
            ("--fen", "8/8/8/8/8/8/8/8", "bad FEN: White needs one king"),
            ("--fen", "", "the FEN is empty"),
        ] {
            run(&[command, &[option, value]].concat()).assert_refused(1, cause);
        }
    }
}

#[test]
fn bad_usage_is_status_2() {
    for (arguments, cause) in [
        (&["dance"][..], "dance"),
        (&["perft"], "<DEPTH>"),
        (&["show", "--svg", "x.png"], "end the name in .svg"),
        (&["show", "--png", "x.svg"], "end the name in .png"),
        (&["show", "--at", "3"], "<FILE>"),
        (&["show", "x.pgn", "--at", "three"], "as in 12"),
        (&["show", "x.pgn", "--fen", "8"], "cannot be used with"),
        (&["show", "--svg", "-", "--json"], "cannot share standard output"),
        (&["perft", "65"], "65"),
        (&["show", "--variant", "atomic"], "is not a variant"),
        (&["show", "--variant", "\x1b[2J"], "invalid value '\\u{1b}[2J'"),
        (&["analyse", "--time", "soon"], "as in 500ms"),
        (&["analyse", "--threads", "0"], "--threads"),
        (&["play", "--level", "9"], "from 1 to 8"),
        (&["play", "--two-players", "--level", "2"], "cannot be used with"),
    ] {
        run(arguments).assert_refused(2, cause);
    }
}

#[test]
fn every_command_has_examples_in_its_help() {
    let help = run(&["--help"]).done();
    let listed =
        help.lines().skip_while(|&line| line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<&str> = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).collect();
    assert!(commands.contains(&"play") && commands.contains(&"bench"), "{help}");
    for command in commands.into_iter().filter(|&command| !["", "help"].contains(&command)) {
        assert_says(&run(&[command, "--help"]).done(), &["Example", &format!("avalanche-chess {command}")]);
    }
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    for arguments in [
        &["turns"][..],
        &["show"],
        &["show", "--json"],
        &["perft", "1", "--divide"],
        &["analyse", "--depth", "1"],
        &["bench"],
        &["play"],
    ] {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        let output = program(arguments).stdin(Stdio::null()).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]), "{arguments:?}");
    }
}

#[cfg(feature = "app")]
#[test]
fn show_writes_a_diagram_to_a_file_or_prints_it() {
    let folder = tempfile::TempDir::new().unwrap();
    let (file, nowhere) = (folder.path().join("board.svg"), folder.path().join("missing").join("board.svg"));
    let show = |target: &str| run(&["show", "--moves", "1. e4/f6", "--svg", target]);
    assert_says(&show(file.to_str().unwrap()).done(), &["Black to move"]);
    let svg = std::fs::read_to_string(file).unwrap();
    assert_says(&svg, &["<svg ", "class=\"move\"", "class=\"push\""]);
    assert_eq!(show("-").done(), svg);
    show(nowhere.to_str().unwrap()).assert_refused(1, "cannot write");
}
