use serde_json::{Value, json};

use crate::{
    client::{Member, Reply, Seat},
    support::{MATE, Site, eventually, play_out},
};

fn set_conditionals(seat: &Seat, lines: Value) -> Reply {
    let body = json!({"revision": seat.game()["revision"], "lines": lines});
    seat.try_send("PUT", &format!("/internal/games/{}/conditionals", seat.id), &body).unwrap()
}

fn hours_left(member: &Member) -> u64 {
    member.get("/internal/my-games")["games"][0]["time_left"].as_u64().unwrap().div_ceil(3_600_000)
}

#[test]
fn conditional_turns_are_hidden_outlast_a_restart_and_are_played_at_once() {
    let mut site = Site::new();
    let [white, black] = site.friends(json!({"clock": {"days": 3}}));
    set_conditionals(&white, json!([MATE[..2]])).refused(409, "your turn");
    white.play(0, MATE[0]).json(200);
    let seen = || {
        let mut list = black.client.get("/internal/my-games").json(200);
        list["games"][0]["time_left"].take();
        (list, black.game()["revision"].clone(), black.internal("GET", "conditionals").json(200))
    };
    let before = seen();
    let set = set_conditionals(&white, json!([MATE[1..], ["h6/h3", "a3/a6"]])).json(200);
    assert_eq!(set["lines"][0][3]["written"], MATE[4]);
    assert_eq!(seen(), before);

    site.restart_after("");
    black.act("offers/draw").json(200);
    let game = black.play(1, MATE[1]).json(200);
    assert_eq!((game["turns"].as_array().unwrap().len(), &game["offers"]["draw"]), (3, &json!("black")));
    assert_eq!(black.play(1, MATE[1]).json(200)["revision"], game["revision"]);
    assert_eq!(white.internal("GET", "conditionals").json(200)["lines"].as_array().unwrap().len(), 1);
    assert_eq!(black.play(3, MATE[3]).json(200)["reason"], "checkmate");
}

#[test]
fn conditional_turns_lapse_at_another_turn_or_a_takeback_and_bad_ones_are_refused() {
    let site = Site::new();
    let [white, black] = site.friends(json!({}));
    white.play(0, MATE[0]).json(200);
    set_conditionals(&white, json!([[MATE[1]]])).refused(400, "line 1 must end with a turn of yours");
    set_conditionals(&white, json!([MATE[1..3], [MATE[1], "Ke5/h6"]]))
        .refused(400, "line 2 cannot be played");
    set_conditionals(&white, json!([MATE[1..3], [MATE[1], "Nf3/h6"]])).refused(400, "different replies");
    set_conditionals(&white, json!(vec![&MATE[1..3]; 31])).refused(400, "at most 30 lines");
    for lapse in ["takeback", "turn"] {
        set_conditionals(&white, json!([MATE[1..3]])).json(200);
        if lapse == "takeback" {
            [&white, &black].iter().for_each(|seat| drop(seat.act("offers/takeback").json(200)));
            assert_eq!(black.internal("GET", "conditionals").json(200)["lines"], json!([]));
            white.play(0, MATE[0]).json(200);
        } else {
            assert_eq!(black.play(1, "h6/h3").json(200)["side"], "white");
        }
        assert_eq!(site.count("games WHERE conditionals IS NOT NULL"), 0);
    }
    let live = site.friends(json!({"clock": {"initial": 600}}));
    set_conditionals(&live[1], json!([MATE[..2]])).refused(409, "by days");
}

#[test]
fn a_vacation_stops_a_players_days_and_no_live_clock_and_its_days_are_counted() {
    let mut site = Site::new();
    let [ada, ben] = site.members(["Ada", "Ben"]);
    let vacation = |days: u32| ada.send("PUT", "/internal/account/vacation", json!({"days": days}));
    let seats = ada.against(&ben, json!({"clock": {"days": 2}}));
    site.pass_hours(10);
    assert_eq!(hours_left(&ada), 38);
    vacation(41).refused(409, "are 40");
    assert_eq!([vacation(10).status, vacation(1).status], [204, 409]);
    assert_eq!((hours_left(&ben), &seats[1].game()["clock"]["running"]), (240 + 38, &Value::Null));

    site.pass_hours(100);
    play_out(&seats, &MATE[..2]);
    assert_eq!(hours_left(&ada), 140 + 48);
    assert_eq!(vacation(0).status, 204);
    assert_eq!((hours_left(&ada), &seats[1].game()["players"]["white"]["vacation_ms"]), (48, &Value::Null));
    assert_eq!(ada.get("/internal/account")["account"]["vacation_days_left"], 35);

    assert_eq!(vacation(5).status, 204);
    let live = ada.against(&ben, json!({"clock": {"initial": 1}}));
    assert_eq!(live[0].game_when(|game| game["status"] == "over")["result"], "0-1");
    site.pass_hours(5 * 24 + 48);
    assert_eq!(seats[0].game_when(|game| game["status"] == "over")["result"], "0-1");
}

#[test]
fn a_vacation_reaches_a_game_however_it_came_to_the_account() {
    let site = Site::new();
    let [ada, ben] = site.members(["Ada", "Ben"]);
    let terms = json!({"color": "black", "clock": {"days": 1}});
    let over = ada.against(&ben, terms.clone());
    over[0].act("resign").json(200);
    let invitation =
        ada.client.seat(&ada.send("POST", "/api/games", json!({"clock": {"days": 1}})).json(201));
    // These keep both games in memory, as they were before the vacation.
    let _sockets = [&over[0], &invitation].map(|seat| ada.client.page_socket(&seat.id));
    let by_link = site.friends(json!({"clock": {"days": 1}}));
    Seat { client: ada.client.clone(), ..by_link[0].clone() }.internal("POST", "claim").json(200);
    ada.change("PUT", "/internal/account/vacation", json!({"days": 10}));

    over.iter().for_each(|seat| drop(seat.act("offers/rematch").json(200)));
    play_out(&[invitation.clone(), site.visitor().join(&invitation.id)], &MATE[..2]);
    play_out(&by_link, &MATE[..2]);
    let left = |game: &Value| game["time_left"].as_u64().map(|left| left.div_ceil(86_400_000));
    let games = ada.get("/internal/my-games")["games"]
        .as_array()
        .unwrap()
        .iter()
        .filter_map(left)
        .collect::<Vec<_>>();
    assert_eq!(games, [11; 3]);
}

#[test]
fn ending_a_vacation_brings_its_reminders_forward_and_ending_none_gains_no_time() {
    let mut site = Site::new();
    let [ada, ben] = site.members(["Ada", "Ben"]);
    let vacation = |days: u32| ada.change("PUT", "/internal/account/vacation", json!({"days": days}));
    vacation(30);
    let seats = ada.against(&ben, json!({}));
    assert_eq!(site.count("outbox WHERE kind = 'turn'"), 1);
    vacation(0);
    eventually(|| site.count("outbox WHERE kind = 'turn'") == 0);
    site.pass_hours(100);
    let revision = seats[0].game()["revision"].clone();
    vacation(0);
    assert_eq!((hours_left(&ada), &seats[0].game()["revision"]), (7 * 24 - 100, &revision));
}
