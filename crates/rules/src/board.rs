use std::fmt;

use crate::{Bitboard, Color, Piece, Role, Square, attacks, zobrist};

/// Where the pieces stand. It displays as the first field of a FEN.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    by_role: [Bitboard; 6],
    by_color: [Bitboard; 2],
    roles: [Option<Role>; 64],
    key: u64,
}

impl Board {
    pub(crate) const EMPTY: Board =
        Board { by_role: [Bitboard::EMPTY; 6], by_color: [Bitboard::EMPTY; 2], roles: [None; 64], key: 0 };

    /// The squares that hold a piece.
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.by_color[0] | self.by_color[1]
    }

    /// The squares of one side's pieces.
    #[inline(always)]
    pub fn by_color(&self, color: Color) -> Bitboard {
        self.by_color[color.index()]
    }

    /// The squares of both sides' pieces of one role.
    #[inline(always)]
    pub fn by_role(&self, role: Role) -> Bitboard {
        self.by_role[role.index()]
    }

    /// The squares of one side's pieces of one role.
    #[inline(always)]
    pub fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.by_color(color) & self.by_role(role)
    }

    /// The role of the piece on a square.
    #[inline(always)]
    pub fn role_at(&self, square: Square) -> Option<Role> {
        self.roles[square.index()]
    }

    /// The piece on a square.
    #[inline(always)]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let color = if self.by_color(Color::White).contains(square) { Color::White } else { Color::Black };
        Some(Piece { color, role: self.role_at(square)? })
    }

    /// Every piece with its square, from a1 to h8.
    pub fn iter(&self) -> impl Iterator<Item = (Square, Piece)> + '_ {
        self.occupied().into_iter().filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    /// The square of one side's king.
    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        Square::wrapping(self.pieces(color, Role::King).0.trailing_zeros() as u8)
    }

    /// The pieces of `attacker` that attack a square.
    #[inline(always)]
    pub fn attackers(&self, square: Square, attacker: Color) -> Bitboard {
        self.attackers_through(square, attacker, self.occupied())
    }

    /// The squares that the piece on a square attacks, whoever stands on them.
    pub fn attacks_from(&self, square: Square) -> Bitboard {
        let attacks = |piece: Piece| attacks::piece(piece.color, piece.role, square, self.occupied());
        self.piece_at(square).map_or(Bitboard::EMPTY, attacks)
    }

    /// The pieces that give check to `color`'s king.
    #[inline(always)]
    pub fn checkers(&self, color: Color) -> Bitboard {
        self.attackers(self.king(color), !color)
    }

    /// The pawns of `owner` that have an empty square straight ahead.
    #[inline(always)]
    pub fn pushable_pawns(&self, owner: Color) -> Bitboard {
        self.pieces(owner, Role::Pawn) & (!self.occupied()).ahead(!owner)
    }

    /// Whether `color` could not give mate by any series of turns, judged by material as in chess.
    pub fn has_insufficient_material(&self, color: Color) -> bool {
        let [pawns, knights, bishops, rooks, queens, kings] = self.by_role;
        let ours = self.by_color(color);
        if (ours & (pawns | rooks | queens)).any() {
            false
        } else if (ours & knights).any() {
            ours.len() <= 2 && (self.by_color(!color) & !kings & !queens).is_empty()
        } else if (ours & bishops).any() {
            let one_shade = (bishops & Bitboard::DARK).is_empty() || (bishops & !Bitboard::DARK).is_empty();
            one_shade && (pawns | knights).is_empty()
        } else {
            true
        }
    }

    #[inline(always)]
    pub(crate) fn key(&self) -> u64 {
        self.key
    }

    #[inline(always)]
    pub(crate) fn diagonal_sliders(&self) -> Bitboard {
        self.by_role(Role::Bishop) | self.by_role(Role::Queen)
    }

    #[inline(always)]
    pub(crate) fn straight_sliders(&self) -> Bitboard {
        self.by_role(Role::Rook) | self.by_role(Role::Queen)
    }

    /// The attackers of a square if just the squares in `occupied` blocked lines.
    #[inline(always)]
    pub(crate) fn attackers_through(&self, square: Square, attacker: Color, occupied: Bitboard) -> Bitboard {
        self.by_color(attacker)
            & (attacks::pawn(!attacker, square) & self.by_role(Role::Pawn)
                | attacks::knight(square) & self.by_role(Role::Knight)
                | attacks::king(square) & self.by_role(Role::King)
                | attacks::bishop(square, occupied) & self.diagonal_sliders()
                | attacks::rook(square, occupied) & self.straight_sliders())
    }

    /// The sliders that check `color`'s king, and the pieces that each stand alone in a slider's way.
    #[inline(always)]
    pub(crate) fn slider_checks_and_blockers(&self, color: Color) -> (Bitboard, Bitboard) {
        let king = self.king(color);
        let aimed = attacks::bishop(king, Bitboard::EMPTY) & self.diagonal_sliders()
            | attacks::rook(king, Bitboard::EMPTY) & self.straight_sliders();
        let (mut checks, mut blockers) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for slider in aimed & self.by_color(!color) {
            let in_the_way = attacks::between(king, slider) & self.occupied();
            if in_the_way.is_empty() {
                checks |= slider;
            } else if !in_the_way.several() {
                blockers |= in_the_way;
            }
        }
        (checks, blockers)
    }

    #[inline(always)]
    pub(crate) fn put(&mut self, color: Color, role: Role, square: Square) {
        self.toggle(color, role, square);
        self.roles[square.index()] = Some(role);
    }

    #[inline(always)]
    pub(crate) fn take(&mut self, color: Color, role: Role, square: Square) {
        self.toggle(color, role, square);
        self.roles[square.index()] = None;
    }

    #[inline(always)]
    fn toggle(&mut self, color: Color, role: Role, square: Square) {
        self.by_role[role.index()] ^= square;
        self.by_color[color.index()] ^= square;
        self.key ^= zobrist::piece(color, role, square);
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
