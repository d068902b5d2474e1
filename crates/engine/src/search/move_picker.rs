//! Hands out a node's moves, likeliest first, generating each kind only when it is needed.

use arrayvec::ArrayVec;
use avalanche_rules::{
    Bitboard, Move, Position, Role,
    raw::{self, Guard, MAX_MOVES, MoveSink, RawPosition, attacks},
};

use super::{
    exchange,
    history::{History, Landing},
};

const KILLER_BONUS: i32 = 16_000;
const CHECK_BONUS: i32 = 8_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Hint,
    GenerateCaptures,
    WinningCaptures,
    GenerateQuiet,
    Quiet,
    LosingCaptures,
}

/// Moves with their scores, each pair in one integer so that the best is a plain maximum.
#[derive(Default)]
struct Scored(ArrayVec<i32, MAX_MOVES>);

impl MoveSink for Scored {
    #[inline(always)]
    fn one(&mut self, mv: Move) {
        self.0.push(raw::move_to_bits(Some(mv)).into());
    }
}

impl Scored {
    #[inline(always)]
    fn score(&mut self, mut score: impl FnMut(Move) -> i32) {
        for item in &mut self.0 {
            if let Some(mv) = raw::move_from_bits(*item as u16) {
                *item |= score(mv).clamp(i16::MIN.into(), i16::MAX.into()) << 16;
            }
        }
    }

    #[inline(always)]
    fn take_best(&mut self) -> Option<Move> {
        let mut best = self.0.pop()?;
        for item in &mut self.0 {
            (best, *item) = (best.max(*item), best.min(*item));
        }
        raw::move_from_bits(best as u16)
    }
}

pub struct MovePicker {
    stage: Stage,
    hint: Option<Move>,
    killer: Option<Move>,
    recent: [Option<Landing>; 2],
    wants_quiet: bool,
    wants_losing_captures: bool,
    moves: Scored,
    losing_captures: ArrayVec<Move, 32>,
}

impl MovePicker {
    #[inline(always)]
    pub fn new(hint: Option<Move>, killer: Option<Move>, recent: [Option<Landing>; 2]) -> MovePicker {
        MovePicker {
            stage: Stage::Hint,
            hint,
            killer,
            recent,
            wants_quiet: true,
            wants_losing_captures: true,
            moves: Scored::default(),
            losing_captures: ArrayVec::new(),
        }
    }

    #[inline(always)]
    pub fn skip_quiet_moves(&mut self) {
        self.wants_quiet = false;
    }

    #[inline(always)]
    pub fn keep_only_winning_captures(&mut self) {
        (self.wants_quiet, self.wants_losing_captures) = (false, false);
    }

    #[inline(always)]
    pub fn next(&mut self, position: &Position, guard: &Guard, history: &History) -> Option<Move> {
        loop {
            match self.stage {
                Stage::Hint => {
                    self.stage = Stage::GenerateCaptures;
                    if let Some(hint) = self.hint
                        && position.is_legal_move(guard, hint)
                    {
                        return Some(hint);
                    }
                }
                Stage::GenerateCaptures => {
                    self.generate(position, guard, true);
                    self.moves.score(
                        #[inline(always)]
                        |mv| capture_score(position, mv, history),
                    );
                    self.stage = Stage::WinningCaptures;
                }
                Stage::WinningCaptures => match self.moves.take_best() {
                    None => self.stage = Stage::GenerateQuiet,
                    Some(mv) if Some(mv) == self.hint => {}
                    Some(mv) => {
                        let is_winning = mv.promotion().is_none_or(|role| role == Role::Queen)
                            && exchange::gains(position, mv, 0);
                        if is_winning || self.losing_captures.try_push(mv).is_err() {
                            return Some(mv);
                        }
                    }
                },
                Stage::GenerateQuiet => {
                    if self.wants_quiet {
                        self.generate(position, guard, false);
                        self.score_quiet(position, history);
                    }
                    self.losing_captures.reverse();
                    self.stage = Stage::Quiet;
                }
                Stage::Quiet => match if self.wants_quiet { self.moves.take_best() } else { None } {
                    None => self.stage = Stage::LosingCaptures,
                    Some(mv) if Some(mv) == self.hint => {}
                    Some(mv) => return Some(mv),
                },
                Stage::LosingCaptures => {
                    return self.losing_captures.pop().filter(|_| self.wants_losing_captures);
                }
            }
        }
    }

    /// Generates the captures and promotions, or all the other moves.
    #[inline(always)]
    fn generate(&mut self, position: &Position, guard: &Guard, captures: bool) {
        let (board, us) = (position.board(), position.side_to_move());
        let enemies = board.by_color(!us);
        let passed = position.en_passant().map_or(Bitboard::EMPTY, Bitboard::of);
        let pawn_prizes = enemies | passed | Bitboard::BACK_RANKS;
        let (pawn_targets, other_targets) =
            if captures { (pawn_prizes, enemies) } else { (!pawn_prizes, !enemies) };
        position.generate_split(guard, pawn_targets, other_targets, &mut self.moves);
    }

    #[inline(always)]
    fn score_quiet(&mut self, position: &Position, history: &History) {
        let (board, them) = (position.board(), !position.side_to_move());
        let king = board.king(them);
        let (diagonal, straight) =
            (attacks::bishop(king, board.occupied()), attacks::rook(king, board.occupied()));
        let checking = [
            attacks::pawn(them, king),
            attacks::knight(king),
            diagonal,
            straight,
            diagonal | straight,
            Bitboard::EMPTY,
        ];
        let (killer, recent) = (self.killer, self.recent);
        self.moves.score(
            #[inline(always)]
            |mv| {
                let landing = Landing::of(position, mv);
                let checks = checking[landing.role().index()].contains(mv.to());
                let bonus = KILLER_BONUS * i32::from(Some(mv) == killer) + CHECK_BONUS * i32::from(checks);
                (history.quiet(mv, landing, recent) + bonus) / 4
            },
        );
    }
}

#[inline(always)]
fn capture_score(position: &Position, mv: Move, history: &History) -> i32 {
    let landing = Landing::of(position, mv);
    let prize = position.captured(mv).map_or(0, exchange::worth) + mv.promotion().map_or(0, exchange::worth);
    8 * prize + history.capture(position, mv, landing) / 8 - 16 * landing.role().index() as i32
}
