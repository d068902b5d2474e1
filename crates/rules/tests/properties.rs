//! What must hold in every position of seeded random games.

#![allow(clippy::result_large_err, reason = "shakmaty's errors carry the position")]

use std::collections::BTreeSet;

use avalanche_rules::{Bitboard, Color, Game, Position, Role, Turn, Variant, notation, perft};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};
use shakmaty::{CastlingMode, Chess, Position as _, fen::Fen, san::San};

/// Mostly avoids losing pushes, so that games reach choices and endings.
fn random_game(seed: u64) -> Game {
    let mut rng = fastrand::Rng::with_seed(seed);
    let variant = rng.choice(Variant::all().collect::<Vec<_>>()).unwrap();
    let start = Position::shuffled(variant, rng.u16(..960), rng.u16(..960));
    let mut game = Game::new(start.unwrap_or(Position::start(variant)));
    while game.outcome().is_none() && game.turns().len() < 120 {
        let turns = game.position().legal_turns();
        let tries = [(); 3].map(|()| turns[rng.usize(..turns.len())]);
        let safe = tries.into_iter().find(|&turn| !game.position().play(turn).unwrap().is_self_check());
        game.play(safe.unwrap_or(tries[0])).unwrap();
    }
    game
}

fn games() -> impl Strategy<Value = Game> {
    any::<u64>().prop_map(random_game)
}

/// shakmaty holds neither a pending choice, nor a self-check, nor mirrored castling.
fn orthodox(position: &Position) -> Option<Chess> {
    if position.variant().is_reversed() {
        return None;
    }
    let mode = CastlingMode::from_chess960(position.variant().is_960());
    let setup = position.fen().parse::<Fen>().unwrap().into_position::<Chess>(mode);
    setup
        .or_else(|error| error.ignore_impossible_check())
        .or_else(|error| error.ignore_too_much_material())
        .ok()
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(1977), failure_persistence: None, ..Config::default() })]

    #[test]
    fn fen_round_trips_and_the_incremental_key_is_the_fresh_one(game in games()) {
        for position in game.positions() {
            let fresh = Position::from_fen(&position.fen(), position.variant()).unwrap();
            prop_assert_eq!(&fresh, position);
            prop_assert_eq!(fresh.key(), position.key());
        }
    }

    #[test]
    fn different_turns_lead_to_different_keys(game in games()) {
        for position in game.positions() {
            let (mut keys, mut fens) = (BTreeSet::new(), BTreeSet::new());
            position.for_each_turn(|_, next| {
                keys.insert(next.key());
                fens.insert(next.epd());
            });
            prop_assert_eq!(keys.len(), fens.len());
        }
    }

    #[test]
    fn both_forms_of_every_turn_round_trip(game in games()) {
        for position in game.positions().iter().step_by(3) {
            for turn in position.legal_turns() {
                prop_assert_eq!(position.parse_turn(&turn.to_string()), Ok(turn));
                prop_assert_eq!(position.parse_turn(&position.write_turn(turn).unwrap()), Ok(turn));
            }
        }
    }

    #[test]
    fn a_written_line_round_trips(game in games()) {
        let mut replayed = Game::new(*game.start());
        let line = notation::numbered_line(game.start(), game.turns()).unwrap();
        prop_assert_eq!(replayed.play_line(&line), Ok(None));
        prop_assert_eq!(replayed, game);
    }

    #[test]
    fn counted_turns_are_the_played_turns(game in games()) {
        for position in game.positions() {
            let mut played = 0;
            position.for_each_turn(|turn, next| {
                assert_eq!(position.play(turn).as_ref(), Ok(next));
                played += 1;
            });
            prop_assert_eq!(perft::count(position, 1), played);
        }
    }

    #[test]
    fn the_sets_of_losing_pushes_are_those_that_lose_when_played(game in games()) {
        for position in game.positions() {
            for mv in position.legal_moves() {
                let moved = position.play_move(mv).unwrap();
                let pushes_where = |loses: &dyn Fn(Position) -> bool| -> Bitboard {
                    moved.pushes().into_iter().filter(|&pawn| loses(moved.push(pawn).unwrap())).collect()
                };
                let a_choice_checks = |next: Position| {
                    Role::PROMOTIONS.iter().any(|&role| next.choose(role).is_ok_and(|chosen| chosen.is_self_check()))
                };
                for pawn in moved.pushes() {
                    let turn = Turn::new(None, mv, moved.push_of(pawn));
                    prop_assert_eq!(position.loses_at_once(turn), !moved.safe_pushes().contains(pawn));
                    prop_assert_eq!(position.after_move(turn), Some(moved));
                }
                prop_assert_eq!(moved.self_checks(), pushes_where(&|next| next.is_self_check()));
                prop_assert_eq!(moved.losing_pushes(), moved.self_checks() | pushes_where(&a_choice_checks));
            }
        }
    }

    #[test]
    fn the_move_is_the_orthodox_one(game in games()) {
        for position in game.positions() {
            // shakmaty assumes that en passant never has to block a check.
            let Some(chess) = orthodox(position).filter(|_| !(position.is_check() && position.en_passant().is_some())) else {
                continue;
            };
            let mode = CastlingMode::from_chess960(position.variant().is_960());
            let theirs: BTreeSet<_> = chess.legal_moves().iter()
                .map(|&mv| (mv.to_uci(mode).to_string(), San::from_move(&chess, mv).to_string())).collect();
            let ours: BTreeSet<_> = position.legal_moves().iter()
                .map(|&mv| (mv.to_string(), position.write_move(mv).unwrap())).collect();
            prop_assert_eq!(ours, theirs, "{:?}", position);
            for (ours, theirs) in Bitboard::FULL.into_iter().zip(shakmaty::Square::ALL) {
                prop_assert_eq!(position.board().attacks_from(ours).0, chess.board().attacks_from(theirs).0);
            }
            prop_assert_eq!(
                position.board().has_insufficient_material(Color::White),
                chess.has_insufficient_material(shakmaty::Color::White)
            );
        }
    }

    #[test]
    fn a_refusal_of_any_text_is_short_and_printable(text in "\\PC{0,60}|[a-h1-8KQNx@=/,\\x1b\\n ]{0,12}") {
        let mut game = Game::new(Position::default());
        let messages = [
            Position::from_fen(&text, Variant::STANDARD).err().map(|error| error.to_string()),
            game.position().parse_turn(&text).err().map(|error| error.to_string()),
            game.play_line(&text).err().map(|error| error.to_string()),
        ];
        prop_assert!(messages[0].is_some());
        for message in messages.into_iter().flatten() {
            prop_assert!(message.len() < 1000 && !message.contains(char::is_control), "{message:?}");
        }
    }
}
