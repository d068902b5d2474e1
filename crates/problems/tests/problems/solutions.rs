//! The solutions are those of brute force.

use avalanche_problems::{Problem, Stipulation};
use avalanche_rules::{Color, Position};
use serde_json::Value;

use crate::{briefly, brute::Brute, problem, random, samples, solved, sorted};

fn assert_as_brute_force(problem: &Problem) {
    let solution = briefly(problem);
    let expected = Brute::new(problem.stipulation).solutions(problem.position());
    assert!(solution.complete);
    assert_eq!(
        sorted(solution.solutions),
        sorted(expected),
        "{} {}",
        problem.position(),
        problem.stipulation
    );
}

#[test]
fn each_vector_has_exactly_its_solutions() {
    let vectors: Vec<Value> =
        include_str!("../data/problems.jsonl").lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(vectors.len(), 76);
    for vector in vectors {
        let text = |name: &str| vector[name].as_str().unwrap();
        let position = Position::from_fen(text("fen"), text("variant").parse().unwrap()).unwrap();
        let solution = solved(&Problem::new(position, text("stipulation").parse().unwrap()).unwrap());
        let expected = vector["solutions"].as_array().unwrap().iter().map(|line| line.as_str());
        assert!(solution.complete);
        assert_eq!(sorted(solution.solutions), sorted(expected), "{vector}");
    }
}

macro_rules! as_brute_force {
    ($($name:ident: $cases:expr,)*) => {$(
        #[test]
        fn $name() {
            for (stipulation, men, count) in $cases {
                samples(stipulation, men, count).iter().for_each(assert_as_brute_force);
            }
        }
    )*};
}

as_brute_force! {
    direct_mates: [("#1", 14, 200), ("#2", 9, 40), ("#3", 5, 10)],
    direct_stalemates: [("=1", 8, 100), ("=2", 6, 40), ("=3", 4, 10)],
    selfmates: [("s#1", 10, 30), ("s#2", 7, 5)],
    selfstalemates: [("s=1", 6, 30), ("s=2", 5, 5)],
    helpmates: [("h#1", 12, 100), ("h#2", 6, 20), ("h#3", 3, 3)],
    helpstalemates: [("h=1", 7, 60), ("h=2", 5, 20), ("h=3", 3, 1)],
    half_moves: [("h#0.5", 12, 50), ("h#1.5", 8, 40), ("h=1.5", 6, 40), ("h#2.5", 4, 5)],
}

/// The solver has no say in which positions these are.
#[test]
fn positions_as_they_come_have_the_solutions_of_brute_force() {
    let mut rng = fastrand::Rng::with_seed(2);
    for (stipulation, men, count) in [("h#1", 12, 300), ("h=1", 6, 300), ("h#1.5", 6, 60), ("#2", 7, 100)] {
        let stipulation: Stipulation = stipulation.parse().unwrap();
        for _ in 0..count {
            let position = random::position(&mut rng, men, Color::Black, stipulation.usual_beginner());
            assert_as_brute_force(&Problem::new(position, stipulation).unwrap());
        }
    }
}

/// Random positions have no castling rights and no en passant square.
#[test]
fn castling_en_passant_and_choices_can_be_the_solution() {
    for (text, turn) in [
        ("8/8/8/8/8/8/7R/k3K2R w K #1", "e1g1"),
        ("8/8/8/8/8/8/7R/1k2K2R b K h#1", "e1g1"),
        ("4k2r/8/6K1/8/8/8/1B6/5N1R b k h#2", "e8g8"),
        ("7k/8/6K1/3Pp3/8/8/8/B4R1q w - e6 h#1.5", "d5e6"),
        ("2P5/k7/2K5/8/8/8/8/8 w #1", "c8"),
    ] {
        let problem = problem(text);
        assert_as_brute_force(&problem);
        assert!(sorted(briefly(&problem).solutions).iter().any(|line| line.contains(turn)), "{text}");
    }
}
