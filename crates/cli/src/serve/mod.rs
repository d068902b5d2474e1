//! The commands that run the server and its page.

mod host;
mod log;

use std::{
    io::{self, Write},
    net::SocketAddr,
    path::PathBuf,
};

use anyhow::Result;
use avalanche_server::{Config, DataError, Mail, PublicUrl, Server, StartError};
use clap::{Args, Subcommand};

use crate::{data_folder::DataFolder, output};

#[derive(Subcommand)]
pub enum Command {
    /// Serve the app and its API, without opening a browser
    #[command(after_help = "Examples:
  avalanche-chess serve
  avalanche-chess serve --listen 0.0.0.0:1977     Let in friends on your network
  avalanche-chess serve --listen 127.0.0.1:1977 --public-url https://chess.example.org")]
    Serve(Box<Serve>),
    /// Copy the stored games, accounts and tournaments to a new file, even while the server runs
    #[command(after_help = "Examples:
  avalanche-chess backup games-monday.sqlite
  avalanche-chess backup --data /var/lib/avalanche-chess /mnt/backups/games.sqlite

To restore, stop the server and put the file in an empty data folder as games.sqlite.")]
    Backup(Backup),
    Host(host::Host),
}

#[derive(Args)]
pub struct Serve {
    /// Where to listen; port 0 picks a free one [default: 127.0.0.1:1977, or another port if that is busy]
    #[arg(long, value_name = "ADDR:PORT", value_parser = parse_address)]
    listen: Option<SocketAddr>,
    #[command(flatten)]
    data: DataFolder,
    /// Where others reach the server: links begin with it, and its host name is served
    #[arg(long, value_name = "URL")]
    public_url: Option<PublicUrl>,
    /// The most connections at once
    #[arg(long, value_name = "N", default_value_t = Config::MAX_CONNECTIONS, value_parser = clap::value_parser!(u32).range(1..))]
    max_connections: u32,
    /// The most new games an hour from one address
    #[arg(long, value_name = "N", default_value_t = Config::MAX_NEW_GAMES, value_parser = clap::value_parser!(u32).range(1..))]
    max_new_games: u32,
    /// The most new accounts an hour from one address
    #[arg(long, value_name = "N", default_value_t = Config::MAX_SIGN_UPS, value_parser = clap::value_parser!(u32).range(1..))]
    max_sign_ups: u32,
    /// Close sign-ups, so that only `host add-account` makes accounts
    #[arg(long, conflicts_with = "max_sign_ups")]
    no_sign_ups: bool,
    /// The server that sends mail, such as smtps://USER:PASSWORD@HOST; the variable keeps it out of the list of processes
    #[arg(long, value_name = "URL", env = "AVALANCHE_SMTP", hide_env_values = true, requires = "mail_from")]
    smtp: Option<String>,
    /// The sender of that mail
    #[arg(long, value_name = "ADDRESS", requires = "smtp")]
    mail_from: Option<String>,
    /// How much to log to standard error; `debug` adds a line for each request
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    log_level: log::Level,
    /// The form of each line of the log
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    log_format: log::Format,
}

#[derive(Args)]
pub struct Backup {
    /// The file to write, which must not exist yet
    file: PathBuf,
    #[command(flatten)]
    data: DataFolder,
}

fn parse_address(text: &str) -> Result<SocketAddr, &'static str> {
    let numeric = text.strip_prefix("localhost:").map_or(text.into(), |port| format!("127.0.0.1:{port}"));
    numeric
        .parse()
        .map_err(|_| "write an IP address and a port, as in 127.0.0.1:1977, 0.0.0.0:1977 or [::1]:0")
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Command::Serve(command) => command.run(),
            Command::Backup(command) => command.run(),
            Command::Host(command) => command.run(),
        }
    }
}

impl Serve {
    fn run(self) -> Result<()> {
        let mut config = Config::new(self.data.resolve()?);
        if let Some(address) = self.listen {
            (config.listen, config.any_port) = (address, false);
        }
        config.public_url = self.public_url;
        config.max_connections = self.max_connections;
        config.max_new_games = self.max_new_games;
        config.max_sign_ups = if self.no_sign_ups { 0 } else { self.max_sign_ups };
        config.mail = self.smtp.zip(self.mail_from).map(|(url, from)| Mail::new(&url, &from)).transpose()?;
        let _log = log::start(self.log_level, self.log_format);
        let server = Server::start(&config)?;
        if let Some(cause) = avalanche_web::why_no_page() {
            output::warning(format_args!("only the API is served: {cause}"));
        }
        Ok(server.run_until_signal(|server| print_url(&server.url()))?)
    }
}

impl Backup {
    fn run(self) -> Result<()> {
        let games = avalanche_server::backup(&self.data.resolve()?, &self.file)?;
        let noun = if games == 1 { "game" } else { "games" };
        Ok(writeln!(output::stdout(), "Wrote {games} {noun} to {}", output::safe(self.file.display()))?)
    }
}

/// Whether this build has a page to open. Without one, no arguments means `play`.
pub fn has_page() -> bool {
    avalanche_web::has_page()
}

/// Starts the app on this computer, and opens it in the browser.
pub fn open() -> Result<()> {
    let config = Config::new(DataFolder::default().resolve()?);
    let _log = log::start(log::Level::Warn, log::Format::Text);
    match Server::start(&config) {
        Err(StartError::Data(DataError::InUse { url: Some(url), .. })) => {
            Ok(show(&url, "Avalanche chess is running already.")?)
        }
        started => Ok(started?.run_until_signal(|server| {
            let folder = config.data.display();
            show(&server.url(), &format!("Your games are saved in {folder}. Press Ctrl-C to stop."))
        })?),
    }
}

fn show(url: &str, note: &str) -> io::Result<()> {
    print_url(url)?;
    output::note(note);
    if open::that_detached(url).is_err() {
        output::note("No browser could be started: open the address above in yours.");
    }
    Ok(())
}

fn print_url(url: &str) -> io::Result<()> {
    writeln!(output::stdout(), "{}", output::safe(url))
}
