//! What every command shares: where its text goes, and how its result becomes the exit status.
//!
//! Results are written to [`stdout`] with `writeln!(…)?`. Progress and errors go through [`note`],
//! [`warning`] and [`error`], which never fail and make their text safe for the terminal.

use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
    process::ExitCode,
};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use clap::error::{ContextKind, ContextValue};

/// Ends a command with status 1 and no further message, because it has reported its errors already.
#[derive(Debug, thiserror::Error)]
#[error("the errors were reported")]
pub struct Reported;

/// Standard output, flushed at each line. It drops colours where they are not wanted.
pub fn stdout() -> AutoStream<io::Stdout> {
    anstream::stdout()
}

/// Whether standard output shows colours: it is a terminal, and `NO_COLOR` is not set.
pub fn has_color() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// Someone's text with everything escaped that a terminal would obey or that reorders a line.
pub fn safe(text: impl Display) -> String {
    let is_unsafe = |character: char| {
        character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let mut escaped = String::new();
    for character in text.to_string().chars() {
        if is_unsafe(character) {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// `1 game` or `2 games`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Writes one line to standard error.
pub fn note(message: impl Display) {
    labelled("", Style::new(), message);
}

/// Writes one line to standard error, if a person is watching it.
pub fn progress(message: impl Display) {
    if io::stderr().is_terminal() {
        note(message);
    }
}

/// Writes `warning: …` to standard error.
pub fn warning(message: impl Display) {
    labelled("warning: ", AnsiColor::Yellow.on_default().bold(), message);
}

/// Writes `error: …` to standard error.
pub fn error(message: impl Display) {
    labelled("error: ", AnsiColor::Red.on_default().bold(), message);
}

fn labelled(label: &str, style: Style, message: impl Display) {
    let line = format!("{style}{label}{style:#}{}\n", safe(message));
    // There is nowhere left to report a failure.
    let _ = anstream::stderr().write_all(line.as_bytes());
}

/// Prints the help, the version or a usage error, in which the arguments are quoted safely, and exits.
pub fn exit_with_usage(mut usage: clap::Error) -> ! {
    for kind in [ContextKind::InvalidArg, ContextKind::InvalidValue, ContextKind::InvalidSubcommand] {
        if let Some(ContextValue::String(text)) = usage.get(kind)
            && safe(text) != *text
        {
            usage.insert(kind, ContextValue::String(safe(text)));
            // The tips quote the argument again.
            usage.remove(ContextKind::Suggested);
        }
    }
    usage.exit()
}

/// Reports a command's error, if any. A reader that has stopped reading, such as `head`, is none.
pub fn exit_code(result: anyhow::Result<()>) -> ExitCode {
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) if failure.chain().any(is_closed_pipe) => ExitCode::SUCCESS,
        Err(failure) => {
            if !failure.is::<Reported>() {
                error(format_args!("{failure:#}"));
            }
            ExitCode::FAILURE
        }
    }
}

fn is_closed_pipe(cause: &(dyn std::error::Error + 'static)) -> bool {
    let kind = cause.downcast_ref::<io::Error>().map(io::Error::kind);
    let kind = kind.or_else(|| cause.downcast_ref::<serde_json::Error>()?.io_error_kind());
    kind == Some(io::ErrorKind::BrokenPipe)
}
