//! Who meets whom in one round.

/// Players go by their index.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Round {
    /// White and Black, the top board first.
    pub pairs: Vec<[usize; 2]>,
    pub bye: Option<usize>,
}

impl Round {
    /// Whoever meets the player past the last of so many has the bye.
    pub(crate) fn of(pairs: impl Iterator<Item = [usize; 2]>, players: usize) -> Round {
        let (odd, pairs): (Vec<_>, Vec<_>) = pairs.partition(|pair| pair.contains(&players));
        Round { pairs, bye: odd.first().map(|&[one, other]| one.min(other)) }
    }
}
