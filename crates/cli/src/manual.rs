//! `manual`: the help of every command as one manual page.

use std::io::{self, Write};

use anyhow::Result;
use clap::{Args, Command};
use clap_mangen::{
    Man,
    roff::{Roff, roman},
};

use crate::output;

const EXIT_STATUSES: [(&str, &str); 3] = [
    ("0", "Done."),
    ("1", "Bad input, such as a bad FEN, an illegal turn, or a game with an error."),
    ("2", "Bad usage, such as an unknown option or a value out of range."),
];

/// Print the manual page, in the form that `man` reads
#[derive(Args)]
#[command(after_help = "\
Example:
  avalanche-chess manual > avalanche-chess.1 && man ./avalanche-chess.1")]
pub struct Manual {}

impl Manual {
    pub fn run(self, program: Command) -> Result<()> {
        let mut program = program
            .disable_help_subcommand(true)
            .subcommand_value_name("COMMAND")
            .mut_subcommands(|command| command.disable_help_flag(true));
        program.build();

        let out = &mut output::stdout();
        // An empty field of the title would shift those after it.
        let man = Man::new(program.clone()).title(program.get_name().to_uppercase()).date("\\&");
        man.render_title(out)?;
        man.render_name_section(out)?;
        man.render_synopsis_section(out)?;
        man.render_description_section(out)?;
        notes(&program).to_writer(out)?;
        man.render_options_section(out)?;

        writeln!(out, ".SH COMMANDS")?;
        for command in program.get_subcommands().filter(|command| !command.is_hide_set()) {
            write_command(command, command.get_name(), out)?;
        }

        writeln!(out, ".SH EXIT STATUS")?;
        for (status, meaning) in EXIT_STATUSES {
            writeln!(out, ".TP\n{status}\n{meaning}")?;
        }
        Ok(())
    }
}

/// Makes a subsection of what would be the command's own page.
fn write_command(command: &Command, name: &str, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, ".SS {name}")?;
    let man = Man::new(command.clone());
    let mut sections = Vec::new();
    man.render_synopsis_section(&mut sections)?;
    man.render_description_section(&mut sections)?;
    man.render_options_section(&mut sections)?;
    for line in String::from_utf8_lossy(&sections).lines() {
        writeln!(out, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
    }
    notes(command).to_writer(out)?;
    let mut parts = command.get_subcommands().filter(|part| !part.is_hide_set());
    parts.try_for_each(|part| write_command(part, &format!("{name} {}", part.get_name()), out))
}

/// The text that ends a command's help. Its indented lines are examples, which must not run together.
fn notes(command: &Command) -> Roff {
    let text = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let mut roff = Roff::new();
    for paragraph in text.split_terminator("\n\n") {
        roff.control("PP", []);
        for line in paragraph.lines() {
            if line.starts_with(' ') {
                roff.control("nf", []).text([roman(line)]).control("fi", []);
            } else {
                roff.text([roman(line)]);
            }
        }
    }
    roff
}
