//! `solve` of composed problems.

use serde_json::{Value, json};

use crate::{assert_says, run, run_with};

const FEN: &str = "k7/8/2K5/8/8/8/8/2Q5 w";
const FILE: &str =
    "Zoë\nWhite Kb6 Re1 Black Ka8 Pg5h5 #1\nb) remove e1\n\nWhite Kc6 Gc1 Black Ka8 #2\n\nKc6 Qc1 - Ka8 #3\n";

fn solve(arguments: &[&str]) -> String {
    run(&[&["solve"], arguments].concat()).done()
}

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn a_problem_is_printed_with_its_diagram_its_play_and_its_verdict() {
    let text = solve(&["--stipulation", "#2", "--fen", FEN]);
    let parts =
        [FEN, "#2 (2+1), White begins", "Tries", "Solution", "1... Ka7 2. Qa3#, Qa1# (dual)", "Cooked"];
    assert_says(&text, &parts);
    assert_eq!(solve(&["--stipulation", "#2", "--pieces", "White Kc6 Qc1 Black Ka8"]), text);
    assert_eq!(solve(&["--pieces", "wKc6 wQc1 bKa8 #2"]), text);
    let brief = solve(&["--stipulation", "#2", "--fen", FEN, "--brief", "--solutions", "3"]);
    assert!(
        !brief.contains("Tries") && !brief.contains("1...") && brief.contains("Sound: 3 keys"),
        "{brief}"
    );
}

#[test]
fn json_has_the_keys_or_each_whole_line_and_an_object_for_each_twin() {
    let pieces = "White Kb6 Rh1 Black Kb8";
    let twins = objects(&solve(&["--stipulation", "h#1", "--pieces", pieces, "--twin", "-h1", "--json"]));
    let fields =
        |object: &Value| json!(["twin", "solutions", "complete", "verdict"].map(|name| &object[name]));
    assert_eq!(
        twins.iter().map(fields).collect::<Vec<_>>(),
        [json!(["a)", ["b8a8 h1h8"], true, "sound"]), json!(["b) -wRh1", [], true, "no-solution"])]
    );
    let direct = objects(&solve(&["--stipulation", "#1", "--fen", "k7/8/1K6/6pp/8/8/8/4S2R w", "--json"]));
    assert_eq!(
        (&direct[0]["solutions"], &direct[0]["fen"]),
        (&json!([]), &json!("k7/8/1K6/6pp/8/8/8/4N2R w - - 0 1"))
    );
}

#[test]
fn a_bad_problem_in_a_file_is_named_and_costs_no_other() {
    let run = run_with(&["solve", "--problems", "-"], FILE);
    assert_eq!(run.status, Some(1));
    assert_says(&run.err, &["standard input:5: ", "grasshopper"]);
    let total = "4 positions: 1 with no solution, 1 refused, 1 short, 1 sound.\n";
    assert_says(&run.out, &["Zoë\na)\n", "Sound", "Zoë\nb) -wRe1\n", "No solution", "Short", total]);
    let wide: Vec<u8> = format!("\u{feff}{FILE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(run_with(&["solve", "--problems", "-"], wide).out, run.out);
}

#[test]
fn json_has_a_line_for_a_refused_problem_too() {
    let lines = objects(&run_with(&["solve", "--problems", "-", "--json"], FILE).out);
    assert!(lines.len() == 4 && lines[2]["error"].as_str().unwrap().starts_with("standard input:5: "));
}

#[test]
fn a_position_from_a_record_keeps_its_variant() {
    let solved = |variant: &str| {
        let record = format!("[Variant \"{variant}\"]\n[FEN \"5K1k/4p3/3N4/3P4/8/8/8/BB6 b - - 0 1\"]\n*");
        let out = run_with(&["solve", "-", "--stipulation", "h#1", "--json"], record).done();
        objects(&out)[0]["solutions"].as_array().unwrap().len()
    };
    assert_eq!((solved("Avalanche"), solved("Avalanche without en passant")), (4, 3));
}

#[test]
fn a_heading_cannot_command_the_terminal() {
    let text = run_with(&["solve", "--problems", "-"], "Title a\u{1b}[2Jb\nKc6 Qc1 - Ka8 #1").done();
    assert!(text.contains("[2Jb") && !text.contains('\u{1b}'), "{text}");
}

#[test]
fn a_limit_of_time_or_lines_is_told() {
    let late = &objects(&solve(&["--stipulation", "s=20", "--time", "20ms", "--json"]))[0];
    assert_eq!(json!([late["verdict"], late["complete"], late["limit"]]), json!(["unknown", false, "time"]));
    assert!(solve(&["--stipulation", "#2", "--fen", FEN, "--lines", "2"]).ends_with("cut at 2 lines.\n"));
}

#[test]
fn bad_arguments_are_refused_with_their_cause() {
    run(&["solve", "--stipulation", "r#2"]).assert_refused(2, "#N, =N, s#N, s=N, h#N");
    run(&["solve", "--stipulation", "#2", "--in", "2"]).assert_refused(2, "cannot be used with");
    run(&["solve", "--stipulation", "#2", "--tries"]).assert_refused(2, "cannot be used with");
    run(&["solve", "--stipulation", "#2", "--pieces", "Kc6 Qc1 - Ka8 h#1"]).assert_refused(1, "asks for h#1");
    run(&["solve", "--fen", FEN]).assert_refused(2, "--stipulation");
    run(&["solve", "--pieces", "White Kc6 Qc1 Black Ka8"]).assert_refused(1, "no stipulation");
    run(&["solve", "--pieces", "White Kc6 Qc1 Black Ka8 #2 Circe"]).assert_refused(1, "\"Circe\"");
    run(&["solve", "--problems", "missing.txt"]).assert_refused(1, "missing.txt");
    run(&["solve", "--problems", "-"]).assert_refused(1, "holds no problem");
    run_with(&["solve", "--problems", "-"], " ".repeat((1 << 20) + 1)).assert_refused(1, "1 MB at most");
}
