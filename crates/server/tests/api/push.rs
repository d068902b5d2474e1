//! Push messages, to a stand-in on loopback for the browser's service. Node's own cryptography plays the browser.

use std::{
    collections::HashMap,
    io::{BufRead, BufReader, Read, Write},
    net::TcpListener,
    process::Command,
};

use data_encoding::BASE64URL_NOPAD as BASE64;
use serde_json::{Value, json};

use crate::support::{MATE, Site, eventually, play_out};

fn browser(arguments: &[&str]) -> Value {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/api/push-browser.mjs");
    let run = Command::new("node").arg(script).args(arguments).output().unwrap();
    serde_json::from_slice(&run.stdout).unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&run.stderr)))
}

/// Takes one request and answers it with this status. Gives its headers, with the first line as `""`, and its body.
fn receive(service: &TcpListener, status: u16) -> (HashMap<String, String>, Vec<u8>) {
    let stream = std::cell::OnceCell::new();
    eventually(|| service.accept().is_ok_and(|(accepted, _)| stream.set(accepted).is_ok()));
    let stream = stream.into_inner().unwrap();
    stream.set_nonblocking(false).unwrap();
    let mut reader = BufReader::new(&stream);
    let lines = reader.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty());
    let pair = |line: String| {
        line.split_once(": ")
            .map_or((String::new(), line.clone()), |(name, value)| (name.to_lowercase(), value.into()))
    };
    let headers: HashMap<String, String> = lines.map(pair).collect();
    let mut body = vec![0; headers["content-length"].parse().unwrap()];
    reader.read_exact(&mut body).unwrap();
    write!(&stream, "HTTP/1.1 {status} X\r\nContent-Length: 0\r\nConnection: close\r\n\r\n").unwrap();
    (headers, body)
}

#[test]
fn a_push_message_is_signed_and_only_its_browser_can_read_it() {
    let service = TcpListener::bind("127.0.0.1:0").unwrap();
    service.set_nonblocking(true).unwrap();
    let mut site = Site::with(|config| config.push_stand_in = service.local_addr().ok());
    let ([ada, ben], keys) = (site.members(["Ada", "Ben"]), browser(&["subscribe"]));
    let subscribe = |endpoint: &str, keys: &Value| {
        ada.send("PUT", "/internal/account/push", json!({"endpoint": endpoint, "keys": keys}))
    };
    subscribe("http://push.example.org/a", &keys).refused(400, "public https");
    subscribe("https://push.example.org/a", &json!({"p256dh": "AAAA", "auth": keys["auth"]}))
        .refused(400, "keys");
    assert_eq!(subscribe("https://push.example.org/a", &keys).status, 204);
    let server_key = ada.get("/internal/account")["push_key"].as_str().unwrap().to_owned();
    site.restart_after("");
    let read = |(headers, body): (HashMap<String, String>, Vec<u8>)| {
        assert_eq!([&headers[""], &headers["content-encoding"]], ["POST /a HTTP/1.1", "aes128gcm"]);
        let read = browser(&[
            "read",
            &keys.to_string(),
            &server_key,
            &headers["authorization"],
            &BASE64.encode(&body),
        ]);
        assert_eq!(read["claims"]["aud"], "https://push.example.org");
        (read["message"].clone(), headers["ttl"].clone())
    };

    let seats = ben.against(&ada, json!({"clock": {"days": 3}}));
    play_out(&seats, &MATE[..1]);
    receive(&service, 503);
    let (id, (message, _)) = (&seats[0].id, read(receive(&service, 201)));
    assert_eq!(
        message,
        json!({"title": "Your turn against Ben", "text": "Ben played e3/g6. You have 3 days for your turn.", "path": format!("/game/{id}"), "tag": id})
    );

    ada.against(&ben, json!({"clock": {"initial": 600}}));
    let (message, life) = read(receive(&service, 410));
    assert_eq!((&message["title"], life.as_str()), (&json!("Your game has begun"), "120"));
    eventually(|| {
        ada.get("/internal/account")["account"]["push"] == false
            && site.count("outbox WHERE channel = 'push'") == 0
    });
    assert!(service.accept().is_err());
}

#[test]
fn a_push_address_that_hangs_holds_up_no_other_player() {
    let service = TcpListener::bind("127.0.0.1:0").unwrap();
    let site = Site::with(|config| config.push_stand_in = service.local_addr().ok());
    let ([ada, ben, cy], keys) = (site.members(["Ada", "Ben", "Cy"]), browser(&["subscribe"]));
    for member in [&ada, &ben] {
        let endpoint = format!("https://push.example.org/{}", member.name);
        member.change("PUT", "/internal/account/push", json!({"endpoint": endpoint, "keys": keys}));
    }
    (0..20).for_each(|_| drop(cy.challenge(json!({"to": "Ada"}))));
    let _hanging = service.accept().unwrap();
    cy.challenge(json!({"to": "Ben"}));
    service.set_nonblocking(true).unwrap();
    let paths = std::iter::repeat_with(|| receive(&service, 201).0.remove("").unwrap());
    // On a slow machine the first of Ada's may have timed out.
    assert!(paths.take(2).any(|path| path.contains("/Ben")));
}
