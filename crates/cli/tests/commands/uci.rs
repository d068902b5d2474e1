use std::{
    io::{self, Write},
    process::Stdio,
};

use avalanche_rules::Variant;

use crate::{
    assert_says, game_after, program, run_with,
    uci_client::{Client, best_turns},
};

const BEFORE_MATE: &str = "position startpos moves e2e3,g7g6 a7a6,a2a3 b1c3,g6g5 a6a5,h2h3";

fn piped(lines: &str) -> String {
    run_with(&["uci"], lines).done()
}

#[test]
fn every_option_is_declared_and_takes_its_default() {
    let identity = piped("uci\n");
    assert!(identity.starts_with("id name ") && identity.ends_with("uciok\n"));
    Variant::all().for_each(|variant| assert_says(&identity, &[&format!(" var {variant}")]));
    let mut settings = String::new();
    for name in [
        "UCI_Variant",
        "Threads",
        "Hash",
        "MultiPV",
        "Ponder",
        "Move Overhead",
        "Skill Level",
        "UCI_LimitStrength",
        "UCI_Elo",
        "EvalFile",
        "UCI_ShowWDL",
        "OwnBook",
        "UCI_AnalyseMode",
    ] {
        let declaration = identity.split(&format!("option name {name} type ")).nth(1).unwrap();
        let default = declaration.split_whitespace().nth(2).unwrap();
        settings += &format!("setoption name {} value {default}\r\n", name.to_lowercase());
    }
    assert_eq!(piped(&(settings + "setoption name Clear Hash\ndebug on\n\nisready")), "readyok\n");
}

#[test]
fn the_book_is_used_only_with_own_book_and_only_for_play() {
    const OWN_BOOK: &str = "setoption name OwnBook value true";
    let is_from_book = |lines: &str| {
        let replies = piped(lines);
        assert_eq!(best_turns(&replies).len(), 1, "{lines}");
        assert_ne!(replies.contains("from the book"), replies.contains("info depth"), "{lines}");
        replies.contains("from the book")
    };
    assert!(!is_from_book("go depth 2"));
    for play in ["go depth 2", "go wtime 1000 btime 1000", "go movetime 5"] {
        assert!(is_from_book(&format!("{OWN_BOOK}\n{play}")), "{play}");
    }
    for other in [
        "go",
        "go infinite",
        "go infinite depth 2",
        "go depth 2 searchmoves a2a3,a7a6",
        "go depth 2 mate 1",
        "setoption name MultiPV value 2\ngo depth 2",
        "setoption name UCI_AnalyseMode value true\ngo depth 2",
        "setoption name UCI_Variant value 960\ngo depth 2",
        "position fen rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 100 60\ngo depth 2",
    ] {
        assert!(!is_from_book(&format!("{OWN_BOOK}\n{other}")), "{other}");
    }

    let mut client = Client::start();
    assert_eq!(client.ask(format!("{OWN_BOOK}\ngo ponder movetime 5\nisready"), "readyok"), "readyok\n");
    let replies = client.ask("ponderhit", "bestmove");
    assert_says(&replies, &["from the book"]);
    assert_eq!(game_after(best_turns(&replies)[0]).turns().len(), 1);
}

#[test]
fn piped_searches_finish_in_order() {
    let replies =
        piped(&format!("go depth 4\n{BEFORE_MATE}\ngo mate 1\n{BEFORE_MATE} d1h5,f7f6\ngo depth 1\n"));
    assert_says(&replies, &["info depth 4 ", "bestmove", "score mate 1 ", "wins by checkmate", "bestmove"]);
    assert_eq!(best_turns(&replies)[1..], ["d1h5,f7f6", "0000"]);
}

#[test]
fn every_kind_of_limit_ends_with_a_legal_turn() {
    let mut client = Client::start();
    for limit in [
        "movetime 10",
        "movetime 0",
        "movetime -5",
        "depth 0",
        "nodes 1",
        "mate 1",
        "wtime 100 btime 100 winc 1 binc 1 movestogo 5",
        "wtime -300 btime 99999999999999999999999 movestogo 0",
        "btime 60000",
        "depth 2 wtime 99999999999999999999999 winc 99999999999999999999999 nodes 99999999999999999999999",
    ] {
        let replies = client.ask(format!("go {limit}"), "bestmove");
        assert_eq!(game_after(best_turns(&replies)[0]).turns().len(), 1, "{limit}");
    }
}

#[test]
fn infinite_and_ponder_hold_back_their_answer() {
    let mut client = Client::start();
    client.ask(format!("{BEFORE_MATE}\nisready"), "readyok");
    for (go, release) in
        [("infinite", "stop"), ("ponder depth 1", "ponderhit"), ("ponder movetime 1", "stop")]
    {
        let held = client.ask(format!("go {go}"), "score mate 1") + &client.ask("isready", "readyok");
        assert!(!held.contains("bestmove"), "{go}");
        assert_eq!(best_turns(&client.ask(release, "bestmove")), ["d1h5,f7f6"]);
    }
}

#[test]
fn commands_during_a_search_apply_to_the_next() {
    let mut client = Client::start();
    client.ask("go infinite", "info depth");
    let during =
        format!("setoption name Hash value 2\nsetoption name Threads value 2\n{BEFORE_MATE}\nisready");
    assert!(!client.ask(during, "readyok").contains("bestmove"));
    game_after(best_turns(&client.ask("go depth 2", "bestmove"))[0]);
    assert_eq!(best_turns(&client.ask("", "bestmove")), ["d1h5,f7f6"]);
}

#[test]
fn stop_quit_and_the_end_of_input_end_long_searches() {
    for (lines, answers) in [
        ("go depth 59\ngo depth 59\nstop\n", 2),
        ("go depth 59\nquit\ngo depth 1\n", 1),
        ("go infinite\n", 1),
        ("go\n", 1),
        ("go depth 999\n", 1),
        ("go ponder wtime 10 btime 10\n", 1),
        ("stop\nponderhit\n", 0),
    ] {
        let replies = piped(lines);
        assert_eq!(best_turns(&replies).len(), answers, "{lines}");
        assert!(!best_turns(&replies).contains(&"0000"));
    }
}

#[test]
fn perft_counts_and_can_be_stopped() {
    assert_says(&piped("go perft 2\nquit\n"), &["a2a3,a7a6: ", "\nNodes searched: 27488\n"]);
    assert_eq!(piped("go perft 9\nisready\nstop\n"), "readyok\ninfo string perft was stopped\n");
}

#[test]
fn options_shape_the_search() {
    let options = "setoption name MultiPV value 3\nsetoption name UCI_ShowWDL value true\n";
    let replies = piped(&format!("{options}go searchmoves a2a3,a7a6 h2h3,h7h6 depth 2\n"));
    assert!(replies.contains(" multipv 2 ") && !replies.contains(" multipv 3 "));
    assert!(["a2a3,a7a6", "h2h3,h7h6"].contains(&best_turns(&replies)[0]));
    let wdl = replies.split(" wdl ").nth(1).unwrap().split(' ').take(3);
    assert_eq!(wdl.map(|share| share.parse::<u32>().unwrap()).sum::<u32>(), 1000);
    assert!(
        !Client::start().ask("setoption name Skill Level value 1\ngo", "bestmove").contains("info depth 5 ")
    );
}

#[test]
fn an_elo_counts_only_while_the_strength_is_limited() {
    let search = |options: &str| piped(&format!("setoption name UCI_Elo value 400\n{options}\ngo depth 5\n"));
    assert_says(&search(""), &["info depth 5 "]);
    let limited = search("setoption name UCI_LimitStrength value true");
    assert!(limited.contains("info depth 1 ") && !limited.contains("info depth 2 "), "{limited}");
    assert_says(&search("setoption name UCI_Elo value 2801"), &["error", "from 300 to 2800"]);
}

#[test]
fn a_network_file_is_used_unless_it_is_cut_short_or_of_another_shape() {
    let folder = tempfile::tempdir().unwrap();
    let nodes =
        |replies: &str| replies.rsplit(" nodes ").next().unwrap().split(' ').next().unwrap().to_owned();
    let with_file = |bytes: &[u8], then: &str| {
        let path = folder.path().join("two  spaces.bin");
        std::fs::write(&path, bytes).unwrap();
        piped(&format!("setoption name EvalFile value {}\n{then}\ngo depth 5\n", path.display()))
    };
    let (own, flat) = (nodes(&piped("go depth 5\n")), flat_network());
    assert_ne!(nodes(&with_file(&flat, "")), own);
    assert_eq!(nodes(&with_file(&flat, "setoption name EvalFile value <empty>")), own);

    let other_shape = [&flat[..12], &[9], &flat[13..]].concat();
    for (bytes, cause) in
        [(&flat[..flat.len() / 2], "bytes"), (&other_shape, "shape"), (b"", "not a network")]
    {
        let replies = with_file(bytes, "");
        assert_says(&replies, &["error: cannot use the network", "two  spaces.bin", cause]);
        assert_eq!(nodes(&replies), own);
    }
    assert_says(&piped("setoption name EvalFile value missing.bin\n"), &["missing.bin", "keeps the network"]);
    assert_says(&piped("setoption name EvalFile value .\n"), &["not a network"]);
}

fn flat_network() -> Vec<u8> {
    use avalanche_engine::raw::weights::{Network, SHAPE};
    Network::file_of(SHAPE.tensors().iter().flat_map(|(rows, columns)| vec![0; rows * columns]))
}

#[test]
fn castling_is_written_as_the_variant_writes_it() {
    for (variant, castling) in [("standard", "e1g1"), ("960", "e1h1")] {
        let position = "position fen 4k3/8/8/8/8/8/8/4K2R w K";
        let lines =
            format!("setoption name UCI_Variant value {variant}\n{position}\ngo depth 1 searchmoves e1h1\n");
        assert_eq!(best_turns(&piped(&lines)), [castling]);
    }
}

#[test]
fn a_draw_by_rule_ends_the_game_unless_turns_follow_it() {
    let repeated = format!("4k3/8/8/p7/P7/8/8/4K3 moves{}", " e1e2 e8e7 e2e1 e7e8".repeat(2));
    for drawn in [&repeated, "4k3/8/8/p7/P7/8/8/4K3 b - - 99 80 moves e8e7"] {
        assert_says(&piped(&format!("position fen {drawn}\ngo depth 1\n")), &["Draw by", "bestmove 0000"]);
        assert_says(&piped(&format!("position fen {drawn} e1d1\ngo depth 1\n")), &["bestmove e"]);
    }
}

#[test]
fn a_side_with_only_losing_turns_plays_one() {
    assert_eq!(best_turns(&piped("position fen 8/8/8/8/8/1k6/7p/K7 w\ngo depth 3\n")), ["a1b1,h2h1"]);
}

#[test]
fn unknown_words_before_a_command_are_skipped() {
    assert_eq!(piped("joho isready\njoho debug on\n"), "readyok\n");
    assert_says(&piped("a b position startpos moves e2e4,f7f6\njoho d\n"), &["Black to move"]);
}

#[test]
fn unknown_words_inside_a_command_are_skipped_and_named() {
    for (lines, words, answer) in [
        ("go depth 2 foo", "foo", "bestmove"),
        ("go foo 7 movetime 5 bar", "foo 7 bar", "bestmove"),
        ("go foo infinite\nstop", "foo", "bestmove"),
        ("go searchmoves h2h3,a7a6 foo depth 1", "foo", "bestmove h2h3,a7a6"),
        ("go perft 1 foo", "foo", "Nodes searched: 160"),
        ("position foo startpos bar moves e2e4,f7f6\nd", "foo bar", "Black to move"),
        ("setoption foo name MultiPV value 2\ngo depth 1", "foo", "multipv 2"),
    ] {
        assert_says(&piped(lines), &[&format!("info string skipped as unknown: {words}\n"), answer]);
    }
}

#[test]
fn a_bad_line_names_its_cause_and_changes_nothing() {
    let mut client = Client::start();
    let before = client.ask(format!("{BEFORE_MATE}\nd"), "Fen: ");
    for (line, cause) in [
        (&b"dance\x1b"[..], "\"dance\\u{1b}\" is not a command"),
        (b"position \xff", "not UTF-8"),
        (&vec![b'x'; 3 << 20], "longer than"),
        (b"position", "expected startpos or fen after position, but the line ends"),
        (b"position startpos e2e4", "expected moves after startpos"),
        (b"position startpos move e2e4,f7f6", "expected moves after startpos"),
        (b"go depht 5", "but found \"depht\""),
        (b"go wtme 60000 btime 60000", "but found \"wtme\""),
        (b"position fen 8/8 w", "needs 8 ranks"),
        (b"position startpos moves e2e4,f7f6 e7e5", "turn 2 after moves (e7e5): e5 needs a push"),
        (b"position startpos moves e2e4 f7f6", "h6; join a push to its move, as in e2e4,f7f6"),
        (b"positon startpos", "\"positon\" is not a command"),
        (b"setoption Hash", "expected name"),
        (b"setoption name Contempt value 1", "no option \"Contempt\""),
        (b"setoption name Hash value 0", "a number from 1 to"),
        (b"setoption name Threads value 99999999999999999999", "for Threads"),
        (b"setoption name Ponder", "true or false"),
        (b"setoption name UCI_Variant value atomic", "is not a variant"),
        (b"go depth", "a whole number after depth"),
        (b"go nodes -1", "a positive number after nodes"),
        (b"go fast", "but found \"fast\""),
        (b"go searchmoves e2e4,f7f6", "after searchmoves"),
        (b"go perft 1000", "from 0 to 64"),
    ] {
        let replies = client.ask([line, b"\nd"].concat(), "Fen: ");
        let (refusal, after) = replies.split_once('\n').unwrap();
        assert_says(refusal, &["info string ", cause]);
        assert_eq!(after, before);
    }
}

#[test]
fn a_closed_pipe_ends_a_search_quietly() {
    let (reader, writer) = io::pipe().unwrap();
    drop(reader);
    let mut child =
        program(&["uci"]).stdin(Stdio::piped()).stdout(writer).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"go depth 59\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}
