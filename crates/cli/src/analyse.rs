//! `analyse`: the engine's best lines in one position.

use std::{io::Write, time::Duration};

use anyhow::Result;
use avalanche_engine::{Control, Distinct, Limits, MAX_DEPTH, MAX_LINES, Report, Score};
use avalanche_rules::{Game, Position, notation::numbered_line};
use clap::{Args, value_parser};
use serde::Serialize;

use crate::{
    endings::{self, EngineTables},
    output, position,
    records::StudiedPosition,
    search,
};

const DEFAULT_TIME: Duration = Duration::from_secs(2);

/// Find the best turns in a position
#[derive(Args)]
#[command(after_help = "\
Scores are for the side to move: +1.00 expects 60% of the points, #3 wins in three moves, and #-2
loses in two. The search ends at the first limit that it reaches.

Examples:
  avalanche-chess analyse --moves \"1. e4/f6 Nh6/a3\"
  avalanche-chess analyse games.pgn --game 3 --at 12b
  avalanche-chess analyse --time 10s --lines 3 --distinct-moves --threads 4
  avalanche-chess analyse --fen \"4k3/7p/8/8/5p2/8/4K3/1N6 w\" --depth 8 --json")]
pub struct Analyse {
    /// Search for this long, as in 500ms, 2s or 1m [default: 2s, where no other limit is given]
    #[arg(long, value_parser = search::time)]
    time: Option<Duration>,

    /// Search this many turns deep
    #[arg(long, value_name = "N", value_parser = search::up_to::<u32>(MAX_DEPTH as usize))]
    depth: Option<u32>,

    /// Search this many nodes: positions between turns
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,

    /// Give this many lines, the best first
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = search::up_to::<usize>(MAX_LINES))]
    lines: usize,

    /// Give lines that differ in their move, not only in their push
    #[arg(long)]
    distinct_moves: bool,

    /// Search on this many threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = search::threads())]
    threads: usize,

    /// The size of the engine's table of positions
    #[arg(long, value_name = "MB", default_value_t = search::DEFAULT_HASH_MB, value_parser = search::megabytes())]
    hash: usize,

    #[command(flatten)]
    tables: EngineTables,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    position: StudiedPosition,
}

impl Analyse {
    pub fn run(self) -> Result<()> {
        let game = self.position.game()?;
        let tables = self.tables.open()?;
        let mut engine = search::engine(self.threads, self.hash, &tables)?;
        let report = engine.search(&game, &self.limits(), &Control::new(), |report| {
            if let Some(line) = report.lines.first() {
                let opening = numbered_line(game.position(), &line.turns[..line.turns.len().min(4)]);
                let (depth, score) = (report.depth, line.score.to_string());
                output::progress(format_args!(
                    "depth {depth:>2} {score:>7}  {}",
                    opening.unwrap_or_default()
                ));
            }
        });
        endings::warn_of_refused(&tables);
        if !self.json {
            return write_text(&game, &report);
        }
        if game.outcome().is_some() {
            output::note(position::state(&game));
        }
        let json = serde_json::to_string(&Analysis::new(game.position(), &report)?)?;
        Ok(writeln!(output::stdout(), "{json}")?)
    }

    fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        limits.time = self.time.or((self.depth.is_none() && self.nodes.is_none()).then_some(DEFAULT_TIME));
        limits.depth = self.depth;
        limits.nodes = self.nodes;
        limits.lines = self.lines;
        limits.distinct = if self.distinct_moves { Distinct::Moves } else { Distinct::Turns };
        limits
    }
}

fn write_text(game: &Game, report: &Report) -> Result<()> {
    let (mut out, position) = (output::stdout(), game.position());
    let Some(best) = report.best() else { return Ok(writeln!(out, "{}", position::state(game))?) };
    let (Report { depth, nodes, .. }, seconds) = (report, report.elapsed.as_secs_f64());
    let source = if report.is_exact {
        "from the endgame tables".into()
    } else {
        format!("at depth {depth} ({nodes} nodes in {seconds:.2} s)")
    };
    writeln!(out, "Scores for {}, {source}:", position.side_to_move())?;
    for line in &report.lines {
        writeln!(out, "{:>7}  {}", line.score.to_string(), numbered_line(position, &line.turns)?)?;
    }
    Ok(writeln!(out, "Best: {} ({best})", position.write_turn(best)?)?)
}

#[derive(Serialize)]
struct Analysis {
    variant: String,
    fen: String,
    best: Option<String>,
    depth: u32,
    nodes: u64,
    time_ms: u128,
    lines: Vec<AnalysedLine>,
}

#[derive(Serialize)]
struct AnalysedLine {
    score: JsonScore,
    turns: Vec<String>,
    written: String,
}

/// A win and a loss have a key each, since either may be in zero moves.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum JsonScore {
    Cp(i32),
    WinIn(u32),
    LossIn(u32),
}

impl Analysis {
    fn new(position: &Position, report: &Report) -> Result<Analysis> {
        let lines = report.lines.iter().map(|line| {
            Ok(AnalysedLine {
                score: match line.score {
                    Score::Centipawns(centipawns) => JsonScore::Cp(centipawns),
                    Score::WinIn(moves) => JsonScore::WinIn(moves),
                    Score::LossIn(moves) => JsonScore::LossIn(moves),
                },
                turns: line.turns.iter().map(ToString::to_string).collect(),
                written: numbered_line(position, &line.turns)?,
            })
        });
        Ok(Analysis {
            variant: position.variant().to_string(),
            fen: position.fen(),
            best: report.best().map(|turn| turn.to_string()),
            depth: report.depth,
            nodes: report.nodes,
            time_ms: report.elapsed.as_millis(),
            lines: lines.collect::<Result<_>>()?,
        })
    }
}
