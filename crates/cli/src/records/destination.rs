//! Where `convert`, `review` and `bulletin` write.

use std::{
    fmt::Display,
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::PathBuf,
};

use anyhow::{Context, Result, bail};
use clap::Args;

/// Standard output, or a file.
#[derive(Args)]
pub struct Destination {
    /// Write to this file, which must not exist yet, instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub struct Writer {
    sink: BufWriter<Box<dyn Write>>,
    /// The file, if the games go to one.
    path: Option<PathBuf>,
    is_empty: bool,
}

impl Destination {
    #[cfg(feature = "app")]
    pub fn has_extension(&self, name: &str) -> bool {
        self.output
            .iter()
            .filter_map(|path| path.extension())
            .any(|extension| extension.eq_ignore_ascii_case(name))
    }

    /// Never opens a file that exists, so no input, and nothing else, can be overwritten.
    pub fn open(self) -> Result<Writer> {
        let path = self.output.filter(|path| path.as_os_str() != "-");
        let sink: Box<dyn Write> = match &path {
            None => Box::new(io::stdout()),
            Some(path) if path.exists() => {
                bail!("{} exists already: name a new file for the output", path.display())
            }
            Some(path) => {
                Box::new(File::create_new(path).with_context(|| format!("cannot write {}", path.display()))?)
            }
        };
        Ok(Writer { sink: BufWriter::with_capacity(64 << 10, sink), path, is_empty: true })
    }
}

impl Writer {
    /// A blank line parts each from the last.
    pub fn write(&mut self, text: &impl Display) -> io::Result<()> {
        let gap = if std::mem::take(&mut self.is_empty) { "" } else { "\n" };
        write!(self.sink, "{gap}{text}")
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.sink.flush()
    }

    /// Leaves no empty file behind to stand in the way of the next try.
    pub fn finish(mut self) -> io::Result<()> {
        self.sink.flush()?;
        drop(self.sink);
        self.path.filter(|_| self.is_empty).map_or(Ok(()), fs::remove_file)
    }
}
