//! Keeps the page's copy of the API's types fresh.

use std::{env, fs, path::Path};

use ts_rs::{Config, TS};

use crate::{
    archive::*, club::*, hosting::*, live::*, local::*, position::*, puzzles::*, study::*, tournament::*,
    view::*,
};

macro_rules! declarations {
    ($($Type:ty),* $(,)?) => {{
        let config = Config::new().with_large_int("number");
        [$(format!("{}export {}\n", <$Type>::docs().unwrap_or_default(), <$Type>::decl(&config))),*].join("\n")
    }};
}

fn source() -> String {
    #[rustfmt::skip]
    let types = declarations![
        SquareName, Side, RoleName, Arrow, BySide<()>, Refusal, ServerInfo,
        PositionQuery, Begun, TypedTurn, LossKind, SkipReason, EndReason, PositionView, ChoiceOption, MoveOption,
        PushState, PawnNote, PushSupply, PawnNotes, PushOption, TurnEnd, Loss, Skip, Ending, Material, Frame, Played, PlayedChoice, PlayedMove, ReadTurn,
        Opponent, ColorRequest, Status, Offer, Action, TimeControl, NewGame, Join, NewTurn,
        Seated, GameView, Player, ClockView, ByOffer<()>, Hint, Message, Messages, Presence, Seat,
        Screen, LiveEvent, Link,
        ShownRating, NewConditionals, Conditionals, Credentials, NewAccount, NewPassword, NewEmail, Password,
        ResetRequest, Reset, Confirmation, MailSwitch, NewVacation, NewSubscription, SubscriptionKeys, NewReport,
        Membership, OwnAccount, SessionView, NewChallenge, Terms, Challenge, Challenges, RatingView, PlayerView,
        ListedGame, PlayedGames, Profile, Leaderboard, Lobby, AccountEvent,
        Invitation, InTournament, Ruling, Decision, TournamentSystem, TournamentStatus, EntrantState, NewTournament,
        Regulations, NewRuling, TournamentView, Placing, TieBreakName, TournamentGame, Bye, RulingView,
        RunningBoard, TournamentScreen, ListedTournament,
        BookPage, BookRow, Trap, TableOutcome, TableResult, TableRow, TableAnswer, TableSet,
        PuzzleAim, PuzzleStreak, PuzzleOutcome, PuzzleRequest, PuzzleTurns, PuzzleView, PuzzleResult, PuzzleProgress, PuzzleTheme, PuzzleFault,
        PuzzleAnswer, SolveQuery, SolveTurn, SolveKey, SolveDefence, SolveTry, SolveProgress, SolveReport,
        ProblemQuery, ProblemProgress, ProblemSolution, ProblemSection, ProblemRow, ProblemSpan, Aside, ProblemReport,
        EntryKind, ListQuery, Filter, SaveRecord, EditTags, GameSummary, GameList, StoredGame,
        ImportReport, ImportRemark,
        MarkName, BlameName, ReadQuery, Sketch, SketchNode, StudiedLine, LinesQuery, RetryQuery, DiagramQuery,
        BulletinQuery,
        Reached, GameTree, GameNode, FileEntry, FileContents, Legality, Standing, EngineLine, SearchInfo, Finding,
        Phase, ShownReason, LineTurn, DecisiveTurn, ReviewQuery, ReviewReport, ReviewEvent, RetryVerdict,
        ReviewSearch, ReviewLine, ScoreParts, ReviewStage,
        OwnTags, SavedClock, SavedGame, LocalEntry, LocalCommand, Commanded, LetterFit, Receipt,
    ];
    let lines: Vec<&str> = types.lines().map(str::trim_end).collect();
    format!("// Generated from crates/app by `{REFRESH}`.\n\n{}\n", lines.join("\n"))
}

const REFRESH: &str = "UPDATE_TYPES=1 cargo test -p avalanche-app --lib typescript";

#[test]
fn the_pages_types_are_fresh() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../web/page/src/api/types.ts");
    if env::var_os("UPDATE_TYPES").is_some() {
        fs::write(&path, source()).unwrap();
    }
    let committed = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    assert!(committed == source(), "{} is stale: run `{REFRESH}`", path.display());
}
