//! A tree of play as problemists write it.

use std::{collections::HashMap, fmt};

use avalanche_rules::{Position, Turn};

use super::{
    fold::{Folded, Node, Sequel, is_dual},
    written,
};

/// One line of a solution.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    pub depth: usize,
    /// Joined as they are, these are its text.
    pub spans: Vec<Span>,
    pub has_dual: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    pub text: String,
    /// For a turn, the way to it from the diagram, with `None` for a pass. For other words it is empty.
    pub path: Vec<Option<Turn>>,
}

/// One step of a span's path.
pub fn play_or_pass(position: Position, turn: Option<Turn>) -> Option<Position> {
    turn.map_or_else(|| position.passed(), |turn| position.play(turn).ok())
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&"   ".repeat(self.depth))?;
        self.spans.iter().try_for_each(|span| f.write_str(&span.text))
    }
}

/// A position in the play, and the way to it.
#[derive(Clone)]
struct Place {
    position: Position,
    path: Vec<Option<Turn>>,
}

impl Place {
    fn after(&self, turn: Option<Turn>) -> Place {
        let next = play_or_pass(self.position, turn);
        Place { position: next.unwrap_or(self.position), path: [&self.path[..], &[turn]].concat() }
    }
}

impl Row {
    fn at(depth: usize) -> Row {
        Row { depth, ..Row::default() }
    }

    fn say(&mut self, words: impl Into<String>) {
        self.spans.push(Span { text: words.into(), path: Vec::new() });
    }

    fn number(&mut self, ply: usize) {
        self.say(format!("{}{} ", ply / 2 + 1, if ply.is_multiple_of(2) { "." } else { "..." }));
    }

    /// Returns where the first of them leads.
    fn turns<'a>(&mut self, place: &Place, turns: impl IntoIterator<Item = &'a Folded>, sign: &str) -> Place {
        let mut first = None;
        for (turn, text) in written::all(&place.position, turns) {
            if first.is_some() {
                self.say(", ");
            }
            let next = place.after(turn.example(&place.position));
            self.spans.push(Span { text: text + sign, path: next.path.clone() });
            first.get_or_insert(next);
        }
        first.unwrap_or_else(|| place.clone())
    }

    fn mark_dual(&mut self) {
        self.say(" (dual)");
        self.has_dual = true;
    }
}

/// Writes one list of rows after another, up to a number of rows in all.
pub struct Writer {
    diagram: Place,
    rows: Vec<Row>,
    room: usize,
    pub is_cut: bool,
}

impl Writer {
    pub fn new(diagram: &Position, room: usize) -> Writer {
        Writer {
            diagram: Place { position: *diagram, path: Vec::new() },
            rows: Vec::new(),
            room,
            is_cut: false,
        }
    }

    /// No key is left out, however little room there is for its play.
    pub fn keys(&mut self, keys: &[Node]) -> Vec<Row> {
        for key in keys {
            let before = self.rows.len();
            self.attack(Row::at(0), &self.diagram.clone(), key, "!", false);
            if self.rows.len() == before {
                self.room += 1;
                self.attack(
                    Row::at(0),
                    &self.diagram.clone(),
                    &Node { turns: key.turns.clone(), sequel: Sequel::default() },
                    "!",
                    false,
                );
            }
        }
        std::mem::take(&mut self.rows)
    }

    pub fn tries(&mut self, tries: &[Node]) -> Vec<Row> {
        tries.iter().for_each(|tried| self.attack(Row::at(0), &self.diagram.clone(), tried, "?", false));
        std::mem::take(&mut self.rows)
    }

    pub fn set_play(&mut self, defences: &[Node]) -> Vec<Row> {
        self.defences(0, &self.diagram.after(None), defences);
        std::mem::take(&mut self.rows)
    }

    fn push(&mut self, row: Row) {
        match self.room.checked_sub(1) {
            Some(room) => {
                self.room = room;
                self.rows.push(row);
            }
            None => self.is_cut = true,
        }
    }

    /// Ends the row with an attacker's turn, and writes its play below.
    fn attack(&mut self, mut row: Row, place: &Place, node: &Node, sign: &str, is_dual: bool) {
        let (depth, sequel) = (row.depth + 1, &node.sequel);
        row.number(place.path.len());
        let next = row.turns(place, &node.turns, sign);
        if is_dual {
            row.mark_dual();
        }
        if !sequel.threats.is_empty() {
            row.say(" threat:");
            self.answers(row, &next.after(None), &sequel.threats, false);
        } else {
            if sequel.is_zugzwang {
                row.say(" zugzwang");
            }
            self.push(row);
        }
        self.defences(depth, &next, &sequel.next);
        if !sequel.refutations.is_empty() {
            let mut row = Row::at(depth);
            row.say("but ");
            row.number(next.path.len());
            row.turns(&next, &sequel.refutations, "!");
            self.push(row);
        }
    }

    fn defences(&mut self, depth: usize, place: &Place, defences: &[Node]) {
        for defence in defences {
            let mut row = Row::at(depth);
            row.number(place.path.len());
            let next = row.turns(place, &defence.turns, "");
            self.answers(row, &next, &defence.sequel.next, true);
        }
    }

    /// Answers that end the play stay on the row. So may a single one that does not.
    fn answers(&mut self, mut row: Row, place: &Place, answers: &[Node], may_go_on: bool) {
        let is_dual = is_dual(answers);
        if answers.is_empty() {
            self.push(row);
        } else if answers.iter().all(|answer| answer.sequel.is_empty()) {
            row.say(" ");
            row.number(place.path.len());
            row.turns(place, answers.iter().flat_map(|answer| &answer.turns), "");
            if is_dual {
                row.mark_dual();
            }
            self.push(row);
        } else if let ([answer], true) = (answers, may_go_on) {
            row.say(" ");
            self.attack(row, place, answer, "", false);
        } else {
            let depth = row.depth + 1;
            self.push(row);
            answers.iter().for_each(|answer| self.attack(Row::at(depth), place, answer, "", is_dual));
        }
    }

    /// A row for each line of help play, in which the mating side has the second turn of a move. Lines that part after
    /// their first move are duals.
    pub fn help(&mut self, firsts: &[Node], plies: u32, is_set_play: bool) -> Vec<Row> {
        let place = if is_set_play { self.diagram.after(None) } else { self.diagram.clone() };
        let mut lines = Vec::new();
        gather(firsts, &mut Vec::new(), &mut lines);
        let moves = |line: &[&Folded]| line.iter().map(|turn| (turn.choice, turn.mv)).collect::<Vec<_>>();
        let mut by_first = HashMap::new();
        for line in lines.iter().map(|line| moves(line)) {
            let (first, parts) = by_first.entry(line[0]).or_insert_with(|| (line.clone(), false));
            *parts |= *first != line;
        }
        for line in lines.iter().take(self.room + 1) {
            let (mut row, mut place) = (Row::at(0), place.clone());
            for (index, &turn) in line.iter().enumerate() {
                let ply = index + plies as usize % 2;
                if index > 0 {
                    row.say(" ");
                }
                if index == 0 || ply.is_multiple_of(2) {
                    row.number(ply);
                }
                place = row.turns(&place, [turn], "");
            }
            if by_first[&(line[0].choice, line[0].mv)].1 {
                row.mark_dual();
            }
            self.push(row);
        }
        std::mem::take(&mut self.rows)
    }
}

fn gather<'a>(nodes: &'a [Node], line: &mut Vec<&'a Folded>, lines: &mut Vec<Vec<&'a Folded>>) {
    for node in nodes {
        line.extend(node.turns.first());
        if node.sequel.next.is_empty() {
            lines.push(line.clone());
        }
        gather(&node.sequel.next, line, lines);
        line.pop();
    }
}
