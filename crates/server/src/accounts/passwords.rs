use std::sync::Arc;

use argon2::{Argon2, PasswordHasher, PasswordVerifier, password_hash::phc::PasswordHash};
use tokio::sync::Semaphore;

use crate::common::{ServerResult, internal, random_bytes};

/// Each hash takes 19 MiB while it runs.
const AT_ONCE: usize = 4;

/// Argon2id, off the async threads.
#[derive(Clone)]
pub struct Passwords(Arc<Semaphore>);

impl Default for Passwords {
    fn default() -> Self {
        Self(Arc::new(Semaphore::new(AT_ONCE)))
    }
}

impl Passwords {
    pub async fn hash(&self, password: String) -> ServerResult<String> {
        let hash = self.run(move || Argon2::default().hash_password(password.as_bytes())).await?;
        Ok(hash.map_err(internal)?.to_string())
    }

    /// A new password and its hash. It is easy to read out, and has 60 random bits.
    pub async fn generate(&self) -> ServerResult<(String, String)> {
        const SYMBOLS: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
        let symbols = random_bytes::<12>()?.map(|byte| char::from(SYMBOLS[usize::from(byte) % 32]));
        let password = symbols.chunks(4).map(String::from_iter).collect::<Vec<_>>().join("-");
        Ok((password.clone(), self.hash(password).await?))
    }

    pub async fn verify(&self, password: String, hash: &str) -> ServerResult<bool> {
        let hash = PasswordHash::new(hash).map_err(internal)?;
        self.run(move || Argon2::default().verify_password(password.as_bytes(), &hash).is_ok())
            .await
    }

    async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> ServerResult<T> {
        let permit = self.0.clone().acquire_owned().await;
        let finished = tokio::task::spawn_blocking(move || {
            let _permit = permit;
            work()
        });
        finished.await.map_err(internal)
    }
}
