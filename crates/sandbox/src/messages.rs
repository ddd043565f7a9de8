//! What a child and its parent say to each other. Each message is encoded with postcard, and has
//! its length in front.

use std::{
    io::{self, Read, Write},
    time::Duration,
};

use kob_protocol::{Failure, MODULE_BYTES, OpsProfile, TurnReport};
use kob_rules::TurnRequest;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::code::CodeHash;

/// The largest module, and well above a full log and memory besides.
const FRAME_BYTES: usize = MODULE_BYTES + (1 << 20);
const LENGTH_BYTES: usize = size_of::<u32>();

/// The parent sends one with a borrowed `Turn`, and the child reads it with an owned one.
#[derive(Serialize, Deserialize)]
pub struct ChildRequest<Turn = TurnRequest> {
    pub hash: CodeHash,
    /// Sent only once the child has said that it needs it.
    pub source: Option<Source>,
    pub work: Work<Turn>,
}

#[derive(Serialize, Deserialize)]
pub struct Source {
    pub is_a_module: bool,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Work<Turn> {
    Compile,
    /// Apart from compiling, so that nothing in the checker can keep a bot from playing.
    Warn,
    Play(Turn),
    Profile(Turn),
}

impl<Turn> Work<Turn> {
    /// Whether it works on the source, and not on what is compiled from it.
    pub fn reads_the_source(&self) -> bool {
        matches!(self, Self::Warn | Self::Profile(_))
    }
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
