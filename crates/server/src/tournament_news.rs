//! What a tournament tells its players with the tab closed. Its games have reminders of their own.

use avalanche_app::tournament::{Entrant, EntrantState, Placing, Tournament, TournamentStatus};

use crate::reminder::{Kind, Reminder};

const NOTICE_MINUTES: u64 = 15;

/// A change to a tournament.
pub struct News<'a> {
    pub before: Option<&'a Tournament>,
    pub tournament: &'a Tournament,
    pub now: u64,
    pub uptime: u64,
}

impl News<'_> {
    pub fn of_cancelling(tournament: &Tournament) -> Vec<Reminder> {
        let others = tournament.players().map(|player| &tournament.entrants[player]);
        let others =
            others.filter(|entrant| entrant.account().is_some_and(|id| !tournament.is_organiser(id)));
        let title = format!("{} is cancelled", tournament.regulations.name);
        let told = others.filter_map(|entrant| {
            to(tournament, entrant, title.clone(), "Its organiser has called it off.".into())
        });
        told.map(|reminder| Reminder { path: "/club/tournaments".into(), ..reminder }).collect()
    }

    /// Whether the notices of its start, which wait until they are due, are now to be written anew.
    pub fn replaces_notice(&self) -> bool {
        let starts = |tournament: &Tournament| (tournament.status, tournament.regulations.starts);
        self.before.is_some_and(|before| {
            before.status == TournamentStatus::Open
                && (starts(before) != starts(self.tournament) || self.notice_due().is_some())
        })
    }

    pub fn reminders(&self) -> Vec<Reminder> {
        let has_ended = self.tournament.status == TournamentStatus::Over
            && self.before.is_some_and(|before| before.status != TournamentStatus::Over);
        let standings = if has_ended { self.tournament.standings() } else { Vec::new() };
        self.tournament.entrants.iter().filter_map(|entrant| self.reminder(entrant, &standings)).collect()
    }

    /// By the uptime, unless it has passed.
    fn notice_due(&self) -> Option<u64> {
        let starts = self
            .tournament
            .regulations
            .starts
            .filter(|_| self.tournament.status == TournamentStatus::Open)?;
        starts.checked_sub(self.now + NOTICE_MINUTES * 60_000).map(|wait| self.uptime + wait)
    }

    fn reminder(&self, entrant: &Entrant, final_standings: &[Placing]) -> Option<Reminder> {
        let (tournament, member) = (self.tournament, entrant.member.as_ref()?);
        let is_new = self
            .before
            .and_then(|before| before.entrant(member.id))
            .is_none_or(|old| old.state != entrant.state);
        let (name, to) = (&tournament.regulations.name, |title, text| to(tournament, entrant, title, text));
        match entrant.state {
            EntrantState::Invited if is_new => {
                let title = format!("{} invites you to a tournament", tournament.organiser.as_ref()?.1);
                Some(Reminder { kind: Kind::Challenge, ..to(title, format!("It is called {name}."))? })
            }
            EntrantState::Absent if is_new && tournament.status == TournamentStatus::Playing => to(
                format!("You have missed your games in {name}"),
                "You are not paired again until you say that you are back.".into(),
            ),
            EntrantState::Removed if is_new => {
                let reason = &tournament.rulings.last()?.ruling.reason;
                to(format!("You are removed from {name}"), format!("The organiser’s reason: {reason}"))
            }
            EntrantState::Playing if tournament.status == TournamentStatus::Open => {
                let notice =
                    to(format!("{name} starts in {NOTICE_MINUTES} minutes"), "You have joined it.".into())?;
                Some(Reminder { due: self.notice_due()?, ..notice })
            }
            EntrantState::Playing => {
                let Placing { place, points, .. } =
                    final_standings.iter().find(|placing| placing.name == member.name)?;
                let players = final_standings.len();
                to(
                    format!("{name} is over"),
                    format!("Your place is {place} of {players}, and your score {points}."),
                )
            }
            _ => None,
        }
    }
}

fn to(tournament: &Tournament, entrant: &Entrant, title: String, text: String) -> Option<Reminder> {
    let (account, topic) =
        (entrant.member.as_ref().filter(|member| !member.is_bot)?.id, tournament.id.clone());
    Some(Reminder {
        account,
        kind: Kind::Tournament,
        path: format!("/tournament/{topic}"),
        topic,
        title,
        text,
        due: 0,
    })
}
