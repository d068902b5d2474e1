//! Searches for sound problems with no dual that have no solution in orthodox chess.
//!
//! `cargo run --release -p avalanche-problems --example compose -- STIPULATION MEN SECONDS [SEED]`

#[path = "../tests/problems/brute.rs"]
mod brute;
#[path = "../tests/problems/random.rs"]
mod random;

use std::{
    collections::HashSet,
    env,
    error::Error,
    time::{Duration, Instant},
};

use avalanche_problems::{Genre, Options, Problem, Stipulation, Verdict, solve};
use avalanche_rules::{Color, Position};

use self::brute::Brute;

/// Positions with a solution are rare, and their twins often have one.
const KEPT: usize = 500;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [stipulation, men, seconds, seed @ ..] = &arguments[..] else {
        return Err("give a stipulation, the most men, the seconds to search, and perhaps a seed".into());
    };
    let (stipulation, men): (Stipulation, usize) = (stipulation.parse()?, men.parse()?);
    let end = Instant::now() + Duration::from_secs(seconds.parse()?);
    let mut rng = fastrand::Rng::with_seed(seed.first().map_or(Ok(0), |seed| seed.parse())?);
    let victim = if stipulation.genre == Genre::SelfPlay { Color::White } else { Color::Black };
    let (mut solvable, mut seen): (Vec<Position>, _) = (Vec::new(), HashSet::new());
    while Instant::now() < end {
        let position = match rng.choice(&solvable).filter(|_| rng.u8(..4) > 0) {
            Some(parent) => random::twin(&mut rng, parent),
            None => random::position(&mut rng, men, victim, stipulation.usual_beginner()),
        };
        if position.board().occupied().len() > men || position.pending_choice().is_some() {
            continue;
        }
        let problem = Problem::new(position, stipulation)?;
        let brief = solve(&problem, Options { is_brief: true, ..Options::default() }, &mut drop);
        if brief.solutions.is_empty() || !seen.insert(position) {
            continue;
        }
        if brief.verdict != Verdict::Short || solvable.len() < KEPT / 10 {
            solvable.push(position);
        }
        if solvable.len() > KEPT {
            solvable.swap_remove(rng.usize(..KEPT));
        }
        if brief.verdict == Verdict::Sound && brief.solutions.len() == 1 && !position.is_check() {
            let whole = solve(&problem, Options::default(), &mut drop);
            if whole.duals == Some(0)
                && (Brute { is_orthodox: true, ..Brute::new(stipulation) }).solutions(&position).is_empty()
            {
                println!("{position} {}\n{whole}\n", problem.caption());
            }
        }
    }
    Ok(())
}
