//! Every route that can change something, tried by those who have no right to.

use std::collections::BTreeSet;

use avalanche_study::raw::puzzle::shipped;
use serde_json::{Value, json};

use crate::{
    client::{Member, PASSWORD},
    support::{MATE, Site, eventually, play_out},
};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Reach {
    /// It names something of Ada's, or needs her password. Nobody else changes anything by it.
    Hers,
    /// It needs a secret that none of them has, or the server's own computer.
    Secret,
    /// It acts on the caller's own account, so it needs one.
    Own,
    /// Anyone may use it, for themselves.
    Open,
}

/// These take a body, and store nothing.
const READING: &str = "/internal/read-turn /internal/position /internal/games/{id}/hint /internal/study/";

/// Each as a method and a pattern, from the router's own source.
fn changing_routes() -> BTreeSet<String> {
    let source: String = include_str!("../../src/http/routes.rs").split_whitespace().collect();
    let routes = source.split(".route(\"").skip(1).filter_map(|route| route.split_once('"'));
    let routes = routes.filter(|(path, _)| !READING.split(' ').any(|reading| path.starts_with(reading)));
    let with_methods = routes.flat_map(|(path, handlers)| {
        let methods = ["post", "put", "delete", "patch"].into_iter();
        let is_taken =
            |method: &&str| [',', '.'].iter().any(|before| handlers.contains(&format!("{before}{method}(")));
        methods.filter(is_taken).map(|method| format!("{} {path}", method.to_uppercase())).collect::<Vec<_>>()
    });
    with_methods.collect()
}

/// Each route with its reach, the values for its path and a body. Ada can do hers in this order.
fn attempts(site: &Site, ada: &Member, ben: &Member) -> Vec<(Reach, &'static str, String, Value)> {
    use Reach::*;
    let game = |turns: usize, offer: bool| {
        let seats = ada.against(ben, json!({}));
        play_out(&seats, &MATE[..turns]);
        let offer = offer.then(|| seats[1].act("offers/draw").json(200)["offer_ids"]["draw"].to_string());
        format!("{} draw {}", seats[0].id, offer.unwrap_or_default())
    };
    let id = |value: Value| value["id"].as_str().map_or_else(|| value["id"].to_string(), String::from);
    let record = id(ada.send("POST", "/internal/my-games", json!({"pgn": "1. e4/f6 *"})).json(201));
    let session = id(ada.get("/internal/account/sessions")[0].clone());
    let invitation = site.visitor().create(json!({})).id;
    let event = |regulations: Value| ada.organise(regulations, &[ada, ben]);
    let open = || event(json!({})).id().to_owned();
    let [to_rule, to_leave] =
        [(); 2].map(|()| event(json!({}))).map(|event| (event.start(), event.id().to_owned()).1);
    let private = ben.organise(json!({"open": false, "invited": ["Ada"]}), &[]).id().to_owned();
    let (none, plain) = (String::new, || json!({}));
    let (password, new) = ("Ada's own horse", json!({"name": "Newcomer", "password": PASSWORD}));
    vec![
        (Hers, "POST /api/games/{id}/turns", game(0, false), json!({"ply": 0, "turn": MATE[0]})),
        (Hers, "POST /api/games/{id}/resign", game(2, false), plain()),
        (Hers, "POST /api/games/{id}/abort", game(0, false), plain()),
        (Hers, "PUT /api/games/{id}/offers/{offer}", game(2, false), json!({"revision": 2})),
        (Hers, "POST /api/games/{id}/offers/{offer}", game(2, true), plain()),
        (Hers, "DELETE /api/games/{id}/offers/{offer}", game(2, true), plain()),
        (Hers, "POST /api/games/{id}/offers/{offer}/{offer_id}", game(2, true), plain()),
        (Hers, "DELETE /api/games/{id}/offers/{offer}/{offer_id}", game(2, true), plain()),
        (Hers, "POST /api/games/{id}/messages", game(0, false), json!({"text": "Hello"})),
        (Hers, "POST /internal/games/{id}/claim", game(0, false), plain()),
        (
            Hers,
            "PUT /internal/games/{id}/conditionals",
            game(1, false),
            json!({"revision": 1, "lines": [MATE[1..3]]}),
        ),
        (Hers, "PUT /internal/my-games/{id}/tags", game(0, false), json!({"tags": [["Event", "Cup"]]})),
        (Hers, "PUT /internal/my-games/{id}", record.clone(), json!({"pgn": "1. d4/f6 *"})),
        (Hers, "PUT /internal/my-games/{id}/publication", record.clone(), plain()),
        (Hers, "DELETE /internal/my-games/{id}/publication", record.clone(), plain()),
        (Hers, "PUT /api/tournaments/{id}", open(), json!({"name": "Shield"})),
        (Hers, "DELETE /api/tournaments/{id}", open(), plain()),
        (Hers, "POST /api/tournaments/{id}/start", open(), plain()),
        (Hers, "POST /api/tournaments/{id}/rulings", to_rule, json!({"player": "Ben", "reason": "Rude"})),
        (Hers, "POST /api/tournaments/{id}/withdraw", to_leave, plain()),
        (Hers, "POST /api/tournaments/{id}/join", private, plain()),
        (Own, "POST /api/tournaments", none(), json!({"name": "Cup"})),
        (Hers, "DELETE /internal/my-games/{id}", record, plain()),
        (Hers, "POST /api/challenges/{id}/accept", ben.challenge(json!({"to": "Ada"})), plain()),
        (Hers, "DELETE /api/challenges/{id}", ada.challenge(plain()), plain()),
        (Hers, "DELETE /internal/account/sessions/{id}", session, plain()),
        (Hers, "PUT /internal/account/email", none(), json!({"password": password})),
        (
            Hers,
            "PUT /internal/account/password",
            none(),
            json!({"password": password, "new_password": password}),
        ),
        (Hers, "POST /internal/account/deletion", none(), json!({"password": password})),
        (Secret, "POST /internal/host", none(), json!({"order": "close-account", "name": "Ada"})),
        (Secret, "POST /internal/endings", none(), plain()),
        (Secret, "POST /stop-mail/{key}", "a-guess".into(), plain()),
        (Secret, "POST /internal/confirmation", none(), json!({"token": "a guess"})),
        (Secret, "PUT /internal/reset", none(), json!({"token": "a guess", "new_password": PASSWORD})),
        (Secret, "POST /api/sessions", none(), json!({"name": "Ada", "password": PASSWORD})),
        (Own, "POST /api/challenges", none(), plain()),
        (Own, "PUT /internal/account/vacation", none(), json!({"days": 3})),
        (Own, "PUT /internal/account/mail", none(), json!({"on": true})),
        (
            Own,
            "PUT /internal/account/push",
            none(),
            json!({"endpoint": "", "keys": {"p256dh": "", "auth": ""}}),
        ),
        (Own, "DELETE /internal/account/push", none(), plain()),
        (Own, "PUT /internal/players/{name}/block", "Ben".into(), plain()),
        (Own, "DELETE /internal/players/{name}/block", "Ben".into(), plain()),
        (Own, "POST /internal/players/{name}/reports", "Ben".into(), json!({"text": "Rude"})),
        (Open, "POST /api/games", none(), plain()),
        (Open, "POST /api/games/{id}/join", invitation, plain()),
        (Open, "POST /api/accounts", none(), new),
        (Open, "POST /internal/reset", none(), json!({"who": "Ada"})),
        (Open, "POST /internal/my-games", none(), json!({"pgn": "1. e4/f6 *"})),
        (Open, "POST /internal/my-games/import", none(), plain()),
        (Open, "POST /internal/puzzle-results", none(), json!({"results": []})),
        (
            Open,
            "POST /internal/puzzles/{id}/{ask}",
            format!("{} solution", shipped()[0].id),
            json!({"turns": []}),
        ),
        (Own, "DELETE /api/sessions", none(), plain()),
    ]
}

#[test]
fn nobody_another_account_and_an_ended_session_change_nothing_of_a_players() {
    let site = Site::with(|config| config.public_url = Some("http://chess.example".parse().unwrap()));
    let [ada, ben, other] = site.members(["Ada", "Ben", "Other"]);
    ada.change(
        "PUT",
        "/internal/account/password",
        json!({"password": PASSWORD, "new_password": "Ada's own horse"}),
    );
    let sign_in = || {
        site.visitor().try_sign_in("Ada", "Ada's own horse").json(200)["token"].as_str().unwrap().to_owned()
    };
    let ended = Member { token: sign_in(), client: site.visitor(), ..ada.clone() };
    ended.send("DELETE", "/api/sessions", json!({})).json(200);
    sign_in();
    let attempts = attempts(&site, &ada, &ben);
    assert_eq!(
        attempts.iter().map(|attempt| attempt.1.into()).collect::<BTreeSet<String>>(),
        changing_routes()
    );
    eventually(|| site.count("outbox, server WHERE due <= uptime") == 0);

    let send = |route: &str, values: &str, body: &Value, headers: &[(&str, &str)]| {
        let ((method, pattern), mut values) = (route.split_once(' ').unwrap(), values.split(' '));
        let path: Vec<_> = pattern
            .split('/')
            .map(|part| if part.starts_with('{') { values.next().unwrap() } else { part })
            .collect();
        site.visitor().send(method, &path.join("/"), headers, body.to_string().as_bytes())
    };
    let [borne, ended_borne, hers] = [&other, &ended, &ada].map(|member| format!("Bearer {}", member.token));
    let ended_cookie = format!("avalanche_session={}", ended.token);
    let strangers = [
        ("nobody", vec![]),
        ("an ended session", vec![("authorization", ended_borne.as_str())]),
        ("its cookie", vec![("authorization", "Bearer cookie"), ("cookie", &ended_cookie)]),
        ("another account", vec![("authorization", &borne)]),
    ];
    let export = ada.get("/internal/account/export");
    for (reach, route, values, body) in &attempts {
        for (who, headers) in &strangers {
            let before = site.contents();
            let reply = send(route, values, body, headers);
            let is_their_own = matches!((reach, *who), (Reach::Own, "another account"))
                || *reach == Reach::Open && *who != "an ended session";
            if !is_their_own {
                assert!([401, 403, 404].contains(&reply.status), "{route} as {who}: {}", reply.status);
                assert!(site.contents() == before, "{route} as {who}");
            }
        }
        assert_eq!(ada.get("/internal/account/export"), export, "{route}");
    }
    // So it was who asked that was refused, and not what.
    for (_, route, values, body) in attempts.iter().filter(|attempt| attempt.0 == Reach::Hers) {
        let reply = send(route, values, body, &[("authorization", &hers)]);
        assert!(reply.status < 300, "{route}: {}", reply.text());
    }
}
