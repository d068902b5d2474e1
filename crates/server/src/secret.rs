//! Ids, visitors and tokens. Nothing that is stored can be turned back into a cookie or a token.

use sha2::{Digest, Sha256};

/// Tells an account's token from a seat's.
pub const SESSION_PREFIX: &str = "session_";

/// The secret in a visitor's cookie. It needs no row in the database, so it is good on any port.
#[derive(Clone)]
pub struct Cookie(String);

/// Who owns games: a hash of their cookie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Visitor(pub [u8; 16]);

/// What is kept of a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TokenHash(pub [u8; 32]);

/// One browser's or script's hold on a seat. The token is a hash of the cookie and the salt, so the
/// server can tell it again to its owner without ever storing it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    pub visitor: Visitor,
    pub salt: [u8; 16],
    pub token_hash: TokenHash,
}

impl Cookie {
    pub fn random() -> Cookie {
        Cookie(new_token())
    }

    pub fn parse(text: &str) -> Option<Cookie> {
        (text.len() == 32 && text.bytes().all(|byte| byte.is_ascii_hexdigit())).then(|| Cookie(text.into()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn visitor(&self) -> Visitor {
        let hash = Sha256::new().chain_update("visitor").chain_update(&self.0).finalize();
        Visitor(std::array::from_fn(|index| hash[index]))
    }

    pub fn new_key(&self) -> Key {
        let salt = random();
        Key { visitor: self.visitor(), salt, token_hash: TokenHash::of(&self.token(&salt)) }
    }

    pub fn token(&self, salt: &[u8; 16]) -> String {
        hex(&Sha256::new().chain_update("token").chain_update(&self.0).chain_update(salt).finalize()[..16])
    }
}

impl Key {
    /// For an account, whose sessions open its seats.
    pub fn without_token(visitor: Visitor) -> Key {
        Key { visitor, salt: random(), token_hash: TokenHash(random()) }
    }
}

impl TokenHash {
    pub fn of(token: &str) -> TokenHash {
        TokenHash(Sha256::digest(token).into())
    }
}

/// 128 random bits, in hexadecimal.
pub fn new_token() -> String {
    hex(&random::<16>())
}

pub fn new_session_token() -> String {
    format!("{SESSION_PREFIX}{}", new_token())
}

/// An id of 60 random bits. It has no vowels, so it spells no word.
pub fn new_id() -> String {
    const LETTERS: &[u8; 32] = b"23456789bcdfghjkmnpqrstvwxzBDGHR";
    random::<12>().iter().map(|byte| char::from(LETTERS[usize::from(byte % 32)])).collect()
}

pub fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    bytes
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
