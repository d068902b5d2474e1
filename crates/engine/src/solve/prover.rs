//! An exhaustive mate search: whether a position is won, or lost, within some moves. The puzzles use it too.

use avalanche_rules::{
    AfterMove, Bitboard, Choice, Game, Move, Position, Role, Square, Turn,
    raw::{self, RawAfterMove, RawPosition, attacks},
};
use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

use super::reply::answered_by;
use crate::{
    hash::{rules_salt, scramble},
    nnue::{Evaluator, weights::Network},
    see::{piece_value, see},
};

/// The most moves in which a win may be asked for.
pub const MAX_MOVES: u32 = 20;
const POLL_INTERVAL: u64 = 1024;

/// Time ran out, or the caller stopped the work.
#[derive(Debug)]
pub struct Stopped;

/// What is known of a position with the attacker to move.
#[derive(Clone, Copy, Default)]
struct ProofEntry {
    key: u64,
    /// A second hash. Hours of proof ask the table often enough for 64 bits to mistake a position.
    check: u32,
    /// It is won within this many moves, unless this is 0.
    won_in: u8,
    /// It is not won within this many.
    holds_for: u8,
}

/// The prover's own hash table, which outlives one proof.
pub struct ProofTable {
    entries: Vec<ProofEntry>,
    /// A short proof is over sooner than the network is unpacked.
    evaluator: Option<Evaluator>,
}

impl ProofTable {
    /// An entry takes 16 bytes. Their number is a power of two.
    pub fn new(entries: usize) -> ProofTable {
        ProofTable { entries: vec![ProofEntry::default(); entries], evaluator: None }
    }

    /// It forgets all that it knew if it has to grow.
    pub(super) fn grow_to(&mut self, entries: usize) {
        if entries > self.entries.len() {
            self.entries = vec![ProofEntry::default(); entries];
        }
    }

    pub fn clear(&mut self) {
        self.entries.fill(ProofEntry::default());
    }
}

/// A move and a push that worked in one position, and may well work in the next.
#[derive(Clone, Copy, Default)]
struct Killer {
    mv: Option<Move>,
    pawn: Option<Square>,
}

pub struct Prover<'a> {
    table: &'a mut ProofTable,
    /// Is told the positions looked at so far.
    should_stop: &'a mut dyn FnMut(u64) -> bool,
    /// The positions that the game has had twice. A quickest win repeats none of its own, so no other
    /// repetition matters.
    repeated: Vec<u64>,
    /// Stands for the rules and the repeated positions, on which the table's results depend.
    salt: u64,
    /// By the moves left, for the attacker and for the defender.
    killers: [[Killer; 2]; MAX_MOVES as usize + 1],
    pub nodes: u64,
}

impl<'a> Prover<'a> {
    pub fn new(
        table: &'a mut ProofTable,
        game: &Game,
        should_stop: &'a mut dyn FnMut(u64) -> bool,
    ) -> Prover<'a> {
        let recent = game.positions().iter().rev().take(game.position().halfmove_clock() as usize + 1);
        let keys: Vec<u64> = recent.map(Position::key).collect();
        let repeated: Vec<u64> = keys
            .iter()
            .copied()
            .filter(|key| keys.iter().filter(|other| *other == key).count() > 1)
            .collect();
        let salt =
            repeated.iter().fold(rules_salt(game.position().variant()), |salt, key| scramble(salt ^ key));
        Prover { table, should_stop, repeated, salt, killers: Default::default(), nodes: 0 }
    }

    /// Whether the side to move wins within `moves`. No choice of its own may win at once.
    pub fn is_won(&mut self, position: &Position, moves: u32) -> Result<bool, Stopped> {
        dispatch!(Level::new(), simd => self.attack(simd, position, moves as u8))
    }

    /// Whether the side to move loses within `moves` of the opponent's. No choice of its own may win at once.
    pub fn is_lost(&mut self, position: &Position, moves: u32) -> Result<bool, Stopped> {
        self.poll()?;
        dispatch!(Level::new(), simd => self.defend(simd, position, moves as u8))
    }

    /// Whether a turn wins within `moves`, itself included. A choice that wins at once takes none.
    pub fn wins(&mut self, position: &Position, turn: Turn, moves: u32) -> Result<bool, Stopped> {
        match position.play(turn) {
            Ok(next) if !position.loses_at_once(turn) => self.wins_by(turn, &next, moves),
            _ => Ok(false),
        }
    }

    /// The same for one of the [`successors`].
    pub(crate) fn wins_by(&mut self, turn: Turn, next: &Position, moves: u32) -> Result<bool, Stopped> {
        match turn.mv() {
            None => Ok(next.is_self_check()),
            Some(_) => Ok(moves > 0 && self.is_lost(next, moves - 1)?),
        }
    }

    /// The turns that win within `moves`, or the first of them that are `enough`.
    pub fn keys(
        &mut self,
        position: &Position,
        moves: u32,
        enough: &dyn Fn(&[Turn]) -> bool,
    ) -> Result<Vec<Turn>, Stopped> {
        let (mut firsts, mut keys) = (successors(position), Vec::new());
        // Checks are the likeliest keys, and the quickest to judge.
        firsts.sort_by_cached_key(|(_, next)| !next.is_check());
        for (turn, next) in &firsts {
            if self.wins_by(*turn, next, moves)? {
                keys.push(*turn);
                if enough(&keys) {
                    break;
                }
            }
        }
        Ok(keys)
    }

    /// A turn that wins within `moves`. No choice may win at once.
    pub fn key(&mut self, position: &Position, moves: u32) -> Result<Option<Turn>, Stopped> {
        for (turn, next) in successors(position) {
            if turn.mv().is_some() && self.is_lost(&next, moves - 1)? {
                return Ok(Some(turn));
            }
        }
        Ok(None)
    }

    /// A key that wins in exactly `moves`, and as much of the longest defence as there is time to find.
    pub fn main_line(&mut self, position: &Position, key: Turn, moves: u32) -> Vec<Turn> {
        let (mut line, mut position) = (vec![key], position.play(key));
        for left in (1..moves).rev() {
            let Some((reply, next)) =
                position.ok().and_then(|position| self.longest_defence(&position, left))
            else {
                break;
            };
            let Ok(Some(answer)) = self.key(&next, left) else { break };
            line.extend([reply, answer]);
            position = next.play(answer);
        }
        line
    }

    fn longest_defence(&mut self, position: &Position, moves: u32) -> Option<(Turn, Position)> {
        successors(position)
            .into_iter()
            .find(|(_, next)| self.is_won(next, moves - 1).is_ok_and(|sooner| !sooner))
    }

    fn poll(&mut self) -> Result<(), Stopped> {
        if (self.should_stop)(self.nodes) { Err(Stopped) } else { Ok(()) }
    }

    #[inline(always)]
    fn count_node(&mut self) -> Result<(), Stopped> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(POLL_INTERVAL) { self.poll() } else { Ok(()) }
    }

    /// Checkmate comes before these draws, so the caller looks for that first.
    #[inline(always)]
    fn is_drawn(&self, position: &Position) -> bool {
        position.halfmove_clock() >= 100 || self.repeated.contains(&position.key())
    }

    #[simd]
    fn attack<S: Simd>(&mut self, simd: S, position: &Position, moves: u8) -> Result<bool, Stopped> {
        if self.is_drawn(position) || position.board().has_insufficient_material(position.side_to_move()) {
            return Ok(false);
        }
        // The clock matters only where it can run out before the last move.
        let clock = Some(position.halfmove_clock()).filter(|clock| clock + 2 * MAX_MOVES >= 100);
        let key = position.key() ^ self.salt ^ clock.map_or(0, |clock| scramble(clock.into()));
        let index = key as usize & (self.table.entries.len() - 1);
        let check = scramble(position.board().occupied().0) as u32;
        let mut entry = Some(self.table.entries[index])
            .filter(|entry| (entry.key, entry.check) == (key, check))
            .unwrap_or(ProofEntry { key, check, ..ProofEntry::default() });
        while entry.holds_for < moves && !(1..=moves).contains(&entry.won_in) {
            // A quicker win is far cheaper to find.
            let tried = entry.holds_for + 1;
            let mut is_won = false;
            for chosen in choices(position) {
                is_won = is_won || self.has_good_turn(simd, &chosen, tried, Side::Attacker)?;
            }
            *if is_won { &mut entry.won_in } else { &mut entry.holds_for } = tried;
            self.table.entries[index] = entry;
        }
        Ok((1..=moves).contains(&entry.won_in))
    }

    #[simd]
    fn defend<S: Simd>(&mut self, simd: S, position: &Position, moves: u8) -> Result<bool, Stopped> {
        self.count_node()?;
        if self.is_drawn(position) {
            return Ok(position.is_check() && !position.has_move());
        }
        if position.pushed_to_last_rank().is_none() {
            return Ok(!self.holds(simd, position, moves)?);
        }
        for chosen in choices(position) {
            if self.holds(simd, &chosen, moves)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    #[inline(always)]
    fn holds<S: Simd>(&mut self, simd: S, position: &Position, moves: u8) -> Result<bool, Stopped> {
        let has_defence = if moves == 0 {
            self.safe_move(position).is_some()
        } else {
            self.has_good_turn(simd, position, moves, Side::Defender)?
        };
        Ok(has_defence || !position.is_check() && !position.has_move())
    }

    /// A move that need not lose at once. Nearly all of a proof's positions end here.
    #[inline(always)]
    fn safe_move(&mut self, position: &Position) -> Option<Move> {
        let is_safe = |mv| {
            let moved = position.play_move_unchecked(mv);
            moved.pushes().is_empty() || moved.losing_pushes() != moved.pushes()
        };
        let killer = &mut self.killers[0][Side::Defender as usize].mv;
        if let Some(mv) = *killer
            && position.is_legal_move(&position.check_info(), mv)
            && is_safe(mv)
        {
            return Some(mv);
        }
        for &mv in position.moves().iter() {
            if is_safe(mv) {
                *killer = Some(mv);
                return Some(mv);
            }
        }
        None
    }

    /// Pushes that cannot make the attacker's last move win, because one safe reply answers them all.
    #[inline(always)]
    fn futile_pushes(&mut self, moved: &AfterMove) -> Bitboard {
        let unpushed = moved.finish_unchecked(None);
        match self.safe_move(&unpushed) {
            Some(reply) => moved.pushes() & answered_by(&unpushed, reply),
            None => Bitboard::EMPTY,
        }
    }

    /// Whether some turn wins for the attacker, or holds for the defender, with `moves` left to the attacker.
    #[simd]
    fn has_good_turn<S: Simd>(
        &mut self,
        simd: S,
        position: &Position,
        moves: u8,
        side: Side,
    ) -> Result<bool, Stopped> {
        let killer = self.killers[usize::from(moves)][side as usize];
        let mut order: arrayvec::ArrayVec<(i32, Move), { raw::MAX_MOVES }> = arrayvec::ArrayVec::new();
        for &mv in position.moves().iter() {
            order.push((0, mv));
        }
        let is_last_move = (side, moves) == (Side::Attacker, 1);
        if !is_last_move {
            self.sort(simd, position, &mut order, killer, moves);
        }
        for (_, mv) in order {
            let moved = position.play_move_unchecked(mv);
            let mut safe = moved.safe_pushes();
            if is_last_move && safe.several() {
                self.count_node()?;
                safe &= !self.futile_pushes(&moved);
            }
            if moved.pushes().is_empty() && self.works(simd, &moved, mv, None, moves, side)? {
                return Ok(true);
            }
            let first = safe & killer.pawn.map_or(Bitboard::EMPTY, Bitboard::of);
            for pawn in first.into_iter().chain(safe ^ first) {
                if self.works(simd, &moved, mv, Some(pawn), moves, side)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    #[inline(always)]
    fn works<S: Simd>(
        &mut self,
        simd: S,
        moved: &AfterMove,
        mv: Move,
        pawn: Option<Square>,
        moves: u8,
        side: Side,
    ) -> Result<bool, Stopped> {
        let next = moved.finish_unchecked(pawn);
        let works = match side {
            Side::Attacker => self.defend(simd, &next, moves - 1)?,
            Side::Defender => !self.attack(simd, &next, moves)?,
        };
        if works {
            self.killers[usize::from(moves)][side as usize] = Killer { mv: Some(mv), pawn };
        }
        Ok(works)
    }

    /// The order decides only how soon the answer comes. Far from the end it is worth asking the network.
    #[inline(always)]
    fn sort<S: Simd>(
        &mut self,
        simd: S,
        position: &Position,
        order: &mut [(i32, Move)],
        killer: Killer,
        moves: u8,
    ) {
        let (board, us) = (position.board(), position.side_to_move());
        let mut evaluator = (moves > 2)
            .then(|| self.table.evaluator.get_or_insert_with(|| Evaluator::new(Network::embedded())));
        if let Some(evaluator) = &mut evaluator {
            evaluator.update(simd, position, 0);
        }
        for (score, mv) in order.iter_mut() {
            let role = board.role_at(mv.from()).unwrap_or(Role::Pawn);
            let checks = attacks::piece(us, role, mv.to(), board.occupied()).contains(board.king(!us));
            *score = 600 * i32::from(checks)
                + 500 * i32::from(Some(*mv) == killer.mv)
                + position.captured(*mv).map_or(0, piece_value);
            if let Some(evaluator) = &mut evaluator {
                let next = position.play_move_unchecked(*mv).finish_unchecked(None);
                evaluator.update(simd, &next, 1);
                *score -= evaluator.evaluate(simd, &next, 1)[1] / 2 + 500 * i32::from(!see(position, *mv, 0));
            }
        }
        order.sort_unstable_by_key(|(score, _)| -score);
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Attacker,
    Defender,
}

/// The turns that do not lose at once, and where each leads.
pub fn successors(position: &Position) -> Vec<(Turn, Position)> {
    let mut successors = Vec::new();
    position.for_each_turn(|turn, next| {
        successors.extend((!position.loses_at_once(turn)).then_some((turn, *next)))
    });
    successors
}

/// The position after each choice, or the position itself where none is pending.
#[inline(always)]
fn choices(position: &Position) -> impl Iterator<Item = Position> {
    let pending = position.pushed_to_last_rank();
    let roles = Role::PROMOTIONS.into_iter().take(if pending.is_some() { 4 } else { 1 });
    roles.map(move |role| {
        pending.map_or(*position, |square| position.choose_unchecked(Choice { square, role }))
    })
}
