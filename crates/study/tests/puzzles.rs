//! The shipped puzzles, their themes, and the judging of a solver's turns.

use avalanche_engine::{
    Control, Engine,
    raw::prover::{ProofTable, Prover},
    solve::{Problem, Solver},
};
use avalanche_rules::{Game, Position, Reason, Turn, Variant};
use avalanche_study::raw::puzzle::{
    Aim, Attempt, Flaw, MAX_MOVES, Puzzle, Tactic, Theme, Verdict, find, main_line, rating, shipped, tactic,
};

fn with_prover<T>(game: &Game, work: impl FnOnce(&mut Prover) -> T) -> T {
    work(&mut Prover::new(&mut ProofTable::new(1 << 18), game, &mut |_| false))
}

fn prove(puzzle: &Puzzle) -> Result<(), Flaw> {
    with_prover(&puzzle.game, |prover| puzzle.verify(prover, &mut Engine::new()))
}

fn puzzle(fen: &str, moves: u32) -> Puzzle {
    let game = Game::new(Position::from_fen(fen, Variant::STANDARD).unwrap());
    let line = with_prover(&game, |prover| {
        let keys = prover.keys(game.position(), moves, &|_| false).unwrap();
        main_line(prover, game.position(), moves, keys).unwrap()
    });
    Puzzle::of_line(game, &line)
}

fn sample(moves: u32, count: usize) -> Vec<&'static Puzzle> {
    fastrand::Rng::with_seed(1977).choose_multiple(
        shipped().iter().filter(|puzzle| puzzle.tactic.is_none() && puzzle.moves == moves),
        count,
    )
}

fn keys(solver: &mut Solver, game: &Game, moves: u32) -> Vec<Turn> {
    let solution = Problem::new(moves).map(|problem| solver.solve(game, &problem, &Control::new(), |_| {}));
    solution.unwrap_or_default().keys.iter().map(|key| key.turn).collect()
}

#[test]
fn the_set_is_large_and_varied_and_every_line_reads_back() {
    let text = include_str!("../src/puzzle/puzzles.txt");
    assert!(shipped().len() >= 5_000 && text.len() < 1_000_000);
    for (puzzle, line) in shipped().iter().zip(text.lines()) {
        assert_eq!((puzzle.to_string().as_str(), find(&puzzle.id)), (line, Some(puzzle)));
        assert!(!puzzle.themes.is_empty(), "{line}");
    }
    for theme in Theme::ALL {
        let least = if matches!(theme, Theme::Fork | Theme::Discovery) { 40 } else { 100 };
        assert!(
            shipped().iter().filter(|puzzle| puzzle.themes.contains(&theme)).count() >= least,
            "{theme:?}"
        );
    }
    assert!((1..=MAX_MOVES).all(|moves| sample(moves, 100).len() == 100));
}

#[test]
fn every_puzzle_of_release_1_is_still_there_and_some_are_harder() {
    let old: Vec<&Puzzle> =
        include_str!("release-1-puzzles.txt").lines().map(|id| find(id).expect(id)).collect();
    let hardest = old.iter().map(|puzzle| puzzle.rating).max().unwrap();
    assert!(shipped().iter().filter(|puzzle| puzzle.rating > hardest).count() >= 10);
}

#[test]
fn a_change_of_push_among_the_keys_makes_no_puzzle_harder() {
    let mut game = Game::new(
        Position::from_fen(
            "r1b1k2r/p2p2b1/npPP2P1/4p1B1/2q1NP1p/P6N/1R1Q3P/4K2R w K - 0 14",
            Variant::STANDARD,
        )
        .unwrap(),
    );
    game.play_line("b2a2,b6b5").unwrap();
    let (tactic, misses) = Tactic::find(&mut Engine::new(), &game, Aim::Material, tactic::NODES).unwrap();
    assert!(tactic.lines.len() > 1 && tactic.is_plain(game.position()));
    assert_eq!(misses, 0);
}

#[test]
fn a_sample_is_proved_again() {
    for puzzle in
        [(1, 60), (2, 60), (3, 20), (4, 3)].into_iter().flat_map(|(moves, count)| sample(moves, count))
    {
        prove(puzzle).unwrap_or_else(|flaw| panic!("{puzzle}: {flaw}"));
    }
}

#[test]
fn a_puzzle_that_claims_too_much_is_not_proved() {
    let sound = sample(2, 1)[0];
    assert!(matches!(prove(&Puzzle { moves: 1, ..sound.clone() }), Err(Flaw::NoWin(1))));
    assert!(matches!(prove(&Puzzle { moves: 3, ..sound.clone() }), Err(Flaw::Quicker(_))));
    assert!(matches!(
        prove(&Puzzle { themes: Theme::ALL.into(), ..sound.clone() }),
        Err(Flaw::Misdescribed(_))
    ));
}

#[test]
fn each_theme_is_given_where_the_win_needs_it_and_nowhere_else() {
    use Theme::*;
    let cases: [(&str, u32, &[Theme]); 9] = [
        // After Qe8+ Kg7, Ne6+ wins by an under-promotion, but Qg8 simply mates.
        ("rnb2k2/5P2/1q4pr/1p1pQ1Pp/pPpNP2P/P1P5/6B1/2KR2N1 w", 2, &[]),
        // Re8 mates whatever is pushed.
        ("k7/8/1K6/6pp/8/8/8/4R3 w", 1, &[]),
        // Re8 is mate by itself, but pushing g6 would let the bishop take the rook.
        ("k7/8/1K4p1/7b/p7/8/8/4R3 w", 1, &[OnePush]),
        // Qh5 gives no check until the pawn on f7 is pushed.
        ("rnbqkbnr/pppppp1p/8/6p1/8/4P3/PPPP1PPP/RNBQKBNR w", 1, &[PushMate, OnePush]),
        // Qh4 could be taken by the pawn on g3, until that is pushed.
        ("rnbqkbnr/pp1p1ppp/8/2p1p3/1P6/N4PP1/P1PPP2P/R1BQKBNR b", 1, &[PushMate, Defender, OnePush]),
        // After Qb7 Kxb7, Black's one push is a6.
        ("1kn5/8/Q6p/P4p1b/2p2P2/2p3K1/2P5/1Nb5 w", 1, &[SelfCheck]),
        // After f7 the king steps aside, and must push the pawn to f8, where a queen checks.
        ("1n2k1nr/1p2p1P1/1P2PP2/1r6/p1p5/P1N4p/7P/b1B2RK1 w", 1, &[SelfCheck, PushedPromotion]),
        // The pawn on d8 has just been pushed. Only a knight can go on to mate from f7.
        ("3P2nk/6bn/8/8/8/8/8/1K6 w", 1, &[PushedPromotion, UnderPromotion]),
        // Any piece will do on a8, since the rook mates.
        ("P7/8/8/8/8/5K1k/8/R7 w", 1, &[]),
    ];
    for (fen, moves, themes) in cases {
        assert_eq!(puzzle(fen, moves).themes, themes, "{fen}");
    }
}

#[test]
fn an_id_depends_on_the_position_alone() {
    let id = |fen| puzzle(fen, 1).id;
    assert_eq!(id("k7/8/1K6/6pp/8/8/8/4R3 w - - 0 1"), "gdm28n");
    assert_eq!(id("k7/8/1K6/6pp/8/8/8/4R3 w - - 7 40"), "gdm28n");
}

/// Each key and a few other turns are judged, at every stage of the main line.
#[test]
fn exactly_the_keys_are_accepted_and_every_reply_holds_out_as_claimed() {
    let (mut engine, mut solver, control) = (Engine::new(), Solver::new(), Control::new());
    let (mut rng, mut with_several_keys) = (fastrand::Rng::with_seed(1977), 0);
    for puzzle in sample(2, 12).into_iter().chain(sample(3, 2)) {
        let solution = Attempt::new(puzzle, &[]).unwrap().solution(&[], &control).unwrap();
        let solution: Vec<String> = solution.iter().map(Turn::to_string).collect();
        for played in (0..2 * puzzle.moves as usize).step_by(2) {
            let attempt = Attempt::new(puzzle, &solution[..played]).unwrap();
            let (game, moves) = (attempt.game(), attempt.moves_left());
            let right = keys(&mut solver, game, moves);
            with_several_keys += usize::from(right.len() > 1);
            for turn in right.iter().copied().chain(rng.choose_multiple(game.position().legal_turns(), 3)) {
                let (is_accepted, reply) = match attempt.judge(turn, &mut engine, &control).unwrap() {
                    Verdict::Right { defence, .. } => (true, defence),
                    Verdict::Wrong { refutation, .. } => (false, refutation),
                    Verdict::Key { .. } => panic!("{puzzle} is no tactic"),
                };
                assert_eq!(is_accepted, right.contains(&turn), "{puzzle}: {turn} after {played}");
                let mut game = game.clone();
                [turn].into_iter().chain(reply).try_for_each(|turn| game.play(turn)).unwrap();
                assert!(reply.is_some() || game.outcome().is_some());
                let outlasted = (moves - 1).saturating_sub(is_accepted.into());
                assert_eq!(keys(&mut solver, &game, outlasted), [], "{puzzle}: {turn} {reply:?}");
            }
        }
    }
    assert!(with_several_keys > 0);
}

#[test]
fn a_mate_in_place_of_a_winning_choice_is_a_win_that_comes_too_late() {
    let (mut engine, control) = (Engine::new(), Control::new());
    let late_mate = |puzzle: &'static Puzzle| {
        let solution = Attempt::new(puzzle, &[]).unwrap().solution(&[], &control).unwrap();
        let played: Vec<String> = solution.get(..2)?.iter().map(Turn::to_string).collect();
        let attempt = Attempt::new(puzzle, &played).ok()?;
        let position = *attempt.game().position();
        let mates = |turn: &Turn| {
            let outcome = position.play(*turn).unwrap().outcome();
            turn.mv().is_some() && outcome.is_some_and(|outcome| outcome.reason() == Reason::Checkmate)
        };
        Some((position.legal_turns().into_iter().find(mates)?, attempt))
    };
    let (mate, attempt) = sample(1, usize::MAX >> 48).into_iter().find_map(late_mate).unwrap();
    assert_eq!(
        attempt.judge(mate, &mut engine, &control).unwrap(),
        Verdict::Wrong { refutation: None, is_right_move: false, wins_later: true }
    );
}

fn tactics(aim: Aim, count: usize) -> Vec<&'static Puzzle> {
    let has_aim = |puzzle: &&Puzzle| puzzle.tactic.as_ref().is_some_and(|tactic| tactic.aim == aim);
    fastrand::Rng::with_seed(1977).choose_multiple(shipped().iter().filter(has_aim), count)
}

#[test]
fn a_sample_of_tactics_is_verified_again_and_another_key_is_not() {
    for aim in Aim::ALL {
        let puzzles = tactics(aim, 10);
        assert_eq!(puzzles.len(), 10);
        for puzzle in &puzzles {
            prove(puzzle).unwrap_or_else(|flaw| panic!("{puzzle}: {flaw}"));
        }
        let (puzzle, tactic) = (puzzles[0], puzzles[0].tactic.as_ref().unwrap());
        let other =
            puzzle.position().legal_turns().into_iter().find(|&turn| tactic.line_of(turn).is_none()).unwrap();
        for lines in [vec![vec![other]], [tactic.lines.clone(), vec![vec![other]]].concat()] {
            let changed = Puzzle { tactic: Some(Tactic { aim, lines }), ..puzzle.clone() };
            assert!(matches!(prove(&changed), Err(Flaw::Unclear(..))), "{changed}");
        }
    }
}

#[test]
fn a_tactic_accepts_its_keys_alone_and_shows_the_line_of_each() {
    let (mut engine, control) = (Engine::new(), Control::new());
    for puzzle in Aim::ALL.into_iter().flat_map(|aim| tactics(aim, 8)) {
        let (attempt, tactic) = (Attempt::new(puzzle, &[]).unwrap(), puzzle.tactic.as_ref().unwrap());
        for turn in puzzle.position().legal_turns().into_iter().filter(|turn| turn.mv() == puzzle.key.mv()) {
            match (attempt.judge(turn, &mut engine, &control).unwrap(), tactic.line_of(turn)) {
                (Verdict::Key { onward }, Some(line)) => {
                    assert!(onward == line[1..] && attempt.solution(&[turn], &control).unwrap() == line);
                }
                (Verdict::Wrong { is_right_move, .. }, None) => {
                    assert_eq!(is_right_move, turn.choice() == puzzle.key.choice())
                }
                (verdict, _) => panic!("{puzzle}: {turn} is {verdict:?}"),
            }
        }
    }
}

#[test]
fn a_rating_settles_where_the_solver_is() {
    let mut rng = fastrand::Rng::with_seed(1977);
    for strength in [700, 1_800] {
        let settled = (0..150).fold(rating::FIRST, |rating, earlier| {
            let is_solved = rng.f64() < 1.0 / (1.0 + 10_f64.powf(f64::from(rating - strength) / 400.0));
            rating + rating::change(rating, earlier, rating, is_solved)
        });
        assert!(settled.abs_diff(strength) < 150, "{settled} for {strength}");
    }
}
