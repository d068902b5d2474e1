//! The problems of docs/problems.md.

use std::fs;

use avalanche_problems::{Defaults, Verdict, read};

use crate::{brute::Brute, problem, solved, sorted};

/// The blocks of text under the heading that begins so.
fn blocks(heading: &str) -> Vec<String> {
    let manual = fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/problems.md")).unwrap();
    let section = manual.split("\n## ").find(|section| section.starts_with(heading)).unwrap();
    section.split("```").filter_map(|block| Some(block.strip_prefix("text")?.trim().into())).collect()
}

#[test]
fn the_sample_file_reads() {
    let problems = read(&blocks("Typing")[0], Defaults::default());
    let captions: Vec<_> = problems.into_iter().map(|problem| problem.unwrap().caption()).collect();
    assert_eq!(captions[2..], ["#2 (3+3), White begins", "h#2 (2+2), Black begins"]);
}

#[test]
fn there_is_a_sound_problem_of_each_kind_that_only_avalanche_allows() {
    let mut stipulations = Vec::new();
    for block in blocks("Seven") {
        let (typed, play) = block.split_once('\n').unwrap();
        let problem = problem(typed);
        let (solution, brute) = (solved(&problem), Brute::new(problem.stipulation));
        assert_eq!((solution.verdict, solution.duals), (Verdict::Sound, Some(0)), "{typed}");
        let printed = solution.to_string();
        assert!(printed.ends_with(&format!("Solution\n{play}\n{}", solution.summary)), "{printed}");
        assert_eq!(sorted(solution.solutions), sorted(brute.solutions(problem.position())), "{typed}");
        assert!(Brute { is_orthodox: true, ..brute }.solutions(problem.position()).is_empty(), "{typed}");
        stipulations.push(problem.stipulation.to_string());
    }
    assert_eq!(stipulations, ["#2", "=2", "s#2", "s=2", "h#2", "h#2.5", "h=2"]);
}
