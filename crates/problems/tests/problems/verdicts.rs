//! Verdicts, and the limits of time and size.

use std::cell::Cell;

use avalanche_problems::{Limit, MAX_SOLUTIONS, Options, Verdict, solve};

use crate::{briefly, problem, solved};

const THREE_MOVER: &str = "Q6r/3Qbk2/4N3/8/7p/5p1P/5K2/8 w #3";

#[test]
fn the_verdict_weighs_the_solutions_against_those_intended() {
    for (text, verdict, summary) in [
        ("k7/8/2K5/8/8/8/8/2Q5 #2", Verdict::Cooked, "Cooked: 3 keys."),
        ("k7/8/2K5/8/8/8/8/2Q5 #2 2 solutions", Verdict::Cooked, "Cooked: 3 keys, where 2 are intended."),
        ("k7/8/2K5/8/8/8/8/2Q5 #2 3 solutions", Verdict::Sound, "Sound: 3 keys, and a dual in 2 lines."),
        ("k7/8/2K5/8/8/8/8/2Q5 #2 4 solutions", Verdict::TooFew, "Too few: 3 keys, where 4 are intended."),
        ("k7/8/2K5/8/8/8/8/2Q5 #3", Verdict::Short, "Short: there is a solution in #2."),
        ("k7/8/2K5/8/8/8/8/2Q5 #1", Verdict::NoSolution, "No solution."),
        (
            "8/8/8/2P5/5K2/4p3/8/7k w h#2",
            Verdict::NoSolution,
            "No solution. White begins here, though Black usually does.",
        ),
        ("k7/8/1K6/8/8/8/8/7R h#2", Verdict::Short, "Short: there is a solution in h#1."),
    ] {
        let solution = solved(&problem(text));
        assert_eq!((solution.verdict, solution.summary.as_str()), (verdict, summary));
    }
}

/// The search is stopped at each of its polls in turn.
#[test]
fn out_of_time_is_never_sound_and_never_without_a_solution() {
    for text in
        [THREE_MOVER, "1Q6/6q1/2R5/8/3P4/k1r5/3p4/K1N5 s#2", "8/8/8/8/6p1/3K4/4p1N1/5k2 h#3 2 solutions"]
    {
        let problem = problem(text);
        let whole = solved(&problem);
        for allowed in (0..).map(|step| step * step) {
            let polls = Cell::new(0);
            let should_stop = &|| polls.replace(polls.get() + 1) >= allowed;
            let solution = solve(&problem, Options { should_stop, ..Options::default() }, &mut drop);
            if polls.get() <= allowed {
                assert!(allowed > 1, "{text} is solved too soon to be stopped midway");
                assert_eq!(solution.to_string(), whole.to_string());
                break;
            }
            assert_eq!((solution.verdict, solution.limit), (Verdict::Unknown, Some(Limit::Time)), "{text}");
            assert!(solution.summary.starts_with("Unknown: ") && solution.summary.contains("Time ran out"));
            assert!(solution.solutions.iter().all(|line| whole.solutions.contains(line)));
            assert!(!solution.complete || solution.solutions == whole.solutions);
        }
    }
}

#[test]
fn the_play_is_cut_at_so_many_lines_and_the_solution_comes_first() {
    let lines = |most_lines| {
        let solution = solve(&problem(THREE_MOVER), Options { most_lines, ..Options::default() }, &mut drop);
        assert_eq!(solution.limit, Some(Limit::Lines(most_lines)));
        let cut = if most_lines == 1 { "one line".into() } else { format!("{most_lines} lines") };
        assert!(solution.summary.ends_with(&format!("The play is cut at {cut}.")));
        assert_eq!(solution.sections.iter().map(|section| section.rows.len()).sum::<usize>(), most_lines);
        solution
    };
    assert_eq!((lines(3).duals, lines(12).duals), (None, Some(4)));
    assert!(lines(1).to_string().starts_with("Solution\n  1. Qxh8!"));
}

#[test]
fn the_search_stops_at_so_many_solutions() {
    let solution = briefly(&problem("k7/4pppp/1K6/8/8/8/4PPPP/2QR4 h#3"));
    assert_eq!((solution.solutions.len(), solution.complete), (MAX_SOLUTIONS, false));
    assert_eq!(solution.limit, Some(Limit::Solutions(MAX_SOLUTIONS)));
    assert!(solution.summary.contains("stops at 100000 solutions"), "{}", solution.summary);
}
