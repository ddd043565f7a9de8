use std::sync::Arc;

use kob_protocol::SealKey;
use kob_store::Store;
use sha2::{Digest, Sha256};

use super::{ServerResult, random_hex};

/// The site's one secret, which is made on its first run and kept in the database.
#[derive(Clone)]
pub struct SiteSecret(Arc<str>);

impl SiteSecret {
    pub async fn load(store: &Store) -> ServerResult<Self> {
        let secret = store.signing_secret(&random_hex::<32>()?).await?;
        Ok(Self(secret.into()))
    }

    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_bytes()
    }

    /// A public name for the site, which tells nothing of the secret.
    pub fn site_tag(&self) -> String {
        hex::encode(&self.seal_key("site tag").0[..4])
    }

    /// An encryption key that tells nothing of the secret, or of the key for any other purpose.
    pub fn seal_key(&self, purpose: &str) -> SealKey {
        // The secret comes last, which rules out a length-extension attack on the hash.
        SealKey(Sha256::digest(format!("{purpose}\0{}", self.0)).into())
    }
}
