//! Makes an uploaded picture small. Decoding one takes up to eight bytes a pixel, however small its
//! file, so it is done in a child process whose memory is limited.

use std::{
    io::{self, Cursor, Read, Write},
    process::{ExitCode, Stdio},
    time::Duration,
};

use image::{
    DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, metadata::Orientation,
};
use kob_protocol::ErrorCode;
use kob_sandbox::Launcher;
use tokio::{io::AsyncWriteExt, process::Command, sync::Semaphore, time::timeout};

use crate::common::{ServerError, ServerResult, internal};

const MOST_PIXELS: u64 = 40_000_000;
const SIDE: u32 = 192;
/// Enough for the most pixels at eight bits a channel, unless the format needs a second copy.
const MEMORY_BYTES: libc::rlim_t = 256 << 20;
const DEADLINE: Duration = Duration::from_secs(30);
/// The child's exit status for a file that is no picture. It then prints why.
const UNREADABLE: u8 = 3;

static ONE_AT_A_TIME: Semaphore = Semaphore::const_new(1);

/// The middle square, as a PNG. Nothing else of the file is kept, such as where it was taken.
pub(super) async fn make(file: &[u8]) -> ServerResult<Vec<u8>> {
    let _permit = ONE_AT_A_TIME.acquire().await;
    // After a rush, glibc keeps the memory that the server has freed, and the child may need it.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it touches only memory that is free.
    let _ = tokio::task::spawn_blocking(|| unsafe { libc::malloc_trim(0) }).await;
    let launcher = Launcher::this_program().map_err(internal)?;
    let mut command = Command::from(launcher.command("thumbnail"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true);
    let mut child = command.spawn().map_err(internal)?;
    let work = async {
        if let Some(mut input) = child.stdin.take() {
            input.write_all(file).await?;
        }
        child.wait_with_output().await
    };
    let output = timeout(DEADLINE, work).await.map_err(|_| ErrorCode::ImageTooLarge)?;
    let output = output.map_err(internal)?;
    if output.status.code() == Some(UNREADABLE.into()) {
        let cause = String::from_utf8_lossy(&output.stdout);
        return Err(ServerError::from(ErrorCode::BadImage).because(cause));
    }
    // A child that runs out of memory aborts.
    output.status.success().then_some(output.stdout).ok_or(ErrorCode::ImageTooLarge.into())
}

/// The child's side: a picture on standard input, and its thumbnail on standard output.
pub fn serve_as_child() -> io::Result<ExitCode> {
    for (resource, most) in [(libc::RLIMIT_DATA, MEMORY_BYTES), (libc::RLIMIT_CORE, 0)] {
        // SAFETY: the call only reads the struct that it is lent. It fails if the limit is lower already.
        unsafe { libc::setrlimit(resource, &libc::rlimit { rlim_cur: most, rlim_max: most }) };
    }
    // If the machine runs out of memory all the same, Linux should end this process and not the server.
    _ = std::fs::write("/proc/self/oom_score_adj", "1000");
    let mut file = Vec::new();
    io::stdin().read_to_end(&mut file)?;
    match shrink(&file) {
        Ok(Some(png)) => io::stdout().write_all(&png).map(|()| ExitCode::SUCCESS),
        Ok(None) | Err(ImageError::Limits(_)) => Ok(ExitCode::FAILURE),
        Err(cause) => write!(io::stdout(), "{cause}").map(|()| ExitCode::from(UNREADABLE)),
    }
}

/// `None` for a picture with too many pixels.
fn shrink(file: &[u8]) -> Result<Option<Vec<u8>>, ImageError> {
    let mut decoder = ImageReader::new(Cursor::new(file)).with_guessed_format()?.into_decoder()?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MOST_PIXELS {
        return Ok(None);
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let whole = DynamicImage::from_decoder(decoder)?;

    let side = width.min(height);
    let middle =
        image::imageops::crop_imm(&whole, (width - side) / 2, (height - side) / 2, side, side);
    let mut small =
        DynamicImage::from(image::imageops::thumbnail(&*middle, side.min(SIDE), side.min(SIDE)));
    small.apply_orientation(orientation);
    let mut png = Cursor::new(Vec::new());
    small.write_to(&mut png, ImageFormat::Png)?;
    Ok(Some(png.into_inner()))
}
