use fastrand::Rng;
use serde_json::json;

use super::{LetterFit::*, *};
use crate::live::{Action, Status};

const NOW: u64 = 1_800_000_000_000;

fn new_game(request: serde_json::Value) -> SavedGame {
    create(&serde_json::from_value(request).unwrap(), &[], "game".into(), 7, NOW).unwrap().game.unwrap()
}

fn obey_at(game: &SavedGame, command: serde_json::Value, now: u64) -> SavedGame {
    let entries =
        game.obey(serde_json::from_value(command).unwrap(), &[], "next".into(), now).unwrap().entries;
    entries.last().map_or(game.clone(), |entry| entry.game.clone().unwrap())
}

fn obey(game: &SavedGame, command: serde_json::Value) -> SavedGame {
    obey_at(game, command, NOW)
}

fn turn(game: &SavedGame, by: &str, turn: &str) -> serde_json::Value {
    json!({ "type": by, "turn": { "ply": game.turns.split_whitespace().count(), "turn": turn } })
}

fn play(game: &SavedGame, text: &str) -> SavedGame {
    obey(game, turn(game, "play", text))
}

fn letter_of(game: &SavedGame) -> String {
    game.screen(None, NOW).unwrap().letter.unwrap()
}

fn send(from: &SavedGame, to: Option<&SavedGame>) -> Receipt {
    receive(&letter_of(from), to, &Newcomer { name: Some("Ben".into()), is_sender: false }, NOW).unwrap()
}

fn delivered(from: &SavedGame, to: Option<&SavedGame>) -> SavedGame {
    let receipt = send(from, to);
    assert_eq!(receipt.remark, None);
    receipt.entry.unwrap().game.unwrap()
}

/// Ada is to play her second turn, and Ben waits for it.
fn two_friends() -> (SavedGame, SavedGame) {
    let ada = play(&new_game(json!({ "name": "Ada" })), "e4/f6");
    let ben = play(&delivered(&ada, None), "Nh6/a3");
    (delivered(&ben, Some(&ada)), ben)
}

fn refusal(from: &SavedGame, to: &SavedGame) -> (LetterFit, String) {
    let receipt = send(from, Some(to));
    assert_eq!(receipt.entry, None);
    (receipt.fit, receipt.remark.unwrap_or_default())
}

#[test]
fn random_games_by_post_end_alike_for_both() {
    let mut rng = Rng::with_seed(1977);
    for variant in ["standard", "balanced-no-ep", "reversed", "960"] {
        let mut sender = new_game(json!({ "variant": variant, "color": "black", "name": "Åda \"<b>\"" }));
        let mut receiver = delivered(&sender, None);
        while let Some(turn) = rng.choice(receiver.read().unwrap().live.legal_turns().turns) {
            let played = play(&receiver, &turn);
            let letter = letter_of(&played);
            assert!(letter.bytes().all(|byte| byte.is_ascii_digit() || byte.is_ascii_lowercase()));
            assert!(letter.len() < 330 + 9 * played.turns.split(' ').count(), "{}", letter.len());
            (receiver, sender) = (delivered(&played, Some(&sender)), played);
        }
        let [one, other] = [&sender, &receiver].map(|game| LocalEntry::of_saved(game, None, NOW).unwrap());
        assert_eq!((one.summary.status, &one.pgn), (Status::Over, &other.pgn));
        assert_eq!(receiver.screen(None, NOW).unwrap().letter, None);
    }
}

#[test]
fn a_link_that_does_not_continue_the_game_changes_nothing() {
    let (ada, ben) = two_friends();
    let (sent, other) = (play(&ada, "d4/a6"), play(&ada, "d3/a6"));
    let ben_later = delivered(&sent, Some(&ben));
    let differs = "At move 2 it has d3/a6 for White, where your game has d4/a6.";
    assert_eq!(refusal(&other, &ben_later), (Conflicts, differs.into()));
    assert_eq!(refusal(&sent, &ben_later), (Known, String::new()));
    assert!(refusal(&sent, &sent).1.contains("your own link"));
    assert!(refusal(&ben, &sent).1.contains("earlier"));
    let resigned = obey(&ben, json!({ "type": "resign" }));
    let further = play(&delivered(&play(&ben_later, "e5/h3"), Some(&sent)), "d5/b6");
    assert!(refusal(&further, &resigned).1.contains("after your game has ended"));
    assert!(refusal(&sent, &new_game(json!({ "opponent": "self" }))).1.contains("another game"));
    let resigned_long_ago = obey(&ada, json!({ "type": "resign" }));
    assert!(refusal(&resigned_long_ago, &ben_later).1.contains("ends before"));
}

#[test]
fn a_resignation_counts_though_it_crosses_a_turn() {
    let (ada, ben) = two_friends();
    let (ada, ben) = (play(&ada, "d4/a6"), obey(&ben, json!({ "type": "resign" })));
    let advice = "You resigned before that turn came. Send your friend your link.";
    assert_eq!(refusal(&ada, &ben), (Known, advice.into()));
    let ada = delivered(&ben, Some(&ada));
    let summary = LocalEntry::of_saved(&ada, None, NOW).unwrap().summary;
    assert_eq!((summary.result.as_str(), summary.plies, summary.black.as_str()), ("1-0", 3, "Ben"));
}

#[test]
fn a_draw_is_offered_and_agreed_by_post_and_a_rematch_just_begins() {
    let (ada, ben) = two_friends();
    assert!(!ada.screen(None, NOW).unwrap().allowed.contains(&Action::Takeback));
    let ada =
        play(&obey(&ada, json!({ "type": "offer", "offer": "draw", "revision": ada.revision })), "d4/a6");
    let ben = delivered(&ada, Some(&ben));
    let ben = obey(&ben, json!({ "type": "accept", "offer": "draw", "id": ben.draw.unwrap().1 }));
    let ada = delivered(&ben, Some(&ada));
    assert_eq!(ada.verdict.as_deref(), Some("agreed"));
    let next = obey(&ada, json!({ "type": "offer", "offer": "rematch", "revision": ada.revision }));
    assert_eq!((send(&next, None).fit, next.names), (New, [Some("Ben".into()), Some("Ada".into())]));
}

#[test]
fn a_draw_offer_that_was_sent_can_be_accepted_after_it_is_withdrawn() {
    let (ada, ben) = two_friends();
    let ben = obey(&ben, json!({ "type": "offer", "offer": "draw", "revision": ben.revision }));
    let ada = delivered(&ben, Some(&ada));
    let ben = obey(&ben, json!({ "type": "decline", "offer": "draw", "id": ben.draw.unwrap().1 }));
    let ada = obey(&ada, json!({ "type": "accept", "offer": "draw", "id": ada.draw.unwrap().1 }));
    let receipt = send(&ada, Some(&ben));
    assert!(receipt.remark.unwrap().contains("a draw that you do not offer here"));
    assert_eq!(receipt.entry.unwrap().summary.result, "1/2-1/2");
}

#[test]
fn ones_own_turns_from_another_browser_are_taken_and_pointed_out() {
    let (ada, ben) = two_friends();
    let ben = play(&delivered(&play(&ada, "d4/a6"), Some(&ben)), "e5/h3");
    let receipt = send(&ben, Some(&ada));
    assert_eq!(receipt.entry.unwrap().summary.plies, 4);
    assert!(receipt.remark.unwrap().contains("a turn of yours"));
}

#[test]
fn a_draw_that_only_the_friend_offered_and_agreed_is_pointed_out() {
    let (ada, ben) = two_friends();
    let ben = obey(&ben, json!({ "type": "offer", "offer": "draw", "revision": ben.revision }));
    let ada = delivered(&ben, Some(&ada));
    let agreed = SavedGame { verdict: Some("agreed".into()), draw: None, ..ben };
    assert!(send(&agreed, Some(&ada)).remark.unwrap().contains("a draw that you do not offer here"));
}

#[test]
fn a_sender_takes_their_own_side_again_from_their_link() {
    let (ada, ben) = two_friends();
    let sender = Newcomer { name: Some("Other".into()), is_sender: true };
    let again = receive(&letter_of(&ben), None, &sender, NOW).unwrap().entry.unwrap().game.unwrap();
    assert_eq!(letter_of(&again), letter_of(&ben));
    play(&delivered(&play(&ada, "d4/a6"), Some(&again)), "e5/h3");
}

#[test]
fn a_link_that_is_cut_or_changed_is_refused() {
    let letter = letter_of(&two_friends().1);
    for at in 0..letter.len() {
        assert!(letter_id(&letter[..at]).unwrap_err().message.contains("damaged"));
        // The last bits of a deflated stream are padding.
        for new in ["0", "v", "é", ""] {
            let changed = format!("{}{new}{}", &letter[..at], &letter[at + 1..]);
            assert!(
                super::letter::read(&changed)
                    .ok()
                    .is_none_or(|game| Some(game) == super::letter::read(&letter).ok())
            );
        }
    }
    assert!(letter_id(&letter.replacen('1', "2", 1)).unwrap_err().message.contains("newer version"));
}

#[test]
fn a_link_of_the_first_version_opens() {
    let receipt = receive(include_str!("letter-1.txt").trim(), None, &Newcomer::default(), NOW).unwrap();
    assert_eq!(receipt.screen.game.turns, ["e2e4,f7f6", "g8h6,a2a3"]);
    assert_eq!(receipt.entry.unwrap().summary.black, "Ben");
}

#[test]
fn the_engine_loses_no_time_while_the_page_is_closed_but_its_player_does() {
    let mut game = new_game(json!({ "opponent": "engine", "adaptive": true, "clock": { "initial": 60 } }));
    for (by, text) in [("play", "e4/f6"), ("engine-plays", "Nh6/a3"), ("play", "d4/a6")] {
        game = obey(&game, turn(&game, by, text));
    }
    let (hour, check) = (3_600_000, json!({ "type": "check-flag" }));
    assert_eq!(obey_at(&game, check.clone(), NOW + hour), game);
    game = obey_at(&game, turn(&game, "engine-plays", "e5/h3"), NOW + hour);
    assert_eq!(game.clock.as_ref().unwrap().banked, [60_000, 58_500]);
    game = obey_at(&game, check, NOW + 2 * hour);
    assert_eq!(game.verdict.as_deref(), Some("white-flagged"));

    let request = serde_json::from_value(json!({ "opponent": "engine", "adaptive": true })).unwrap();
    let next = create(&request, &[game], "next".into(), 0, NOW).unwrap().game.unwrap();
    assert_eq!((next.strength.as_deref(), next.step), (Some("Elo 550"), Some(-300)));
}

#[test]
fn a_saved_game_is_checked() {
    let good = json!(new_game(json!({ "opponent": "engine" })));
    for (field, value, cause) in [
        ("id", json!("../x"), "letters and digits"),
        ("turns", json!("e2e5"), "e2e5"),
        ("strength", json!("level 9"), "strength"),
        ("created", json!(u64::MAX), "9999"),
        ("verdict", json!("won"), "unknown ending"),
        ("names", json!(["x".repeat(41), null]), "40 characters"),
    ] {
        let mut bad = good.clone();
        bad[field] = value;
        let error = serde_json::from_value::<SavedGame>(bad).unwrap().read().unwrap_err();
        assert!(error.message.contains(cause), "{error}");
    }
}

#[test]
fn each_listed_game_answers_for_one_game_of_a_file() {
    let listed = [vec![LocalEntry::of_pgn("a", "1. e4/f6 1-0", None, NOW).unwrap().fingerprint]];
    let (file, mut kept) = (b"1. e4/f6 1-0\n\n1. e4/f6 1-0\n\n1. e5/f6 0-1\n", Vec::new());
    let report = import(file, &listed, || "b".into(), |piece| kept.extend(piece), NOW).unwrap();
    assert_eq!((report.imported, report.skipped, report.errors[0].line, kept.len()), (1, 1, 5, 1));
}
