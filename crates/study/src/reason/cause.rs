//! What in a faulty turn, or in the reply to it, brings the harm about.

use avalanche_rules::{Bitboard, Game, Role, Square, raw::attacks};

use super::{effect::Effect, material::worth};
use crate::Blame;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The reply crosses or lands on the square that the pushed pawn left.
    PushFrees,
    /// The reply is a move of the pushed pawn.
    PushedPawnMoves,
    /// The pushed pawn attacks the piece on this square, and the line goes on to win it.
    PushAttacks(Square),
    /// The reply is a capture by the pawn that the better turn pushes away.
    PawnNotPushed,
    /// The reply takes the piece that moved.
    MovesIntoCapture,
    /// The reply crosses the square that the move left.
    MoveOpensLine,
    /// The piece that moved had guarded the square on which the reply lands.
    MoveUnguards,
    /// The reply is a capture that was threatened already.
    ThreatIgnored,
    /// The reply attacks the pieces on these squares, and its piece then takes the second.
    Fork(Square, Square),
    /// The reply's push uncovers an attack from the first square on the second, where the next move takes.
    ReplyUncovers(Square, Square),
}

/// `line` begins with the fault. `better_push` is the pawn that the advised turn pushes.
pub(crate) fn cause(
    line: &Game,
    effect: &Effect,
    blame: Blame,
    better_push: Option<Square>,
) -> Option<Cause> {
    let [fault, reply, ..] = *line.turns() else { return None };
    let (mv, answer) = (fault.mv()?, reply.mv().filter(|mv| !mv.is_castling())?);
    let (before, after) = (line.start().after_choice(fault.choice()).ok()?, &line.positions()[1]);
    let path = attacks::between(answer.from(), answer.to()) | answer.to();
    let capture = match effect {
        Effect::WinsMaterial { ply, .. } => Some(*ply),
        Effect::Mates | Effect::LeavesNoSafePush | Effect::Promotes { .. } | Effect::Chases => None,
        _ => return None,
    };
    let is_at_once = capture == Some(1);

    let of_push = fault.push().and_then(|push| {
        let victim = capture.and_then(|ply| Some(square_at(line, 1, ply, line.turns()[ply].mv()?.to())));
        let attacked = victim.filter(|&victim| after.board().attacks_from(push.to()).contains(victim));
        first_of([
            (answer.from() == push.to(), Cause::PushedPawnMoves),
            (path.contains(push.from()), Cause::PushFrees),
            (is_at_once && blame == Blame::Push && better_push == Some(answer.from()), Cause::PawnNotPushed),
        ])
        .or(attacked.filter(|_| !is_at_once).map(Cause::PushAttacks))
    });
    let landed = before.destination(mv);
    let guards = |board: &avalanche_rules::Board, from| board.attacks_from(from).contains(answer.to());
    let goes_on = |ply: usize| line.turns()[ply].mv().is_some_and(|later| later.from() == answer.to());
    let is_unguarded = guards(before.board(), mv.from())
        && capture.is_none_or(|ply| ply == 1 || goes_on(ply))
        && answer.to() != landed
        && after.board().attackers(answer.to(), before.side_to_move()).is_empty();
    let of_move = first_of([
        (is_at_once && answer.to() == landed, Cause::MovesIntoCapture),
        ((path ^ answer.to()).contains(mv.from()), Cause::MoveOpensLine),
        (is_unguarded, Cause::MoveUnguards),
        (is_at_once && guards(before.board(), answer.from()), Cause::ThreatIgnored),
    ]);

    let of_reply = capture.filter(|&ply| ply == 3).and_then(|_| double_attack(line, 1));
    match blame {
        _ if is_at_once => of_push.or(of_move),
        Blame::Push => of_push.or(of_reply),
        Blame::Move | Blame::Choice => of_reply.or(of_move),
    }
}

fn first_of<const N: usize>(causes: [(bool, Cause); N]) -> Option<Cause> {
    causes.into_iter().find_map(|(holds, cause)| holds.then_some(cause))
}

/// Where the piece that is on `square` after `later` turns stood after `earlier`.
fn square_at(line: &Game, earlier: usize, later: usize, square: Square) -> Square {
    line.turns()[earlier..later].iter().rev().fold(square, |square, turn| {
        let pushed = turn.push().filter(|push| push.to() == square).map(|push| push.from());
        pushed.or(turn.mv().filter(|mv| mv.to() == square).map(|mv| mv.from())).unwrap_or(square)
    })
}

/// How the turn at `ply` makes the threat that is carried out a move later.
pub(crate) fn double_attack(line: &Game, ply: usize) -> Option<Cause> {
    let (reply, capture, board) =
        (line.turns()[ply], line.turns().get(ply + 2)?.mv()?, line.positions()[ply + 1].board());
    let victim = board
        .piece_at(capture.to())
        .filter(|_| square_at(line, ply + 1, ply + 2, capture.to()) == capture.to())?;
    let attacked = board.attacks_from(capture.from()) & board.by_color(victim.color);
    if !attacked.contains(capture.to()) {
        return None;
    }
    if reply.push().is_some_and(|push| attacks::between(capture.from(), capture.to()).contains(push.from())) {
        return Some(Cause::ReplyUncovers(capture.from(), capture.to()));
    }
    let forker =
        board.role_at(capture.from()).filter(|_| reply.mv().is_some_and(|mv| mv.to() == capture.from()))?;
    let is_threatened = |&square: &Square| {
        board.role_at(square).is_some_and(|role| {
            role == Role::King
                || worth(role) > worth(forker)
                || role != Role::Pawn && board.attackers(square, victim.color).is_empty()
        })
    };
    let others = (attacked & !Bitboard::of(capture.to())).into_iter().filter(is_threatened);
    others.max_by_key(|&square| board.role_at(square)).map(|other| Cause::Fork(other, capture.to()))
}

/// The pawn that guarded the square of the reply's capture, if the reply's own push removes it.
pub(crate) fn guard_pushed(line: &Game) -> Option<Square> {
    let (reply, owner) = (line.turns().get(1)?, line.start().side_to_move());
    let (square, pawn) = (reply.mv()?.to(), reply.push()?.from());
    attacks::pawn(owner, pawn).contains(square).then_some(pawn)
}
