//! A table's file: a signature, the version, the material's name, each block's length, the blocks, and a CRC-32 of
//! all that. Numbers are little-endian.

use std::io::Read;

use crate::{Fault, Material, layout::Layout};

const SIGNATURE: [u8; 8] = *b"AvalDTM\n";
const VERSION: u32 = 1;
const NAME_BYTES: usize = 8;
pub const EXTENSION: &str = "dtm";

pub fn name(material: Material) -> String {
    format!("{material}.{EXTENSION}")
}

fn padded_name(material: Material) -> Vec<u8> {
    format!("{material:NAME_BYTES$}").into_bytes()
}

#[cfg(feature = "build")]
pub fn write(to: &mut impl std::io::Write, material: Material, blocks: &[&[u8]]) -> std::io::Result<()> {
    let mut head = [&SIGNATURE[..], &VERSION.to_le_bytes(), &padded_name(material)].concat();
    head.extend(blocks.iter().flat_map(|block| (block.len() as u32).to_le_bytes()));
    let mut checksum = crc32fast::Hasher::new();
    for bytes in [&head[..]].iter().chain(blocks) {
        checksum.update(bytes);
        to.write_all(bytes)?;
    }
    to.write_all(&checksum.finalize().to_le_bytes())
}

struct Summed<R> {
    from: R,
    checksum: crc32fast::Hasher,
    buffer: Vec<u8>,
    offset: u64,
}

impl<R: Read> Summed<R> {
    fn bytes(&mut self, count: usize) -> Result<&[u8], Fault> {
        self.buffer.resize(count, 0);
        self.from.read_exact(&mut self.buffer)?;
        self.checksum.update(&self.buffer);
        self.offset += count as u64;
        Ok(&self.buffer)
    }

    fn number(&mut self) -> Result<u32, Fault> {
        Ok(self.bytes(4)?.iter().rev().fold(0, |number, &byte| number << 8 | u32::from(byte)))
    }
}

/// Reads a whole file to see that it is sound. Returns where each block begins, and where the last one ends.
pub fn verify(from: impl Read, layout: &Layout) -> Result<Vec<u64>, Fault> {
    let mut file = Summed { from, checksum: crc32fast::Hasher::new(), buffer: Vec::new(), offset: 0 };
    if file.bytes(SIGNATURE.len())? != SIGNATURE {
        return Err(Fault::Foreign);
    }
    match file.number()? {
        VERSION => {}
        found => return Err(Fault::Version { found, read: VERSION }),
    }
    if file.bytes(NAME_BYTES)? != padded_name(layout.material) {
        return Err(Fault::Misnamed);
    }
    let lengths = (0..layout.blocks()).map(|_| file.number()).collect::<Result<Vec<u32>, Fault>>()?;
    let mut offsets = vec![file.offset];
    for length in lengths {
        if length as usize > 3 * crate::layout::BLOCK_CELLS {
            return Err(Fault::Damaged);
        }
        file.bytes(length as usize)?;
        offsets.push(file.offset);
    }
    let sum = file.checksum.clone().finalize();
    if file.number()? != sum || file.bytes(1).is_ok() {
        return Err(Fault::Damaged);
    }
    Ok(offsets)
}
