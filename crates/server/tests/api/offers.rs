//! Offers and answers that cross, or come twice.

use serde_json::{Value, json};

use crate::{
    client::{Reply, Seat},
    support::{MATE, Site, play_out},
};

fn make(seat: &Seat, offer: &str, seen: &Value) -> Reply {
    seat.send("PUT", &format!("offers/{offer}"), json!({"revision": seen["revision"]}))
}

fn answer(seat: &Seat, method: &str, offer: &str, seen: &Value) -> Reply {
    seat.send(method, &format!("offers/{offer}/{}", seen["offer_ids"][offer]), json!({}))
}

#[test]
fn an_answer_to_an_offer_that_has_gone_changes_nothing() {
    let site = Site::new();
    let [white, black] = site.friends(json!({}));
    play_out(&[white.clone(), black.clone()], &MATE[..3]);
    for offer in ["draw", "takeback"] {
        let withdrawn = make(&white, offer, &white.game()).json(200);
        answer(&white, "POST", offer, &withdrawn).refused(409, "your own");
        let game = answer(&white, "DELETE", offer, &withdrawn).json(200);
        answer(&black, "POST", offer, &withdrawn).refused(409, "no longer stands");
        assert_eq!((&game["offer_ids"][offer], &white.game()), (&json!(null), &game));

        let renewed = make(&white, offer, &game).json(200);
        for method in ["POST", "DELETE"] {
            answer(&black, method, offer, &withdrawn).refused(409, "no longer stands");
        }
        assert_eq!((&renewed["offers"][offer], &white.game()), (&json!("white"), &renewed));
    }
    let (asked, played) = (black.game(), black.play(3, MATE[3]).json(200));
    answer(&black, "POST", "takeback", &asked).refused(409, "no longer stands");
    assert_eq!(black.game(), played);
    black.act("offers/draw/first").refused(400, "first");
}

#[test]
fn making_an_offer_accepts_none_and_revives_none() {
    let site = Site::new();
    let [white, black] = site.friends(json!({}));
    let seen = play_out(&[white.clone(), black.clone()], &MATE[..4]);
    let asked = make(&white, "takeback", &seen).json(200);
    assert_eq!(make(&white, "takeback", &seen).json(200), asked);
    for seen in [&seen, &asked] {
        make(&black, "takeback", seen).refused(409, "answer theirs");
    }
    let declined = answer(&black, "DELETE", "takeback", &asked).json(200);
    make(&white, "takeback", &seen).refused(409, "has changed");
    white.send("PUT", "offers/draw", json!({})).refused(400, "revision");
    assert_eq!(white.game(), declined);
}

#[test]
fn an_offers_id_outlasts_its_makers_turn_and_a_restart() {
    let mut site = Site::new();
    let [white, black] = site.friends(json!({}));
    let offered = make(&white, "draw", &white.game()).json(200);
    white.play(0, MATE[0]).json(200);
    site.restart();
    let [white, black] = [white, black].map(|seat| seat.at(&site.url()));
    let drawn = answer(&black, "POST", "draw", &offered).json(200);
    assert_eq!(drawn["result"], "1/2-1/2");

    let offered = make(&black, "rematch", &drawn).json(200);
    assert!(answer(&white, "POST", "rematch", &offered).json(200)["rematch"].is_string());
}

#[test]
fn two_who_ask_for_a_rematch_at_once_get_one() {
    let site = Site::new();
    let [white, black] = site.friends(json!({}));
    let ended = play_out(&[white.clone(), black.clone()], &MATE);
    assert!(make(&white, "rematch", &ended).json(200)["rematch"].is_null());
    assert!(make(&black, "rematch", &ended).json(200)["rematch"].is_string());
}
