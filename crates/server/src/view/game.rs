//! Describes a table: to anyone, to one visitor's page, and as a record.

use avalanche_records::{Record, Summary, Tags};
use avalanche_rules::{GameResult, Turn};

use super::{ending::table_ending, frame::frame};
use crate::{
    api::{ByOffer, BySide, ClockView, GameView, LegalTurns, Opponent, Player, Screen, Seat, TimeControl},
    secret::Cookie,
    table::{Offers, OpenOffer, Table, Verdict},
    time::{DAY_MS, date_of},
};

pub fn result_text(result: Option<GameResult>) -> &'static str {
    result.map_or("*", GameResult::as_str)
}

pub fn game_view(table: &Table, now: u64) -> GameView {
    let Summary { variant, fen, turns, reason, .. } = Summary::from(&table.game);
    GameView {
        id: table.id.clone(),
        variant,
        fen,
        turns,
        result: result_text(table.result()).into(),
        reason: reason.map(Into::into),
        error: (),
        revision: table.revision,
        start_fen: table.game.start().fen(),
        side: table.side_to_move().into(),
        opponent: table.opponent,
        status: table.status(),
        players: BySide::from_fn(|color| {
            let player = &table.players[color.index()];
            Player {
                name: player.name.clone(),
                seated: player.seated,
                level: player.level.map(|level| level.get()),
            }
        }),
        clock: table.clock.map(|clock| ClockView {
            control: clock.control,
            remaining: BySide::from_fn(|color| clock.remaining(color, now)),
            running: clock.running.map(|(side, _)| side.into()),
        }),
        offers: by_offer(table, |open| open.maker.into()),
        offer_ids: by_offer(table, |open| open.id),
        ending: table_ending(table),
        rematch: table.rematch.clone(),
        created: table.created,
    }
}

fn by_offer<T>(table: &Table, part: fn(OpenOffer) -> T) -> ByOffer<T> {
    let Offers { draw, takeback, rematch } = table.offers;
    ByOffer { draw: draw.map(part), takeback: takeback.map(part), rematch: rematch.map(part) }
}

pub fn legal_turns(table: &Table) -> LegalTurns {
    let position = table.game.position();
    let turns = if table.is_over() { Vec::new() } else { position.legal_turns() };
    let loses = |turn: &&Turn| {
        let pushed = turn.push().zip(position.after_move(**turn));
        pushed.is_some_and(|(push, moved)| moved.losing_pushes().contains(push.from()))
    };
    LegalTurns {
        ply: table.game.turns().len(),
        revision: table.revision,
        turns: turns.iter().map(Turn::to_string).collect(),
        losing: turns.iter().filter(loses).map(Turn::to_string).collect(),
    }
}

/// `shown` is the table as this page last saw it.
pub fn screen(table: &Table, shown: Option<&Table>, cookie: &Cookie, now: u64) -> Screen {
    let keep = shown.map_or(0, |shown| {
        1 + shown.game.turns().iter().zip(table.game.turns()).take_while(|(old, new)| old == new).count()
    });
    let holder = table.holder(cookie.visitor());
    let seat = holder.map(|holder| {
        let colors = [Some(holder.color), (table.opponent == Opponent::Oneself).then_some(!holder.color)];
        Seat {
            colors: colors.into_iter().flatten().map(Into::into).collect(),
            token: cookie.token(&holder.key.salt),
        }
    });
    Screen {
        game: game_view(table, now),
        keep,
        frames: (keep..=table.game.turns().len()).map(|ply| frame(&table.game, ply)).collect(),
        seat,
        allowed: table.allowed(holder.map(|holder| holder.color), now),
        engine_off: table.is_engine_off(),
    }
}

pub fn record_of(table: &Table) -> Record {
    let mut record = Record::from(&table.game);
    record.set_result(table.result());
    *record.tags_mut() = tags_of_table(table);
    record
}

pub fn tags_of_table(table: &Table) -> Tags {
    let time_control = table.clock.map(|clock| match clock.control {
        TimeControl::Live { initial, increment } => format!("{initial}+{increment}"),
        TimeControl::Correspondence { days } => format!("1/{}", u64::from(days) * DAY_MS / 1000),
    });
    let termination = match table.verdict {
        Some(Verdict::Flagged(_)) => Some("time forfeit".into()),
        Some(Verdict::Aborted) => Some("abandoned".into()),
        _ => None,
    };
    let values = [
        ("Date", Some(date_of(table.created))),
        ("White", table.players[0].title()),
        ("Black", table.players[1].title()),
        ("TimeControl", time_control),
        ("Termination", termination),
    ];
    let mut tags = Tags::default();
    for (name, value) in values.into_iter().filter_map(|(name, value)| Some((name, value?))) {
        tags.set(name, &value).expect("these tags are not derived");
    }
    tags
}
