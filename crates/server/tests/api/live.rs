use std::{io, thread, time::Duration};

use serde_json::json;
use tungstenite::{
    Message,
    protocol::{CloseFrame, frame::coding::CloseCode},
};

use crate::support::{MATE, Site, play_out};

#[test]
fn a_page_follows_a_game_and_is_sent_only_new_frames() {
    let site = Site::new();
    let white = site.visitor().create(json!({}));
    let guest = site.visitor();
    guest.create(json!({}));
    let mut page = guest.page_socket(&white.id);
    let screen = page.next("screen");
    assert_eq!((&screen["seat"], &screen["allowed"]), (&json!(null), &json!(["join"])));

    let black = guest.join(&white.id);
    assert_eq!(page.next("screen")["seat"], json!({"colors": ["black"], "token": black.token}));
    white.play(0, "e4/f6").json(200);
    let screen = page.next("screen");
    assert_eq!((&screen["keep"], &screen["frames"][0]["played"]["written"]), (&json!(1), &json!("e4/f6")));
    assert_eq!(screen["allowed"], json!(["turn", "resign", "abort", "draw", "message"]));
    assert_eq!(screen["engine_off"], true);

    white.act("offers/takeback").json(200);
    black.act("offers/takeback").json(200);
    white.play(0, "d4/h6").json(200);
    let screen = page.next_when("screen", |screen| screen["game"]["turns"][0] == "d2d4,h7h6");
    assert_eq!((&screen["keep"], &screen["frames"][0]["played"]["written"]), (&json!(1), &json!("d4/h6")));

    let again = guest.page_socket(&white.id).next("screen");
    assert_eq!((&again["keep"], again["frames"].as_array().unwrap().len()), (&json!(0), 2));
}

#[test]
fn presence_is_for_all_and_messages_for_players() {
    let site = Site::new();
    let [white, black] = site.friends(json!({}));
    white.send("POST", "messages", json!({"text": "psst"})).json(200);
    let path = format!("/api/games/{}/live", white.id);
    assert_eq!(site.visitor().socket(&path, &[("authorization", "Bearer nobody")]).err(), Some(403));
    let mut spectator = site.visitor().socket(&path, &[]).unwrap();
    let mut bot =
        site.visitor().socket(&path, &[("authorization", &format!("Bearer {}", black.token))]).unwrap();
    assert_eq!(
        bot.next("presence"),
        json!({"type": "presence", "white": false, "black": true, "spectators": 1})
    );
    assert_eq!(bot.next("messages")["messages"][0]["text"], "psst");

    let page = white.client.page_socket(&white.id);
    assert_eq!(bot.next("presence")["white"], true);
    drop(page);
    assert_eq!(bot.next("presence")["white"], false);

    white.act("resign").json(200);
    let seen = std::iter::repeat_with(|| spectator.0.read().unwrap().to_string());
    assert!(seen.take_while(|event| !event.contains("resignation")).all(|event| !event.contains("psst")));
}

#[test]
fn only_the_pages_socket_answers_a_ping_in_text_and_a_flood_is_dropped() {
    let site = Site::new();
    let seat = site.visitor().create(json!({}));
    for (prefix, pings) in [("internal", 100), ("api", 0)] {
        let mut socket = seat.client.socket(&format!("/{prefix}/games/{}/live", seat.id), &[]).unwrap();
        (0..=100).for_each(|_| socket.0.send("ping".into()).unwrap());
        let heard =
            std::iter::repeat_with(|| socket.0.read().unwrap()).take_while(|message| !message.is_close());
        assert_eq!(heard.filter(|message| message.to_string() == r#"{"type":"ping"}"#).count(), pings);
    }
}

#[test]
fn a_socket_that_is_never_read_delays_nobody() {
    let mut site = Site::new();
    let seats = site.friends_with_a_message(10);
    let mut stalled = seats[0].client.page_socket(&seats[0].id);
    stalled.next("presence");

    let mut spectator = site.visitor().page_socket(&seats[0].id);
    play_out(&seats, &MATE);
    spectator.next_when("screen", |screen| screen["game"]["result"] == "1-0");
    // It has missed nothing, and was spared the steps between.
    assert_eq!(stalled.next("screen")["frames"].as_array().unwrap().len(), MATE.len());
}

#[test]
fn an_address_that_reads_nothing_loses_its_oldest_socket_and_request() {
    let mut site = Site::new();
    // Two copies are within an address's share, and three are not.
    let [white, _] = site.friends_with_a_message(48);
    let mut oldest = white.client.page_socket(&white.id);
    oldest.next("presence");
    oldest.0.get_ref().peek(&mut [0]).unwrap();
    let ask = || {
        let head = format!("Host: localhost\r\nAuthorization: Bearer {}\r\nConnection: close", white.token);
        let connection =
            site.begin(&format!("GET /api/games/{}/messages HTTP/1.1\r\n{head}\r\n\r\n", white.id));
        connection.peek(&mut [0]).unwrap();
        connection
    };
    let is_whole = [(); 3]
        .map(|()| ask())
        .map(|mut unread| io::copy(&mut unread, &mut io::sink()).is_ok_and(|bytes| bytes > 48_000_000));
    assert_eq!(is_whole, [false, true, true]);
    assert!(std::iter::from_fn(|| oldest.0.read().ok()).all(|message| message.len() < 1000));
}

#[test]
fn sockets_are_told_of_a_deletion_and_of_a_stop() {
    let mut site = Site::new();
    let visitor = site.visitor();
    let [gone, kept] = [(); 2].map(|()| visitor.create(json!({"opponent": "self"})).id);
    let [mut of_gone, mut of_kept] = [&gone, &kept].map(|id| visitor.page_socket(id));
    assert_eq!(visitor.delete(&format!("/internal/my-games/{gone}")).status, 204);
    of_gone.next("deleted");
    assert_eq!(visitor.socket(&format!("/api/games/{gone}/live"), &[]).err(), Some(404));

    site.stop();
    let last = std::iter::repeat_with(|| of_kept.0.read().unwrap()).find(Message::is_close);
    assert!(matches!(last, Some(Message::Close(Some(frame))) if frame.code == CloseCode::Restart));
}

#[test]
fn a_clients_close_is_answered() {
    let site = Site::new();
    let seat = site.visitor().create(json!({}));
    let mut socket = seat.client.page_socket(&seat.id).0;
    socket.close(Some(CloseFrame { code: CloseCode::Away, reason: "".into() })).unwrap();
    let last = std::iter::repeat_with(|| socket.read().unwrap()).find(Message::is_close);
    assert!(matches!(last, Some(Message::Close(Some(frame))) if frame.code == CloseCode::Away));
}

#[test]
fn a_flag_falls_with_nobody_connected() {
    let site = Site::new();
    let seats = site.friends(json!({"clock": {"initial": 1}}));
    assert_eq!(play_out(&seats, &MATE[..2])["clock"]["running"], "white");
    // The list is read from the database, and never opens the game.
    let is_over = |_| {
        thread::sleep(Duration::from_millis(100));
        seats[0].client.listed("?result=0-1") == [seats[0].id.clone()]
    };
    assert!((0..300).any(is_over));
    let game = seats[0].game();
    assert_eq!(game["ending"]["title"], "Black wins on time");
    assert_eq!(game["clock"]["remaining"], json!({"white": 0, "black": 1000}));
}
