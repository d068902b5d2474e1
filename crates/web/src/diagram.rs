//! Positions as SVG pictures.

use std::fmt;

use avalanche_rules::{Color, Game, Piece, Position, Role, Square};

/// The side of a square, which is also that of a piece's drawing.
const SQUARE: f32 = 45.0;
const LIGHT: &str = "#e6eef4";
const DARK: &str = "#86a9c4";
const MOVE: &str = "#00796b";
const PUSH: &str = "#e85d10";

/// The files' letters and the ranks' digits as strokes, 6 wide and 8 high, so that a picture needs no font.
const FILES: [&str; 8] = [
    "M5.5 2.5V8M5.5 5.2a2.5 2.8 0 1 0 0 .1",
    "M.5 0V8M.5 5.2a2.5 2.8 0 1 1 0 .1",
    "M5 3.2a2.7 2.8 0 1 0 0 4.1",
    "M5.5 0V8M5.5 5.2a2.5 2.8 0 1 0 0 .1",
    "M.5 5.2h5a2.5 2.8 0 1 0-.7 2",
    "M2.5 8V1.8Q2.5 0 4.8 0M1 2.8h3.6",
    "M5.5 2.5V8q0 2.2-2.5 2.2-1.2 0-2-.6M5.5 5a2.5 2.5 0 1 0 0 .1",
    "M.8 0V8M.8 4.8a2.2 2.3 0 0 1 4.4 0V8",
];
const RANKS: [&str; 8] = [
    "M1.3 1.5 3.5 0V8",
    "M.7 1.6C1.5-.9 7 0 4.8 3.7L.6 8h5",
    "M.8.8C3.5-1.3 8 2.6 2.6 3.8 8 4.2 4.6 10.2.5 7.2",
    "M4.4 8V0L.2 5.8H6",
    "M5 0H1.3L1 3.5C7.5 1.8 6.5 10.3.6 7.4",
    "M4.3 0Q.5 1.5.5 5.5a2.5 2.5 0 1 0 0-.1",
    "M.4 0h5.2L2.2 8",
    "M3 3.6a2 1.8 0 1 0-.1 0 2.4 2.2 0 1 0 .1 0",
];

macro_rules! drawings {
    ($color:literal: $($role:literal)*) => {
        [$(include_str!(concat!(env!("OUT_DIR"), "/pieces/", $color, "-", $role, ".svg"))),*]
    };
}

/// By colour and role. Each is empty in a build without Node.js.
type Drawings = [[&'static str; 6]; 2];

const DRAWINGS: Drawings = [
    drawings!("white": "pawn" "knight" "bishop" "rook" "queen" "king"),
    drawings!("black": "pawn" "knight" "bishop" "rook" "queen" "king"),
];

/// A picture of a position. It displays as an SVG document that needs no other file.
///
/// Its colours and its markup may change from one version to the next.
#[derive(Clone, Debug)]
pub struct Diagram {
    position: Position,
    title: String,
    arrows: Vec<Arrow>,
    bottom: Color,
    drawings: &'static Drawings,
    stands_alone: bool,
}

#[derive(Clone, Copy, Debug)]
struct Arrow {
    step: &'static str,
    color: &'static str,
    from: Square,
    to: Square,
}

impl Diagram {
    /// A position alone, with no arrows.
    pub fn of_position(position: &Position) -> Diagram {
        Diagram::of_game(&Game::new(*position))
    }

    /// The last position of a game, with the move and the push that led to it as arrows.
    pub fn of_game(game: &Game) -> Diagram {
        let position = *game.position();
        let to_move = || format!("{} to move", position.side_to_move());
        let mut title = game.outcome().map_or_else(to_move, |outcome| outcome.to_string());
        let mut arrows = Vec::new();
        if let Some((&turn, before)) = game.turns().iter().zip(game.positions()).next_back() {
            title.extend(before.write_turn(turn).map(|written| format!(" after {written}")));
            let moved = turn.mv().map(|mv| ("move", MOVE, mv.from(), before.destination(mv)));
            let pushed = turn.push().map(|push| ("push", PUSH, push.from(), push.to()));
            // A king that castles in 960 may stay where it is.
            let steps = moved.into_iter().chain(pushed).filter(|(_, _, from, to)| from != to);
            arrows.extend(steps.map(|(step, color, from, to)| Arrow { step, color, from, to }));
        }
        Diagram { position, title, arrows, bottom: Color::White, drawings: &DRAWINGS, stands_alone: true }
    }

    /// Puts this side at the bottom, in place of White.
    #[must_use]
    pub fn seen_by(self, bottom: Color) -> Diagram {
        Diagram { bottom, ..self }
    }

    /// Leaves out the pieces' drawings, for a page that has [`Diagram::shared_pieces`] once.
    #[doc(hidden)]
    #[must_use]
    pub fn sharing_pieces(self) -> Diagram {
        Diagram { stands_alone: false, ..self }
    }

    #[doc(hidden)]
    pub fn shared_pieces() -> String {
        definitions(&DRAWINGS, |_, _| true)
    }

    /// The top left corner of a square.
    fn corner(&self, square: Square) -> (f32, f32) {
        let (file, rank) = (square.file(), square.rank());
        let (column, row) = self.bottom.pick((file, 7 - rank), (7 - file, rank));
        (f32::from(column) * SQUARE, f32::from(row) * SQUARE)
    }

    fn centre(&self, square: Square) -> (f32, f32) {
        let (x, y) = self.corner(square);
        (x + SQUARE / 2.0, y + SQUARE / 2.0)
    }

    fn write_board(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, r##"<rect x="-18" y="-18" width="396" height="396" rx="8" fill="#fff"/>"##)?;
        write!(f, r#"<path d="M0 0h360v360H0z" fill="{LIGHT}"/><path fill="{DARK}" d=""#)?;
        let squares = (0..64).filter_map(Square::from_index);
        for square in squares.filter(|square| (square.file() + square.rank()) % 2 == 0) {
            let (x, y) = self.corner(square);
            write!(f, "M{x} {y}h45v45h-45z")?;
        }
        write!(
            f,
            "\"/>\n<g fill=\"none\" stroke=\"#50657a\" stroke-linecap=\"round\" stroke-linejoin=\"round\">"
        )?;
        for square in (0..8).filter_map(|line| Square::new(line, line)) {
            let ((x, y), line) = (self.centre(square), usize::from(square.file()));
            for (strokes, x, y) in [(FILES[line], x - 3.0, 364.5), (RANKS[line], -12.0, y - 4.0)] {
                write!(f, r#"<path transform="matrix(1 0 0 1 {x} {y})" d="{strokes}"/>"#)?;
            }
        }
        let side = self.position.side_to_move();
        let (y, fill) = (if side == self.bottom { 352 } else { 8 }, side.pick("#fff", "#000"));
        writeln!(f, r##"</g><circle cx="369" cy="{y}" r="5" fill="{fill}" stroke="#000"/>"##)
    }

    fn write_checks(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = self.position.board();
        for color in Color::ALL.into_iter().filter(|&color| board.checkers(color).any()) {
            let (x, y) = self.centre(board.king(color));
            writeln!(f, r##"<circle class="check" cx="{x}" cy="{y}" r="22" fill="#d0103a" opacity=".6"/>"##)?;
        }
        Ok(())
    }

    fn write_pieces(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = self.position.board();
        if self.stands_alone {
            f.write_str(&definitions(self.drawings, |color, role| board.pieces(color, role).any()))?;
        }
        board.iter().try_for_each(|(square, Piece { color, role })| {
            let (x, y) = self.corner(square);
            writeln!(f, r##"<use xlink:href="#{}" x="{x}" y="{y}"/>"##, name(color, role))
        })
    }

    /// It stops short of the centre, so that the piece that has arrived can still be seen.
    fn write_arrow(&self, f: &mut fmt::Formatter<'_>, arrow: Arrow) -> fmt::Result {
        let Arrow { step, color, from, to } = arrow;
        let ((x, y), (end_x, end_y)) = (self.centre(from), self.centre(to));
        let shaft = (end_x - x).hypot(end_y - y) - 26.0;
        let angle = (end_y - y).atan2(end_x - x).to_degrees();
        write!(f, r#"<path class="{step}" transform="translate({x} {y}) rotate({angle:.1})" "#)?;
        writeln!(f, r#"d="M-4-3.5H{shaft:.1}V-10l16 10-16 10V3.5H-4z" fill="{color}" opacity=".9"/>"#)
    }
}

fn name(color: Color, role: Role) -> String {
    format!("{color}-{role}").to_lowercase()
}

fn definitions(drawings: &Drawings, is_used: impl Fn(Color, Role) -> bool) -> String {
    let pieces = Color::ALL.into_iter().flat_map(|color| Role::ALL.map(|role| (color, role)));
    let define = |(color, role): (Color, Role)| {
        let drawing = contents(drawings[color.index()][role.index()]);
        format!(
            "<g id=\"{}\">{}</g>\n",
            name(color, role),
            drawing.map_or_else(|| counter(color, role), str::to_owned)
        )
    };
    format!(
        "<defs>\n{}</defs>\n",
        pieces.filter(|&(color, role)| is_used(color, role)).map(define).collect::<String>()
    )
}

/// What stands inside the root element of an SVG document.
fn contents(document: &str) -> Option<&str> {
    document.split_once('>')?.1.trim_end().strip_suffix("</svg>")
}

/// A disc with the piece's letter, which needs no chess font.
fn counter(color: Color, role: Role) -> String {
    let (fill, ink) = color.pick(("#fff", "#000"), ("#000", "#fff"));
    let disc =
        |radius| format!(r##"<circle cx="22.5" cy="22.5" r="{radius}" fill="{fill}" stroke="#000"/>"##);
    if role == Role::Pawn {
        return disc(10);
    }
    let letter = role.letter().to_ascii_uppercase();
    format!(
        r#"{}<text x="22.5" y="30.5" font-size="22" font-weight="bold" fill="{ink}">{letter}</text>"#,
        disc(18)
    )
}

impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" "#)?;
        write!(f, r#"width="528" height="528" viewBox="-18 -18 396 396" role="img" "#)?;
        writeln!(f, r#"font-family="sans-serif" text-anchor="middle">"#)?;
        // Both texts are made of our own words and letters, so there is nothing to escape.
        writeln!(f, "<title>Avalanche chess: {}</title><desc>{}</desc>", self.title, self.position.fen())?;
        if self.stands_alone && !self.drawings[0][0].is_empty() {
            writeln!(f, "<!-- Pieces by Colin M. L. Burnett, GPL-2.0-or-later -->")?;
        }
        self.write_board(f)?;
        self.write_checks(f)?;
        self.write_pieces(f)?;
        self.arrows.iter().try_for_each(|&arrow| self.write_arrow(f, arrow))?;
        f.write_str("</svg>\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(line: &str) -> Diagram {
        let mut game = Game::new(Position::default());
        game.play_line(line).unwrap();
        Diagram::of_game(&game)
    }

    #[test]
    fn the_move_and_the_push_are_arrows_that_turn_with_the_board() {
        let svg = after("e4/f6").to_string();
        assert!(svg.contains(r#"class="move" transform="translate(202.5 292.5) rotate(-90.0)""#));
        assert!(svg.contains(r#"class="push" transform="translate(247.5 67.5) rotate(90.0)""#));
        assert!(svg.contains(r##""#white-pawn" x="180" y="180""##));
        let flipped = after("e4/f6").seen_by(Color::Black).to_string();
        assert!(flipped.contains(r#"class="move" transform="translate(157.5 67.5) rotate(90.0)""#));
        assert!(!Diagram::of_position(&Position::default()).to_string().contains("transform=\"translate"));
    }

    #[test]
    fn a_king_in_check_is_marked() {
        assert!(after("e4/f6 Nh6/a3 Qh5/b6+").to_string().contains(r#"class="check" cx="202.5" cy="22.5""#));
        assert!(!after("e4/f6").to_string().contains(r#"class="check""#));
    }

    #[test]
    fn without_drawings_the_pieces_are_lettered_discs() {
        let svg = Diagram { drawings: &[[""; 6]; 2], ..after("") }.to_string();
        assert_eq!(svg.matches("<use ").count(), 32);
        let knight = svg.lines().find(|line| line.starts_with(r#"<g id="black-knight">"#)).unwrap();
        assert!(knight.ends_with(r##"fill="#fff">N</text></g>"##));
    }
}
