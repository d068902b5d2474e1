//! Public links to records, and bulletins.

use serde_json::json;

use crate::{
    client::{Client, PASSWORD},
    support::{MATE, Site, play_out},
};

/// Gives the record's route, and its public path.
fn publish(owner: &Client, pgn: &str) -> (String, String) {
    let id = owner.post("/internal/my-games", json!({ "pgn": pgn })).json(201)["id"].take();
    let route = format!("/internal/my-games/{}", id.as_str().unwrap());
    let link = owner.put(&format!("{route}/publication"), json!({})).json(200);
    (route, link["url"].as_str().unwrap()[owner.url.len()..].into())
}

#[test]
fn a_published_record_is_read_by_anyone_as_last_saved_until_it_is_withdrawn() {
    let site = Site::new();
    let (owner, reader) = (site.visitor(), site.visitor());
    let (record, path) = publish(&owner, "1. Nf3/a6 {<script>First</script>} *");
    let (publication, page) = (format!("{record}/publication"), reader.get(&path));
    assert!(page.text().contains("&lt;script&gt;First") && !page.text().contains("<script"));
    assert!(
        page.header("content-security-policy").starts_with("default-src 'none'; style-src 'unsafe-inline'")
    );
    assert!(reader.get(&format!("{path}?pieces=french")).text().contains("1.Cf3/a6"));
    reader.get(&format!("{path}?pieces=runes")).refused(400, "figurines");
    reader.get(&publication).refused(404, "no such game");

    owner.put(&record, json!({"pgn": "1. Nf3/a6 {Second} *"})).json(200);
    assert!(reader.get(&format!("{path}/pgn")).text().contains("{Second}"));
    assert!(owner.put(&publication, json!({})).json(200)["url"].as_str().unwrap().ends_with(&path));
    assert_eq!([owner.delete(&publication).status, reader.get(&path).status], [204, 404]);

    let [(deleted, first), (_, second)] = [(); 2].map(|()| publish(&owner, "1. e4/f6 *"));
    owner.delete(&deleted);
    let member = owner.sign_up("Ada");
    assert_eq!([&first, &second].map(|path| reader.get(path).status), [404, 200]);
    member.change("POST", "/internal/account/deletion", json!({"password": PASSWORD}));
    assert_eq!((reader.get(&second).status, site.count("publications")), (404, 0));
}

#[test]
fn a_tournaments_bulletin_takes_the_notes_of_the_organiser_or_a_player_on_the_very_game() {
    let site = Site::new();
    let [org, ada, ben, other] = site.members(["Org", "Ada", "Ben", "Other"]);
    let event = org.organise(json!({"cycles": 1}), &[&ada, &ben]);
    let id = event.start()["games"][0]["id"].take();
    play_out(&[&ada, &ben].map(|member| member.seat(id.as_str().unwrap())), &MATE);
    let pgn = event.get("/pgn").text().replace("[White \"Ada\"]", "[White \"Fake\"]");
    let noted = |words: &str| pgn.replace("e3/g6", &format!("e3/g6 {{{words}}}"));
    let bulletin = || event.get("/bulletin").text().to_owned();

    publish(&other.client, &noted("Unasked"));
    publish(&ben.client, &noted("Another game").replace("a6/a3", "a6/b3"));
    assert!(!bulletin().contains("Notes by"));
    for flood in ["[#]".repeat(5001), "long ".repeat(30_000)] {
        publish(&ada.client, &noted(&flood));
        assert!(bulletin().contains("no room for the notes by Ada"));
    }
    publish(&ada.client, &noted("Mine"));
    assert!(bulletin().contains("Notes by Ada") && bulletin().contains("Mine"));
    publish(&org.client, &noted("Official [#]"));
    let last = bulletin();
    assert!(
        last.contains("Official")
            && last.contains("<figure>")
            && !last.contains("Mine")
            && !last.contains("Fake")
    );
}
