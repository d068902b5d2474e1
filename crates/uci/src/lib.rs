//! Drives another program by UCI, for matches and for a bot. Nothing here is promised.

#![doc(hidden)]

use std::{
    env, fmt,
    io::{BufRead, BufReader, Read, Write},
    process::{Child, ChildStdin, Command, Stdio},
    str::FromStr,
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use avalanche_engine::Score;
use avalanche_rules::{Game, Turn, Variant};

const MAX_LINE_BYTES: u64 = 1 << 16;

/// A command that speaks UCI, and the options that it is given when it starts.
#[derive(Clone)]
pub struct Program {
    words: Vec<String>,
    pub options: Vec<Setting>,
}

/// A UCI option and its value. It parses from `NAME=VALUE`.
#[derive(Clone)]
pub struct Setting {
    name: String,
    value: String,
}

impl Setting {
    pub fn new(name: &str, value: impl ToString) -> Setting {
        Setting { name: name.into(), value: value.to_string() }
    }
}

impl FromStr for Setting {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Setting, Self::Err> {
        let (name, value) =
            text.split_once('=').filter(|_| !text.contains('\n')).ok_or("write NAME=VALUE, as in Hash=64")?;
        Ok(Setting::new(name.trim(), value.trim()))
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.name, self.value)
    }
}

impl Program {
    /// Splits the command into words as a shell would.
    pub fn of_command(command: &str) -> Result<Program> {
        // On Windows a backslash belongs to a path, and escapes nothing.
        let escaped = if cfg!(windows) { command.replace('\\', "/") } else { command.into() };
        let words = shlex::split(&escaped).filter(|words| !words.is_empty());
        let words =
            words.with_context(|| format!("the command {command:?} is empty, or has an open quote"))?;
        Ok(Program { words, options: Vec::new() })
    }

    /// The running program's own `uci` command.
    pub fn own() -> Result<Program> {
        let path = env::current_exe()?.to_str().context("this program's path is not Unicode")?.into();
        Ok(Program { words: vec![path, "uci".into()], options: Vec::new() })
    }

    /// Fails unless it starts, speaks UCI and takes its options. It may take `patience` beyond any time that it is given.
    pub fn start(&self, patience: Duration) -> Result<Process> {
        let mut process = Process::start(&self.words, patience)?;
        for Setting { name, value } in &self.options {
            ensure!(process.has_option(name), "{:?} has no option {name:?}", self.words.join(" "));
            process.set_option(name, value)?;
        }
        Ok(process)
    }
}

/// It is killed when dropped. After an error it may be out of step, so start another.
pub struct Process {
    child: Child,
    input: ChildStdin,
    lines: Receiver<String>,
    /// How long it may take beyond the time that it is given.
    patience: Duration,
    options: Vec<String>,
}

impl Process {
    fn start(command: &[String], patience: Duration) -> Result<Process> {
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
        let (mut process, mut options) =
            (Process { child, input, lines, patience, options: Vec::new() }, Vec::new());
        let note_option = |line: &str| {
            let name = line.strip_prefix("option name ").and_then(|rest| rest.split(" type ").next());
            options.extend(name.map(String::from));
        };
        (process.ask("uci", "uciok", Duration::ZERO, note_option)).with_context(|| {
            format!("{:?} does not speak UCI, or does not flush its output", command.join(" "))
        })?;
        process.options = options;
        Ok(process)
    }

    pub fn has_variants(&self) -> bool {
        self.has_option("UCI_Variant")
    }

    fn has_option(&self, name: &str) -> bool {
        self.options.iter().any(|option| option.eq_ignore_ascii_case(name))
    }

    /// Fails if the program answers as ours does to a bad value.
    fn set_option(&mut self, name: &str, value: &str) -> Result<()> {
        let mut refusal = None;
        let note_error = |line: &str| {
            refusal = line.strip_prefix("info string error: ").map(String::from).or(refusal.take())
        };
        self.ask(
            &format!("setoption name {name} value {value}\nisready"),
            "readyok",
            Duration::ZERO,
            note_error,
        )?;
        refusal.map_or(Ok(()), |cause| Err(anyhow!("{}", cause.trim())))
    }

    pub fn new_game(&mut self, variant: Variant) -> Result<()> {
        ensure!(
            variant == Variant::STANDARD || self.has_variants(),
            "it has no option UCI_Variant, so it plays only standard"
        );
        let lines = format!("setoption name UCI_Variant value {variant}\nucinewgame\nisready");
        self.ask(&lines, "readyok", Duration::ZERO, |_| {}).map(drop)
    }

    /// Its turn and its last score. `limit` follows `go`, and lets it think for at most `time`.
    pub fn think(&mut self, game: &Game, limit: &str, time: Duration) -> Result<(Turn, Option<Score>)> {
        let turns: String = game.turns().iter().map(|turn| format!(" {turn}")).collect();
        let (moves, mut score) = (if turns.is_empty() { "" } else { " moves" }, None);
        let lines = format!("position fen {}{moves}{turns}\ngo {limit}", game.start().fen());
        let text = self.ask(&lines, "bestmove", time, |line| score = score_of(line).or(score))?;
        Ok((game.position().parse_turn(&text).context("its turn was illegal")?, score))
    }

    /// The second word of the first line that begins with `answer`. Those before it go to `hear`.
    fn ask(
        &mut self,
        lines: &str,
        answer: &str,
        time: Duration,
        mut hear: impl FnMut(&str),
    ) -> Result<String> {
        self.input.write_all(format!("{lines}\n").as_bytes()).map_err(|_| anyhow!("it quit"))?;
        let time = time + self.patience;
        let deadline = Instant::now() + time;
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            match self.lines.recv_timeout(left) {
                Ok(line) if line.split_whitespace().next() == Some(answer) => {
                    return Ok(line.split_whitespace().nth(1).unwrap_or_default().into());
                }
                Ok(line) => hear(&line),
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
