//! Win and draw adjudication: ending early a game that has nothing more to teach, by the endgame tables or by the
//! players' own scores.

use avalanche_endings::{Prober, Tables, Value};
use avalanche_engine::Score;
use avalanche_rules::{Game, GameResult, Turn};

const WIN_SCORE: i32 = 1_350;

pub struct Adjudicator(Prober);

impl Adjudicator {
    pub fn new(tables: &Tables) -> Adjudicator {
        Adjudicator(Prober::new(tables.clone()))
    }

    /// A game that `is_played_out` goes on however lopsided it gets, so that the policy also learns to mate.
    pub fn result(
        &mut self,
        game: &Game,
        turns: &[(Turn, Option<Score>)],
        is_played_out: bool,
    ) -> Option<GameResult> {
        let position = game.position();
        let may_be_known = !turns.is_empty() && position.castling_rooks().is_empty();
        match may_be_known.then(|| self.0.value(position).ok()).flatten() {
            Some(Value::Draw) if !is_played_out => Some(GameResult::Draw),
            Some(value) if value.beats_the_clock(position) => {
                let winner =
                    if value > Value::Draw { position.side_to_move() } else { !position.side_to_move() };
                (!is_played_out).then_some(GameResult::win_for(winner))
            }
            _ => by_scores(game, turns, is_played_out),
        }
    }
}

fn by_scores(game: &Game, turns: &[(Turn, Option<Score>)], is_played_out: bool) -> Option<GameResult> {
    let mover = !game.position().side_to_move();
    let for_mover = |back: usize| {
        let score = turns.iter().rev().nth(back)?.1?;
        Some(if back.is_multiple_of(2) { score } else { -score })
    };
    // Each player has a say, so that one who overrates their game gains nothing by it.
    let last = |turns: usize, holds: &dyn Fn(Score) -> bool| {
        (0..turns).all(|back| for_mover(back).is_some_and(holds))
    };
    let is_within = |turns: usize, most: i32| {
        last(turns, &|score| (Score::Centipawns(-most)..=Score::Centipawns(most)).contains(&score))
    };
    let (won, quiet_turns) = (Score::Centipawns(WIN_SCORE), game.position().halfmove_clock());
    let winner = |turns: usize| {
        let is_ahead = [last(turns, &|score| score >= won), last(turns, &|score| score <= -won)];
        [mover, !mover].into_iter().zip(is_ahead).find_map(|(side, is_ahead)| is_ahead.then_some(side))
    };
    let is_proved = (0..2).any(|back| matches!(for_mover(back), Some(Score::WinIn(_) | Score::LossIn(_))));
    // A long shuffle is cut short, and goes to whoever is far ahead.
    let is_shuffle = quiet_turns >= 24;
    if (is_shuffle || !is_played_out)
        && let Some(side) = winner(if is_shuffle || is_proved { 2 } else { 4 })
    {
        return Some(GameResult::win_for(side));
    }
    (quiet_turns >= 8 && is_within(4, 70)
        || is_shuffle && is_within(2, 350)
        || quiet_turns >= 60 && is_within(2, WIN_SCORE))
    .then_some(GameResult::Draw)
}

#[test]
fn one_players_claim_decides_nothing() {
    let after = |scores: [Score; 2]| {
        let mut game = Game::new(Default::default());
        game.play_line("e4/a6 e5/a3").unwrap();
        by_scores(&game, &[0, 1].map(|ply| (game.turns()[ply], Some(scores[ply]))), false)
    };
    let (level, lost) = (Score::Centipawns(0), Score::Centipawns(-WIN_SCORE));
    assert_eq!(after([level, Score::WinIn(9)]), None);
    assert_eq!(after([Score::WinIn(9), level]), None);
    assert_eq!(after([Score::WinIn(9), Score::WinIn(9)]), None);
    assert_eq!(after([-lost, lost]), None);
    assert_eq!(after([lost, Score::WinIn(9)]), Some(GameResult::BlackWins));
    assert_eq!(after([Score::WinIn(9), Score::LossIn(8)]), Some(GameResult::WhiteWins));
}

#[test]
fn the_tables_overrule_the_scores() {
    use avalanche_endings::build::Plan;
    use avalanche_rules::{Position, Variant};

    let folder = tempfile::tempdir().unwrap();
    Plan::new(folder.path(), &["KRvK".parse().unwrap()], 1).unwrap().run(drop).unwrap();
    let mut adjudicator = Adjudicator::new(&Tables::open(folder.path()).unwrap());
    let mut after = |fen: &str, turn: &str, score, is_played_out| {
        let mut game = Game::new(Position::from_fen(fen, Variant::STANDARD).unwrap());
        game.play_line(turn).unwrap();
        adjudicator.result(&game, &[(game.turns()[0], Some(score))], is_played_out)
    };
    let (rook, level) = ("8/8/8/3k4/8/8/7R/K7 w - -", Score::Centipawns(0));
    assert_eq!(after(rook, "Rh4", level, false), Some(GameResult::WhiteWins));
    assert_eq!(after(&format!("{rook} 30 40"), "Rh4", level, true), None);
    assert_eq!(after(&format!("{rook} 90 90"), "Rh4", level, false), None);
    assert_eq!(after("8/8/8/3k4/7R/8/8/K7 w", "Rd4+", Score::WinIn(9), false), Some(GameResult::Draw));
    assert_eq!(after("8/8/8/3k4/8/8/7Q/K7 w", "Qh4", level, false), None);
}
