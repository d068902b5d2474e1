//! What must hold of any book that the lab makes, whatever its network.

use std::collections::HashSet;

use avalanche_engine::{Level, Score};
use avalanche_rules::{Game, Position, Turn, Variant};
use avalanche_study::{
    book,
    raw::book::{Book, VARIANTS, near_best, walk},
};
use fastrand::Rng;

const FILE: &[u8] = include_bytes!("../src/book/book.bin");

fn after(variant: Variant, line: &str) -> Position {
    let mut game = Game::new(Position::start(variant));
    game.play_line(line).unwrap();
    *game.position()
}

fn for_each_position(mut visit: impl FnMut(&Position)) {
    let walked = walk(|position| {
        let turns = book::turns(position);
        if !turns.is_empty() {
            visit(position);
        }
        Some(turns)
    });
    assert!(walked.is_some());
}

#[test]
fn the_file_is_small_whole_and_refused_when_damaged() {
    assert!(FILE.len() < 600_000);
    assert!(Book::from_bytes(FILE).unwrap().to_bytes() == FILE);
    for damaged in [&FILE[..FILE.len() - 1], &FILE[1..], &[FILE, &[0]].concat(), &[]] {
        assert!(Book::from_bytes(damaged).is_none());
    }
}

#[test]
fn every_kind_of_score_and_count_comes_back_from_the_file() {
    let (start, mut book) = (Position::default(), Book::default());
    let estimates = [-30_000, -1, 0, 30_000].map(Score::Centipawns);
    let forced = [Score::WinIn(0), Score::WinIn(9), Score::LossIn(0), Score::LossIn(9)];
    let scores = estimates.into_iter().chain(forced).map(Some).chain([None]);
    for ((turn, score), bits) in start.legal_turns().into_iter().zip(scores).zip((0..).step_by(3)) {
        let entry = book.entry(&start, turn);
        (entry.score, entry.white_wins, entry.draws, entry.black_wins) = (score, 1 << bits, 127, 128);
    }
    book.set_losing_turns(&start, 130);
    let read = Book::from_bytes(&book.to_bytes()).unwrap();
    assert_eq!((read.turns(&start), read.losing_turns(&start)), (book.turns(&start), 130));
}

#[test]
fn every_first_turn_has_a_score_and_a_reply() {
    for start in VARIANTS.map(Position::start) {
        let turns = book::turns(&start);
        assert_eq!(turns.iter().filter(|entry| entry.score.is_some()).count(), start.legal_turns().len());
        assert!(turns.iter().any(|entry| entry.games() > 0));
        for turn in start.legal_turns() {
            assert!(book::pick(&start.play(turn).unwrap(), Level::FULL, 0).is_some(), "{turn} in {start:?}");
        }
    }
}

#[test]
fn no_turn_is_scored_above_what_its_best_reply_leaves() {
    let mut compared = 0;
    for_each_position(|position| {
        let turns = book::turns(position);
        assert!(turns.is_sorted_by(|a, b| a.score >= b.score), "{position:?}");
        for entry in turns {
            let replies = book::turns(&position.play(entry.turn).unwrap());
            if let (Some(Score::Centipawns(score)), Some(reply @ Score::Centipawns(_))) =
                (entry.score, replies.first().and_then(|reply| reply.score))
            {
                assert!(Score::Centipawns(score) <= -reply, "{} in {position:?}", entry.turn);
                compared += 1;
            }
        }
    });
    assert!(compared >= 80);
}

#[test]
fn a_position_is_found_by_any_road_but_only_under_its_own_rules() {
    let (position, mut book) = (after(Variant::STANDARD, "1. e4/a6 d5/a3 2. Nc3/h6"), Book::default());
    book.entry(&position, position.parse_turn("d4/h3").unwrap());
    let found = |variant| book.turns(&after(variant, "1. Nc3/h6 d5/a3 2. e4/a6")).len();
    assert_eq!([Variant::STANDARD, Variant::CHESS960].map(found), [1, 0]);

    assert_eq!(book::turns(&Position::start(Variant::CHESS960)), []);
    let late = Position::default().fen().replace("0 1", "0 9");
    assert_eq!(book::turns(&Position::from_fen(&late, Variant::BALANCED).unwrap()), []);
}

#[test]
fn without_en_passant_the_turns_that_would_allow_it_are_left_out() {
    let line = "1. e4/a6 h6/e5 2. Nc3/a5";
    let (position, mut book) = (after(Variant::STANDARD, line), Book::default());
    for text in ["d5/a3", "d5/e6", "d6/a3"] {
        book.entry(&position, position.parse_turn(text).unwrap());
    }
    let without = after(Variant::STANDARD.with_en_passant(false), line);
    let written: Vec<_> =
        book.turns(&without).iter().map(|entry| without.write_turn(entry.turn).unwrap()).collect();
    assert_eq!(written, ["d5/e6", "d6/a3"]);
}

#[test]
fn a_turns_chance_falls_in_a_straight_line() {
    let turns = Position::default().legal_turns();
    let scores = [50, 40, 30, 20, -500].map(Score::Centipawns).into_iter().chain([Score::LossIn(2)]);
    let mut scored: Vec<(Turn, Score)> = turns.iter().copied().zip(scores).collect();
    let (mut rng, mut counts) = (Rng::with_seed(1), [0_i32; 3]);
    for _ in 0..6_000 {
        let (turn, loss) = near_best(&scored, 30, &mut rng).unwrap();
        assert_eq!(turn, turns[loss as usize / 10]);
        counts[loss as usize / 10] += 1;
    }
    assert!(
        counts.iter().zip([3_000, 2_000, 1_000]).all(|(count, due)| (count - due).abs() < 150),
        "{counts:?}"
    );

    scored[4].1 = Score::WinIn(3);
    assert_eq!(near_best(&scored, 30, &mut rng), Some((turns[4], 0)));
    assert_eq!(near_best(&[], 30, &mut rng), None);
}

#[test]
fn a_low_level_varies_more_and_leaves_the_book_after_its_first_turn() {
    let [lowest, full] = [1, 8].map(|level| Level::new(level).unwrap());
    let variety = |level| {
        (0..200)
            .map(|seed| book::pick(&Position::default(), level, seed).unwrap())
            .collect::<HashSet<_>>()
            .len()
    };
    assert!(variety(lowest) > variety(full) && variety(full) > 1);
    for_each_position(|position| {
        let is_scored = book::turns(position)[0].score.is_some();
        assert_eq!(book::pick(position, full, 1).is_some(), is_scored);
        assert_eq!(book::pick(position, lowest, 1).is_some(), is_scored && position.move_number() == 1);
    });
}
