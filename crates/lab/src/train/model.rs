//! The network in floating point, its checkpoints, and the file for the engine.

use std::path::Path;

use anyhow::{Result, ensure};
use avalanche_engine::raw::{
    inputs::{INPUTS, KINDS, PAWN_KINDS},
    policy::DOWNSIDE_ROW,
    threats::{EXPOSURES, MOBILITIES, PIECE_STATES, SIDE_ROWS, STATES},
    weights::{HIDDEN, Network, QUANTISATION, TENSOR_SHAPES, VALUE_SCALE},
};

use super::tensor::Tensor;
use crate::files::Format;

const CHECKPOINT: Format = Format { name: "checkpoint", magic: *b"AVCP", version: 1 };

// The places of the tensors.
pub const INPUT: usize = 0;
pub const OUTPUT: usize = 1;
pub const OUTPUT_BIAS: usize = 2;
pub const POLICY: usize = 3;
pub const POLICY_FEATURES: usize = 4;
pub const THREATS: usize = 5;

pub struct Model {
    pub tensors: [Tensor; 6],
}

/// A piece shares weights with its kind on any square and on its rank, and with any piece of its side on
/// its square. A pawn shares them with the other kinds of pawn on its square instead.
fn input_factors(input: usize) -> Vec<usize> {
    if input == INPUTS {
        return Vec::new();
    }
    let (plane, square) = (input / 64, input % 64);
    let group = plane / KINDS * 2 + usize::from(plane % KINDS < PAWN_KINDS);
    vec![plane, 2 * KINDS + plane * 8 + square / 8, 2 * KINDS * 9 + group * 64 + square]
}

/// A non-pawn piece's state shares weights with those of the same exposure, and with those of the same mobility.
/// Any other state shares them with each that has one of its bits.
fn threat_factors(row: usize) -> Vec<usize> {
    const BY_PIECE: usize = EXPOSURES + MOBILITIES;
    let (side, state) = (row / SIDE_ROWS, row % SIDE_ROWS);
    if let Some(state) = state.checked_sub(PIECE_STATES) {
        let bits = STATES.ilog2() as usize;
        let first = 8 * BY_PIECE + (state / STATES * 2 + side) * bits;
        return (0..bits).filter(|bit| state >> bit & 1 == 1).map(|bit| first + bit).collect();
    }
    let first = (state / EXPOSURES / MOBILITIES * 2 + side) * BY_PIECE;
    vec![first + state % EXPOSURES, first + EXPOSURES + state / EXPOSURES % MOBILITIES]
}

/// A step shares weights with those of its kind on any square, and with those of any role on its square.
fn policy_factors(row: usize) -> Vec<usize> {
    if row >= DOWNSIDE_ROW {
        Vec::new()
    } else {
        vec![row / 64, DOWNSIDE_ROW / 64 + row / (6 * 64) * 64 + row % 64]
    }
}

impl Model {
    fn zero() -> Model {
        // The engine's products with the output must fit 16 bits, and the threat weights 8.
        Model {
            tensors: [
                Tensor::new(TENSOR_SHAPES[INPUT], 3.0, input_factors),
                Tensor::new(TENSOR_SHAPES[OUTPUT], 0.99, |_| vec![0]),
                Tensor::new(TENSOR_SHAPES[OUTPUT_BIAS], 8.0, |_| vec![0]),
                Tensor::new(TENSOR_SHAPES[POLICY], 4.0, policy_factors),
                Tensor::new(TENSOR_SHAPES[POLICY_FEATURES], 8.0, |_| Vec::new()),
                Tensor::new(TENSOR_SHAPES[THREATS], 0.498, threat_factors),
            ],
        }
    }

    pub fn random(rng: &mut fastrand::Rng) -> Model {
        let mut model = Model::zero();
        let bias = model.tensors[INPUT].sums.len() - HIDDEN;
        model.tensors[INPUT].state[0][bias..][..HIDDEN].fill(0.3);
        model.tensors[INPUT].randomise(0.03, rng);
        model.tensors[OUTPUT].randomise(0.1, rng);
        model
    }

    /// A network that only counts material, from which the first games can be played.
    pub fn material() -> Model {
        // Each side's first unit is a half plus its lead. The difference of their squares is twice the lead.
        const UNITS: usize = 16;
        const PER_PAWN: f32 = 3.0 / 255.0;
        let mut model = Model::zero();
        for (input, row) in model.tensors[INPUT].sums.chunks_exact_mut(HIDDEN).enumerate().take(INPUTS) {
            let pawns = [1.0, 3.0, 3.0, 5.0, 9.0, 0.0][(input / 64 % KINDS).saturating_sub(PAWN_KINDS - 1)];
            row[..UNITS].fill(if input < INPUTS / 2 { pawns } else { -pawns } * PER_PAWN);
        }
        model.tensors[INPUT].sums.rchunks_exact_mut(HIDDEN).take(1).for_each(|bias| bias[..UNITS].fill(0.5));
        let weight = 100.0 / VALUE_SCALE as f32 / (2.0 * PER_PAWN * UNITS as f32);
        for row in model.tensors[OUTPUT].sums.chunks_exact_mut(2 * HIDDEN) {
            row[..UNITS].fill(weight);
            row[HIDDEN..][..UNITS].fill(-weight);
        }
        model
    }

    pub fn network_file(&self) -> Vec<u8> {
        let tensors = self.tensors.iter().zip(QUANTISATION);
        Network::file_of(
            tensors.flat_map(|(tensor, one)| {
                tensor.sums.iter().map(move |sum| (sum * one as f32).round() as i16)
            }),
        )
    }

    /// `run` stands for the data and the settings, so that only the same run resumes from it.
    pub fn save(&self, path: &Path, run: u32, epochs_done: u32) -> Result<()> {
        let state =
            self.tensors.iter().flat_map(|tensor| &tensor.state).flatten().map(|number| number.to_le_bytes());
        let body: Vec<u8> =
            [run, epochs_done].map(u32::to_le_bytes).into_iter().chain(state).flatten().collect();
        CHECKPOINT.write(path, &body)
    }

    /// The model, its run and the epochs done.
    pub fn load(path: &Path) -> Result<(Model, u32, u32)> {
        let (body, mut model) = (CHECKPOINT.read(path)?, Model::zero());
        let words = body.as_chunks().0;
        let size: usize = model.tensors.iter().flat_map(|tensor| &tensor.state).map(Vec::len).sum();
        ensure!(words.len() == 2 + size, "{} is a checkpoint of a network of another shape", path.display());
        for (number, word) in
            model.tensors.iter_mut().flat_map(|tensor| &mut tensor.state).flatten().zip(&words[2..])
        {
            *number = f32::from_le_bytes(*word);
        }
        model.tensors.iter_mut().for_each(Tensor::add_up);
        Ok((model, u32::from_le_bytes(words[0]), u32::from_le_bytes(words[1])))
    }
}
