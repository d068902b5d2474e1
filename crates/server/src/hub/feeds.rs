//! Tells each account's open streams what concerns it. An account that has one is online.

use std::{
    collections::{BTreeSet, HashMap},
    sync::{Arc, Mutex},
};

use avalanche_app::live::{Opponent, Status, UNTIMED_TURNS};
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
pub struct Feeds(Arc<Mutex<HashMap<u64, Channels>>>);

/// A program's streams and a page's. A page has a live game's turns from that game's own socket, and is spared them here.
type Channels = [broadcast::Sender<News>; 2];

pub struct Feed {
    news: broadcast::Receiver<News>,
    account: u64,
    feeds: Feeds,
}

impl Feeds {
    pub fn open(&self, account: u64, is_for_page: bool) -> Feed {
        let new = || [(); 2].map(|()| broadcast::Sender::new(BACKLOG));
        let news = lock(&self.0).entry(account).or_insert_with(new)[usize::from(is_for_page)].subscribe();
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
        BTreeSet::from_iter(accounts).into_iter().for_each(|account| self.send(account, news, true));
    }

    pub(super) fn tell_players(&self, game: &Arc<HostedGame>) {
        let live = &game.live;
        let is_for_pages =
            live.is_correspondence() || live.is_over() || live.game.turns().len() <= UNTIMED_TURNS;
        if live.opponent() == Opponent::Friend && live.status() != Status::Waiting {
            for (color, member) in
                Color::ALL.into_iter().filter_map(|color| Some((color, live.member(color)?)))
            {
                self.send(member.id, &News::Game(color, Arc::clone(game)), is_for_pages);
            }
        }
    }

    fn send(&self, account: u64, news: &News, is_for_pages: bool) {
        if let Some([programs, pages]) = lock(&self.0).get(&account) {
            let _ = (programs.send(news.clone()), is_for_pages.then(|| pages.send(news.clone())));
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
        if feeds.get(&self.account).is_some_and(|both| both.iter().all(|feed| feed.receiver_count() == 0)) {
            feeds.remove(&self.account);
        }
    }
}
