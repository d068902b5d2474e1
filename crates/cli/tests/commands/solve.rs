//! `solve`.

use crate::run;

fn solve(arguments: &[&str]) -> String {
    run(&[&["solve"], arguments].concat()).done()
}

#[test]
fn keys_are_grouped_by_their_move() {
    let fen = "k7/8/1K6/6pp/8/8/8/4R3 w";
    assert_eq!(
        solve(&["--in", "1", "--fen", fen]),
        "White wins within 1, with one key:\n  Re8/g4# (in 1), Re8/h4# (in 1)\n"
    );
    let json: serde_json::Value =
        serde_json::from_str(&solve(&["--in", "1", "--fen", fen, "--json"])).unwrap();
    assert_eq!(
        (&json["keys"], &json["complete"]),
        (&serde_json::json!(["e1e8,g5g4", "e1e8,h5h4"]), &true.into())
    );
}

#[test]
fn defences_and_tries_are_listed_on_request() {
    let text = solve(&["--in", "2", "--fen", "7k/8/5K2/8/8/8/8/R7 w", "--defences", "--tries"]);
    assert!(text.contains("1. Kg6 Kg8 2. Ra8#") && text.contains("Try Ra8+, refuted by Kh7"), "{text}");
    let text = solve(&["--in", "2", "--fen", "7k/8/5K2/8/8/8/1PP5/R7 w", "--defences", "--tries"]);
    assert!(text.contains("1. Kg6 Kg8/b3 2. Ra8#  (also after Kg8/c3)\n"), "{text}");
    let text = solve(&["--in", "1", "--fen", "7k/8/5K2/1pp5/8/8/8/R7 w", "--tries"]);
    assert!(text.contains("Try Ra8/b4+ or Ra8/c4+, refuted by Kh7\n"), "{text}");
    let text = solve(&["--in", "3", "--fen", "Q6r/3Qbk2/4N3/8/7p/5p1P/5K2/8 w", "--defences"]);
    assert!(text.contains("1. Qxh8 Kg6 2. Nf4+, and wins in 1 more\n"), "{text}");
    let text = solve(&["--in", "2", "--fen", "kbK5/pp6/1P6/8/8/8/8/R7 w", "--defences"]);
    assert!(text.contains("2. Rxa6, and every reply loses by self-check"), "{text}");
}

#[test]
fn no_win_is_told_apart_from_no_time_and_from_no_game() {
    assert_eq!(solve(&["--in", "1"]), "White has no forced win in 1.\n");
    assert!(solve(&["--in", "20", "--time", "20ms"]).starts_with("Unknown"));
    let json: serde_json::Value = solve(&["--in", "20", "--time", "20ms", "--json"]).parse().unwrap();
    assert_eq!((&json["keys"], &json["complete"]), (&serde_json::json!([]), &false.into()));
    assert!(solve(&["--in", "20", "--fen", "k6R/8/1K6/8/8/8/8/8 b"]).starts_with("The game is over"));
    run(&["solve", "--in", "21"]).assert_refused(2, "from 1 to 20");
}
