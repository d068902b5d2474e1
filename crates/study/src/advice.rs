//! Says in one sentence what should have been played.

use avalanche_rules::{Position, Turn, TurnError};

use crate::Blame;

/// `better` mends the step at fault. `better_still` is the best turn, where that is clearly better again.
pub(crate) fn advice(
    position: &Position,
    played: Turn,
    blame: Blame,
    better: Turn,
    better_still: Option<Turn>,
) -> Result<String, TurnError> {
    let chosen = position.after_choice(played.choice())?;
    // A choice that was right goes without saying.
    let write = |turn: Turn| match turn.mv().filter(|_| turn.choice() == played.choice()) {
        Some(mv) => chosen.write_turn(Turn::new(None, mv, turn.push())),
        None => position.write_turn(turn),
    };
    let instead = write(better)?;
    let mv = played.mv().map(|mv| chosen.write_move(mv)).transpose()?.unwrap_or_default();
    let sentence = match (blame, played.choice().zip(better.choice()), played.push().zip(better.push())) {
        (Blame::Choice, Some((chosen, better)), _) => {
            format!("Choose a {} instead of a {}, and play {instead}", better.role, chosen.role)
        }
        (Blame::Push, _, Some((pushed, better))) => {
            let lead =
                if better_still.is_none() { format!("{mv} was right;") } else { format!("After {mv},") };
            format!("{lead} push {} instead of {}", better.to(), pushed.to())
        }
        _ if position.after_move(played).is_some_and(|moved| moved.every_push_loses()) => {
            format!("After {mv} every push loses; play {instead} instead")
        }
        _ => format!("{mv} was the wrong move; play {instead} instead"),
    };
    Ok(match better_still {
        Some(best) => format!("{sentence}; {} was better still", write(best)?),
        None => sentence,
    })
}
