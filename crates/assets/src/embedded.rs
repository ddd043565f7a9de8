//! The assets inside the binary. `ServeDir` reads them as if they were files, and picks the
//! compressed copy that the browser accepts.

use std::{
    future::{Ready, ready},
    io::{self, Cursor, SeekFrom},
    path::PathBuf,
    pin::Pin,
    task::{Context, Poll},
    time::SystemTime,
};

use axum::{
    http::{HeaderValue, header},
    middleware::map_response,
    response::Response,
    routing::{MethodRouter, get_service},
};
use tokio::io::{AsyncRead, AsyncSeek, ReadBuf};
use tower_http::services::fs::{Backend, File, Metadata, ServeDir};

// Defines `FILES`, and `FOLDER`, which is a hash of them all.
include!(concat!(env!("OUT_DIR"), "/files.rs"));

pub fn service() -> MethodRouter {
    let files = ServeDir::with_backend("", Embedded).precompressed_br().precompressed_gzip();
    get_service(files).layer(map_response(cache_for_ever))
}

/// A file that changes gets a new address, since the folder's name changes with it.
async fn cache_for_ever(mut response: Response) -> Response {
    if response.status().is_success() {
        let for_ever = HeaderValue::from_static("public, max-age=31536000, immutable");
        response.headers_mut().insert(header::CACHE_CONTROL, for_ever);
    }
    response
}

#[derive(Clone)]
struct Embedded;

#[derive(Clone)]
struct EmbeddedFile(Cursor<&'static [u8]>);

impl Backend for Embedded {
    type File = EmbeddedFile;
    type Metadata = EmbeddedFile;
    type OpenFuture = Ready<io::Result<EmbeddedFile>>;
    type MetadataFuture = Ready<io::Result<EmbeddedFile>>;

    fn open(&self, path: PathBuf) -> Self::OpenFuture {
        let name = path.strip_prefix(".").unwrap_or(&path);
        let found = FILES.iter().find(|(known, _)| name.as_os_str() == *known);
        let file = found.map(|(_, bytes)| EmbeddedFile(Cursor::new(bytes)));
        ready(file.ok_or(io::ErrorKind::NotFound.into()))
    }

    fn metadata(&self, path: PathBuf) -> Self::MetadataFuture {
        self.open(path)
    }
}

impl File for EmbeddedFile {
    type Metadata = Self;
    type MetadataFuture<'a> = Ready<io::Result<Self>>;

    fn metadata(&self) -> Self::MetadataFuture<'_> {
        ready(Ok(self.clone()))
    }
}

impl Metadata for EmbeddedFile {
    fn is_dir(&self) -> bool {
        false
    }

    fn modified(&self) -> io::Result<SystemTime> {
        Err(io::ErrorKind::Unsupported.into())
    }

    fn len(&self) -> u64 {
        self.0.get_ref().len() as u64
    }
}

impl AsyncRead for EmbeddedFile {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0).poll_read(context, buffer)
    }
}

impl AsyncSeek for EmbeddedFile {
    fn start_seek(mut self: Pin<&mut Self>, position: SeekFrom) -> io::Result<()> {
        Pin::new(&mut self.0).start_seek(position)
    }

    fn poll_complete(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<u64>> {
        Pin::new(&mut self.0).poll_complete(context)
    }
}
