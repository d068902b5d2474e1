use std::{sync::Barrier, thread};

use serde_json::json;

use crate::{
    client::Seat,
    support::{MATE, Site, play_out},
};

#[test]
fn two_friends_play_a_game_to_its_end() {
    let site = Site::new();
    let white = site.visitor().create(
        json!({"variant": "standard", "opponent": "friend", "color": "white", "name": " Ada\n\"L\" "}),
    );
    assert_eq!(white.game()["status"], "waiting");
    let black = site.visitor().join(&white.id);
    site.visitor()
        .post(&format!("/api/games/{}/join", white.id), json!({}))
        .refused(409, "both seats are taken");

    let game = play_out(&[white.clone(), black.clone()], &MATE);
    assert_eq!(game["turns"][0], "e2e3,g7g6");
    assert_eq!(game["fen"], "rnbqkbnr/1pppp2p/5p2/p5pQ/8/P1N1P2P/1PPP1PP1/R1B1KBNR b KQkq - 0 3");
    assert_eq!(
        [&game["result"], &game["reason"], &game["error"]],
        [&json!("1-0"), &json!("checkmate"), &json!(null)]
    );
    assert_eq!(game["ending"]["line"], json!(["h5", "g6", "f7", "e8"]));
    black.play(5, "a4/b3").refused(409, "the game is over");

    let pgn = site.visitor().get(&format!("/api/games/{}/pgn", white.id));
    assert!(
        pgn.text().contains(r#"[White "Ada \"L\""]"#) && pgn.text().contains("3. Qh5/f6# 1-0"),
        "{}",
        pgn.text()
    );
}

#[test]
fn a_refused_turn_names_its_cause_and_changes_nothing() {
    let site = Site::new();
    let [white, black] = site.friends(json!({}));
    let before = white.game();
    white.play(0, "e2e4").refused(400, "e4 needs a push");
    white.play(0, "e2e5,f7f6").refused(400, "e2e5");
    white.play(0, "").refused(400, "is not a turn");
    white.play(1, "e4/f6").refused(409, "the game is at ply 0");
    white.send("POST", "turns", json!({"turn": "e4/f6"})).refused(400, "missing field `ply`");
    white.send("POST", "turns", json!({"ply": -1, "turn": "e4/f6"})).refused(400, "ply");
    black.play(0, "e4/f6").refused(409, "it is White's turn");

    let stranger = Seat { id: white.id.clone(), ..site.visitor().create(json!({})) };
    for route in ["turns", "resign", "abort", "offers/draw", "messages"] {
        stranger.act(route).refused(403, "holds no seat");
        white.client.post(&format!("/api/games/{}/{route}", white.id), json!({})).refused(401, "Bearer");
    }
    Seat { id: "nothing".into(), ..white.clone() }.play(0, "e4/f6").refused(404, "no such game");
    assert_eq!(white.game(), before);
}

#[test]
fn a_bad_new_game_is_refused() {
    let site = Site::new();
    let visitor = site.visitor();
    for (request, status, cause) in [
        (json!({"variant": "atomic"}), 400, "is not a variant"),
        (json!({"opponent": "cat"}), 400, "opponent: unknown variant `cat`"),
        (json!({"opponent": "engine", "level": 9}), 400, "from 1 to 8"),
        (json!({"clock": {"initial": 0}}), 400, "from 1 to 10800"),
        (json!({"clock": {"days": 1, "initial": 60}}), 400, "a clock is"),
        (json!({"fen": "8/8/8/8/8/8/8/8"}), 400, "king"),
        (json!({"fen": "k6R/8/1K6/8/8/8/8/8 w"}), 400, "not to move is in check"),
        (json!({"name": "n".repeat(41)}), 413, "at most 40"),
        (json!([]), 400, "a JSON object"),
    ] {
        visitor.post("/api/games", request).refused(status, cause);
    }
    assert!(visitor.listed("").is_empty());
}

#[test]
fn a_960_game_gets_a_random_start() {
    let site = Site::new();
    let starts: Vec<_> =
        (0..6).map(|_| site.visitor().create(json!({"variant": "960"})).game()["fen"].clone()).collect();
    assert!(starts.iter().any(|start| *start != starts[0]));
}

#[test]
fn a_turn_sent_twice_is_played_once_but_not_after_a_takeback() {
    let site = Site::new();
    let [white, black] = site.friends(json!({}));
    let turn = json!({"ply": 0, "turn": "e2e4,f7f6", "revision": white.game()["revision"]});
    let first = white.send("POST", "turns", turn.clone()).json(200);
    assert_eq!(white.send("POST", "turns", turn.clone()).json(200), first);
    black.play(0, "e2e4,f7f6").refused(409, "at ply 1");

    assert_eq!(white.act("offers/takeback").json(200)["offers"]["takeback"], "white");
    assert_eq!(black.act("offers/takeback").json(200)["turns"], json!([]));
    white.send("POST", "turns", turn).refused(409, "taken back");
}

#[test]
fn of_turns_racing_for_one_ply_exactly_one_is_played() {
    let site = Site::new();
    let rivals = ["a2a3,a7a6", "b2b3,b7b6", "c2c3,c7c6", "d2d3,d7d6"];
    for _ in 0..20 {
        let (seat, barrier) = (site.visitor().create(json!({})), Barrier::new(rivals.len()));
        let statuses = thread::scope(|scope| {
            let (seat, barrier) = (&seat, &barrier);
            let racers =
                rivals.map(|turn| scope.spawn(move || (barrier.wait(), seat.play(0, turn).status).1));
            racers.map(|racer| racer.join().unwrap())
        });
        assert_eq!(statuses.iter().filter(|&&status| status == 409).count(), 3, "{statuses:?}");
        let winner = statuses.iter().position(|&status| status == 200).unwrap();
        assert_eq!(seat.game()["turns"], json!([rivals[winner]]));
    }
}

#[test]
fn of_visitors_racing_for_a_seat_exactly_one_gets_it() {
    let site = Site::new();
    let path = format!("/api/games/{}/join", site.visitor().create(json!({})).id);
    let mut statuses = thread::scope(|scope| {
        [(); 4]
            .map(|()| scope.spawn(|| site.visitor().post(&path, json!({})).status))
            .map(|racer| racer.join().unwrap())
    });
    statuses.sort();
    assert_eq!(statuses, [200, 409, 409, 409]);
}

#[test]
fn a_rematch_swaps_colours_and_keeps_tokens() {
    let site = Site::new();
    let [white, black] = site.friends(json!({"variant": "reversed", "name": "Ada", "clock": {"days": 3}}));
    white.act("offers/rematch").refused(409, "not over");
    assert_eq!(black.act("resign").json(200)["ending"]["title"], "White wins by resignation");
    black.act("offers/rematch").json(200);
    assert_eq!(white.send("DELETE", "offers/rematch", json!({})).json(200)["offers"]["rematch"], json!(null));
    black.act("offers/rematch").json(200);
    let id = white.act("offers/rematch").json(200)["rematch"].as_str().unwrap().to_owned();
    assert_eq!(white.act("offers/rematch").json(200)["rematch"], id);

    let game = Seat { id: id.clone(), ..black }.play(0, "e4/f6").json(200);
    assert_eq!((&game["variant"], &game["players"]["black"]["name"]), (&json!("reversed"), &json!("Ada")));
    assert_eq!(game["clock"]["control"], json!({"days": 3}));
    assert_eq!(white.client.listed("")[0], id);
}

#[test]
fn a_private_link_carries_a_seat_to_another_device() {
    let site = Site::new();
    let [white, _] = site.friends(json!({}));
    let link = white.internal("GET", "private-link").json(200);
    assert_eq!(link["url"], format!("{}/game/{}#seat={}", site.url(), white.id, white.token));
    assert_eq!(link["loopback_only"], true);

    let phone = Seat { client: site.visitor(), ..white.clone() };
    let screen = format!("/internal/games/{}", white.id);
    assert_eq!(phone.client.get(&screen).json(200)["seat"], json!(null));
    phone.internal("POST", "claim").json(200);
    let seat = &phone.client.get(&screen).json(200)["seat"];
    assert_eq!(seat["colors"], json!(["white"]));
    Seat { token: seat["token"].as_str().unwrap().into(), ..phone.clone() }.play(0, "e4/f6").json(200);
    assert_eq!(phone.client.listed(""), [white.id]);
}

#[test]
fn messages_are_for_the_players_alone() {
    let site = Site::new();
    let [white, black] = site.friends(json!({}));
    white.send("POST", "messages", json!({"text": "<b>good\u{202e}\nluck</b>"})).json(200);
    white.send("POST", "messages", json!({"text": " "})).refused(400, "empty");
    white.send("POST", "messages", json!({"text": "é".repeat(501)})).refused(413, "at most 500");
    let messages = black.send("GET", "messages", json!({})).json(200);
    assert_eq!(messages["messages"][0]["text"], "<b>good luck</b>");
    site.visitor().get(&format!("/api/games/{}/messages", white.id)).refused(401, "token");

    let mut flood = (0..200).map(|_| white.send("POST", "messages", json!({"text": "hi"})));
    flood.find(|reply| reply.status != 200).unwrap().refused(429, "too many messages");
    black.send("POST", "messages", json!({"text": "hello"})).json(200);
}

#[test]
fn a_bot_is_told_the_legal_turns_and_the_losing_ones() {
    let site = Site::new();
    let seat = site.visitor().create(json!({"fen": "4k3/7p/8/8/8/8/p7/6KN w"}));
    let legal = seat.send("GET", "legal-turns", json!({})).json(200);
    assert_eq!(legal["turns"].as_array().unwrap().len(), 12);
    let losing = legal["losing"].as_array().unwrap();
    assert!(losing.contains(&json!("h1f2,a2a1")) && !losing.contains(&json!("g1h2,a2a1")), "{legal}");
}
