//! Rules of thumb for endings with one pawn, in a form that can be checked.

use avalanche_endings::Value;
use avalanche_rules::{Bitboard, Color, Position, Role, Square, raw::attacks};

/// What a maxim promises the side that has the pawn.
#[derive(Clone, Copy)]
pub enum Claim {
    Wins,
    Draws,
    Loses,
    DoesNotWin,
    DoesNotLose,
}

pub struct Maxim {
    pub number: &'static str,
    pub material: &'static str,
    applies: fn(&Ending) -> bool,
    claim: Claim,
}

const fn maxim(
    number: &'static str,
    material: &'static str,
    claim: Claim,
    applies: fn(&Ending) -> bool,
) -> Maxim {
    Maxim { number, material, applies, claim }
}

/// docs/endings.md words them, under these numbers.
pub const MAXIMS: &[Maxim] = {
    use Claim::*;
    &[
        maxim("1", "KPvK", Wins, |e| !e.is_rook_pawn() && distance(e.attacker, e.pawn) == 1),
        maxim("2", "KPvK", Wins, |e| {
            let tempo = i32::from(e.defender_moves);
            e.ranks_ahead(e.defender) < -tempo || e.files_apart(e.defender) > 2 + tempo
        }),
        maxim("3", "KPvK", Draws, |e| {
            e.is_in_front(e.defender, 1) && e.lead(e.defender, e.pawn) + i32::from(e.defender_moves) >= 2
        }),
        maxim("4", "KPvK", Wins, |e| {
            !e.is_rook_pawn() && !e.defender_moves && e.lead(e.defender, e.pawn) <= -2
        }),
        maxim("5", "KPvK", Draws, |e| e.is_rook_pawn() && e.is_in_front(e.defender, 1)),
        maxim("6", "KQvKP", Loses, |e| e.defender_moves && e.is_in_front(e.defender, 0)),
        maxim("6", "KRvKP", Loses, |e| e.defender_moves && e.is_in_front(e.defender, 0)),
        maxim("6", "KBvKP", DoesNotWin, |e| e.defender_moves && e.is_in_front(e.defender, 0)),
        maxim("6", "KNvKP", DoesNotWin, |e| e.defender_moves && e.is_in_front(e.defender, 0)),
        maxim("7", "KQvKP", Loses, |e| e.defender_moves && e.is_in_front(e.piece, 0)),
        maxim("7", "KRvKP", DoesNotWin, |e| e.defender_moves && e.is_in_front(e.piece, 0)),
        maxim("8", "KRvKP", Loses, |e| e.piece_blocks_with_king_behind_by(1)),
        maxim("8", "KBvKP", DoesNotWin, |e| e.piece_blocks_with_king_behind_by(-1)),
        maxim("8", "KNvKP", DoesNotWin, |e| e.piece_blocks_with_king_behind_by(-1)),
        maxim("9", "KQvKP", DoesNotLose, |e| e.is_unstoppable()),
        maxim("9", "KRvKP", Wins, |e| e.is_unstoppable()),
        maxim("9", "KBvKP", Wins, |e| e.is_unstoppable()),
        maxim("9", "KNvKP", Wins, |e| e.is_unstoppable()),
        maxim("10", "KQvKP", DoesNotLose, |e| e.is_unstoppable() && !e.has_check()),
        maxim("10", "KRvKP", Wins, |e| e.is_unstoppable() && !e.has_check()),
        maxim("10", "KBvKP", Wins, |e| e.is_unstoppable() && !e.has_check()),
        maxim("10", "KNvKP", Wins, |e| e.is_unstoppable() && !e.has_check()),
        maxim("11", "KQvKP", Loses, |e| e.defender_moves && e.rank() <= 4),
        maxim("11", "KRvKP", DoesNotWin, |e| e.defender_moves && e.rank() <= 4),
        maxim("12", "KBPvK", Wins, |e| e.has_wrong_bishop() && !e.defender_moves && e.rank() <= 5),
    ]
};

impl Maxim {
    /// None where it says nothing of the position, whose value for the side to move is given.
    pub fn holds(&self, position: &Position, value: Value) -> Option<bool> {
        let ending = Ending::of(position).filter(self.applies)?;
        let result = if ending.defender_moves { Value::Draw.cmp(&value) } else { value.cmp(&Value::Draw) };
        Some(match self.claim {
            Claim::Wins => result.is_gt(),
            Claim::Draws => result.is_eq(),
            Claim::Loses => result.is_lt(),
            Claim::DoesNotWin => result.is_le(),
            Claim::DoesNotLose => result.is_ge(),
        })
    }
}

struct Ending<'a> {
    position: &'a Position,
    owner: Color,
    pawn: Square,
    /// The two kings: the attacker has the pawn.
    attacker: Square,
    defender: Square,
    /// The fourth man, or with three the pawn again.
    piece: Square,
    defender_moves: bool,
}

fn distance(one: Square, other: Square) -> i32 {
    one.file().abs_diff(other.file()).max(one.rank().abs_diff(other.rank())).into()
}

impl Ending<'_> {
    fn of(position: &Position) -> Option<Ending<'_>> {
        let board = position.board();
        let pawn = board.by_role(Role::Pawn).first()?;
        let owner = board.piece_at(pawn)?.color;
        Some(Ending {
            position,
            owner,
            pawn,
            attacker: board.king(owner),
            defender: board.king(!owner),
            piece: (board.occupied() ^ pawn ^ board.by_role(Role::King)).first().unwrap_or(pawn),
            defender_moves: position.side_to_move() != owner,
        })
    }

    /// The pawn's, from 1.
    fn rank(&self) -> u8 {
        self.pawn.relative_rank(self.owner) + 1
    }

    fn is_rook_pawn(&self) -> bool {
        matches!(self.pawn.file(), 0 | 7)
    }

    fn stop(&self) -> Square {
        self.pawn.ahead(self.owner).unwrap_or(self.pawn)
    }

    fn last_square(&self) -> Square {
        Square::new(self.pawn.file(), self.owner.pick(7, 0)).unwrap_or(self.pawn)
    }

    fn ranks_ahead(&self, square: Square) -> i32 {
        i32::from(square.relative_rank(self.owner)) + 1 - i32::from(self.rank())
    }

    fn files_apart(&self, square: Square) -> i32 {
        square.file().abs_diff(self.pawn.file()).into()
    }

    /// Ahead of the pawn, and within so many files of it.
    fn is_in_front(&self, square: Square, files: i32) -> bool {
        self.ranks_ahead(square) > 0 && self.files_apart(square) <= files
    }

    /// How many steps nearer to a goal a square is than the attacker's king.
    fn lead(&self, square: Square, goal: Square) -> i32 {
        distance(self.attacker, goal) - distance(square, goal)
    }

    fn piece_blocks_with_king_behind_by(&self, most: i32) -> bool {
        self.defender_moves
            && self.is_in_front(self.piece, 0)
            && -self.lead(self.defender, self.stop()) <= most
    }

    fn has_check(&self) -> bool {
        let mut found = false;
        self.position.for_each_turn(|_, next| found |= next.is_check());
        found
    }

    /// A rook's pawn, a bishop that misses its corner, and the defender there: a draw in chess.
    fn has_wrong_bishop(&self) -> bool {
        let corner = self.last_square();
        let misses = Bitboard::DARK.contains(corner) != Bitboard::DARK.contains(self.piece);
        self.is_rook_pawn() && misses && distance(self.defender, corner) <= 1
    }

    /// The pawn is on the seventh with its way clear, and the defender, to move, can neither take it nor stand in front of it.
    fn is_unstoppable(&self) -> bool {
        let reach = self.position.board().attacks_from(self.piece)
            | attacks::king(self.defender)
            | self.piece
            | self.defender;
        self.defender_moves
            && self.rank() == 7
            && self.attacker != self.stop()
            && !reach.contains(self.pawn)
            && !reach.contains(self.stop())
    }
}

#[test]
fn a_maxim_is_judged_for_the_side_with_the_pawn() {
    let guarded = &MAXIMS[0];
    let holds = |fen, value| guarded.holds(&Position::from_fen(fen, Default::default()).unwrap(), value);
    assert_eq!(holds("4k3/8/8/8/8/8/4P3/4K3 w", Value::Win(9)), Some(true));
    assert_eq!(holds("4k3/4p3/8/8/8/8/8/4K3 w", Value::Loss(9)), Some(true));
    assert_eq!(holds("4k3/4p3/8/8/8/8/8/4K3 w", Value::Draw), Some(false));
    assert_eq!(holds("4k3/8/8/8/4P3/8/8/4K3 w", Value::Draw), None);
}
