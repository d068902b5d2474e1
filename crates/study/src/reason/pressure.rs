//! What one side gets along a line in which it wins no material.

use avalanche_rules::{Bitboard, Board, Color, Game, Move, Position, Role, Square, raw::attacks};

use super::{effect::Effect, material::worth};

/// A move that comes later than this many turns has too little to do with the first.
const HORIZON: usize = 6;
/// Fewer squares than this are no reason.
const LEAST_ROOM: i32 = 4;

/// What a side gets in one line and not in the other, and the turns that it takes.
pub(crate) type Finder = fn(&Game, &Game, Color) -> Option<(Effect, usize)>;

/// Those first that tell a fault from its better turn most often.
pub(crate) const FINDERS: [Finder; 12] = [
    |line, other, side| only(castles, line, other, side),
    |line, other, side| only(ends_castling, line, other, side),
    |line, other, side| only(gets_runner, line, other, side),
    |line, other, side| only(chases, line, other, side),
    |line, other, side| only(pins, line, other, side),
    uses_freed_line,
    gets_room,
    uses_unblocked_line,
    |line, other, side| only(checks, line, other, side),
    |line, other, side| only(takes, line, other, side),
    |line, other, side| only(bares_king, line, other, side),
    |line, other, side| only(develops, line, other, side),
];

fn only(
    find: fn(&Game, Color) -> Option<(Effect, usize)>,
    line: &Game,
    other: &Game,
    side: Color,
) -> Option<(Effect, usize)> {
    find(line, side).filter(|_| find(other, side).is_none())
}

/// A side's moves, each with its ply.
fn moves_of(line: &Game, side: Color) -> impl Iterator<Item = (usize, Move)> {
    let turns = line.turns().iter().enumerate().take(HORIZON);
    turns
        .filter(move |&(ply, _)| line.positions()[ply].side_to_move() == side)
        .filter_map(|(ply, turn)| Some((ply, turn.mv()?)))
}

fn first_move(line: &Game, side: Color) -> Option<Move> {
    moves_of(line, side).next().filter(|&(ply, _)| ply == 0).map(|(_, mv)| mv)
}

fn castles(line: &Game, side: Color) -> Option<(Effect, usize)> {
    first_move(line, side)?.is_castling().then_some((Effect::Castles, 1))
}

fn ends_castling(line: &Game, side: Color) -> Option<(Effect, usize)> {
    let may_castle =
        |position: &Position| (position.castling_rooks() & position.board().by_color(!side)).any();
    (!first_move(line, !side)?.is_castling() && may_castle(line.start()) && !may_castle(&line.positions()[1]))
        .then_some((Effect::EndsCastling, 1))
}

/// By the first two turns: one that is further on than any was before, and that no turn soon after removes.
fn gets_runner(line: &Game, side: Color) -> Option<(Effect, usize)> {
    let leader = |position: &Position| {
        let board = position.board();
        let is_runner = |&pawn: &Square| {
            (5..7).contains(&pawn.relative_rank(side))
                && (Bitboard::of(pawn).ahead(side) & board.by_role(Role::Pawn)).is_empty()
        };
        board
            .pieces(side, Role::Pawn)
            .into_iter()
            .filter(is_runner)
            .max_by_key(|pawn| pawn.relative_rank(side))
    };
    let rank = |position| leader(position).map(|pawn| pawn.relative_rank(side));
    let lasts = |&ply: &usize| {
        line.positions()
            .get(ply..ply + 4)
            .is_some_and(|later| later.iter().all(|position| rank(position) > rank(line.start())))
    };
    let ply = (1..=2).find(lasts)?;
    Some((Effect::GetsRunner(leader(&line.positions()[ply])?), ply))
}

/// By the side's first turn, or by the push just before it.
fn chases(line: &Game, side: Color) -> Option<(Effect, usize)> {
    let ply = moves_of(line, side).next()?.0 + 1;
    let flight = line.turns().get(ply)?.mv()?;
    let is_attacked = |position: &Position| {
        let (board, square) = (position.board(), flight.from());
        let is_cheaper = |attacker| {
            let roles = board.role_at(attacker).zip(board.role_at(square));
            roles.is_some_and(|(attacker, piece)| attacker != Role::King && worth(attacker) < worth(piece))
        };
        board.by_color(!side).contains(square) && board.attackers(square, side).into_iter().any(is_cheaper)
    };
    let position = &line.positions()[ply];
    (is_attacked(position) && !is_attacked(line.start()) && position.captured(flight).is_none())
        .then_some((Effect::Chases, ply + 1))
}

/// By the side's first turn, whose piece is not just taken.
fn pins(line: &Game, side: Color) -> Option<(Effect, usize)> {
    let (ply, mv) = moves_of(line, side).next()?;
    let (board, reply) = (line.positions()[ply + 1].board(), line.turns().get(ply + 1)?.mv()?);
    let pinner = board.role_at(mv.to()).filter(|_| reply.to() != mv.to() && !mv.is_castling());
    let pinner = pinner.filter(|role| matches!(role, Role::Bishop | Role::Rook | Role::Queen))?;
    let is_dearer = |role| role == Role::King || worth(role) > worth(pinner);
    let royals = [Role::King, Role::Queen].into_iter().filter(|&role| is_dearer(role));
    royals.flat_map(|role| board.pieces(!side, role)).find_map(|behind| {
        let between = attacks::between(mv.to(), behind) & board.occupied();
        let pinned = between.into_iter().next().filter(|_| !between.several())?;
        let is_pin = (board.attacks_from(mv.to()) & officers(board, !side)).contains(pinned)
            && !board.attacks_from(pinned).contains(mv.to());
        is_pin.then_some((Effect::Pins(pinned, behind), ply + 1))
    })
}

/// The turns up to a move of a piece of `side` that needs a square, and that the other line lacks.
fn move_across(square: Square, line: &Game, other: &Game, side: Color) -> Option<usize> {
    let crosses = |&(ply, mv): &(usize, Move)| {
        (attacks::between(mv.from(), mv.to()) | mv.to()).contains(square)
            && line.positions()[ply].board().role_at(mv.from()) != Some(Role::Pawn)
            && moves_of(other, side).all(|(_, twin)| twin != mv)
    };
    moves_of(line, side).find(crosses).map(|(ply, _)| ply + 1)
}

fn uses_freed_line(line: &Game, other: &Game, side: Color) -> Option<(Effect, usize)> {
    let push = line.turns()[0]
        .push()
        .filter(|&push| push.owner() == side && Some(push) != other.turns()[0].push())?;
    Some((Effect::UsesFreedLine, move_across(push.from(), line, other, side)?))
}

fn uses_unblocked_line(line: &Game, other: &Game, side: Color) -> Option<(Effect, usize)> {
    let push = other.turns()[0]
        .push()
        .filter(|&push| push.owner() == side && Some(push) != line.turns()[0].push())?;
    Some((Effect::UsesUnblockedLine, move_across(push.to(), line, other, side)?))
}

/// The squares that a side's knights, bishops, rooks and queens reach.
fn mobility(position: &Position, side: Color) -> i32 {
    let board = position.board();
    officers(board, side)
        .into_iter()
        .map(|piece| (board.attacks_from(piece) & !board.by_color(side)).len() as i32)
        .sum()
}

fn officers(board: &Board, side: Color) -> Bitboard {
    board.by_color(side) & !board.by_role(Role::Pawn) & !board.by_role(Role::King)
}

/// After a fault and its reply, beside the first two turns of the other line, where both have as many pieces.
fn gets_room(line: &Game, other: &Game, side: Color) -> Option<(Effect, usize)> {
    let (end, other) = (line.positions().get(2)?, other.positions().get(2)?);
    let [gained, lost] =
        [mobility(end, side) - mobility(other, side), mobility(other, !side) - mobility(end, !side)];
    let pieces =
        |position: &Position| (position.board().occupied() ^ position.board().by_role(Role::Pawn)).len();
    let (whose, squares) = (if gained >= lost { side } else { !side }, gained.max(lost).unsigned_abs());
    (line.start().side_to_move() != side && gained + lost >= LEAST_ROOM && pieces(end) == pieces(other))
        .then(|| (Effect::GetsRoom { other: Box::new(*other), whose, squares }, 2))
}

/// Only as a reply: that a better line has a check says little.
fn checks(line: &Game, side: Color) -> Option<(Effect, usize)> {
    let is_exchange = |ply: usize, mv: Move| {
        line.turns().get(ply + 1).and_then(|turn| turn.mv()).is_some_and(|next| next.to() == mv.to())
    };
    let (ply, _) = moves_of(line, side)
        .find(|&(ply, mv)| line.positions()[ply + 1].is_check() && !is_exchange(ply, mv))?;
    (line.start().side_to_move() != side).then_some((Effect::Checks, ply + 1))
}

fn takes(line: &Game, side: Color) -> Option<(Effect, usize)> {
    let (ply, mv) = moves_of(line, side).next()?;
    let is_capture = |ply: usize, mv| line.positions()[ply].captured(mv).is_some();
    let recaptures =
        first_move(line, !side).is_some_and(|first| is_capture(0, first) && first.to() == mv.to());
    (is_capture(ply, mv) && !recaptures).then_some((Effect::Takes, ply + 1))
}

fn bares_king(line: &Game, side: Color) -> Option<(Effect, usize)> {
    let (ply, _) = moves_of(line, side).next()?;
    let (push, king) = (line.turns()[ply].push()?, line.positions()[ply].board().king(!side));
    let shields = |square| attacks::king(king).contains(square);
    (shields(push.from()) && !shields(push.to())).then_some((Effect::BaresKing(push.from()), ply + 1))
}

fn develops(line: &Game, side: Color) -> Option<(Effect, usize)> {
    let mv = first_move(line, side).filter(|mv| mv.from().relative_rank(side) == 0)?;
    matches!(line.start().board().role_at(mv.from()), Some(Role::Knight | Role::Bishop))
        .then_some((Effect::Develops, 1))
}
