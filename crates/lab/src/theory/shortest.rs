//! The shortest games, found by trying every turn. Nothing that could win is passed over, so the counts are proofs.

use std::collections::BTreeMap;

use anyhow::Result;
use avalanche_matches::{progress::Progress, threads::Threads};
use avalanche_rules::{
    Position, Turn, Variant,
    notation::numbered_line,
    raw::{RawAfterMove, RawBoard, RawPosition},
};
use avalanche_study::raw::book::VARIANTS;
use indicatif::HumanCount;

use super::markdown::print_table;

#[derive(clap::Args)]
pub struct Options {
    /// The variants to search [default: the four fixed starts]
    #[arg(long, value_delimiter = ',')]
    variant: Vec<Variant>,
    /// The longest games to try. Each further turn takes about 190 times as long
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u8).range(1..=5))]
    turns: u8,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Default)]
struct Census {
    /// The lines of the full length, which perft also counts.
    tried: u64,
    /// By length and ending: the number of games, and one of them.
    wins: BTreeMap<(usize, String), (u64, Vec<Turn>)>,
}

impl Census {
    /// `line` has led to `position`.
    fn visit(&mut self, position: &Position, line: &mut Vec<Turn>, turns: usize) {
        self.tried += u64::from(line.len() == turns);
        // Every win leaves a king in check.
        if (position.is_check() || position.is_self_check())
            && let Some(outcome) = position.outcome()
        {
            self.wins.entry((line.len(), outcome.to_string())).or_insert_with(|| (0, line.clone())).0 += 1;
        } else if line.len() + 1 == turns && position.pending_choice().is_none() {
            self.visit_last_turns(position, line);
        } else if line.len() < turns {
            position.for_each_turn(|turn, next| self.follow(turn, next, line, turns));
        }
    }

    fn follow(&mut self, turn: Turn, next: &Position, line: &mut Vec<Turn>, turns: usize) {
        line.push(turn);
        self.visit(next, line, turns);
        line.pop();
    }

    /// Plays only the pushes that can leave a king in check, and counts the others.
    fn visit_last_turns(&mut self, position: &Position, line: &mut Vec<Turn>) {
        let (them, turns) = (!position.side_to_move(), line.len() + 1);
        for &mv in position.moves().iter() {
            let moved = position.play_move_unchecked(mv);
            let (board, pushes) = (moved.board(), moved.pushes());
            let (_, blockers) = board.slider_checks_and_blockers(them);
            let telling =
                if board.checkers(them).any() { pushes } else { pushes & blockers | moved.self_checks() };
            self.tried += (pushes.len() - telling.len()) as u64;
            for pawn in telling.into_iter().map(Some).chain(pushes.is_empty().then_some(None)) {
                let turn = Turn::new(None, mv, pawn.and_then(|pawn| moved.push_of(pawn)));
                self.follow(turn, &moved.finish_unchecked(pawn), line, turns);
            }
        }
    }

    fn merge(mut self, later: Census) -> Census {
        self.tried += later.tried;
        for (ending, (count, example)) in later.wins {
            self.wins.entry(ending).or_insert((0, example)).0 += count;
        }
        self
    }
}

fn census(start: &Position, turns: usize, threads: Threads) -> Result<Census> {
    let firsts = start.legal_turns();
    let progress = Progress::new(0, firsts.len() as u64, "first turns");
    let parts = threads.map(firsts.len() as u64, |number| {
        let (first, mut part) = (firsts[number as usize], Census::default());
        part.visit(&start.play(first)?, &mut vec![first], turns);
        progress.advance(1, start.variant().to_string());
        Ok(part)
    })?;
    let whole = parts.into_iter().fold(Census::default(), Census::merge);
    progress.note(&format!("{}: tried {} lines of {turns} turns", start.variant(), HumanCount(whole.tried)));
    Ok(whole)
}

pub fn run(options: &Options) -> Result<()> {
    let mut rows = Vec::new();
    for &variant in if options.variant.is_empty() { &VARIANTS[..] } else { &options.variant } {
        let (start, mut listed) = (Position::start(variant), Vec::new());
        for ((length, ending), (count, example)) in
            census(&start, options.turns.into(), options.threads)?.wins
        {
            if !listed.contains(&ending) {
                listed.push(ending.clone());
                let example = format!("`{}`", numbered_line(&start, &example)?);
                rows.push(vec![
                    format!("`{variant}`"),
                    ending,
                    length.to_string(),
                    HumanCount(count).to_string(),
                    example,
                ]);
            }
        }
    }
    print_table(&["Variant", "Ending", "Fewest turns", "Games", "One of them"], &rows)
}

#[test]
fn passing_over_quiet_pushes_misses_no_win() {
    fn brute_force(position: &Position, turns: usize, wins: &mut u64) {
        *wins += u64::from(position.outcome().is_some_and(|outcome| outcome.result().winner().is_some()));
        if turns > 0 {
            position.for_each_turn(|_, next| brute_force(next, turns - 1, wins));
        }
    }
    let (mut rng, mut total) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..40 {
        let start = crate::endgames::random_ending(Variant::STANDARD, &mut rng);
        let (mut census, mut wins) = (Census::default(), 0);
        census.visit(&start, &mut Vec::new(), 2);
        brute_force(&start, 2, &mut wins);
        assert_eq!(census.wins.values().map(|(count, _)| count).sum::<u64>(), wins, "{start:?}");
        total += wins;
    }
    assert!(total > 100);
}
