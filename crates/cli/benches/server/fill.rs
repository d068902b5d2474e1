//! Fills a database with copies of rows that the server has written, since making them all would take hours.

use std::path::Path;

use rusqlite::Connection;
use sha2::{Digest, Sha256};

use crate::{
    client::{Client, Member},
    process::Serving,
};

pub fn open(folder: &Path) -> Connection {
    let db = Connection::open(folder.join("data/games.sqlite")).unwrap();
    db.execute_batch("PRAGMA cache_size = -500000; BEGIN").unwrap();
    db
}

/// A temporary table `numbers`, whose `n` goes from 1 to `count`.
pub fn count_to(db: &Connection, count: usize) {
    db.execute_batch(&format!(
        "DROP TABLE IF EXISTS numbers; CREATE TEMP TABLE numbers AS
         WITH RECURSIVE list (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM list WHERE n < {count}) SELECT n FROM list"
    ))
    .unwrap();
}

/// Adds the rows of `table` that `from` selects, with these expressions in place of some columns.
pub fn copy(db: &Connection, table: &str, from: &str, changes: &[(&str, &str)]) {
    let mut names = db.prepare("SELECT name FROM pragma_table_info(?)").unwrap();
    let names = names.query_map([table], |row| row.get::<_, String>(0)).unwrap().map(Result::unwrap);
    let column = |name: String| {
        changes
            .iter()
            .find(|change| change.0 == name)
            .map_or(format!("{table}.{name}"), |change| change.1.into())
    };
    let columns: Vec<String> = names.map(column).collect();
    db.execute(&format!("INSERT INTO {table} SELECT {} FROM {from}", columns.join(", ")), []).unwrap();
}

/// Accounts 1 to `count`, each with a session, which [`member`] gives.
pub fn accounts(folder: &Path, count: usize) {
    Client::new(&Serving::start(folder, &[]).url).sign_up("Model");
    let db = open(folder);
    db.execute_batch("DELETE FROM sessions; UPDATE accounts SET id = 0").unwrap();
    count_to(&db, count);
    let changes =
        [("id", "n"), ("name", "n"), ("folded", "n"), ("shape", "n"), ("visitor", "randomblob(16)")];
    copy(&db, "accounts", "numbers, accounts WHERE id = 0", &changes);
    for number in 1..=count {
        let rename = "UPDATE accounts SET name = ?1, folded = ?1, shape = ?1 WHERE id = ?2";
        db.execute(rename, (name(number), number as i64)).unwrap();
        let add = "INSERT INTO sessions (token_hash, account, agent, created, used) SELECT ?, id, '', seen, seen FROM accounts WHERE id = ?";
        db.execute(add, (Sha256::digest(token(number)).to_vec(), number as i64)).unwrap();
    }
    db.execute_batch("DELETE FROM accounts WHERE id = 0; COMMIT").unwrap();
}

/// As a browser that is signed in.
pub fn member(url: &str, number: usize) -> Member {
    let client = Client::new(url);
    *client.cookie.lock().unwrap() = Some(format!("avalanche_session={}", token(number)));
    Member { client, name: name(number), token: token(number) }
}

/// Its digits are from 2 to 9, which look like no letter, so the name is its own key.
fn name(number: usize) -> String {
    format!("p{}", format!("{number:o}").bytes().map(|digit| char::from(digit + 2)).collect::<String>())
}

fn token(number: usize) -> String {
    format!("session_{number}")
}
