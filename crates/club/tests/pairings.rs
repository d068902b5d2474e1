//! Seeded properties of both systems' pairings.

use avalanche_club::{Round, SWISS_PLAYERS, SwissPlayer, round_robin, rounds_a_cycle, swiss_round};
use fastrand::Rng;

#[track_caller]
fn expect_everyone_once(round: &Round, players: usize) {
    let mut seated: Vec<usize> = round.pairs.as_flattened().iter().copied().chain(round.bye).collect();
    seated.sort_unstable();
    assert_eq!(seated, Vec::from_iter(0..players));
}

#[test]
fn a_round_robin_has_each_pairing_once_a_cycle_with_colours_as_even_as_can_be() {
    for players in 2..=40 {
        let rounds = round_robin(players, 4);
        assert_eq!(rounds.len(), 4 * (players - 1 + players % 2));
        rounds.iter().for_each(|round| expect_everyone_once(round, players));
        let mut whites = vec![vec![0_i32; players]; players];
        for (cycles, cycle) in (1..).zip(rounds.chunks(rounds_a_cycle(players))) {
            let games = || cycle.iter().flat_map(|round| &round.pairs);
            games().for_each(|&[white, black]| whites[white][black] += 1);
            for (one, own) in whites.iter().enumerate() {
                let others = || (0..players).filter(|&other| other != one);
                let edge = |other: usize| own[other] - whites[other][one];
                assert!(others().all(|other| own[other] + whites[other][one] == cycles));
                assert!(others().all(|other| edge(other).abs() == cycles % 2));
                assert_eq!(others().map(edge).sum::<i32>().abs(), cycles * (players as i32 - 1) % 2);
                let colors: Vec<_> =
                    games().filter_map(|pair| pair.iter().position(|&at| at == one)).collect();
                assert!(colors.windows(3).all(|run| run != [run[0]; 3]), "{players}: {colors:?}");
            }
        }
    }
}

/// Checks the round, and gives it random results.
fn play(players: &mut [SwissPlayer], round: &Round, rng: &mut Rng) {
    expect_everyone_once(round, players.len());
    for &[white, black] in &round.pairs {
        let won = [0, 1, 2, 2][rng.usize(..4)];
        for (player, opponent, half_points) in [(white, black, won), (black, white, 2 - won)] {
            assert!(!players[player].opponents.contains(&opponent));
            players[player].opponents.push(opponent);
            players[player].half_points += half_points;
            players[player].whites.push(player == white);
        }
    }
    if let Some(bye) = round.bye {
        assert!(!std::mem::replace(&mut players[bye].had_bye, true));
        players[bye].half_points += 2;
    }
}

/// By brute force, with the fewest choices first.
fn can_be_paired(players: &[SwissPlayer], free: &[usize]) -> bool {
    let without = |gone: [usize; 2]| Vec::from_iter(free.iter().copied().filter(|at| !gone.contains(at)));
    if free.len() % 2 == 1 {
        return free.iter().any(|&bye| !players[bye].had_bye && can_be_paired(players, &without([bye; 2])));
    }
    let partners = |one: usize| {
        free.iter().filter(move |&&other| other != one && !players[one].opponents.contains(&other))
    };
    let hardest = free.iter().min_by_key(|&&one| partners(one).count());
    hardest.is_none_or(|&one| partners(one).any(|&other| can_be_paired(players, &without([one, other]))))
}

#[test]
fn a_swiss_repeats_no_pairing_and_no_bye_and_stops_only_where_no_round_exists() {
    let mut dead_ends = 0;
    for (size, seed) in (2..=40).flat_map(|size| (0..3).map(move |seed| (size, seed))) {
        let (mut players, mut rng, mut rounds) =
            (vec![SwissPlayer::default(); size], Rng::with_seed(seed), 0);
        while let Some(round) = swiss_round(&players, 1) {
            play(&mut players, &round, &mut rng);
            rounds += 1;
        }
        assert!(!can_be_paired(&players, &Vec::from_iter(0..size)), "{size} players, seed {seed}");
        dead_ends += usize::from(rounds < rounds_a_cycle(size));
    }
    assert!(dead_ends > 10);
}

#[test]
fn a_swiss_finds_a_round_whenever_one_exists_whatever_came_before() {
    let mut outcomes = [0; 2];
    for seed in 0..1500 {
        let mut rng = Rng::with_seed(seed);
        let size = rng.usize(2..=40);
        let new =
            |_| SwissPlayer { half_points: rng.u32(..160), had_bye: rng.u8(..5) > 0, ..Default::default() };
        let mut players: Vec<_> = (0..size).map(new).collect();
        for (one, other) in (0..size).flat_map(|one| (0..one).map(move |other| (one, other))) {
            if rng.usize(..size) >= 4 {
                players[one].opponents.push(other);
                players[other].opponents.push(one);
            }
        }
        let round = swiss_round(&players, rng.usize(1..3));
        assert_eq!(round.is_some(), can_be_paired(&players, &Vec::from_iter(0..size)), "seed {seed}");
        round.iter().for_each(|round| play(&mut players, round, &mut rng));
        outcomes[usize::from(round.is_some())] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 200), "{outcomes:?}");
}

#[test]
fn a_small_swiss_is_never_paired_into_a_corner() {
    for (size, seed) in (2..=12).flat_map(|size| (0..20).map(move |seed| (size, seed))) {
        let (mut players, mut rng) = (vec![SwissPlayer::default(); size], Rng::with_seed(seed));
        for left in (1..=rounds_a_cycle(size)).rev() {
            let round = swiss_round(&players, left).unwrap_or_else(|| panic!("{size} players, seed {seed}"));
            play(&mut players, &round, &mut rng);
        }
    }
}

#[test]
fn a_swiss_pairs_top_half_against_bottom_half_within_each_score_and_evens_colours() {
    let first = swiss_round(&vec![SwissPlayer::default(); 9], 3).unwrap();
    assert_eq!(first, Round { pairs: vec![[0, 4], [5, 1], [2, 6], [7, 3]], bye: Some(8) });

    let (mut players, mut rng) = (vec![SwissPlayer::default(); 64], Rng::with_seed(1));
    for left in (1..=7).rev() {
        let round = swiss_round(&players, left).unwrap();
        let gaps = round
            .pairs
            .iter()
            .map(|&[one, other]| players[one].half_points.abs_diff(players[other].half_points));
        assert!(gaps.clone().all(|gap| gap <= 3) && gaps.filter(|&gap| gap == 0).count() >= 24);
        play(&mut players, &round, &mut rng);
    }
    let whites = |player: &SwissPlayer| player.whites.iter().filter(|&&white| white).count();
    assert!(players.iter().all(|player| (2..=5).contains(&whites(player))));
    assert!(players.iter().filter(|player| (3..=4).contains(&whites(player))).count() >= 60);
}

#[test]
fn the_largest_field_is_paired_where_its_only_round_is_the_dearest() {
    // They can meet only their neighbours in a row, whose scores are level and far apart by turns.
    let player = |at: usize| SwissPlayer {
        half_points: if at.div_ceil(2).is_multiple_of(2) { 0 } else { 160 },
        opponents: (0..SWISS_PLAYERS).filter(|other| other.abs_diff(at) > 1).collect(),
        ..Default::default()
    };
    let round = swiss_round(&Vec::from_iter((0..SWISS_PLAYERS).map(player)), 1).unwrap();
    expect_everyone_once(&round, SWISS_PLAYERS);
    assert!(round.pairs.iter().all(|[one, other]| one / 2 == other / 2));
}

#[test]
fn a_swiss_with_room_gives_nobody_a_colour_three_times_running_or_three_times_more() {
    for ((size, rounds), seed) in [(15, 4), (16, 5), (32, 7), (40, 9)].into_iter().cycle().zip(0..200) {
        let (mut players, mut rng) = (vec![SwissPlayer::default(); size], Rng::with_seed(seed));
        for left in (1..=rounds).rev() {
            let round = swiss_round(&players, left).unwrap();
            play(&mut players, &round, &mut rng);
        }
        for SwissPlayer { whites, .. } in players {
            let balance = whites.iter().map(|&white| if white { 1 } else { -1 }).sum::<i32>();
            assert!(
                balance.abs() <= 2 && whites.windows(3).all(|run| run != [run[0]; 3]),
                "seed {seed}: {whites:?}"
            );
        }
    }
}
