//! Making the tables that a folder lacks.

use std::{
    fs::{self, File},
    io::{self, BufWriter},
    path::{Path, PathBuf},
    process,
};

use super::{
    error::BuildError,
    room::{self, Room},
    solve::solve,
};
use crate::{Material, Refusal, Tables, file, layout::Layout, table::Table};

/// What a build tells of itself, from any of its threads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Began(Material),
    /// So much more of the plan's [`work`](Plan::work) is done.
    Advanced(u64),
    Made {
        material: Material,
        bytes: u64,
    },
}

/// What a folder lacks of some tables and of all that they need.
#[derive(Debug)]
pub struct Plan {
    folder: PathBuf,
    threads: usize,
    /// In the order of their making.
    pub to_make: Vec<Material>,
    /// Those that are there and sound.
    pub kept: Vec<Material>,
    /// Those that are there, and will be made again.
    pub refused: Vec<Refusal>,
}

impl Plan {
    /// Makes the folder, and fails if the tables will not fit in it or in memory.
    pub fn new(folder: &Path, wanted: &[Material], threads: usize) -> Result<Plan, BuildError> {
        let failed = |cause| BuildError::Folder { folder: folder.into(), cause };
        let tables = fs::create_dir_all(folder).and_then(|()| Tables::open(folder)).map_err(failed)?;
        let all = Material::with_needs(wanted);
        let refused = all.iter().filter_map(|&material| tables.refusal(material)).collect();
        let (kept, to_make) = all.into_iter().partition(|&material| tables.get(material).is_ok());
        let plan = Plan { folder: folder.into(), threads: threads.max(1), to_make, kept, refused };
        plan.fits(Room::free(folder).map_err(failed)?)?;
        Ok(plan)
    }

    fn layouts(&self) -> impl Iterator<Item = Layout> + '_ {
        self.to_make.iter().map(|&material| Layout::new(material))
    }

    pub fn fits(&self, free: Room) -> Result<(), BuildError> {
        let needs = self.layouts().map(|layout| (room::memory_bytes(&layout, self.threads), layout.material));
        if let Some((needed, material)) = needs.max()
            && (needed > free.memory || !room::can_reserve(needed))
        {
            return Err(BuildError::Memory {
                material,
                needed,
                free: (needed > free.memory).then_some(free.memory),
            });
        }
        match self.layouts().map(|layout| room::file_bytes(&layout)).sum() {
            needed if needed > free.disk => {
                Err(BuildError::Disk { folder: self.folder.clone(), needed, free: free.disk })
            }
            _ => Ok(()),
        }
    }

    /// The sum of all that [`Step::Advanced`] will tell.
    pub fn work(&self) -> u64 {
        self.layouts().map(|layout| 2 * room::cells(&layout)).sum()
    }

    pub fn run(&self, tell: impl Fn(Step) + Sync) -> Result<(), BuildError> {
        self.run_until(|| false, tell)
    }

    /// A stop keeps the tables that are finished.
    pub fn run_until(
        &self,
        should_stop: impl Fn() -> bool + Sync,
        tell: impl Fn(Step) + Sync,
    ) -> Result<(), BuildError> {
        let failed = |cause| BuildError::Folder { folder: self.folder.clone(), cause };
        let advance = |cells: usize| {
            if cells > 0 {
                tell(Step::Advanced(cells as u64));
            }
            if should_stop() { Err(BuildError::Stopped) } else { Ok(()) }
        };
        for &material in &self.to_make {
            tell(Step::Began(material));
            // The file is made first, so that a folder that takes none costs no work.
            let part = Part::create(&self.folder, material).map_err(failed)?;
            drop(part);
            let table = solve(material, Tables::open(&self.folder).map_err(failed)?, self.threads, &advance)?;
            let bytes =
                Part::create(&self.folder, material).and_then(|part| part.finish(&table)).map_err(failed)?;
            tell(Step::Made { material, bytes });
        }
        Ok(())
    }
}

/// A file that takes its table's name only once it is whole, and is removed if it never does.
struct Part {
    path: PathBuf,
    file: File,
}

impl Part {
    fn create(folder: &Path, material: Material) -> io::Result<Part> {
        let path = folder.join(format!(".{material}.{}.part", process::id()));
        Ok(Part { file: File::create(&path)?, path })
    }

    /// Returns the file's size.
    fn finish(self, table: &Table) -> io::Result<u64> {
        let blocks: Vec<&[u8]> =
            table.packed().iter().filter_map(|block| block.get().map(|b| &b[..])).collect();
        let mut writer = BufWriter::new(&self.file);
        file::write(&mut writer, table.layout.material, &blocks)?;
        writer.into_inner()?.sync_all()?;
        fs::rename(&self.path, self.path.with_file_name(file::name(table.layout.material)))?;
        Ok(self.file.metadata()?.len())
    }
}

impl Drop for Part {
    fn drop(&mut self) {
        // After the rename there is nothing to remove.
        let _ = fs::remove_file(&self.path);
    }
}
