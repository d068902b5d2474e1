//! Takes a friend's link into the stored game, if it continues that game.

use std::cmp::Ordering;

use avalanche_rules::Color;

use super::{
    entry::LocalEntry,
    letter,
    saved::{LocalGame, SavedGame},
};
use crate::{
    Result,
    live::{LiveGame, Offers, OpenOffer, Participant, Screen, Verdict},
    text,
};

unit_enums! {
    /// How a link stands to the stored game.
    pub enum LetterFit {
        /// No such game is stored.
        New,
        Continues,
        /// It says nothing that is not stored.
        Known,
        Conflicts,
    }
}

answers! {
    pub struct Receipt {
        pub fit: LetterFit,
        /// What the receiver should be told.
        pub remark: Option<String>,
        /// The game as the link has it.
        pub screen: Screen,
        /// What to store, for a game that is new or continued.
        pub entry: Option<LocalEntry>,
    }
}

/// The id of the game in a link.
pub fn letter_id(letter: &str) -> Result<String> {
    Ok(letter::read(letter)?.live.id)
}

/// Who opens a game that is not stored.
#[derive(Clone, Debug, Default, serde::Deserialize)]
pub struct Newcomer {
    pub name: Option<String>,
    /// It is their own link, from another browser, or from before this one was cleared.
    pub is_sender: bool,
}

pub fn receive(letter: &str, stored: Option<&SavedGame>, newcomer: &Newcomer, now: u64) -> Result<Receipt> {
    let mut sent = letter::read(letter)?;
    let screen = SavedGame::from(&sent).screen(None, now)?;
    let (fit, remark, game) = match stored.map(SavedGame::read).transpose()? {
        None => {
            if newcomer.is_sender {
                (sent.seat, sent.received) = (!sent.seat, false);
            } else if let Some(name) = text::name(newcomer.name.as_deref())? {
                sent.live.participants[sent.seat.index()] = Participant::person(Some(name));
            }
            (LetterFit::New, None, Some(sent))
        }
        Some(own) => match conflict(&own.live, &sent) {
            Some(cause) => (LetterFit::Conflicts, Some(cause), None),
            None => match continued(&own, &sent) {
                Some(game) => (LetterFit::Continues, played_elsewhere(&own, &game.live), Some(game)),
                None => (LetterFit::Known, why_known(&own, &sent), None),
            },
        },
    };
    Ok(Receipt { fit, remark, screen, entry: game.map(|game| LocalEntry::of_game(&game, now)).transpose()? })
}

fn conflict(own: &LiveGame, LocalGame { live: sent, seat: receiver, .. }: &LocalGame) -> Option<String> {
    if !own.policy.by_post || own.game.start() != sent.game.start() {
        return Some("It holds another game under the same id.".into());
    }
    let (ours, theirs) = (own.game.turns(), sent.game.turns());
    if let Some(ply) = ours.iter().zip(theirs).position(|(ours, theirs)| ours != theirs) {
        let position = &own.game.positions()[ply];
        let [ours, theirs] =
            [ours[ply], theirs[ply]].map(|turn| position.write_turn(turn).unwrap_or_default());
        let (side, number) = (position.side_to_move(), position.move_number());
        return Some(format!("At move {number} it has {theirs} for {side}, where your game has {ours}."));
    }
    let cause = match theirs.len().cmp(&ours.len()) {
        Ordering::Greater if has_crossed_resignation(own, sent, *receiver) => return None,
        Ordering::Greater if own.is_over() => "It goes on after your game has ended.",
        _ if sent.verdict.is_none() || sent.verdict == own.verdict => return None,
        _ if own.is_over() => "It ends otherwise than your game did.",
        Ordering::Less if !has_crossed_resignation(sent, own, !*receiver) => {
            "It ends before your game's last turn."
        }
        _ => return None,
    };
    Some(cause.into())
}

/// Whether `other` has just the one turn more that was played before word came of the resignation.
fn has_crossed_resignation(resigned: &LiveGame, other: &LiveGame, loser: Color) -> bool {
    resigned.verdict == Some(Verdict::Resigned(loser))
        && (other.verdict.is_none() || other.verdict == resigned.verdict)
        && resigned.side_to_move() != loser
        && other.game.turns().len() == resigned.game.turns().len() + 1
}

/// The stored game with the link's news, if it has any.
fn continued(own: &LocalGame, LocalGame { live: sent, seat: receiver, .. }: &LocalGame) -> Option<LocalGame> {
    let gain = sent.game.turns().len().cmp(&own.live.game.turns().len());
    let is_new_offer = gain.is_eq() && sent.offers.draw.is_some() && own.live.offers.draw.is_none();
    if own.live.is_over() || !(gain.is_gt() || sent.verdict.is_some() || is_new_offer) {
        return None;
    }
    let mut live = own.live.clone();
    if gain.is_gt() {
        live.game = sent.game.clone();
    }
    live.verdict = sent.verdict;
    live.revision += 1;
    let draw =
        sent.offers.draw.filter(|_| !live.is_over()).map(|open| OpenOffer { id: live.revision, ..open });
    live.offers = Offers { draw, ..Offers::default() };
    let friend = (!own.seat).index();
    if sent.participants[friend].name().is_some() {
        live.participants[friend] = sent.participants[friend].clone();
    }
    Some(LocalGame { live, received: *receiver == own.seat, ..own.clone() })
}

/// A player may have used another browser. But a link proves nothing, so they are told.
fn played_elsewhere(LocalGame { live: before, seat, .. }: &LocalGame, after: &LiveGame) -> Option<String> {
    let new = &after.game.positions()[before.game.turns().len()..after.game.turns().len()];
    let what = match (new.iter().filter(|position| position.side_to_move() == *seat).count(), after.verdict) {
        (_, Some(Verdict::Resigned(loser) | Verdict::Flagged(loser))) if loser == *seat => "your loss",
        (_, Some(Verdict::Agreed)) if before.offers.draw.is_none_or(|open| open.maker != *seat) => {
            return Some(
                "The link accepts a draw that you do not offer here, but may have in an earlier link.".into(),
            );
        }
        (0, _) => return None,
        (1, _) => "a turn of yours",
        _ => "turns of yours",
    };
    Some(format!("The link holds {what}, which this browser had not seen."))
}

fn why_known(own: &LocalGame, sent: &LocalGame) -> Option<String> {
    let remark = if sent.seat != own.seat {
        "That is your own link: it is for your friend."
    } else if sent.live.verdict.is_none() && has_crossed_resignation(&own.live, &sent.live, own.seat) {
        "You resigned before that turn came. Send your friend your link."
    } else if sent.live.game.turns().len() < own.live.game.turns().len()
        || sent.live.verdict != own.live.verdict
    {
        "That link is an earlier one. Your game has gone on since."
    } else {
        return None;
    };
    Some(remark.into())
}
