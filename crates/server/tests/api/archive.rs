use serde_json::{Value, json};

use crate::{
    client::Client,
    support::{MATE, Site, play_out},
};

const FILE: &str = r#"[White "Émile"] [Black "Ada"] [Result "0-1"]

1. e4/f6 {A threat.} Nh6/a3 (1... e6/a3) 0-1

[White "Bad"]

1. e4/f6 Ke5/a3 *

[White "100% _sure_"] [Variant "Balanced Avalanche"]

1. e4 e5/f3 *
"#;

fn import(client: &Client, file: &[u8]) -> Value {
    client.send("POST", "/internal/my-games/import", &[], file).json(200)
}

fn path(id: &str) -> String {
    format!("/internal/my-games/{id}")
}

#[test]
fn a_bad_game_costs_no_other_and_an_export_imports_as_itself() {
    let site = Site::new();
    let (owner, heir) = (site.visitor(), site.visitor());
    let report = import(&owner, FILE.as_bytes());
    assert_eq!([&report["imported"], &report["failed"]], [2, 1]);
    assert_eq!([&report["errors"][0]["game"], &report["errors"][0]["line"]], [2, 7]);
    play_out(&[owner.create(json!({"opponent": "self"}))], &MATE);

    let exported = owner.get("/internal/my-games/export");
    assert!(exported.text().contains("A threat.") && exported.text().contains("Qh5/f6#"));
    assert_eq!(import(&heir, &exported.bytes)["imported"], 3);
    assert_eq!(heir.get("/internal/my-games/export").text(), exported.text());

    for junk in [&b""[..], &[0, 159, 146, 150, 0, 0, 1]] {
        let report = import(&owner, junk);
        assert_eq!([&report["imported"], &report["failed"]], [0, 1]);
    }
    owner.send("POST", "/internal/my-games/import", &[], &vec![b' '; 33 << 20]).refused(413, "32 MB");
}

#[test]
fn an_import_reports_each_warning_and_each_game_with_no_turns() {
    let site = Site::new();
    let file =
        "1. e4/f6 *\n\n[White \"Ada\"]\n\n*\n\n[FEN \"4k3/8/8/8/8/8/p7/6KN w - - 0 1\"]\n\n1. Kh2/a1=Q *\n";
    let report = import(&site.visitor(), file.as_bytes());
    assert_eq!([&report["imported"], &report["failed"], &report["warned"]], [3, 0, 2], "{report}");
    assert_eq!(report["warnings"][0], json!({"game": 2, "line": 3, "message": "the game has no turns"}));
    assert_eq!([&report["warnings"][1]["game"], &report["warnings"][1]["line"]], [3, 9]);
}

#[test]
fn an_import_skips_the_games_that_are_in_the_list_already() {
    let site = Site::new();
    let owner = site.visitor();
    let counts = |file: &str| {
        let report = import(&owner, file.as_bytes());
        ["imported", "skipped"].map(|count| report[count].as_u64().unwrap())
    };
    assert_eq!([FILE, FILE].map(counts), [[2, 0], [0, 2]]);
    let edited = path(&owner.listed("")[0]);
    owner.put(&edited, json!({"pgn": "1. d4/c6 {Mine.} *"})).json(200);
    play_out(&[owner.create(json!({"opponent": "self"}))], &MATE);
    assert_eq!(counts(FILE), [0, 2]);
    assert_eq!(counts(owner.get("/internal/my-games/export").text()), [0, 3]);

    assert_eq!(counts(&FILE.replace("A threat.", "A new remark.")), [1, 1]);
    assert_eq!([2, 3, 1].map(|times| counts(&"1. c4/f6 *\n\n".repeat(times))), [[2, 0], [1, 2], [0, 1]]);
    assert_eq!(owner.delete(&edited).status, 204);
    assert_eq!(counts(FILE), [1, 1]);
    assert_eq!(import(&site.visitor(), FILE.as_bytes())["imported"], 2);
}

#[test]
fn the_words_of_a_name_are_found_in_any_order_but_in_one_name() {
    let site = Site::new();
    let owner = site.visitor();
    import(
        &owner,
        "[Black \"Müller, Jürgen\"] 1. e4/f6 *\n[White \"Müller, Eva\"] [Black \"Jürgen\"] 1. e4/f6 *"
            .as_bytes(),
    );
    let oldest = owner.listed("").pop().unwrap();
    for name in ["J%C3%BCrgen+M%C3%BCller", "muller,jurgen", "J.+Muller", "jurgen+muller&limit=1"] {
        assert_eq!(owner.listed(&format!("?player={name}")), [oldest.as_str()], "{name}");
    }
}

#[test]
fn the_tags_that_an_edit_did_not_touch_follow_the_game() {
    let site = Site::new();
    let white = site.visitor().create(json!({"name": "Ada", "clock": {"initial": 60}}));
    let edit = |event: &str, seen: Value| {
        let body = json!({"tags": [["Event", event], ["White", "Ada"]], "seen": seen});
        white.client.put(&format!("{}/tags", path(&white.id)), body).json(200)
    };
    edit("Club", Value::Null);
    site.visitor().post(&format!("/api/games/{}/join", white.id), json!({"name": "Ben"})).json(200);
    assert_eq!(white.client.listed("?player=ben").len(), 1);
    edit("Cup", json!(["Event", "White"]));
    white.act("abort").json(200);
    let tags = json!([["Event", "Cup"], ["White", "Ada"], ["Black", "Ben"], ["Termination", "abandoned"]]);
    assert_eq!(white.client.get(&path(&white.id)).json(200)["tags"], tags);

    assert_eq!(edit("Cup", json!(["Black"]))["tags"], json!([tags[0], tags[1], tags[3]]));
    assert!(white.client.listed("?player=ben").is_empty());
}

#[test]
fn an_export_of_many_pieces_has_each_game_once_and_in_order() {
    let site = Site::new();
    let owner = site.visitor();
    let game = |round: usize| {
        let comment = "word ".repeat(if round.is_multiple_of(60) { 60_000 } else { 1 });
        format!("[Round \"{round}\"]\n\n1. e4/f6 {{{comment}}} *\n\n")
    };
    assert_eq!(import(&owner, (0..250).map(game).collect::<String>().as_bytes())["imported"], 250);
    let exported = owner.get("/internal/my-games/export");
    let rounds =
        exported.text().lines().filter_map(|line| line.strip_prefix("[Round \"")?.strip_suffix("\"]"));
    assert!(rounds.eq((0..250).map(|round| round.to_string())));
}

#[test]
fn a_search_is_by_player_variant_and_result() {
    let site = Site::new();
    let owner = site.visitor();
    import(&owner, FILE.as_bytes());
    let [balanced, emiles] = <[String; 2]>::try_from(owner.listed("")).unwrap();
    for query in [
        "?player=%C3%A9MILE",
        "?player=emile",
        "?player=E%CC%81mil",
        "?player=%C3%A0da",
        "?player=ada",
        "?result=0-1",
        "?variant=standard&player=&result=",
    ] {
        assert_eq!(owner.listed(query), [emiles.as_str()], "{query}");
    }
    for query in ["?player=%25", "?player=_", "?result=*", "?variant=balanced"] {
        assert_eq!(owner.listed(query), [balanced.as_str()], "{query}");
    }
    import(&owner, "[White \"Карпов\"] [Black \"Łukasz Strøm\"] 1. e4/f6".as_bytes());
    assert_eq!(["?player=karpov", "?player=lukasz+strom"].map(|query| owner.listed(query).len()), [1, 1]);
    import(&owner, "[White \"Євген\"] 1. d4/f6".as_bytes());
    assert_eq!(owner.listed("?player=%D1%94%D0%B2%D0%B3%D0%B5%D0%BD").len(), 1, "євген");
    assert!(owner.listed("?player=ada&variant=balanced").is_empty());
    owner.get("/internal/my-games?result=2-0").refused(400, "a result is");
    owner.get("/internal/my-games?after=-1").refused(400, "after");
}

#[test]
fn the_list_is_paged_with_your_turn_first() {
    let site = Site::new();
    let [white, black] = site.friends(json!({}));
    assert_eq!(import(&white.client, "1. e4/f6 *\n\n".repeat(250).as_bytes())["imported"], 250);
    let (mut games, mut after) = (Vec::new(), Some(String::new()));
    while let Some(cursor) = after {
        let page = white.client.get(&format!("/internal/my-games?limit=100&after={cursor}")).json(200);
        games.extend(page["games"].as_array().unwrap().clone());
        after = page["next"].as_str().map(Into::into);
    }
    assert_eq!((games.len(), &games[0]["id"], &games[0]["your_turn"]), (251, &json!(white.id), &json!(true)));
    assert_eq!(
        games.iter().map(|game| game["id"].to_string()).collect::<std::collections::HashSet<_>>().len(),
        251
    );

    white.play(0, "e4/f6").json(200);
    let your_turn =
        |client: &Client| client.get("/internal/my-games").json(200)["games"][0]["your_turn"].clone();
    assert_eq!([your_turn(&white.client), your_turn(&black.client)], [false, true]);
}

#[test]
fn a_record_is_saved_replaced_tagged_and_deleted_by_its_owner_alone() {
    let site = Site::new();
    let (owner, other) = (site.visitor(), site.visitor());
    owner.post("/internal/my-games", json!({"pgn": "1. e4/f5"})).refused(400, "f5");
    let saved = owner.post("/internal/my-games", json!({"pgn": "1. e4/f6 *"})).json(201);
    let path = path(saved["id"].as_str().unwrap());
    let (pgn, tags) =
        (json!({"pgn": "1. d4/f6 (1. c4/f6) *"}), json!({"tags": [["White", "A\n\"]"], ["Result", "1-0"]]}));

    other.get(&path).refused(404, "no such game");
    other.put(&path, pgn.clone()).refused(404, "no such game");
    other.put(&format!("{path}/tags"), tags.clone()).refused(404, "no such game");
    other.delete(&path).refused(404, "no such game");
    assert!(other.listed("").is_empty() && other.get("/internal/my-games/export").bytes.is_empty());

    owner.put(&path, pgn).json(200);
    owner.put(&format!("{path}/tags"), json!({"tags": [["FEN", "x"]]})).refused(400, "cannot be set");
    let tagged = owner.put(&format!("{path}/tags"), tags).json(200);
    assert_eq!(tagged["tags"], json!([["White", "A \"]"]]));
    assert!(tagged["pgn"].as_str().unwrap().contains("(1. c4/f6) 1-0"), "{tagged}");
    assert_eq!(owner.listed("?result=1-0&player=a").len(), 1);
    assert_eq!(owner.delete(&path).status, 204);
    assert!(owner.listed("").is_empty());
}

#[test]
fn each_friend_has_their_own_tags_and_deletes_their_own_entry() {
    let site = Site::new();
    let [white, black] = site.friends(json!({"name": "Ada"}));
    let path = path(&white.id);
    white
        .client
        .put(&format!("{path}/tags"), json!({"tags": [["White", "Me"], ["Event", "Club"]]}))
        .json(200);
    white.play(0, "e4/f6").json(200);
    assert_eq!([white.client.listed("?player=me").len(), black.client.listed("?player=ada").len()], [1, 1]);
    assert!(
        !black.client.get(&path).text().contains("Club") && white.client.get(&path).text().contains("Club")
    );
    let watched = site.visitor().get(&path).json(200);
    assert_eq!([&watched["mine"], &watched["engine_off"]], [false, true]);

    white.client.put(&path, json!({"pgn": "1. d4/f6"})).refused(409, "save a copy");
    white.client.delete(&path).refused(409, "in play");
    white.act("resign").json(200);
    site.visitor().delete(&path).refused(404, "no such game");
    assert_eq!(white.client.delete(&path).status, 204);
    assert_eq!([white.client.listed("").len(), black.client.listed("").len()], [0, 1]);
    black.act("offers/rematch").refused(409, "has deleted");
    assert_eq!(black.client.delete(&path).status, 204);
    black.client.get(&format!("/api/games/{}", white.id)).refused(404, "no such game");
    assert_eq!(site.database().query_row("SELECT count(*) FROM seats", [], |row| row.get(0)), Ok(0));
}
