//! Live games and their messages.

use std::{net::IpAddr, sync::Arc};

use avalanche_app::{
    hosting::Message,
    live::{
        ADAPTIVE_GAMES, Clock, LiveGame, Member, Offers, OpenOffer, Participant, Policy, Staircase, Strength,
        Verdict,
    },
    view::Side,
};
use avalanche_engine::{Elo, Level};
use avalanche_rules::{Color, Game, Position, Turn};
use rusqlite::{Connection, OptionalExtension, Row, params};

use super::{Store, StoreError, entries, from_word, outbox, pairings, results, unreadable, word};
use crate::{
    hosted::{Holder, HostedGame},
    queue::Asker,
    reminder::Reminders,
    secret::{Key, TokenHash, Visitor},
};

/// A game as it is to be stored, and what follows from that.
pub struct Change {
    /// `None` for a new game.
    pub before: Option<Arc<HostedGame>>,
    pub game: Arc<HostedGame>,
    /// To whom the engine owes the turn that this may give it.
    pub address: Option<IpAddr>,
    pub reminders: Reminders,
}

impl Store {
    /// Stores a game, and with it the rematch that it has begun. Gives its members anew if it has changed their ratings.
    pub async fn save(
        &self,
        change: Change,
        rematch: Option<Change>,
    ) -> Result<Option<[Option<Member>; 2]>, StoreError> {
        let has_reminders = !change.reminders.new.is_empty() || rematch.is_some();
        let work = move |db: &Connection| {
            let members = write_game(db, &change)?;
            rematch.map(|rematch| write_game(db, &rematch)).transpose().map(|_| members)
        };
        if has_reminders { self.write_to_outbox(work).await } else { self.write(work).await }
    }

    pub async fn load(&self, id: String) -> Result<Option<(HostedGame, Vec<Message>)>, StoreError> {
        self.look_up(move |db| {
            let Some(live) = read_game(db, &id)? else { return Ok(None) };
            let mut game = HostedGame { live, holders: read_holders(db, &id)? };
            game.live.note_who_has_left(game.held_seats());
            let mut select = db.prepare_cached(
                "SELECT number, color, text, sent FROM messages WHERE game = ? ORDER BY number",
            )?;
            let messages = select.query_map([&id], |row| {
                Ok(Message {
                    number: row.get(0)?,
                    side: from_word(row.get(1)?)?,
                    text: row.get(2)?,
                    sent: row.get(3)?,
                })
            })?;
            Ok(Some((game, messages.collect::<Result<_, _>>()?)))
        })
        .await
    }

    /// A visitor's games against the adaptive engine, the latest first.
    pub async fn adaptive_games(&self, asker: Asker) -> Result<Vec<LiveGame>, StoreError> {
        self.search(asker, move |db| {
            db.prepare_cached(
                "SELECT games.* FROM entries JOIN games USING (id)
                 WHERE visitor = ? AND kind = 'engine' AND engine_step IS NOT NULL
                 ORDER BY created DESC, games.rowid DESC LIMIT ?",
            )?
            .query_map(params![asker.visitor.0, ADAPTIVE_GAMES as u32], game_of_row)?
            .collect()
        })
        .await
    }

    pub async fn add_message(&self, id: String, message: Message) -> Result<(), StoreError> {
        self.write(move |db| {
            let values = params![id, message.number, word(message.side), message.text, message.sent];
            db.prepare_cached("INSERT INTO messages VALUES (?, ?, ?, ?, ?)")?.execute(values).map(drop)
        })
        .await
    }

    pub async fn erase_messages(&self, id: String, side: Side) -> Result<(), StoreError> {
        let erase = "UPDATE messages SET text = ? WHERE game = ? AND color = ?";
        self.write(move |db| db.execute(erase, params![Message::ERASED, id, word(side)]).map(drop)).await
    }

    /// The games whose flags will fall first, each with the uptime at which it will.
    pub async fn next_deadlines(&self, most: usize) -> Result<Vec<(String, u64)>, StoreError> {
        self.look_up(move |db| {
            db.prepare_cached(
                "SELECT id, deadline FROM games WHERE deadline IS NOT NULL ORDER BY deadline LIMIT ?",
            )?
            .query_map([most], |row| Ok((row.get(0)?, row.get(1)?)))?
            .collect()
        })
        .await
    }

    /// Each with the address to which the engine owes its turn, if that is known.
    pub async fn games_awaiting_the_engine(&self) -> Result<Vec<(String, Option<IpAddr>)>, StoreError> {
        self.look_up(|db| {
            let owed = |row: &Row| Ok((row.get(0)?, from_word(row.get(1)?)?));
            db.prepare("SELECT id, engine_owes FROM games WHERE engines_turn")?.query_map([], owed)?.collect()
        })
        .await
    }
}

pub(super) fn write_game(db: &Connection, change: &Change) -> rusqlite::Result<Option<[Option<Member>; 2]>> {
    let (before, game, live) = (change.before.as_deref(), &*change.game, &change.game.live);
    outbox::replace(db, &live.id, &change.reminders)?;
    if game.is_deleted() {
        db.execute("DELETE FROM games WHERE id = ?", [&live.id])?;
        return db.execute("DELETE FROM entries WHERE id = ?", [&live.id]).map(|_| None);
    }
    if before.is_none() {
        insert_game(db, live)?;
    }
    update_game(db, live, change.address)?;
    let has_ended = live.is_over() && before.is_some_and(|before| !before.live.is_over());
    if has_ended || before.is_none_or(|before| before.live.members != live.members) {
        let [white, black] = Color::ALL.map(|color| live.member(color).map(|member| member.id));
        db.prepare_cached(
            "UPDATE games SET white_account = ?, black_account = ?, to_watch = ? WHERE id = ?",
        )?
        .execute(params![white, black, live.policy.lobby && !live.is_over(), live.id])?;
    }
    let was_handed_over = before.map_or(Ok(false), |before| entries::hand_over(db, before, game))?;
    let has_new_players = before
        .is_none_or(|before| before.holders != game.holders || before.live.participants != live.participants);
    if has_new_players {
        write_seats(db, game)?;
    }
    // What is hidden from the opponent must not move the game in their list either.
    let is_news = before.is_none_or(|before| before.live.revision != live.revision);
    if is_news && !(was_handed_over && live.is_over()) {
        entries::list_game(db, game, has_new_players)?;
    }
    before.map_or(Ok(()), |before| pairings::follow_game(db, &before.live, live))?;
    // A ruling can give a result to a game that both had lost.
    let is_ruled_anew =
        before.is_some_and(|before| before.live.is_over() && before.live.verdict != live.verdict);
    let is_counted = live.policy.lobby && (has_ended || is_ruled_anew && !results::is_counted(db, &live.id)?);
    is_counted.then(|| results::count(db, live).and_then(|()| results::members(db, &live.id))).transpose()
}

/// Writes what never changes.
fn insert_game(db: &Connection, live: &LiveGame) -> rusqlite::Result<()> {
    let (start, strength) = (live.game.start(), live.engine().map(|(_, strength)| strength));
    let tournament = live.tournament.as_ref();
    let control = live.time_control().map(|control| serde_json::json!(control).to_string());
    db.prepare_cached(
        "INSERT INTO games (id, opponent, variant, start_fen, time_control, created, engine_elo, engine_step,
                            lobby, rated, tournament, event, round, leg, opening,
                            turns, white_seated, black_seated, revision, last_takeback, engines_turn)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, '', 0, 0, 0, 0, 0)",
    )?
    .execute(params![
        live.id,
        word(live.opponent()),
        start.variant().to_string(),
        start.fen(),
        control,
        live.created,
        strength.and_then(Strength::elo).map(Elo::get),
        strength.and_then(Strength::staircase).map(|staircase| staircase.step),
        live.policy.lobby,
        live.policy.rated,
        tournament.map(|tournament| &tournament.id),
        tournament.map(|tournament| &tournament.name),
        tournament.map(|tournament| tournament.round),
        tournament.and_then(|tournament| tournament.leg),
        tournament.and_then(|tournament| tournament.opening.as_ref()),
    ])
    .map(drop)
}

fn update_game(db: &Connection, live: &LiveGame, address: Option<IpAddr>) -> rusqlite::Result<()> {
    let line = |turns: &[Turn]| turns.iter().map(Turn::to_string).collect::<Vec<_>>().join(" ");
    let conditionals =
        live.conditionals.iter().map(|turns| line(turns)).reduce(|all, next| all + "\n" + &next);
    let ([white, black], clock) = (&live.participants, live.clock);
    let Offers { draw, takeback, rematch } = live.offers;
    let level = |participant: &Participant| participant.strength().map(|strength| strength.level().get());
    let maker = |offer: Option<OpenOffer>| word(offer.map(|open| Side::from(open.maker)));
    db.prepare_cached(
        "UPDATE games SET turns = ?, white_seated = ?, white_name = ?, white_level = ?,
             black_seated = ?, black_name = ?, black_level = ?, white_ms = ?, black_ms = ?, clock_since = ?,
             verdict = ?, draw_offer = ?, takeback_offer = ?, rematch_offer = ?,
             draw_offer_id = ?, takeback_offer_id = ?, rematch_offer_id = ?, rematch = ?,
             revision = ?, last_takeback = ?, first_turn_by = ?, conditionals = ?, deadline = ?, engines_turn = ?,
             engine_owes = iif(?, coalesce(?, engine_owes), NULL)
         WHERE id = ?",
    )?
    .execute(params![
        line(live.game.turns()),
        *white != Participant::Nobody,
        white.name(),
        level(white),
        *black != Participant::Nobody,
        black.name(),
        level(black),
        clock.map(|clock| clock.banked[0]),
        clock.map(|clock| clock.banked[1]),
        clock.and_then(|clock| clock.running).map(|(_, since)| since),
        live.verdict.map(Verdict::word),
        maker(draw),
        maker(takeback),
        maker(rematch),
        draw.map(|open| open.id),
        takeback.map(|open| open.id),
        rematch.map(|open| open.id),
        live.rematch,
        live.revision,
        live.last_takeback,
        live.first_turn_by,
        conditionals,
        live.deadline(),
        live.is_engines_turn(),
        live.is_engines_turn(),
        word(address),
        live.id,
    ])
    .map(drop)
}

fn write_seats(db: &Connection, HostedGame { live, holders }: &HostedGame) -> rusqlite::Result<()> {
    db.prepare_cached("DELETE FROM seats WHERE game = ?")?.execute([&live.id])?;
    let mut insert = db.prepare_cached("INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?)")?;
    for (number, Holder { color, key }) in holders.iter().enumerate() {
        insert.execute(params![
            live.id,
            number,
            word(Side::from(*color)),
            key.visitor.0,
            key.salt,
            key.token_hash.0
        ])?;
    }
    db.prepare_cached(
        "DELETE FROM entries WHERE id = ?1 AND visitor NOT IN (SELECT visitor FROM seats WHERE game = ?1)",
    )?
    .execute([&live.id])
    .map(drop)
}

pub(super) fn read_game(db: &Connection, id: &str) -> rusqlite::Result<Option<LiveGame>> {
    let live =
        db.prepare_cached("SELECT * FROM games WHERE id = ?")?.query_row([id], game_of_row).optional()?;
    let Some(mut live) = live else { return Ok(None) };
    if let Some(tournament) = &mut live.tournament {
        tournament.rulings = pairings::rulings_on(db, &tournament.id, id)?;
    }
    Ok(Some(LiveGame { members: results::members(db, id)?, ..live }))
}

fn read_holders(db: &Connection, id: &str) -> rusqlite::Result<Vec<Holder>> {
    let mut select = db.prepare_cached(
        "SELECT color, visitor, salt, token_hash FROM seats WHERE game = ? ORDER BY number",
    )?;
    let holders = select.query_map([id], |row| {
        let key =
            Key { visitor: Visitor(row.get(1)?), salt: row.get(2)?, token_hash: TokenHash(row.get(3)?) };
        Ok(Holder { color: from_word::<Side>(row.get(0)?)?.into(), key })
    })?;
    holders.collect()
}

/// All but its members and its rulings.
fn game_of_row(row: &Row) -> rusqlite::Result<LiveGame> {
    let text = |column: &str| row.get::<_, String>(column);
    let optional = |column: &str| row.get::<_, Option<String>>(column);
    let offer = |maker: &str, id: &str| -> rusqlite::Result<Option<OpenOffer>> {
        let maker = from_word::<Option<Side>>(optional(maker)?)?;
        maker.map(|maker| Ok(OpenOffer { maker: maker.into(), id: row.get(id)? })).transpose()
    };
    let participant = |[seated, name, level]: [&str; 3]| -> rusqlite::Result<Participant> {
        let person = if row.get(seated)? { Participant::person(row.get(name)?) } else { Participant::Nobody };
        let Some(level) = row.get::<_, Option<u8>>(level)?.and_then(Level::new) else { return Ok(person) };
        let elo = row.get::<_, Option<u16>>("engine_elo")?.and_then(Elo::new);
        Ok(Participant::Engine(match (elo, row.get("engine_step")?) {
            (Some(elo), Some(step)) => Strength::Adaptive(Staircase { elo, step }),
            (Some(elo), None) => Strength::Elo(elo),
            (None, _) => Strength::Level(level),
        }))
    };
    let variant = text("variant")?.parse().map_err(unreadable)?;
    let mut game = Game::new(Position::from_fen(&text("start_fen")?, variant).map_err(unreadable)?);
    game.play_line(&text("turns")?).map_err(unreadable)?;
    let clock = optional("time_control")?.map(|control| -> rusqlite::Result<Clock> {
        Ok(Clock {
            control: serde_json::from_str(&control).map_err(unreadable)?,
            banked: [row.get("white_ms")?, row.get("black_ms")?],
            running: row
                .get::<_, Option<u64>>("clock_since")?
                .map(|since| (game.position().side_to_move(), since)),
        })
    });
    let conditional = |line: &str| -> rusqlite::Result<Vec<Turn>> {
        let mut ahead = Game::new(*game.position());
        ahead.play_line(line).map_err(unreadable)?;
        Ok(ahead.turns().to_vec())
    };
    let policy = Policy::against(from_word(optional("opponent")?)?);
    Ok(LiveGame {
        id: text("id")?,
        policy: Policy { lobby: row.get("lobby")?, rated: row.get("rated")?, ..policy },
        tournament: optional("tournament")?.map(|id| pairings::in_tournament(id, row)).transpose()?,
        conditionals: optional("conditionals")?
            .unwrap_or_default()
            .lines()
            .map(conditional)
            .collect::<Result<_, _>>()?,
        first_turn_by: row.get("first_turn_by")?,
        game,
        members: [None, None],
        participants: [
            participant(["white_seated", "white_name", "white_level"])?,
            participant(["black_seated", "black_name", "black_level"])?,
        ],
        clock: clock.transpose()?,
        verdict: optional("verdict")?.map(|word| word.parse()).transpose().map_err(unreadable)?,
        offers: Offers {
            draw: offer("draw_offer", "draw_offer_id")?,
            takeback: offer("takeback_offer", "takeback_offer_id")?,
            rematch: offer("rematch_offer", "rematch_offer_id")?,
        },
        rematch: optional("rematch")?,
        revision: row.get("revision")?,
        last_takeback: row.get("last_takeback")?,
        created: row.get("created")?,
    })
}
