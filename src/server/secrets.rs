//! Making tokens, invites and ids, and the hashes that are stored in place of secrets.

use sha2::{Digest, Sha256};

/// Some bytes from the system's random source, in hexadecimal.
pub(crate) fn random_hex(bytes: usize) -> String {
    hex::encode(random_bytes(bytes))
}

pub(crate) fn random_number() -> u32 {
    getrandom::u32().expect("the system has a source of random bytes")
}

pub(crate) fn random_bytes(count: usize) -> Vec<u8> {
    let mut bytes = vec![0; count];
    getrandom::fill(&mut bytes).expect("the system has a source of random bytes");
    bytes
}

/// SHA-256 in hexadecimal. A fast hash is enough, because our secrets are random and not passwords.
pub(crate) fn hash(secret: &str) -> String {
    hex::encode(Sha256::digest(secret))
}
