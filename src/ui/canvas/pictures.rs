//! A game as a file: an animation that the browser makes, and a still for the preview of a link.

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use kob_rules::Record;

use super::{
    raster::{PALETTE, Raster},
    scene::Scene,
};

const GIF_CELL_SIDE: usize = 30;
const FRAMES_A_TURN: usize = 3;
/// In hundredths of a second.
const FRAME_DELAY: u16 = 7;
const PAUSE_AT_EACH_END: u16 = 150;
/// A pixel that keeps its colour from the frame before. Runs of these take almost no room.
const UNCHANGED: u8 = PALETTE.len() as u8;

pub fn animated_gif(record: &Record) -> Result<Vec<u8>, EncodingError> {
    let picture = |frame: usize| {
        Raster::of(&Scene::at(record, frame as f64 / FRAMES_A_TURN as f64), GIF_CELL_SIDE)
    };
    let Raster { width, height, .. } = picture(0);
    let palette = [PALETTE.as_flattened(), &[0; 3]].concat();
    let mut encoder = Encoder::new(Vec::new(), width as u16, height as u16, &palette)?;
    encoder.set_repeat(Repeat::Infinite)?;

    let last = record.steps.len() * FRAMES_A_TURN;
    let mut before = vec![UNCHANGED; width * height];
    for number in 0..=last {
        let now = picture(number).pixels;
        let changes: Vec<u8> = now
            .iter()
            .zip(&before)
            .map(|(&now, &before)| if now == before { UNCHANGED } else { now })
            .collect();
        encoder.write_frame(&Frame {
            delay: if number == 0 || number == last { PAUSE_AT_EACH_END } else { FRAME_DELAY },
            dispose: DisposalMethod::Keep,
            ..Frame::from_indexed_pixels(width as u16, height as u16, changes, Some(UNCHANGED))
        })?;
        before = now;
    }
    encoder.into_inner()
}

/// The size that sites which show previews ask for.
#[cfg(feature = "ssr")]
pub const PREVIEW_SIZE: (usize, usize) = (1200, 630);

/// It shows the game two thirds of the way through, and so not who won.
#[cfg(feature = "ssr")]
pub fn preview_png(record: &Record) -> Result<Vec<u8>, png::EncodingError> {
    use super::raster::Colour;
    const CELL_SIDE: usize = 45;
    const BAND_WIDTH: usize = 225;

    let unfinished = Record { loser: None, ..record.clone() };
    let board = Raster::of(&Scene::at(&unfinished, (2 * record.steps.len() / 3) as f64), CELL_SIDE);
    let (width, height) = PREVIEW_SIZE;
    let mut pixels = vec![Colour::Night as u8; width * height];
    for row in pixels.chunks_mut(width) {
        row[..BAND_WIDTH].fill(Colour::Blue as u8);
        row[width - BAND_WIDTH..].fill(Colour::Red as u8);
    }
    let rows_behind = pixels.chunks_mut(width).skip((height - board.height) / 2);
    for (row, board_row) in rows_behind.zip(board.pixels.chunks(board.width)) {
        row[(width - board.width) / 2..][..board.width].copy_from_slice(board_row);
    }

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(PALETTE.as_flattened());
    encoder.write_header()?.write_image_data(&pixels)?;
    Ok(file)
}
