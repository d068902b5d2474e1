use std::{
    io::{BufRead, BufReader, Write},
    process::Stdio,
};

use avalanche_rules::{Game, Position};

use crate::{BEFORE_MATE, SELF_CHECK_AT_HAND, assert_says, program, run, run_with};

fn two_players(position: &[&str], typed: &str) -> String {
    run_with(&[&["play", "--two-players"], position].concat(), typed).done()
}

/// Answers the engine with random turns, and follows the game by what the program says of it.
#[test]
fn a_whole_game_against_the_engine_reaches_its_end() {
    for (color, seed) in [("white", 1), ("black", 2)] {
        let mut command = program(&["play", "--color", color, "--level", "4", "--seed", &seed.to_string()]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut keyboard = child.stdin.take().unwrap();
        let mut screen = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let (mut game, mut random) = (Game::new(Position::default()), fastrand::Rng::with_seed(seed));
        while game.outcome().is_none() {
            let position = *game.position();
            if position.side_to_move().to_string().eq_ignore_ascii_case(color) {
                // A stray "y" is refused, and changes nothing.
                writeln!(keyboard, "{}\ny", random.choice(position.legal_turns()).unwrap()).unwrap();
            }
            let lead = format!("{} plays ", position.side_to_move());
            let told = screen.find(|line| line.starts_with(&lead)).unwrap();
            game.play(position.parse_turn(told.split(' ').nth(2).unwrap()).unwrap()).unwrap();
        }
        drop(keyboard);
        assert_says(
            &screen.collect::<String>(),
            &["The game is over. ", &game.outcome().unwrap().to_string()],
        );
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn two_players_enter_turns_whole_or_step_by_step() {
    let screen = two_players(&[], "e3\ng6\na6/a3\nb1c3,g6g5\n a5 h3 \r\nQh5\n/f6\ne4\n");
    let steps = ["Push a pawn of Black's to: a6 b6", "1. White, push after e3 > ", "White plays e3/g6"];
    assert_says(&screen, &steps);
    assert_says(
        &screen,
        &["White plays Qh5/f6#", "White wins by checkmate (1-0)", "The game is over: type new"],
    );
}

#[test]
fn bad_lines_are_explained_and_keep_the_game() {
    let mut typed = b"e4/f6\ne4\nhello\n\xff\x1b[2J\nNh6\ne2\nf2\nzz\nlevel 2\n".to_vec();
    typed.resize(3 << 20, b'x');
    typed.extend(b"\nf3\nhistory\n");
    let screen = run_with(&["play", "--two-players"], typed).done();
    assert!(!screen.contains('\x1b'));
    assert_says(
        &screen,
        &[
            "e4 is not legal",
            "\"hello\" is not a turn",
            "is not a turn",
            "White has no pawn that can be pushed to e2.",
            "To push the pawn on f2",
            "lands: f3.",
            "\"zz\" is not a push",
            "The engine is not playing.",
            "the line is longer than",
            "history\n1. e4/f6 Nh6/f3\n",
        ],
    );
}

#[test]
fn a_losing_push_is_played_only_when_confirmed() {
    let warning = "The push to f3 leaves your king in check";
    let start = ["--fen", SELF_CHECK_AT_HAND];
    let declined = two_players(&start, "Nc3\nf3\nn\nf3\nh6\n");
    assert_says(&declined, &["to: h6\nLosing pushes: f3\n", warning, warning, "White plays Nc3/h6"]);
    assert_says(&two_players(&start, "Nc3/f3\ny\n"), &[warning, "Black wins by White's self-check"]);
    assert!(!two_players(&start, "Nc3/f3\n").contains("plays"));
}

#[test]
fn a_move_with_no_safe_push_can_be_taken_back() {
    let screen = two_players(&["--fen", "4k3/8/8/8/5p2/8/4K3/1N6 w"], "Nc3\nundo\nKd2\n\n");
    let steps =
        ["Every push loses after this move", "Took back Nc3.", "push after Kd2 [f3] >", "plays Kd2/f3"];
    assert_says(&screen, &steps);
}

#[test]
fn a_player_is_told_when_every_turn_loses() {
    let screen = two_players(&["--fen", "8/8/8/8/8/1k6/7p/K7 w"], "Kb1/h1\nrook\n");
    assert_says(&screen, &["Every turn loses", "White plays Kb1/h1", "Black wins by White's self-check"]);
    assert!(!screen.contains("anyway"));
}

#[test]
fn the_owner_chooses_and_may_think_again() {
    let start = ["--fen", "4k3/8/8/8/8/8/p7/6KN w"];
    let screen = two_players(&start, "Nf2/a1=N\nNf2/a1\ny\nKe7\nking\nb\nundo\nB@a1/Bd4\nhistory\n");
    assert_says(
        &screen,
        &[
            "owner chooses",
            "Black wins by choosing a queen that checks your king",
            "choose queen, rook, bishop or knight > ",
            "First choose what the pawn on a1 becomes",
            "A pawn cannot become a king",
            "Took back B@a1.",
            "1. Nf2/a1=B Bd4\n",
        ],
    );
}

#[test]
fn undo_takes_back_the_engines_reply_too() {
    let screen = run_with(&["play", "--level", "1"], "undo\ne4/f6\nundo\nfen\n").done();
    assert_says(
        &screen,
        &["nothing to take back", "Black plays", "Took back 1. e4/f6 ", &Position::default().fen()],
    );
    let screen = run_with(&["play", "--color", "black"], "undo\n").done();
    assert_says(&screen, &["White plays", "h  g  f", "nothing to take back"]);
}

#[test]
fn a_hint_keeps_to_the_move_that_was_made() {
    let screen = run_with(&["play", "--moves", BEFORE_MATE, "--time", "50ms"], "hint\nb3\nhint\n").done();
    assert_says(&screen, &["Hint: Qh5/f6# (queen d1 to h5, push f7 to f6).", "Hint: b3/"]);
}

#[test]
fn players_can_resign_and_agree_a_draw() {
    let screen = two_players(&[], "e4/f6\nresign\nn\nresign\ny\nundo\ndraw\nn\ndraw\nyes\nnew\nhistory\n");
    assert_says(
        &screen,
        &[
            "do you resign?",
            "1... Black > ",
            "do you resign?",
            "Black resigns",
            "White wins (1-0)",
            "1... Black > ",
            "It is a draw",
            "No turn has",
        ],
    );
}

#[test]
fn the_960_variants_start_at_random() {
    let start = |seed| two_players(&["--variant", "960", "--seed", seed], "");
    assert_eq!(start("1"), start("1"));
    assert_ne!(start("1"), start("2"));
}

#[test]
fn leaving_gives_the_command_that_comes_back() {
    let screen = run_with(&["play", "--variant", "balanced-960", "--color", "black"], "fen\nquit\n").done();
    let fen = screen.split("> fen\n").nth(1).unwrap().lines().next().unwrap();
    let command = screen.lines().last().unwrap().strip_prefix("  avalanche-chess ").unwrap();
    let quoted_or_not = command.split('"').zip([false, true].into_iter().cycle());
    let arguments: Vec<&str> = quoted_or_not
        .flat_map(|(part, quoted)| if quoted { vec![part] } else { part.split_whitespace().collect() })
        .collect();
    assert_says(&run_with(&arguments, "fen\n").done(), &["You play Black", fen]);
    assert!(!run(&["play"]).done().contains("come back"));
}
