//! A review, and a retry, say the same whoever asks and however often.

use avalanche_engine::{Control, Engine, Limits};
use avalanche_records::Record;
use avalanche_rules::{Game, GameResult, Turn};
use avalanche_study::{Blame, Budget, Consequence, Reviewer, raw::Retry};

const GAME: &str = "1.e3/c6 Nh6/f3 2.Nc3/a6 d5/d3 3.d4/a5 Nf5/h3 4.Bd3/b6 e6/a3 5.Bxf5/e5 Bxf5/a4
    6.dxe5/f6 Bb4/e6 7.Ne2/b5 bxa4/g3 8.Rxa4/g6 Bxc3/b3+ 9.Nxc3/g5 Bxe6/h4
    10.hxg5/c5 fxg5/g4 11.Qd4/c4 Kf7/b4 12.Qe4/d4 dxc3/f4 13.Qxa8/h6 Bxg4/e4
    14.O-O/h5 Qd4/b5+ 15.Kh2/h4 Nd7/f5 16.Rxc4/h3 Qxc4/f6 17.Qxh8/a4 Qe2/e5+
    18.Kg3/h2 Qxf1/b6 19.Kxg4/a3 Nxe5/b7+ 20.Kg3/g4 Qf3/b8=Q+ 21.Kxh2/a2 a1=Q
    22.Kg1/g3 Qxc1#";

fn game(text: &str) -> Game {
    text.parse::<Record>().unwrap().game()
}

fn used_engine() -> Engine {
    let (mut engine, mut limits) = (Engine::new(), Limits::default());
    limits.nodes = Some(5_000);
    engine.search(&Game::default(), &limits, &Control::new(), |_| {});
    engine
}

#[test]
fn the_default_budget_is_in_nodes() {
    assert_eq!(Budget::default(), Budget::nodes(avalanche_study::raw::DEFAULT_NODES));
}

#[test]
fn the_default_review_finds_the_turn_that_lost() {
    let game = game(GAME);
    let review = Reviewer::new(&mut Engine::new(), Budget::default(), &Control::new())
        .with_helpers(&mut [Engine::new()])
        .review(&game, |_, _| {})
        .unwrap();
    let decisive = review.decisive.unwrap();
    let turn = game.positions()[decisive.ply].write_turn(game.turns()[decisive.ply]).unwrap();
    assert_eq!((turn.as_str(), decisive.consequence), ("Qxa8/h6", Consequence::LostTheGame));
}

#[test]
fn any_number_of_helpers_gives_the_same_review() {
    let (game, control) = (game(GAME), Control::new());
    let review = |engine: &mut Engine, helpers: &mut [Engine]| {
        Reviewer::new(engine, Budget::nodes(300), &control).with_helpers(helpers).review(&game, |_, _| {})
    };
    let alone = review(&mut Engine::new(), &mut []).unwrap();
    assert!(alone.judgements.iter().any(|judgement| judgement.mistake.is_some()));
    assert_eq!(review(&mut used_engine(), &mut [Engine::new(), used_engine(), Engine::new()]), Ok(alone));
}

#[test]
fn a_resignation_decides_whose_fault_is_sought() {
    let game = game("1. e3/a6 Nf6/a3 2. Qg4/b6 Nxg4/b3");
    let consequences = [Some(GameResult::BlackWins), None].map(|result| {
        let review = Reviewer::new(&mut Engine::new(), Budget::nodes(2_000), &Control::new())
            .review_with_result(&game, result, |_, _| {});
        review.unwrap().decisive.map(|turn| (turn.ply, turn.consequence))
    });
    assert_eq!(consequences, [Some((2, Consequence::LostTheGame)), Some((2, Consequence::CostTheMost))]);
}

#[test]
fn a_retry_calls_a_move_good_exactly_where_it_passes_with_some_push() {
    let (start, budget, control) = (Game::default(), Budget::nodes(500), Control::new());
    let (mut engine, read) = (Engine::new(), |text| start.position().parse_turn(text).unwrap());
    let retry = Retry { played: read("e3/c6"), best: read("Nc3/f6"), advised: read("Nc3/f6") };
    let mut seen = Vec::new();
    for mv in ["g4/a6", "Nc3/a6", "e3/a6", "Nf3/a6"].map(|text| read(text).mv()) {
        let tries: Vec<Turn> =
            start.position().legal_turns().into_iter().filter(|turn| turn.mv() == mv).collect();
        let blames: Vec<_> = tries
            .iter()
            .map(|&turn| retry.blame(&start, turn, &mut engine, budget, &control).unwrap())
            .collect();
        let at_fault = if blames.contains(&None) { Blame::Push } else { Blame::Move };
        assert!(blames.iter().flatten().all(|&blame| blame == at_fault), "{tries:?}: {blames:?}");
        seen.extend(blames);
    }
    assert!([None, Some(Blame::Push), Some(Blame::Move)].iter().all(|blame| seen.contains(blame)));
    assert!(retry.blame(&start, retry.played, &mut engine, budget, &control).unwrap().is_some());
}
