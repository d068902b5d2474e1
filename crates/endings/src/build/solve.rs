//! Solving a table in memory.

use std::sync::{Arc, LazyLock};

use super::{error::BuildError, slice};
use crate::{Material, Prober, Tables, layout::Layout, table::Table, threads::share_out};

/// The tables of three men. They are solved when they are first asked for, in well under a second.
pub fn three_men() -> Tables {
    static TABLES: LazyLock<Tables> = LazyLock::new(|| {
        let mut tables = Tables::default();
        for material in Material::with_needs(&Material::up_to(3)) {
            tables.insert(solve(material, tables.clone(), 1, &|_| Ok(())).expect("a test solves them"));
        }
        tables
    });
    TABLES.clone()
}

/// `tables` hold all that it needs. `advance` is told of each so many cells, and its error ends the work.
pub(super) fn solve(
    material: Material,
    mut tables: Tables,
    threads: usize,
    advance: &(impl Fn(usize) -> Result<(), BuildError> + Sync),
) -> Result<Arc<Table>, BuildError> {
    let table = Arc::new(Table::unsolved(material));
    tables.insert(table.clone());
    let mut probers: Vec<Prober> =
        (0..threads).map(|_| Prober::keeping(tables.clone(), kept_bytes(material))).collect();
    for mut wave in table.layout.waves() {
        if has_small_slices(&table.layout) && wave.len() >= threads {
            share_out(&mut probers, wave, |prober, number| {
                slice::solve(&table, number, std::slice::from_mut(prober), advance)
            })?;
        } else {
            wave.try_for_each(|number| slice::solve(&table, number, &mut probers, advance))?;
        }
    }
    Ok(table)
}

/// What each thread keeps of the blocks that it has read.
pub(super) fn kept_bytes(material: Material) -> usize {
    match material.men() {
        ..=3 => 4 << 20,
        4 => 64 << 20,
        _ => 128 << 20,
    }
}

/// Whether each thread solves slices of its own, where there are enough. Larger ones are solved together.
pub(super) fn has_small_slices(layout: &Layout) -> bool {
    layout.slice_cells() < 1 << 20
}
