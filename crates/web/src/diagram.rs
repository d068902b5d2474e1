//! Positions as SVG pictures.

use std::fmt;

use avalanche_rules::{Color, Game, Piece, Position, Role, Square};

/// The side of a square, which is also that of a piece's drawing.
const SQUARE: f32 = 45.0;
const LIGHT: &str = "#e6eef4";
const DARK: &str = "#86a9c4";
const MOVE: &str = "#00796b";
const PUSH: &str = "#e85d10";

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
        Diagram { position, title, arrows, bottom: Color::White, drawings: &DRAWINGS }
    }

    /// Puts this side at the bottom, in place of White.
    #[must_use]
    pub fn seen_by(self, bottom: Color) -> Diagram {
        Diagram { bottom, ..self }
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
        write!(f, "\"/>\n<g font-size=\"11\" fill=\"#50657a\">")?;
        for square in (0..8).filter_map(|line| Square::new(line, line)) {
            let ((x, y), name) = (self.centre(square), square.to_string());
            let (file, rank) = name.split_at(1);
            write!(f, r#"<text x="{x}" y="373">{file}</text><text x="-9" y="{}">{rank}</text>"#, y + 4.0)?;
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
        let (board, name) = (self.position.board(), |color, role| format!("{color}-{role}").to_lowercase());
        f.write_str("<defs>\n")?;
        for (color, role) in Color::ALL.into_iter().flat_map(|color| Role::ALL.map(|role| (color, role))) {
            if board.pieces(color, role).any() {
                let drawing = contents(self.drawings[color.index()][role.index()]);
                let drawing = drawing.map_or_else(|| counter(color, role), str::to_owned);
                writeln!(f, r#"<g id="{}">{drawing}</g>"#, name(color, role))?;
            }
        }
        f.write_str("</defs>\n")?;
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
        if !self.drawings[0][0].is_empty() {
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
