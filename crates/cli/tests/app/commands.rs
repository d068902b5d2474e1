use std::fs;

use assert_cmd::assert::OutputAssertExt;
use serde_json::json;

use crate::{
    client::Client,
    process::{Serving, program},
};

#[cfg(unix)]
fn signal(server: &Serving, name: &str) {
    let command = format!("kill -{name} {}", server.child.id());
    std::process::Command::new("sh").args(["-c", &command]).assert().success();
}

#[cfg(unix)]
#[test]
fn sigterm_stops_cleanly_and_the_log_is_json_with_no_secret() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Serving::start(folder.path(), &["--log-format", "json", "--log-level", "debug"]);
    let seat = Client::new(&server.url).create(json!({}));
    seat.play(0, "e4/f6").json(200);
    seat.internal("GET", "private-link").json(200);
    seat.client.get(&format!("/api/games/{0}?token={0}", seat.token)).refused(404, "no such game");
    let _open = seat.client.page_socket(&seat.id);

    signal(&server, "TERM");
    assert!(server.child.wait().unwrap().success());
    assert!(!folder.path().join("data/games.sqlite-wal").exists());

    let log = fs::read_to_string(folder.path().join("log")).unwrap();
    let lines = log.lines().filter(|line| !line.starts_with("warning: only the API"));
    let events: Vec<serde_json::Value> = lines.map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(events.iter().any(|event| event["route"] == "/api/games/{id}/turns" && event["status"] == 200));
    assert_eq!(events.last().unwrap()["message"], "stopped");
    let cookie = seat.client.cookie.lock().unwrap().clone().unwrap();
    assert!(!log.contains(&seat.token) && !log.contains(cookie.split('=').nth(1).unwrap()));
}

/// GNU's `env` sets how a signal is handled, whatever this test has inherited.
#[cfg(target_os = "linux")]
#[test]
fn closing_the_terminal_leaves_the_games_in_one_file_and_under_nohup_stops_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let hang_up = |handling: &str| {
        let mut command = std::process::Command::new("env");
        command.arg(handling).arg(program().get_program()).args([
            "serve",
            "--listen",
            "127.0.0.1:0",
            "--data",
        ]);
        let server = Serving::spawn(command.arg(folder.path()).stderr(std::process::Stdio::null()));
        Client::new(&server.url).create(json!({}));
        signal(&server, "HUP");
        server
    };
    assert!(hang_up("--default-signal=HUP").child.wait().unwrap().success());
    assert!(!folder.path().join("games.sqlite-wal").exists());

    let server = hang_up("--ignore-signal=HUP");
    (0..20).for_each(|_| drop(Client::new(&server.url).create(json!({}))));
}

#[cfg(unix)]
#[test]
fn clocks_stand_still_while_the_server_is_suspended() {
    let folder = tempfile::tempdir().unwrap();
    let server = Serving::start(folder.path(), &[]);
    let seat = Client::new(&server.url).create(json!({"opponent": "self", "clock": {"initial": 600}}));
    let began = std::time::Instant::now();
    seat.play(0, "e4/f6").json(200);
    seat.play(1, "Nh6/a3").json(200);
    signal(&server, "STOP");
    std::thread::sleep(std::time::Duration::from_secs(3));
    signal(&server, "CONT");
    let used = 600_000 - seat.game()["clock"]["remaining"]["white"].as_u64().unwrap();
    assert!(u128::from(used) + 1500 < began.elapsed().as_millis(), "{used}");
}

#[cfg(unix)]
#[test]
fn a_full_disk_refuses_turns_and_the_server_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", r#"ulimit -f 1000 && exec "$0" serve --listen 127.0.0.1:0 --data "$1""#]);
    limited.arg(program().get_program()).arg(folder.path().join("data")).stderr(std::process::Stdio::null());
    let server = Serving::spawn(&mut limited);
    let seat = Client::new(&server.url).create(json!({"opponent": "self"}));
    let turns = crate::process::random_turns(1, 100);
    let mut replies = turns.iter().enumerate().map(|(ply, turn)| (ply, seat.play(ply, turn)));
    let (stored, refusal) = replies.find(|(_, reply)| reply.status != 200).unwrap();
    refusal.refused(503, "could not store");
    assert_eq!(seat.game()["turns"], json!(turns[..stored]));

    drop(server);
    let server = Serving::start(folder.path(), &[]);
    assert_eq!(seat.at(&server.url).game()["turns"], json!(turns[..stored]));
}

#[test]
fn backup_copies_a_folder_that_is_being_served() {
    let (folder, restored) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let server = Serving::start(folder.path(), &[]);
    let seat = Client::new(&server.url).create(json!({}));
    let game = seat.play(0, "e4/f6").json(200);
    let backup =
        || program().current_dir(folder.path()).args(["backup", "copy.sqlite", "--data", "data"]).assert();
    backup().success().stdout("Wrote 1 game to copy.sqlite\n");
    backup().code(1).stderr("error: cannot write to copy.sqlite: it exists already\n");

    fs::create_dir(restored.path().join("data")).unwrap();
    fs::copy(folder.path().join("copy.sqlite"), restored.path().join("data/games.sqlite")).unwrap();
    let server = Serving::start(restored.path(), &[]);
    assert_eq!(seat.at(&server.url).game(), game);
}

#[test]
fn bad_options_are_bad_usage_and_a_bad_folder_is_bad_input() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("file"), "text").unwrap();
    let serve = |options: [&str; 2]| program().current_dir(folder.path()).arg("serve").args(options).assert();
    serve(["--listen", "1977"]).code(2);
    serve(["--public-url", "chess.example"]).code(2);
    serve(["--data", "file"])
        .code(1)
        .stdout("")
        .stderr("error: cannot write to file: it is a file, not a folder\n");
}

/// Only here can the data folder and the browser be chosen through the environment.
#[cfg(target_os = "linux")]
#[test]
fn with_no_arguments_it_opens_the_browser_and_a_second_start_finds_the_first() {
    use std::{process::Command, thread, time::Duration};

    let home = tempfile::tempdir().unwrap();
    if !avalanche_web::has_page() {
        return;
    }
    // A file that this process had written could still be busy when it is run.
    let browser = r#"printf '#!/bin/sh\necho "$1" >> "$HOME/opened"\n' > xdg-open && chmod +x xdg-open"#;
    Command::new("sh").current_dir(&home).args(["-c", browser]).assert().success();
    let start = || {
        let mut command = program();
        command.env_clear().env("HOME", home.path()).env("PATH", home.path());
        command.stderr(std::process::Stdio::null());
        command
    };
    let server = Serving::spawn(&mut start());
    assert!(server.url.starts_with("http://127.0.0.1:"));
    assert_eq!(Client::new(&server.url).get("/").status, 200);
    assert!(home.path().join(".local/share/avalanche-chess/games.sqlite").exists());

    let line = format!("{}\n", server.url);
    start().assert().success().stdout(line.clone());
    let has_opened_twice = |_| {
        thread::sleep(Duration::from_millis(50));
        fs::read_to_string(home.path().join("opened")).is_ok_and(|opened| opened == line.repeat(2))
    };
    assert!((0..400).any(has_opened_twice));
}

#[test]
fn play_resumes_a_game_that_the_server_exported_at_its_level() {
    let folder = tempfile::tempdir().unwrap();
    let server = Serving::start(folder.path(), &[]);
    let request = json!({"opponent": "engine", "color": "black", "level": 5, "clock": {"initial": 600}});
    let seat = Client::new(&server.url).create(request);
    let game = seat.client.get(&format!("/api/games/{}?after=0", seat.id)).json(200);
    let file = folder.path().join("game.pgn");
    fs::write(&file, seat.client.get(&format!("/api/games/{}/pgn", seat.id)).bytes).unwrap();

    let mut play = assert_cmd::Command::from_std(program());
    let screen = play.args(["play", "--resume"]).arg(file).write_stdin("fen\n").output().unwrap().stdout;
    let screen = String::from_utf8(screen).unwrap();
    assert!(screen.contains("You play Black against level 5") && !screen.contains("White plays"), "{screen}");
    assert!(screen.contains(game["fen"].as_str().unwrap()), "{screen}");
}
