//! Lines from a person at a terminal, with editing and completion, or from a pipe.

use std::{
    env,
    io::{self, IsTerminal, Write},
};

use anyhow::Result;
use avalanche_rules::notation::Excerpt;
use rustyline::{
    CompletionType, Config, Context, Editor, Helper, completion::Completer, error::ReadlineError,
    highlight::Highlighter, hint::Hinter, history::DefaultHistory, validate::Validator,
};

use crate::{lines, output};

type LineEditor = Editor<Completions, DefaultHistory>;

pub struct Keyboard {
    /// There is none for a pipe, or a terminal that cannot edit.
    editor: Option<LineEditor>,
    /// Lines that are read, from the last, before any more are typed.
    waiting: Vec<String>,
}

impl Keyboard {
    pub fn open() -> Keyboard {
        let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List).build();
        let is_dumb = env::var_os("TERM").is_some_and(|name| name == "dumb");
        let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb;
        let editor = if is_terminal { Editor::with_config(config).ok() } else { None };
        Keyboard { editor, waiting: Vec::new() }
    }

    /// Whether a person is typing, so that Ctrl-C at a prompt is read as a key.
    pub fn is_terminal(&self) -> bool {
        self.editor.is_some()
    }

    /// The next line, trimmed. There is none at the end of input or after Ctrl-C.
    pub fn read(&mut self, prompt: &str, completions: Vec<String>) -> Result<Option<String>> {
        if self.waiting.is_empty() {
            let typed = match &mut self.editor {
                Some(editor) => edit(editor, prompt, completions)?,
                None => read_piped(prompt)?,
            };
            let Some(typed) = typed else { return Ok(None) };
            // A paste may hold several lines.
            self.waiting.extend(typed.trim().rsplit('\n').map(|line| line.trim().into()));
        }
        Ok(self.waiting.pop())
    }

    /// Asks a question. Any answer but yes or no is a no, and is kept as the next line.
    pub fn confirm(&mut self, question: &str) -> Result<bool> {
        let answer = self.read(&format!("{question} [y/N] "), Vec::new())?.unwrap_or_default();
        match answer.to_ascii_lowercase().as_str() {
            "y" | "yes" => return Ok(true),
            "n" | "no" | "" => {}
            _ => self.waiting.push(answer),
        }
        Ok(false)
    }
}

fn edit(editor: &mut LineEditor, prompt: &str, completions: Vec<String>) -> Result<Option<String>> {
    editor.set_helper(Some(Completions(completions)));
    loop {
        match editor.readline(prompt) {
            Ok(line) => return Ok(Some(line)),
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => return Ok(None),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                writeln!(output::stdout(), "That was not UTF-8 text.")?;
            }
            Err(error) => return Err(error.into()),
        }
    }
}

/// Echoes the line, so that the output reads as it would at a terminal.
fn read_piped(prompt: &str) -> Result<Option<String>> {
    let mut out = output::stdout();
    loop {
        write!(out, "{prompt}")?;
        out.flush()?;
        match lines::read(&mut io::stdin().lock())? {
            Some(Ok(bytes)) => {
                let line = String::from_utf8_lossy(&bytes).replace('\u{feff}', "");
                if !io::stdin().is_terminal() {
                    writeln!(out, "{}", Excerpt::new(line.trim()))?;
                }
                return Ok(Some(line));
            }
            Some(Err(refusal)) => writeln!(out, "\nSkipped: {refusal}.")?,
            None => return Ok(writeln!(out).map(|()| None)?),
        }
    }
}

struct Completions(Vec<String>);

impl Completer for Completions {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<String>)> {
        Ok((0, self.0.iter().filter(|word| word.starts_with(&line[..cursor])).cloned().collect()))
    }
}

impl Hinter for Completions {
    type Hint = String;
}

impl Highlighter for Completions {}
impl Validator for Completions {}
impl Helper for Completions {}
