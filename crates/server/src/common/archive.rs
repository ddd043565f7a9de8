//! ZIP files that are sent as they are made, within a fixed total of memory.

use std::{
    io::{self, Write},
    mem,
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use futures::{StreamExt, stream::BoxStream};
use kob_protocol::{BotKind, ErrorCode, UserId};
use kob_store::Store;
use time::{OffsetDateTime, PrimitiveDateTime};
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore, mpsc},
    time::timeout,
};
use zip::{
    ZipWriter,
    write::{SimpleFileOptions, StreamWriter},
};

use super::{PerCaller, ServerResult, internal};

/// A ZIP ends with a list of its files, which is held until then, at about 300 bytes for each.
const FILES_IN_ALL: u32 = 128 * 1024;
/// Even a small archive has a compressor, so this bounds how many are made at once.
const LEAST_SHARE: u32 = 8 * 1024;
const CHUNK_BYTES: usize = 32 * 1024;

/// It ends with an error if the archive is incomplete.
pub type Download = BoxStream<'static, ServerResult<Vec<u8>>>;

#[derive(Clone)]
pub struct Archives {
    one_each: Arc<PerCaller<UserId>>,
    memory: Arc<Semaphore>,
    /// How long an archive waits for its turn, or for its reader.
    patience: Duration,
}

pub struct Archive {
    zip: ZipWriter<StreamWriter<Unsent>>,
    output: Output,
}

/// An archive that has its turn.
pub struct EmptyArchive {
    archive: Archive,
    chunks: mpsc::Receiver<Option<Vec<u8>>>,
}

struct Output {
    unsent: Unsent,
    /// `None` marks the end of a whole archive.
    chunks: mpsc::Sender<Option<Vec<u8>>>,
    patience: Duration,
    _permits: [OwnedSemaphorePermit; 2],
}

/// The ZIP's writer cannot wait for a slow reader. So it writes here, and is paused between writes.
#[derive(Clone, Default)]
struct Unsent(Arc<Mutex<Vec<u8>>>);

impl Archives {
    pub fn new(patience: Duration) -> Self {
        let memory = Arc::new(Semaphore::new(FILES_IN_ALL as usize));
        Self { one_each: Arc::new(PerCaller::new(1)), memory, patience }
    }

    /// Waits for the user's last archive to be sent, and for room for about this many files.
    pub async fn begin(&self, user: UserId, files: usize) -> ServerResult<EmptyArchive> {
        let own_turn = self.one_each.acquire(user, self.patience).await?;
        // The largest leaves half for the others.
        let share = u32::try_from(files).unwrap_or(u32::MAX).clamp(LEAST_SHARE, FILES_IN_ALL / 2);
        let memory = timeout(self.patience, self.memory.clone().acquire_many_owned(share)).await;
        let memory = memory.map_err(|_| ErrorCode::TooFast)?.map_err(internal)?;

        let (sender, chunks) = mpsc::channel(1);
        let unsent = Unsent::default();
        let zip = ZipWriter::new_stream(unsent.clone());
        let output = Output {
            unsent,
            chunks: sender,
            patience: self.patience,
            _permits: [own_turn, memory],
        };
        Ok(EmptyArchive { archive: Archive { zip, output }, chunks })
    }
}

impl EmptyArchive {
    /// `add_files` runs in a task of its own, which ends when the reader goes or stalls.
    pub fn fill<F>(self, add_files: impl FnOnce(Archive) -> F) -> Download
    where
        F: Future<Output = ServerResult<Archive>> + Send + 'static,
    {
        let filled = add_files(self.archive);
        tokio::spawn(async { filled.await?.finish().await });
        let next = async |mut chunks: mpsc::Receiver<_>| match chunks.recv().await {
            Some(chunk_or_end) => Option::map(chunk_or_end, |chunk| (Ok(chunk), chunks)),
            None => Some((Err(ErrorCode::Internal.into()), chunks)),
        };
        futures::stream::unfold(self.chunks, next).boxed()
    }
}

impl Archive {
    pub async fn add(&mut self, name: &str, bytes: &[u8]) -> ServerResult<()> {
        let now = OffsetDateTime::now_utc();
        let written_at =
            PrimitiveDateTime::new(now.date(), now.time()).try_into().unwrap_or_default();
        let options = SimpleFileOptions::default().last_modified_time(written_at);
        self.zip.start_file(name, options).map_err(internal)?;
        self.append(bytes).await
    }

    /// Adds a bot's program, with the ending for its kind. A remote bot has none here.
    pub async fn add_program(&mut self, stem: &str, code: &str, store: &Store) -> ServerResult<()> {
        match BotKind::of(code) {
            BotKind::Rhai => self.add(&format!("{stem}.rhai"), code.as_bytes()).await,
            BotKind::Wasm => match store.module(code).await? {
                Some(module) => self.add(&format!("{stem}.wasm"), &module).await,
                None => Ok(()),
            },
            BotKind::Remote => Ok(()),
        }
    }

    /// To the file that was added last.
    pub async fn append(&mut self, bytes: &[u8]) -> ServerResult<()> {
        self.zip.write_all(bytes).map_err(internal)?;
        match self.output.unsent.take_if_at_least(CHUNK_BYTES) {
            Some(chunk) => self.output.send(Some(chunk)).await,
            None => Ok(()),
        }
    }

    async fn finish(self) -> ServerResult<()> {
        self.zip.finish().map_err(internal)?;
        let rest = self.output.unsent.take_if_at_least(0).unwrap_or_default();
        for chunk in rest.chunks(CHUNK_BYTES) {
            self.output.send(Some(chunk.to_vec())).await?;
        }
        self.output.send(None).await
    }
}

impl Output {
    async fn send(&self, chunk: Option<Vec<u8>>) -> ServerResult<()> {
        Ok(self
            .chunks
            .send_timeout(chunk, self.patience)
            .await
            .map_err(|_| ErrorCode::RequestTimeout)?)
    }
}

impl Unsent {
    fn take_if_at_least(&self, bytes: usize) -> Option<Vec<u8>> {
        let mut unsent = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        (unsent.len() >= bytes).then(|| mem::take(&mut *unsent))
    }
}

impl Write for Unsent {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
