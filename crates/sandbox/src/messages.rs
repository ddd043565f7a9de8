//! What a child and its parent say to each other. Each message is encoded with postcard, and has
//! its length in front.

use std::{
    io::{self, Read, Write},
    sync::Arc,
    time::Duration,
};

use kob_protocol::{Failure, OpsProfile, TurnReport};
use kob_rules::TurnRequest;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use sha2::{Digest, Sha256};

/// Well above a full log, memory and source together.
const FRAME_BYTES: usize = 1 << 20;
const LENGTH_BYTES: usize = size_of::<u32>();

pub type CodeHash = [u8; 32];

/// A bot's source. Compiled bots are cached under a hash that no author can make collide.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Arc<str>", into = "Arc<str>")]
pub struct Code {
    pub(super) text: Arc<str>,
    pub(super) hash: CodeHash,
}

impl Code {
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn new(text: &str) -> Self {
        Arc::<str>::from(text).into()
    }
}

impl From<Arc<str>> for Code {
    fn from(text: Arc<str>) -> Self {
        Self { hash: Sha256::digest(&*text).into(), text }
    }
}

impl From<Code> for Arc<str> {
    fn from(code: Code) -> Self {
        code.text
    }
}

/// The parent sends one with a borrowed `Turn`, and the child reads it with an owned one.
#[derive(Serialize, Deserialize)]
pub struct ChildRequest<Turn = TurnRequest> {
    pub hash: CodeHash,
    /// Sent only once the child has said that it needs it.
    pub source: Option<Arc<str>>,
    pub work: Work<Turn>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Work<Turn> {
    Compile,
    /// Apart from compiling, so that nothing in the checker can keep a bot from playing.
    Warn,
    Play(Turn),
    Profile(Turn),
}

#[derive(Serialize, Deserialize)]
pub enum RequestResult {
    /// The bot is not in the cache. The parent must ask again, with its source.
    NeedSource,
    Compiled(Result<(), Failure>),
    Warnings(Vec<Failure>),
    Played(TurnReport),
    Profiled(Option<OpsProfile>),
}

#[derive(Serialize, Deserialize)]
pub struct ChildReply {
    pub result: RequestResult,
    /// The child holds memory that it cannot free, and should be replaced.
    pub is_leaking: bool,
    /// All the CPU time that the child has used.
    pub cpu_used: Duration,
}

pub fn send(to: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut frame = Vec::with_capacity(512);
    // The length is filled in afterwards, so that the whole frame takes one write.
    frame.extend([0; LENGTH_BYTES]);
    let mut frame = postcard::to_extend(message, frame).map_err(io::Error::other)?;
    let length = (frame.len() - LENGTH_BYTES) as u32;
    frame[..LENGTH_BYTES].copy_from_slice(&length.to_le_bytes());
    to.write_all(&frame)
}

pub fn receive<T: DeserializeOwned>(from: &mut impl Read) -> io::Result<T> {
    let mut length = [0; LENGTH_BYTES];
    from.read_exact(&mut length)?;
    let length = u32::from_le_bytes(length) as usize;
    if length > FRAME_BYTES {
        return Err(io::Error::other("the frame is too long"));
    }
    let mut frame = vec![0; length];
    from.read_exact(&mut frame)?;
    postcard::from_bytes(&frame).map_err(io::Error::other)
}
