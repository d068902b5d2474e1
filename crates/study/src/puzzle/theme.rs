//! What makes a puzzle one of Avalanche chess. docs/training.md gives the same definitions.

use avalanche_rules::{
    Position, Reason, Role, Turn,
    raw::{RawAfterMove, attacks},
};

use super::{Stage, has_cook};

/// A forced win has a theme if, at some stage of its main line, no winning turn does without it. Stages after
/// a cook do not count, since the other move may well avoid them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Theme {
    /// The turn checkmates, and its move alone would not.
    PushMate,
    /// The turn leaves the opponent moves, but no push that does not lose.
    SelfCheck,
    /// The turn pushes a pawn to its last rank, or begins with a choice in which some piece would not win.
    PushedPromotion,
    /// The turn begins with a choice, and a queen would not win.
    UnderPromotion,
    /// The turn pushes a pawn that attacks the square on which its move, or the solver's next, lands.
    Defender,
    /// One turn wins, though its move has another push that does not lose at once.
    OnePush,
    /// The puzzle asks for a turn that wins a piece.
    Material,
    /// The puzzle asks for the one turn that does not lose.
    Save,
    /// The move attacks two pieces, and the next takes one.
    Fork,
    /// The push opens a line, along which the next move takes.
    Discovery,
}

impl Theme {
    pub const ALL: [Theme; 10] = [
        Theme::PushMate,
        Theme::SelfCheck,
        Theme::PushedPromotion,
        Theme::UnderPromotion,
        Theme::Defender,
        Theme::OnePush,
        Theme::Material,
        Theme::Save,
        Theme::Fork,
        Theme::Discovery,
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Theme::PushMate => "push-mate",
            Theme::SelfCheck => "self-check",
            Theme::PushedPromotion => "promotion",
            Theme::UnderPromotion => "under-promotion",
            Theme::Defender => "defender",
            Theme::OnePush => "one-push",
            Theme::Material => "material",
            Theme::Save => "save",
            Theme::Fork => "fork",
            Theme::Discovery => "discovery",
        }
    }

    pub fn named(name: &str) -> Option<Theme> {
        Theme::ALL.into_iter().find(|theme| theme.name() == name)
    }

    pub(super) fn is_in(self, line: &[Stage]) -> bool {
        let last = line.iter().position(|stage| has_cook(&stage.keys)).unwrap_or(line.len());
        line.iter().enumerate().take(last + 1).any(|(index, stage)| {
            stage.keys.iter().all(|&key| self.is_shown_by(key, stage, line.get(index + 1)))
        })
    }

    fn is_shown_by(self, key: Turn, stage: &Stage, following: Option<&Stage>) -> bool {
        let (next, moved) = (stage.after(key), stage.position.after_move(key));
        let fails_as = |role| {
            key.choice().is_some()
                && stage.keys.iter().filter_map(|key| key.choice()).all(|choice| choice.role != role)
        };
        match self {
            Theme::PushMate => {
                is_mated(&next) && moved.is_some_and(|moved| !is_mated(&moved.finish_unchecked(None)))
            }
            Theme::SelfCheck => stage.moves == 1 && !is_mated(&next),
            Theme::PushedPromotion => {
                next.pending_choice().is_some() || Role::PROMOTIONS.into_iter().any(fails_as)
            }
            Theme::UnderPromotion => fails_as(Role::Queen),
            Theme::Defender => key.push().is_some_and(|push| {
                let guarded = attacks::pawn(next.side_to_move(), push.from());
                let lands_there = |turn: &Turn| turn.mv().is_some_and(|mv| guarded.contains(mv.to()));
                lands_there(&key) || following.is_some_and(|stage| stage.keys.iter().all(lands_there))
            }),
            Theme::OnePush => {
                stage.keys.len() == 1 && moved.is_some_and(|moved| moved.safe_pushes().several())
            }
            Theme::Material | Theme::Save | Theme::Fork | Theme::Discovery => false,
        }
    }
}

/// Whatever a pending choice is.
fn is_mated(position: &Position) -> bool {
    match position.pending_choice() {
        Some(_) => Role::PROMOTIONS
            .into_iter()
            .all(|role| position.choose(role).is_ok_and(|chosen| is_mated(&chosen))),
        None => position.outcome().is_some_and(|outcome| outcome.reason() == Reason::Checkmate),
    }
}
