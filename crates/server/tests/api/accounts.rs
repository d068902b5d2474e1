use std::thread;

use avalanche_server::raw::{Order, give_order};
use avalanche_study::raw::puzzle::shipped;
use serde_json::{Value, json};

use crate::{
    client::{Client, PASSWORD},
    support::{MATE, Site, eventually, play_out},
};

fn try_sign_up(client: &Client, name: &str, password: &str) -> crate::client::Reply {
    client.post("/api/accounts", json!({"name": name, "password": password}))
}

#[test]
fn a_name_is_taken_once_and_a_session_lasts_until_it_is_ended() {
    let mut site = Site::new();
    let [ada] = site.members(["Ada"]);
    assert_eq!(
        ada.player()["rating"],
        json!({"value": 1500, "deviation": 350, "games": 0, "provisional": true})
    );
    try_sign_up(&site.visitor(), "aDA", PASSWORD).refused(409, "is taken");
    try_sign_up(&site.visitor(), "Аda", PASSWORD).refused(409, "looks too like Ada");
    try_sign_up(&site.visitor(), "<b>", PASSWORD).refused(400, "only letters");
    try_sign_up(&site.visitor(), "Ben", "short").refused(400, "8 to 256");
    site.visitor().get("/api/players/Ben").refused(404, "no player named");
    site.visitor().try_sign_in("Ada", "wrong horse").refused(401, "wrong");
    site.visitor().try_sign_in("Ben", PASSWORD).refused(401, "wrong");

    let phone = site.visitor().sign_in(" ada ");
    site.restart_after("");
    let stored = site.contents();
    assert!(stored.contains("$argon2id$") && !stored.contains(PASSWORD) && !stored.contains(&ada.token[8..]));
    let sessions = ada.get("/internal/account/sessions");
    assert_eq!(
        [&sessions[0]["current"], &sessions[1]["current"], &sessions[2]],
        [&json!(false), &json!(true), &Value::Null]
    );

    let mut events = phone.events();
    assert_eq!(events.next().unwrap()["type"], "challenges");
    ada.change("DELETE", &format!("/internal/account/sessions/{}", sessions[0]["id"]), json!({}));
    assert_eq!(events.next(), None);
    phone.send("GET", "/api/challenges", json!({})).refused(401, "has ended");
    assert_eq!(phone.client.get("/internal/account").json(200)["account"], Value::Null);
    ada.send("DELETE", "/api/sessions", json!({})).json(200);
    ada.send("DELETE", "/api/sessions", json!({})).refused(401, "has ended");
}

#[test]
fn of_those_who_take_a_name_at_once_one_has_it() {
    let site = Site::new();
    let mut statuses = thread::scope(|scope| {
        let tries = ["Ada", "ADA", "ada", "Аda"].map(|name| (site.visitor(), name));
        let tries =
            tries.map(|(client, name)| scope.spawn(move || try_sign_up(&client, name, PASSWORD).status));
        tries.map(|one| one.join().unwrap())
    });
    statuses.sort();
    assert_eq!(statuses, [201, 409, 409, 409]);
}

#[test]
fn a_new_password_ends_the_other_sessions() {
    let site = Site::new();
    let ([ada], path) = (site.members(["Ada"]), "/internal/account/password");
    let phone = site.visitor().sign_in("Ada");
    ada.send("PUT", path, json!({"password": "a guess", "new_password": "Zoe\u{308} rules"}))
        .refused(403, "wrong");
    ada.change("PUT", path, json!({"password": PASSWORD, "new_password": "Zoe\u{308} rules"}));
    assert_eq!([&ada, &phone].map(|one| one.send("GET", "/api/challenges", json!({})).status), [200, 401]);
    assert_eq!(
        [PASSWORD, "Zoë rules"].map(|password| site.visitor().try_sign_in("Ada", password).status),
        [401, 200]
    );
}

#[test]
fn wrong_passwords_and_sign_ups_are_limited_and_right_passwords_are_not() {
    let site = Site::with(|config| config.max_sign_ups = 2);
    try_sign_up(&site.visitor(), "Ada", "short").refused(400, "password");
    site.members(["Ada", "Ben"]);
    try_sign_up(&site.visitor(), "Cy", PASSWORD).refused(429, "sign-ups");
    thread::scope(|scope| {
        (0..20).map(|_| site.visitor()).for_each(|one| drop(scope.spawn(move || one.sign_in("Ada"))))
    });

    let guesser = site.visitor();
    (0..15).for_each(|_| guesser.try_sign_in("ADA", "a guess").refused(401, "wrong"));
    guesser.try_sign_in("Ada", PASSWORD).refused(429, "too many wrong passwords");
    guesser.sign_in("Ben");
    let said = give_order(&site.config.data, &Order::ResetPassword { name: "ada".into() }).unwrap().concat();
    guesser.try_sign_in("Ada", said.rsplit(' ').next().unwrap()).json(200);
    let refused = (0..400).position(|name| guesser.try_sign_in(&format!("x{name}"), "a guess").status == 429);
    assert!(refused.is_some_and(|tries| tries >= 185), "{refused:?}");

    try_sign_up(&Site::with(|config| config.max_sign_ups = 0).visitor(), "Ada", PASSWORD)
        .refused(403, "no sign-ups");
}

#[test]
fn signing_up_and_in_bring_along_what_the_browser_has() {
    let site = Site::new();
    let (laptop, phone) = (site.visitor(), site.visitor());
    let over = laptop.create(json!({"opponent": "self", "name": "Me"}));
    play_out(std::slice::from_ref(&over), &MATE);
    laptop
        .put(&format!("/internal/my-games/{}/tags", over.id), json!({"tags": [["Event", "Cup"]]}))
        .json(200);
    laptop.post("/internal/my-games", json!({"pgn": "1. e4/f6 *"})).json(201);
    let white = laptop.create(json!({"clock": {"days": 3}}));
    let black = site.visitor().join(&white.id);
    let give_up = |client: &Client, puzzle: usize| {
        client
            .post(&format!("/internal/puzzles/{}/solution", shipped()[puzzle].id), json!({"turns": []}))
            .json(200);
    };
    give_up(&laptop, 0);
    let (listed, progress) = (laptop.listed(""), laptop.get("/internal/puzzle-progress").json(200));

    let ada = laptop.sign_up("Ada");
    assert_eq!((laptop.listed(""), laptop.get("/internal/puzzle-progress").json(200)), (listed, progress));
    assert_eq!(ada.get(&format!("/internal/my-games/{}", over.id))["tags"][0], json!(["Event", "Cup"]));
    assert_eq!(black.game()["players"]["white"]["account"], "Ada");
    play_out(&[white.clone(), black.clone()], &MATE[..2]);
    ada.seat(&white.id).play(2, MATE[2]).json(200);

    crate::client::Seat { client: phone.clone(), ..white.clone() }.internal("POST", "claim").json(200);
    phone.create(json!({"opponent": "self"}));
    (0..2).for_each(|puzzle| give_up(&phone, puzzle));
    phone.sign_in("Ada");
    assert_eq!((phone.listed("").len(), phone.listed("")), (4, laptop.listed("")));
    assert_eq!(phone.get("/internal/puzzle-progress").json(200)["played"], 2);
    assert_eq!(phone.get(&format!("/internal/games/{}", white.id)).json(200)["seat"]["token"], "cookie");

    ada.send("DELETE", "/api/sessions", json!({})).json(200);
    assert_eq!(
        (laptop.listed("").len(), &laptop.get("/internal/puzzle-progress").json(200)["played"]),
        (0, &json!(0))
    );
}

#[test]
fn a_script_that_keeps_cookies_acts_for_an_account_only_when_it_says_so() {
    let site = Site::new();
    let [ada] = site.members(["Ada"]);
    ada.client.post("/api/challenges", json!({})).refused(401, "needs an account");
    assert_eq!(ada.client.create(json!({})).game()["players"]["white"]["account"], Value::Null);
    let seat = ada.client.seat(&ada.send("POST", "/api/games", json!({})).json(201));
    assert_eq!((&seat.token, &seat.game()["players"]["white"]["account"]), (&ada.token, &json!("Ada")));
    seat.act("join").refused(409, "the other seat");
    seat.internal("GET", "private-link").refused(409, "sign in");
}

#[test]
fn an_export_holds_all_that_is_theirs_and_a_deletion_leaves_none_of_it() {
    let site = Site::new();
    let [ada, ben] = site.members(["Adalbert", "Ben"]);
    let [mated, playing, casual] =
        [true, true, false].map(|rated| ada.against(&ben, json!({"rated": rated})));
    play_out(&mated, &MATE);
    play_out(&playing, &MATE[..2]);
    casual[0].send("POST", "messages", json!({"text": "My \"secret\""})).json(200);
    casual[1].send("POST", "messages", json!({"text": "Hello"})).json(200);
    ada.send("POST", "/internal/my-games", json!({"pgn": "1. e4/f6 {A secret \"note\"} *"})).json(201);
    ada.send("POST", "/api/games", json!({"opponent": "engine"})).json(201);
    ada.send("POST", &format!("/internal/puzzles/{}/solution", shipped()[0].id), json!({"turns": []}))
        .json(200);
    ada.challenge(json!({"to": "Ben"}));

    let export = ada.get("/internal/account/export");
    let counts = ["sessions", "results", "challenges", "messages", "puzzles"]
        .map(|part| export[part].as_array().unwrap().len());
    assert_eq!((counts, &export["account"]["name"]), ([1; 5], &json!("Adalbert")));
    assert_eq!(export["pgn"], ada.client.get("/internal/my-games/export").text());

    ada.send("POST", "/internal/account/deletion", json!({"password": "a guess"})).refused(403, "wrong");
    ada.change("POST", "/internal/account/deletion", json!({"password": PASSWORD}));
    eventually(|| site.count("outbox WHERE kind != 'deadline'") == 0);
    let stored = site.contents().to_lowercase();
    assert!(!stored.contains("adalbert") && !stored.contains("secret"), "{stored}");
    assert_eq!(["games", "records", "puzzle_results"].map(|table| site.count(table)), [3, 0, 0]);
    assert_eq!(
        [&playing, &casual].map(|seats| seats[1].game()["ending"]["reason"].clone()),
        ["resignation", "aborted"]
    );
    assert_eq!([&ben.player()["wins"], &ben.player()["losses"]], [1, 1]);
    assert_eq!(casual[1].send("GET", "messages", json!({})).json(200)["messages"][1]["text"], "Hello");
    mated[1].act("offers/rematch").refused(409, "deleted");
    assert!(site.visitor().sign_up("Adalbert").client.listed("").is_empty());
}

#[test]
fn a_deletion_that_a_crash_cut_short_is_finished_at_the_next_start() {
    let mut site = Site::new();
    let [ada, ben] = site.members(["Ada", "Ben"]);
    let seats = ada.against(&ben, json!({}));
    site.restart_after("UPDATE accounts SET state = 'deleted', unsettled = 1 WHERE name = 'Ada'");
    eventually(|| site.count("accounts") == 1);
    assert_eq!(
        (&seats[1].game()["status"], &seats[1].game()["players"]["white"]["name"]),
        (&json!("over"), &json!("A former member"))
    );
}
