//! The endgame tables of a data folder, and the making of the usual set.

use std::{
    num::NonZero,
    panic,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
    thread,
};

use avalanche_app::study::TableSet;
use avalanche_endings::{
    FOLDER, Material, Tables, USUAL_MEN,
    build::{BuildError, Plan, Step},
};

use crate::{lock, system};

/// Below every search.
const NICENESS: i32 = 15;
const MOST_THREADS: usize = 8;

pub struct Endings {
    folder: PathBuf,
    tables: Mutex<Tables>,
    making: Mutex<Making>,
}

enum Making {
    Idle { failure: Option<String> },
    Running { done: u64, work: u64 },
}

impl Endings {
    pub fn new(data: &Path) -> Endings {
        let making = Mutex::new(Making::Idle { failure: None });
        let endings = Endings { folder: data.join(FOLDER), tables: Mutex::default(), making };
        endings.tables();
        endings
    }

    /// What the folder holds now, so that a table which the host adds needs no restart. This blocks.
    pub fn tables(&self) -> Tables {
        let mut tables = lock(&self.tables);
        match tables.reopen(&self.folder) {
            Ok(found) if found == *tables => {}
            Ok(found) => {
                verify_in_the_background(found.clone());
                *tables = found;
            }
            Err(error) => {
                tracing::warn!(%error, folder = %self.folder.display(), "cannot read the endgame tables")
            }
        }
        tables.clone()
    }

    /// Those that cost a search no time. Verifying a large one takes seconds.
    pub fn tables_at_hand(&self) -> Tables {
        let all = self.tables();
        let mut at_hand = all.clone();
        at_hand.retain(|material| material.men() <= USUAL_MEN || all.is_verified(material));
        at_hand
    }

    /// This blocks while it verifies new tables.
    pub fn set(&self, may_make: bool) -> TableSet {
        // Read before the tables are, so that a making which has ended never shows some as missing.
        let (percent, failure) = match &*lock(&self.making) {
            Making::Idle { failure } => (None, failure.clone()),
            Making::Running { done, work } => (Some((100 * done / work.max(&1)) as u8), None),
        };
        let (tables, usual) = (self.tables(), Material::up_to(USUAL_MEN));
        let made =
            usual.iter().filter(|&&material| tables.has(material) && tables.refusal(material).is_none());
        TableSet { made: made.count(), all: usual.len(), may_make, percent, failure }
    }

    /// Makes what the usual set lacks, in the background, unless that is under way.
    pub fn make(self: &Arc<Endings>) {
        let mut making = lock(&self.making);
        if matches!(*making, Making::Running { .. }) {
            return;
        }
        let endings = Arc::clone(self);
        let spawned = thread::Builder::new().name("endings".into()).spawn(move || {
            system::lower_thread_priority(NICENESS);
            let built = panic::catch_unwind(|| endings.build().map_err(|error| error.to_string()));
            let failure = built.unwrap_or_else(|_| Err("the making failed".into())).err();
            failure.iter().for_each(|error| tracing::error!(%error, "cannot make the endgame tables"));
            *lock(&endings.making) = Making::Idle { failure };
        });
        *making = match spawned {
            Ok(_) => Making::Running { done: 0, work: 0 },
            Err(error) => Making::Idle { failure: Some(error.to_string()) },
        };
    }

    fn build(&self) -> Result<(), BuildError> {
        let threads = thread::available_parallelism().map_or(1, NonZero::get).min(MOST_THREADS);
        let plan = Plan::new(&self.folder, &Material::up_to(USUAL_MEN), threads)?;
        *lock(&self.making) = Making::Running { done: 0, work: plan.work() };
        plan.run(|step| {
            if let (Step::Advanced(more), Making::Running { done, .. }) = (step, &mut *lock(&self.making)) {
                *done += more;
            }
        })
    }
}

fn verify_in_the_background(tables: Tables) {
    let verify = move || {
        let new = tables.materials().filter(|&material| !tables.is_verified(material));
        new.filter_map(|material| tables.refusal(material)).for_each(|refusal| tracing::warn!("{refusal}"));
    };
    if let Err(error) = thread::Builder::new().name("endings".into()).spawn(verify) {
        tracing::error!(%error, "cannot verify the endgame tables");
    }
}
