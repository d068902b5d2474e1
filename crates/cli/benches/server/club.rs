use std::path::Path;

use serde_json::json;

use crate::{
    fill,
    measure::{Timings, folder_on_disk, memory},
    process::{Serving, random_turns},
};

const PLAYED: usize = 20;
const TURNS: usize = 60;
/// Each has a challenge open, which is more than the lobby lists.
const ONLINE: usize = 300;

pub fn run(accounts: usize, games: usize) {
    let folder = folder_on_disk();
    fill_club(folder.path(), accounts, games);
    let server = Serving::start(folder.path(), &[]);
    let member = |number| fill::member(&server.url, number);
    let come = |number| (member(number).challenge(json!({"clock": {"days": 3}})), member(number).events());
    let _online: Vec<_> = (1..=ONLINE.min(accounts)).map(come).collect();
    let (visitor, mut random) = (member(2), fastrand::Rng::with_seed(1));
    let [mut lobby, mut profile, mut busiest, mut leaderboard] = <[Timings; 4]>::default();
    for _ in 0..500 {
        let time = |timings: &mut Timings, path: &str| timings.time(|| visitor.client.get(path)).json(200);
        assert!(time(&mut lobby, "/internal/lobby")["games"][5].is_object());
        time(&mut profile, &format!("/internal/players/{}", member(random.usize(1..=accounts)).name));
        assert!(
            time(&mut busiest, &format!("/internal/players/{}", member(1).name))["played"]["next"].is_u64()
        );
        assert!(time(&mut leaderboard, "/internal/leaderboard")["established"][0].is_object());
    }
    println!("{accounts} accounts and {games} rated games, in {}:", memory(server.child.id()));
    println!("  the lobby: {lobby}");
    println!("  a profile: {profile}");
    println!("  the profile of one who has played a tenth of the games: {busiest}");
    println!("  the leaderboard: {leaderboard}");
}

/// Plays some rated games, of which one goes on, and copies their rows to other pairs of accounts.
fn fill_club(folder: &Path, accounts: usize, games: usize) {
    fill::accounts(folder, accounts);
    let server = Serving::start(folder, &[]);
    for seed in 0..PLAYED {
        let terms = json!({"rated": true, "clock": {"days": 14}});
        let seats = fill::member(&server.url, 1).against(&fill::member(&server.url, 2), terms);
        for (ply, turn) in random_turns(seed as u64, TURNS).iter().enumerate() {
            seats[ply % 2].play(ply, turn).json(200);
        }
        if seed > 0 {
            seats[seed % 2].act("resign").json(200);
        }
    }
    drop(server);

    let db = fill::open(folder);
    fill::count_to(&db, games.div_ceil(PLAYED) - 1);
    db.execute_batch(&format!(
        "CREATE TEMP TABLE copies AS SELECT id AS original, hex(randomblob(6)) AS copy, n,
             iif(n % 10, 1 + abs(random()) % ({accounts} / 2), 1) AS one, {accounts} - abs(random()) % ({accounts} / 2) AS other
         FROM numbers, games;
         UPDATE accounts SET rating = 1000 + abs(random()) % 1000, rated_at = seen, wins = 20,
             established_until = iif(id % 4, 0, 2 * seen), seen = seen - id"
    ))
    .unwrap();
    let visitor = "(SELECT visitor FROM accounts WHERE accounts.id = iif(color = 'white', one, other))";
    let changes = [
        ("visitor", visitor),
        ("white_account", "one"),
        ("black_account", "other"),
        ("account", "iif(account = 1, one, other)"),
    ];
    for (table, key) in [("games", "id"), ("seats", "game"), ("entries", "id"), ("results", "game")] {
        let from = format!("copies JOIN {table} ON {key} = original");
        fill::copy(&db, table, &from, &[&[(key, "copy"), ("id", "NULL")], &changes[..]].concat());
    }
    db.execute_batch("COMMIT").unwrap();
}
