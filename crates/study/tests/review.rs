//! Reviews of games with a planted error. Each is gross, so that no change to the engine can hide it.

use avalanche_engine::{Control, Engine};
use avalanche_records::{Nag, Reader, Record};
use avalanche_rules::{Color, Game, TurnError};
use avalanche_study::{Blame, Budget, Judgement, Mark, Mistake, Review, ReviewError, Reviewer};

const BUDGET: Budget = Budget::nodes(3_000);
/// White can take the queen. Then pushing the f-pawn is a self-check, and pushing the h-pawn wins.
const QUEEN_HANGS: &str = "[FEN \"4k3/7p/8/3q4/5p2/8/4K3/3R4 w\"]";

fn game(text: &str) -> Game {
    text.parse::<Record>().unwrap().game()
}

fn review(game: &Game) -> Review {
    Reviewer::new(&mut Engine::new(), BUDGET, &Control::new()).review(game, |_, _| {}).unwrap()
}

fn blunder(text: &str, turn: usize) -> Mistake {
    let mistake = review(&game(text)).judgements.swap_remove(turn).mistake.expect("a mistake");
    assert_eq!(mistake.mark, Mark::Blunder, "{mistake:?}");
    mistake
}

#[test]
fn a_push_that_gives_the_queen_away_is_blamed() {
    // The recapture is forced. Pushing the d-pawn uncovers the rook's attack on the queen.
    let mistake = blunder("[FEN \"3R1rk1/pp3ppp/8/8/q2P3R/8/P2Q1PPP/6K1 b\"] 1... Rxd8/d5 2. Rxa4/g6", 0);
    assert_eq!(mistake.blame, Blame::Push);
    assert!(mistake.advice.contains("instead of d5"), "{}", mistake.advice);
}

#[test]
fn a_self_check_after_the_right_move_blames_the_push() {
    let mistake = blunder(&format!("{QUEEN_HANGS} 1. Rxd5/f3"), 0);
    assert_eq!(
        (mistake.blame, mistake.advice.as_str()),
        (Blame::Push, "Rxd5 was right; push h6 instead of f3")
    );
    assert_eq!(mistake.better[0].to_string(), "d1d5,h7h6");
}

#[test]
fn a_move_that_gives_the_queen_away_is_blamed() {
    let text = "1. e3/f6 Nh6/a3 2. Qg4/b6 Nxg4/b3";
    let mistake = blunder(text, 2);
    assert_eq!(mistake.blame, Blame::Move);
    assert!(mistake.advice.starts_with("Qg4 was the wrong move; play "), "{}", mistake.advice);
    let review = review(&game(text));
    assert!(review.accuracy(Color::White).unwrap() < review.accuracy(Color::Black).unwrap());
    assert!(review.evaluations[3].white_points < review.evaluations[2].white_points - 0.2);
    assert_eq!(review.count(Color::White, Mark::Blunder), 1);
}

#[test]
fn a_move_after_which_every_push_loses_is_blamed() {
    let mistake = blunder("[FEN \"4k3/8/8/3q4/5p2/8/4K3/R2R4 w\"] 1. Rxd5/f3", 0);
    assert_eq!(mistake.blame, Blame::Move);
    assert!(mistake.advice.starts_with("After Rxd5 every push loses"), "{}", mistake.advice);
}

#[test]
fn a_choice_that_misses_the_win_is_blamed() {
    let mistake = blunder("[FEN \"7k/8/8/8/8/7P/R7/1K2p3 b\"] 1... N@e1/Nf3/h4", 0);
    assert_eq!(mistake.blame, Blame::Choice);
    assert!(mistake.advice.contains("instead of a knight"), "{}", mistake.advice);
}

#[test]
fn a_review_reports_each_turn_and_is_repeatable() {
    let game = game("1. e3/g6 a6/a3 2. Nc3/g5 a5/h3 3. Qh5/f6#");
    let mut seen = Vec::new();
    let first = Reviewer::new(&mut Engine::new(), BUDGET, &Control::new())
        .review(&game, |done, total| seen.push((done, total)));
    assert_eq!(seen, [(1, 5), (2, 5), (3, 5), (4, 5), (5, 5)]);
    let first = first.unwrap();
    assert_eq!(
        (first.evaluations.len(), first.evaluations[5].score, first.evaluations[5].white_points),
        (6, None, 1.0)
    );
    assert_eq!(first.judgements[4].accuracy(), 100.0);
    assert_eq!(first, review(&game));
}

#[test]
fn no_turn_improves_a_position_even_where_the_engine_missed_it() {
    let file = include_str!("games.pgn");
    for reading in Reader::new(file.as_bytes()) {
        let game = reading.unwrap().record.game();
        let review = Reviewer::new(&mut Engine::new(), Budget::nodes(30), &Control::new())
            .review(&game, |_, _| {})
            .unwrap();
        for (pair, judgement) in review.evaluations.windows(2).zip(&review.judgements) {
            let gain = pair[1].points(judgement.side) - pair[0].points(judgement.side);
            assert!(Mark::for_loss(gain).is_none() && pair[0].score.is_some(), "{judgement:?}: {pair:?}");
        }
    }
}

#[test]
fn a_game_with_no_turn_has_no_accuracy() {
    let review = review(&game(QUEEN_HANGS));
    assert_eq!((review.evaluations.len(), review.accuracy(Color::White)), (1, None));
}

#[test]
fn stopping_ends_a_review() {
    let (control, mut calls) = (Control::new(), 0);
    let result = Reviewer::new(&mut Engine::new(), BUDGET, &control).review(
        &game("1. e4/f6 e5/a3 2. d4/a6"),
        |_, _| {
            calls += 1;
            control.stop();
        },
    );
    assert_eq!((result, calls), (Err(ReviewError::Stopped), 1));
}

#[test]
fn a_retry_is_judged() {
    let before = game(QUEEN_HANGS);
    let judge = |game: &Game, turn: &str| -> Result<Judgement, ReviewError> {
        Reviewer::new(&mut Engine::new(), BUDGET, &Control::new())
            .judge(game, before.position().parse_turn(turn)?)
    };
    let is_sound = |turn| judge(&before, turn).unwrap().mistake.is_none();
    assert_eq!(["Rxd5/h6", "Rxd5/f3", "Rd4/h6"].map(is_sound), [true, false, false]);
    assert!(matches!(
        judge(&game("1. e4/f6"), "Rxd5/h6"),
        Err(ReviewError::Turn(TurnError::IllegalMove { .. }))
    ));
}

#[test]
fn annotating_keeps_what_people_wrote_and_replaces_an_earlier_review() {
    let mut record: Record = "1. e3/a6 {Mine.} Nf6/a3! 2. Qg4/b6 (2. d4/b6) Nxg4/b3".parse().unwrap();
    let (game, review) = (record.game(), review(&record.game()));
    review.annotate(&mut record);
    let ids: Vec<_> = record.main_line().collect();
    assert!(record[ids[0]].comment().starts_with("Mine. [%eval "));
    assert_eq!((record[ids[1]].nags(), record[ids[2]].nags()), (&[Nag::GOOD][..], &[Nag::BLUNDER][..]));
    assert!(record[ids[2]].comment().contains("[%blame move] Blunder: Qg4 was the wrong move"));
    assert!(record[ids[2]].comment().contains("[%reason] The queen is not safe on g4"));
    let better = review.judgements[2].mistake.as_ref().unwrap().better[0];
    assert!(record.children(ids[1]).any(|id| record[id].turn() == Some(better)));
    assert!(record.tags().get("WhiteAccuracy").is_some() && record.game() == game);

    let mut again: Record = record.to_string().parse().unwrap();
    review.annotate(&mut again);
    assert_eq!(again, record);
}

#[test]
fn a_win_that_needs_no_further_move_has_no_eval() {
    for text in [
        "[FEN \"4k3/8/8/8/8/8/p7/6KN w\"] 1. Nf2/a1=Q 0-1",
        "[FEN \"6kn/P7/8/8/8/8/8/4K3 b\"] 1... Nf7/a8=Q 1-0",
    ] {
        let mut record: Record = text.parse().unwrap();
        review(&record.game()).annotate(&mut record);
        assert!(!record.to_string().contains("%eval"), "{record}");
    }
}
