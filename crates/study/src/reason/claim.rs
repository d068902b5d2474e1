//! What a reason asserts, as data that can be checked on the board.

use avalanche_rules::{Game, Role, Square, Turn};

use super::{
    cause::{self, Cause},
    effect::{self, Effect},
    pressure,
};
use crate::Blame;

/// A mate that is further off than this is not what a player overlooked.
const NEAR_END: usize = 7;
/// From this ply on, the better line is nearly as likely to lose material as the fault's.
const NEAR_GAIN: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    /// From the position before the fault, as far as the claim needs.
    pub line: Game,
    /// Whether the line is that of a better turn, and the effect is the player's own. Otherwise it begins with
    /// the fault, and the effect is the opponent's.
    pub is_missed: bool,
    /// The turn that the fault is compared with.
    pub advised: Turn,
    pub effect: Effect,
    pub cause: Option<Cause>,
    /// The pawn that would take back, but that the reply pushes away.
    pub guard_pushed: Option<Square>,
}

impl Claim {
    /// Each line begins with its turn. The first of `better` is the advised one.
    pub(crate) fn find(played: &Game, better: &[Game], blame: Blame) -> Option<Claim> {
        let (us, advised) = (played.start().side_to_move(), better.first()?);
        let advised_turn = *advised.turns().first()?;
        let claim = |line: &Game, is_missed, effect, turns| {
            let mut line = line.clone();
            line.truncate(turns);
            Claim { line, is_missed, advised: advised_turn, effect, cause: None, guard_pushed: None }
        };
        let allowed = |(effect, turns): (Effect, usize)| {
            let mut claim = claim(played, false, effect, turns);
            let better_push = advised_turn.push().map(|push| push.from());
            claim.cause = cause::cause(&claim.line, &claim.effect, blame, better_push);
            let takes_at_once = matches!(claim.effect, Effect::WinsMaterial { ply: 1, .. });
            claim.guard_pushed = cause::guard_pushed(&claim.line).filter(|_| takes_at_once);
            claim
        };

        let loses = effect::ending(played, !us).map(allowed);
        let misses_win = better.iter().find_map(|line| {
            effect::ending(line, us).map(|(effect, turns)| claim(line, true, effect, turns))
        });
        let gives = (effect::gain(played, advised, !us).or_else(|| effect::hung_piece(played, advised, !us)))
            .map(|(effect, turns, gain)| (gain, allowed((effect, turns))));
        let misses = effect::gain(advised, played, us)
            .map(|(effect, turns, gain)| (gain, claim(advised, true, effect, turns)));
        let material = misses.into_iter().chain(gives).max_by_key(|(gain, _)| *gain).map(|(_, claim)| claim);

        let is_near = |claim: &&Claim| match claim.effect {
            Effect::WinsMaterial { ply, .. } | Effect::Promotes { ply, .. } => ply < NEAR_GAIN,
            _ => claim.line.turns().len() <= NEAR_END,
        };
        let pressure = || {
            pressure::FINDERS.into_iter().find_map(|find| {
                let missed =
                    || find(advised, played, us).map(|(effect, turns)| claim(advised, true, effect, turns));
                find(played, advised, !us).map(allowed).or_else(missed)
            })
        };
        let ends = [loses, effect::draw(played).map(allowed), misses_win];
        let near = ends.iter().chain([&material]).flatten().find(is_near).cloned();
        let is_large = |claim: &Claim| !matches!(&claim.effect, Effect::WinsMaterial { won, .. } if won[0] == Role::Pawn);
        near.or(ends.into_iter().flatten().next()).or_else(pressure).or(material.filter(is_large))
    }
}
