//! The written solution, unfolded by the manual's rules, says just what brute force does.

use avalanche_problems::{Problem, Row, Solution, Span};
use avalanche_rules::{Position, Turn};

use crate::{brute::Brute, samples, solved, sorted};

/// The turns that a span stands for in this position.
fn unfolded(brute: Brute, span: &Span, position: &Position) -> Vec<(Turn, Position)> {
    let example = span.path.last().unwrap().unwrap();
    let pushes = span.text.split('/').nth(1 + usize::from(example.choice().is_some()));
    let fits = |turn: Turn| match (turn.push().map(|push| push.to().to_string()), pushes) {
        (None, pushes) => pushes.is_none_or(|pushes| pushes.starts_with('~')),
        (Some(to), pushes) => pushes.is_some_and(|pushes| pushes.starts_with('~') != pushes.contains(&to)),
    };
    let is_chosen = |turn: Turn| span.text.starts_with('~') || turn.choice() == example.choice();
    let is_meant = |turn: Turn| is_chosen(turn) && turn.mv() == example.mv() && fits(turn);
    brute.turns(position).into_iter().filter(|&(turn, _)| is_meant(turn)).collect()
}

/// The turns of a row that are so many plies from the diagram.
fn at_ply(brute: Brute, row: &Row, ply: usize, position: &Position) -> Vec<(Turn, Position)> {
    let spans = row.spans.iter().filter(|span| span.path.len() == ply);
    spans.flat_map(|span| unfolded(brute, span, position)).collect()
}

fn rows<'a>(solution: &'a Solution, title: &str) -> &'a [Row] {
    solution.sections.iter().find(|section| section.title == title).map_or(&[], |section| &section.rows)
}

fn names(turns: impl IntoIterator<Item = Turn>) -> Vec<String> {
    sorted(turns.into_iter().map(Some))
}

fn turns(played: &[(Turn, Position)]) -> Vec<String> {
    names(played.iter().map(|&(turn, _)| turn))
}

#[test]
fn the_rows_of_help_play_are_its_lines() {
    let mut folded = 0;
    for problem in [samples("h#2", 7, 30), samples("h=1.5", 6, 30), samples("h#1", 14, 60)].concat() {
        let (brute, solution) = (Brute::new(problem.stipulation), solved(&problem));
        let mut all = Vec::new();
        for row in rows(&solution, "Solution") {
            let mut lines = vec![(Vec::new(), *problem.position())];
            for span in row.spans.iter().filter(|span| !span.path.is_empty()) {
                let longer = |(line, position): &(Vec<Turn>, Position)| {
                    let with = |(turn, next)| ([&line[..], &[turn]].concat(), next);
                    unfolded(brute, span, position).into_iter().map(with).collect::<Vec<_>>()
                };
                lines = lines.iter().flat_map(longer).collect();
            }
            folded += usize::from(lines.len() > 1);
            all.extend(lines.into_iter().map(|(line, _)| line));
        }
        if solution.limit.is_none() {
            assert_eq!(sorted(all), sorted(&solution.solutions), "{}\n{solution}", problem.position());
        }
    }
    assert!(folded > 100, "{folded}");
}

/// Checks a key or a try of a two-mover with its play, and returns how many rows have a dual.
fn check_attack(brute: Brute, rows: &[Row], position: &Position, context: &str) -> usize {
    let says = |row: &Row, words: &str| row.to_string().contains(words);
    let check_answers = |row: &Row, position: &Position| {
        let answers = at_ply(brute, row, 3, position);
        assert_eq!(turns(&answers), names(brute.keys(position, 1)), "{row} in {context}");
        let moves = |turn: Turn| (turn.choice(), turn.mv());
        let is_dual = answers.iter().any(|&(turn, _)| moves(turn) != moves(answers[0].0));
        assert_eq!((says(row, "(dual)"), row.has_dual), (is_dual, is_dual), "{row} in {context}");
    };
    let threats: Vec<Turn> = position.passed().iter().flat_map(|passed| brute.keys(passed, 1)).collect();
    if let Some(passed) = position.passed() {
        check_answers(&rows[0], &passed);
        assert_eq!(says(&rows[0], "zugzwang"), threats.is_empty(), "{context}");
    }
    let (mut unlisted, mut refutations) = (brute.turns(position), Vec::new());
    for row in &rows[1..] {
        for (defence, next) in at_ply(brute, row, 2, position) {
            assert_eq!(unlisted.extract_if(.., |other| other.0 == defence).count(), 1, "{row} in {context}");
            if says(row, "but") { refutations.push(defence) } else { check_answers(row, &next) }
        }
    }
    let holds = brute.turns(position).into_iter().filter(|(_, next)| brute.keys(next, 1).next().is_none());
    assert_eq!(names(refutations), turns(&holds.collect::<Vec<_>>()), "{context}");
    for (defence, next) in unlisted {
        let stands = |threat: &Turn| brute.keys(&next, 1).any(|key| key.mv() == threat.mv());
        assert!(!threats.is_empty() && threats.iter().all(stands), "{defence} is left out of {context}");
    }
    rows.iter().filter(|row| row.has_dual).count()
}

/// The first turns that have one refutation, with whichever pushes.
fn tries(brute: Brute, position: &Position) -> Vec<Turn> {
    let is_try = |next: &Position| {
        let refuting = brute.turns(next).into_iter().filter(|(_, next)| brute.keys(next, 1).next().is_none());
        let mut moves: Vec<_> = refuting.map(|(turn, _)| (turn.choice(), turn.mv())).collect();
        moves.dedup();
        moves.len() == 1
    };
    brute.turns(position).into_iter().filter(|(_, next)| is_try(next)).map(|(turn, _)| turn).collect()
}

#[test]
fn a_two_mover_has_every_threat_defence_dual_try_and_set_mate() {
    let (mut duals, mut tried) = (0, 0);
    let is_plain =
        |problem: &Problem| Brute::new(problem.stipulation).keys(problem.position(), 1).next().is_none();
    for problem in [samples("#2", 10, 80), samples("=2", 6, 40)].concat().into_iter().filter(is_plain) {
        let (brute, position, solution) =
            (Brute::new(problem.stipulation), problem.position(), solved(&problem));
        let context = format!("{position}\n{solution}");
        for (title, expected) in
            [("Solution", solution.solutions.concat()), ("Tries", tries(brute, position))]
        {
            let mut firsts = Vec::new();
            for play in rows(&solution, title).chunk_by(|_, next| next.depth > 0) {
                for (first, next) in at_ply(brute, &play[0], 1, position) {
                    firsts.push(first);
                    duals += check_attack(brute, play, &next, &context);
                }
            }
            tried += firsts.len();
            assert_eq!(names(firsts), names(expected), "{title} of {context}");
        }
        let Some(passed) = position.passed() else { continue };
        let mut set = Vec::new();
        for row in rows(&solution, "Set play") {
            for (defence, next) in at_ply(brute, row, 2, &passed) {
                assert_eq!(turns(&at_ply(brute, row, 3, &next)), names(brute.keys(&next, 1)), "{context}");
                set.push(defence);
            }
        }
        let met = brute.turns(&passed).into_iter().filter(|(_, next)| brute.keys(next, 1).next().is_some());
        assert_eq!(names(set), turns(&met.collect::<Vec<_>>()), "{context}");
    }
    assert!(duals > 50 && tried > 200, "{duals} {tried}");
}
