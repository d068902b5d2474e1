use fastrand::Rng;

use crate::{run_with, uci_client::best_turns};

/// Each of these gets exactly one `bestmove`.
const SEARCHES: [&str; 8] = [
    "go",
    "go infinite",
    "go ponder wtime 20 btime 20",
    "go ponder",
    "go movetime 1",
    "go depth 2",
    "go depth 50",
    "go wtime -1 btime 0 winc 1 movestogo 1",
];

const OTHERS: [&str; 18] = [
    "uci",
    "ucinewgame",
    "stop",
    "ponderhit",
    "d",
    "go perft 2",
    "go perft 20",
    "position startpos moves e2e4,f7f6 g8h6,a2a3",
    "position fen 4k3/8/8/8/8/6K1/5N2/p7 b - - 0 1",
    "position fen 4k3/8/8/8/8/8/8/K3R3 w",
    "position fen 8/8/8/8/8/1k6/7p/K7 w - - 99 4294967295",
    "setoption name Hash value 1",
    "setoption name Threads value 2",
    "setoption name MultiPV value 256",
    "setoption name Skill Level value 1",
    "setoption name Skill Level value 8",
    "setoption name UCI_Variant value balanced-960",
    "setoption name UCI_Variant value standard",
];

fn damaged(random: &mut Rng) -> Vec<u8> {
    let mut line = random.choice(OTHERS).unwrap().as_bytes().to_vec();
    let place = random.usize(..line.len());
    match random.u8(..3) {
        0 => line.truncate(place),
        1 => line[place] = random.u8(11..),
        _ => drop(line.splice(place..place, *b" -99999999999999999999 ")),
    }
    // What is left of a perft might be a search, which would upset the count.
    if line.starts_with(b"go") { [&line[..], b" ?"].concat() } else { line }
}

#[test]
fn every_go_and_isready_in_a_storm_of_lines_is_answered_once() {
    for seed in 0..4 {
        let mut random = Rng::with_seed(seed);
        let (mut input, mut searches, mut pings) = (b"setoption name Hash value 1\n".to_vec(), 0, 0);
        for _ in 0..400 {
            let kind = random.u8(..8);
            input.extend(match kind {
                0 => "isready".into(),
                1 | 2 => random.choice(SEARCHES).unwrap().into(),
                3 | 4 => damaged(&mut random),
                _ => random.choice(OTHERS).unwrap().into(),
            });
            input.push(b'\n');
            pings += usize::from(kind == 0);
            searches += usize::from(matches!(kind, 1 | 2));
        }
        input.extend(b"stop\n");
        let run = run_with(&["uci"], input);
        assert_eq!(run.err, "", "seed {seed}");
        let replies = run.done();
        let readies = replies.lines().filter(|&line| line == "readyok").count();
        assert_eq!((best_turns(&replies).len(), readies), (searches, pings), "seed {seed}");
    }
}
