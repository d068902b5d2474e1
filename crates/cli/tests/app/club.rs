//! The host's commands, and the bot.

use std::{
    io::{BufRead, BufReader},
    path::Path,
    process::{Command, Stdio},
};

use assert_cmd::assert::{Assert, OutputAssertExt};
use serde_json::json;

use crate::{
    client::{Client, Member, PASSWORD, Seat},
    process::{Serving, program},
};

fn host(folder: &Path, words: &str) -> Assert {
    program().arg("host").args(words.split(' ')).arg("--data").arg(folder.join("data")).assert()
}

fn printed(run: Assert) -> String {
    String::from_utf8(run.success().get_output().stdout.clone()).unwrap()
}

fn last_word(run: Assert) -> String {
    printed(run).split_whitespace().last().unwrap().into()
}

#[track_caller]
fn fails_with(run: Assert, cause: &str) {
    let said = String::from_utf8(run.code(1).get_output().stderr.clone()).unwrap();
    assert!(said.contains(cause), "{said}");
}

#[test]
fn the_host_keeps_order_whether_or_not_the_server_runs() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fails_with(host(folder, "reports"), "no database");
    let server = Serving::start(folder, &[]);
    let [ada, ben] = ["Ada", "Ben"].map(|name| Client::new(&server.url).sign_up(name));
    let seats = ada.against(&ben, json!({"rated": true}));
    seats
        .iter()
        .zip(["e4/f6", "Nh6/a3"])
        .enumerate()
        .for_each(|(ply, (seat, turn))| drop(seat.play(ply, turn).json(200)));
    ada.change("POST", "/internal/players/Ben/reports", json!({"text": "He is\nrude \u{1b}[2J"}));
    assert!(printed(host(folder, "reports")).ends_with("Ada reports Ben: He is rude [2J\n"));

    fails_with(host(folder, "close-account Nobody"), "no player named");
    printed(host(folder, "close-account ben"));
    assert_eq!((&seats[0].game()["result"], &ben.player()["closed"]), (&json!("1-0"), &json!(true)));
    ben.send("POST", "/api/challenges", json!({})).refused(401, "ended");
    ben.client.try_sign_in("Ben", PASSWORD).refused(403, "closed");
    drop(server);

    printed(host(folder, "dismiss-report 1"));
    assert_eq!(printed(host(folder, "reports")), "There are no reports\n");
    printed(host(folder, "reopen-account Ben"));
    let password = last_word(host(folder, "reset-password Ada"));
    let server = Serving::start(folder, &["--no-sign-ups"]);
    let visitor = Client::new(&server.url);
    ada.at(&server.url).send("POST", "/api/challenges", json!({})).refused(401, "ended");
    visitor.post("/api/accounts", json!({"name": "Cy", "password": PASSWORD})).refused(403, "no sign-ups");
    for (name, password) in
        [("Ada", password), ("Ben", PASSWORD.into()), ("Cy", last_word(host(folder, "add-account Cy")))]
    {
        visitor.try_sign_in(name, &password).json(200);
    }
}

fn bot(url: &str, password_file: &Path, words: &[&str]) -> Command {
    let mut command = program();
    command.args(["bot", url, "--time", "20ms", "--password-file"]).arg(password_file).args(words);
    command
}

/// Plays the first legal turn until the game ends.
fn play_out(seat: &Seat, color: &str) {
    while seat.game_when(|game| game["side"] == color || game["status"] == "over")["status"] != "over" {
        let legal = seat.send("GET", "legal-turns", json!({})).json(200);
        seat.send("POST", "turns", json!({"ply": legal["ply"], "turn": legal["turns"][0]})).json(200);
    }
}

/// The game that the bot makes of a challenge.
fn challenge(member: &Member, terms: serde_json::Value) -> Seat {
    let mut events = member.events().skip_while(|event| event["type"] == "game");
    events.next();
    member.challenge(terms);
    member.seat(events.find(|event| event["type"] == "game").unwrap()["game"]["id"].as_str().unwrap())
}

#[test]
fn one_command_puts_an_engine_on_a_server_and_it_plays_on_through_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let (server, file) = (Serving::start(folder.path(), &[]), folder.path().join("bots/password"));
    let (url, ada) = (server.url.clone(), Client::new(&server.url).sign_up("Ada"));
    let engine = format!("'{}' uci", env!("CARGO_BIN_EXE_avalanche-chess"));
    let words = ["--name", "Snow", "--games", "1", "--uci", &engine, "--option", "Skill Level=4"];
    let running = Serving::spawn(bot(&url, &file, &words).stderr(Stdio::null()));
    assert_eq!(running.url, format!("{url}/player/Snow"));

    let live =
        challenge(&ada, json!({"to": "Snow", "rated": true, "color": "black", "clock": {"initial": 900}}));
    assert_eq!(live.game_when(|game| game["side"] == "black")["players"]["white"]["bot"], true);
    let mut events = ada.events().filter(|event| event["type"] == "challenges");
    events.next();
    ada.challenge(json!({"to": "Snow", "clock": {"initial": 60}}));
    events.find(|event| event["challenges"] == json!([]));
    assert_eq!(ada.client.listed("").len(), 1);

    drop((events, server));
    let mut again = program();
    again
        .args(["serve", "--listen", url.trim_start_matches("http://"), "--data"])
        .arg(folder.path().join("data"));
    let _server = Serving::spawn(again.stderr(Stdio::null()));
    play_out(&live.at(&url), "black");
    assert_eq!(ada.at(&url).player()["rating"]["games"], 1);

    drop(running);
    let mut ours =
        Serving::spawn(bot(&url, &file, &["--name", "snow", "--level", "3"]).stderr(Stdio::piped()));
    play_out(
        &challenge(&ada.at(&url), json!({"to": "Snow", "variant": "960", "clock": {"days": 1}})),
        "white",
    );
    let said = BufReader::new(ours.child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(said.ends_with("against Ada has begun."), "{said}");

    if cfg!(unix) {
        let plain = "sh -c 'while read -r line; do echo uciok; done'";
        let mut plain =
            Serving::spawn(bot(&url, &file, &["--name", "Plain", "--uci", plain]).stderr(Stdio::piped()));
        let asked = json!({"to": "Plain", "variant": "960", "clock": {"days": 1}});
        ada.at(&url).challenge(asked);
        let said = BufReader::new(plain.child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
        assert!(said.ends_with("declined: the engine has no option UCI_Variant."), "{said}");
    }

    fails_with(bot(&url, &file, &["--name", "Ada"]).assert(), "name is taken");
    fails_with(
        bot(&url, &file, &["--name", "New", "--option", "Colour=red"]).assert(),
        "no option \"Colour\"",
    );
    fails_with(bot(&url, &file, &["--name", "New", "--option", "Hash=0"]).assert(), "Hash");
    // As PowerShell saves it.
    let saved: Vec<u8> =
        format!("\u{feff}{PASSWORD}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    std::fs::write(&file, saved).unwrap();
    fails_with(bot(&url, &file, &["--name", "Ada"]).assert(), "a person's account");
}
