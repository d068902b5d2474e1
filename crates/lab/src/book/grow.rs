//! Growing the book where it would be used: the next search goes to the line that strays least from best play.

use std::{
    collections::{BTreeMap, HashSet},
    path::PathBuf,
};

use anyhow::{Context, Result};
use avalanche_engine::{Control, Limits, Score, raw};
use avalanche_matches::{progress::Progress, threads::Threads};
use avalanche_rules::{Game, Position, Turn, Variant};
use avalanche_study::raw::book::VARIANTS;

use super::tree::{Node, Tree};
use crate::{files, multi_pv::first_turns, player::Settings};

/// The turns that one search adds to a position.
const LINES: usize = 4;
/// A line's cost is the centipawns that its turns give away, and this for each turn of its length.
const COST_OF_A_TURN: i32 = 12;
/// What it adds to look for more turns in a position.
const COST_OF_WIDENING: i32 = 20;
/// A position that is this lopsided needs no book.
const DECIDED: i32 = 600;
const SEARCHES_BETWEEN_SAVES: u64 = 10;

#[derive(clap::Args)]
pub struct Options {
    /// The folder for the scores. The searches already there are not made again
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// How many searches each of the four starts gets. The first 40 to 180 score and answer White's first turns
    #[arg(long, value_name = "N", default_value_t = 500)]
    searches: u32,
    /// The nodes after which a search begins no new depth. It takes two or three times as many in all
    #[arg(long, value_name = "N", default_value_t = 400_000)]
    nodes: u32,
    /// A first turn of the standard game to study as closely as the best one. It may be repeated
    #[arg(long, value_name = "TURN")]
    first: Vec<String>,
    /// The network to search with [default: the one inside the engine]
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(options: &Options) -> Result<()> {
    let read =
        |text: &String| Position::default().parse_turn(text).with_context(|| format!("--first {text}"));
    let favoured = options.first.iter().map(read).collect::<Result<Vec<_>>>()?;
    let settings = Settings::of_network(options.network.as_deref(), 1 + options.nodes as usize / 20_000)?;
    files::create_folder(&options.out)?;
    let firsts: String = favoured.iter().map(|turn| format!(", first {turn}")).collect();
    let noted = format!("engine {:08x}, {} nodes{firsts}", settings.fingerprint()?, options.nodes);
    files::keep_to_settings(&options.out.join("book.settings"), &noted)?;
    let open = |variant| match Tree::path(&options.out, variant).exists() {
        true => Tree::read(&options.out, variant),
        false => Ok(Tree::new(variant)),
    };
    let wanted = u64::from(options.searches);
    let kept: u64 =
        VARIANTS.map(|variant| Ok(open(variant)?.searches.min(wanted))).into_iter().sum::<Result<_>>()?;
    let progress = Progress::new(kept, wanted * VARIANTS.len() as u64, "searches");

    // Each search depends on all before it, so one thread grows one tree.
    options.threads.map(VARIANTS.len() as u64, |number| {
        let variant = VARIANTS[number as usize];
        let (mut engine, mut tree, mut nodes) = (settings.engine()?, open(variant)?, 0);
        let favoured = if variant == Variant::STANDARD { favoured.as_slice() } else { &[] };
        while tree.searches < wanted
            && let Some((position, mut limits)) = next_search(&tree, favoured)
        {
            // Only a finished depth gives scores that compare with each other.
            raw::set_soft_nodes(&mut limits, options.nodes.into());
            // So that a resumed run gives the same book.
            engine.clear();
            let report = engine.search(&Game::new(position), &limits, &Control::new(), |_| {});
            tree.add(&position, &first_turns(&report))?;
            nodes += report.nodes;
            if tree.searches.is_multiple_of(SEARCHES_BETWEEN_SAVES) {
                tree.write(&options.out)?;
            }
            progress.advance(1, variant.to_string());
        }
        tree.write(&options.out)?;
        progress.note(&format!("{variant}: {} positions, {nodes} new nodes", tree.nodes().count()));
        Ok(())
    })?;
    Ok(())
}

fn next_search(tree: &Tree, favoured: &[Turn]) -> Option<(Position, Limits)> {
    let (unscored, mut limits) = (turns_without_a_branch(tree, &tree.start), Limits::default());
    if let Some(first) = unscored.first() {
        limits.turns = unscored.iter().copied().filter(|turn| turn.mv() == first.mv()).collect();
        limits.lines = limits.turns.len();
        return Some((tree.start, limits));
    }
    let position = unanswered_first_turn(tree).or_else(|| cheapest_line(tree, favoured))?;
    (limits.turns, limits.lines) = (turns_without_a_branch(tree, &position), LINES);
    Some((position, limits))
}

fn turns_without_a_branch(tree: &Tree, position: &Position) -> Vec<Turn> {
    let branches = tree.node(position).map_or(&[][..], |node| &node.branches);
    let mut turns = position.legal_turns();
    turns.retain(|&turn| branches.iter().all(|branch| branch.turn != turn));
    turns
}

fn unanswered_first_turn(tree: &Tree) -> Option<Position> {
    let unanswered = tree.node(&tree.start)?.branches.iter().find(|branch| tree.below(branch).is_none())?;
    tree.start.play(unanswered.turn).ok()
}

/// Dijkstra's search for the nearest position that has turns to be found: a new one, or one to be widened.
fn cheapest_line(tree: &Tree, favoured: &[Turn]) -> Option<Position> {
    // By cost, key, and whether to widen.
    let mut waiting = BTreeMap::from([((0, tree.start.key(), false), tree.start)]);
    let mut seen = HashSet::new();
    while let Some(((cost, key, widens), position)) = waiting.pop_first() {
        let Some(node) = tree.node(&position).filter(|_| !widens) else { return Some(position) };
        if !seen.insert(key) {
            continue;
        }
        if let Some(loss) = node.rest.and_then(|rest| loss(node, rest)) {
            waiting.insert((cost + loss + COST_OF_WIDENING, key, true), position);
        }
        for branch in &node.branches {
            let is_favoured = position == tree.start && favoured.contains(&branch.turn);
            if let Some(loss) = if is_favoured { Some(0) } else { loss(node, branch.score) }
                && let Ok(next) = position.play(branch.turn)
                && next.pending_choice().is_none()
                && next.outcome().is_none()
            {
                waiting.insert((cost + loss + COST_OF_A_TURN, next.key(), false), next);
            }
        }
    }
    None
}

/// What a turn with this score gives away, unless the game is decided after it.
fn loss(node: &Node, score: Score) -> Option<i32> {
    match (node.value, score) {
        (Score::Centipawns(best), Score::Centipawns(score)) if score.abs() < DECIDED => Some(best - score),
        _ => None,
    }
}

#[test]
fn the_best_line_grows_first_and_is_left_when_it_disappoints() {
    let cp = Score::Centipawns;
    let mut tree = Tree::new(Variant::STANDARD);
    let start = tree.suppose("", &[("e4/a6", cp(100)), ("d4/a6", cp(60)), ("h4/a6", cp(-100))]);
    let [e4, d4, h4] = ["e4/a6", "d4/a6", "h4/a6"].map(|text| start.parse_turn(text).unwrap());
    assert_eq!(cheapest_line(&tree, &[]), start.play(e4).ok());

    let after_e4 = tree.suppose("e4/a6", &[("d5/a3", cp(-95)), ("d6/a3", cp(-200))]);
    assert_eq!(cheapest_line(&tree, &[]), after_e4.play(after_e4.parse_turn("d5/a3").unwrap()).ok());
    assert_eq!(cheapest_line(&tree, &[h4]), start.play(h4).ok());

    tree.suppose("e4/a6 d5/a3", &[("exd5/h6", cp(0))]);
    assert_eq!(cheapest_line(&tree, &[]), start.play(d4).ok());

    // Every branch is now worse than the other first turns may be, so those are next.
    tree.suppose("d4/a6", &[("d5/a3", cp(300))]);
    tree.suppose("e4/a6", &[("e5/a3", cp(300))]);
    tree.suppose("h4/a6", &[("e5/a3", cp(300))]);
    assert_eq!(cheapest_line(&tree, &[]), Some(start));
}
