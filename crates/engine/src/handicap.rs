//! What the engine fails to see at a limited strength.

use avalanche_rules::{Move, raw};

use crate::{Elo, hash::scramble};

/// An Elo, and there the depth in hundredths of a turn, the nodes, the moves overlooked in a thousand, and the
/// largest noise in a static eval. Matches placed each row, and between two rows each number is linear.
const SCALE: [(u16, [u64; 4]); 11] = [
    (300, [100, 200, 970, 2_600]),
    (500, [100, 200, 830, 1_200]),
    (850, [100, 260, 560, 585]),
    (1_175, [170, 370, 340, 325]),
    (1_500, [270, 670, 155, 195]),
    (1_850, [420, 1_470, 60, 120]),
    (2_175, [645, 2_720, 22, 77]),
    (2_325, [900, 4_500, 15, 51]),
    (2_475, [1_400, 8_000, 0, 0]),
    (2_640, [2_200, 16_500, 0, 0]),
    (2_800, [3_000, 35_000, 0, 0]),
];

/// Its errors are fixed for a whole search.
#[derive(Clone, Copy)]
pub struct Handicap {
    pub depth: u32,
    pub nodes: u64,
    oversights: u64,
    max_noise: u64,
    /// Also keeps this search's table entries apart from every other's.
    pub salt: u64,
}

impl Handicap {
    pub fn new(elo: Elo, seed: u64) -> Handicap {
        let row = SCALE.partition_point(|&(at, _)| at < elo.get()).max(1);
        let ((low, weaker), (high, stronger)) = (SCALE[row - 1], SCALE[row]);
        let [above, below] = [elo.get() - low, high - elo.get()].map(u64::from);
        let [depth, nodes, oversights, max_noise] = std::array::from_fn(|column| {
            (weaker[column] * below + stronger[column] * above) / (above + below)
        });
        let salt = scramble(scramble(seed) ^ u64::from(elo.get()));
        // The fraction of a depth is the chance that this search goes one turn deeper.
        let depth = ((depth + salt % 100) / 100) as u32;
        Handicap { depth, nodes, oversights, max_noise, salt }
    }

    /// A move that is overlooked is overlooked in every line, as a person misses an idea.
    #[inline(always)]
    pub fn overlooks(&self, mv: Move) -> bool {
        scramble(self.salt ^ u64::from(raw::move_to_bits(Some(mv)))) % 1_000 < self.oversights
    }

    #[inline(always)]
    pub fn eval_noise(&self, key: u64) -> i32 {
        (scramble(self.salt ^ key) % (2 * self.max_noise + 1)) as i32 - self.max_noise as i32
    }
}

#[test]
fn each_elo_sees_no_less_than_the_one_below() {
    let sight = |number| {
        let mut handicaps = (0..50).map(|seed| Handicap::new(Elo::new(number).unwrap(), seed));
        let depths: Vec<u32> = handicaps.clone().map(|handicap| handicap.depth).collect();
        (handicaps.next_back().unwrap(), *depths.iter().min().unwrap(), *depths.iter().max().unwrap())
    };
    for number in Elo::MIN.get()..Elo::MAX.get() {
        let ((weaker, least, _), (stronger, shallowest, deepest)) = (sight(number), sight(number + 1));
        assert!(weaker.nodes <= stronger.nodes && least <= deepest && deepest <= shallowest + 1, "{number}");
        assert!(
            weaker.oversights >= stronger.oversights && weaker.max_noise >= stronger.max_noise,
            "{number}"
        );
    }
}

#[test]
fn the_mean_depth_never_falls_along_the_scale() {
    let total_depth =
        |number| -> u32 { (0..2_000).map(|seed| Handicap::new(Elo::new(number).unwrap(), seed).depth).sum() };
    for number in (Elo::MIN.get()..Elo::MAX.get()).step_by(100) {
        assert!(total_depth(number) <= total_depth(number + 100), "{number}");
    }
}
