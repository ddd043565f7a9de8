//! Paints a scene without a canvas, in the few colours that a GIF or a small PNG has.

use kob_rules::{COLS, Cell, ROWS, Seat};

use super::scene::{Point, Scene, SnakeShape};

/// An index into [`PALETTE`].
#[derive(Clone, Copy)]
pub enum Colour {
    Grass,
    DarkGrass,
    Wall,
    Blue,
    Red,
    Stripe,
    White,
    Night,
}

pub const PALETTE: [[u8; 3]; 8] = [
    [0xAA, 0xD7, 0x51],
    [0xA2, 0xD1, 0x49],
    [0xB3, 0x72, 0x26],
    [0x48, 0x76, 0xEC],
    [0xF9, 0x48, 0x48],
    [0x8E, 0x12, 0x20],
    [0xFF, 0xFF, 0xFF],
    [0x16, 0x24, 0x1C],
];

pub struct Raster {
    pub width: usize,
    pub height: usize,
    /// A colour for each, row by row.
    pub pixels: Vec<u8>,
    cell_side: usize,
}

impl Raster {
    pub fn of(scene: &Scene, cell_side: usize) -> Self {
        let (width, height) = (usize::from(COLS) * cell_side, usize::from(ROWS) * cell_side);
        let mut raster = Self { width, height, pixels: vec![0; width * height], cell_side };
        for cell in Cell::all() {
            let grass = if cell.is_even() { Colour::Grass } else { Colour::DarkGrass };
            raster.fill_cell(cell, if scene.walls.contains(cell) { Colour::Wall } else { grass });
        }
        // A snake that has crashed into the other lies on top, where its head can be seen.
        let mut seats = Seat::BOTH;
        seats.sort_by_key(|&seat| scene.snakes[seat].is_dead);
        for seat in seats {
            raster.paint_snake(&scene.snakes[seat], seat);
        }
        raster
    }

    fn fill_cell(&mut self, cell: Cell, colour: Colour) {
        let (left, top) =
            (usize::from(cell.col()) * self.cell_side, usize::from(cell.row()) * self.cell_side);
        for row in top..top + self.cell_side {
            self.pixels[row * self.width + left..][..self.cell_side].fill(colour as u8);
        }
    }

    fn paint_snake(&mut self, snake: &SnakeShape, seat: Seat) {
        let colour = [Colour::Blue, Colour::Red][seat as usize];
        let Some(&head) = snake.path.last() else { return };
        for ends in snake.path.windows(2) {
            self.stroke(ends[0], ends[1], 0.4, if snake.is_dead { Colour::White } else { colour });
        }
        // So that colour is not the only difference between the two.
        if seat == Seat::B {
            for &spot in &snake.path[1..snake.path.len() - 1] {
                self.stroke(spot, spot, 0.14, Colour::Stripe);
            }
        }
        for (eye, pupil) in snake.eyes(head) {
            self.stroke(eye, eye, 0.13, if snake.is_dead { colour } else { Colour::White });
            self.stroke(pupil, pupil, 0.07, Colour::Night);
        }
    }

    /// A line with round ends, along a row or a column.
    fn stroke(&mut self, from: Point, to: Point, radius: f64, colour: Colour) {
        let scale = self.cell_side as f64;
        let (left, right) = (from.x.min(to.x) * scale, from.x.max(to.x) * scale);
        let (top, bottom) = (from.y.min(to.y) * scale, from.y.max(to.y) * scale);
        let radius = radius * scale;
        for row in (top - radius) as usize..((bottom + radius).ceil() as usize).min(self.height) {
            let middle = row as f64 + 0.5;
            let past_an_end = middle - middle.clamp(top, bottom);
            let reach = (radius * radius - past_an_end * past_an_end).sqrt();
            if reach.is_finite() {
                let columns = (left - reach).round() as usize
                    ..((right + reach).round() as usize).min(self.width);
                self.pixels[row * self.width..][columns].fill(colour as u8);
            }
        }
    }
}
