use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant},
};

use avalanche_server::{Config, Server, backup};
use serde_json::json;

use crate::support::{MATE, Site, play_out};

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
}

#[test]
fn a_game_goes_on_after_a_restart_on_another_port_with_the_cookie_alone() {
    let mut site = Site::new();
    let seats = site.friends(json!({"name": "Ada"}));
    play_out(&seats, &MATE[..3]);
    seats[0].send("POST", "messages", json!({"text": "draw?"})).json(200);
    let before = seats[0].act("offers/draw").json(200);
    site.restart();

    let black = seats[1].at(&site.url());
    let mut page = black.client.page_socket(&black.id);
    let screen = page.next("screen");
    assert_eq!((&screen["game"], &screen["seat"]["token"]), (&before, &json!(black.token)));
    assert_eq!(page.next("messages")["messages"][0]["text"], "draw?");
    assert_eq!(black.act("offers/draw").json(200)["result"], "1/2-1/2");
}

#[test]
fn neither_a_token_nor_a_cookie_is_stored() {
    let mut site = Site::new();
    let seat = site.visitor().create(json!({}));
    site.stop();
    let cookie = seat.client.cookie.lock().unwrap().clone().unwrap();
    let stored = contents(&site.config.data).into_values().flatten().collect::<Vec<u8>>();
    let hex: String = stored.iter().map(|byte| format!("{byte:02x}")).collect();
    let holds = |text: &str| String::from_utf8_lossy(&stored).contains(text) || hex.contains(text);
    assert!(holds(&seat.id) && !holds(&seat.token) && !holds(cookie.split('=').nth(1).unwrap()));
}

#[test]
fn a_turn_that_cannot_be_stored_is_refused_and_clocks_wait() {
    let site = Site::new();
    let seats = site.friends(json!({"clock": {"initial": 600}}));
    let revision = play_out(&seats, &MATE[..2])["revision"].clone();
    let database = site.database();
    database
        .execute_batch(
            "CREATE TRIGGER fault BEFORE UPDATE ON server BEGIN SELECT RAISE(FAIL, 'no room'); END",
        )
        .unwrap();

    seats[0].play(2, MATE[2]).refused(503, "could not store this (no room)");
    seats[0].client.get("/api/health").refused(503, "no room");
    let stalled = seats[0].game();
    thread::sleep(Duration::from_millis(20));
    assert_eq!((&seats[0].game(), &stalled["revision"]), (&stalled, &revision));

    database.execute_batch("DROP TRIGGER fault").unwrap();
    seats[0].client.get("/api/health").json(200);
    assert_eq!(seats[0].play(2, MATE[2]).json(200)["turns"].as_array().unwrap().len(), 3);
}

#[test]
fn time_between_a_stop_and_a_start_is_charged_to_no_one() {
    let mut site = Site::new();
    let seats = site.friends(json!({"clock": {"initial": 600}}));
    let began = Instant::now();
    play_out(&seats, &MATE[..2]);
    thread::sleep(Duration::from_millis(100));
    // The stop waits three seconds for this, and meanwhile takes no turn.
    let _unfinished = site.stalled_post("/api/games", 2);
    site.stop();
    thread::sleep(Duration::from_millis(500));
    let down = Duration::from_millis(3500);
    site.restart();
    let used = 600_000 - seats[0].at(&site.url()).game()["clock"]["remaining"]["white"].as_u64().unwrap();
    assert!((99..=(began.elapsed() - down).as_millis()).contains(&used.into()), "{used}");
}

#[test]
fn a_folder_that_cannot_be_used_is_named_and_left_untouched() {
    let mut site = Site::new();
    play_out(&site.friends(json!({})), &MATE);
    site.stop();
    let sound = fs::read(site.config.data.join("games.sqlite")).unwrap();
    let patched = |at: usize, bytes: &[u8]| [&sound[..at], bytes, &sound[at + bytes.len()..]].concat();
    for (bytes, cause) in [
        (b"A shopping list, and no database.".repeat(20), "is damaged"),
        (sound[..sound.len() / 2].to_vec(), "is damaged"),
        (patched(2 * 4096, &[0xab; 4096]), "is damaged"),
        (patched(68, b"Else"), "another program's database"),
        (patched(60, b"\0\0\0\x07\0\0\0\0Else"), "another program's database"),
        (patched(60, &(site.layout() + 1).to_be_bytes()), "from a newer version"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let database = folder.path().join("games.sqlite");
        fs::write(&database, bytes).unwrap();
        let before = contents(folder.path());
        let error = Server::start(&Config::new(folder.path())).err().unwrap().to_string();
        assert!(error.starts_with(database.to_str().unwrap()) && error.contains(cause), "{error}");
        assert!(backup(folder.path(), &folder.path().join("copy")).is_err());
        assert!(contents(folder.path()) == before, "{error}");
    }
    let under_a_file = site.config.data.join("games.sqlite").join("data");
    let error = Server::start(&Config::new(&under_a_file)).err().unwrap().to_string();
    assert!(error.starts_with(&format!("cannot write to {}", under_a_file.display())), "{error}");
}

#[test]
fn a_read_only_database_is_left_untouched() {
    let mut site = Site::new();
    site.stop();
    let database = site.config.data.join("games.sqlite");
    let mut permissions = fs::metadata(&database).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&database, permissions).unwrap();
    let before = contents(&site.config.data);
    assert!(Server::start(&site.config).unwrap_err().to_string().ends_with("it is read-only"));
    assert!(contents(&site.config.data) == before);
}

#[test]
fn a_second_server_on_one_folder_is_told_of_the_first() {
    let site = Site::new();
    let error = Server::start(&site.config).err().unwrap().to_string();
    assert!(error.starts_with("another server is using") && error.ends_with(&site.url()), "{error}");
    site.visitor().create(json!({}));
}

#[test]
fn a_server_that_has_stopped_leaves_no_address() {
    let mut site = Site::new();
    site.stop();
    assert!(!site.config.data.join("server.url").exists());
}

#[test]
fn a_backup_made_while_serving_restores() {
    let site = Site::new();
    let seats = site.friends(json!({}));
    let saved = play_out(&seats, &MATE[..4]);
    let file = site.folder.path().join("backup.sqlite");
    assert_eq!(backup(&site.config.data, &file).unwrap(), 1);
    assert!(backup(&site.config.data, &file).unwrap_err().to_string().ends_with("it exists already"));
    assert!(backup(site.folder.path(), &file).unwrap_err().to_string().starts_with("there is no database"));
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&fs::metadata(&file).unwrap()) & 0o077, 0);
    seats[0].act("resign").json(200);

    let restored = Site::with(|config| {
        fs::create_dir(&config.data).unwrap();
        fs::copy(&file, config.data.join("games.sqlite")).unwrap();
    });
    let white = seats[0].at(&restored.url());
    assert_eq!(white.game(), saved);
    assert_eq!(white.play(4, MATE[4]).json(200)["result"], "1-0");
}
