use avalanche_engine::Level;
use avalanche_rules::{
    Color::{self, Black, White},
    GameResult, Position, Variant,
};

use super::*;
use crate::{secret::Cookie, time::DAY_MS};

const LINE: [&str; 5] = ["e3/g6", "a6/a3", "Nc3/g5", "a5/h3", "Qh5/f6#"];
const BLITZ: Option<TimeControl> = Some(TimeControl::Live { initial: 60, increment: 2 });

fn table_at(start: Position, opponent: Opponent, clock: Option<TimeControl>) -> Table {
    let mut table = Table::new("id".into(), opponent, start, clock, 0);
    table.open(Holder { color: White, key: Cookie::random().new_key() }, None, Level::FULL);
    if opponent == Opponent::Friend {
        table.join(Cookie::random().new_key(), None).unwrap();
    }
    table
}

fn play(table: &mut Table, turn: &str, now: u64) -> Result<(), Denial> {
    let sent = NewTurn { ply: table.game.turns().len(), turn: turn.into(), revision: None };
    table.play(table.side_to_move(), &sent, now)
}

/// A table after the first turns of `LINE`, played at these times.
fn table_after(opponent: Opponent, clock: Option<TimeControl>, times: &[u64]) -> Table {
    let mut table = table_at(Position::default(), opponent, clock);
    LINE.iter().zip(times).for_each(|(turn, &now)| play(&mut table, turn, now).unwrap());
    table
}

fn remaining(table: &Table, now: u64) -> [u64; 2] {
    Color::ALL.map(|color| table.clock.unwrap().remaining(color, now))
}

#[test]
fn clocks_start_once_both_have_played_and_earn_the_increment() {
    assert_eq!(table_after(Opponent::Friend, BLITZ, &[500_000]).deadline(), None);
    let table = table_after(Opponent::Friend, BLITZ, &[500_000, 900_000, 910_000]);
    assert_eq!(remaining(&table, 911_000), [52_000, 59_000]);
    assert_eq!(table.deadline(), Some(970_000));
}

#[test]
fn days_are_given_afresh_for_each_turn() {
    let clock = Some(TimeControl::Correspondence { days: 3 });
    let table = table_after(Opponent::Friend, clock, &[0, 0, 2 * DAY_MS, 4 * DAY_MS]);
    assert_eq!(table.deadline(), Some(7 * DAY_MS));
}

#[test]
fn a_turn_at_the_deadline_is_too_late() {
    let mut table = table_after(Opponent::Friend, BLITZ, &[0, 0]);
    table.check_flag(59_999);
    assert_eq!(play(&mut table.clone(), LINE[2], 59_999), Ok(()));
    assert_eq!(play(&mut table, LINE[2], 60_000), Err(Denial::OutOfTime(White)));
    assert_eq!(table.resign(Black, 60_000), Err(Denial::OutOfTime(White)));
    table.check_flag(60_000);
    assert_eq!((table.result(), table.deadline()), (Some(GameResult::BlackWins), None));
}

#[test]
fn a_flag_against_a_lone_king_is_a_draw() {
    let start = Position::from_fen("4k3/8/8/8/8/8/8/R3K3 w", Variant::STANDARD).unwrap();
    let mut table = table_at(start, Opponent::Friend, BLITZ);
    ["Ra2", "Kd8"].iter().for_each(|turn| play(&mut table, turn, 0).unwrap());
    table.check_flag(60_000);
    assert_eq!(table.result(), Some(GameResult::Draw));
}

#[test]
fn a_draw_offer_outlasts_its_makers_turn_and_not_the_opponents() {
    let mut table = table_after(Opponent::Friend, None, &[0, 0]);
    table.offer(White, Offer::Draw, "", 0).unwrap();
    play(&mut table, LINE[2], 0).unwrap();
    let mut accepted = table.clone();
    accepted.offer(Black, Offer::Draw, "", 0).unwrap();
    assert_eq!(accepted.result(), Some(GameResult::Draw));
    play(&mut table, LINE[3], 0).unwrap();
    assert_eq!(table.offers.draw, None);
}

#[test]
fn a_takeback_goes_to_before_the_askers_last_turn_and_keeps_no_increment() {
    for (asker, plies, times) in [(Black, 3, [50_000, 55_000]), (White, 2, [48_000, 55_000])] {
        let mut table = table_after(Opponent::Friend, BLITZ, &[0, 0, 10_000, 15_000]);
        table.offer(asker, Offer::Takeback, "", 16_000).unwrap();
        table.offer(!asker, Offer::Takeback, "", 17_000).unwrap();
        assert_eq!((table.game.turns().len(), remaining(&table, 17_000)), (plies, times));
        assert_eq!(table.clock.unwrap().running, Some((asker, 17_000)));
    }
}

#[test]
fn a_takeback_removes_only_increments_that_were_earned_and_drops_no_flag() {
    let clock = Some(TimeControl::Live { initial: 60, increment: 30 });
    let mut table = table_after(Opponent::Oneself, clock, &[0, 0, 2_000]);
    for _ in 0..3 {
        table.offer(White, Offer::Takeback, "", 2_000).unwrap();
        assert_eq!(remaining(&table, 2_000), [58_000, 60_000]);
    }
    for (now, left) in [(70_000, 5_000), (88_000, 2_000)] {
        let mut table = table_after(Opponent::Engine, clock, &[0, 0, 50_000, 50_000]);
        table.offer(White, Offer::Takeback, "", now).unwrap();
        assert_eq!(remaining(&table, now), [left, 60_000]);
    }
}

#[test]
fn a_takeback_that_is_sent_twice_or_late_undoes_only_the_turn_that_was_seen() {
    for (opponent, plies) in [(Opponent::Engine, 2), (Opponent::Oneself, 3)] {
        let mut table = table_after(opponent, None, &[0; 4]);
        let mut take_back = |seen| table.make_offer(White, Offer::Takeback, seen, "", 0);
        assert_eq!(
            [5, 2, 4, 4].map(&mut take_back),
            [Err(Denial::UnknownRevision(5)), Err(Denial::Changed(2)), Ok(()), Err(Denial::Changed(4))]
        );
        assert_eq!(table.game.turns().len(), plies);
    }
    let one_turn_late = |opponent, turns| {
        let mut table = table_after(opponent, None, &[0; 4][..turns]);
        table.make_offer(White, Offer::Takeback, table.revision - 1, "", 0).map(|()| table.game.turns().len())
    };
    assert_eq!(one_turn_late(Opponent::Engine, 4), Ok(2));
    assert_eq!(one_turn_late(Opponent::Engine, 3), Err(Denial::Changed(2)));
    assert_eq!(one_turn_late(Opponent::Oneself, 4), Err(Denial::Changed(3)));
}

#[test]
fn an_ending_is_taken_back_only_where_no_friend_minds() {
    let take_back = |opponent| {
        let mut table = table_after(opponent, None, &[0; 5]);
        table.offer(White, Offer::Takeback, "", 0).map(|()| table.game.turns().len())
    };
    assert_eq!(
        [Opponent::Friend, Opponent::Engine, Opponent::Oneself].map(take_back),
        [Err(Denial::Over), Ok(4), Ok(4)]
    );
}

#[test]
fn a_game_is_aborted_only_before_both_have_played() {
    let mut table = table_after(Opponent::Friend, None, &[0]);
    assert_eq!((table.abort(0), table.is_over(), table.result()), (Ok(()), true, None));
    assert_eq!(table_after(Opponent::Friend, None, &[0, 0]).abort(0), Err(Denial::TooLateToAbort));
}

#[test]
fn at_one_screen_the_side_to_move_resigns() {
    let mut table = table_after(Opponent::Oneself, None, &[0]);
    table.resign(White, 0).unwrap();
    assert_eq!(table.result(), Some(GameResult::WhiteWins));
}

#[test]
fn random_actions_succeed_exactly_when_allowed_and_every_change_is_a_revision() {
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..300 {
        let opponent = random.choice([Opponent::Friend, Opponent::Engine, Opponent::Oneself]).unwrap();
        let (mut table, mut now) = (table_at(Position::default(), opponent, BLITZ), 0);
        for _ in 0..60 {
            now += random.u64(..5000);
            let (before, seat) = (table.clone(), Color::ALL[random.usize(..2)]);
            let (action, outcome) = match random.u8(..40) {
                0 => (Action::Resign, table.resign(seat, now)),
                1 => (Action::Abort, table.abort(now)),
                2 | 3 => (Action::Draw, table.offer(seat, Offer::Draw, "", now)),
                4..12 => (Action::Takeback, table.offer(seat, Offer::Takeback, "", now)),
                12 if table.rematch.is_none() => {
                    (Action::Rematch, table.offer(seat, Offer::Rematch, "next", now))
                }
                _ => {
                    let turn =
                        random.choice(table.game.position().legal_turns()).map(|turn| turn.to_string());
                    let sent = NewTurn {
                        ply: table.game.turns().len(),
                        turn: turn.unwrap_or_default(),
                        revision: None,
                    };
                    (Action::Turn, table.play(seat, &sent, now))
                }
            };
            assert_eq!(
                outcome.is_ok(),
                before.allowed(Some(seat), now).contains(&action),
                "{action:?} {outcome:?}"
            );
            assert!(table == before || outcome.is_ok() && table.revision == before.revision + 1);
            table.check_flag(now);
            let running = table.clock.unwrap().running.map(|(side, _)| side);
            assert_eq!(
                running,
                (!table.is_over() && table.game.turns().len() >= 2).then(|| table.side_to_move())
            );
        }
    }
}
