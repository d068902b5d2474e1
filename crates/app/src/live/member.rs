//! A player who has an account, as a game knows them.

answers! {
    #[derive(Copy, Eq)]
    pub struct ShownRating {
        pub value: i32,
        /// Whether it is still too uncertain to mean much.
        pub provisional: bool,
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    pub id: u64,
    pub name: String,
    pub is_bot: bool,
    /// Before this game's result.
    pub rating: ShownRating,
    pub rating_change: Option<i32>,
    /// When their vacation ends. Until then only a live clock runs against them.
    pub away_until: u64,
}

impl Member {
    pub(super) fn in_next_game(self) -> Member {
        let value = self.rating.value + self.rating_change.unwrap_or(0);
        Member { rating: ShownRating { value, ..self.rating }, rating_change: None, ..self }
    }
}
