//! What the endgame tables say of a position and of each of its turns.

use std::collections::BTreeSet;

use avalanche_endings::{Material, Prober, Tables, USUAL_MEN, Unknown, Value, build::three_men, needed_by};
use avalanche_rules::{Game, Position, Turn};

use crate::view::{self, Played};

unit_enums! {
    pub enum TableOutcome {
        Win,
        Draw,
        Loss,
    }
}

answers! {
    /// For the side to move.
    pub struct TableResult {
        pub outcome: TableOutcome,
        /// The winner's moves. Null for a draw.
        pub moves: Option<u16>,
        /// Whether the fifty-move rule may end the game first.
        pub is_long: bool,
    }

    pub struct TableRow {
        pub played: Played,
        pub result: TableResult,
    }

    #[serde(tag = "type", rename_all = "kebab-case")]
    pub enum TableAnswer {
        /// The best turn comes first. `toughest` is the best one that leaves the most ways to go wrong.
        Known { result: TableResult, rows: Vec<TableRow>, toughest: Option<String>, ignores_castling: bool },
        /// `is_usual` says whether the table is of the set that the app makes, and `refusal` what is wrong with its file.
        Lacking { material: String, is_usual: bool, refusal: Option<String> },
        /// The game is over, or has too many men.
        None,
    }

    /// How far the set that the app makes has come.
    pub struct TableSet {
        pub made: usize,
        pub all: usize,
        /// Only on the server's own computer.
        pub may_make: bool,
        /// While the set is being made.
        pub percent: Option<u8>,
        /// Why the making last stopped short.
        pub failure: Option<String>,
    }
}

/// `judged` is the value of `position`, which may be one turn on.
fn result(value: Value, judged: Value, position: &Position) -> TableResult {
    let outcome = match value {
        Value::Win(_) => TableOutcome::Win,
        Value::Draw => TableOutcome::Draw,
        Value::Loss(_) => TableOutcome::Loss,
    };
    let is_long = value.distance().is_some_and(|moves| moves > 0) && !judged.beats_the_clock(position);
    TableResult { outcome, moves: value.distance(), is_long }
}

pub fn endings(game: &Game, tables: Tables) -> TableAnswer {
    let position = game.position();
    let mut prober = Prober::new(tables);
    let probe = match game.outcome().is_none().then(|| prober.probe(position)) {
        Some(Ok(probe)) => probe,
        Some(Err(Unknown::Missing(material))) => return lacking(material, None),
        // Where the file is, is the host's business.
        Some(Err(Unknown::Refused(refusal))) => {
            return lacking(refusal.material, Some(refusal.fault.to_string()));
        }
        Some(Err(Unknown::TooManyMen)) | None => return TableAnswer::None,
    };
    let rows = probe.turns.iter().map(|&(turn, value)| {
        let next = position.play(turn).unwrap_or(*position);
        TableRow { played: view::played(position, turn), result: result(value, value.carried_on(), &next) }
    });
    let rows: Vec<TableRow> = rows.collect();
    let mut result = result(probe.value, probe.value, position);
    // A winner needs only one turn that resets the clock in time.
    result.is_long &= !rows.iter().any(|row| row.result.outcome == TableOutcome::Win && !row.result.is_long);
    let toughest =
        probe.best().min_by_key(|&turn| ways_on(&mut prober, position, turn)).map(|turn| turn.to_string());
    TableAnswer::Known { result, rows, toughest, ignores_castling: position.castling_rooks().any() }
}

/// The same from the tables of three men, which are always at hand.
pub fn small_ending(game: &Game) -> TableAnswer {
    endings(game, three_men())
}

/// How many replies to a turn are as good as the best. An end of the game gives no chance to go wrong.
fn ways_on(prober: &mut Prober, position: &Position, turn: Turn) -> usize {
    let next = position.play(turn).ok().filter(|next| next.outcome().is_none());
    next.and_then(|next| prober.probe(&next).ok()).map_or(usize::MAX, |probe| probe.best().count())
}

fn lacking(material: Material, refusal: Option<String>) -> TableAnswer {
    TableAnswer::Lacking { material: material.to_string(), is_usual: material.men() <= USUAL_MEN, refusal }
}

/// The names of the tables that hold these positions and those one turn on, and of the tiny ones in which their wins end.
pub fn tables_for(positions: &[Position]) -> BTreeSet<String> {
    let near: Vec<Material> = positions.iter().flat_map(needed_by).collect();
    let tiny = Material::with_needs(&near).into_iter().filter(|material| material.men() < USUAL_MEN);
    tiny.chain(near).map(|material| material.to_string()).collect()
}
