//! The hash table: yes or no, for a position and a length.

use avalanche_engine::raw::scramble;
use avalanche_rules::Position;

/// 64 MB.
const MOST_BUCKETS: usize = 1 << 21;
const LENGTH: u64 = 0x7e;
const ANSWER: u64 = 1;

/// An entry is 57 bits of the key, the length and the answer. A second hash picks its bucket, since hours of
/// search would ask often enough for the key alone to mistake a position.
pub struct Table {
    buckets: Vec<[u64; 4]>,
    stored: usize,
}

impl Table {
    pub fn new() -> Table {
        Table { buckets: vec![[0; 4]; 1 << 7], stored: 0 }
    }

    /// The length is from 1 to 63.
    #[inline(always)]
    fn place(&self, position: &Position, length: u32) -> (usize, u64) {
        let (key, length) = (position.key(), u64::from(length));
        let index = scramble(key ^ position.board().occupied().0.wrapping_add(length)) as usize;
        (index & (self.buckets.len() - 1), key & !(LENGTH | ANSWER) | length << 1)
    }

    #[inline(always)]
    pub fn get(&self, position: &Position, length: u32) -> Option<bool> {
        let (index, name) = self.place(position, length);
        self.buckets[index].iter().find(|&entry| entry & !ANSWER == name).map(|entry| entry & ANSWER != 0)
    }

    /// The shortest search in the bucket gives way.
    pub fn put(&mut self, position: &Position, length: u32, answer: bool) {
        self.stored = self.stored.saturating_add(1);
        let size = self.buckets.len();
        // A large table would take longer to clear than a short problem to solve. Growing forgets all.
        if size < MOST_BUCKETS && self.stored > 2 * size {
            self.buckets = Vec::new();
            (self.buckets, self.stored) = (vec![[0; 4]; 4 * size], 0);
        }
        let (index, name) = self.place(position, length);
        let bucket = &mut self.buckets[index];
        bucket.rotate_left(self.stored % 4);
        if let Some(entry) = bucket.iter_mut().min_by_key(|entry| **entry & LENGTH) {
            *entry = name | u64::from(answer);
        }
    }
}
