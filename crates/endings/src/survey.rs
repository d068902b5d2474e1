use avalanche_rules::Position;

use crate::{Material, Prober, Tables, Unknown, threads::share_out};

/// What the threads of a survey keep of blocks between them: enough for a five-man table without pawns, each of two.
const KEPT_BYTES: usize = 640 << 20;
const LEAST_KEPT_BYTES: usize = 64 << 20;

/// Visits every position of a table, up to symmetry, with the number of positions that it stands for. None has a
/// pending choice or an en passant square. Where en passant can matter, a position comes again in the variant without
/// it, and stands for none. Returns what each thread gathered.
pub fn survey<T: Default + Send, E: From<Unknown> + Send>(
    tables: &Tables,
    material: Material,
    threads: usize,
    visit: impl Fn(&mut T, &mut Prober, &Position, u64) -> Result<(), E> + Sync,
) -> Result<Vec<T>, E> {
    let table = tables.get(material)?;
    let (layout, threads) = (&table.layout, threads.max(1));
    let prober = || Prober::keeping(tables.clone(), LEAST_KEPT_BYTES.max(KEPT_BYTES / threads));
    let mut workers: Vec<(T, Prober)> = (0..threads).map(|_| (T::default(), prober())).collect();
    share_out(&mut workers, 0..layout.blocks(), |(gathered, prober), block| {
        let slice = &layout.slices[block / layout.slice_blocks()];
        layout.block_cells(block).try_for_each(|cell| {
            let weight = layout.weight(slice, cell);
            match (weight > 0).then(|| layout.position(slice, cell)).flatten() {
                Some(position) => visit(gathered, prober, &position, if slice.is_twin { 0 } else { weight }),
                None => Ok(()),
            }
        })
    })?;
    Ok(workers.into_iter().map(|(gathered, _)| gathered).collect())
}
