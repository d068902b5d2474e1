//! Who takes part: invitations, joining and leaving.

use super::{
    regulations::Regulations,
    state::{Entrant, EntrantState, PastRuling, Tournament, TournamentStatus},
};
use crate::{
    Cause, Error, Result,
    live::{Member, Ruling},
};

impl Tournament {
    /// Sets its regulations, and its whole list of those who are invited and have not joined.
    pub fn amend(&mut self, regulations: Regulations, invited: Vec<Member>) -> Result<()> {
        self.expect_open()?;
        // To invite one who was removed is to let them back.
        let is_invited =
            |entrant: &Entrant| invited.iter().any(|member| Some(member.id) == entrant.account());
        self.entrants.retain(|entrant| match entrant.state {
            EntrantState::Invited => is_invited(entrant),
            EntrantState::Removed => !is_invited(entrant),
            _ => true,
        });
        for member in invited {
            if self.entrant(member.id).is_none() {
                self.entrants.push(Entrant {
                    rating: member.rating,
                    member: Some(member),
                    state: EntrantState::Invited,
                });
            }
        }
        let mut members =
            self.entrants.iter().filter(|entrant| !entrant.has_left()).flat_map(|entrant| &entrant.member);
        if let Some(bot) = members.find(|member| member.is_bot && !regulations.bots) {
            return Err(Error::invalid(format!("{} is a bot: let bots play, or leave it out", bot.name)));
        }
        let (players, most) = (self.players().count(), regulations.most_players());
        if players > most {
            return Err(Error::invalid(format!(
                "{players} have joined, and such a tournament takes at most {most}"
            )));
        }
        (self.regulations, self.remark) = (regulations, None);
        Ok(())
    }

    /// Joining again changes nothing, but for one who is absent from a Swiss, and is then paired again.
    pub fn join(&mut self, member: Member) -> Result<()> {
        let state = self.entrant(member.id).map(|entrant| entrant.state);
        match state {
            Some(EntrantState::Playing) => return Ok(()),
            Some(EntrantState::Removed) => {
                return Err(Cause::Forbidden.error("the organiser has removed you"));
            }
            Some(EntrantState::Absent) if self.status == TournamentStatus::Playing => {
                self.set_state(member.id, EntrantState::Playing);
                return Ok(());
            }
            _ => self.expect_open()?,
        }
        let most = self.regulations.most_players();
        if !self.regulations.open && state.is_none() && !self.is_organiser(member.id) {
            return Err(Cause::Forbidden.error("this tournament is by invitation"));
        } else if member.is_bot && !self.regulations.bots {
            return Err(Cause::Forbidden.error("this tournament takes no bots"));
        } else if self.players().count() >= most {
            return Err(
                Cause::Conflict.error(format!("this tournament is full: it takes at most {most} players"))
            );
        }
        self.entrants.retain(|entrant| entrant.account() != Some(member.id));
        self.entrants.push(Entrant {
            rating: member.rating,
            member: Some(member),
            state: EntrantState::Playing,
        });
        Ok(())
    }

    /// Before the start it leaves no trace, and also declines an invitation.
    pub fn withdraw(&mut self, account: u64) -> Result<()> {
        match (self.entrant(account).map(Entrant::has_left), self.status) {
            (Some(true), _) | (None, TournamentStatus::Open) => {}
            (None, _) => return Err(Cause::Forbidden.error("you do not play in this tournament")),
            (_, TournamentStatus::Open) => self.entrants.retain(|entrant| entrant.account() != Some(account)),
            (_, TournamentStatus::Playing) => self.set_state(account, EntrantState::Withdrawn),
            (_, TournamentStatus::Over) => return self.expect_open(),
        }
        Ok(())
    }

    pub fn remove(&mut self, (account, name): (u64, String), ruling: Ruling) -> Result<()> {
        if self.status == TournamentStatus::Over {
            return self.expect_open();
        } else if self.is_organiser(account) {
            return Err(Cause::Conflict.error("you cannot remove yourself: withdraw instead"));
        } else if self
            .entrant(account)
            .is_none_or(|entrant| entrant.has_left() || entrant.state == EntrantState::Invited)
        {
            return Err(Cause::Conflict.error(format!("{name} does not play in this tournament")));
        }
        self.set_state(account, EntrantState::Removed);
        self.rulings.push(PastRuling { ruling, game: None, player: Some((account, name)) });
        Ok(())
    }

    /// The places of those who are to be paired.
    pub fn players(&self) -> impl Iterator<Item = usize> {
        (0..self.entrants.len()).filter(|&player| self.entrants[player].state == EntrantState::Playing)
    }

    fn set_state(&mut self, account: u64, state: EntrantState) {
        let theirs = self.entrants.iter_mut().filter(|entrant| entrant.account() == Some(account));
        theirs.for_each(|entrant| entrant.state = state);
    }
}
