//! Users' pictures: an upload made small and upright, or else a pattern made from their id.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, metadata::Orientation};
use tokio::sync::Semaphore;

use super::{Call, Reply, internal, require};
use crate::protocol::{ApiError, ErrorCode, UserId};

const MOST_PIXELS: u64 = 40_000_000;
const SIDE: u32 = 192;

/// The largest picture takes 320 MB while it is decoded.
static DECODING: Semaphore = Semaphore::const_new(1);

pub enum Picture {
    Png(Vec<u8>),
    Svg(String),
}

impl Call {
    /// Those who may not read the site get the pattern, which tells them nothing.
    pub async fn avatar(&self, user: Option<UserId>) -> Reply<Picture> {
        let upload = match user.filter(|_| self.may_read().is_ok() || self.guest.is_some()) {
            Some(id) => self.site.store.avatar(id).await?,
            None => None,
        };
        Ok(upload.map_or_else(|| Picture::Svg(pattern(user)), Picture::Png))
    }

    pub async fn set_avatar(&self, file: impl AsRef<[u8]> + Send + 'static) -> Reply<()> {
        let (id, place) = (self.signed_in()?.id, DECODING.acquire().await);
        let png = tokio::task::spawn_blocking(move || (shrunk(file.as_ref()), drop(place)).0);
        self.site.store.set_avatar(id, Some(png.await.map_err(internal)??)).await
    }

    pub async fn remove_avatar(&self) -> Reply<()> {
        self.site.store.set_avatar(self.signed_in()?.id, None).await
    }
}

/// The middle square, as a PNG. Nothing else of the file is kept, such as where it was taken.
fn shrunk(file: &[u8]) -> Reply<Vec<u8>> {
    let unreadable = |cause| ApiError::from(ErrorCode::BadImage).because(cause);
    let reader = ImageReader::new(Cursor::new(file)).with_guessed_format().map_err(internal)?;
    let mut decoder = reader.into_decoder().map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    require(u64::from(width) * u64::from(height) <= MOST_PIXELS, ErrorCode::ImageTooLarge)?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let whole = DynamicImage::from_decoder(decoder).map_err(unreadable)?;

    let side = width.min(height);
    let middle =
        image::imageops::crop_imm(&whole, (width - side) / 2, (height - side) / 2, side, side);
    let mut small =
        DynamicImage::from(image::imageops::thumbnail(&*middle, side.min(SIDE), side.min(SIDE)));
    small.apply_orientation(orientation);
    let mut png = Cursor::new(Vec::new());
    small.write_to(&mut png, ImageFormat::Png).map_err(unreadable)?;
    Ok(png.into_inner())
}

/// Mirrored squares and a hue. Guests and house bots share a grey one.
fn pattern(user: Option<UserId>) -> String {
    const ROBOT: u64 = 0b011_110_101_110_100;
    let scramble = |bits: u64| (bits ^ bits >> 31).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let bits = user.map_or(ROBOT, |user| scramble(scramble(user.0 as u64)) >> 24);
    let (hue, saturation) = ((bits >> 15) % 360, if user.is_some() { 60 } else { 0 });
    let filled = (0..15).filter(|square| bits >> square & 1 == 1);
    let squares = filled.flat_map(|square| {
        [square % 3, 4 - square % 3].map(|x| format!("M{x} {}h1v1h-1z", square / 3))
    });
    let path = format!(
        r#"<path d="{}" fill="hsl({hue},{saturation}%,40%)"/>"#,
        squares.collect::<String>()
    );
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1 -1 7 7" shape-rendering="crispEdges">{path}</svg>"#
    )
}
