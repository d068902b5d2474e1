// Generated from crates/app by `UPDATE_TYPES=1 cargo test -p avalanche-app --lib typescript`.

/**
 * A square, such as `e4`.
 */
export type Square = `${"a" | "b" | "c" | "d" | "e" | "f" | "g" | "h"}${1 | 2 | 3 | 4 | 5 | 6 | 7 | 8}`;

export type Color = "white" | "black";

export type Role = "pawn" | "knight" | "bishop" | "rook" | "queen" | "king";

export type Arrow = { from: Square, to: Square, };

/**
 * One value for each side.
 */
export type BySide<T> = { white: T, black: T, };

/**
 * The body of every 4xx and 5xx answer.
 */
export type Refusal = { error: string, };

export type ServerInfo = { version: string,
/**
 * Whether only this computer can reach the server, so that a friend cannot.
 */
loopback_only: boolean,
/**
 * The most characters in a player's name.
 */
max_name: number,
/**
 * The most characters in a message.
 */
max_message: number,
/**
 * The most bytes in an imported file.
 */
max_upload: number,
/**
 * The most games in My games.
 */
max_games: number, };

/**
 * A start, and the turns played from it in either form.
 */
export type PositionQuery = {
/**
 * `standard` if absent.
 */
variant?: string | null,
/**
 * The variant's start if absent.
 */
fen?: string | null, turns?: Array<string> | null, };

/**
 * The steps of a turn that are made, while the rest are not.
 */
export type Begun = { choice?: Role | null,
/**
 * In either form, such as `Kh1`.
 */
move?: string | null, };

/**
 * A typed turn, to be read in a position.
 */
export type TypedTurn = { variant?: string | null, fen?: string | null, text: string, };

export type LossKind = "pawn-check" | "opened-line" | "choice";

export type SkipReason = "no-pawns" | "all-blocked" | "balanced-rule";

export type EndReason = "checkmate" | "self-check" | "stalemate" | "insufficient-material" | "repetition" | "fifty-moves" | "resignation" | "agreement" | "timeout" | "aborted" | "forfeit" | "ruling";

/**
 * A position, with all that is needed to enter a turn in it.
 */
export type PositionView = { variant: string,
/**
 * The position, and the last of the query's turns.
 */
frame: Frame,
/**
 * Set if the game is over. There are then no choices and no moves.
 */
ending: Ending | null,
/**
 * The four choices if one is pending, and otherwise none.
 */
choices: Array<ChoiceOption>,
/**
 * None while a choice is pending: the moves are then under each choice.
 */
moves: Array<MoveOption>, every_turn_loses: boolean,
/**
 * Null while a choice is pending.
 */
pawn_notes: PawnNotes | null, };

export type ChoiceOption = { square: Square, role: Role,
/**
 * Such as `Q@e1`.
 */
written: string, board: string,
/**
 * Whether the new piece checks the pusher, and so wins at once.
 */
wins: boolean,
/**
 * Set if the choice ends the game, and so is the whole turn.
 */
end: TurnEnd | null, moves: Array<MoveOption>, };

/**
 * A promotion is four options that differ in `promotion`.
 */
export type MoveOption = { from: Square,
/**
 * Where the piece lands.
 */
to: Square,
/**
 * The squares that enter this move: `to`, and for castling the rook's. Two moves from one square
 * share a target only if they are promotions.
 */
targets: Array<Square>, promotion: Role | null,
/**
 * Such as `Nf3`.
 */
written: string,
/**
 * The board after the move, before the push.
 */
board: string, capture: boolean,
/**
 * The enemy king, if the move checks it.
 */
check: Square | null,
/**
 * None if the push is skipped.
 */
pushes: Array<PushOption>, skipped: Skip | null,
/**
 * Set if the push is skipped, so that the move ends the turn.
 */
end: TurnEnd | null, every_push_loses: boolean, };

export type PushState = "safe" | "losing" | "blocked";

export type PawnNote = { square: Square, push: PushState,
/**
 * It is the only pawn that guards one of its own men, and can be pushed away.
 */
defends_nothing: boolean,
/**
 * Its steps to the last rank, if no enemy pawn is in its way.
 */
steps: number | null, };

/**
 * What one side has to push.
 */
export type PushSupply = { safe: number,
/**
 * The pushes that it can make before it must promote a pawn, unless all come to be blocked by pawns.
 */
before_promotion: number | null, };

export type PawnNotes = { pawns: Array<PawnNote>,
/**
 * By the side that pushes.
 */
supply: BySide<PushSupply>, };

export type PushOption = { from: Square, to: Square, loses: Loss | null, end: TurnEnd, };

/**
 * A whole turn, and where it leads.
 */
export type TurnEnd = {
/**
 * In coordinate form, to be sent to the server.
 */
turn: string,
/**
 * Such as `Nf3/e6+`.
 */
written: string, fen: string, };

/**
 * Why a push loses.
 */
export type Loss = { kind: LossKind,
/**
 * A sentence for the player.
 */
text: string, king: Square, attacker: Square,
/**
 * From the attacker to the king, both included.
 */
line: Array<Square>, };

/**
 * Why a turn has no push.
 */
export type Skip = { reason: SkipReason,
/**
 * A sentence for the player.
 */
text: string, };

export type Ending = {
/**
 * `1-0`, `0-1`, `1/2-1/2`, or `*` for a game that is aborted or lost by both.
 */
result: string, winner: Color | null, reason: EndReason,
/**
 * Such as `White wins by checkmate`.
 */
title: string,
/**
 * A sentence that explains it.
 */
text: string,
/**
 * The king that is mated, stalemated or in self-check.
 */
king: Square | null, attackers: Array<Square>,
/**
 * The squares from each attacker to the king, both included.
 */
line: Array<Square>,
/**
 * The push that lost by self-check, if it is known.
 */
push: Arrow | null, };

/**
 * What each side has that the other lacks, strongest first.
 */
export type Material = { white: Array<Role>, black: Array<Role>,
/**
 * White's lead, in pawns.
 */
lead: number, };

/**
 * One position of a game, and the turn that led to it.
 */
export type Frame = { fen: string,
/**
 * Whose turn it is.
 */
side: Color, move_number: number,
/**
 * The king in check. After a self-check it is the pusher's.
 */
check: Square | null, material: Material,
/**
 * Null at the start.
 */
played: Played | null, };

/**
 * A turn, step by step.
 */
export type Played = {
/**
 * In coordinate form.
 */
turn: string,
/**
 * Standing by itself, as in `Q@e1/Qe4/a3+`.
 */
written: string,
/**
 * In words, for a screen reader.
 */
spoken: string, side: Color, move_number: number, choice: PlayedChoice | null, move: PlayedMove | null, push: Arrow | null, skipped: Skip | null,
/**
 * Set if the push was a losing one.
 */
loses: Loss | null, };

export type PlayedChoice = { square: Square, role: Role,
/**
 * The board after the choice.
 */
board: string, };

export type PlayedMove = { from: Square, to: Square,
/**
 * Such as `Nf3`.
 */
written: string, capture: boolean,
/**
 * The board after the move, before the push.
 */
board: string, };

/**
 * What a typed turn means.
 */
export type ReadTurn = {
/**
 * Its steps. If `complete` is false they are the choice and the move alone.
 */
played: Played,
/**
 * False where a move was typed and its push is still to be entered.
 */
complete: boolean, };

export type Opponent = "friend" | "engine" | "self";

export type ColorRequest = "white" | "black" | "random";

export type Status = "waiting" | "playing" | "over";

export type Offer = "draw" | "takeback" | "rematch";

export type Action = "join" | "turn" | "resign" | "abort" | "draw" | "takeback" | "rematch" | "hint" | "message" | "conditionals";

/**
 * Seconds for the game and for each turn, or days for each turn.
 */
export type TimeControl = { initial: number, increment: number, } | { days: number, };

export type NewGame = {
/**
 * `standard` if absent. A 960 variant with no `fen` gets a random start.
 */
variant?: string | null,
/**
 * `friend` if absent.
 */
opponent?: Opponent | null,
/**
 * `white` if absent.
 */
color?: ColorRequest | null, fen?: string | null,
/**
 * In place of `fen`: one of the fair starts, drawn by lot.
 */
fair?: boolean | null,
/**
 * The engine's level, from 1 to 8.
 */
level?: number | null,
/**
 * Its strength on a finer scale, in place of a level.
 */
elo?: number | null,
/**
 * In place of either: the strength follows the player's results.
 */
adaptive?: boolean | null, clock?: TimeControl | null, name?: string | null, };

export type Join = { name?: string | null, };

export type NewTurn = {
/**
 * The number of turns already played.
 */
ply: number,
/**
 * In either form.
 */
turn: string,
/**
 * The game's revision as the sender saw it.
 */
revision?: number | null, };

/**
 * The answer to creating or joining a game.
 */
export type Seated = { id: string, token: string, color: Color, };

export type Game = { id: string, variant: string,
/**
 * The last position reached.
 */
fen: string,
/**
 * In coordinate form.
 */
turns: Array<string>, result: string,
/**
 * How the board ended the game. `ending` also knows of the other ways.
 */
reason: string | null,
/**
 * Always null. It is here so that the object is that of `check --json`.
 */
error: null, revision: number, start_fen: string,
/**
 * Whose turn it is.
 */
side: Color, opponent: Opponent, status: Status, players: BySide<Player>, rated: boolean, tournament: InTournament | null, clock: Clock | null,
/**
 * Milliseconds left for a first turn, where the side to move has a limit on it beside its clock.
 */
first_turn_ms: number | null,
/**
 * Who has made each offer that stands.
 */
offers: ByOffer<Color>,
/**
 * What an answer to each of them names.
 */
offer_ids: ByOffer<number>, ending: Ending | null,
/**
 * The next game's id, once a rematch is agreed. Each token holds the other colour there.
 */
rematch: string | null, created: number, };

export type Player = { name: string | null, seated: boolean,
/**
 * Set if this is the engine: its level, or the one nearest to its Elo.
 */
level: number | null,
/**
 * Set if the engine plays at an Elo, and not at a level.
 */
elo: number | null,
/**
 * Whether that Elo follows its opponent's results.
 */
adaptive: boolean,
/**
 * The name of the account that holds the seat.
 */
account: string | null, bot: boolean,
/**
 * The account's, before this game's result.
 */
rating: ShownRating | null, rating_change: number | null,
/**
 * Milliseconds left of a vacation, during which their clock stands.
 */
vacation_ms: number | null, };

export type Clock = { control: TimeControl,
/**
 * Milliseconds left when this was sent.
 */
remaining: BySide<number>,
/**
 * Null until the clocks start, and during a vacation.
 */
running: Color | null, };

/**
 * One value for each offer that stands.
 */
export type ByOffer<T> = { draw: T | null, takeback: T | null, rematch: T | null, };

/**
 * The best turn that goes on from the steps already made.
 */
export type Hint = {
/**
 * Set if those steps are a mistake whatever follows: the turn to play in their place.
 */
better: Played | null,
/**
 * In coordinate form.
 */
turn: string,
/**
 * Standing by itself, as in `Q@e1/Qe4/a3+`.
 */
written: string,
/**
 * In words, for a screen reader.
 */
spoken: string, side: Color, move_number: number, choice: PlayedChoice | null, move: PlayedMove | null, push: Arrow | null, skipped: Skip | null,
/**
 * Set if the push was a losing one.
 */
loses: Loss | null, };

export type Message = {
/**
 * Counts from 1 in each game.
 */
number: number, side: Color, text: string, sent: number, };

export type Messages = { messages: Array<Message>, };

export type Presence = { white: boolean, black: boolean, spectators: number, };

/**
 * The seat that the visitor's cookie holds.
 */
export type Seat = {
/**
 * Both colours where two play at one screen. The first is the one to show at the bottom.
 */
colors: Array<Color>,
/**
 * For `Authorization: Bearer`.
 */
token: string, };

/**
 * A game as one visitor's page shows it.
 */
export type Screen = { game: Game,
/**
 * How many of the frames already received still hold. It is 0 in the first message.
 */
keep: number,
/**
 * The frames after those. Together they are the start and then one for each turn.
 */
frames: Array<Frame>,
/**
 * Null for a spectator.
 */
seat: Seat | null,
/**
 * What this visitor may do now.
 */
allowed: Array<Action>,
/**
 * Whether the engine may not be asked about this game yet.
 */
engine_off: boolean,
/**
 * The opening that the game began after, if that is a fair start.
 */
fair_start: string | null,
/**
 * In a game by post, what the link to the friend holds, while there is one to send.
 */
letter: string | null, };

/**
 * What a WebSocket sends.
 */
export type LiveEvent = { "type": "game", game: Game, } | { "type": "screen" } & Screen | { "type": "presence" } & Presence | { "type": "messages" } & Messages | { "type": "ping" } | { "type": "deleted" };

/**
 * An address to hand on.
 */
export type Link = { url: string,
/**
 * Its QR code, as an SVG document.
 */
qr_svg: string,
/**
 * Whether only this computer can open it.
 */
loopback_only: boolean, };

export type ShownRating = { value: number,
/**
 * Whether it is still too uncertain to mean much.
 */
provisional: boolean, };

export type NewConditionals = {
/**
 * The game's revision as the sender saw it.
 */
revision: number,
/**
 * Each is a turn of the opponent's and the reply, any number of times.
 */
lines: Array<Array<string>>, };

export type Conditionals = { revision: number, lines: Array<Array<Played>>, };

export type Credentials = { name: string, password: string, };

export type NewAccount = { name: string, password: string,
/**
 * Whether a program plays for it. This never changes.
 */
bot?: boolean | null, };

export type NewPassword = { password: string, new_password: string, };

export type NewEmail = { password: string,
/**
 * Absent to have none.
 */
email?: string | null, };

export type Password = { password: string, };

export type ResetRequest = {
/**
 * A name, or an e-mail address.
 */
who: string, };

export type Reset = { token: string, new_password: string, };

export type Confirmation = { token: string, };

export type MailSwitch = { on: boolean, };

export type NewVacation = {
/**
 * 0 ends a vacation.
 */
days: number, };

/**
 * As `PushSubscription.toJSON()` gives it.
 */
export type NewSubscription = { endpoint: string, keys: SubscriptionKeys, };

export type SubscriptionKeys = { p256dh: string, auth: string, };

export type NewReport = { text: string, };

/**
 * What this server's club offers, and the visitor's account in it.
 */
export type Membership = { account: OwnAccount | null,
/**
 * False where only this computer can reach the server.
 */
open_to_others: boolean, sign_ups: boolean, sends_mail: boolean,
/**
 * The `applicationServerKey` of a push subscription.
 */
push_key: string, };

export type OwnAccount = { name: string, rating: ShownRating, email: string | null, email_confirmed: boolean,
/**
 * Whether reminders go by mail.
 */
mail: boolean,
/**
 * Whether this session gets push messages.
 */
push: boolean, vacation_until: number | null, vacation_days_left: number, blocked: Array<string>, };

export type SessionView = { id: number,
/**
 * The `User-Agent` that began it.
 */
agent: string, created: number,
/**
 * To the hour.
 */
last_used: number, current: boolean, };

export type NewChallenge = { variant?: string | null,
/**
 * Only `friend` will do.
 */
opponent?: Opponent | null,
/**
 * The maker's. `white` if absent.
 */
color?: ColorRequest | null, fen?: string | null, fair?: boolean | null, clock?: TimeControl | null, rated?: boolean | null,
/**
 * A name, or absent for anyone.
 */
to?: string | null, min_rating?: number | null, max_rating?: number | null, };

/**
 * The game that a challenge offers, and to whom.
 */
export type Terms = { variant: string, fen: string | null,
/**
 * Whether a fair start is drawn when it is accepted.
 */
fair: boolean,
/**
 * The maker's.
 */
color: ColorRequest, clock: TimeControl | null, rated: boolean, min_rating: number | null, max_rating: number | null, };

export type Challenge = { id: string, from: string, to: string | null,
/**
 * These three are of its maker.
 */
rating: ShownRating, bot: boolean, online: boolean, created: number, variant: string, fen: string | null,
/**
 * Whether a fair start is drawn when it is accepted.
 */
fair: boolean,
/**
 * The maker's.
 */
color: ColorRequest, clock: TimeControl | null, rated: boolean, min_rating: number | null, max_rating: number | null, };

export type Challenges = { challenges: Array<Challenge>, invitations: Array<Invitation>, };

export type RatingView = { value: number, deviation: number,
/**
 * Rated games.
 */
games: number, provisional: boolean, };

export type PlayerView = { name: string, rating: RatingView, wins: number, draws: number, losses: number, bot: boolean, online: boolean,
/**
 * Whether the host has closed the account.
 */
closed: boolean, created: number, };

/**
 * A game of the lobby's, as its lists show it.
 */
export type ListedGame = { id: string, players: BySide<Player>, variant: string, clock: TimeControl | null, rated: boolean, fen: string, result: string,
/**
 * When it ended, or else began.
 */
time: number, };

export type PlayedGames = {
/**
 * The latest first.
 */
games: Array<ListedGame>,
/**
 * The `before` of the next page, if there is one.
 */
next: number | null, };

export type Profile = { player: PlayerView, vacation_until: number | null,
/**
 * The rating before and after each of the latest rated games, with its time. The oldest comes first.
 */
history: Array<[number, number]>, playing: Array<ListedGame>, played: PlayedGames, };

export type Leaderboard = { established: Array<PlayerView>, provisional: Array<PlayerView>, bots: Array<PlayerView>, };

export type Lobby = { challenges: Array<Challenge>,
/**
 * Those who are online, and then those who were here last.
 */
players: Array<PlayerView>,
/**
 * Those in play, and then the latest to end.
 */
games: Array<ListedGame>, };

/**
 * What an account's stream sends.
 */
export type AccountEvent = { "type": "game", color: Color, game: Game, } | { "type": "challenges" } & Challenges | { "type": "ping" };

/**
 * To a tournament.
 */
export type Invitation = { id: string, name: string, from: string, };

export type InTournament = { id: string, name: string, round: number,
/**
 * From 1, where a pairing has several games in its round.
 */
leg: number | null,
/**
 * The turns that lead to the game's start.
 */
opening: string | null, rulings: Array<Ruling>, };

export type Ruling = { decision: Decision, reason: string,
/**
 * Milliseconds since 1970.
 */
time: number, };

export type Decision = { "kind": "time", color: Color, seconds: number, } | { "kind": "result", result: string, } | { "kind": "removal" };

export type TournamentSystem = "round-robin" | "swiss";

export type TournamentStatus = "open" | "playing" | "over";

export type EntrantState = "invited" | "playing" | "absent" | "withdrawn" | "removed";

export type NewTournament = { name?: string | null, about?: string | null,
/**
 * `round-robin` if absent.
 */
system?: TournamentSystem | null,
/**
 * The games of each pairing, 2 if absent.
 */
cycles?: number | null,
/**
 * A Swiss needs it.
 */
rounds?: number | null, variant?: string | null, clock?: TimeControl | null, rated?: boolean | null,
/**
 * With false, only those who are invited may join.
 */
open?: boolean | null, invited?: Array<string> | null, bots?: boolean | null,
/**
 * Each is a line of turns or a FEN.
 */
openings?: Array<string> | null,
/**
 * In place of those: the fair starts, in an order drawn by lot.
 */
fair?: boolean | null,
/**
 * Seconds between live games.
 */
pause?: number | null,
/**
 * When it starts by itself.
 */
starts?: number | null, };

export type Regulations = { name: string, about: string | null, system: TournamentSystem, cycles: number,
/**
 * Of a Swiss.
 */
rounds: number | null, variant: string, clock: TimeControl | null, rated: boolean, open: boolean, bots: boolean, openings: Array<string>, fair: boolean, pause: number, starts: number | null, };

/**
 * It has a `game` with a `result` or with `seconds`, or else the `player` to remove.
 */
export type NewRuling = { reason?: string | null, game?: string | null, result?: string | null, seconds?: number | null,
/**
 * Who gets the seconds. The side to move if absent.
 */
color?: Color | null, player?: string | null, };

export type Tournament = { id: string, organiser: string | null, status: TournamentStatus, created: number, revision: number, most_players: number,
/**
 * The first that has not ended, or else the last that has. It is 0 before the start.
 */
round: number, last_round: number,
/**
 * Why it did not start on time, or ended early.
 */
remark: string | null,
/**
 * Those who have not answered.
 */
invited: Array<string>, tie_breaks: Array<TieBreakName>, standings: Array<Placing>,
/**
 * Those that have begun.
 */
games: Array<TournamentGame>,
/**
 * Those that are paired, and have not.
 */
upcoming: Array<TournamentGame>, byes: Array<Bye>, rulings: Array<RulingView>, name: string, about: string | null, system: TournamentSystem, cycles: number,
/**
 * Of a Swiss.
 */
rounds: number | null, variant: string, clock: TimeControl | null, rated: boolean, open: boolean, bots: boolean, openings: Array<string>, fair: boolean, pause: number, starts: number | null, };

export type Placing = { place: number, name: string, points: number, tie_breaks: Array<number>, rating: ShownRating, bot: boolean, state: EntrantState, };

export type TieBreakName = { code: string, name: string, };

export type TournamentGame = { id: string | null, round: number, white: string, black: string,
/**
 * As a game's, or `0-0` where both lose.
 */
result: string,
/**
 * Whether it ended before both had played.
 */
forfeit: boolean, };

export type Bye = { round: number, name: string, points: number, };

export type RulingView = { game: string | null, player: string | null,
/**
 * The decision in words.
 */
text: string, decision: Decision, reason: string,
/**
 * Milliseconds since 1970.
 */
time: number, };

export type RunningBoard = { id: string, fen: string, };

/**
 * What its page asks for, again and again.
 */
export type TournamentScreen = {
/**
 * Null while the page has this revision.
 */
tournament: Tournament | null, boards: Array<RunningBoard>,
/**
 * Milliseconds until it starts, or until the next game does.
 */
next_ms: number | null, };

export type ListedTournament = { id: string, status: TournamentStatus, players: number,
/**
 * For one that is over, when it ended.
 */
changed: number,
/**
 * Whether the caller organises it, plays in it or is invited.
 */
mine: boolean, name: string, about: string | null, system: TournamentSystem, cycles: number,
/**
 * Of a Swiss.
 */
rounds: number | null, variant: string, clock: TimeControl | null, rated: boolean, open: boolean, bots: boolean, openings: Array<string>, fair: boolean, pause: number, starts: number | null, };

export type BookPage = { rows: Array<BookRow>,
/**
 * The one that the side to move is in.
 */
trap: Trap | null, };

export type BookRow = { played: Played,
/**
 * Null for a turn that is known only from games.
 */
standing: Standing | null,
/**
 * Whether it is about as good as the best.
 */
good: boolean,
/**
 * Whether the book has scores for the position after it.
 */
answered: boolean,
/**
 * The one that it sets.
 */
trap: Trap | null, white_wins: number, draws: number, black_wins: number, };

export type Trap = {
/**
 * Those of the legal turns that lose within two moves.
 */
losing: number, turns: number, };

export type TableOutcome = "win" | "draw" | "loss";

/**
 * For the side to move.
 */
export type TableResult = { outcome: TableOutcome,
/**
 * The winner's moves. Null for a draw.
 */
moves: number | null,
/**
 * Whether the fifty-move rule may end the game first.
 */
is_long: boolean, };

export type TableRow = { played: Played, result: TableResult, };

export type TableAnswer = { "type": "known", result: TableResult, rows: Array<TableRow>, toughest: string | null, ignores_castling: boolean, } | { "type": "lacking", material: string, is_usual: boolean, refusal: string | null, } | { "type": "none" };

/**
 * How far the set that the app makes has come.
 */
export type TableSet = { made: number, all: number,
/**
 * Only on the server's own computer.
 */
may_make: boolean,
/**
 * While the set is being made.
 */
percent: number | null,
/**
 * Why the making last stopped short.
 */
failure: string | null, };

export type PuzzleAim = "win" | "material" | "save";

/**
 * How many of the latest puzzles were solved with no hint, and the most that ever were in a row.
 */
export type PuzzleStreak = { now: number, best: number, };

/**
 * How the first attempt at a puzzle went. `hinted` is still open, and `helped` was solved after a hint.
 * The database stores these words too.
 */
export type PuzzleOutcome = "hinted" | "solved" | "helped" | "failed";

export type PuzzleRequest = {
/**
 * The name of a theme, or a length such as `win-in-2`.
 */
theme?: string | null,
/**
 * The id of a puzzle that should not come again at once.
 */
after?: string | null,
/**
 * Asks for the puzzle of this day, counted from 1970.
 */
day?: number | null, };

/**
 * The solver's turns and the defences, from the puzzle's position.
 */
export type PuzzleTurns = { turns: Array<string>,
/**
 * For a hint or the solution: the steps made since.
 */
begun?: Begun | null, };

export type PuzzleView = { id: string, solver: Color, aim: PuzzleAim, moves: number, rating: number, themes: Array<string>,
/**
 * The position before the opponent's last turn, and the puzzle's own.
 */
line: Array<Reached>, result: PuzzleResult | null, progress: PuzzleProgress, streak: PuzzleStreak, };

export type PuzzleResult = { id: string, outcome: PuzzleOutcome,
/**
 * What it added to the solver's rating.
 */
change: number, };

export type PuzzleProgress = { rating: number, played: number,
/**
 * With or without a hint.
 */
solved: number,
/**
 * The last few results, the oldest first.
 */
recent: Array<PuzzleResult>, };

export type PuzzleTheme = { name: string, puzzles: number, played: number, solved: number,
/**
 * The FEN of one of its puzzles.
 */
example: string, };

/**
 * Why a turn is wrong.
 */
export type PuzzleFault = {
/**
 * The same move wins with another push.
 */
right_move: boolean,
/**
 * The turn seems to win too, but not as fast.
 */
wins_later: boolean, };

export type PuzzleAnswer = {
/**
 * For a turn: it, and its defence or refutation. For a hint: the key. For the solution: all the rest.
 */
line: Array<Reached>, fault: PuzzleFault | null,
/**
 * Whether the line ends the puzzle.
 */
is_over: boolean,
/**
 * No turn wins with the steps that were begun, so the line starts otherwise.
 */
begun_is_wrong: boolean, result: PuzzleResult | null, progress: PuzzleProgress, streak: PuzzleStreak, };

export type SolveQuery = { line: StudiedLine, moves: number,
/**
 * Asks for the defences and the tries too.
 */
explain?: boolean | null, };

export type SolveTurn = {
/**
 * In coordinate form.
 */
turn: string, written: string, pushed: boolean, };

export type SolveKey = { turn: SolveTurn, moves: number,
/**
 * Null where they are not listed.
 */
defences: Array<SolveDefence> | null, };

export type SolveDefence = { turns: Array<SolveTurn>,
/**
 * It meets them all.
 */
answer: SolveTurn,
/**
 * The moves that the answer needs, itself included.
 */
moves: number, };

export type SolveTry = { turns: Array<SolveTurn>, refutations: Array<SolveTurn>, };

/**
 * How many of the first turns have been judged for a win in `moves`.
 */
export type SolveProgress = { moves: number, done: number, total: number,
/**
 * Every key is known, and the defences and tries are being listed.
 */
explaining: boolean, };

/**
 * What has been proved so far.
 */
export type SolveReport = {
/**
 * The keys, grouped by move.
 */
keys: Array<Array<SolveKey>>, tries: Array<SolveTry>,
/**
 * The number of moves up to which every key is listed.
 */
searched: number, complete: boolean,
/**
 * Null in the last report.
 */
progress: SolveProgress | null, };

export type ProblemQuery = { line: StudiedLine, stipulation: string,
/**
 * How many are intended, if more than one.
 */
solutions?: number | null, };

/**
 * How many of the first turns have been judged for one part of the work.
 */
export type ProblemProgress = { stage: string, done: number, total: number, };

export type ProblemSolution = {
/**
 * What stands under the diagram.
 */
caption: string, verdict: string, summary: string,
/**
 * In the order in which they are printed.
 */
sections: Array<ProblemSection>, };

export type ProblemSection = { title: string,
/**
 * As against tries and set play.
 */
is_solution: boolean, rows: Array<ProblemRow>, };

export type ProblemRow = { depth: number, spans: Array<ProblemSpan>, };

/**
 * Words, or a turn with the way to it.
 */
export type ProblemSpan = { text: string, pushed: boolean,
/**
 * From the diagram, as far as a game can follow. Null for words.
 */
turns: Array<string> | null, aside: Aside | null, };

/**
 * A turn that no game reaches, because a pass or a draw comes before it.
 */
export type Aside = {
/**
 * The position before `turn`, or after it if that is null.
 */
fen: string, turn: string | null, follows_pass: boolean, };

/**
 * The last has the solution, and the others the progress.
 */
export type ProblemReport = { progress: ProblemProgress | null, solution: ProblemSolution | null, };

/**
 * The database stores these words too.
 */
export type EntryKind = "record" | Opponent;

/**
 * The query string of My games.
 */
export type ListQuery = {
/**
 * Parts of one player's name, whatever their order, case and accents.
 */
player?: string | null, variant?: string | null,
/**
 * `1-0`, `0-1`, `1/2-1/2` or `*`.
 */
result?: string | null,
/**
 * The `next` of the page before.
 */
after?: string | null,
/**
 * 30 if absent, and at most 200.
 */
limit?: number | null, };

/**
 * What to list.
 */
export type Filter = { player: string | null, variant: string | null, result: string | null, below_rank: number, most: number, };

/**
 * One game, with its comments and variations.
 */
export type SaveRecord = { pgn: string, };

/**
 * Every tag that the game is to have.
 */
export type EditTags = { tags: Array<[string, string]>,
/**
 * The names of those that it had when the edit began. A played game keeps any that have come since.
 */
seen?: Array<string> | null, };

export type GameSummary = { id: string, kind: EntryKind,
/**
 * Empty where the player has no name.
 */
white: string, black: string, event: string,
/**
 * As in PGN: `2026.12.25`, or empty.
 */
date: string, variant: string, result: string, status: Status,
/**
 * The visitor's colour, where they hold one seat.
 */
color: Color | null, your_turn: boolean, rated: boolean,
/**
 * Whether it cannot be deleted.
 */
kept: boolean,
/**
 * Whether it has a public link.
 */
published: boolean,
/**
 * Milliseconds until the side to move runs out of time. Only a server's list has it.
 */
time_left: number | null,
/**
 * The number of turns.
 */
plies: number,
/**
 * The last position.
 */
fen: string,
/**
 * Milliseconds since 1970.
 */
updated: number, };

/**
 * Games in which it is the visitor's turn come first, and then the latest.
 */
export type GameList = { games: Array<GameSummary>,
/**
 * The `after` of the next page, if there is one.
 */
next: string | null, };

/**
 * A game of the archive, played or not, as a record.
 */
export type StoredGame = { id: string, kind: EntryKind, pgn: string, tags: Array<[string, string]>,
/**
 * Whether it is in this visitor's My games.
 */
mine: boolean,
/**
 * Whether the engine may not be asked about this game yet.
 */
engine_off: boolean, };

export type ImportReport = { imported: number,
/**
 * The first imported game.
 */
first: string | null,
/**
 * The games that were in the list already.
 */
skipped: number, failed: number,
/**
 * The first hundred failures.
 */
errors: Array<ImportRemark>,
/**
 * The number of warnings about the games that were imported.
 */
warned: number,
/**
 * The first hundred of those.
 */
warnings: Array<ImportRemark>, };

export type ImportRemark = {
/**
 * Counts from 1.
 */
game: number, line: number, message: string, };

export type MarkName = "inaccuracy" | "mistake" | "blunder";

export type BlameName = "choice" | "move" | "push";

/**
 * The query string that goes with a file to be read.
 */
export type ReadQuery = {
/**
 * Which game to open, counted from 0. Without it, a file of several games is only listed.
 */
pick?: number | null,
/**
 * For a FEN, and for games that name no variant.
 */
variant?: string | null, };

/**
 * A game tree in the least that describes it. Browsers store these, so old ones must stay readable.
 */
export type Sketch = { variant?: string | null, fen?: string | null, tags: Array<[string, string]>, result?: string | null,
/**
 * The root, and then each node after its parent and its elder siblings.
 */
nodes: Array<SketchNode>,
/**
 * A PGN to which the nodes are added. Its start, tags and result then stand.
 */
onto?: string | null, };

export type SketchNode = {
/**
 * An index into the nodes. The root has none, and no turn.
 */
parent?: number | null, turn?: string | null, introduction?: string | null, comment?: string | null, nags?: Array<number> | null, };

export type StudiedLine = { variant: string, fen: string, turns: Array<string>,
/**
 * The id of the game that it comes from.
 */
game?: string | null, };

export type LinesQuery = { line: StudiedLine,
/**
 * How many lines, each with another move.
 */
lines?: number | null,
/**
 * Ranks these turns instead: the pushes that can follow one move.
 */
only?: Array<string> | null,
/**
 * Asks what the other side would play, were it their turn.
 */
threat?: boolean | null, deeper?: boolean | null, };

/**
 * The line ends before the marked turn.
 */
export type RetryQuery = { line: StudiedLine, turn: string, played: string,
/**
 * The `answers` of the review's finding.
 */
answers: Array<string>, };

export type DiagramQuery = { variant?: string | null,
/**
 * The position before `turn`.
 */
fen?: string | null, turn?: string | null, flip?: boolean | null, };

export type BulletinQuery = { sketch: Sketch,
/**
 * `figurines` if absent, or a language.
 */
pieces?: string | null, };

/**
 * A position in a line of play.
 */
export type Reached = { frame: Frame, ending: Ending | null, };

export type GameTree = { variant: string, tags: Array<[string, string]>, result: string,
/**
 * The root, and then each node after its parent and its elder siblings.
 */
nodes: Array<GameNode>, };

export type GameNode = { parent: number | null, reached: Reached, introduction: string, comment: string, nags: Array<number>, };

/**
 * One game or problem of a file.
 */
export type FileEntry = { tags: Array<[string, string]>, result: string, plies: number, error: string | null, };

/**
 * What a file holds.
 */
export type FileContents = { games: Array<FileEntry>,
/**
 * Whether the file goes on past the games that are listed.
 */
more: boolean,
/**
 * The only game or the one picked, up to its fault if it has one.
 */
tree: GameTree | null, error: string | null, warnings: Array<string>, };

export type Legality = {
/**
 * The position as the rules read it. Null if they refuse it.
 */
fen: string | null,
/**
 * Why no turn can be played in it.
 */
problem: string | null, remarks: Array<string>, };

/**
 * How a position stands, from White's side.
 */
export type Standing = {
/**
 * Such as `+0.35` or `#-2`. Null where the game is over.
 */
score: string | null,
/**
 * From 0 to 1.
 */
white_points: number, };

export type EngineLine = { standing: Standing, turns: Array<Reached>, };

/**
 * What the engine has found so far.
 */
export type SearchInfo = { depth: number, lines: Array<EngineLine>, done: boolean,
/**
 * Whether the endgame tables gave the lines.
 */
is_exact: boolean,
/**
 * Why there are no lines.
 */
notice: string | null, };

/**
 * A turn that earned a mark.
 */
export type Finding = {
/**
 * The number of turns before it.
 */
ply: number, mark: MarkName, blame: BlameName, advice: string,
/**
 * The turns that put it right: the advised one, and then the best.
 */
answers: Array<string>, phase?: Phase | null, reason?: ShownReason | null,
/**
 * The best play after it.
 */
refutation?: Array<LineTurn> | null, };

export type Phase = "opening" | "middlegame" | "ending";

/**
 * What goes wrong after a marked turn.
 */
export type ShownReason = { text: string,
/**
 * For the position after the turn.
 */
arrows: Array<Arrow>, };

export type LineTurn = {
/**
 * In coordinate form.
 */
turn: string, written: string, };

/**
 * The marked turn that best explains the result.
 */
export type DecisiveTurn = { ply: number,
/**
 * Such as `Where White lost the game`.
 */
heading: string,
/**
 * Where the review is unsure, the ply of a marked turn that may have mattered as much.
 */
runner_up: number | null,
/**
 * The result that it explains.
 */
result: string, };

export type ReviewQuery = {
/**
 * Such as `1-0`, where the game ended off the board.
 */
result?: string | null, deeper?: boolean | null, variant: string, fen: string, turns: Array<string>,
/**
 * The id of the game that it comes from.
 */
game?: string | null, };

/**
 * Browsers store these, so a new field must be optional.
 */
export type ReviewReport = {
/**
 * The turns that were judged.
 */
turns: Array<string>,
/**
 * For the start, and after each turn.
 */
standings: Array<Standing>, accuracy: BySide<number | null>, findings: Array<Finding>, decisive?: DecisiveTurn | null, deeper?: boolean | null, };

export type ReviewEvent = { "type": "progress", done: number, total: number, } | { "type": "done", report: ReviewReport, tree: GameTree, };

export type RetryVerdict = { solved: boolean,
/**
 * The step at fault in a try that failed, if the engine blames one.
 */
blame: BlameName | null,
/**
 * The reply to a try that failed, unless the try itself ended the game.
 */
refutation: Reached | null, };

export type ReviewSearch = { ply: number, nodes: number, turns: Array<string>, };

export type ReviewLine = { turns: Array<string>, score: ScoreParts, };

export type ScoreParts = { "Centipawns": number } | { "WinIn": number } | { "LossIn": number };

export type ReviewStage = {
/**
 * They can be made in any order. There is none once the review is done.
 */
searches: Array<ReviewSearch>,
/**
 * The progress once they are made, or the review.
 */
event: ReviewEvent, };

/**
 * One player's changes to the tags of a played game: each name with its value, or with none if the game's own
 * tag is removed. Tags that the game gains later still arrive.
 */
export type OwnTags = Array<[string, string | null]>;

export type SavedClock = { control: TimeControl, banked: [number, number],
/**
 * When the clock of the side to move began to run.
 */
since: number | null, };

/**
 * Instants are milliseconds since 1970, and pairs have White first.
 */
export type SavedGame = { id: string, variant: string,
/**
 * The start.
 */
fen: string,
/**
 * In coordinate form, between spaces.
 */
turns: string,
/**
 * A friend plays by post.
 */
opponent: Opponent, seat: Color, names: [string | null, string | null],
/**
 * The engine's, such as `level 3` or `Elo 1350`.
 */
strength: string | null,
/**
 * The last change of an adaptive strength.
 */
step: number | null, clock: SavedClock | null, verdict: string | null,
/**
 * Who offers a draw, and the offer's id.
 */
draw: [Color, number] | null, rematch: string | null, revision: number, last_takeback: number, created: number, own_tags: OwnTags,
/**
 * Whether the last change came in a friend's link.
 */
received: boolean, };

/**
 * All of it follows from `game`, or for a record from `pgn`. The rest spares the list a call for each game.
 */
export type LocalEntry = { summary: GameSummary, pgn: string, tags: Array<[string, string]>, fingerprint: string, game: SavedGame | null, engines_turn: boolean, engine_off: boolean,
/**
 * When a player's flag falls.
 */
deadline: number | null,
/**
 * When it began, if the engine adapts.
 */
adaptive: number | null, };

export type LocalCommand = { "type": "play", turn: NewTurn, } | { "type": "engine-plays", turn: NewTurn, } | { "type": "resign" } | { "type": "abort" } | { "type": "check-flag" } | { "type": "offer", offer: Offer, revision: number, } | { "type": "accept", offer: Offer, id: number, } | { "type": "decline", offer: Offer, id: number, };

export type Commanded = { game: Game,
/**
 * To be stored together: none if nothing has changed, or the game and any rematch.
 */
entries: Array<LocalEntry>, };

/**
 * How a link stands to the stored game.
 */
export type LetterFit = "new" | "continues" | "known" | "conflicts";

export type Receipt = { fit: LetterFit,
/**
 * What the receiver should be told.
 */
remark: string | null,
/**
 * The game as the link has it.
 */
screen: Screen,
/**
 * What to store, for a game that is new or continued.
 */
entry: LocalEntry | null, };
