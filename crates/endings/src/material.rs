use std::{collections::BTreeSet, fmt, iter, str::FromStr};

use avalanche_rules::{Board, Color, Piece, Role};

/// The most men that a table has, kings included.
pub const MAX_MEN: usize = 5;

const STRONGEST_FIRST: [Role; 5] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn];

/// One side's men but the king: two bits count each role, and the bits above them count all.
/// So the greater side has more men, or else the stronger ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Side(u16);

impl Side {
    const ROLE_BITS: usize = 10;

    #[inline]
    fn unit(role: Role) -> u16 {
        1 << Side::ROLE_BITS | 1 << (2 * role.index())
    }

    #[inline]
    fn with(self, role: Role) -> Side {
        Side(self.0 + Side::unit(role))
    }

    fn without(self, role: Role) -> Side {
        Side(self.0 - Side::unit(role))
    }

    #[inline]
    fn len(self) -> usize {
        usize::from(self.0 >> Side::ROLE_BITS)
    }

    fn count(self, role: Role) -> usize {
        usize::from(self.0 >> (2 * role.index()) & 3)
    }

    fn roles(self) -> impl Iterator<Item = Role> {
        STRONGEST_FIRST.into_iter().flat_map(move |role| iter::repeat_n(role, self.count(role)))
    }
}

/// The men of a table, such as `KRPvKR`. White has the greater side.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Material {
    white: Side,
    black: Side,
}

impl Material {
    /// More than any [`key`](Material::key).
    pub(crate) const KEYS: usize = 6 << Side::ROLE_BITS;

    fn of_sides(one: Side, other: Side) -> Material {
        Material { white: one.max(other), black: one.min(other) }
    }

    /// A board's material, unless it has too many men.
    pub fn of(board: &Board) -> Option<Material> {
        Material::seen_from(board, Color::White).map(|(material, _)| material)
    }

    /// The same, and the side that plays the table's White: `if_equal`, where both have the same men.
    #[inline]
    pub(crate) fn seen_from(board: &Board, if_equal: Color) -> Option<(Material, Color)> {
        if board.occupied().len() > MAX_MEN {
            return None;
        }
        let side = |color: Color| {
            let men = board.by_color(color) & !board.by_role(Role::King);
            men.into_iter().filter_map(|square| board.role_at(square)).fold(Side::default(), Side::with)
        };
        let (one, other) = (side(if_equal), side(!if_equal));
        Some((Material::of_sides(one, other), if one >= other { if_equal } else { !if_equal }))
    }

    /// Every material of up to so many men that needs a table, each after those that it needs.
    pub fn up_to(men: usize) -> Vec<Material> {
        let mut all = BTreeSet::from([Material::of_sides(Side::default(), Side::default())]);
        for _ in 2..men.min(MAX_MEN) {
            for Material { white, black } in all.clone() {
                for role in STRONGEST_FIRST {
                    all.insert(Material::of_sides(white.with(role), black));
                    all.insert(Material::of_sides(white, black.with(role)));
                }
            }
        }
        all.into_iter().filter(|material| material.needs_table()).collect()
    }

    /// These materials and all that captures and promotions lead to, each after those that it needs.
    pub fn with_needs(materials: &[Material]) -> Vec<Material> {
        let (mut all, mut open) = (BTreeSet::new(), materials.to_vec());
        while let Some(material) = open.pop() {
            if !material.needs_table() || !all.insert(material) {
                continue;
            }
            for (side, other) in [(material.white, material.black), (material.black, material.white)] {
                open.extend(side.roles().map(|role| Material::of_sides(side.without(role), other)));
                if side.count(Role::Pawn) > 0 {
                    let rest = side.without(Role::Pawn);
                    open.extend(Role::PROMOTIONS.map(|role| Material::of_sides(rest.with(role), other)));
                }
            }
        }
        all.into_iter().collect()
    }

    /// Bare kings, and a lone bishop or knight, are drawn wherever they stand.
    #[inline]
    pub fn needs_table(self) -> bool {
        let lone = |role: Role| self.white.0 == Side::unit(role);
        self.black.len() > 0 || !(self.white.len() == 0 || lone(Role::Bishop) || lone(Role::Knight))
    }

    pub fn men(self) -> usize {
        2 + self.white.len() + self.black.len()
    }

    pub fn pawns(self) -> usize {
        self.white.count(Role::Pawn) + self.black.count(Role::Pawn)
    }

    /// Whether both sides have the same men.
    pub fn is_symmetric(self) -> bool {
        self.white == self.black
    }

    /// The kings, then the other pieces, then the pawns. Men of one kind stand together.
    pub(crate) fn pieces(self) -> Vec<Piece> {
        let of = |color: Color, side: Side| side.roles().map(move |role| Piece { color, role });
        let mut rest: Vec<Piece> = of(Color::White, self.white).chain(of(Color::Black, self.black)).collect();
        rest.sort_by_key(|piece| std::cmp::Reverse(piece.role));
        Color::ALL.map(|color| Piece { color, role: Role::King }).into_iter().chain(rest).collect()
    }

    /// A small number that no other material has. Black has one man at most.
    #[inline]
    pub(crate) fn key(self) -> usize {
        let black = if self.black.len() == 0 { 5 } else { self.black.0.trailing_zeros() as usize / 2 };
        black << Side::ROLE_BITS | usize::from(self.white.0) & ((1 << Side::ROLE_BITS) - 1)
    }
}

/// Fewer men first, then fewer pawns: a table comes after all that it needs.
impl Ord for Material {
    fn cmp(&self, other: &Material) -> std::cmp::Ordering {
        let order = |m: &Material| (m.men(), m.pawns(), m.black.len(), !m.white.0, !m.black.0);
        order(self).cmp(&order(other))
    }
}

impl PartialOrd for Material {
    fn partial_cmp(&self, other: &Material) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = |side: Side| side.roles().map(Role::letter).collect::<String>().to_ascii_uppercase();
        f.pad(&format!("K{}vK{}", letters(self.white), letters(self.black)))
    }
}

impl fmt::Debug for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseMaterialError {
    #[error("{0:?} is no man: use K, Q, R, B, N and P, as in KRPvKR")]
    Letter(char),
    #[error("each of the two sides begins with its king, as in KRPvKR")]
    Kings,
    #[error("it has {0} men, and a table has at most {MAX_MEN}")]
    TooManyMen(usize),
}

/// Reads the sides and their men in any order and letter case, with or without the `v`.
impl FromStr for Material {
    type Err = ParseMaterialError;

    fn from_str(text: &str) -> Result<Material, ParseMaterialError> {
        let mut sides: Vec<Vec<Role>> = Vec::new();
        let mut letters = text.trim().chars().peekable();
        while let Some(letter) = letters.next() {
            match Role::from_letter(letter.to_ascii_uppercase()) {
                Some(Role::King) => sides.push(Vec::new()),
                Some(role) => sides.last_mut().ok_or(ParseMaterialError::Kings)?.push(role),
                None if !letter.eq_ignore_ascii_case(&'v') => return Err(ParseMaterialError::Letter(letter)),
                None if sides.len() == 1 && matches!(letters.peek(), Some('K' | 'k')) => {}
                None => return Err(ParseMaterialError::Kings),
            }
        }
        let [one, other] = &sides[..] else { return Err(ParseMaterialError::Kings) };
        let men = 2 + one.len() + other.len();
        if men > MAX_MEN {
            return Err(ParseMaterialError::TooManyMen(men));
        }
        let side = |roles: &[Role]| roles.iter().copied().fold(Side::default(), Side::with);
        Ok(Material::of_sides(side(one), side(other)))
    }
}
