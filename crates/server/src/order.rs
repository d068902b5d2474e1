//! What the host can tell a server to do.

#![allow(missing_docs, reason = "the program's help says what each does")]

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    account::AccountState,
    error::{ApiError, ApiResult},
    hub::{Hub, News},
    name::Name,
    password::Passwords,
    queue::NO_ADDRESS,
    secret::new_id,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "order", rename_all = "kebab-case")]
pub enum Order {
    AddAccount { name: String, bot: bool },
    ResetPassword { name: String },
    CloseAccount { name: String },
    ReopenAccount { name: String },
    UndoRatings { name: String },
    Reports,
    DismissReport { number: u32 },
}

impl Order {
    /// Gives the lines to show the host.
    pub(crate) async fn carry_out(self, hub: &Arc<Hub>, passwords: &Passwords) -> ApiResult<Vec<String>> {
        let (store, password) = (&hub.store, new_id());
        let line = match self {
            Order::AddAccount { name, bot } => {
                let (name, hash) = (Name::checked(&name)?, passwords.hash(NO_ADDRESS, &password).await?);
                format!("The password of {} is {password}", store.add_account(name, hash, bot).await?.name)
            }
            Order::ResetPassword { name } => {
                let account = store.account_named(&name).await?;
                store.set_password(account.id, passwords.hash(NO_ADDRESS, &password).await?, None).await?;
                hub.feeds.tell([account.id], &News::Sessions);
                format!("{} is signed out everywhere. The new password is {password}", account.name)
            }
            Order::CloseAccount { name } => {
                let account = store.account_named(&name).await?;
                hub.set_state(account.id, AccountState::Closed).await?;
                format!("{} is closed, and has given up its games in play", account.name)
            }
            Order::ReopenAccount { name } => {
                let account = store.account_named(&name).await?;
                hub.set_state(account.id, AccountState::Open).await?;
                format!("{} is open", account.name)
            }
            Order::UndoRatings { name } => {
                let account = store.any_account_named(&name).await?;
                format!("Rated results of {} undone: {}", account.name, store.undo_ratings(account.id).await?)
            }
            Order::Reports => {
                let line =
                    |(number, by, of, time, text)| format!("{number}. {time} UTC, {by} reports {of}: {text}");
                let lines: Vec<String> = store.reports().await?.into_iter().map(line).collect();
                return Ok(if lines.is_empty() { vec!["There are no reports".into()] } else { lines });
            }
            Order::DismissReport { number } => {
                let missing = || ApiError::not_found(format!("there is no report {number}"));
                let reported = store.dismiss_report(number).await?.ok_or_else(missing)?;
                if store
                    .account(reported)
                    .await?
                    .is_some_and(|account| account.state == AccountState::Deleted)
                {
                    hub.settle(reported).await?;
                }
                format!("Report {number} is dismissed")
            }
        };
        Ok(vec![line])
    }
}
