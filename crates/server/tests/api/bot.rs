use std::thread;

use serde_json::json;

use crate::support::Site;

#[allow(dead_code, reason = "its `main`")]
#[path = "../../examples/bot.rs"]
mod example;

#[test]
fn the_example_bot_plays_a_whole_game_from_an_invitation() {
    let site = Site::new();
    // Near enough to the fifty-move rule that the game is short.
    let host = site.visitor().create(json!({"fen": "4k2r/8/8/p7/P7/8/8/4K2R w - - 80 60"}));
    let link = host.internal("GET", "invitation").json(200)["url"].as_str().unwrap().to_owned();
    let bot = thread::spawn(move || example::play(&link).unwrap());
    let game = loop {
        let game = host.game_when(|game| game["side"] == "white" || game["status"] == "over");
        if game["status"] == "over" {
            break game;
        }
        let legal = host.send("GET", "legal-turns", json!({})).json(200);
        host.play(game["turns"].as_array().unwrap().len(), legal["turns"][0].as_str().unwrap()).json(200);
    };
    assert!(game["reason"].is_string() && game["turns"].as_array().unwrap().len() >= 2, "{game}");
    assert_eq!(game["ending"]["title"], bot.join().unwrap());
}
