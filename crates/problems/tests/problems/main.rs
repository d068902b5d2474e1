//! The solver, its text and its reader.

mod brute;
mod folding;
mod manual;
mod random;
mod reading;
mod solutions;
mod text;
mod verdicts;

use avalanche_problems::{Defaults, Genre, Options, Problem, Solution, read, solve};
use avalanche_rules::Color;
use fastrand::Rng;

fn problem(text: &str) -> Problem {
    let [problem] = read(text, Defaults::default()).try_into().unwrap();
    problem.unwrap()
}

fn solved(problem: &Problem) -> Solution {
    solve(problem, Options::default(), &mut drop)
}

fn briefly(problem: &Problem) -> Solution {
    solve(problem, Options { is_brief: true, ..Options::default() }, &mut drop)
}

/// So many problems with a solution, each followed by a twin, which may have none and is then a near miss.
fn samples(stipulation: &str, men: usize, count: usize) -> Vec<Problem> {
    let stipulation: avalanche_problems::Stipulation = stipulation.parse().unwrap();
    let victim = if stipulation.genre == Genre::SelfPlay { Color::White } else { Color::Black };
    let (mut rng, mut samples) = (Rng::with_seed(men as u64), Vec::<Problem>::new());
    for tried in 0.. {
        assert!(tried < 2_000_000, "hardly any {stipulation} is solved");
        if samples.len() == 2 * count {
            break;
        }
        let position = match rng.choice(&samples).filter(|_| rng.u8(..16) == 0) {
            Some(parent) => random::twin(&mut rng, parent.position()),
            None => random::position(&mut rng, men, victim, stipulation.usual_beginner()),
        };
        let problem = Problem::new(position, stipulation).unwrap();
        if position.board().occupied().len() <= men && !briefly(&problem).solutions.is_empty() {
            samples.extend([problem, Problem::new(random::twin(&mut rng, &position), stipulation).unwrap()]);
        }
    }
    samples
}

fn sorted<T: ToString>(lines: impl IntoIterator<Item = impl IntoIterator<Item = T>>) -> Vec<String> {
    let join = |line: Vec<String>| line.join(" ");
    let mut lines: Vec<_> =
        lines.into_iter().map(|line| join(line.into_iter().map(|turn| turn.to_string()).collect())).collect();
    lines.sort();
    lines
}
