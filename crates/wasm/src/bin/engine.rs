//! Searches, records, the book, the endgame tables and the puzzles.

use std::cell::RefCell;

use avalanche_app::{
    Context, Error, Result, Task,
    archive::{NameSearch, searchable},
    local::{self, LocalEntry, SavedGame},
    position::read_variant,
    puzzles::{self, PuzzleResult},
    study::{self, LinesQuery, ProblemQuery, ReadQuery, RetryQuery, Sketch, SolveQuery, StudiedLine},
    view,
};
use avalanche_bulletin::Bulletin;
use avalanche_endings::{Material, Tables};
use avalanche_engine::{
    Control, Engine,
    raw::{self, bench},
};
use avalanche_study::raw::book;
use avalanche_wasm::{is_stopped, new_id, now, reply, report, seed, unknown, with};
use avalanche_web::Diagram;
use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

type Results = Vec<PuzzleResult>;

thread_local! {
    /// Made by the first search, so that a worker which never searches stays small.
    static ENGINE: RefCell<Engine> = RefCell::default();
    static TABLES: RefCell<Tables> = RefCell::default();
}

fn run<T>(task: Task<T>, report: &dyn Fn(T)) -> Result<T> {
    let control = &Control::polling(is_stopped);
    ENGINE.with_borrow_mut(|engine| {
        raw::set_endings(engine, TABLES.with_borrow(Tables::clone));
        task(Context { engine, control, seed: seed().into(), now: &now, report })
    })
}

fn think<T: Serialize>(task: Task<T>) -> Result<T> {
    run(task, &report)
}

/// Reads the file that comes with each operation on the puzzles or the book.
fn install(operation: &str, file: &[u8]) -> Result<()> {
    match operation {
        "nextPuzzle" | "puzzle" | "puzzleProgress" | "puzzleThemes" | "askPuzzle" | "restoredPuzzles" => {
            puzzles::install(&String::from_utf8_lossy(file))
                .map_err(|error| Error::invalid(format_args!("the puzzles are damaged: {error}")))
        }
        "book" => book::install(file).then_some(()).ok_or_else(|| Error::invalid("the book is damaged")),
        // Until it has the book, the engine searches.
        "enginesTurn" => {
            book::install(file);
            Ok(())
        }
        _ => Ok(()),
    }
}

/// Does one operation. `file` is for those that read one.
#[wasm_bindgen]
pub fn call(operation: &str, json: &str, file: &[u8]) -> String {
    if let Err(error) = install(operation, file) {
        return reply(Err(error));
    }
    reply(match operation {
        "enginesTurn" => with(json, |(game,): (SavedGame,)| think(game.engines_turn(now())?)),
        "hint" => with(json, |(game, begun): (SavedGame, _)| think(game.hint(&begun, now())?)),

        "recordEntry" => with(json, |(id, pgn, edit): (Option<String>, String, _)| {
            LocalEntry::of_pgn(&id.unwrap_or_else(new_id), &pgn, edit, now())
        }),
        "import" => with(json, |(listed,): (Vec<_>,)| local::import(file, &listed, new_id, report, now())),
        "matching" => with(json, |(typed, players): (String, Vec<[String; 2]>)| {
            let search = NameSearch::new(&typed);
            let matches = |names: &[String; 2]| names.iter().any(|name| search.matches(&searchable(name)));
            Ok(players.iter().map(matches).collect::<Vec<_>>())
        }),

        "nextPuzzle" => {
            with(json, |(request, results): (_, Results)| puzzles::next(&request, &results, seed().into()))
        }
        "puzzle" => with(json, |(id, results): (String, Results)| {
            Ok(puzzles::describe(puzzles::find(&id)?, &results))
        }),
        "puzzleProgress" => with(json, |(results,): (Results,)| Ok(puzzles::progress(&results))),
        "puzzleThemes" => with(json, |(results,): (Results,)| Ok(puzzles::themes(&results))),
        "askPuzzle" => with(json, |(id, ask, turns, mut results): (String, _, _, Results)| {
            let puzzle = puzzles::find(&id)?;
            let proved = run(puzzles::attempt(puzzle, ask, turns)?, &drop)?;
            let new =
                proved.attempted.and_then(|attempted| puzzles::result_after(&results, puzzle, attempted));
            if let Some(new) = &new {
                puzzles::add(&mut results, new.clone());
            }
            Ok((proved.answer(puzzle, &results), new.map(|_| results)))
        }),
        "restoredPuzzles" => {
            with(json, |(results, backup): (Results, Results)| Ok(puzzles::restored(&results, &backup)))
        }

        "expand" => with(json, |(sketch,): (Sketch,)| Ok(view::tree_of(&sketch.record()?))),
        "writePgn" => with(json, |(sketch,): (Sketch,)| Ok(sketch.record()?.to_string())),
        "readFile" => with(json, |(query,): (ReadQuery,)| {
            study::read(file, read_variant(query.variant.as_deref())?, query.pick)
        }),
        "diagram" => with(json, |(query,)| {
            let (game, bottom) = study::diagram(query)?;
            Ok(Diagram::of_game(&game).seen_by(bottom).to_string())
        }),
        "bulletin" => with(json, |(query,): (study::BulletinQuery,)| {
            let pieces = query.pieces.as_deref().map(str::parse).transpose().map_err(Error::invalid)?;
            Bulletin::new(vec![query.sketch.record()?], pieces.unwrap_or_default())
                .html()
                .map_err(Error::invalid)
        }),
        "book" => with(json, |(line,): (StudiedLine,)| Ok(study::book(&line.play()?))),
        "endings" => with(json, |(line,): (StudiedLine,)| {
            Ok(study::endings(&line.play()?, TABLES.with_borrow(Tables::clone)))
        }),
        "smallEnding" => with(json, |(line,): (StudiedLine,)| Ok(study::small_ending(&line.play()?))),
        "tablesFor" => with(json, |(line, is_whole): (StudiedLine, bool)| {
            let game = line.play()?;
            Ok(study::tables_for(if is_whole {
                game.positions()
            } else {
                std::slice::from_ref(game.position())
            }))
        }),
        "tablesForGame" => with(json, |(game, is_hint): (SavedGame, bool)| game.tables(is_hint)),
        "keepTables" => with(json, |(names,): (Vec<String>,)| {
            TABLES.with_borrow_mut(|tables| tables.retain(|material| names.contains(&material.to_string())));
            Ok(())
        }),
        "addTable" => with(json, |(name,): (String,)| {
            let material = name.parse::<Material>().map_err(Error::invalid)?;
            TABLES.with_borrow_mut(|tables| tables.add(material, file)).map_err(Error::invalid)
        }),
        "lines" => with(json, |(query,): (LinesQuery,)| think(study::lines(&query, query.line.play()?)?)),
        "solve" => with(json, |(query,): (SolveQuery,)| think(study::solve(&query, query.line.play()?)?)),
        "problem" => {
            with(json, |(query,): (ProblemQuery,)| think(study::problem(&query, query.line.play()?)?))
        }
        "retry" => with(json, |(query,): (RetryQuery,)| {
            study::retry(&query, query.line.play()?)?.map_or(Ok(study::SOLVED), think)
        }),
        "reviewStage" => with(json, |(query, found): (_, Vec<_>)| study::review_stage(&query, &found)),
        "reviewSearch" => {
            with(json, |(line, search): (StudiedLine, _)| think(study::review_search(&search, line.play()?)?))
        }
        "bench" => with(json, |(depth,): (Option<u32>,)| {
            let summary = bench::run(1, depth.unwrap_or(bench::DEPTH));
            Ok((summary.nodes, summary.elapsed.as_secs_f64()))
        }),
        _ => unknown(operation),
    })
}

fn main() {}
