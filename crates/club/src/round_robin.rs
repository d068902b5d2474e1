//! Round robins, in the order of Berger's tables.

use crate::Round;

/// It is also the most rounds that a Swiss can have.
pub fn rounds_a_cycle(players: usize) -> usize {
    players.next_multiple_of(2).saturating_sub(1)
}

/// Colours swap from each cycle to the next.
pub fn round_robin(players: usize, cycles: usize) -> Vec<Round> {
    let circle = rounds_a_cycle(players);
    let round = |index: usize| {
        let (cycle, round) = (index / circle, index % circle);
        let pivot = round * circle.div_ceil(2) % circle;
        let first = if round % 2 == 0 { [pivot, circle] } else { [circle, pivot] };
        let rest = (1..=circle / 2).map(|step| [(pivot + step) % circle, (pivot + circle - step) % circle]);
        let colored = |[one, other]: [usize; 2]| if cycle % 2 == 0 { [one, other] } else { [other, one] };
        Round::of([first].into_iter().chain(rest).map(colored), players)
    };
    (0..circle * cycles).map(round).collect()
}
