use std::collections::HashSet;

use avalanche_engine::Score;
use avalanche_rules::Position;
use avalanche_study::book;
use serde_json::{Value, json};

use crate::support::Site;

const ROUTE: &str = "/internal/study/book";

fn line(variant: &str, turns: &[&str]) -> Value {
    json!({"variant": variant, "fen": Position::default().fen(), "turns": turns})
}

#[test]
fn the_explorer_gives_the_books_turns_with_scores_from_whites_side() {
    let site = Site::new();
    let client = site.visitor();
    let first = book::turns(&Position::default()).into_iter().max_by_key(|entry| entry.games()).unwrap().turn;
    let replies = book::turns(&Position::default().play(first).unwrap());
    let rows = client.post(ROUTE, line("standard", &[&first.to_string()])).json(200)["rows"].take();
    assert_eq!(rows.as_array().unwrap().len(), replies.len());
    assert_eq!(rows[0]["standing"]["score"], (-replies[0].score.unwrap()).to_string());
    for (row, reply) in rows.as_array().unwrap().iter().zip(replies) {
        assert_eq!(row["played"]["turn"], reply.turn.to_string());
        let results = json!([row["white_wins"], row["draws"], row["black_wins"]]);
        assert_eq!(results, json!([reply.white_wins, reply.draws, reply.black_wins]));
    }
    assert_eq!(client.post(ROUTE, line("960", &[])).json(200), json!({"rows": [], "trap": null}));
    client.post(ROUTE, line("standard", &["e2e5,a7a6"])).refused(400, "e2e5");
}

#[test]
fn the_explorer_warns_of_a_trap_and_marks_the_turn_that_sets_it() {
    let site = Site::new();
    let ask = |turns: &[&str]| site.visitor().post(ROUTE, line("standard", turns)).json(200);
    let (start, trap) = (ask(&[]), json!({"losing": 84, "turns": 151}));
    let rows = start["rows"].as_array().unwrap();
    let row = rows.iter().find(|row| row["played"]["turn"] == "e2e4,f7f6").unwrap();
    assert_eq!([&start["trap"], &row["trap"], &ask(&["e2e4,f7f6"])["trap"]], [&json!(null), &trap, &trap]);
    assert_eq!([&rows[0]["good"], &rows[0]["answered"], &rows[159]["good"]], [true, true, false]);
}

#[test]
fn the_book_is_closed_to_a_game_between_friends_until_it_ends() {
    let site = Site::new();
    let [white, _] = site.friends(json!({}));
    let mut asked = line("standard", &[]);
    asked["game"] = json!(white.id);
    white.client.post(ROUTE, asked.clone()).refused(409, "the engine is off");
    white.act("resign").json(200);
    assert_eq!(white.client.post(ROUTE, asked).json(200)["rows"].as_array().unwrap().len(), 160);
}

#[test]
fn the_turns_of_a_fair_start_count_toward_closing_the_book() {
    let site = Site::new();
    let seats = site.friends(json!({"fair": true}));
    let status = || {
        let asked = json!({"variant": "standard", "fen": seats[0].game()["fen"], "turns": []});
        seats[0].client.post(ROUTE, asked).status
    };
    for (ply, seat) in seats.iter().enumerate() {
        assert_eq!(status(), 200);
        let position = Position::from_fen(seat.game()["fen"].as_str().unwrap(), Default::default()).unwrap();
        let turn = position.legal_turns().into_iter().find(|&turn| !position.loses_at_once(turn)).unwrap();
        seat.play(ply, &turn.to_string()).json(200);
    }
    assert_eq!(status(), 409);
}

#[test]
fn the_engine_varies_its_first_turn_from_the_book() {
    let site = Site::new();
    let (client, turns) = (site.visitor(), book::turns(&Position::default()));
    let Some(Score::Centipawns(best)) = turns[0].score else { panic!("the first turn decides the game") };
    let near_best = turns.iter().filter(|entry| entry.score > Some(Score::Centipawns(best - 200)));
    let possible: HashSet<String> = near_best.map(|entry| entry.turn.to_string()).collect();
    let first_turn = |_| {
        let seat = client.create(json!({"opponent": "engine", "color": "black", "level": 1}));
        seat.game_when(|game| game["side"] == "black")["turns"][0].as_str().unwrap().to_owned()
    };
    let played: HashSet<String> = (0..10).map(first_turn).collect();
    assert!(played.len() > 1 && played.is_subset(&possible), "{played:?}");
}
