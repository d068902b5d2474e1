use avalanche_rules::TurnError;

/// Why there is no review, or no judgement.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReviewError {
    /// The control was stopped.
    #[error("the review was stopped")]
    Stopped,
    /// The turn to judge is not legal.
    #[error(transparent)]
    Turn(#[from] TurnError),
}
