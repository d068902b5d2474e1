//! Mail, through a real SMTP server on loopback. It is one of the page's npm packages, which `scripts/test` installs.

use std::{
    io::{BufRead, BufReader},
    net::TcpListener,
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
};

use avalanche_server::{
    Mail,
    raw::{Order, give_order},
};
use serde_json::{Value, json};

use crate::{
    client::{Member, PASSWORD},
    support::{MATE, Site, eventually, play_out},
};

const BASE: &str = "https://club.example.org";

/// It is killed when dropped.
struct Smtp {
    child: Child,
    port: u16,
    lines: Receiver<String>,
}

impl Smtp {
    fn start(port: u16) -> Smtp {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../web/page/tests/support/smtp-server.js");
        let mut command = Command::new("node");
        let mut child = command
            .args([script, &port.to_string()])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (output, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
        thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        let port = lines.recv().expect("run `npm ci` in crates/web/page").parse().unwrap();
        Smtp { child, port, lines }
    }

    fn site(&self) -> Site {
        Site::with(|config| {
            let url = format!("smtp://club:secret@127.0.0.1:{}", self.port);
            config.mail = Some(Mail::new(&url, "Club <club@example.org>").unwrap());
            config.public_url = BASE.parse().ok();
        })
    }

    /// Every mail has the link that stops them.
    #[track_caller]
    fn next(&self, subject: &str) -> Value {
        let mail: Value =
            serde_json::from_str(&self.lines.recv_timeout(Duration::from_secs(90)).unwrap()).unwrap();
        assert_eq!(mail["subject"], format!("Avalanche chess: {subject}"), "{mail:#}");
        assert_eq!(
            mail["headers"]["list-unsubscribe"],
            format!("<{BASE}/stop-mail/{}>", after(&mail, "/stop-mail/"))
        );
        mail
    }

    /// Once all that is due has left.
    #[track_caller]
    fn assert_nothing_more(&self, site: &Site) {
        eventually(|| site.count("outbox, server WHERE due <= uptime OR channel IS NOT NULL") == 0);
        assert_eq!(self.lines.recv_timeout(Duration::from_millis(100)).ok(), None);
    }

    fn confirm(&self, member: &Member, email: &str) {
        member.change("PUT", "/internal/account/email", json!({"password": PASSWORD, "email": email}));
        let token = after(&self.next("Confirm your address"), "/account/confirm#");
        assert_eq!(member.client.post("/internal/confirmation", json!({"token": token})).status, 204);
    }
}

impl Drop for Smtp {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The rest of the link that begins with this path.
fn after(mail: &Value, path: &str) -> String {
    let text = mail["text"].as_str().unwrap();
    text.split_once(&format!("{BASE}{path}")).expect(text).1.lines().next().unwrap().trim().into()
}

#[test]
fn a_challenge_a_turn_and_a_near_deadline_are_each_mailed_once_until_the_link_stops_them() {
    let smtp = Smtp::start(0);
    let mut site = smtp.site();
    let [ada, zoe] = site.members(["Ada", "Zoë"]);
    smtp.confirm(&ada, "ada@example.org");

    zoe.challenge(json!({"to": "Ada", "clock": {"initial": 300}}));
    let challenge = zoe.challenge(json!({"to": "Ada", "rated": true, "clock": {"days": 2}}));
    let mail = smtp.next("Zoë challenges you");
    assert!(mail["text"].as_str().unwrap().starts_with("A rated game at 2 days a turn."), "{mail}");
    assert_eq!(mail["to"], json!(["ada@example.org"]));

    let id = ada.accept(&challenge).json(200)["game"].as_str().unwrap().to_owned();
    let seats = [zoe.seat(&id), ada.seat(&id)];
    play_out(&seats, &MATE[..1]);
    assert_eq!(after(&smtp.next("Your turn against Zoë"), "/game/"), id);
    seats[0].act("offers/draw").json(200);
    smtp.assert_nothing_more(&site);
    site.pass_hours(37);
    let stop = format!("/stop-mail/{}", after(&smtp.next("12 hours left against Zoë"), "/stop-mail/"));
    smtp.assert_nothing_more(&site);
    [3, 0]
        .into_iter()
        .for_each(|days| ada.change("PUT", "/internal/account/vacation", json!({"days": days})));
    site.pass_hours(1);
    smtp.assert_nothing_more(&site);

    site.visitor().get(&stop);
    assert_eq!(ada.get("/internal/account")["account"]["mail"], true);
    assert_eq!(site.visitor().send("POST", &stop, &[], b"List-Unsubscribe=One-Click").status, 204);
    play_out(&seats, &MATE[..3]);
    smtp.assert_nothing_more(&site);
}

#[test]
fn a_player_at_the_board_is_reminded_only_if_they_leave_it_unplayed() {
    let smtp = Smtp::start(0);
    let mut site = smtp.site();
    let [ada, ben] = site.members(["Ada", "Ben"]);
    smtp.confirm(&ada, "ada@example.org");
    let seats = ben.against(&ada, json!({}));
    let mut socket = ada.client.page_socket(&seats[0].id);
    socket.next("presence");
    play_out(&seats, &MATE[..3]);
    smtp.assert_nothing_more(&site);
    drop(socket);
    site.pass_hours(1);
    assert!(smtp.next("Your turn against Ben")["text"].as_str().unwrap().starts_with("Ben played Nc3/g5."));
    seats[0].act("resign").json(200);
    smtp.next("Your game against Ben is over");
    smtp.assert_nothing_more(&site);
}

#[test]
fn a_mail_server_that_is_down_or_silent_delays_no_turn_and_loses_nothing() {
    let smtp = Smtp::start(0);
    let (mut site, port) = (smtp.site(), smtp.port);
    let [ada, ben] = site.members(["Ada", "Ben"]);
    smtp.confirm(&ada, "ada@example.org");
    smtp.assert_nothing_more(&site);
    drop(smtp);

    // The turns are answered while it holds a connection and says nothing.
    let silent = TcpListener::bind(("127.0.0.1", port)).unwrap();
    assert_eq!(site.visitor().post("/internal/reset", json!({"who": "ADA@example.org"})).status, 204);
    let held = silent.accept().unwrap();
    play_out(&ben.against(&ada, json!({})), &MATE[..3]);
    assert_eq!(site.count("outbox WHERE attempts > 0"), 0);
    drop((silent, held));
    eventually(|| site.count("outbox WHERE attempts > 0") == 2);
    site.restart_after(
        "UPDATE outbox SET due = (SELECT uptime FROM server) + 500 + 1500 * (kind = 'turn'), attempts = 0",
    );

    site.stop();
    let smtp = Smtp::start(port);
    site.restart();
    let token = after(&smtp.next("Reset your password"), "/account/reset#");
    assert!(smtp.next("Your turn against Ben")["text"].as_str().unwrap().contains("Nc3/g5"));
    smtp.assert_nothing_more(&site);
    site.visitor().put("/internal/reset", json!({"token": token, "new_password": "another horse"})).json(200);
}

#[test]
fn a_reset_link_works_once_and_for_an_hour_and_no_answer_tells_who_is_known() {
    let smtp = Smtp::start(0);
    let site = smtp.site();
    let [ada, ben] = site.members(["Ada", "Ben"]);
    smtp.confirm(&ada, "ada@example.org");
    ben.change("PUT", "/internal/account/email", json!({"password": PASSWORD, "email": "ada@example.org"}));
    let unwanted = smtp.next("Confirm your address");

    let ask = |who: &str| {
        let reply = site.visitor().send(
            "POST",
            "/internal/reset",
            &[("host", "localhost")],
            json!({"who": who}).to_string().as_bytes(),
        );
        (reply.status, reply.bytes)
    };
    let reset = |token: &str, password: &str| {
        site.visitor().put("/internal/reset", json!({"token": token, "new_password": password}))
    };
    assert_eq!(["nobody@example.org", "Ben", "ada@example.org"].map(ask), [const { (204, Vec::new()) }; 3]);
    let expired = after(&smtp.next("Reset your password"), "/account/reset#");
    smtp.assert_nothing_more(&site);
    site.database().execute("UPDATE links SET expires = expires - 3600000 WHERE kind = 'reset'", []).unwrap();
    reset(&expired, "another horse").refused(404, "expired");
    reset(&after(&unwanted, "/account/confirm#"), "another horse").refused(404, "expired");

    ask("ada");
    let token = after(&smtp.next("Reset your password"), "/account/reset#");
    assert!(!site.contents().contains(&token));
    reset(&token, "short").refused(400, "characters");
    assert_eq!(reset(&token, "another horse").json(200), "Ada");
    reset(&token, "a third horse").refused(404, "has been used");
    assert_eq!(
        (
            ada.send("GET", "/api/challenges", json!({})).status,
            site.visitor().try_sign_in("Ada", "another horse").status
        ),
        (401, 200)
    );

    assert_eq!(["Vic", "VIC", " vic", "Ｖic", "Vｉc"].map(|who| ask(who).0), [204, 204, 204, 204, 429]);
    site.visitor().post(&format!("/stop-mail/{}", after(&unwanted, "/stop-mail/")), json!({}));
    assert_eq!(ben.get("/internal/account")["account"]["email"], Value::Null);
    for email in [
        "ben",
        "ben@example",
        "ben@example.org\r\nBcc: cy@example.org",
        "Ben <ben@example.org>",
        "ben@[127.0.0.1]",
    ] {
        ben.send("PUT", "/internal/account/email", json!({"password": PASSWORD, "email": email}))
            .refused(400, "not an e-mail");
    }
}

#[test]
fn with_no_mail_server_it_says_so_and_keeps_nothing() {
    let site = Site::new();
    let [ada, ben] = site.members(["Ada", "Ben"]);
    ada.send("PUT", "/internal/account/email", json!({"password": PASSWORD, "email": "a@example.org"}))
        .refused(409, "no mail");
    site.visitor().post("/internal/reset", json!({"who": "Ada"})).refused(409, "no mail");
    play_out(&ada.against(&ben, json!({})), &MATE);
    eventually(|| site.count("outbox") == 0);
}

#[test]
fn an_order_with_the_server_stopped_loses_no_mail() {
    let smtp = Smtp::start(0);
    let mut site = smtp.site();
    let [ada, ben] = site.members(["Ada", "Ben"]);
    smtp.confirm(&ada, "ada@example.org");
    ben.against(&ada, json!({}));
    smtp.assert_nothing_more(&site);
    site.stop();
    give_order(&site.config.data, &Order::CloseAccount { name: "Ben".into() }).unwrap();
    site.restart();
    smtp.next("Your game against Ben is over");
}
