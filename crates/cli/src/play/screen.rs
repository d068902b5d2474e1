//! What the player sees.

use std::{
    fmt::Display,
    io::{self, Write},
};

use anstyle::{AnsiColor, Style};
use avalanche_app::{live::LiveGame, view::all_lose};
use avalanche_rules::{AfterMove, Color, Game, notation::write_line};

use super::draft::{self, Draft, Step};
use crate::{diagram::Diagram, output, position};

/// How many move numbers fit beside the board, between the players' names.
const RECENT_MOVES: usize = 6;
const WIDTH: usize = 80;

pub struct Screen {
    bottom: Color,
    letters: bool,
}

impl Screen {
    pub fn new(bottom: Color, letters: bool) -> Screen {
        Screen { bottom, letters }
    }

    pub fn flip(&mut self) {
        self.bottom = !self.bottom;
    }

    /// The board as far as the draft has come, and what the player must know to go on.
    pub fn show(&self, live: &LiveGame, draft: &Draft) -> io::Result<()> {
        self.board(live, draft)?;
        if live.is_over() {
            styled(Style::new().bold(), ending(live))?;
            return say("Type new for another game, or undo, history, save FILE or quit.");
        }
        situation(live, draft)
    }

    fn board(&self, live: &LiveGame, draft: &Draft) -> io::Result<()> {
        let diagram = match draft.step() {
            Step::Push(_, moved) => Diagram::before_push(draft.chosen(), &moved),
            _ if draft.is_begun() => Diagram::of_position(draft.chosen()),
            _ => Diagram::of_game(&live.game),
        };
        let title = |color: Color| live.participants[color.index()].title().unwrap_or_default();
        let name = |color| format!("{0}{color}: {1}{0:#}", Style::new().bold(), title(color));
        let mut beside = recent_moves(&live.game);
        beside.resize(RECENT_MOVES, String::new());
        let beside = [name(!self.bottom)].into_iter().chain(beside).chain([name(self.bottom), String::new()]);
        let mut out = output::stdout();
        writeln!(out)?;
        for (row, text) in diagram.seen_by(self.bottom).lines(self.letters).into_iter().zip(beside) {
            writeln!(out, "{}", format!("{row}   {text}").trim_end())?;
        }
        writeln!(out)
    }
}

fn ending(live: &LiveGame) -> String {
    let Some(result) = live.verdict.and(live.result()) else { return position::state(&live.game) };
    let verdict = result.winner().map_or("It is a draw".into(), |winner| format!("{winner} wins"));
    format!("The game is over. {verdict} ({result}).")
}

fn recent_moves(game: &Game) -> Vec<String> {
    let mut tokens = write_line(game.start(), game.turns()).unwrap_or_default();
    tokens.retain(|token| !token.is_empty());
    if game.start().side_to_move() == Color::Black && !tokens.is_empty() {
        tokens.insert(0, "...".into());
    }
    let numbered = (u64::from(game.start().move_number())..).zip(tokens.chunks(2));
    numbered
        .skip(tokens.len().div_ceil(2).saturating_sub(RECENT_MOVES))
        .map(|(number, pair)| format!("{number:>3}. {:<12} {}", pair[0], pair[1..].concat()))
        .collect()
}

fn situation(live: &LiveGame, draft: &Draft) -> io::Result<()> {
    let (position, step) = (live.game.position(), draft.step());
    match step {
        Step::Choice(square) => say(format_args!(
            "Your pawn on {square} has reached its last rank. The new piece may move at once."
        ))?,
        Step::Move if position.balanced_rule_applies() => say("In the balanced game this turn has no push.")?,
        Step::Move => {}
        Step::Push(_, moved) => pushes(&moved)?,
    }
    let is_push = matches!(step, Step::Push(..));
    if draft.chosen().is_check() && !is_push {
        warn(format_args!("{} is in check.", position.side_to_move()))?;
    }
    if all_lose(position, &position.legal_turns()) {
        warn("Every turn loses: there is no move with a safe push. Play one, resign or undo.")?;
    } else if all_lose(position, &draft.turns()) {
        let what = if is_push { "push loses after this move" } else { "turn loses after this choice" };
        warn(format_args!("Every {what}. Type undo to take it back."))?;
    }
    Ok(())
}

fn pushes(moved: &AfterMove) -> io::Result<()> {
    let (safe, losing) = (moved.safe_pushes(), moved.losing_pushes());
    if safe.any() {
        say(format_args!(
            "Push a pawn of {}'s to: {}",
            !moved.mover(),
            draft::landings(moved, safe).join(" ")
        ))?;
    }
    if losing.any() {
        warn(format_args!("Losing pushes: {}", draft::landings(moved, losing).join(" ")))?;
    }
    Ok(())
}

pub fn prompt(live: &LiveGame, draft: &Draft) -> String {
    let position = draft.chosen();
    let side = position.side_to_move();
    let lead = format!("{}{} {side}", position.move_number(), side.pick(".", "..."));
    match draft.step() {
        _ if live.is_over() => "> ".into(),
        Step::Choice(_) => format!("{lead}, choose queen, rook, bishop or knight > "),
        Step::Move => format!("{lead} > "),
        Step::Push(mv, moved) => {
            let only = if moved.pushes().several() {
                String::new()
            } else {
                format!(" [{}]", draft.options().concat())
            };
            format!("{lead}, push after {}{only} > ", position.write_move(mv).unwrap_or_default())
        }
    }
}

pub fn say(text: impl Display) -> io::Result<()> {
    styled(Style::new(), text)
}

pub fn warn(text: impl Display) -> io::Result<()> {
    styled(AnsiColor::Red.on_default().bold(), text)
}

/// Says what was wrong with a line, as a sentence. Its first word keeps its case if it may be a move.
pub fn refuse(error: &anyhow::Error) -> io::Result<()> {
    let mut text = format!("{error:#}.");
    if text.trim_start_matches(|letter: char| letter.is_ascii_lowercase()).starts_with(' ') {
        text[..1].make_ascii_uppercase();
    }
    styled(AnsiColor::Yellow.on_default(), text)
}

/// Says something that may be copied, so is never broken into lines.
pub fn quote(text: impl Display) -> io::Result<()> {
    writeln!(output::stdout(), "{}", output::safe(text))
}

/// Breaks the text at spaces, into lines that fit a narrow terminal.
fn styled(style: Style, text: impl Display) -> io::Result<()> {
    let write = |line: &str| writeln!(output::stdout(), "{style}{}{style:#}", line.trim_end());
    let mut line = String::new();
    for word in output::safe(text).split_inclusive(' ') {
        if !line.is_empty() && line.len() + word.trim_end().len() > WIDTH {
            write(&std::mem::take(&mut line))?;
        }
        line += word;
    }
    write(&line)
}
