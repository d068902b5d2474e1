//! Solutions as they are printed.

use crate::{problem, solved};

fn text(typed: &str) -> String {
    solved(&problem(typed)).to_string()
}

#[test]
fn a_dual_is_shown_and_marked() {
    let text = text("k7/8/2K5/8/8/8/8/2Q5 w #2");
    assert!(
        text.contains("  1. Kc7! threat: 2. Qa3#, Qa1# (dual)\n     1... Ka7 2. Qa3#, Qa1# (dual)\n"),
        "{text}"
    );
    assert!(text.contains("  1. Kb6? threat: 2. Qc8#\n     but 1... Kb8!\n"), "{text}");
    assert!(text.ends_with("\nCooked: 3 keys."), "{text}");
}

#[test]
fn a_three_mover_is_written_to_its_end() {
    let solution = "\
Solution
  1. Qxh8! threat: 2. Qg7#
     1... Kg6
        2. Nf4+ (dual)
           2... Kg5 3. Qg4#
           2... Kf7 3. Qe6#, Qde8#, Qd5# (dual)
        2. Qg7+ (dual)
           2... Kf5 3. Qd5#
           2... Kh5 3. Nf4#, Qe8#, Qh7# (dual)
Sound: one key, and a dual in 4 lines.";
    let text = text("Q6r/3Qbk2/4N3/8/7p/5p1P/5K2/8 w #3");
    assert!(text.ends_with(solution), "{text}");
    assert!(text.contains("2... Rh7, Rg8 3. Qdg5#"), "{text}");
}

#[test]
fn pushes_that_make_no_difference_are_folded_and_are_no_cook() {
    assert_eq!(
        text("k7/8/1K6/6pp/8/8/8/4R3 w #1"),
        "Solution\n  1. Re8/~#!\nSound: one key, with 2 ways to push, and no dual."
    );
    // The pawn on b5 keeps the bishop from e8, and the one on d6 keeps the other from f8.
    assert!(text("k7/8/1K6/1p1p2pp/b7/8/8/5R2 w #1").contains("1. Rf8/~(not b4)#!"));
    assert!(text("k7/8/1K1p4/1p4pp/b7/b7/8/5R2 w #1").contains("1. Rf8/g4|h4#!"));
}

#[test]
fn choices_that_make_no_difference_are_folded() {
    let text = text("k7/6N1/3P4/8/3K4/8/5p2/3Q4 w #2");
    let play = "1... Q@f1/Qa6/d7, B@f1/Ba6/d7 2. Qxa6#\n     1... ~@f1/Kb7/d7, ~@f1/Kb8/d7 2. Qa8#\n";
    assert!(text.contains(play), "{text}");
}

#[test]
fn a_forced_self_check_is_no_mate() {
    assert_eq!(text("kbK5/pp6/1P6/8/8/8/8/R7 w #1"), "No solution.");
}

#[test]
fn a_selfmate_ends_with_the_defenders_turn() {
    let text = text("8/8/8/8/2Q5/k7/3q4/KRR5 w s#1");
    assert!(text.contains("Solution\n  1. Qa2+!\n     1... Qxa2#\nSound"), "{text}");
}

#[test]
fn help_play_with_a_half_move_begins_with_the_mating_side() {
    let text = text("7k/8/6K1/3Pp3/8/8/8/B4R1q w - e6 h#1.5");
    assert!(text.contains("  1... dxe6+ 2. Kg8/e7 e8=Q# (dual)\n"), "{text}");
    assert!(text.starts_with("Set play\n  1. Qf3/d6 d7/e4#\n"), "{text}");
}

#[test]
fn each_turn_carries_the_way_to_it() {
    let solution = solved(&problem("k7/8/2K5/8/8/8/8/2Q5 w #2"));
    let rows = &solution.sections.last().unwrap().rows;
    let spans = rows[4..].iter().flat_map(|row| &row.spans).filter(|span| !span.path.is_empty());
    let name = |turn: &Option<_>| turn.as_ref().map_or("pass".into(), ToString::to_string);
    let paths: Vec<String> =
        spans.map(|span| span.path.iter().map(name).collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(
        paths,
        ["c6c7", "c6c7 pass c1a3", "c6c7 pass c1a1", "c6c7 a8a7", "c6c7 a8a7 c1a3", "c6c7 a8a7 c1a1"]
    );
}
