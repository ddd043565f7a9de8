use std::sync::Arc;

use argon2::{
    Algorithm, Argon2, Block, Params, Version,
    password_hash::phc::{Output, ParamsString, PasswordHash, Salt},
};
use tokio::sync::Semaphore;

use crate::common::{ServerResult, internal, random_bytes};

/// Each needs 19 MiB.
const AT_ONCE: usize = 2;

/// glibc keeps a freed block of up to 32 MiB for its thread to use again, so every thread would soon
/// hold a hash's memory. A larger block goes back to the system, and its untouched part costs nothing.
const RESERVED_BYTES: usize = 33 << 20;

/// Argon2id, off the async threads.
#[derive(Clone)]
pub struct Passwords {
    permits: Arc<Semaphore>,
}

impl Default for Passwords {
    fn default() -> Self {
        Self { permits: Arc::new(Semaphore::new(AT_ONCE)) }
    }
}

impl Passwords {
    pub async fn hash(&self, password: String) -> ServerResult<String> {
        let salt = Salt::new(&random_bytes::<16>()?).map_err(internal)?;
        let params = Params::default();
        let hash = PasswordHash {
            algorithm: Algorithm::Argon2id.ident(),
            version: Some(Version::V0x13.into()),
            params: ParamsString::try_from(&params).map_err(internal)?,
            salt: Some(salt),
            hash: Some(self.derive(password, salt, params).await?),
        };
        Ok(hash.to_string())
    }

    /// A new password and its hash. It is easy to read out, and has 60 random bits.
    pub async fn generate(&self) -> ServerResult<(String, String)> {
        const SYMBOLS: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
        let symbols = random_bytes::<12>()?.map(|byte| char::from(SYMBOLS[usize::from(byte) % 32]));
        let password = symbols.chunks(4).map(String::from_iter).collect::<Vec<_>>().join("-");
        Ok((password.clone(), self.hash(password).await?))
    }

    pub async fn verify(&self, password: String, hash: &str) -> ServerResult<bool> {
        let stored = PasswordHash::new(hash).map_err(internal)?;
        let params = Params::try_from(&stored).map_err(internal)?;
        let salt = stored.salt.ok_or_else(|| internal("a password's hash has no salt"))?;
        // `Output` is compared in constant time.
        Ok(Some(self.derive(password, salt, params).await?) == stored.hash)
    }

    async fn derive(&self, password: String, salt: Salt, params: Params) -> ServerResult<Output> {
        let permit = self.permits.clone().acquire_owned().await;
        let derived = tokio::task::spawn_blocking(move || {
            let _permit = permit;
            let mut memory = Vec::with_capacity(RESERVED_BYTES / Block::SIZE);
            memory.resize(params.block_count(), Block::new());
            let mut output = vec![0; params.output_len().unwrap_or(Params::DEFAULT_OUTPUT_LEN)];
            let argon2 = Argon2::new(Algorithm::Argon2id, Version::V0x13, params);
            let outcome = argon2.hash_password_into_with_memory(
                password.as_bytes(),
                &salt,
                &mut output,
                &mut memory,
            );
            outcome.map(|()| output)
        });
        Output::new(&derived.await.map_err(internal)?.map_err(internal)?).map_err(internal)
    }
}

#[cfg(test)]
mod tests {
    use argon2::{PasswordHasher, PasswordVerifier};
    use futures::future::join_all;

    use super::*;

    #[tokio::test]
    async fn hashes_are_those_of_the_librarys_own_hasher() {
        let passwords = Passwords::default();
        let ours = passwords.hash("蛇 one".to_owned()).await.unwrap();
        assert!(Argon2::default().verify_password("蛇 one".as_bytes(), ours.as_str()).is_ok());

        let theirs = Argon2::default().hash_password(b"two").unwrap().to_string();
        assert_eq!(passwords.verify("two".to_owned(), &theirs).await, Ok(true));
        assert_eq!(passwords.verify("twO".to_owned(), &theirs).await, Ok(false));
    }

    #[tokio::test]
    async fn only_so_many_are_hashed_at_once() {
        let passwords = Passwords::default();
        let mut hashes = Box::pin(join_all((0..6).map(|_| passwords.hash("one".to_owned()))));
        let all_permits = passwords.permits.acquire_many(AT_ONCE as u32).await.unwrap();
        let pause = std::time::Duration::from_millis(300);
        assert!(tokio::time::timeout(pause, &mut hashes).await.is_err());
        drop(all_permits);
        assert!(hashes.await.iter().all(Result::is_ok));
    }
}
