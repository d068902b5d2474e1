use avalanche_server::raw::{Order, give_order};
use serde_json::{Value, json};

use crate::{
    client::Member,
    support::{MATE, Site, play_out},
};

fn rating(member: &Member) -> i64 {
    member.player()["rating"]["value"].as_i64().unwrap()
}

#[test]
fn a_rated_game_moves_both_ratings_and_more_when_black_wins() {
    let mut site = Site::new();
    let [ada, ben, cy, di] = site.members(["Ada", "Ben", "Cy", "Di"]);
    let seats = ada.against(&ben, json!({"rated": true}));
    let game = play_out(&seats, &MATE);
    cy.against(&di, json!({"rated": true}))[0].act("resign").json(200);
    // By Glicko-2 for two new players, with 65 points for White. With none it would be 162 each way.
    assert_eq!([&ada, &ben, &cy, &di].map(rating), [1643, 1357, 1317, 1683]);
    assert_eq!(
        [&game["players"]["white"]["rating"]["value"], &game["players"]["black"]["rating_change"]],
        [1500, -143]
    );

    let rematch = seats.each_ref().map(|seat| seat.act("offers/rematch").json(200))[1]["rematch"].clone();
    let rematch = ben.seat(rematch.as_str().unwrap());
    let next = rematch.game();
    assert_eq!([&next["rated"], &next["players"]["white"]["rating"]["value"]], [&json!(true), &json!(1357)]);
    assert!(next["first_turn_ms"].is_u64());
    rematch.act("abort").json(200);
    play_out(&ada.against(&ben, json!({})), &MATE);

    site.restart_after("");
    assert_eq!(seats[0].game()["players"], game["players"]);
    let pgn = ada.client.get(&format!("/api/games/{}/pgn", seats[0].id));
    assert!(pgn.text().contains("[WhiteElo \"1500\"]") && pgn.text().contains("[WhiteRatingDiff \"+143\"]"));
    let profile = ben.get("/internal/players/ada");
    assert_eq!(
        [&profile["player"]["rating"]["games"], &profile["player"]["wins"], &profile["history"][1][1]],
        [1, 1, 1643]
    );
    assert_eq!(
        [&profile["played"]["games"][0]["rated"], &profile["played"]["games"][1]["rated"]],
        [false, true]
    );
}

#[test]
fn a_fair_start_is_rated_with_no_advantage_for_white() {
    let site = Site::new();
    let [ada, ben] = site.members(["Ada", "Ben"]);
    let seats = ada.against(&ben, json!({"rated": true, "fair": true}));
    assert!(seats[0].game()["start_fen"].as_str().unwrap().ends_with(" 3"));
    seats[0].act("resign").json(200);
    assert_eq!([&ada, &ben].map(rating), [1338, 1662]);
    assert!(ada.client.get(&format!("/api/games/{}/pgn", seats[0].id)).text().contains("[Opening \"1. "));
}

#[test]
fn a_rated_game_has_no_takebacks_or_hints_and_is_never_deleted() {
    let site = Site::new();
    let [ada, ben] = site.members(["Ada", "Ben"]);
    let seats = ada.against(&ben, json!({"rated": true}));
    play_out(&seats, &MATE[..2]);
    seats[0].act("offers/takeback").refused(409, "no takebacks");
    seats[0].internal("POST", "hint").refused(409, "engine is off");
    seats[0].act("resign").json(200);
    ada.send("DELETE", &format!("/internal/my-games/{}", seats[0].id), json!({}))
        .refused(409, "cannot be deleted");
    for member in [ada, ben] {
        member.change("POST", "/internal/account/deletion", json!({"password": crate::client::PASSWORD}));
    }
    assert_eq!(seats[0].game()["result"], "0-1");
}

#[test]
fn a_rating_becomes_established_and_a_profile_pages_through_every_game() {
    let site = Site::new();
    let [ada, ben, cy, _] = site.members(["Ada", "Ben", "Cy", "Idle"]);
    // An even score is a poor one for her who always has White.
    for game in 0..20 {
        ada.against(&ben, json!({"rated": true}))[game % 2].act("resign").json(200);
    }
    cy.against(&ben, json!({"rated": true}))[1].act("resign").json(200);
    let board = site.visitor().get("/internal/leaderboard").json(200);
    let names =
        |part: &str| board[part].as_array().unwrap().iter().map(|one| one["name"].clone()).collect::<Value>();
    assert_eq!(
        ["established", "provisional", "bots"].map(names),
        [json!(["Ben", "Ada"]), json!(["Cy"]), json!([])]
    );

    let first = &ada.get("/internal/players/Ada")["played"];
    let rest = ada.get(&format!("/internal/players/Ada/games?before={}", first["next"]));
    assert_eq!(
        ([first, &rest].map(|page| page["games"].as_array().unwrap().len()), &rest["next"]),
        ([12, 8], &Value::Null)
    );
}

#[test]
fn the_host_undoes_a_cheats_results_and_no_others() {
    let site = Site::new();
    let [ada, ben, cy, cheat] = site.members(["Ada", "Ben", "Cy", "Cheat"]);
    let beat = |winner: &Member, loser: &Member| {
        winner.against(loser, json!({"rated": true}))[1].act("resign").json(200)
    };
    beat(&ada, &ben);
    let before = [&ada, &ben].map(rating);
    [&ada, &ada, &cy].into_iter().for_each(|victim| drop(beat(&cheat, victim)));

    for count in [3, 0] {
        let said = give_order(&site.config.data, &Order::UndoRatings { name: "cheat".into() }).unwrap();
        assert_eq!(said, [format!("Rated results of Cheat undone: {count}")]);
        assert_eq!([&ada, &ben].map(rating), before);
        assert_eq!([&ada.player()["wins"], &ada.player()["losses"]], [1, 0]);
        for new_again in [&cy, &cheat] {
            assert_eq!(
                new_again.player()["rating"],
                json!({"value": 1500, "deviation": 350, "games": 0, "provisional": true})
            );
        }
    }
}

#[test]
fn deleting_an_account_escapes_no_report() {
    let site = Site::new();
    let [ada, ben, cheat] = site.members(["Ada", "Ben", "Cheat"]);
    cheat.against(&ada, json!({"rated": true}))[1].act("resign").json(200);
    ada.against(&ben, json!({"rated": true}))[1].act("resign").json(200);
    ada.change("POST", "/internal/players/Cheat/reports", json!({"text": "An engine"}));
    cheat.change("POST", "/internal/account/deletion", json!({"password": crate::client::PASSWORD}));
    let try_sign_up =
        || site.visitor().post("/api/accounts", json!({"name": "Cheat", "password": "a new start"})).status;
    assert_eq!([try_sign_up(), site.visitor().get("/api/players/Cheat").status], [409, 404]);

    let order = |order| give_order(&site.config.data, &order).unwrap().concat();
    assert!(order(Order::Reports).ends_with("Ada reports Cheat: An engine"));
    assert!(order(Order::UndoRatings { name: "Cheat".into() }).ends_with(": 1"));
    assert_eq!(
        ada.get("/internal/players/Ada")["history"].as_array().unwrap().last().unwrap()[1],
        rating(&ada)
    );
    order(Order::DismissReport { number: 1 });
    assert_eq!(try_sign_up(), 201);
}
