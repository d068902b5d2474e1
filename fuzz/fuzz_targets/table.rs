//! An endgame table's file, with the input written over a part of it, or repeated as one block's cells. The checksum is
//! then made right, as that of a file from a faulty generator would be.

#![no_main]

use std::{
    fs,
    sync::{LazyLock, Mutex},
};

use avalanche_endings::{Material, Prober, Tables, build::Plan};
use avalanche_engine::{Control, Engine, Limits, raw};
use avalanche_fuzz::assert_printable;
use avalanche_rules::{Game, Position, Variant};
use miniz_oxide::{deflate::compress_to_vec_zlib, inflate::decompress_to_vec_zlib};

const HEAD_BYTES: usize = 20;
const FENS: [&str; 3] =
    ["8/8/8/3k4/8/8/7R/K7 w", "k7/8/1K6/8/8/8/8/2R5 b - - 97 80", "8/r7/8/8/8/2k5/8/2K5 b - - 60 70"];

static MATERIAL: LazyLock<Material> = LazyLock::new(|| "KRvK".parse().unwrap());
static ENGINE: LazyLock<Mutex<Engine>> = LazyLock::new(Mutex::default);

/// The head of the true table, and its blocks.
static SOUND: LazyLock<(Vec<u8>, Vec<Vec<u8>>)> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    Plan::new(folder.path(), &[*MATERIAL], 1).unwrap().run(drop).unwrap();
    let file = fs::read(folder.path().join("KRvK.dtm")).unwrap();
    let (mut blocks, mut rest) = (Vec::new(), &file[HEAD_BYTES..file.len() - 4]);
    while blocks.iter().map(Vec::len).sum::<usize>() < rest.len() {
        blocks.push(vec![0; u32::from_le_bytes(rest.split_off(..4).unwrap().try_into().unwrap()) as usize]);
    }
    blocks.iter_mut().for_each(|block| {
        let length = block.len();
        block.copy_from_slice(rest.split_off(..length).unwrap());
    });
    (file[..HEAD_BYTES].to_vec(), blocks)
});

fn damaged(way: u8, place: usize, bytes: &[u8]) -> Vec<u8> {
    let (mut file, mut blocks) = SOUND.clone();
    if way > 0 {
        let number = place % blocks.len();
        let length = decompress_to_vec_zlib(&blocks[number]).unwrap().len() * usize::from(way);
        blocks[number] = compress_to_vec_zlib(&Vec::from_iter(bytes.iter().copied().cycle().take(length)), 1);
    }
    file.extend(blocks.iter().flat_map(|block| (block.len() as u32).to_le_bytes()));
    file.extend(blocks.concat());
    if way == 0 {
        let at = place % file.len();
        file.splice(at..file.len().min(at + bytes.len()), bytes.iter().copied());
    }
    file.extend(crc32fast::hash(&file).to_le_bytes());
    file
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [way, low, high, bytes @ ..] = input else { return };
    let mut tables = Tables::default();
    if let Err(refusal) =
        tables.add(*MATERIAL, &damaged(way % 4, u16::from_le_bytes([*low, *high]).into(), bytes))
    {
        return assert_printable(refusal);
    }
    let position = Position::from_fen(FENS[usize::from(way / 4) % FENS.len()], Variant::STANDARD).unwrap();
    Prober::new(tables.clone()).probe(&position).err().into_iter().for_each(assert_printable);
    let (mut engine, mut limits) = (ENGINE.lock().unwrap(), Limits::default());
    limits.nodes = Some(100);
    raw::set_endings(&mut engine, tables);
    let best = engine.search(&Game::new(position), &limits, &Control::new(), |_| {}).best();
    position.play(best.unwrap()).unwrap();
});
