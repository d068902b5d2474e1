//! What a line does for one side. A ply counts the turns before the one that is meant.

use avalanche_rules::{Color, Game, Position, Reason, Role, Square};

use super::material::{self, cancel, missing, worth};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    /// The line's last turn mates.
    Mates,
    /// At the line's end the other side has moves, but every push loses.
    LeavesNoSafePush,
    /// The other side's first turn loses by its own push.
    SelfCheck,
    /// The line's first turn wins by its choice alone.
    ChoosesCheck,
    /// The line ends in this draw.
    Draws(Reason),
    /// By the line's end. The turn at `ply` takes the first of `won`.
    WinsMaterial { ply: usize, won: Vec<Role>, given: Vec<Role> },
    /// The turn at `ply` brings a pawn to `square`, and the new piece is there to stay. It `is_forced` where the
    /// other side had no other safe push after its move.
    Promotes { ply: usize, square: Square, is_forced: bool },
    /// The line's first move castles.
    Castles,
    /// The other side's first move leaves it unable to castle.
    EndsCastling,
    /// At the line's end the side has a pawn on this square, with no pawn ahead and at most two steps to go.
    GetsRunner(Square),
    /// The line's last turn moves away a piece that something cheaper has just attacked.
    Chases,
    /// The line's last move pins the piece on the first square to the king or the queen on the second.
    Pins(Square, Square),
    /// The line's last move crosses or lands on the square that the first turn's push left.
    UsesFreedLine,
    /// The line's last turn checks.
    Checks,
    /// The line's last move crosses or lands on the square to which the advised turn pushes.
    UsesUnblockedLine,
    /// At the line's end the pieces of `whose` reach so many squares more than in `other`, or fewer if that is the
    /// other side.
    GetsRoom { other: Box<Position>, whose: Color, squares: u32 },
    /// The side's first turn pushes the pawn on this square from beside the other king.
    BaresKing(Square),
    /// The line's last move is the side's first, and a capture that is no recapture.
    Takes,
    /// The line's first move brings a knight or a bishop off its first rank.
    Develops,
}

/// The end of the game that a line reaches, and the turns that lead there.
pub(crate) fn ending(line: &Game, side: Color) -> Option<(Effect, usize)> {
    let first = *line.turns().first()?;
    if line.start().side_to_move() != side && first.push().is_some() && line.start().loses_at_once(first) {
        return Some((Effect::SelfCheck, 1));
    }
    let is_self_check = line.outcome().is_some_and(|outcome| outcome.reason() == Reason::SelfCheck);
    if line.start().side_to_move() == side && first.mv().is_none() && is_self_check {
        return Some((Effect::ChoosesCheck, 1));
    }
    let positions = line.positions().iter().enumerate().skip(1);
    let lost = positions.filter(|(_, position)| position.side_to_move() != side);
    lost.filter_map(|(ply, position)| Some((loss_in(position)?, ply))).next()
}

fn loss_in(position: &Position) -> Option<Effect> {
    if let Some(outcome) = position.outcome() {
        return (outcome.reason() == Reason::Checkmate).then_some(Effect::Mates);
    }
    let turns = position.legal_turns();
    let has_move = turns.iter().any(|turn| turn.mv().is_some());
    (turns.iter().all(|&turn| position.loses_at_once(turn))).then_some(if has_move {
        Effect::LeavesNoSafePush
    } else {
        Effect::Mates
    })
}

pub(crate) fn draw(line: &Game) -> Option<(Effect, usize)> {
    let outcome = line.outcome().filter(|outcome| outcome.result().winner().is_none())?;
    Some((Effect::Draws(outcome.reason()), line.turns().len()))
}

/// What `side` gains in this line and not in the `other`, the turns that it takes, and its weight. Pieces
/// count twice in that, since a player sees their loss first.
pub(crate) fn gain(line: &Game, other: &Game, side: Color) -> Option<(Effect, usize, i32)> {
    let (turns, gain) = material::lasting_gain(line, side)?;
    let lasting_in_other = material::lasting_gain(other, side).map_or(i32::MIN, |(_, gain)| gain);
    let over_other = gain - material::last_gain(other, side).max(lasting_in_other);
    if over_other < worth(Role::Pawn) || 2 * over_other < gain {
        return None;
    }
    // A capture that both lines have is not what tells them apart.
    let is_shared = |effect: &Effect| {
        let Effect::WinsMaterial { ply, .. } = *effect else { return false };
        let mut twins = other.positions().iter().zip(other.turns()).take(ply + 3);
        twins.any(|(position, turn)| turn.mv() == line.turns()[ply].mv() && position.side_to_move() == side)
    };
    let weight = gain + material::pieces_gained(line, turns, side).max(0);
    Some((gain_after(line, turns, side).filter(|effect| !is_shared(effect))?, turns, weight))
}

/// The same for a piece that the reply takes, and that the next two moves do not win back. A sharp line may
/// never settle, but the piece is still what the player overlooked.
pub(crate) fn hung_piece(line: &Game, other: &Game, side: Color) -> Option<(Effect, usize, i32)> {
    let gained = |line: &Game, turns| {
        (turns <= line.turns().len()).then(|| material::pieces_gained(line, turns, side))
    };
    let stays_won = (2..=5).all(|turns| gained(line, turns) > Some(0));
    let is_shared = (2..=4).all(|turns| gained(other, turns) > Some(0));
    let effect = (stays_won && !is_shared).then(|| gain_after(line, 2, side))??;
    matches!(effect, Effect::WinsMaterial { .. }).then_some((effect, 2, 2 * gained(line, 2)?))
}

/// What `side` has gained after so many turns.
pub(crate) fn gain_after(line: &Game, turns: usize, side: Color) -> Option<Effect> {
    let (start, end) = (line.start(), &line.positions()[turns]);
    let (mut won, mut given) = (missing(start, end, !side), missing(start, end, side));
    cancel(&mut won, &mut given);
    let promoted = missing(end, start, side).first().copied();
    let effect = if !missing(end, start, !side).is_empty() {
        // Where the other side promotes too, no short sentence is fair.
        return None;
    } else if promoted.is_some_and(|promoted| won.first().is_none_or(|&won| worth(won) < worth(promoted))) {
        (0..turns).find_map(|ply| promotion(line, ply, side))?
    } else {
        // A new piece that only replaces a lost one would make the count of captures untrue.
        let is_taken_at_once = |ply: usize, square| {
            let takers = line.turns()[ply + 1..turns].iter().take(2).filter_map(|turn| turn.mv());
            takers.into_iter().any(|mv| mv.to() == square)
        };
        let stays = (0..turns).filter_map(|ply| promotion(line, ply, side)).any(
            |promotion| matches!(promotion, Effect::Promotes { ply, square, .. } if !is_taken_at_once(ply, square)),
        );
        let ply = winning_capture(line, side, *won.first()?).filter(|&ply| ply < turns && !stays)?;
        Effect::WinsMaterial { ply, won, given }
    };
    Some(effect)
}

/// The ply of the first capture of a role that is not just a recapture of its equal.
fn winning_capture(line: &Game, side: Color, role: Role) -> Option<usize> {
    let mut ahead = 0;
    line.positions().iter().zip(line.turns()).position(|(position, turn)| {
        let captured = turn.mv().and_then(|mv| position.captured(mv));
        let is_ours = position.side_to_move() == side;
        ahead +=
            captured.filter(|&other| worth(other) == worth(role)).map_or(0, |_| if is_ours { 1 } else { -1 });
        is_ours && captured == Some(role) && ahead > 0
    })
}

fn promotion(line: &Game, ply: usize, side: Color) -> Option<Effect> {
    let (position, turn) = (&line.positions()[ply], line.turns()[ply]);
    if position.side_to_move() == side {
        let mv = turn.mv().filter(|mv| mv.promotion().is_some())?;
        return Some(Effect::Promotes { ply, square: mv.to(), is_forced: false });
    }
    let push = turn.push().filter(|push| push.reaches_last_rank())?;
    let is_forced = !position.after_move(turn)?.safe_pushes().several();
    Some(Effect::Promotes { ply, square: push.to(), is_forced })
}

#[test]
fn a_piece_that_both_lines_lose_is_not_blamed_on_one() {
    let line = |turns| material::line_from("6k1/p4p2/3p4/4p3/8/5N2/8/R5K1 w", turns);
    let on_e5 = line("Nxe5/a6 dxe5 Kh1/f6 Kg7 Rxa6/e4 Kg6");
    let on_d4 = line("Nd4/a6 exd4 Kh1/f6 Kg7 Rxa6/d3 Kg6 Rxd6/f5+ Kg5");
    assert!(gain(&on_e5, &line("Kh1/a6 Kg7"), Color::Black).is_some());
    assert_eq!(gain(&on_e5, &on_d4, Color::Black), None);
}
