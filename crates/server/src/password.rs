//! Argon2id, at 19 MB a hash. Only a few run at once, at a low priority, on threads that carry no turns.

use std::{
    net::IpAddr,
    num::NonZero,
    sync::{Arc, Mutex, Weak},
    thread,
    time::{Duration, Instant},
};

use argon2::{
    Algorithm, Argon2, Block, Params, Version,
    password_hash::{
        self,
        phc::{Output, ParamsString, PasswordHash, Salt},
    },
};
use tokio::sync::oneshot;
use unicode_normalization::UnicodeNormalization;

use crate::{
    error::{ApiError, ApiResult},
    limits, lock,
    queue::{Place, Queue},
    rate_limit::{Quota, Ticket},
    secret::random,
    system,
};

const NICENESS: i32 = 10;
const LONGEST_REST: Duration = Duration::from_millis(150);

pub struct Passwords {
    waiting: Quota,
    threads: Queue,
    spare: Mutex<Weak<Spare>>,
}

/// Memory that goes from one hash to the next for as long as any waits. Fresh pages cost more than the hash does.
type Spare = Mutex<Vec<Vec<Block>>>;

/// The right to hash one password now.
pub struct Hasher {
    _places: (Ticket, Place),
    spare: Arc<Spare>,
}

impl Passwords {
    pub fn new() -> Passwords {
        let threads = (thread::available_parallelism().map_or(1, NonZero::get) / 2).clamp(1, 4);
        Passwords {
            waiting: Quota::new("sign-ins", limits::HASHES, limits::HASHES_AN_ADDRESS),
            threads: Queue::new(threads, 1),
            spare: Mutex::default(),
        }
    }

    /// Refuses a password that is too short or too long.
    pub async fn hash(&self, address: IpAddr, password: &str) -> ApiResult<String> {
        let (password, lengths) = (normal(password), limits::PASSWORD_CHARACTERS);
        if !lengths.contains(&password.chars().count()) {
            let (least, most) = lengths.into_inner();
            return Err(ApiError::bad_request(format!("a password has {least} to {most} characters")));
        }
        let unkeyed = || {
            Ok::<_, password_hash::Error>(PasswordHash {
                algorithm: Algorithm::Argon2id.ident(),
                version: Some(Version::V0x13.into()),
                params: ParamsString::try_from(Params::DEFAULT)?,
                salt: Some(Salt::new(&random::<16>())?),
                hash: None,
            })
        };
        let settings = unkeyed().map_err(|_| ApiError::interrupted())?;
        let hash = self.hasher(address).await?.run(password, settings.clone()).await?;
        Ok(PasswordHash { hash: Some(hash), ..settings }.to_string())
    }

    pub async fn hasher(&self, address: IpAddr) -> ApiResult<Hasher> {
        let ticket = self.waiting.reserve(address)?;
        let spare = {
            let mut shared = lock(&self.spare);
            let spare = shared.upgrade().unwrap_or_default();
            *shared = Arc::downgrade(&spare);
            spare
        };
        Ok(Hasher { _places: (ticket, self.threads.enter(address).await), spare })
    }
}

impl Hasher {
    pub async fn verify(self, password: &str, stored: &str) -> ApiResult<bool> {
        let Ok(stored) = PasswordHash::new(stored) else { return Ok(false) };
        // An `Output` compares in constant time.
        Ok(stored.hash == Some(self.run(normal(password), stored.clone()).await?))
    }

    async fn run(self, password: String, settings: PasswordHash) -> ApiResult<Output> {
        let (sender, answer) = oneshot::channel();
        // The thread holds the places, since it goes on if its client hangs up.
        let _ = thread::Builder::new().name("password".into()).spawn(move || {
            system::lower_thread_priority(NICENESS);
            let mut memory = lock(&self.spare).pop().unwrap_or_default();
            let began = Instant::now();
            let _ = sender.send(argon2id(&password, &settings, &mut memory));
            lock(&self.spare).push(memory);
            thread::sleep(rest_after(began.elapsed()));
            drop(self);
        });
        answer.await.ok().flatten().ok_or_else(ApiError::interrupted)
    }
}

/// A low priority spares neither the caches nor a core's other thread. So the slower than its best a hash has been, which
/// tells how busy the machine is, the longer the next one waits.
fn rest_after(hash: Duration) -> Duration {
    static QUICKEST: Mutex<Duration> = Mutex::new(Duration::MAX);
    let mut quickest = lock(&QUICKEST);
    *quickest = hash.min(*quickest);
    LONGEST_REST.min(3 * (hash - *quickest))
}

fn argon2id(password: &str, settings: &PasswordHash, memory: &mut Vec<Block>) -> Option<Output> {
    let (params, mut output) = (Params::try_from(settings).ok()?, [0; Params::DEFAULT_OUTPUT_LEN]);
    memory.resize(params.block_count(), Block::new());
    Argon2::from(params)
        .hash_password_into_with_memory(password.as_bytes(), &settings.salt?, &mut output, memory)
        .ok()?;
    Output::new(&output).ok()
}

/// Keyboards differ in how they type an accent.
fn normal(password: &str) -> String {
    password.nfc().collect()
}

#[tokio::test]
async fn a_hash_is_the_librarys_own_though_its_memory_has_been_used() {
    use argon2::password_hash::PasswordVerifier;

    let (passwords, address) = (Passwords::new(), crate::queue::NO_ADDRESS);
    let (one, other) =
        tokio::join!(passwords.hash(address, "one horse"), passwords.hash(address, "another horse"));
    for (password, hash) in [("one horse", one.unwrap()), ("another horse", other.unwrap())] {
        assert!(hash.starts_with("$argon2id$v=19$m=19456,t=2,p=1$"), "{hash}");
        Argon2::default().verify_password(password.as_bytes(), &PasswordHash::new(&hash).unwrap()).unwrap();
    }
}
