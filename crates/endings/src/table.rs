//! One table, and its blocks.

use std::{
    fs::File,
    io::{BufReader, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
    sync::OnceLock,
};

use crate::{Fault, Material, Refusal, Value, file, layout::Layout};

/// The low bytes of some cells' codes, and after them the high bytes if any is not 0.
pub struct Block {
    bytes: Box<[u8]>,
    cells: usize,
}

impl Block {
    pub fn compress(codes: &[u16]) -> Box<[u8]> {
        let mut bytes: Vec<u8> = codes.iter().map(|&code| code as u8).collect();
        if codes.iter().any(|&code| code > 255) {
            bytes.extend(codes.iter().map(|&code| (code >> 8) as u8));
        }
        miniz_oxide::deflate::compress_to_vec_zlib(&bytes, 6).into()
    }

    fn decompress(packed: &[u8], cells: usize) -> Result<Block, Fault> {
        match miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(packed, 2 * cells) {
            Ok(bytes) if [cells, 2 * cells].contains(&bytes.len()) => {
                Ok(Block { bytes: bytes.into(), cells })
            }
            _ => Err(Fault::Damaged),
        }
    }

    #[inline]
    pub fn value(&self, place: usize) -> Value {
        let high = self.bytes.get(self.cells + place).copied().unwrap_or(0);
        Value::from_code(u16::from_le_bytes([self.bytes[place], high]))
    }

    pub fn size(&self) -> usize {
        self.bytes.len()
    }
}

enum Source {
    /// It is opened for each block, since a search may use more tables than a process may have files open.
    File { path: PathBuf, offsets: Vec<u64> },
    /// Compressed blocks. Those of a table in the making are set as they are solved.
    Memory(Vec<OnceLock<Box<[u8]>>>),
}

pub struct Table {
    pub layout: Layout,
    source: Source,
    /// Set if its file goes bad after it was verified.
    pub broken: OnceLock<Refusal>,
}

fn refusal(material: Material, path: Option<&Path>, fault: Fault) -> Refusal {
    let place = path.map_or_else(|| file::name(material), |path| path.display().to_string());
    Refusal { material, place: place.into(), fault }
}

impl Table {
    fn new(layout: Layout, source: Source) -> Table {
        Table { layout, source, broken: OnceLock::new() }
    }

    pub fn open(material: Material, path: &Path) -> Result<Table, Refusal> {
        let layout = Layout::new(material);
        let offsets = File::open(path).map_err(Fault::from);
        let offsets =
            offsets.and_then(|opened| file::verify(BufReader::with_capacity(1 << 16, opened), &layout));
        let offsets = offsets.map_err(|fault| refusal(material, Some(path), fault))?;
        Ok(Table::new(layout, Source::File { path: path.into(), offsets }))
    }

    pub fn from_bytes(material: Material, bytes: &[u8]) -> Result<Table, Refusal> {
        let layout = Layout::new(material);
        let offsets = file::verify(bytes, &layout).map_err(|fault| refusal(material, None, fault))?;
        let blocks = offsets.windows(2).map(|ends| Box::from(&bytes[ends[0] as usize..ends[1] as usize]));
        Ok(Table::new(layout, Source::Memory(blocks.map(OnceLock::from).collect())))
    }

    pub fn unsolved(material: Material) -> Table {
        let layout = Layout::new(material);
        let blocks = vec![OnceLock::new(); layout.blocks()];
        Table::new(layout, Source::Memory(blocks))
    }

    /// The blocks of a table in memory.
    pub fn packed(&self) -> &[OnceLock<Box<[u8]>>] {
        match &self.source {
            Source::Memory(blocks) => blocks,
            Source::File { .. } => &[],
        }
    }

    pub fn block(&self, number: usize) -> Result<Block, Refusal> {
        if let Some(refusal) = self.broken.get() {
            return Err(refusal.clone());
        }
        self.read_block(number).map_err(|refusal| match refusal.fault {
            // As when too many files are open, this may pass.
            Fault::Unreadable(_) => refusal,
            _ => self.broken.get_or_init(|| refusal).clone(),
        })
    }

    fn read_block(&self, number: usize) -> Result<Block, Refusal> {
        let (material, cells) = (self.layout.material, self.layout.block_cells(number).len());
        match &self.source {
            Source::Memory(blocks) => {
                let packed = blocks[number].get().expect("a slice is solved before those that lead to it");
                Block::decompress(packed, cells).map_err(|fault| refusal(material, None, fault))
            }
            Source::File { path, offsets } => read_between(path, offsets[number], offsets[number + 1])
                .and_then(|packed| Block::decompress(&packed, cells))
                .map_err(|fault| refusal(material, Some(path), fault)),
        }
    }
}

fn read_between(path: &Path, start: u64, end: u64) -> Result<Vec<u8>, Fault> {
    let (mut file, mut bytes) = (File::open(path)?, vec![0; (end - start) as usize]);
    file.seek(SeekFrom::Start(start))?;
    file.read_exact(&mut bytes)?;
    Ok(bytes)
}

#[cfg(all(test, feature = "build"))]
mod tests {
    use super::*;

    #[test]
    fn a_block_keeps_distances_past_one_byte() {
        let values = [Value::Draw, Value::Win(127), Value::Loss(127), Value::Win(128), Value::Loss(200)];
        for cells in 1..=values.len() {
            let codes: Vec<u16> = values[..cells].iter().map(|value| value.code()).collect();
            let block = Block::decompress(&Block::compress(&codes), cells).unwrap();
            assert_eq!((0..cells).map(|place| block.value(place)).collect::<Vec<_>>(), values[..cells]);
        }
    }
}
