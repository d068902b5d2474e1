//! Tells each account's open streams what concerns it. An account that has one is online.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use avalanche_app::live::{Opponent, Status};
use avalanche_rules::Color;
use tokio::sync::broadcast;

use crate::{hosted::HostedGame, lock};

/// A stream that falls further behind is ended, and catches up as it connects again.
const BACKLOG: usize = 64;

#[derive(Clone)]
pub enum News {
    Game(Color, Arc<HostedGame>),
    Challenges,
    /// One of them has ended.
    Sessions,
}

#[derive(Clone, Default)]
pub struct Feeds(Arc<Mutex<HashMap<u64, broadcast::Sender<News>>>>);

pub struct Feed {
    news: broadcast::Receiver<News>,
    account: u64,
    feeds: Feeds,
}

impl Feeds {
    pub fn open(&self, account: u64) -> Feed {
        let news =
            lock(&self.0).entry(account).or_insert_with(|| broadcast::Sender::new(BACKLOG)).subscribe();
        Feed { news, account, feeds: self.clone() }
    }

    pub fn is_online(&self, account: u64) -> bool {
        lock(&self.0).contains_key(&account)
    }

    pub fn online(&self) -> Vec<u64> {
        let mut accounts: Vec<u64> = lock(&self.0).keys().copied().collect();
        accounts.sort_unstable();
        accounts
    }

    pub fn tell(&self, accounts: impl IntoIterator<Item = u64>, news: &News) {
        let feeds = lock(&self.0);
        accounts
            .into_iter()
            .filter_map(|account| feeds.get(&account))
            .for_each(|feed| drop(feed.send(news.clone())));
    }

    pub(super) fn tell_players(&self, game: &Arc<HostedGame>) {
        let live = &game.live;
        if live.opponent() == Opponent::Friend && live.status() != Status::Waiting {
            for color in Color::ALL {
                self.tell(live.member(color).map(|member| member.id), &News::Game(color, Arc::clone(game)));
            }
        }
    }
}

impl Feed {
    /// `None` once it has fallen behind.
    pub async fn next(&mut self) -> Option<News> {
        self.news.recv().await.ok()
    }
}

impl Drop for Feed {
    fn drop(&mut self) {
        let mut feeds = lock(&self.feeds.0);
        // Leaving under the lock, so that of two that end at once the later sees that it is the last.
        self.news = broadcast::Sender::new(1).subscribe();
        if feeds.get(&self.account).is_some_and(|feed| feed.receiver_count() == 0) {
            feeds.remove(&self.account);
        }
    }
}
