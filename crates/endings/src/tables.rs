use std::{
    collections::BTreeMap,
    fmt, fs, io,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
    time::SystemTime,
};

use crate::{Material, Refusal, Unknown, file, table::Table};

struct Entry {
    path: PathBuf,
    /// The size of the file, and when it was written.
    stamp: Option<(u64, SystemTime)>,
    table: OnceLock<Result<Arc<Table>, Refusal>>,
}

/// A set of tables. A file is verified when it is first needed, once for all clones of the set.
#[derive(Clone, Default)]
pub struct Tables {
    entries: BTreeMap<Material, Arc<Entry>>,
}

impl Tables {
    /// The tables that a folder holds now.
    pub fn open(folder: &Path) -> io::Result<Tables> {
        Tables::default().list(folder)
    }

    /// The same, where a folder that is not there holds none. Files that this set has verified are not read again.
    pub fn reopen(&self, folder: &Path) -> io::Result<Tables> {
        match self.list(folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Tables::default()),
            listed => listed,
        }
    }

    fn list(&self, folder: &Path) -> io::Result<Tables> {
        let mut tables = Tables::default();
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            let material = path.file_stem().and_then(|stem| stem.to_str()?.parse::<Material>().ok());
            if let Some(material) = material.filter(|m| m.needs_table() && path.ends_with(file::name(*m))) {
                let stamp = fs::metadata(&path).and_then(|file| Ok((file.len(), file.modified()?))).ok();
                let known =
                    self.entries.get(&material).filter(|known| known.stamp == stamp && known.path == path);
                let entry =
                    known.cloned().unwrap_or_else(|| Arc::new(Entry { path, stamp, table: OnceLock::new() }));
                tables.entries.insert(material, entry);
            }
        }
        Ok(tables)
    }

    /// Adds a table from the contents of its file.
    pub fn add(&mut self, material: Material, bytes: &[u8]) -> Result<(), Refusal> {
        self.insert(Arc::new(Table::from_bytes(material, bytes)?));
        Ok(())
    }

    pub(crate) fn insert(&mut self, table: Arc<Table>) {
        let material = table.layout.material;
        self.entries
            .insert(material, Arc::new(Entry { path: PathBuf::new(), stamp: None, table: Ok(table).into() }));
    }

    /// Verifies every table now, and leaves out those that are refused.
    pub fn drop_refused(&mut self) -> Vec<Refusal> {
        let refusals: Vec<Refusal> = self.materials().filter_map(|material| self.refusal(material)).collect();
        self.retain(|material| refusals.iter().all(|refusal| refusal.material != material));
        refusals
    }

    pub fn retain(&mut self, keep: impl Fn(Material) -> bool) {
        self.entries.retain(|&material, _| keep(material));
    }

    /// Verifies one table, if it is there.
    pub fn refusal(&self, material: Material) -> Option<Refusal> {
        match self.get(material) {
            Err(Unknown::Refused(refusal)) => Some(refusal),
            _ => None,
        }
    }

    /// The tables that were needed and refused.
    pub fn refused_so_far(&self) -> impl Iterator<Item = &Refusal> {
        self.entries
            .values()
            .filter_map(|entry| entry.table.get()?.as_ref().map_or_else(Some, |table| table.broken.get()))
    }

    pub fn materials(&self) -> impl Iterator<Item = Material> + '_ {
        self.entries.keys().copied()
    }

    /// Whether a table's file has been read through, and found sound or not.
    pub fn is_verified(&self, material: Material) -> bool {
        self.entries.get(&material).is_some_and(|entry| entry.table.get().is_some())
    }

    pub fn has(&self, material: Material) -> bool {
        self.entries.contains_key(&material)
    }

    /// The men of the largest table, or 0.
    pub fn most_men(&self) -> usize {
        self.entries.last_key_value().map_or(0, |(material, _)| material.men())
    }

    pub(crate) fn get(&self, material: Material) -> Result<Arc<Table>, Unknown> {
        let entry = self.entries.get(&material).ok_or(Unknown::Missing(material))?;
        Ok(entry.table.get_or_init(|| Table::open(material, &entry.path).map(Arc::new)).clone()?)
    }
}

/// Whether two sets share all their tables.
impl PartialEq for Tables {
    fn eq(&self, other: &Tables) -> bool {
        self.entries.values().map(Arc::as_ptr).eq(other.entries.values().map(Arc::as_ptr))
    }
}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.materials()).finish()
    }
}
