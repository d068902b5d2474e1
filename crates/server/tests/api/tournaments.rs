//! Tournaments: entries, rounds, forfeits and rulings.

use std::{
    thread,
    time::{SystemTime, UNIX_EPOCH},
};

use serde_json::{Value, json};

use crate::{
    client::{Member, PASSWORD, Seat},
    support::{MATE, Site, eventually, play_out},
};

fn games(event: &Value) -> &Vec<Value> {
    event["games"].as_array().unwrap()
}

/// White's and Black's.
fn seats(game: &Value, members: &[&Member]) -> [Seat; 2] {
    let member = |color| members.iter().find(|member| game[color] == member.name).unwrap();
    ["white", "black"].map(|color| member(color).seat(game["id"].as_str().unwrap()))
}

fn table(event: &Value) -> String {
    let row = |row: &Value| format!("{} {}", row["name"].as_str().unwrap(), row["points"].as_f64().unwrap());
    event["standings"].as_array().unwrap().iter().map(row).collect::<Vec<_>>().join(", ")
}

fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_millis() as u64
}

#[test]
fn a_round_robin_by_days_begins_all_at_once_and_its_games_stand() {
    let site = Site::new();
    let [org, ada, ben, cy] = site.members(["Org", "Ada", "Ben", "Cy"]);
    let players = [&ada, &ben, &cy];
    let event =
        org.organise(json!({"name": "\"Winter\" <b>", "rated": true, "clock": {"days": 3}}), &players);
    assert_eq!(table(&event.act(&ada, "join").json(200)), "Ada 0, Ben 0, Cy 0");
    event.act(&ada, "start").refused(403, "only the tournament's organiser");
    let starts = thread::scope(|scope| {
        [(); 2].map(|()| scope.spawn(|| event.act(&org, "start").status)).map(|start| start.join().unwrap())
    });
    assert!(starts.contains(&200) && starts.contains(&409));
    event.act(&org, "join").refused(409, "has started");
    let begun = event.get("").json(200);
    assert_eq!(
        (games(&begun).len(), &begun["last_round"], &begun["status"]),
        (6, &json!(6), &json!("playing"))
    );

    let [white, black] = seats(&games(&begun)[0], &players);
    white.act("abort").refused(409, "a tournament's game cannot be aborted");
    white.play(0, MATE[0]).json(200);
    white.act("offers/takeback").refused(409, "cannot be taken back");
    assert_eq!(black.game()["tournament"]["name"], "\"Winter\" <b>");
    for game in games(&begun) {
        let seats = seats(game, &players);
        if game["black"] == "Ada" {
            drop(seats[0].act("resign").json(200))
        } else {
            drop(play_out(&seats, &MATE))
        }
    }
    white.act("offers/rematch").refused(409, "cannot be played again");
    white
        .try_send("DELETE", &format!("/internal/my-games/{}", white.id), &json!({}))
        .unwrap()
        .refused(409, "cannot be deleted");
    let over = event.when(|now| now["status"] == "over");
    assert_eq!((table(&over).as_str(), &over["standings"][2]["place"]), ("Ada 4, Ben 1, Cy 1", &json!(2)));
    assert_eq!(ada.player()["rating"]["games"], 4);

    let pgn = event.get("/pgn");
    for (tag, count) in
        [(r#"[Event "\"Winter\" <b>"]"#, 6), (r#"[Round "6"]"#, 1), (r#"[WhiteElo "1500"]"#, 6)]
    {
        assert_eq!(pgn.text().matches(tag).count(), count, "{}", pgn.text());
    }
    assert!(
        !event.get("/bulletin").text().contains("<b>\"")
            && event.get("/bulletin").text().contains("&lt;b&gt;")
    );
}

#[test]
fn what_cannot_be_run_is_refused_with_the_cause() {
    let site = Site::new();
    let [org, ada, ben] = site.members(["Org", "Ada", "Ben"]);
    for (mut regulations, status, cause) in [
        (json!({"name": " "}), 400, "needs a name"),
        (json!({"name": "x".repeat(61)}), 413, "at most 60"),
        (json!({"system": "knockout"}), 400, "system"),
        (json!({"system": "swiss"}), 400, "needs its number of \"rounds\""),
        (json!({"system": "swiss", "rounds": 21}), 400, "from 1 to 20"),
        (json!({"rounds": 3}), 400, "takes no \"rounds\""),
        (json!({"cycles": 0}), 400, "\"cycles\" must be from 1 to 24"),
        (json!({"clock": {"days": 0}}), 400, "days"),
        (json!({"variant": "atomic"}), 400, "atomic"),
        (json!({"starts": 5}), 400, "has passed"),
        (json!({"openings": ["e4/f6", "e4/f6 e5/a5"]}), 400, "opening 2: "),
        (json!({"openings": [MATE.join(" ")]}), 400, "a finished game"),
        (json!({"variant": "960", "openings": ["e4/f6"]}), 400, "is a FEN"),
        (json!({"rated": true, "openings": ["e4/f6"]}), 400, "with openings is not rated"),
        (json!({"name": "-"}), 400, "needs a name"),
        (json!({"invited": ["Nobody"]}), 404, "Nobody"),
    ] {
        regulations["name"] = regulations.get("name").cloned().unwrap_or("Cup".into());
        org.send("POST", "/api/tournaments", regulations).refused(status, cause);
    }
    assert_eq!(site.count("tournaments"), 0);

    let event = org.organise(json!({"system": "swiss", "rounds": 4}), &[&ada]);
    event.act(&org, "start").refused(409, "needs two players, and 1 has joined");
    [&org, &ben].into_iter().for_each(|member| drop(event.act(member, "join").json(200)));
    event
        .act(&org, "start")
        .refused(409, "3 players cannot be paired for 4 rounds without meeting twice: the most is 3");
    event.get("/bulletin").refused(409, "not started");
    org.send("PUT", &event.path, json!({"name": "Cup", "system": "swiss", "rounds": 3})).json(200);
    event.start();
    org.send("PUT", &event.path, json!({"name": "Cup"})).refused(409, "has started");
    org.send("DELETE", &event.path, json!({})).refused(409, "has started");
    org.client.get("/api/tournaments/nothing").refused(404, "no such tournament");
}

#[test]
fn only_those_whom_it_admits_join() {
    let site = Site::new();
    let [org, ada, ben, cy] = site.members(["Org", "Ada", "Ben", "Cy"]);
    site.visitor()
        .post("/api/accounts", json!({"name": "Snow", "password": PASSWORD, "bot": true}))
        .json(201);
    let (snow, mut told) =
        (site.visitor().sign_in("Snow"), ada.events().map(|event| event["invitations"].clone()));
    assert_eq!(told.next().unwrap(), json!([]));
    let private = org.organise(json!({"open": false, "invited": ["ada", "Ben"]}), &[&org]);
    assert_eq!(told.next().unwrap(), json!([{"id": private.id(), "name": "Cup", "from": "Org"}]));
    private.act(&cy, "join").refused(403, "by invitation");
    private.act(&ben, "withdraw").json(200);
    let joined = private.act(&ada, "join").json(200);
    assert_eq!(
        (table(&joined).as_str(), &joined["invited"], told.next().unwrap()),
        ("Org 0, Ada 0", &json!([]), json!([]))
    );

    let open = org.organise(json!({}), &[&ada]);
    open.act(&snow, "join").refused(403, "no bots");
    open.rule(json!({"player": "Ada", "reason": "Members only"})).json(200);
    open.act(&ada, "join").refused(403, "has removed you");
    org.change("PUT", "/internal/players/Cy/block", json!({}));
    open.act(&cy, "join").refused(403, "cannot join");
    org.send("PUT", &open.path, json!({"name": "Cup", "invited": ["Cy"]})).refused(403, "cannot invite Cy");
    ada.change("PUT", "/internal/players/Org/block", json!({}));
    org.send("PUT", &open.path, json!({"name": "Cup", "invited": ["Ada"]})).refused(403, "cannot invite Ada");
    ada.change("DELETE", "/internal/players/Org/block", json!({}));
    org.send("PUT", &open.path, json!({"name": "Cup", "invited": ["Ben"]})).json(200);
    open.rule(json!({"player": "Ben", "reason": "Never joined"})).refused(409, "Ben does not play");
    org.send("PUT", &open.path, json!({"name": "Cup", "invited": ["Snow"]})).refused(400, "Snow is a bot");
    org.send("PUT", &open.path, json!({"name": "Cup", "invited": ["Ada"], "bots": true})).json(200);
    [&ada, &snow].into_iter().for_each(|member| drop(open.act(member, "join").json(200)));

    org.send("DELETE", &private.path, json!({})).json(200);
    let listed = ada.get("/api/tournaments")["tournaments"].take();
    assert_eq!(
        [&listed[0]["players"], &listed[0]["mine"], &listed[1]],
        [&json!(2), &json!(true), &Value::Null]
    );
}

#[test]
fn a_live_swiss_forfeits_no_shows_and_leaves_out_the_absent_until_they_are_back() {
    let mut site = Site::new();
    let [org, ada, ben, cy] = site.members(["Org", "Ada", "Ben", "Cy"]);
    let players = [&ada, &ben, &cy];
    let event = org.organise(
        json!({"system": "swiss", "rounds": 3, "rated": true, "clock": {"initial": 600}}),
        &players,
    );
    let first = event.start();
    assert_eq!((games(&first).len(), &first["byes"]), (1, &json!([{"round": 1, "name": "Cy", "points": 2}])));
    seats(&games(&first)[0], &players)[0].play(0, MATE[0]).json(200);
    site.pass_hours(1);
    event.when(|now| games(now).len() == 2);
    site.pass_hours(1);
    let second = event.when(|now| now["round"] == 2);
    assert_eq!(
        (table(&second).as_str(), &second["standings"][2]["state"]),
        ("Ada 2, Cy 2, Ben 0", &json!("absent"))
    );
    assert_eq!((&games(&second)[0]["forfeit"], &ben.player()["rating"]["games"]), (&json!(true), &json!(0)));
    assert!(event.get("/pgn").text().contains("[Round \"1.2\"]"));

    event.act(&ben, "join").json(200);
    for game in 2..6 {
        play_out(&seats(&event.when(|now| games(now).len() > game)["games"][game], &players), &MATE);
    }
    assert_eq!(table(&event.when(|now| now["status"] == "over")), "Ada 5, Cy 4, Ben 1");
}

#[test]
fn rulings_add_time_and_give_results_each_with_its_reason_and_change_no_rating() {
    let mut site = Site::new();
    let [org, ada, ben] = site.members(["Org", "Ada", "Ben"]);
    let event = org.organise(json!({"rated": true, "clock": {"initial": 600}}), &[&ada, &ben]);
    let first = seats(&event.start()["games"][0], &[&ada, &ben]);
    let rule = |seat: &Seat, mut ruling: Value| {
        (ruling["game"], ruling["reason"]) = (json!(seat.id), json!("As {agreed}\n<i>"));
        event.rule(ruling)
    };
    event.rule(json!({"game": first[0].id, "result": "1-0"})).refused(400, "needs a reason");
    rule(&ada.against(&ben, json!({}))[0], json!({"result": "1-0"})).refused(404, "no such game");
    rule(&first[0], json!({"result": "2-0"})).refused(400, "a result is");
    rule(&first[0], json!({"seconds": 7200})).json(200);
    rule(&first[0], json!({"seconds": 90, "color": "black"})).json(200);
    site.pass_hours(1);
    assert_eq!(first[0].game()["clock"]["remaining"], json!({"white": 600_000, "black": 690_000}));
    play_out(&first, &MATE);

    let second = seats(&event.when(|now| games(now).len() == 2)["games"][1], &[&ada, &ben]);
    play_out(&second, &MATE[..2]);
    assert_eq!(rule(&second[0], json!({"result": "0-0"})).json(200)["status"], "over");
    rule(&second[0], json!({"result": "0-0"})).refused(409, "already");
    rule(&second[0], json!({"seconds": 5})).refused(409, "over");
    let overturned = rule(&first[0], json!({"result": "0-1"})).json(200);
    assert_eq!(
        (table(&overturned).as_str(), &ada.player()["wins"], &ben.player()["rating"]["games"]),
        ("Ben 1, Ada 0", &json!(1), &json!(1))
    );
    let texts =
        overturned["rulings"].as_array().unwrap().iter().map(|ruling| ruling["text"].as_str().unwrap());
    let told = [
        "1, Ada – Ben: Ada is given 2 hours",
        "1, Ada – Ben: Ben is given 90 seconds",
        "2, Ben – Ada: The result is 0–0",
        "1, Ada – Ben: The result is 0–1",
    ];
    assert_eq!(Vec::from_iter(texts), told.map(|text| format!("Round {text}")));
    assert_eq!(first[0].game()["ending"]["text"], "The organiser’s reason: As {agreed} <i>");

    assert_eq!(first[0].game()["reason"], Value::Null);

    let pgn = event.get("/pgn").bytes;
    let records: Vec<_> = avalanche_records::Reader::new(&pgn[..]).map(|game| game.unwrap().record).collect();
    assert_eq!(
        Vec::from_iter(records.iter().map(|record| record.result().map(|result| result.to_string()))),
        [Some("0-1".into()), None]
    );
    assert!(records[0][records[0].end()].comment().starts_with("The game ended with Qh5/f6#"));
    for result in ["1-0", "0-0", "0-1"] {
        rule(&second[0], json!({ "result": result })).json(200);
    }
    assert_eq!((site.count("results"), &ben.player()["rating"]["games"]), (4, &json!(1)));
}

#[test]
fn whoever_withdraws_is_removed_or_deletes_their_account_loses_what_they_had_left() {
    let site = Site::new();
    let [org, ada, ben, cy, di] = site.members(["Org", "Ada", "Ben", "Cy", "Di"]);
    let players = [&ada, &ben, &cy, &di];
    let event = org.organise(json!({"cycles": 1, "rated": true, "clock": {"initial": 600}}), &players);
    games(&event.start()).iter().for_each(|game| drop(play_out(&seats(game, &players), &MATE[..2])));
    event.act(&org, "withdraw").refused(403, "do not play");
    assert_eq!(table(&event.act(&ada, "withdraw").json(200)), "Ben 1, Cy 1, Di 1, Ada 0");
    event.act(&ada, "join").refused(409, "has started");
    event.rule(json!({"player": "Ben", "reason": "Used an engine"})).json(200);
    assert_eq!([&ada, &ben].map(|member| member.player()["losses"].take()), [1, 0]);

    event.when(|now| games(now).len() == 6);
    di.change("POST", "/internal/account/deletion", json!({"password": PASSWORD}));
    let over = event.when(|now| now["status"] == "over");
    assert_eq!(table(&over), "Cy 3, Former member 4 2, Ben 1, Ada 0");
    assert_eq!(over["rulings"][0]["text"], "Ben is removed");
    assert!(!site.contents().contains("\"Di\"") && !event.get("/pgn").text().contains("\"Di\""));
}

#[test]
fn it_starts_on_time_or_says_why_not_and_its_players_are_reminded() {
    let mut site = Site::new();
    let [org, ada, ben] = site.members(["Org", "Ada", "Ben"]);
    let later = json!({"starts": now() + 3_600_000, "clock": {"initial": 600}, "pause": 3600});
    let [full, empty] = [&[&ada, &ben][..], &[&ada]].map(|players| org.organise(later.clone(), players));
    let notices = "outbox, server WHERE title = 'Cup starts in 15 minutes' AND due - uptime BETWEEN 2600000 AND 2700000";
    assert_eq!(site.count(notices), 3);
    site.restart_after(
        "UPDATE tournaments SET regulations = json_set(regulations, '$.starts', 5), attend_at = 5",
    );
    assert!(
        empty.when(|now| now["remark"].is_string())["remark"].as_str().unwrap().contains("needs two players")
    );
    let begun = full.when(|now| now["status"] == "playing");
    assert_eq!(site.count(notices), 0);

    play_out(&seats(&begun["games"][0], &[&ada, &ben]), &MATE);
    let screen = |query: &str| org.get(&format!("/internal/tournaments/{}{query}", full.id()));
    eventually(|| screen("")["next_ms"].as_u64() > Some(3_000_000));
    let paused = screen("")["tournament"].take();
    assert_eq!((games(&paused).len(), &paused["upcoming"][0]["white"]), (1, &json!("Ben")));
    assert_eq!(screen(&format!("?revision={}", paused["revision"]))["tournament"], Value::Null);
}

#[test]
fn an_organiser_who_plays_escapes_no_rated_loss() {
    let site = Site::new();
    let [org, ada] = site.members(["Org", "Ada"]);
    let event = org.organise(json!({"rated": true, "clock": {"initial": 600}}), &[&ada, &org]);
    let seats = seats(&event.start()["games"][0], &[&org, &ada]);
    let rule = |mut ruling: Value| {
        ruling["reason"] = "Because".into();
        event.rule(ruling)
    };
    rule(json!({"player": "Org"})).refused(409, "withdraw instead");
    rule(json!({"game": seats[0].id, "result": "1/2-1/2"})).refused(409, "only give your opponent time");
    rule(json!({"game": seats[0].id, "seconds": 60, "color": "black"}))
        .refused(409, "only give your opponent time");
    rule(json!({"game": seats[0].id, "seconds": 60, "color": "white"})).json(200);
    rule(json!({"player": "Ada"})).json(200);
    play_out(&seats, &MATE);
    assert_eq!(
        (table(&event.when(|now| now["status"] == "over")).as_str(), &org.player()["losses"]),
        ("Ada 1, Org 1", &json!(1))
    );
}

#[test]
fn a_vacation_keeps_the_time_that_a_ruling_has_added() {
    let site = Site::new();
    let [org, ada, ben] = site.members(["Org", "Ada", "Ben"]);
    let event = org.organise(json!({"cycles": 1}), &[&ada, &ben]);
    let [white, _] = seats(&event.start()["games"][0], &[&ada, &ben]);
    event.rule(json!({"game": white.id, "seconds": 30 * 86_400, "reason": "In hospital"})).json(200);
    let days_after_vacation = |days: u32| {
        ada.change("PUT", "/internal/account/vacation", json!({ "days": days }));
        white.game()["first_turn_ms"].as_u64().unwrap().div_ceil(86_400_000)
    };
    assert_eq!([days_after_vacation(5), days_after_vacation(0)], [42, 37]);
}

#[test]
fn a_draw_that_is_ruled_before_both_have_played_is_no_forfeit() {
    let site = Site::new();
    let [org, ada, ben] = site.members(["Org", "Ada", "Ben"]);
    let event = org.organise(json!({"cycles": 1, "clock": {"days": 3}}), &[&ada, &ben]);
    let game = event.start()["games"][0]["id"].clone();
    event.rule(json!({"game": game, "result": "1/2-1/2", "reason": "Agreed"})).json(200);
    let pgn = String::from_utf8(event.get("/pgn").bytes).unwrap();
    assert!(pgn.contains("[Termination \"adjudication\"]"), "{pgn}");
}
