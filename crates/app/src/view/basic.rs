//! What the other types are made of.

use avalanche_rules::{Color, GameResult, Role, Square};

/// A square, such as `e4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Square"))]
pub struct SquareName(
    #[serde(serialize_with = "crate::json::as_text")]
    #[cfg_attr(
        test,
        ts(type = r#"`${"a" | "b" | "c" | "d" | "e" | "f" | "g" | "h"}${1 | 2 | 3 | 4 | 5 | 6 | 7 | 8}`"#)
    )]
    pub Square,
);

unit_enums! {
    #[cfg_attr(test, ts(rename = "Color"))]
    pub enum Side { White, Black }

    #[cfg_attr(test, ts(rename = "Role"))]
    pub enum RoleName { Pawn, Knight, Bishop, Rook, Queen, King }
}

answers! {
    pub struct Arrow {
        pub from: SquareName,
        pub to: SquareName,
    }

    /// One value for each side.
    pub struct BySide<T> {
        pub white: T,
        pub black: T,
    }
}

pub fn result_text(result: Option<GameResult>) -> &'static str {
    result.map_or("*", GameResult::as_str)
}

impl<T> BySide<T> {
    pub fn from_fn(mut value: impl FnMut(Color) -> T) -> BySide<T> {
        BySide { white: value(Color::White), black: value(Color::Black) }
    }
}

impl Arrow {
    pub fn new(from: Square, to: Square) -> Arrow {
        Arrow { from: SquareName(from), to: SquareName(to) }
    }
}

impl From<Color> for Side {
    fn from(color: Color) -> Side {
        color.pick(Side::White, Side::Black)
    }
}

impl From<Role> for RoleName {
    fn from(role: Role) -> RoleName {
        use RoleName::*;
        [Pawn, Knight, Bishop, Rook, Queen, King][role.index()]
    }
}

impl From<Side> for Color {
    fn from(side: Side) -> Color {
        if side == Side::White { Color::White } else { Color::Black }
    }
}
