//! How squares, steps and turns display.

use std::fmt;

use arrayvec::ArrayString;

use crate::{Choice, Move, Push, Square, Turn};

/// Room for the longest turn, `Q@e1,b2b1n,a2a3`. One write can be padded, and is far quicker than one a letter.
type Text = ArrayString<15>;

fn square(text: &mut Text, square: Square) {
    text.push(square.file_letter());
    text.push(square.rank_digit());
}

fn choice(text: &mut Text, choice: Choice) {
    text.push(choice.role.letter());
    text.push('@');
    square(text, choice.square);
}

fn mv(text: &mut Text, mv: Move) {
    square(text, mv.from());
    square(text, mv.to());
    if let Some(role) = mv.promotion() {
        text.push(role.letter().to_ascii_lowercase());
    }
}

fn push(text: &mut Text, push: Push) {
    square(text, push.from());
    square(text, push.to());
}

fn turn(text: &mut Text, turn: Turn) {
    step(text, turn.choice(), choice);
    step(text, turn.mv(), mv);
    step(text, turn.push(), push);
}

fn step<T>(text: &mut Text, step: Option<T>, write: impl Fn(&mut Text, T)) {
    let Some(step) = step else { return };
    if !text.is_empty() {
        text.push(',');
    }
    write(text, step);
}

macro_rules! display_with {
    ($($Type:ty: $write:ident),*) => {$(
        impl fmt::Display for $Type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let mut text = Text::new();
                $write(&mut text, *self);
                f.pad(&text)
            }
        }

        impl fmt::Debug for $Type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }
    )*};
}

display_with!(Square: square, Choice: choice, Move: mv, Push: push, Turn: turn);
