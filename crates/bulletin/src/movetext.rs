//! A game's turns, comments and diagrams, set as a chess book sets them: the game in bold, and the notes between.

use std::{iter::Zip, mem, vec};

use avalanche_records::{Nag, Node, NodeId, Record};
use avalanche_rules::{Color, Game, Position, Turn, notation::write_line};
use avalanche_web::Diagram;
use maud::{Markup, PreEscaped, html};

use crate::pieces::Pieces;

/// The glyphs by which other programs ask for a diagram, and the side that each puts at the bottom.
const DIAGRAM_NAGS: [(u8, Color); 3] = [(201, Color::White), (220, Color::White), (221, Color::Black)];
/// The same within a comment.
const DIAGRAM_MARK: &str = "[#]";
const ASSESSMENTS: [(u8, &str); 9] =
    [(7, "□"), (10, "="), (13, "∞"), (14, "+="), (15, "=+"), (16, "±"), (17, "∓"), (18, "+−"), (19, "−+")];

/// The most that a game asks for.
pub fn diagrams(record: &Record) -> usize {
    let asked = |node: &Node| {
        let marks = [node.introduction(), node.comment()].map(|text| text.matches(DIAGRAM_MARK).count());
        marks.iter().sum::<usize>() + usize::from(diagram_side(node).is_some())
    };
    record.nodes().map(|id| asked(&record[id])).sum::<usize>() + usize::from(is_set_up(record))
}

/// Whether the game cannot be followed without a picture of its start.
fn is_set_up(record: &Record) -> bool {
    let is_unusual = record.variant().is_960() || *record.start() != Position::start(record.variant());
    is_unusual
        && record.tags().get("Opening").is_none_or(|opening| !leads_to(opening, record.start()))
        && (record.turns().next().is_some() || record.result().is_none())
}

fn leads_to(opening: &str, start: &Position) -> bool {
    let mut game = Game::new(Position::start(start.variant()));
    game.play_line(opening).is_ok() && !game.turns().is_empty() && game.position() == start
}

fn diagram_side(node: &Node) -> Option<Color> {
    DIAGRAM_NAGS.into_iter().find(|&(nag, _)| node.nags().contains(&Nag(nag))).map(|(_, side)| side)
}

pub fn movetext(record: &Record, pieces: Pieces, result: Option<&str>) -> Markup {
    let mut setter =
        Setter { record, pieces, html: String::new(), paragraph: None, opens: false, follows_turn: false };
    let opening = record.tags().get("Opening").filter(|opening| leads_to(opening, record.start()));
    if let Some(opening) = opening.filter(|_| record.turns().next().is_some()) {
        setter.put(Kind::Game, html! { span.set { (pieces.spell(opening).replace(". ", ".")) } });
    }
    if is_set_up(record) && diagram_side(&record[NodeId::ROOT]).is_none() {
        setter.diagram(NodeId::ROOT, Color::White);
    }
    setter.notes(NodeId::ROOT, Kind::Game);
    setter.tree();
    if let Some(result) = result.filter(|_| record.turns().next().is_some()) {
        setter.put(Kind::Game, html! { span.turn { (result) } });
    }
    setter.close();
    PreEscaped(setter.html)
}

/// Of a paragraph.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Game,
    Note,
}

/// A line that is partly set. Lines wait on a stack, so no depth of variations recurses.
struct OpenLine {
    turns: Zip<vec::IntoIter<NodeId>, vec::IntoIter<String>>,
    /// The first variation that is still to be set before the next turn.
    variation: Option<NodeId>,
}

struct Setter<'a> {
    record: &'a Record,
    pieces: Pieces,
    html: String,
    paragraph: Option<Kind>,
    /// The next word begins a variation.
    opens: bool,
    /// The last word was a turn, so Black's needs no number.
    follows_turn: bool,
}

impl Setter<'_> {
    fn line(&self, first: NodeId) -> OpenLine {
        let record = self.record;
        let ids: Vec<NodeId> = record.line_from(first).collect();
        let turns: Vec<Turn> = ids.iter().filter_map(|&id| record[id].turn()).collect();
        let tokens = write_line(record[self.parent(first)].position(), &turns).unwrap_or_default();
        OpenLine { turns: ids.into_iter().zip(tokens), variation: None }
    }

    fn parent(&self, id: NodeId) -> NodeId {
        self.record[id].parent().unwrap_or(NodeId::ROOT)
    }

    fn next_sibling(&self, id: NodeId) -> Option<NodeId> {
        self.record.children(self.parent(id)).skip_while(|&sibling| sibling != id).nth(1)
    }

    fn tree(&mut self) {
        let mut open = Vec::from_iter(self.record[NodeId::ROOT].continuation().map(|first| self.line(first)));
        loop {
            let kind = if open.len() > 1 { Kind::Note } else { Kind::Game };
            let Some(line) = open.last_mut() else { return };
            if let Some(variation) = line.variation {
                line.variation = self.next_sibling(variation);
                (self.opens, self.follows_turn) = (true, false);
                open.push(self.line(variation));
            } else if let Some((id, token)) = line.turns.next() {
                let is_first = self.record[self.parent(id)].continuation() == Some(id);
                line.variation = self.next_sibling(id).filter(|_| is_first);
                self.comment(self.record[id].introduction(), self.parent(id));
                self.turn(id, &token, kind);
                self.notes(id, kind);
            } else if open.pop().is_some() && kind == Kind::Note {
                self.begin(Kind::Note);
                self.html.push(')');
                self.follows_turn = false;
            }
        }
    }

    /// A choice that the push before it shows has no token.
    fn turn(&mut self, id: NodeId, token: &str, kind: Kind) {
        if !token.is_empty() {
            let has_number =
                !self.follows_turn || self.record[self.parent(id)].position().side_to_move() == Color::White;
            let number = if has_number { self.number(id) } else { String::new() };
            let symbol = self.record[id].nags().iter().find_map(|nag| nag.symbol());
            self.put(
                kind,
                html! { span.turn { (number) (self.pieces.spell(token)) (symbol.unwrap_or_default()) } },
            );
            self.follows_turn = true;
        }
    }

    fn number(&self, id: NodeId) -> String {
        let before = self.record[self.parent(id)].position();
        format!("{}{}", before.move_number(), before.side_to_move().pick(".", "…"))
    }

    fn notes(&mut self, id: NodeId, kind: Kind) {
        let node = &self.record[id];
        for (_, symbol) in ASSESSMENTS.into_iter().filter(|&(nag, _)| node.nags().contains(&Nag(nag))) {
            self.put(kind, html! { (symbol) });
        }
        diagram_side(node).into_iter().for_each(|side| self.diagram(id, side));
        self.comment(node.comment(), id);
    }

    /// Of PGN's commands, such as `[%clk 0:01:00]`, only a line break and a line's result are for a reader.
    fn comment(&mut self, comment: &str, at: NodeId) {
        for (index, mut rest) in comment.split(DIAGRAM_MARK).enumerate() {
            if index > 0 {
                self.diagram(at, Color::White);
            }
            while let Some((before, (command, after))) =
                rest.split_once("[%").and_then(|(before, tail)| Some((before, tail.split_once(']')?)))
            {
                self.words(before);
                if command == "br" {
                    self.close();
                }
                self.words(
                    &command
                        .strip_prefix("result ")
                        .unwrap_or_default()
                        .replace("1/2", "½")
                        .replace('-', "–"),
                );
                rest = after;
                // A review's advice follows this command. Only in our own words is it known what is a turn.
                if let Some(end) = after.find('.').filter(|_| command.starts_with("blame ")) {
                    self.words(&self.pieces.spell_among_words(&after[..=end]));
                    rest = &after[end + 1..];
                }
            }
            self.words(rest);
        }
    }

    fn words(&mut self, text: &str) {
        if !text.trim().is_empty() {
            self.put(Kind::Note, html! { bdi { (text.trim()) } });
            self.follows_turn = false;
        }
    }

    fn diagram(&mut self, id: NodeId, bottom: Color) {
        let (before, turn) = (self.record[self.parent(id)].position(), self.record[id].turn());
        let mut game = Game::new(*before);
        let written = turn.and_then(|turn| game.play(turn).and_then(|()| before.write_turn(turn)).ok());
        let caption = written.map_or_else(
            || format!("{} to move", before.side_to_move()),
            |written| format!("After {}{}", self.number(id), self.pieces.spell(&written)),
        );
        let picture = Diagram::of_game(&game).seen_by(bottom).sharing_pieces().to_string();
        self.close();
        self.html += &html! { figure { (PreEscaped(picture)) figcaption { (caption) } } }.0;
        self.follows_turn = false;
    }

    fn put(&mut self, kind: Kind, markup: Markup) {
        if !self.begin(kind) {
            self.html.push(' ');
        }
        self.html.extend(mem::take(&mut self.opens).then_some('('));
        self.html += &markup.0;
    }

    /// Tells whether that takes a new paragraph.
    fn begin(&mut self, kind: Kind) -> bool {
        let is_new = self.paragraph != Some(kind);
        if is_new {
            self.close();
            self.html += if kind == Kind::Game { "<p class=\"line\">" } else { "<p class=\"note\">" };
            self.paragraph = Some(kind);
        }
        is_new
    }

    fn close(&mut self) {
        self.html.extend(self.paragraph.take().map(|_| "</p>\n"));
    }
}
