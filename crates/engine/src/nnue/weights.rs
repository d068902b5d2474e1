//! The network's shape, its quantised weights and their file.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::{Arc, LazyLock},
};

use super::{
    inputs::{INPUTS, OUTPUT_BUCKETS},
    policy::{POLICY_FEATURES, POLICY_ROWS},
    threats::THREAT_FEATURES,
};

/// The hidden units for each side's perspective.
pub const HIDDEN: usize = 256;
/// How many of each perspective's units the policy reads.
pub const POLICY_UNITS: usize = 128;
/// How many of each perspective's units the threat features add to.
pub const THREAT_UNITS: usize = 64;

/// What stands for 1 in a hidden unit, an output weight, and a policy weight.
pub const QA: i32 = 255;
pub const QB: i32 = 128;
const POLICY_ONE: i32 = 256;
/// The value that multiplies the odds of the expected result by e.
pub const VALUE_SCALE: i32 = 300;

const MAGIC: &[u8; 4] = b"AVNN";
const VERSION: u32 = 4;
const MAX_FILE_BYTES: u64 = 64 << 20;
const HEADER_BYTES: usize = 8 + 4 * 8;

/// The sizes in a file's header, in its order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    pub inputs: usize,
    pub hidden: usize,
    pub buckets: usize,
    pub policy_rows: usize,
    pub policy_units: usize,
    pub policy_features: usize,
    pub threat_features: usize,
    pub threat_units: usize,
}

pub const SHAPE: Shape = Shape {
    inputs: INPUTS,
    hidden: HIDDEN,
    buckets: OUTPUT_BUCKETS,
    policy_rows: POLICY_ROWS,
    policy_units: POLICY_UNITS,
    policy_features: POLICY_FEATURES,
    threat_features: THREAT_FEATURES,
    threat_units: THREAT_UNITS,
};

impl Shape {
    fn numbers(self) -> [usize; 8] {
        [
            self.inputs,
            self.hidden,
            self.buckets,
            self.policy_rows,
            self.policy_units,
            self.policy_features,
            self.threat_features,
            self.threat_units,
        ]
    }

    /// The rows and columns of each tensor, in the file's order. The feature transformer's last row is the bias.
    /// The output has the buckets of the quiet head, then those of the tactical head.
    pub const fn tensors(self) -> [(usize, usize); 6] {
        [
            (self.inputs + 1, self.hidden),
            (2 * self.buckets, 2 * self.hidden),
            (2 * self.buckets, 1),
            (self.policy_rows, 2 * self.policy_units),
            (self.policy_features, 1),
            (self.threat_features, 2 * self.threat_units),
        ]
    }
}

/// Aligned so that no vector load straddles two cache lines.
#[derive(Clone, Copy, PartialEq, Debug)]
#[repr(align(64))]
pub(crate) struct Row<const N: usize>(pub [i16; N]);

pub struct Network {
    pub(crate) input: Box<[Row<HIDDEN>; INPUTS + 1]>,
    pub(crate) output: Box<[Row<{ 2 * HIDDEN }>; 2 * OUTPUT_BUCKETS]>,
    /// In 1024ths.
    pub(crate) output_bias: [i16; 2 * OUTPUT_BUCKETS],
    pub(crate) policy: Box<[Row<{ 2 * POLICY_UNITS }>; POLICY_ROWS]>,
    /// Padded to a power of two, so that a mask can stand in for the bounds check.
    pub(crate) policy_features: [i16; POLICY_FEATURES.next_power_of_two()],
    /// Fetching these rows is most of their cost, so two weights share a number: the mover's perspective has the
    /// low byte, raised by [`LOW_BYTE_ZERO`], and the other the high one.
    pub(crate) threats: Box<[Row<THREAT_UNITS>; THREAT_FEATURES]>,
}

pub(crate) const LOW_BYTE_ZERO: i16 = 128;

/// What stands for 1 in each tensor.
pub const QUANTISATION: [i32; 6] = [QA, QB, 1024, POLICY_ONE, POLICY_ONE, QA];

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum NetworkError {
    #[error("it is not a network file")]
    NotANetwork,
    #[error("it is a network of version {0}, not {VERSION}")]
    Version(u32),
    #[error(
        "its shape (inputs, hidden units, buckets, policy rows, policy units, policy features, threat features, threat units) is {:?}, not {:?}",
        .0.numbers(),
        SHAPE.numbers()
    )]
    Shape(Shape),
    #[error("it has {found} bytes, not {expected}")]
    Length { found: usize, expected: usize },
}

#[derive(Debug, thiserror::Error)]
#[error("cannot use the network {}: {cause}", .path.display())]
pub struct NetworkFileError {
    path: PathBuf,
    cause: Box<dyn std::error::Error + Send + Sync>,
}

impl Network {
    pub fn read(path: &Path) -> Result<Arc<Network>, NetworkFileError> {
        let read = || {
            // Reading a device or a pipe might never end.
            let file = fs::metadata(path)?;
            if !file.is_file() || file.len() > MAX_FILE_BYTES {
                return Err(NetworkError::NotANetwork.into());
            }
            Ok(Arc::new(Network::from_bytes(&fs::read(path)?)?))
        };
        read().map_err(|cause| NetworkFileError { path: path.into(), cause })
    }

    /// The network inside the program.
    pub fn embedded() -> Arc<Network> {
        static EMBEDDED: LazyLock<Arc<Network>> = LazyLock::new(|| {
            Arc::new(Network::from_bytes(include_bytes!("network.bin")).expect("every test loads this file"))
        });
        EMBEDDED.clone()
    }

    /// The file for these weights, which fill the tensors of [`SHAPE`] in order.
    pub fn file_of(weights: impl IntoIterator<Item = i16>) -> Vec<u8> {
        let header =
            [VERSION].into_iter().chain(SHAPE.numbers().map(|size| size as u32)).flat_map(u32::to_le_bytes);
        // Most weights are small, so their zigzag codes have no high byte, and a run of those compresses well.
        let (low, high): (Vec<u8>, Vec<u8>) =
            weights.into_iter().map(|weight| (weight << 1 ^ weight >> 15).to_le_bytes().into()).unzip();
        MAGIC.iter().copied().chain(header).chain(low).chain(high).collect()
    }

    /// The shape and the weights of a file, if `fits` takes that shape.
    pub fn parse(
        bytes: &[u8],
        fits: impl Fn(Shape) -> bool,
    ) -> Result<(Shape, impl Iterator<Item = i16>), NetworkError> {
        let (header, body) = bytes
            .split_at_checked(HEADER_BYTES)
            .filter(|_| bytes.starts_with(MAGIC))
            .ok_or(NetworkError::NotANetwork)?;
        let number = |place: usize| u32::from_le_bytes(header.as_chunks().0[place]);
        if number(1) != VERSION {
            return Err(NetworkError::Version(number(1)));
        }
        let size = |place: usize| number(2 + place) as usize;
        let shape = Shape {
            inputs: size(0),
            hidden: size(1),
            buckets: size(2),
            policy_rows: size(3),
            policy_units: size(4),
            policy_features: size(5),
            threat_features: size(6),
            threat_units: size(7),
        };
        if !fits(shape) {
            return Err(NetworkError::Shape(shape));
        }
        let expected =
            HEADER_BYTES + 2 * shape.tensors().iter().map(|(rows, columns)| rows * columns).sum::<usize>();
        if bytes.len() != expected {
            return Err(NetworkError::Length { found: bytes.len(), expected });
        }
        let (low, high) = body.split_at(body.len() / 2);
        let codes = low.iter().zip(high).map(|(&low, &high)| u16::from_le_bytes([low, high]));
        Ok((shape, codes.map(|code| (code >> 1) as i16 ^ -((code & 1) as i16))))
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Network, NetworkError> {
        let weights = &mut Network::parse(bytes, |shape| shape == SHAPE)?.1;
        Ok(Network {
            input: tensor(weights),
            output: tensor(weights),
            output_bias: row(weights),
            policy: tensor(weights),
            policy_features: row(&mut weights.take(POLICY_FEATURES)),
            threats: tensor(&mut (0..THREAT_FEATURES).flat_map(|_| {
                let [movers, others] =
                    [(); 2].map(|()| row::<THREAT_UNITS>(weights).map(|weight| weight.clamp(-127, 127)));
                movers.into_iter().zip(others).map(|(low, high)| high << 8 | (low + LOW_BYTE_ZERO))
            })),
        })
    }
}

fn row<const N: usize>(weights: &mut impl Iterator<Item = i16>) -> [i16; N] {
    std::array::from_fn(|_| weights.next().unwrap_or(0))
}

fn tensor<const N: usize, const ROWS: usize>(weights: &mut impl Iterator<Item = i16>) -> Box<[Row<N>; ROWS]> {
    let rows: Vec<Row<N>> = (0..ROWS).map(|_| Row(row(weights))).collect();
    rows.try_into().unwrap_or_else(|_| unreachable!("there are ROWS rows"))
}

#[test]
fn a_file_of_another_kind_version_shape_or_length_is_refused() {
    let good = include_bytes!("network.bin");
    let refusal = |bytes: &[u8]| Network::from_bytes(bytes).err().unwrap();
    let changed = |at: usize| [&good[..at], &[9], &good[at + 1..]].concat();
    let compressed = miniz_oxide::deflate::compress_to_vec(good, 6);
    assert!(good.len() < 4_000_000 && compressed.len() < 2_000_000 && Network::from_bytes(good).is_ok());
    assert_eq!(refusal(b""), NetworkError::NotANetwork);
    assert_eq!(refusal(&changed(0)), NetworkError::NotANetwork);
    assert_eq!(refusal(&changed(4)), NetworkError::Version(9));
    assert!(matches!(refusal(&changed(12)), NetworkError::Shape(_)));
    assert_eq!(refusal(&good[..1000]), NetworkError::Length { found: 1000, expected: good.len() });
}
