//! Clean PGN.

use std::{borrow::Cow, fmt, iter::Zip, vec};

use avalanche_rules::{Color, Position, Turn, notation::write_line};

use crate::{Node, NodeId, Record, summary::result_text, tags::ROSTER};

/// PGN's longest line. Only a single long word goes past it.
const WIDTH: usize = 79;

/// The tags, a blank line, the turns, and a line end. Put one more between two games.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.written_tags().try_for_each(|(name, value)| write_tag(f, name, &value))?;
        let mut movetext = Movetext::default();
        write_tree(self, &mut movetext);
        movetext.word(result_text(self.result()));
        write!(f, "\n{}\n", movetext.text)
    }
}

impl Record {
    /// Every tag of its PGN, in order: also those that are unknown, or follow from the game.
    #[doc(hidden)]
    pub fn written_tags(&self) -> impl Iterator<Item = (&str, Cow<'_, str>)> {
        let roster = ROSTER.map(|(name, unknown)| (name, self.tags().get(name).unwrap_or(unknown).into()));
        let derived =
            [("Result", result_text(self.result()).into()), ("Variant", self.variant().tag().into())];
        let is_set_up = self.variant().is_960() || *self.start() != Position::start(self.variant());
        let set_up = is_set_up.then(|| [("SetUp", "1".into()), ("FEN", self.start().fen().into())]);
        let optional = self.tags().optional().map(|(name, value)| (name, value.into()));
        roster.into_iter().chain(derived).chain(set_up.into_iter().flatten()).chain(optional)
    }
}

fn write_tag(f: &mut fmt::Formatter<'_>, name: &str, value: &str) -> fmt::Result {
    writeln!(f, "[{name} \"{}\"]", value.replace('\\', "\\\\").replace('"', "\\\""))
}

/// A line that is partly written.
struct OpenLine {
    turns: Zip<vec::IntoIter<NodeId>, vec::IntoIter<String>>,
    /// The first variation that is still to be written before the next turn.
    variation: Option<NodeId>,
}

impl OpenLine {
    fn new(record: &Record, first: Option<NodeId>) -> OpenLine {
        let parent = first.and_then(|first| record[first].parent).unwrap_or(NodeId::ROOT);
        let ids: Vec<NodeId> = first.into_iter().flat_map(|first| record.line_from(first)).collect();
        let turns: Vec<Turn> = ids.iter().filter_map(|&id| record[id].turn()).collect();
        let tokens = write_line(record[parent].position(), &turns).expect("a record holds only legal turns");
        OpenLine { turns: ids.into_iter().zip(tokens), variation: None }
    }
}

fn write_tree(record: &Record, movetext: &mut Movetext) {
    movetext.annotations(&record[NodeId::ROOT], 0);
    let mut open = vec![OpenLine::new(record, record[NodeId::ROOT].first_child)];
    while let Some(line) = open.last_mut() {
        if let Some(variation) = line.variation {
            line.variation = record[variation].next_sibling;
            movetext.open_variation();
            open.push(OpenLine::new(record, Some(variation)));
        } else if let Some((id, token)) = line.turns.next() {
            let parent = &record[record[id].parent.unwrap_or(NodeId::ROOT)];
            line.variation = record[id].next_sibling.filter(|_| parent.first_child == Some(id));
            if !token.is_empty() {
                movetext.turn(parent.position(), &record[id], &token);
            } else if let Some(choice) = record[id].turn().and_then(Turn::choice)
                && (record[id].is_annotated() || line.variation.is_some())
            {
                // The push before it shows this choice, but notes on it need a token of its own to follow.
                movetext.turn(parent.position(), &record[id], &choice.to_string());
            }
        } else {
            open.pop();
            if !open.is_empty() {
                movetext.close_variation();
            }
        }
    }
}

/// Words wrapped into lines.
#[derive(Default)]
struct Movetext {
    text: String,
    column: usize,
    /// The next word begins a variation.
    opening: bool,
    /// The line ends in a `;` comment, so nothing more fits on it.
    line_is_closed: bool,
    /// The last word was a turn, so Black's needs no number.
    follows_turn: bool,
}

impl Movetext {
    fn word(&mut self, word: &str) {
        let width = usize::from(self.opening) + word.chars().count();
        if self.line_is_closed || self.column > 0 && self.column + 1 + width > WIDTH {
            self.new_line();
        } else if self.column > 0 {
            self.put(" ");
        }
        if std::mem::take(&mut self.opening) {
            self.put("(");
        }
        self.put(word);
    }

    fn put(&mut self, text: &str) {
        self.text.push_str(text);
        self.column += text.chars().count();
    }

    fn new_line(&mut self) {
        self.text.push('\n');
        (self.column, self.line_is_closed) = (0, false);
    }

    fn open_variation(&mut self) {
        (self.opening, self.follows_turn) = (true, false);
    }

    fn close_variation(&mut self) {
        if self.line_is_closed || self.column >= WIDTH {
            self.new_line();
        }
        self.put(")");
        self.follows_turn = false;
    }

    fn turn(&mut self, before: &Position, node: &Node, token: &str) {
        self.comment(node.introduction());
        let number = match before.side_to_move() {
            Color::White => format!("{}. ", before.move_number()),
            Color::Black if self.follows_turn => String::new(),
            Color::Black => format!("{}... ", before.move_number()),
        };
        let symbol = node.nags().first().and_then(|nag| nag.symbol());
        self.word(&format!("{number}{token}{}", symbol.unwrap_or_default()));
        self.follows_turn = true;
        self.annotations(node, usize::from(symbol.is_some()));
    }

    fn annotations(&mut self, node: &Node, nags_written: usize) {
        node.nags()[nags_written..].iter().for_each(|nag| self.word(&nag.to_string()));
        self.comment(node.comment());
    }

    fn comment(&mut self, comment: &str) {
        if comment.contains(['{', '}']) {
            // Braces cannot safely hold a brace, and PGN has no escape. Its other kind of comment can.
            // It begins a line, since after a turn a semicolon may only part it from the next.
            self.line_is_closed |= self.column > 0;
            self.word(&format!("; {comment}"));
            self.line_is_closed = true;
        } else if !comment.is_empty() {
            unbreakable_parts(&format!("{{{comment}}}")).for_each(|part| self.word(part));
        }
        self.follows_turn &= comment.is_empty();
    }
}

/// Splits a comment where a line may end: not inside a command such as `[%clk 0:01:00]`, nor where the
/// next line would look like a tag or an escape line.
fn unbreakable_parts(comment: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(comment);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let mut in_brackets = false;
        for (index, character) in text.char_indices() {
            match character {
                '[' | ']' => in_brackets = character == '[',
                ' ' if !in_brackets && !text[index + 1..].trim_start().starts_with(['[', '%']) => {
                    rest = Some(&text[index + 1..]);
                    return Some(&text[..index]);
                }
                _ => {}
            }
        }
        Some(text)
    })
}
