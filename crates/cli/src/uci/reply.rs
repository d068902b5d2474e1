//! The lines that the engine sends.

use std::{
    fmt::Display,
    io::{self, Write},
};

use avalanche_engine::{Chances, Elo, Level, MAX_HASH_MB, MAX_LINES, MAX_THREADS, Report, Score};
use avalanche_rules::{Game, Position, Turn, Variant};

use super::parse::{EMPTY, MAX_OVERHEAD_MS, Options};
use crate::{output, position, search};

/// Sends whole lines in one write, so that those of two threads never mix.
pub fn send(lines: impl Display) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(format!("{lines}\n").as_bytes())?;
    out.flush()
}

pub fn refusal(cause: impl Display) -> io::Result<()> {
    send(format_args!("info string error: {}", output::safe(cause)))
}

pub fn id_and_options(defaults: &Options) -> io::Result<()> {
    let variants: String = Variant::all().map(|variant| format!(" var {variant}")).collect();
    let Options { variant, threads, multi_pv, overhead, show_wdl, own_book, analyse_mode, .. } = defaults;
    let Options { level, limit_strength, elo, .. } = defaults;
    send(format_args!(
        "id name Avalanche Chess {version}\n\
         id author the Avalanche Chess developers\n\
         option name UCI_Variant type combo default {variant}{variants}\n\
         option name Threads type spin default {threads} min 1 max {MAX_THREADS}\n\
         option name Hash type spin default {hash} min 1 max {MAX_HASH_MB}\n\
         option name Clear Hash type button\n\
         option name MultiPV type spin default {multi_pv} min 1 max {MAX_LINES}\n\
         option name Ponder type check default false\n\
         option name Move Overhead type spin default {overhead} min 0 max {MAX_OVERHEAD_MS}\n\
         option name Skill Level type spin default {level} min 1 max {full}\n\
         option name UCI_LimitStrength type check default {limit_strength}\n\
         option name UCI_Elo type spin default {elo} min {weakest} max {strongest}\n\
         option name EvalFile type string default {EMPTY}\n\
         option name EndingsPath type string default {EMPTY}\n\
         option name UCI_ShowWDL type check default {show_wdl}\n\
         option name OwnBook type check default {own_book}\n\
         option name UCI_AnalyseMode type check default {analyse_mode}\n\
         uciok",
        version = env!("CARGO_PKG_VERSION"),
        hash = search::DEFAULT_HASH_MB,
        overhead = overhead.as_millis(),
        level = level.get(),
        full = Level::FULL.get(),
        weakest = Elo::MIN,
        strongest = Elo::MAX,
    ))
}

/// One `info` for each line of the report.
/// `wdl_in` is the position searched, where its chances are wanted.
pub fn info(report: &Report, wdl_in: Option<&Position>) -> io::Result<()> {
    let Report { depth, selective_depth, nodes, hash_full, .. } = report;
    let (speed, time) = (search::per_second(*nodes, report.elapsed), report.elapsed.as_millis());
    let hits = if report.table_hits > 0 { format!(" tbhits {}", report.table_hits) } else { String::new() };
    (1..).zip(&report.lines).try_for_each(|(rank, line): (usize, _)| {
        let wdl = match wdl_in {
            Some(_) if report.is_exact && line.score == Score::Centipawns(0) => " wdl 0 1000 0".into(),
            Some(position) => wdl(line.score.chances(position)),
            None => String::new(),
        };
        let turns: String = line.turns.iter().map(|turn| format!(" {turn}")).collect();
        send(format_args!(
            "info depth {depth} seldepth {selective_depth} multipv {rank} score {}{wdl} nodes {nodes} \
             nps {speed} hashfull {hash_full}{hits} time {time} pv{turns}",
            score(line.score)
        ))
    })
}

fn score(score: Score) -> String {
    match score {
        Score::Centipawns(centipawns) => format!("cp {centipawns}"),
        Score::WinIn(moves) => format!("mate {moves}"),
        Score::LossIn(moves) => format!("mate {}", -i64::from(moves)),
    }
}

/// Thousandths that sum to 1000.
fn wdl(chances: Chances) -> String {
    let win = ((chances.win * 1000.0).round() as u32).min(1000);
    let loss = ((chances.loss * 1000.0).round() as u32).min(1000 - win);
    format!(" wdl {win} {} {loss}", 1000 - win - loss)
}

pub fn bestmove(game: &Game, report: &Report) -> io::Result<()> {
    match report.lines.first().map(|line| line.turns.as_slice()).unwrap_or_default() {
        [best, reply, ..] => send(format_args!("bestmove {best} ponder {reply}")),
        [best] => send(format_args!("bestmove {best}")),
        [] => {
            let score = match game.outcome().and_then(|outcome| outcome.result().winner()) {
                None => " score cp 0",
                // UCI has no score for a game that the side to move has already won.
                Some(winner) if winner == game.position().side_to_move() => "",
                Some(_) => " score mate 0",
            };
            send(format_args!("info string {}\ninfo depth 0{score}\nbestmove 0000", position::state(game)))
        }
    }
}

pub fn book_turn(turn: Turn) -> io::Result<()> {
    send(format_args!("info string from the book\nbestmove {turn}"))
}

pub fn perft(divided: &[(Turn, u64)], total: u64) -> io::Result<()> {
    let lines: String = divided.iter().map(|(turn, count)| format!("{turn}: {count}\n")).collect();
    send(format_args!("{lines}\nNodes searched: {total}"))
}
