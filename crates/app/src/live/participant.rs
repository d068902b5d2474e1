//! Who plays a game, and what they are allowed.

use super::strength::Strength;

unit_enums! {
    pub enum Opponent {
        Friend,
        Engine,
        /// Two players at one screen.
        #[serde(rename = "self")]
        Oneself,
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Participant {
    /// The seat is free.
    Nobody,
    Person {
        name: Option<String>,
        /// Whether they have deleted the game from their list.
        has_left: bool,
    },
    Engine(Strength),
}

/// All but the last two follow from the kind of opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Policy {
    /// Either seat acts for both.
    pub one_screen: bool,
    /// An offer waits for its answer, and an ending stands. Otherwise what is asked for is done at once.
    pub needs_consent: bool,
    /// The engine may be asked about the game before it ends.
    pub hints: bool,
    pub chat: bool,
    /// Each player has a copy of the game, and they send each other links. What may have been sent stands.
    pub by_post: bool,
    /// The game came of a challenge or a tournament: anyone may find it, and its first turns are timed.
    pub lobby: bool,
    /// It has no takebacks, and is never deleted.
    pub rated: bool,
}

impl Participant {
    pub fn person(name: Option<String>) -> Participant {
        Participant::Person { name, has_left: false }
    }

    pub fn name(&self) -> Option<&str> {
        if let Participant::Person { name, .. } = self { name.as_deref() } else { None }
    }

    pub fn strength(&self) -> Option<Strength> {
        if let Participant::Engine(strength) = *self { Some(strength) } else { None }
    }
}

impl Policy {
    pub const BY_POST: Policy = Policy {
        one_screen: false,
        needs_consent: true,
        hints: false,
        chat: false,
        by_post: true,
        lobby: false,
        rated: false,
    };

    pub fn against(opponent: Opponent) -> Policy {
        let is_friend = opponent == Opponent::Friend;
        Policy {
            one_screen: opponent == Opponent::Oneself,
            needs_consent: is_friend,
            hints: !is_friend,
            chat: is_friend,
            by_post: false,
            lobby: false,
            rated: false,
        }
    }
}
