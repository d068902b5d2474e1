//! The transposition table and eval cache. An entry is one atomic word, so threads share it with no lock and no torn read.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use avalanche_rules::{Move, raw};
use fearless_simd::Simd;

use super::value;

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn prefetch(sse2: Sse2, bucket: &Bucket) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(bucket).cast());
    }
);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub mv: Option<Move>,
    /// Which of the enemy's pawns was pushed, counting from a1.
    pub pawn_number: u8,
    pub value: i32,
    pub depth: i32,
    pub bound: Bound,
    pub tt_pv: bool,
}

impl Entry {
    /// Whether the true value is known to lie on the same side of `threshold` as the stored one.
    #[inline(always)]
    pub fn decides(&self, threshold: i32) -> bool {
        self.bound != if self.value >= threshold { Bound::Upper } else { Bound::Lower }
    }

    /// The stored value, where it is a better guess than `eval`.
    #[inline(always)]
    pub fn refine(&self, eval: i32) -> i32 {
        if self.decides(eval) && !value::is_decisive(self.value) { self.value } else { eval }
    }
}

/// A run of bits in an entry's word.
#[derive(Clone, Copy)]
struct Field {
    shift: u32,
    bits: u32,
}

impl Field {
    const fn then(self, bits: u32) -> Field {
        Field { shift: self.shift + self.bits, bits }
    }

    #[inline(always)]
    const fn mask(self) -> u64 {
        (1 << self.bits) - 1
    }

    #[inline(always)]
    const fn read(self, word: u64) -> u64 {
        word >> self.shift & self.mask()
    }

    #[inline(always)]
    const fn read_signed(self, word: u64) -> i32 {
        ((word << (64 - self.shift - self.bits)) as i64 >> (64 - self.bits)) as i32
    }

    #[inline(always)]
    const fn write(self, value: u64) -> u64 {
        (value & self.mask()) << self.shift
    }
}

const CHECK: Field = Field { shift: 0, bits: 16 };
const VALUE: Field = CHECK.then(16);
const MOVE: Field = VALUE.then(15);
const PAWN: Field = MOVE.then(3);
const DEPTH: Field = PAWN.then(6);
const BOUND: Field = DEPTH.then(2);
const TT_PV: Field = BOUND.then(1);
const AGE: Field = TT_PV.then(5);

const EVAL_CHECK: Field = Field { shift: 0, bits: 22 };
const EVAL: Field = EVAL_CHECK.then(14);
const TACTICS: Field = EVAL.then(8);
const DOWNSIDE: Field = TACTICS.then(10);
const UPSIDE: Field = DOWNSIDE.then(10);
/// The last three are stored in steps of this size.
const GRAIN: i32 = 8;

/// The network's heads for a position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RawEval {
    pub value: i32,
    /// How far the tactical head is above `value`.
    pub tactics: i32,
    pub downside: i32,
    pub upside: i32,
}

impl RawEval {
    /// As the table would hold it, so that a hit gives what a miss would.
    #[inline(always)]
    pub fn rounded(self) -> RawEval {
        let round = |number: i32, field: Field| {
            let most = (field.mask() / 2) as i32;
            (number + GRAIN / 2).div_euclid(GRAIN).clamp(-most, most) * GRAIN
        };
        RawEval {
            value: self.value,
            tactics: round(self.tactics, TACTICS),
            downside: round(self.downside, DOWNSIDE),
            upside: round(self.upside, UPSIDE),
        }
    }
}

/// One cache line, so the eval cache costs no fetch of its own.
#[derive(Default)]
#[repr(align(64))]
struct Bucket {
    entries: [AtomicU64; 4],
    evals: [AtomicU64; 4],
}

const BUCKETS_PER_MB: usize = (1 << 20) / size_of::<Bucket>();

/// With small pages nearly every probe also misses the processor's cache of addresses.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn ask_for_huge_pages<T>(memory: &mut [T]) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = memory.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    if let Some(length) = size_of_val(memory).checked_sub(skipped) {
        // SAFETY: the range lies inside `memory`, and this advice changes none of its contents.
        unsafe { libc::madvise(start.add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
fn ask_for_huge_pages<T>(_: &mut [T]) {}

pub(crate) struct TranspositionTable {
    /// Never empty.
    buckets: Vec<Bucket>,
    age: u64,
}

impl Default for TranspositionTable {
    fn default() -> TranspositionTable {
        TranspositionTable { buckets: vec![Bucket::default()], age: 0 }
    }
}

impl TranspositionTable {
    pub fn new(megabytes: usize) -> Option<TranspositionTable> {
        let count = megabytes.checked_mul(BUCKETS_PER_MB)?.max(1);
        let mut buckets = Vec::new();
        // glibc gives a freed block straight back to the system only above 32 MB. The spare part is never touched.
        let least = if cfg!(all(target_os = "linux", target_env = "gnu")) { 33 * BUCKETS_PER_MB } else { 0 };
        buckets.try_reserve_exact(count.max(least)).ok()?;
        ask_for_huge_pages(&mut buckets.spare_capacity_mut()[..count]);
        buckets.resize_with(count, Bucket::default);
        Some(TranspositionTable { buckets, age: 0 })
    }

    pub fn megabytes(&self) -> usize {
        self.buckets.len() / BUCKETS_PER_MB
    }

    pub fn clear(&mut self) {
        self.buckets.fill_with(Bucket::default);
        self.age = 0;
    }

    pub fn begin_search(&mut self) {
        self.age = (self.age + 1) & AGE.mask();
    }

    pub fn hashfull(&self) -> u32 {
        let words =
            self.buckets.iter().flat_map(|bucket| &bucket.entries).take(1000).map(|slot| slot.load(Relaxed));
        words.filter(|&word| word != 0 && AGE.read(word) == self.age).count() as u32
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize]
    }

    /// Starts fetching a key's bucket from memory, which is the slowest thing that a node does.
    #[inline(always)]
    #[allow(unused_variables, reason = "only x86-64 has a safe instruction for it")]
    pub(super) fn prefetch<S: Simd>(&self, simd: S, key: u64) {
        #[cfg(target_arch = "x86_64")]
        if let Some(sse2) = simd.level().as_sse2() {
            prefetch(sse2, self.bucket(key));
        }
    }

    #[inline(always)]
    fn eval_slot(&self, key: u64) -> &AtomicU64 {
        &self.bucket(key).evals[(key >> EVAL_CHECK.bits) as usize % 4]
    }

    #[inline(always)]
    pub(super) fn probe_eval(&self, key: u64) -> Option<RawEval> {
        let word = self.eval_slot(key).load(Relaxed);
        (EVAL_CHECK.read(word) == EVAL_CHECK.read(key) && word != 0).then_some(RawEval {
            value: EVAL.read_signed(word),
            tactics: TACTICS.read_signed(word) * GRAIN,
            downside: DOWNSIDE.read_signed(word) * GRAIN,
            upside: UPSIDE.read_signed(word) * GRAIN,
        })
    }

    #[inline(always)]
    pub(super) fn store_eval(&self, key: u64, eval: RawEval) {
        let word = EVAL_CHECK.write(key)
            | EVAL.write(eval.value as u64)
            | TACTICS.write((eval.tactics / GRAIN) as u64)
            | DOWNSIDE.write((eval.downside / GRAIN) as u64)
            | UPSIDE.write((eval.upside / GRAIN) as u64);
        self.eval_slot(key).store(word, Relaxed);
    }

    #[inline(always)]
    pub(super) fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        for slot in &self.bucket(key).entries {
            let word = slot.load(Relaxed);
            if CHECK.read(word) == CHECK.read(key) && word != 0 {
                return Some(Entry {
                    mv: raw::move_from_bits(MOVE.read(word) as u16),
                    pawn_number: PAWN.read(word) as u8,
                    value: value::counted_from(VALUE.read_signed(word), -(ply as i32)),
                    depth: DEPTH.read(word) as i32,
                    bound: [Bound::Upper, Bound::Upper, Bound::Lower, Bound::Exact]
                        [BOUND.read(word) as usize],
                    tt_pv: TT_PV.read(word) != 0,
                });
            }
        }
        None
    }

    #[inline(always)]
    pub(super) fn store(&self, key: u64, ply: usize, entry: Entry) {
        let slots = &self.bucket(key).entries;
        let (mut victim, mut least_worth) = (&slots[0], i32::MAX);
        let mut turn = MOVE.write(raw::move_to_bits(entry.mv).into()) | PAWN.write(entry.pawn_number.into());
        for slot in slots {
            let word = slot.load(Relaxed);
            let (depth, staleness) =
                (DEPTH.read(word) as i32, self.age.wrapping_sub(AGE.read(word)) & AGE.mask());
            if CHECK.read(word) == CHECK.read(key) {
                if entry.bound != Bound::Exact && staleness == 0 && entry.depth + 3 < depth {
                    return;
                }
                if entry.mv.is_none() {
                    turn = MOVE.write(MOVE.read(word)) | PAWN.write(PAWN.read(word));
                }
                victim = slot;
                break;
            }
            let worth = if word == 0 { i32::MIN } else { depth - 4 * staleness as i32 };
            if worth < least_worth {
                (victim, least_worth) = (slot, worth);
            }
        }
        let word = CHECK.write(key)
            | turn
            | VALUE.write(value::counted_from(entry.value, ply as i32) as u64)
            | DEPTH.write(entry.depth.clamp(0, DEPTH.mask() as i32) as u64)
            | BOUND.write(entry.bound as u64)
            | TT_PV.write(entry.tt_pv.into())
            | AGE.write(self.age);
        victim.store(word, Relaxed);
    }
}

#[test]
fn an_entry_comes_back_whole_with_its_result_counted_from_the_new_ply() {
    let position = avalanche_rules::Position::from_fen("8/P6k/8/8/8/8/8/4K3", Default::default()).unwrap();
    let mv = position.parse_turn("a8=Q").unwrap().mv();
    let tt = TranspositionTable::new(1).unwrap();
    let stored =
        Entry { mv, pawn_number: 7, value: value::loss_at(9), depth: 63, bound: Bound::Lower, tt_pv: true };
    tt.store(0xfeed_f00d_dead_beef, 5, stored);
    let read = tt.probe(0xfeed_f00d_dead_beef, 3).unwrap();
    assert_eq!((read.mv, read.pawn_number, read.value, read.depth), (mv, 7, value::loss_at(7), 63));
    assert!(read.bound == Bound::Lower && read.tt_pv);
    assert!(tt.probe(0xfeed_f00d_dead_bee0, 3).is_none());
}

#[test]
fn an_eval_comes_back_whole_and_only_for_its_own_key() {
    let tt = TranspositionTable::new(1).unwrap();
    for [value, tactics, downside, upside] in [[-8_000, -5, 9_999, -1], [8_000, 3_000, -9_999, 2_047], [0; 4]]
    {
        let eval = RawEval { value, tactics, downside, upside }.rounded();
        tt.store_eval(0xfeed_f00d_dead_beef, eval);
        assert_eq!(tt.probe_eval(0xfeed_f00d_dead_beef), Some(eval));
        assert_eq!(tt.probe_eval(0xfeed_f00d_de8d_beef), None);
    }
}
