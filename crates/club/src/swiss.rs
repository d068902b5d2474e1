//! Swiss pairings, as a matching of the least cost. Only a second meeting and a second bye are ruled out, so a round
//! is paired whenever it can be.

use std::cmp::Reverse;

use mwmatching::{Matching, SENTINEL};

use crate::Round;

/// The costs, of which each outweighs the next: the square of a gap in half points, a colour that one of the two
/// is due and cannot have, and 1 for each place by which they miss the top half's meeting the bottom half in order.
const SCORE_GAP: i32 = 2_000;
const COLOR_CLASH: i32 = 100;
/// For two who both must have one colour. It outweighs a gap of four points.
const ABSOLUTE_CLASH: i32 = 150_000;
/// The least preference that is absolute.
const ABSOLUTE: i32 = 3;
/// These two keep the matching's dual variables, which can reach the sum of every board's cost, within an `i32`.
const WIDEST_GAP: u32 = 40;
pub const SWISS_PLAYERS: usize = 128;
const LOOKAHEAD_STEPS: u32 = 20_000;

#[derive(Clone, Debug, Default)]
pub struct SwissPlayer {
    pub half_points: u32,
    /// By their index.
    pub opponents: Vec<usize>,
    pub had_bye: bool,
    /// For each game played, whether it was with White.
    pub whites: Vec<bool>,
}

/// The next of so many rounds that are left, or `None` if there is none. The players come in the order of their seeding.
pub fn swiss_round(players: &[SwissPlayer], rounds_left: usize) -> Option<Round> {
    let field = Field::new(players);
    let mut pairs = field.cheapest()?;
    // A small field can be paired into a corner: six who are left as two triangles have no round.
    if !field.graph.is_roomy(rounds_left)
        && field.graph.without(&pairs).schedule(rounds_left - 1).is_none()
        && let Some(rounds) = field.graph.clone().schedule(rounds_left)
    {
        let cost = |pairs: &Pairs| pairs.iter().map(|&pair| i64::from(field.cost(pair))).sum::<i64>();
        pairs = rounds.into_iter().min_by_key(cost)?;
    }
    pairs.sort_unstable();
    let colored = pairs.into_iter().enumerate().map(|(board, pair)| field.colored(board, pair));
    Some(Round::of(colored, players.len()))
}

/// Each is two places in the ranking, the higher first. The place past the last player is the bye.
type Pairs = Vec<[usize; 2]>;

struct Field<'a> {
    /// The best first, each with their index.
    ranking: Vec<(usize, &'a SwissPlayer)>,
    graph: Graph,
}

impl Field<'_> {
    fn new(players: &[SwissPlayer]) -> Field<'_> {
        let mut ranking: Vec<_> = players.iter().enumerate().collect();
        ranking.sort_by_key(|(_, player)| Reverse(player.half_points));
        let may_meet =
            |one: usize, other: usize| match (ranking.get(one.min(other)), ranking.get(one.max(other))) {
                (Some((_, player)), Some((index, _))) => one != other && !player.opponents.contains(index),
                (player, _) => player.is_some_and(|(_, player)| !player.had_bye),
            };
        let places = 0..players.len().next_multiple_of(2);
        let row = |one| places.clone().map(|other| may_meet(one, other)).collect();
        Field { graph: Graph(places.clone().map(row).collect()), ranking }
    }

    fn cheapest(&self) -> Option<Pairs> {
        let places = self.graph.0.len();
        let allowed = (0..places).flat_map(|one| self.graph.partners(one).map(move |other| [one, other]));
        let costs: Vec<_> =
            allowed.filter(|[one, other]| one < other).map(|pair| (pair, self.cost(pair))).collect();
        let most = costs.iter().map(|&(_, cost)| cost).max()?;
        let edges = costs.into_iter().map(|([one, other], cost)| (one, other, most + 1 - cost)).collect();
        let mates = Matching::new(edges).max_cardinality().solve().into_iter().enumerate();
        let pairs: Pairs =
            mates.filter(|&(one, other)| one < other && other != SENTINEL).map(Into::into).collect();
        (pairs.len() * 2 == places).then_some(pairs)
    }

    fn cost(&self, [high, low]: [usize; 2]) -> i32 {
        let squared = |gap: u32| gap.min(WIDEST_GAP).pow(2) as i32 * SCORE_GAP;
        let (_, upper) = self.ranking[high];
        let Some(&(_, lower)) = self.ranking.get(low) else {
            let least = self.ranking[low - 1].1.half_points;
            return squared(2 * (upper.half_points - least)) + (low - high) as i32 * COLOR_CLASH / 4;
        };
        let [first, end] = [upper.half_points + 1, upper.half_points]
            .map(|points| self.ranking.partition_point(|(_, player)| player.half_points >= points));
        let apart = if low < end { (end - first) / 2 } else { 0 };
        let (one, other) = (upper.preference(), lower.preference());
        let clash = match one.abs().min(other.abs()) {
            _ if one * other <= 0 => 0,
            ABSOLUTE.. => ABSOLUTE_CLASH,
            weaker => weaker * COLOR_CLASH,
        };
        squared(upper.half_points - lower.half_points) + clash + (low - high).abs_diff(apart) as i32
    }

    /// The stronger preference is met, or else the higher player's. With neither, White alternates down the boards.
    fn colored(&self, board: usize, [high, low]: [usize; 2]) -> [usize; 2] {
        let (upper, player) = self.ranking[high];
        let Some(&(lower, opponent)) = self.ranking.get(low) else { return [upper, low] };
        let has_white = match (player.preference(), opponent.preference()) {
            (0, 0) => board.is_multiple_of(2),
            (one, other) if one == other => one > 0,
            (one, other) => one > other,
        };
        if has_white { [upper, lower] } else { [lower, upper] }
    }
}

impl SwissPlayer {
    /// How much they are due White, or below zero Black: mildly to alternate, more to even their colours, and
    /// absolutely where those differ by two or the last two were the same.
    fn preference(&self) -> i32 {
        let due = |&was_white: &bool| if was_white { -1 } else { 1 };
        match (self.whites.iter().map(due).sum::<i32>(), &self.whites[..]) {
            (balance @ (..=-2 | 2..), _) => balance + ABSOLUTE * balance.signum(),
            (_, [.., before, last]) if before == last => ABSOLUTE * due(last),
            (0, whites) => whites.last().map_or(0, due),
            (balance, _) => 2 * balance,
        }
    }
}

/// Which places may still meet.
#[derive(Clone)]
struct Graph(Vec<Vec<bool>>);

impl Graph {
    fn partners(&self, one: usize) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(move |&other| self.0[one][other])
    }

    /// By Dirac's theorem, a round exists while each can still meet half the field.
    fn is_roomy(&self, rounds: usize) -> bool {
        rounds <= 1
            || (0..self.0.len()).all(|one| self.partners(one).count() + 1 >= self.0.len() / 2 + rounds)
    }

    fn set(&mut self, [one, other]: [usize; 2], may_meet: bool) {
        (self.0[one][other], self.0[other][one]) = (may_meet, may_meet);
    }

    fn without(&self, pairs: &Pairs) -> Graph {
        let mut graph = self.clone();
        pairs.iter().for_each(|&pair| graph.set(pair, false));
        graph
    }

    /// So many rounds, if a short search finds them.
    fn schedule(mut self, rounds: usize) -> Option<Vec<Pairs>> {
        let (boards, mut pairs, mut steps) = (self.0.len() / 2, Vec::new(), LOOKAHEAD_STEPS);
        self.fill(&mut pairs, rounds * boards, &mut steps)
            .then(|| pairs.chunks(boards).map(Into::into).collect())
    }

    fn fill(&mut self, pairs: &mut Pairs, wanted: usize, steps: &mut u32) -> bool {
        let mut is_free = vec![true; self.0.len()];
        let this_round = &pairs[pairs.len() - pairs.len() % (self.0.len() / 2)..];
        this_round.as_flattened().iter().for_each(|&place| is_free[place] = false);
        let Some(one) = is_free.iter().position(|&is_free| is_free).filter(|_| pairs.len() < wanted) else {
            return true;
        };
        for other in self.partners(one).filter(|&other| is_free[other]).collect::<Vec<_>>() {
            let Some(left) = steps.checked_sub(1) else { return false };
            *steps = left;
            pairs.push([one, other]);
            self.set([one, other], false);
            if self.fill(pairs, wanted, steps) {
                return true;
            }
            self.set([one, other], true);
            pairs.pop();
        }
        false
    }
}
