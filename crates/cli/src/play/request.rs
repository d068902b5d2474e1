//! What a player can type.

pub enum Request<'a> {
    /// A turn or some of its steps.
    Steps(&'a str),
    Undo,
    Hint,
    Options,
    Board,
    Flip,
    History,
    Fen,
    Level(&'a str),
    Elo(&'a str),
    Save(&'a str),
    Resign,
    Draw,
    New,
    Help,
    Quit,
}

/// The words that Tab completes. None is a single letter, since those name a choice.
pub const WORDS: &str = "board draw elo fen flip help hint history level moves new quit resign save undo";

pub const HELP: &str = "\
A turn is a chess move and then a push: you advance one enemy pawn one square.
If the push leaves your own king in check, you lose. If it brings the pawn to
its last rank, the pawn's owner chooses what it becomes.

  e4/f6      a whole turn: the move, and the square where the pushed pawn lands
  e4         the move alone (or Nf3, g1f3, O-O, e8=Q); the push is asked for

  undo       take back the last step, or your last turn
  hint       ask the engine what it would play
  moves      list what you can play now (Tab completes it)
  board      show the board again       flip    turn it round
  history    list the turns so far      fen     give the position as FEN
  level N    set the engine's level, from 1 to 8
  elo N      or its Elo, from 300 to 2800
  save FILE  keep the game in a file, now and after every turn
  resign     give up the game           draw    agree a draw, with two players
  new        start another game         quit    leave";

impl Request<'_> {
    pub fn parse(line: &str) -> Request<'_> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (word.to_ascii_lowercase().as_str(), rest.trim()) {
            ("undo" | "back", "") => Request::Undo,
            ("hint", "") => Request::Hint,
            ("moves" | "pushes", "") => Request::Options,
            ("board", "") => Request::Board,
            ("flip", "") => Request::Flip,
            ("history", "") => Request::History,
            ("fen", "") => Request::Fen,
            ("level", level) => Request::Level(level),
            ("elo", elo) => Request::Elo(elo),
            ("save", path) => Request::Save(path),
            ("resign", "") => Request::Resign,
            ("draw", "") => Request::Draw,
            ("new", "") => Request::New,
            ("help" | "?", _) => Request::Help,
            ("quit" | "exit", "") => Request::Quit,
            _ => Request::Steps(line),
        }
    }

    pub fn needs_an_unfinished_game(&self) -> bool {
        match self {
            Request::Steps(text) => !text.is_empty(),
            other => matches!(other, Request::Hint | Request::Options | Request::Resign | Request::Draw),
        }
    }
}
