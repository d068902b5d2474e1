//! Argon2id, at 19 MB a hash. Only a few run at once, at a low priority, on threads that carry no turns.

use std::{net::IpAddr, num::NonZero, thread};

use argon2::{
    Argon2,
    password_hash::{PasswordHasher, PasswordVerifier, phc::PasswordHash},
};
use tokio::sync::oneshot;
use unicode_normalization::UnicodeNormalization;

use crate::{
    error::{ApiError, ApiResult},
    limits,
    queue::{Place, Queue},
    rate_limit::{Quota, Ticket},
    system,
};

const NICENESS: i32 = 5;

pub struct Passwords {
    waiting: Quota,
    threads: Queue,
}

/// The right to hash one password now.
pub struct Hasher {
    _places: (Ticket, Place),
}

impl Passwords {
    pub fn new() -> Passwords {
        let threads = (thread::available_parallelism().map_or(1, NonZero::get) / 2).clamp(1, 4);
        Passwords {
            waiting: Quota::new("sign-ins", limits::HASHES, limits::HASHES_AN_ADDRESS),
            threads: Queue::new(threads, 1),
        }
    }

    /// Refuses a password that is too short or too long.
    pub async fn hash(&self, address: IpAddr, password: &str) -> ApiResult<String> {
        let (password, lengths) = (normal(password), limits::PASSWORD_CHARACTERS);
        if !lengths.contains(&password.chars().count()) {
            let (least, most) = lengths.into_inner();
            return Err(ApiError::bad_request(format!("a password has {least} to {most} characters")));
        }
        let hash = self
            .hasher(address)
            .await?
            .run(move || Argon2::default().hash_password(password.as_bytes()))
            .await?;
        hash.map(|hash| hash.to_string()).map_err(|_| ApiError::interrupted())
    }

    pub async fn hasher(&self, address: IpAddr) -> ApiResult<Hasher> {
        Ok(Hasher { _places: (self.waiting.reserve(address)?, self.threads.enter(address).await) })
    }
}

impl Hasher {
    pub async fn verify(self, password: &str, hash: &str) -> ApiResult<bool> {
        let (password, hash) = (normal(password), PasswordHash::new(hash));
        let verify = move || {
            hash.is_ok_and(|hash| Argon2::default().verify_password(password.as_bytes(), &hash).is_ok())
        };
        self.run(verify).await
    }

    async fn run<T: Send + 'static>(self, work: impl FnOnce() -> T + Send + 'static) -> ApiResult<T> {
        let (sender, answer) = oneshot::channel();
        // The thread holds the places, since it goes on if its client hangs up.
        let _ = thread::Builder::new().name("password".into()).spawn(move || {
            system::lower_thread_priority(NICENESS);
            let value = work();
            drop(self);
            let _ = sender.send(value);
        });
        answer.await.map_err(|_| ApiError::interrupted())
    }
}

/// Keyboards differ in how they type an accent.
fn normal(password: &str) -> String {
    password.nfc().collect()
}
