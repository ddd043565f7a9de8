//! Authenticated encryption, for text that someone may keep but must not read or change.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use chacha20poly1305::{KeyInit, XChaCha20Poly1305, aead::Aead};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SealKey(pub [u8; 32]);

/// Must differ for each use of a key, and need not be secret.
pub type Nonce = [u8; 24];

impl SealKey {
    pub fn seal(self, nonce: Nonce, text: &str) -> Option<String> {
        let ciphertext = self.cipher().encrypt(&nonce.into(), text.as_bytes()).ok()?;
        Some(URL_SAFE_NO_PAD.encode([&nonce, ciphertext.as_slice()].concat()))
    }

    /// `None` unless this key sealed it.
    pub fn open(self, sealed: &str) -> Option<String> {
        let bytes = URL_SAFE_NO_PAD.decode(sealed).ok()?;
        let (nonce, ciphertext): (&Nonce, _) = bytes.split_first_chunk()?;
        let text = self.cipher().decrypt(nonce.into(), ciphertext).ok()?;
        String::from_utf8(text).ok()
    }

    fn cipher(self) -> XChaCha20Poly1305 {
        XChaCha20Poly1305::new(&self.0.into())
    }
}
