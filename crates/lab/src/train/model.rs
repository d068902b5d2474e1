//! The network in floating point, its checkpoints, and the file for the engine.

use std::path::Path;

use anyhow::{Result, ensure};
use avalanche_engine::raw::{
    inputs::{INPUTS, KINDS, PAWN_KINDS},
    policy::DOWNSIDE_ROW,
    threats::{EXPOSURES, MOBILITIES, PIECE_STATES, SIDE_ROWS, STATES},
    weights::{
        HIDDEN, Network, NetworkError, POLICY_UNITS, QUANTISATION, SHAPE, Shape, THREAT_UNITS, VALUE_SCALE,
    },
};

use super::tensor::Tensor;
use crate::files::Format;

const CHECKPOINT: Format = Format { name: "checkpoint", magic: *b"AVCP", version: 3 };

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

/// The units that threat features feed, the others that the policy reads, and the rest.
fn unit_groups(shape: Shape) -> Option<[usize; 3]> {
    let Shape { threat_units, policy_units, hidden, .. } = shape;
    Some([threat_units, policy_units.checked_sub(threat_units)?, hidden.checked_sub(policy_units)?])
}

/// Where each unit of a network goes in ours, unless ours lacks the room or has other inputs.
fn unit_places(shape: Shape) -> Option<Vec<usize>> {
    let (theirs, ours) = (unit_groups(shape)?, unit_groups(SHAPE)?);
    let Shape { hidden, policy_units, threat_units, policy_features, .. } = SHAPE;
    let fits = Shape { hidden, policy_units, threat_units, policy_features, ..shape } == SHAPE
        && shape.policy_features <= policy_features
        && (0..3).all(|group| theirs[group] <= ours[group]);
    let groups = [0, THREAT_UNITS, POLICY_UNITS].into_iter().zip(theirs);
    fits.then(|| groups.flat_map(|(first, count)| first..first + count).collect())
}

impl Model {
    fn zero() -> Model {
        let shapes = SHAPE.tensors();
        // The engine's products with the output must fit 16 bits, and the threat weights 8.
        Model {
            tensors: [
                Tensor::new(shapes[INPUT], 3.0, input_factors),
                Tensor::new(shapes[OUTPUT], 0.99, |_| vec![0]),
                Tensor::new(shapes[OUTPUT_BIAS], 8.0, |_| vec![0]),
                Tensor::new(shapes[POLICY], 4.0, policy_factors),
                Tensor::new(shapes[POLICY_FEATURES], 8.0, |_| Vec::new()),
                Tensor::new(shapes[THREATS], 0.498, threat_factors),
            ],
        }
    }

    pub fn random(rng: &mut fastrand::Rng) -> Model {
        let mut model = Model::zero();
        model.randomise(&[], 0.1, rng);
        model
    }

    /// Starts every unit but those `kept`.
    fn randomise(&mut self, kept: &[usize], output_spread: f32, rng: &mut fastrand::Rng) {
        let is_fresh = |column: usize| !kept.contains(&(column % HIDDEN));
        for unit in (0..HIDDEN).filter(|&unit| is_fresh(unit)) {
            self.tensors[INPUT].base[INPUTS * HIDDEN + unit] = 0.3;
        }
        self.tensors[INPUT].randomise(0.03, is_fresh, rng);
        self.tensors[OUTPUT].randomise(output_spread, is_fresh, rng);
    }

    /// The network in a file, which may have fewer units and policy features than ours. The new units start unread,
    /// so it still plays the same.
    pub fn of_network(file: &[u8], rng: &mut fastrand::Rng) -> Result<Model, NetworkError> {
        let (shape, mut weights) = Network::parse(file, |shape| unit_places(shape).is_some())?;
        let (mut model, places) = (Model::zero(), unit_places(shape).unwrap_or_default());
        for (index, (rows, columns)) in shape.tensors().into_iter().enumerate() {
            let tensor = &mut model.tensors[index];
            // Most tensors have the units of both perspectives side by side.
            let halves = if index == INPUT || columns == 1 { 1 } else { 2 };
            let (old_half, new_half) = (columns / halves, tensor.columns / halves);
            for (at, weight) in weights.by_ref().take(rows * columns).enumerate() {
                let column = at % columns / old_half * new_half + places[at % old_half];
                tensor.base[at / columns * tensor.columns + column] =
                    f32::from(weight) / QUANTISATION[index] as f32;
            }
            tensor.add_up();
        }
        model.randomise(&places, 0.0, rng);
        Ok(model)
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

    /// Takes up the run that began with this model, and returns the epochs done.
    pub fn resume(&mut self, path: &Path, run: u32) -> Result<u32> {
        let body = CHECKPOINT.read(path)?;
        let words = body.as_chunks().0;
        let size: usize = self.tensors.iter().flat_map(|tensor| &tensor.state).map(Vec::len).sum();
        ensure!(words.len() == 2 + size, "{} is a checkpoint of a network of another shape", path.display());
        ensure!(
            u32::from_le_bytes(words[0]) == run,
            "{} is from other shards or settings: remove it, or choose another --out",
            path.display()
        );
        for (number, word) in
            self.tensors.iter_mut().flat_map(|tensor| &mut tensor.state).flatten().zip(&words[2..])
        {
            *number = f32::from_le_bytes(*word);
        }
        self.tensors.iter_mut().for_each(Tensor::add_up);
        Ok(u32::from_le_bytes(words[1]))
    }
}
