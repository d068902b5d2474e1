use avalanche_rules::{
    Color::{self, Black, White},
    GameResult,
};

use super::*;

const LINE: [&str; 5] = ["e3/g6", "a6/a3", "Nc3/g5", "a5/h3", "Qh5/f6#"];
const BLITZ: Option<TimeControl> = Some(TimeControl::Live { initial: 60, increment: 2 });

fn game_at(fen: Option<&str>, opponent: Opponent, clock: Option<TimeControl>) -> LiveGame {
    let request = NewGame { fen: fen.map(Into::into), opponent: Some(opponent), clock, ..NewGame::default() };
    let (mut live, _) = request.open("id".into(), 0, &mut fastrand::Rng::with_seed(0)).unwrap();
    if opponent == Opponent::Friend {
        live.apply(Command::Join { name: None }, 0).unwrap();
    }
    live
}

fn play(live: &mut LiveGame, turn: &str, now: u64) -> Result<(), Denial> {
    live.apply(live.command_for(live.game.position().parse_turn(turn)?), now).map(drop)
}

fn offer(live: &mut LiveGame, seat: Color, offer: Offer, seen: Option<u64>, now: u64) -> Result<(), Denial> {
    live.apply(Command::Offer { seat, offer, seen }, now).map(drop)
}

/// A game after the first turns of `LINE`, played at these times.
fn game_after(opponent: Opponent, clock: Option<TimeControl>, times: &[u64]) -> LiveGame {
    let mut live = game_at(None, opponent, clock);
    LINE.iter().zip(times).for_each(|(turn, &now)| play(&mut live, turn, now).unwrap());
    live
}

fn remaining(live: &LiveGame, now: u64) -> [u64; 2] {
    Color::ALL.map(|color| live.clock.unwrap().remaining(color, now))
}

#[test]
fn clocks_start_once_both_have_played_and_earn_the_increment() {
    assert_eq!(game_after(Opponent::Friend, BLITZ, &[500_000]).deadline(), None);
    let live = game_after(Opponent::Friend, BLITZ, &[500_000, 900_000, 910_000]);
    assert_eq!(remaining(&live, 911_000), [52_000, 59_000]);
    assert_eq!(live.deadline(), Some(970_000));
}

#[test]
fn days_are_given_afresh_for_each_turn() {
    let clock = Some(TimeControl::Correspondence { days: 3 });
    let live = game_after(Opponent::Friend, clock, &[0, 0, 2 * DAY_MS, 4 * DAY_MS]);
    assert_eq!(live.deadline(), Some(7 * DAY_MS));
}

#[test]
fn a_turn_at_the_deadline_is_too_late() {
    let mut live = game_after(Opponent::Friend, BLITZ, &[0, 0]);
    live.apply(Command::CheckFlag, 59_999).unwrap();
    assert_eq!(play(&mut live.clone(), LINE[2], 59_999), Ok(()));
    assert_eq!(play(&mut live, LINE[2], 60_000), Err(Denial::OutOfTime(White)));
    assert_eq!(live.apply(Command::Resign { seat: Black }, 60_000), Err(Denial::OutOfTime(White)));
    live.apply(Command::CheckFlag, 60_000).unwrap();
    assert_eq!((live.result(), live.deadline()), (Some(GameResult::BlackWins), None));
}

#[test]
fn a_flag_against_a_lone_king_is_a_draw() {
    let mut live = game_at(Some("4k3/8/8/8/8/8/8/R3K3 w"), Opponent::Friend, BLITZ);
    ["Ra2", "Kd8"].iter().for_each(|turn| play(&mut live, turn, 0).unwrap());
    live.apply(Command::CheckFlag, 60_000).unwrap();
    assert_eq!(live.result(), Some(GameResult::Draw));
}

#[test]
fn a_draw_offer_outlasts_its_makers_turn_and_not_the_opponents() {
    let mut live = game_after(Opponent::Friend, None, &[0, 0]);
    offer(&mut live, White, Offer::Draw, None, 0).unwrap();
    play(&mut live, LINE[2], 0).unwrap();
    let mut accepted = live.clone();
    offer(&mut accepted, Black, Offer::Draw, None, 0).unwrap();
    assert_eq!(accepted.result(), Some(GameResult::Draw));
    play(&mut live, LINE[3], 0).unwrap();
    assert_eq!(live.offers.draw, None);
}

#[test]
fn a_takeback_goes_to_before_the_askers_last_turn_and_keeps_no_increment() {
    for (asker, plies, times) in [(Black, 3, [50_000, 55_000]), (White, 2, [48_000, 55_000])] {
        let mut live = game_after(Opponent::Friend, BLITZ, &[0, 0, 10_000, 15_000]);
        offer(&mut live, asker, Offer::Takeback, None, 16_000).unwrap();
        offer(&mut live, !asker, Offer::Takeback, None, 17_000).unwrap();
        assert_eq!((live.game.turns().len(), remaining(&live, 17_000)), (plies, times));
        assert_eq!(live.clock.unwrap().running, Some((asker, 17_000)));
    }
}

#[test]
fn a_takeback_removes_only_increments_that_were_earned_and_drops_no_flag() {
    let clock = Some(TimeControl::Live { initial: 60, increment: 30 });
    let mut live = game_after(Opponent::Oneself, clock, &[0, 0, 2_000]);
    for _ in 0..3 {
        offer(&mut live, White, Offer::Takeback, None, 2_000).unwrap();
        assert_eq!(remaining(&live, 2_000), [58_000, 60_000]);
    }
    for (now, left) in [(70_000, 5_000), (88_000, 2_000)] {
        let mut live = game_after(Opponent::Engine, clock, &[0, 0, 50_000, 50_000]);
        offer(&mut live, White, Offer::Takeback, None, now).unwrap();
        assert_eq!(remaining(&live, now), [left, 60_000]);
    }
}

#[test]
fn a_takeback_that_is_sent_twice_or_late_undoes_only_the_turn_that_was_seen() {
    for (opponent, plies) in [(Opponent::Engine, 2), (Opponent::Oneself, 3)] {
        let mut live = game_after(opponent, None, &[0; 4]);
        let mut take_back = |seen| offer(&mut live, White, Offer::Takeback, Some(seen), 0);
        assert_eq!(
            [5, 2, 4, 4].map(&mut take_back),
            [Err(Denial::UnknownRevision(5)), Err(Denial::Changed(2)), Ok(()), Err(Denial::Changed(4))]
        );
        assert_eq!(live.game.turns().len(), plies);
    }
    let one_turn_late = |opponent, turns| {
        let mut live = game_after(opponent, None, &[0; 4][..turns]);
        let seen = live.revision - 1;
        offer(&mut live, White, Offer::Takeback, Some(seen), 0).map(|()| live.game.turns().len())
    };
    assert_eq!(one_turn_late(Opponent::Engine, 4), Ok(2));
    assert_eq!(one_turn_late(Opponent::Engine, 3), Err(Denial::Changed(2)));
    assert_eq!(one_turn_late(Opponent::Oneself, 4), Err(Denial::Changed(3)));
}

#[test]
fn an_ending_is_taken_back_only_where_no_friend_minds() {
    let take_back = |opponent| {
        let mut live = game_after(opponent, None, &[0; 5]);
        offer(&mut live, White, Offer::Takeback, None, 0).map(|()| live.game.turns().len())
    };
    assert_eq!(
        [Opponent::Friend, Opponent::Engine, Opponent::Oneself].map(take_back),
        [Err(Denial::Over), Ok(4), Ok(4)]
    );
}

#[test]
fn a_game_is_aborted_only_before_both_have_played() {
    let mut live = game_after(Opponent::Friend, None, &[0]);
    assert_eq!(
        (live.apply(Command::Abort, 0).map(drop), live.is_over(), live.result()),
        (Ok(()), true, None)
    );
    assert_eq!(
        game_after(Opponent::Friend, None, &[0, 0]).apply(Command::Abort, 0),
        Err(Denial::TooLateToAbort)
    );
}

#[test]
fn at_one_screen_the_side_to_move_resigns() {
    let mut live = game_after(Opponent::Oneself, None, &[0]);
    live.apply(Command::Resign { seat: White }, 0).unwrap();
    assert_eq!(live.result(), Some(GameResult::WhiteWins));
}

#[test]
fn random_actions_succeed_exactly_when_allowed_and_every_change_is_a_revision() {
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..300 {
        let opponent = random.choice([Opponent::Friend, Opponent::Engine, Opponent::Oneself]).unwrap();
        let (mut live, mut now) = (game_at(None, opponent, BLITZ), 0);
        for _ in 0..60 {
            now += random.u64(..5000);
            let (before, seat) = (live.clone(), Color::ALL[random.usize(..2)]);
            let offer = |offer| Command::Offer { seat, offer, seen: None };
            let (action, command) = match random.u8(..40) {
                0 => (Action::Resign, Command::Resign { seat }),
                1 => (Action::Abort, Command::Abort),
                2 | 3 => (Action::Draw, offer(Offer::Draw)),
                4..12 => (Action::Takeback, offer(Offer::Takeback)),
                12 if live.rematch.is_none() => (Action::Rematch, offer(Offer::Rematch)),
                _ => {
                    let turn = random.choice(live.game.position().legal_turns()).map(|turn| turn.to_string());
                    let (ply, turn) = (live.game.turns().len(), turn.unwrap_or_default());
                    (Action::Turn, Command::Play { seat, turn: NewTurn { ply, turn, revision: None } })
                }
            };
            let outcome = live.apply(command, now);
            if outcome == Ok(vec![Event::RematchAgreed]) {
                live.begin_rematch("next".into(), now, now);
            }
            assert_eq!(live == before, outcome.as_ref().map_or(true, Vec::is_empty));
            assert_eq!(
                outcome.is_ok(),
                before.allowed(Some(seat), now).contains(&action),
                "{action:?} {outcome:?}"
            );
            assert!(live == before || outcome.is_ok() && live.revision == before.revision + 1);
            live.apply(Command::CheckFlag, now).unwrap();
            let running = live.clock.unwrap().running.map(|(side, _)| side);
            assert_eq!(
                running,
                (!live.is_over() && live.game.turns().len() >= 2).then(|| live.side_to_move())
            );
        }
    }
}

#[test]
fn a_result_is_reopened_only_where_no_friend_minds() {
    let reopen = |opponent| {
        let mut live = game_after(opponent, None, &[0, 0]);
        assert_eq!(live.apply(Command::Resign { seat: White }, 0), Ok(vec![Event::Ended]));
        (live.apply(Command::Reopen, 0), live.is_over())
    };
    assert_eq!(reopen(Opponent::Engine), (Ok(vec![Event::Reopened]), false));
    assert_eq!(reopen(Opponent::Friend), (Err(Denial::NothingToTakeBack), true));
}

/// A rated game by days between two members, begun at time 0.
fn lobby_game() -> LiveGame {
    let rating = ShownRating { value: 1500, provisional: true };
    let member =
        |id| Member { id, name: id.to_string(), is_bot: false, rating, rating_change: None, away_until: 0 };
    let clock = Some(TimeControl::Correspondence { days: 3 });
    let terms = crate::club::NewChallenge { clock, rated: Some(true), ..Default::default() }.terms().unwrap();
    terms.begin("id".into(), [0, 1].map(member), (0, 0), &mut fastrand::Rng::with_seed(0)).unwrap().0
}

#[test]
fn a_random_conditional_line_is_hidden_and_plays_as_its_owner_would_have() {
    let mut random = fastrand::Rng::with_seed(8);
    for _ in 0..100 {
        let (mut live, mut by_hand) = (lobby_game(), lobby_game());
        while by_hand.game.turns().len() < 20 && !by_hand.is_over() {
            let turn = random.choice(by_hand.game.position().legal_turns()).unwrap();
            by_hand.apply(by_hand.command_for(turn), 0).unwrap();
        }
        let turns = by_hand.game.turns();
        let lines = vec![turns[..turns.len() / 2 * 2].iter().map(ToString::to_string).collect()];
        let (conditionals, seen) = (NewConditionals { revision: 0, lines }, live.view(0));
        live.apply(Command::SetConditionals { seat: Black, conditionals }, 0).unwrap();
        assert!(live.view(0) == seen && live.conditionals_of(White).lines.is_empty());
        turns.iter().step_by(2).for_each(|&turn| drop(live.apply(live.command_for(turn), 0).unwrap()));
        assert_eq!(LiveGame { revision: by_hand.revision, ..live }, by_hand);
    }
}

#[test]
fn through_random_vacations_a_clock_counts_exactly_the_hours_at_home() {
    const HOUR: u64 = DAY_MS / 24;
    let mut random = fastrand::Rng::with_seed(9);
    for _ in 0..100 {
        let (mut live, mut until, mut at_home) = (lobby_game(), 0, 0);
        for now in (0..).map(|hour| hour * HOUR) {
            live.apply(Command::CheckFlag, now).unwrap();
            assert_eq!((live.is_over(), remaining(&live, now)[0]), (at_home == 72, (72 - at_home) * HOUR));
            if live.is_over() {
                break;
            }
            let (seat, end) = (Color::ALL[random.usize(..2)], now + random.u64(..30) * HOUR);
            if random.u8(..10) == 0 {
                live.apply(Command::Away { seat, until: end }, now).unwrap();
                until = seat.pick(end, until);
            }
            at_home += u64::from(until <= now);
        }
    }
}
