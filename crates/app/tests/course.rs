//! Every task of the page's course, and every answer that it accepts or refuses.

use std::{fs, path::Path};

use avalanche_app::study::book;
use avalanche_endings::{Prober, Value, build::three_men};
use avalanche_engine::{
    Control, Engine, Limits,
    raw::prover::{ProofTable, Prover},
};
use avalanche_rules::{Game, Position, Reason, Turn, Variant};
use serde::Deserialize;

const NODES: u64 = 60_000;
/// In expected points: how far the worst accepted turn must be above the best refused one.
const CLEARLY_BETTER: f64 = 0.1;

#[derive(Deserialize)]
struct Part {
    lessons: Vec<Lesson>,
}

#[derive(Deserialize)]
struct Lesson {
    slug: String,
    tasks: Vec<Task>,
}

#[derive(Deserialize)]
struct Task {
    fen: Option<String>,
    solution: Option<String>,
    #[serde(default)]
    accepts: Vec<String>,
    reply: Option<String>,
    check: Option<String>,
    until: Option<String>,
}

fn lessons() -> Vec<Lesson> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../web/page/src/learn/course");
    let read = |path| serde_json::from_slice::<Part>(&fs::read(path).unwrap()).unwrap().lessons;
    fs::read_dir(folder).unwrap().flat_map(|entry| read(entry.unwrap().path())).collect()
}

fn ends_by(position: &Position, turn: Turn, reason: Reason) -> bool {
    position.play(turn).unwrap().outcome().is_some_and(|outcome| outcome.reason() == reason)
}

impl Task {
    /// As the page judges a turn.
    fn is_accepted(&self, position: &Position, turn: Turn) -> bool {
        let text = turn.to_string();
        self.solution.as_ref() == Some(&text)
            || self.accepts.iter().any(|part| text.contains(part))
            || self.check.as_deref() == Some("mate") && ends_by(position, turn, Reason::Checkmate)
    }

    /// What is wrong with a task of one turn.
    fn flaw(&self, game: &Game) -> Option<String> {
        let (position, check) = (game.position(), self.check.as_deref().unwrap());
        let (accepted, refused): (Vec<Turn>, Vec<Turn>) =
            position.legal_turns().into_iter().partition(|&turn| self.is_accepted(position, turn));
        if let Some(part) =
            self.accepts.iter().find(|part| !accepted.iter().any(|turn| turn.to_string().contains(*part)))
        {
            return Some(format!("no turn has {part}"));
        }
        if check == "best" {
            let worst = accepted
                .iter()
                .map(|&turn| best_of(game, vec![turn]))
                .min_by(|one, other| one.0.total_cmp(&other.0))?;
            let rival = best_of(game, refused);
            return (worst.0 - rival.0 < CLEARLY_BETTER)
                .then(|| format!("{worst:?} is not clearly above {rival:?}"));
        }
        let (mut table, mut go_on) = (ProofTable::new(1 << 18), |_| false);
        let mut prover = Prover::new(&mut table, game, &mut go_on);
        let (name, moves) = check
            .rsplit_once('-')
            .and_then(|(name, moves)| Some((name, moves.parse().ok()?)))
            .unwrap_or((check, 0));
        let rows = book(&Game::new(*position)).rows;
        let mut is_right = |turn: Turn| match name {
            // The task names its turn, so it need only be legal.
            "as-told" => accepted.contains(&turn),
            "book" => rows.iter().any(|row| row.good && row.played.turn == turn.to_string()),
            "mate" => ends_by(position, turn, Reason::Checkmate),
            "self-check" => {
                ends_by(position, turn, Reason::SelfCheck)
                    && turn.mv().is_none_or(|mv| mv.from() != position.board().king(position.side_to_move()))
            }
            "no-push" => turn.push().is_none(),
            "capture" => turn.mv().is_some_and(|mv| position.captured(mv).is_some()),
            "win" => prover.wins(position, turn, moves).unwrap(),
            "survive" => {
                !position.loses_at_once(turn) && !prover.is_won(&position.play(turn).unwrap(), moves).unwrap()
            }
            _ => panic!("there is no check {check}"),
        };
        let right: Vec<Turn> = position.legal_turns().into_iter().filter(|&turn| is_right(turn)).collect();
        let listed = right.iter().map(Turn::to_string).collect::<Vec<_>>().join(" ");
        (right != accepted).then(|| format!("the right turns are {listed}"))
    }
}

/// The points that the best of these turns expects.
fn best_of(game: &Game, turns: Vec<Turn>) -> (f64, String) {
    let mut limits = Limits::default();
    (limits.nodes, limits.turns) = (Some(NODES), turns);
    let report = Engine::new().search(game, &limits, &Control::new(), |_| {});
    (report.score().unwrap().expected_points(), report.best().unwrap().to_string())
}

#[test]
fn a_task_accepts_the_turns_that_are_right_and_no_others() {
    let (lessons, mut flaws) = (lessons(), Vec::new());
    assert!(lessons.len() >= 25);
    for Lesson { slug, tasks } in &lessons {
        let mut game = Game::default();
        for task in tasks.iter().filter(|task| task.until.is_none()) {
            if let Some(fen) = &task.fen {
                game = Game::new(Position::from_fen(fen, Variant::STANDARD).unwrap());
            }
            flaws.extend(task.flaw(&game).map(|flaw| format!("{slug}: {flaw}")));
            let Some(reply) = &task.reply else {
                game.play_line(task.solution.as_ref().unwrap()).expect(slug);
                continue;
            };
            for turn in game
                .position()
                .legal_turns()
                .into_iter()
                .filter(|&turn| task.is_accepted(game.position(), turn))
            {
                game.position().play(turn).unwrap().parse_turn(reply).expect(slug);
            }
            game.play_line(&format!("{} {reply}", task.solution.as_ref().unwrap())).expect(slug);
        }
    }
    assert!(flaws.is_empty(), "{flaws:#?}");
}

#[test]
fn an_ending_to_play_out_has_its_result_and_a_way_to_go_wrong() {
    let (mut prober, mut endings) = (Prober::new(three_men()), 0);
    for Lesson { slug, tasks } in lessons() {
        for (task, until) in tasks.iter().filter_map(|task| Some((task, task.until.as_deref()?))) {
            let mut position = Position::from_fen(task.fen.as_ref().unwrap(), Variant::STANDARD).unwrap();
            let value = prober.value(&position).unwrap();
            assert!(
                if until == "draw" { value == Value::Draw } else { matches!(value, Value::Win(_)) },
                "{slug}"
            );
            let side = position.side_to_move();
            let can_go_wrong = (0..8).any(|_| {
                let probe = prober.probe(&position).unwrap();
                let is_worse =
                    |&(_, other): &(Turn, Value)| other.cmp(&Value::Draw) < probe.value.cmp(&Value::Draw);
                let has_slip = position.side_to_move() == side && probe.turns.iter().any(is_worse);
                position = position.play(probe.turns[0].0).unwrap();
                has_slip
            });
            assert!(can_go_wrong, "{slug}");
            endings += 1;
        }
    }
    assert!(endings >= 4);
}
