//! Lets work wait its turn, so that nobody's backlog stands in another's way.

use std::{
    collections::HashMap,
    hash::Hash,
    net::{IpAddr, Ipv4Addr},
    sync::{Arc, Mutex, Weak},
};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::{lock, secret::Visitor};

/// Stands for an address that is no longer known.
pub const NO_ADDRESS: IpAddr = IpAddr::V4(Ipv4Addr::UNSPECIFIED);

/// Whose work it is.
#[derive(Clone, Copy)]
pub struct Asker {
    pub address: IpAddr,
    pub visitor: Visitor,
}

/// A number of places. Work takes one of its address's share before it waits for any.
pub struct Queue {
    places: Arc<Semaphore>,
    addresses: Shares<IpAddr>,
    visitors: Shares<Visitor>,
}

/// A place in a [`Queue`], until it is dropped.
pub struct Place(Vec<Option<OwnedSemaphorePermit>>);

impl Queue {
    pub fn new(places: usize, places_an_address: usize) -> Queue {
        Queue {
            places: Arc::new(Semaphore::new(places)),
            addresses: Shares::new(places_an_address),
            visitors: Shares::new(1),
        }
    }

    pub async fn enter(&self, address: IpAddr) -> Place {
        let share = self.addresses.of(address).acquire_owned().await.ok();
        Place(vec![share, Arc::clone(&self.places).acquire_owned().await.ok()])
    }

    /// The same, but a visitor's work goes one at a time, so that their neighbours do not wait for it either.
    pub async fn enter_alone(&self, asker: Asker) -> Place {
        let own = self.visitors.of(asker.visitor).acquire_owned().await.ok();
        let mut place = self.enter(asker.address).await;
        place.0.push(own);
        place
    }
}

/// So many places for each key that is in use.
struct Shares<K> {
    size: usize,
    in_use: Mutex<HashMap<K, Weak<Semaphore>>>,
}

impl<K: Hash + Eq> Shares<K> {
    fn new(size: usize) -> Shares<K> {
        Shares { size, in_use: Mutex::default() }
    }

    fn of(&self, key: K) -> Arc<Semaphore> {
        let mut in_use = lock(&self.in_use);
        in_use.retain(|_, share| share.strong_count() > 0);
        in_use.get(&key).and_then(Weak::upgrade).unwrap_or_else(|| {
            let share = Arc::new(Semaphore::new(self.size));
            in_use.insert(key, Arc::downgrade(&share));
            share
        })
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;
    use crate::secret::Cookie;

    #[test]
    fn a_backlog_holds_up_no_other_address_and_a_neighbour_for_one_job() {
        let queue = Queue::new(2, 1);
        let [greedy, neighbour, stranger] = [1, 1, 2]
            .map(|host| Asker { address: [192, 0, 2, host].into(), visitor: Cookie::random().visitor() });
        let running = queue.enter_alone(greedy).now_or_never().unwrap();
        let mut waiting = [greedy, greedy, neighbour].map(|asker| Box::pin(queue.enter_alone(asker)));
        let mut enter = || waiting.each_mut().map(|work| work.now_or_never());
        assert!(enter().iter().all(Option::is_none));
        assert!(queue.enter_alone(stranger).now_or_never().is_some());
        drop(running);
        assert_eq!(enter().map(|place| place.is_some()), [false, false, true]);
    }
}
