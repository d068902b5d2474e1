//! The memory and the disk space that a build needs, and that the machine has.

use std::{io, path::Path};

use super::solve::{has_small_slices, kept_bytes};
use crate::layout::Layout;

/// What a build may use, in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    pub memory: u64,
    pub disk: u64,
}

impl Room {
    pub fn free(folder: &Path) -> io::Result<Room> {
        // Where the system does not tell, only `can_reserve` guards the memory.
        let memory = sysinfo::System::new().map_or(u64::MAX, |mut system| {
            system.refresh_memory();
            // A container's file cache counts as used, and is given up on demand.
            let contained =
                system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
            system.available_memory().min(contained.unwrap_or(u64::MAX))
        });
        Ok(Room { memory, disk: fs4::available_space(folder)? })
    }
}

/// Whether the process may take so much memory at all, as under `ulimit -v` or with 32 bits it may not.
pub fn can_reserve(bytes: u64) -> bool {
    let mut reserved = Vec::<u8>::new();
    let granted = usize::try_from(bytes).is_ok_and(|bytes| reserved.try_reserve_exact(bytes).is_ok());
    std::hint::black_box(reserved);
    granted
}

pub fn cells(layout: &Layout) -> u64 {
    layout.slices.len() as u64 * layout.slice_cells() as u64
}

/// More than the file will take. No table measured has two fifths of a byte for a cell.
pub fn file_bytes(layout: &Layout) -> u64 {
    cells(layout) * 2 / 5
}

pub fn memory_bytes(layout: &Layout, threads: usize) -> u64 {
    let slices_at_once = if has_small_slices(layout) { threads } else { 1 };
    let cells = 2 * layout.slice_cells() as u64 * slices_at_once as u64;
    cells + file_bytes(layout) + kept_bytes(layout.material) as u64 * threads as u64
}
