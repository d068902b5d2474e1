//! What a match has come to so far, and its games as PGN.

use std::{
    fs::File,
    io::{Write, stdout},
    time::Duration,
};

use anyhow::{Context, Result};
use avalanche_records::Record;
use avalanche_rules::Color;

use crate::{
    progress::Progress,
    referee::{self, Ending, Played},
    statistics::{Pentanomial, Sprt},
};

#[derive(Default)]
pub struct Standings {
    pub results: Pentanomial,
    pub verdict: Option<bool>,
    /// For the first player and the second.
    lost_on_time: [u64; 2],
    forfeits: [u64; 2],
    thinking: [Duration; 2],
    turns: [usize; 2],
    pgn: Option<File>,
}

impl Standings {
    pub fn new(pgn: Option<File>) -> Standings {
        Standings { pgn, ..Standings::default() }
    }

    pub fn add(
        &mut self,
        pair: &[Played; 2],
        names: &[String; 2],
        round: u64,
        progress: &Progress,
    ) -> Result<()> {
        self.results.add_pair(referee::half_points(pair));
        for (game, played) in pair.iter().enumerate() {
            let player = |color: Color| color.index() ^ game;
            for (color, times) in Color::ALL.into_iter().zip(&played.times) {
                self.thinking[player(color)] += times.iter().sum::<Duration>();
                self.turns[player(color)] += times.len();
            }
            let mut record = Record::from(&played.game);
            let termination = match &played.ending {
                Ending::OnTheBoard => "normal",
                Ending::Adjudicated => "adjudication",
                Ending::Time(color) => {
                    self.lost_on_time[player(*color)] += 1;
                    "time forfeit"
                }
                Ending::Forfeit(color, cause) => {
                    self.forfeits[player(*color)] += 1;
                    let cause = format!("{} forfeits: {cause}", names[player(*color)]);
                    progress.note(&format!("game {round}.{}: {cause}", game + 1));
                    let end = record.end();
                    record[end].set_comment(&cause);
                    "rules infraction"
                }
            };
            let Some(file) = &mut self.pgn else { continue };
            record.set_result(Some(played.result));
            let round = format!("{round}.{}", game + 1);
            let [white, black] = Color::ALL.map(|color| names[player(color)].as_str());
            for (name, value) in
                [("Round", round.as_str()), ("White", white), ("Black", black), ("Termination", termination)]
            {
                record.tags_mut().set(name, value)?;
            }
            file.write_all(format!("{record}\n").as_bytes()).context("cannot write the games")?;
        }
        Ok(())
    }

    pub fn print(&self, sprt: Option<Sprt>) -> Result<()> {
        let (mut out, Standings { lost_on_time: late, forfeits, .. }) = (stdout(), self);
        writeln!(
            out,
            "first/second: lost on time {}/{}, forfeited {}/{}",
            late[0], late[1], forfeits[0], forfeits[1]
        )?;
        let [first_ms, second_ms] = [0, 1]
            .map(|player| self.thinking[player].as_secs_f64() * 1000.0 / self.turns[player].max(1) as f64);
        writeln!(out, "mean time a turn {first_ms:.1}/{second_ms:.1} ms")?;
        if let Some(sprt) = sprt {
            let verdict = self.verdict.map_or("undecided", |passed| if passed { "passed" } else { "failed" });
            let llr = sprt.llr(&self.results);
            writeln!(out, "sequential test {verdict}: SPRT log-likelihood ratio {llr:.2}")?;
        }
        Ok(writeln!(out, "{}", self.results)?)
    }
}
