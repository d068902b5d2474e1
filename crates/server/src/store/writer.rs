//! Group commit: one thread writes whatever has gathered as one transaction, with a savepoint for each write.

use std::{
    iter,
    sync::{Arc, mpsc},
};

use rusqlite::{Connection, ErrorCode, TransactionBehavior};
use tokio::sync::oneshot;

use crate::time::Uptime;

const WRITES_A_COMMIT: usize = 256;

type Work = Box<dyn FnOnce(&Connection) -> rusqlite::Result<()> + Send>;

type Outcome = Result<(), Arc<rusqlite::Error>>;

pub(super) struct Write {
    work: Work,
    done: oneshot::Sender<Outcome>,
}

/// A write, and its value once that is committed, or else its error. It has neither if the writer has stopped.
pub(super) fn write<T: Send + 'static>(
    work: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
) -> (Write, impl Future<Output = Option<Result<T, Arc<rusqlite::Error>>>>) {
    let ((keep, mut value), (done, outcome)) = (oneshot::channel(), oneshot::channel());
    let write = Write { work: Box::new(|db| work(db).map(|value| drop(keep.send(value)))), done };
    (write, async move { outcome.await.ok()?.map(|()| value.try_recv().ok()).transpose() })
}

pub(super) fn write_in_groups(mut db: Connection, writes: &mpsc::Receiver<Write>, uptime: &Uptime) {
    while let Ok(first) = writes.recv() {
        let group = iter::once(first).chain(writes.try_iter()).take(WRITES_A_COMMIT);
        let (work, waiting): (Vec<_>, Vec<_>) = group.map(|write| (write.work, write.done)).unzip();
        let was_healthy = uptime.last_write_succeeded();
        let outcome = uptime.around_write(|| commit(&mut db, work, uptime));
        match (&outcome, was_healthy) {
            (Err(error), true) => {
                tracing::error!(database = db.path(), %error, "cannot write: clocks are stopped")
            }
            (Ok(_), false) => tracing::info!("writing again: clocks run"),
            _ => {}
        }
        let outcomes = outcome.unwrap_or_else(|error| vec![Err(Arc::new(error)); waiting.len()]);
        iter::zip(waiting, outcomes).for_each(|(done, outcome)| drop(done.send(outcome)));
    }
    if let Err(error) = commit(&mut db, Vec::new(), uptime) {
        tracing::error!(database = db.path(), %error, "cannot write");
    }
}

/// Gives each write's own outcome, unless the whole transaction fails.
fn commit(db: &mut Connection, group: Vec<Work>, uptime: &Uptime) -> rusqlite::Result<Vec<Outcome>> {
    let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let execute = |sql| transaction.prepare_cached(sql)?.execute([]);
    let mut outcomes = Vec::new();
    for work in group {
        execute("SAVEPOINT write")?;
        outcomes.push(match work(&transaction) {
            Ok(()) => Ok(()),
            Err(error) if transaction.is_autocommit() || is_the_disks_fault(&error) => return Err(error),
            Err(error) => {
                tracing::error!(database = transaction.path(), %error, "a write failed");
                execute("ROLLBACK TO write").map(|_| Err(Arc::new(error)))?
            }
        });
        execute("RELEASE write")?;
    }
    transaction.prepare_cached("UPDATE server SET uptime = ?")?.execute([uptime.now()])?;
    transaction.commit().map(|()| outcomes)
}

/// Such a fault could strike any turn, so it must stop the clocks.
fn is_the_disks_fault(error: &rusqlite::Error) -> bool {
    use ErrorCode::*;
    matches!(
        error.sqlite_error_code(),
        Some(DiskFull | SystemIoFailure | CannotOpen | OutOfMemory | ReadOnly)
    )
}

#[test]
fn a_failed_write_undoes_only_itself_unless_the_disk_is_at_fault() {
    let group = |failing: &'static str| {
        let (db, uptime) = (Connection::open_in_memory().unwrap(), Uptime::resuming_at(0));
        db.execute_batch(
            "CREATE TABLE server (uptime); CREATE TABLE t (n UNIQUE); PRAGMA max_page_count = 9",
        )
        .unwrap();
        let (sender, writes) = mpsc::channel();
        let outcomes = ["INSERT INTO t VALUES (1)", failing, "INSERT INTO t VALUES (4)"].map(|sql| {
            let sum = |db: &Connection| db.query_row("SELECT sum(n) FROM t", [], |row| row.get::<_, u8>(0));
            let (write, outcome) = write(move |db| db.execute_batch(sql).and_then(|()| sum(db)));
            sender.send(write).unwrap();
            outcome
        });
        drop(sender);
        write_in_groups(db, &writes, &uptime);
        let outcomes =
            outcomes.map(|outcome| futures_util::FutureExt::now_or_never(outcome).flatten().unwrap());
        (
            outcomes.map(|sum| sum.map_err(|error| error.sqlite_error_code().unwrap())),
            uptime.last_write_succeeded(),
        )
    };
    let (taken, full) = (Err(ErrorCode::ConstraintViolation), Err(ErrorCode::DiskFull));
    assert_eq!(group("INSERT INTO t VALUES (2); INSERT INTO t VALUES (1)"), ([Ok(1), taken, Ok(5)], true));
    assert_eq!(group("INSERT OR ROLLBACK INTO t VALUES (1)"), ([taken; 3], false));
    assert_eq!(group("INSERT INTO t VALUES (2), (zeroblob(99999))"), ([full; 3], false));
}
