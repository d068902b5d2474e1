//! Quotas of what is held at once, and rate limits on what is spent over time.

use std::{
    collections::HashMap,
    hash::Hash,
    net::{IpAddr, Ipv6Addr},
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use crate::{
    error::{ApiError, ApiResult},
    lock,
};

/// What limits are counted by. One IPv6 customer has a whole /64.
pub fn network_of(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(ip) if !ip.is_loopback() => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
        other => other,
    }
}

/// A number of places, of which one address may hold only a share.
pub struct Quota {
    places: usize,
    share: usize,
    /// What the places are for, in the plural.
    purpose: &'static str,
    /// `None` counts everyone's.
    held: Counter<Option<IpAddr>>,
}

/// A place in a [`Quota`].
pub struct Ticket {
    address: IpAddr,
    _places: [Counted<Option<IpAddr>>; 2],
}

impl Ticket {
    pub fn address(&self) -> IpAddr {
        self.address
    }
}

impl Quota {
    pub fn new(purpose: &'static str, places: usize, share: usize) -> Quota {
        Quota { places, share, purpose, held: Counter::default() }
    }

    /// Fails with 429 if every place, or this address's share, is taken.
    pub fn reserve(&self, address: IpAddr) -> ApiResult<Ticket> {
        let busy = |whose: &str| {
            let cause = format!("{whose} has too many {} under way: try again shortly", self.purpose);
            ApiError::too_many(cause, Duration::from_secs(2))
        };
        let own = self.held.take(Some(address), self.share).ok_or_else(|| busy("your address"))?;
        let any = self.held.take(None, self.places).ok_or_else(|| busy("the server"))?;
        Ok(Ticket { address, _places: [own, any] })
    }
}

/// Lets each key spend a burst at once, and earn it back evenly over a period.
pub struct RateLimit<K> {
    burst: u32,
    period: Duration,
    ledger: Mutex<Ledger<K>>,
}

struct Ledger<K> {
    /// When each key will have its whole burst again.
    repaid: HashMap<K, Instant>,
    sweep_at: usize,
}

impl<K: Hash + Eq> RateLimit<K> {
    pub fn new(burst: u32, period: Duration) -> RateLimit<K> {
        let ledger = Mutex::new(Ledger { repaid: HashMap::new(), sweep_at: 1024 });
        RateLimit { burst: burst.max(1), period, ledger }
    }

    /// Fails with the time to wait.
    pub fn spend(&self, key: K, cost: u32, now: Instant) -> Result<(), Duration> {
        let mut ledger = lock(&self.ledger);
        if ledger.repaid.len() >= ledger.sweep_at {
            ledger.repaid.retain(|_, repaid| *repaid > now);
            ledger.sweep_at = 1024 + 2 * ledger.repaid.len();
        }
        let repaid = ledger.repaid.entry(key).or_insert(now);
        let debt = repaid.saturating_duration_since(now) + self.period * cost / self.burst;
        if debt > self.period {
            return Err(debt - self.period);
        }
        *repaid = now + debt;
        Ok(())
    }

    pub fn refund(&self, key: &K, cost: u32) {
        if let Some(repaid) = lock(&self.ledger).repaid.get_mut(key) {
            *repaid = repaid.checked_sub(self.period * cost / self.burst).unwrap_or_else(Instant::now);
        }
    }

    /// Spends one, for as long as it is not known whether the request will count.
    pub fn charge(&self, key: K) -> Result<Charge<'_, K>, Duration>
    where
        K: Clone,
    {
        self.spend(key.clone(), 1, Instant::now()).map(|()| Charge { limit: self, key: Some(key) })
    }
}

/// It is refunded when it is dropped, unless it has been kept.
pub struct Charge<'a, K: Hash + Eq> {
    limit: &'a RateLimit<K>,
    key: Option<K>,
}

impl<K: Hash + Eq> Charge<'_, K> {
    pub fn keep(mut self) {
        self.key = None;
    }
}

impl<K: Hash + Eq> Drop for Charge<'_, K> {
    fn drop(&mut self) {
        self.key.iter().for_each(|key| self.limit.refund(key, 1));
    }
}

/// Counts what each key holds at present.
pub struct Counter<K>(Arc<Mutex<HashMap<K, usize>>>);

/// Counts in a [`Counter`] until it is dropped.
pub struct Counted<K: Hash + Eq> {
    counts: Arc<Mutex<HashMap<K, usize>>>,
    key: K,
}

impl<K> Default for Counter<K> {
    fn default() -> Counter<K> {
        Counter(Arc::default())
    }
}

impl<K: Hash + Eq + Clone> Counter<K> {
    /// Adds one, unless the key has `most` already.
    pub fn take(&self, key: K, most: usize) -> Option<Counted<K>> {
        let mut counts = lock(&self.0);
        if counts.get(&key).copied().unwrap_or(0) >= most {
            return None;
        }
        *counts.entry(key.clone()).or_default() += 1;
        Some(Counted { counts: Arc::clone(&self.0), key })
    }
}

impl<K: Hash + Eq> Drop for Counted<K> {
    fn drop(&mut self) {
        let mut counts = lock(&self.counts);
        match counts.get_mut(&self.key) {
            Some(count) if *count > 1 => *count -= 1,
            _ => drop(counts.remove(&self.key)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_earned_back_and_each_key_has_its_own() {
        let (rate, start) = (RateLimit::new(3, Duration::from_secs(60)), Instant::now());
        assert_eq!(rate.spend('a', 3, start), Ok(()));
        assert_eq!(rate.spend('a', 1, start), Err(Duration::from_secs(20)));
        assert_eq!(rate.spend('b', 1, start), Ok(()));
        assert_eq!(rate.spend('a', 1, start + Duration::from_secs(20)), Ok(()));
        assert!(rate.spend('a', 1, start + Duration::from_secs(21)).is_err());
    }

    #[test]
    fn a_quota_has_a_share_for_each_network_and_an_end() {
        let quota = Quota::new("jobs", 2, 1);
        let addresses = ["2001:db8::1", "2001:db8::2", "2001:db8:0:1::1", "192.0.2.1"];
        let tickets = addresses.map(|address| quota.reserve(network_of(address.parse().unwrap())));
        assert_eq!(tickets.each_ref().map(Result::is_ok), [true, false, true, false]);
    }

    #[test]
    fn a_counter_frees_a_place_when_it_is_dropped() {
        let counter = Counter::default();
        let held = [counter.take('a', 2), counter.take('a', 2)];
        assert!(held.iter().all(Option::is_some) && counter.take('a', 2).is_none());
        drop(held);
        assert!(lock(&counter.0).is_empty());
    }
}
