//! Users' pictures: an upload made small and upright, or else a pattern made from their id.

use kob_protocol::UserId;
use kob_store::Store;

use super::thumbnail;
use crate::{
    access::{Actor, Visibility, policy},
    common::{Quota, ServerResult},
};

pub enum Picture {
    Png(Vec<u8>),
    Svg(String),
}

pub struct Avatars {
    pub(crate) store: Store,
    pub(crate) visibility: Visibility,
    pub(crate) quota: Quota,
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

    pub async fn set(&self, actor: &Actor, file: &[u8]) -> ServerResult<()> {
        let user = policy::fully_signed_in(actor)?.id;
        self.quota.require_room(user).await?;
        let png = thumbnail::make(file).await?;
        Ok(self.store.set_avatar(user, Some(png)).await?)
    }

    pub async fn remove(&self, actor: &Actor) -> ServerResult<()> {
        let user = policy::fully_signed_in(actor)?.id;
        Ok(self.store.set_avatar(user, None).await?)
    }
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
