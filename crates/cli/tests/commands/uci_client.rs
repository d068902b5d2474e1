use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
};

use crate::{PATIENCE, program};

/// A running `uci`, with which a test converses.
pub struct Client {
    child: Child,
    replies: Receiver<String>,
}

impl Client {
    pub fn start() -> Client {
        let mut child = program(&["uci"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (sender, replies) = mpsc::channel();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Client { child, replies }
    }

    /// Sends lines, and returns the replies up to and including the first that holds `until`.
    #[track_caller]
    pub fn ask(&mut self, lines: impl AsRef<[u8]>, until: &str) -> String {
        self.child.stdin.as_mut().unwrap().write_all(&[lines.as_ref(), b"\n"].concat()).unwrap();
        let mut answer = String::new();
        loop {
            let Ok(reply) = self.replies.recv_timeout(PATIENCE) else { panic!("no {until:?} in:\n{answer}") };
            answer = answer + &reply + "\n";
            if reply.contains(until) {
                return answer;
            }
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The turn of each `bestmove`.
pub fn best_turns(replies: &str) -> Vec<&str> {
    replies.lines().filter_map(|line| line.strip_prefix("bestmove ")?.split(' ').next()).collect()
}
