//! Writes a number of random games as PGN, the same ones every time, to measure how fast they are read.
//!
//! ```sh
//! cargo run --release -p avalanche-records --example random_games 100000 > games.pgn
//! /usr/bin/time -f '%e s, %M KB' avalanche-chess check --json games.pgn > /dev/null
//! ```

use std::{
    error::Error,
    io::{self, BufWriter, Write},
};

use avalanche_records::Record;
use avalanche_rules::{Game, Position, Turn};
use fastrand::Rng;

/// Real games last about 60 turns.
const TURNS: std::ops::Range<usize> = 50..130;

/// Avoids the losing pushes, or most games would be over in a few turns.
fn random_turn(position: &Position, random: &mut Rng) -> Option<Turn> {
    if position.pending_choice().is_some() {
        return random.choice(position.legal_turns());
    }
    let mv = *random.choice(position.legal_moves().iter())?;
    let moved = position.play_move(mv).ok()?;
    let pushes = if moved.every_push_loses() { moved.pushes() } else { moved.safe_pushes() };
    let pawn = random.choice(pushes.into_iter().collect::<Vec<_>>());
    Some(Turn::new(None, mv, pawn.and_then(|pawn| moved.push_of(pawn))))
}

fn main() -> Result<(), Box<dyn Error>> {
    let count: u32 = std::env::args().nth(1).ok_or("give the number of games")?.parse()?;
    let mut random = Rng::with_seed(1977);
    let mut stdout = BufWriter::new(io::stdout().lock());
    let mut total = 0;
    for round in 1..=count {
        let mut game = Game::default();
        let length = random.usize(TURNS);
        while game.outcome().is_none() && game.turns().len() < length {
            game.play(random_turn(game.position(), &mut random).ok_or("an unfinished game has a turn")?)?;
        }
        total += game.turns().len();
        let mut record = Record::from(&game);
        for (name, value) in
            [("Event", "Random games"), ("Round", &round.to_string()), ("White", "Zoë"), ("Black", "Ann")]
        {
            record.tags_mut().set(name, value)?;
        }
        writeln!(stdout, "{record}")?;
    }
    eprintln!("{count} games, {total} turns");
    Ok(stdout.flush()?)
}
