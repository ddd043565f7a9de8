//! Users' pictures: an upload made small and upright, or else a pattern made from their id.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, metadata::Orientation};
use kob_protocol::{ErrorCode, UserId};
use kob_store::Store;
use tokio::sync::Semaphore;

use crate::{
    access::{Actor, Visibility, policy},
    common::{ServerError, ServerResult, internal, require},
};

const MOST_PIXELS: u64 = 40_000_000;
const SIDE: u32 = 192;

/// The largest picture takes 320 MB while it is decoded.
static DECODING: Semaphore = Semaphore::const_new(1);

pub enum Picture {
    Png(Vec<u8>),
    Svg(String),
}

pub struct Avatars {
    pub(crate) store: Store,
    pub(crate) visibility: Visibility,
}

impl Avatars {
    /// Whoever may not see uploads gets the pattern, which tells them nothing.
    pub async fn get(&self, actor: &Actor, user: Option<UserId>) -> ServerResult<Picture> {
        if let Some(id) = user
            && policy::sees_avatars(actor, self.visibility)
            && let Some(png) = self.store.avatar(id).await?
        {
            return Ok(Picture::Png(png));
        }
        Ok(Picture::Svg(identicon(user)))
    }

    pub async fn set(
        &self,
        actor: &Actor,
        file: impl AsRef<[u8]> + Send + 'static,
    ) -> ServerResult<()> {
        let user = policy::signed_in(actor)?.id;
        let permit = DECODING.acquire().await;
        let decoding = tokio::task::spawn_blocking(move || {
            let _permit = permit;
            thumbnail(file.as_ref())
        });
        let png = decoding.await.map_err(internal)??;
        Ok(self.store.set_avatar(user, Some(png)).await?)
    }

    pub async fn remove(&self, actor: &Actor) -> ServerResult<()> {
        let user = policy::signed_in(actor)?.id;
        Ok(self.store.set_avatar(user, None).await?)
    }
}

/// The middle square, as a PNG. Nothing else of the file is kept, such as where it was taken.
fn thumbnail(file: &[u8]) -> ServerResult<Vec<u8>> {
    let unreadable = |cause| ServerError::from(ErrorCode::BadImage).because(cause);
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

/// A 5 by 5 pattern, mirrored left to right, in a hue of the user's own. Guests and house bots share
/// a grey robot.
fn identicon(user: Option<UserId>) -> String {
    const ROBOT: u64 = 0b011_110_101_110_100;
    let scramble = |bits: u64| (bits ^ bits >> 31).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let bits = user.map_or(ROBOT, |user| scramble(scramble(user.0 as u64)) >> 24);
    // The low 15 bits fill the left three columns, and the rest choose the hue.
    let hue = (bits >> 15) % 360;
    let saturation = if user.is_some() { 60 } else { 0 };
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
