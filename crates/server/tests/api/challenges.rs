use std::{sync::Barrier, thread};

use serde_json::{Value, json};

use crate::{
    client::Member,
    support::{MATE, Site, play_out},
};

fn ids(list: &Value) -> Vec<&str> {
    list["challenges"].as_array().unwrap().iter().map(|one| one["id"].as_str().unwrap()).collect()
}

fn remove(member: &Member, challenge: &str) -> u16 {
    member.send("DELETE", &format!("/api/challenges/{challenge}"), json!({})).status
}

#[test]
fn a_challenge_is_seen_and_accepted_only_by_those_it_is_for() {
    let site = Site::new();
    let [ada, ben, cy] = site.members(["Ada", "Ben", "Cy"]);
    let open = ada.challenge(json!({"min_rating": 1600}));
    let named =
        ada.challenge(json!({"to": "ben", "color": "black", "variant": "balanced", "clock": {"days": 3}}));
    assert_eq!(ids(&site.visitor().get("/api/challenges").json(200)), [&open]);
    assert_eq!(ids(&cy.get("/api/challenges")), [&open]);
    let seen = &ben.get("/api/challenges")["challenges"][0];
    assert_eq!([&seen["id"], &seen["from"], &seen["to"]], [&named, "Ada", "Ben"]);

    cy.accept(&open).refused(403, "range");
    cy.accept(&named).refused(403, "someone else");
    ada.accept(&named).refused(409, "your own");
    let game = ben.seat(ben.accept(&named).json(200)["game"].as_str().unwrap()).play(0, "e4").json(200);
    assert_eq!(
        [&game["players"]["black"]["account"], &game["variant"], &game["rated"]],
        [&json!("Ada"), &json!("balanced"), &json!(false)]
    );
    ben.accept(&named).refused(404, "no longer");
    assert_eq!(site.visitor().get("/internal/lobby").json(200)["games"][0]["id"], game["id"]);

    let declined = ada.challenge(json!({"to": "Ben"}));
    assert_eq!(
        [remove(&cy, &declined), remove(&ben, &declined), remove(&ben, &open), remove(&ada, &open)],
        [403, 200, 403, 200]
    );
    assert!(ids(&ada.get("/api/challenges")).is_empty());
}

#[test]
fn a_bad_challenge_is_refused_with_its_cause() {
    let site = Site::new();
    let [ada] = site.members(["Ada"]);
    for (terms, status, cause) in [
        (json!({"to": "Nobody"}), 404, "no player named"),
        (json!({"to": "ada"}), 400, "yourself"),
        (json!({"variant": "atomic"}), 400, "atomic"),
        (json!({"clock": {"days": 0}}), 400, "days"),
        (json!({"opponent": "engine"}), 400, "opponent"),
        (json!({"rated": true, "fen": "4k3/8/8/8/8/8/8/Q3K3 w"}), 400, "rated"),
        (json!({"fair": true, "fen": "4k3/8/8/8/8/8/8/Q3K3 w"}), 400, "only one of fen and fair"),
        (json!({"fair": true, "variant": "960"}), 400, "for the standard game"),
        (json!({"min_rating": 2, "max_rating": 1}), 400, "above"),
    ] {
        ada.send("POST", "/api/challenges", terms).refused(status, cause);
    }
    (0..30).for_each(|_| drop(ada.challenge(json!({}))));
    ada.send("POST", "/api/challenges", json!({})).refused(429, "30 challenges open");
}

#[test]
fn people_who_accept_one_challenge_at_once_make_one_game() {
    let site = Site::new();
    let [maker, takers @ ..] = site.members(["Ada", "Ben", "Cy", "Di"]);
    for round in 1..=20 {
        let (challenge, start) = (maker.challenge(json!({"rated": true})), Barrier::new(takers.len()));
        let accept = |taker: &Member| {
            start.wait();
            taker.accept(&challenge).status
        };
        let mut statuses = thread::scope(|scope| {
            takers.each_ref().map(|taker| scope.spawn(|| accept(taker))).map(|one| one.join().unwrap())
        });
        statuses.sort();
        assert_eq!((statuses, site.count("games")), ([200, 404, 404], round));
    }
}

#[test]
fn a_challenge_by_days_outlasts_weeks_and_a_live_one_does_not() {
    let mut site = Site::new();
    let [ada, ben] = site.members(["Ada", "Ben"]);
    let [live, by_days] =
        [json!({"initial": 300}), json!({"days": 3})].map(|clock| ada.challenge(json!({"clock": clock})));
    site.restart_after("UPDATE challenges SET expires = expires - 35 * 86400000");
    assert_eq!(ids(&ben.get("/api/challenges")), [&by_days]);
    assert_eq!([live, by_days].map(|challenge| ben.accept(&challenge).status), [404, 200]);
}

#[test]
fn the_stream_catches_up_and_then_tells_of_each_challenge_and_turn() {
    let site = Site::new();
    let [ada, ben] = site.members(["Ada", "Ben"]);
    let seats = ada.against(&ben, json!({}));
    let mut events = ben.events();
    let mut next = || events.next().unwrap();
    let first = next();
    assert_eq!(
        [&first["color"], &first["game"]["id"], &next()["challenges"]],
        [&json!("black"), &json!(seats[0].id), &json!([])]
    );
    assert_eq!([&ben.player()["online"], &ada.player()["online"]], [true, false]);

    play_out(&seats, &MATE[..1]);
    assert_eq!(next()["game"]["side"], "black");
    let challenge = ada.challenge(json!({"to": "Ben"}));
    assert_eq!(ids(&next()), [&challenge]);
    let game = ben.accept(&challenge).json(200);
    assert_eq!([&next()["game"]["id"], &next()["challenges"]], [&game["game"], &json!([])]);
}

#[test]
fn a_block_parts_two_players_both_ways_until_it_is_lifted() {
    let site = Site::new();
    let [ada, ben] = site.members(["Ada", "Ben"]);
    let seats = ada.against(&ben, json!({}));
    play_out(&seats, &MATE);
    let open = [&ada, &ben].map(|one| one.challenge(json!({})));
    ben.challenge(json!({"to": "Ada"}));
    ada.change("PUT", "/internal/players/Ben/block", json!({}));
    assert_eq!(ada.get("/internal/account")["account"]["blocked"], json!(["Ben"]));
    for (index, one, other) in [(0, &ada, &ben), (1, &ben, &ada)] {
        assert_eq!(ids(&one.get("/api/challenges")), [&open[index]]);
        one.accept(&open[1 - index]).refused(403, "cannot play");
        one.send("POST", "/api/challenges", json!({"to": other.name})).refused(403, "cannot challenge");
        seats[index].send("POST", "messages", json!({"text": "Hello"})).refused(403, "cannot reach");
        seats[index].act("offers/rematch").refused(403, "cannot reach");
    }
    ada.change("DELETE", "/internal/players/Ben/block", json!({}));
    ben.accept(&open[0]).json(200);
}

#[test]
fn a_player_who_never_makes_a_first_turn_runs_out_of_time() {
    let mut site = Site::new();
    let [ada, ben] = site.members(["Ada", "Ben"]);
    let timed_out = |seat: &crate::client::Seat| {
        let game = seat.game_when(|game| game["status"] == "over");
        assert_eq!(game["ending"]["reason"], "timeout");
        game["result"].clone()
    };
    assert_eq!(timed_out(&ada.against(&ben, json!({"rated": true, "clock": {"initial": 1}}))[0]), "0-1");
    assert_eq!([&ada, &ben].map(|one| one.player()["rating"]["games"].clone()), [0, 0]);

    let games = [json!({"initial": 600}), json!({"days": 2}), Value::Null]
        .map(|clock| ada.against(&ben, json!({"clock": clock})));
    let live = play_out(&games[0], &MATE[..1]);
    assert!((110_000..=120_000).contains(&live["first_turn_ms"].as_u64().unwrap()));
    assert_eq!(live["clock"]["remaining"], json!({"white": 600_000, "black": 600_000}));
    let (by_link, begun) = (site.friends(json!({"clock": {"days": 1}})), ada.against(&ben, json!({})));
    play_out(&begun, &MATE[..2]);
    site.pass_hours(7 * 24);
    assert_eq!(games.each_ref().map(|seats| timed_out(&seats[0])), ["1-0", "0-1", "0-1"]);
    assert_eq!([by_link, begun].map(|seats| seats[0].game()["status"].clone()), ["playing"; 2]);
}

#[test]
fn a_live_game_ends_both_players_other_live_challenges_and_no_others() {
    let site = Site::new();
    let [ada, ben] = site.members(["Ada", "Ben"]);
    let (live, by_days) = (json!({"clock": {"initial": 300}}), ada.challenge(json!({"clock": {"days": 3}})));
    let [taken, ..] = [&ada, &ada, &ben].map(|one| one.challenge(live.clone()));
    ben.accept(&taken).json(200);
    assert_eq!(ids(&site.visitor().get("/api/challenges").json(200)), [&by_days]);
}

#[test]
fn an_offer_of_a_live_rematch_lapses_once_its_maker_has_left() {
    let mut site = Site::new();
    let [ada, ben] = site.members(["Ada", "Ben"]);
    let [left, stayed, by_days] =
        [json!({"initial": 300}), json!({"initial": 300}), json!({"days": 3})].map(|clock| {
            let seats = ada.against(&ben, json!({"rated": true, "clock": clock}));
            play_out(&seats, &MATE);
            seats[0].act("offers/rematch").json(200);
            seats[1].clone()
        });
    site.restart_after("");
    let mut socket = ada.client.page_socket(&stayed.id);
    socket.next("presence");
    left.act("offers/rematch").refused(409, "has left");
    assert_eq!([&left.game()["offers"]["rematch"], &left.game()["rematch"]], [&Value::Null; 2]);
    assert!([stayed, by_days].iter().all(|seat| seat.act("offers/rematch").json(200)["rematch"].is_string()));
}
