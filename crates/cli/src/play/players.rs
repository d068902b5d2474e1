//! Who plays at the keyboard. Their names tell a saved file's reader how to seat them again.

use avalanche_app::live::{LiveGame, Opponent, Participant, Policy, Strength};
use avalanche_rules::{Color, Game};

/// The side that the engine plays, and its strength. With none, two people play.
pub type EngineSeat = Option<(Color, Strength)>;

pub fn unseated(game: Game) -> LiveGame {
    LiveGame::new(game, [Participant::Nobody, Participant::Nobody], Policy::against(Opponent::Engine))
}

pub fn seat(live: &mut LiveGame, engine: EngineSeat) {
    live.policy = Policy::against(engine.map_or(Opponent::Oneself, |_| Opponent::Engine));
    live.participants = Color::ALL.map(|color| match engine {
        Some((side, strength)) if side == color => Participant::Engine(strength),
        Some(_) => Participant::person(Some("Player".into())),
        None => one_of_two(color),
    });
}

/// Where the names say nothing, or the engine is asked for, the side to move plays against it.
pub fn engine_seat(live: &LiveGame, is_asked_for: bool) -> EngineSeat {
    let plays = is_asked_for || live.participants != Color::ALL.map(one_of_two);
    live.engine().or(plays.then_some((!live.side_to_move(), Strength::USUAL)))
}

fn one_of_two(color: Color) -> Participant {
    Participant::person(Some(format!("Player {}", color.index() + 1)))
}
