//! Another program as a player. One that fails is started afresh for the next game.

use std::{
    io::{BufRead, BufReader, Read, Write},
    process::{Child, ChildStdin, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow, bail};
use avalanche_engine::Score;
use avalanche_rules::{Turn, Variant};

use super::{
    player::{Player, Request},
    time_control::TimeControl,
};

const MAX_LINE_BYTES: u64 = 1 << 16;

struct Process {
    child: Child,
    input: ChildStdin,
    lines: Receiver<String>,
}

impl Process {
    fn start(command: &[String], timeout: Duration) -> Result<Process> {
        let spawned = Command::new(&command[0])
            .args(&command[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn();
        let mut child = spawned.with_context(|| format!("cannot start {:?}", command[0]))?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).context("it has no pipes")?;
        let (sender, lines) = mpsc::sync_channel(256);
        thread::spawn(move || {
            let (mut output, mut line) = (BufReader::new(output), Vec::new());
            while output.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line).is_ok_and(|read| read > 0)
                && sender.send(String::from_utf8_lossy(&line).into_owned()).is_ok()
            {
                line.clear();
            }
        });
        let mut process = Process { child, input, lines };
        process
            .ask("uci", "uciok", timeout)
            .with_context(|| format!("{:?} does not speak UCI", command[0]))?;
        Ok(process)
    }

    /// The second word of the first line that begins with `answer`, and the last score before it.
    fn ask(&mut self, lines: &str, answer: &str, time: Duration) -> Result<(String, Option<Score>)> {
        self.input.write_all(format!("{lines}\n").as_bytes()).map_err(|_| anyhow!("it quit"))?;
        let (deadline, mut score) = (Instant::now() + time, None);
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            match self.lines.recv_timeout(left) {
                Ok(line) if line.split_whitespace().next() == Some(answer) => {
                    return Ok((line.split_whitespace().nth(1).unwrap_or_default().into(), score));
                }
                Ok(line) => score = score_of(&line).or(score),
                Err(RecvTimeoutError::Disconnected) => bail!("it quit"),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        bail!("it sent no {answer} within {:.1} s", time.as_secs_f64())
    }
}

fn score_of(info: &str) -> Option<Score> {
    let mut words =
        info.strip_prefix("info ")?.split_whitespace().skip_while(|&word| word != "score").skip(1);
    match (words.next()?, words.next()?.parse::<i32>().ok()?) {
        ("cp", score) => Some(Score::Centipawns(score)),
        ("mate", moves @ 1..) => Some(Score::WinIn(moves.unsigned_abs())),
        ("mate", moves @ ..=-1) => Some(Score::LossIn(moves.unsigned_abs())),
        // Programs differ on who has won at `mate 0`.
        _ => None,
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub struct UciPlayer {
    command: Vec<String>,
    timeout: Duration,
    process: Option<Process>,
}

impl UciPlayer {
    pub fn start(command: &[String], timeout: Duration) -> Result<UciPlayer> {
        Ok(UciPlayer { command: command.to_vec(), timeout, process: Some(Process::start(command, timeout)?) })
    }

    fn ask(&mut self, lines: &str, answer: &str, time: Duration) -> Result<(String, Option<Score>)> {
        let mut process =
            self.process.take().map_or_else(|| Process::start(&self.command, self.timeout), Ok)?;
        let answer = process.ask(lines, answer, time + self.timeout)?;
        self.process = Some(process);
        Ok(answer)
    }
}

impl Player for UciPlayer {
    fn new_game(&mut self, variant: Variant, _: u64) -> Result<()> {
        let lines = format!("setoption name UCI_Variant value {variant}\nucinewgame\nisready");
        self.ask(&lines, "readyok", Duration::ZERO).map(drop)
    }

    fn think(&mut self, request: &Request) -> Result<(Turn, Option<Score>)> {
        let game = request.game;
        let (limit, time) = match request.tc {
            // No engine is slower than a node in 100 microseconds.
            TimeControl::Nodes(nodes) => (format!("nodes {nodes}"), Duration::from_millis(nodes / 10)),
            TimeControl::Time(time) => (format!("movetime {}", time.as_millis()), time),
            TimeControl::Clock { increment, .. } => {
                let ([white, black], increment) =
                    (request.clocks.map(|time| time.as_millis()), increment.as_millis());
                let own = request.clocks[game.position().side_to_move().index()];
                (format!("wtime {white} btime {black} winc {increment} binc {increment}"), own)
            }
        };
        let turns: String = game.turns().iter().map(|turn| format!(" {turn}")).collect();
        let moves = if turns.is_empty() { "" } else { " moves" };
        let (text, score) = self.ask(
            &format!("position fen {}{moves}{turns}\ngo {limit}", game.start().fen()),
            "bestmove",
            time,
        )?;
        Ok((game.position().parse_turn(&text).context("its turn was illegal")?, score))
    }
}

#[test]
fn a_score_is_read_from_an_info_line() {
    for (line, score) in [
        ("info depth 3 score cp -12 nodes 9", Some(Score::Centipawns(-12))),
        ("info score mate 2", Some(Score::WinIn(2))),
        ("info score mate -1 pv e2e4", Some(Score::LossIn(1))),
        ("info score mate 0", None),
        ("info string the score is good", None),
    ] {
        assert_eq!(score_of(line), score, "{line}");
    }
}
