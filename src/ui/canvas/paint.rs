//! Paints a scene on the canvas. One unit is the side of a cell.

use std::f64::consts::TAU;

use kob_rules::{COLS, Cell, ROWS, Seat};
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d as Brush, HtmlCanvasElement};

use super::{
    CellSize, DebugLayer,
    scene::{Point, Scene, SnakeShape},
};

const GRASS: [&str; 2] = ["#AAD751", "#A2D149"];
const WALL: &str = "#B37226";
const BLUE: &str = "#4876EC";
const RED: &str = "#F94848";
const STRIPE: &str = "#8E1220";
const SNAKE_WIDTH: f64 = 0.8;

/// With `is_same_ground`, only what the snakes cover is painted again.
pub fn paint(
    canvas: &HtmlCanvasElement,
    size: CellSize,
    scene: &Scene,
    layer: Option<&DebugLayer>,
    is_same_ground: bool,
) -> Option<()> {
    let (width, height) = (size.pixels * u32::from(COLS), size.pixels * u32::from(ROWS));
    if (canvas.width(), canvas.height()) != (width, height) {
        canvas.set_width(width);
        canvas.set_height(height);
    }
    let css_width = format!("{}px", f64::from(width) / size.density);
    canvas.style().set_property("width", &css_width).ok()?;

    let brush: Brush = canvas.get_context("2d").ok()??.unchecked_into();
    let scale = f64::from(size.pixels);
    brush.set_transform(scale, 0.0, 0.0, scale, 0.0, 0.0).ok()?;
    let stale = if is_same_ground { scene.covered } else { Cell::all().collect() };
    let grass = || (stale - scene.walls).into_iter();
    fill_cells(&brush, GRASS[0], grass().filter(|cell| cell.is_even()));
    fill_cells(&brush, GRASS[1], grass().filter(|cell| !cell.is_even()));
    fill_cells(&brush, WALL, (stale & scene.walls).into_iter());
    if let Some(layer) = layer {
        layer.paint_under_snakes(&brush);
    }

    // A snake that has crashed into the other lies on top, where its head can be seen.
    let mut snakes = Seat::BOTH.map(|seat| (&scene.snakes[seat], seat));
    snakes.sort_by_key(|(snake, _)| snake.is_dead);
    for (snake, seat) in snakes {
        paint_snake(&brush, snake, seat)?;
    }
    layer?.paint_over_snakes(&brush)
}

pub fn fill_cells(brush: &Brush, colour: &str, cells: impl Iterator<Item = Cell>) {
    brush.set_fill_style_str(colour);
    for cell in cells {
        brush.fill_rect(cell.col().into(), cell.row().into(), 1.0, 1.0);
    }
}

fn paint_snake(brush: &Brush, snake: &SnakeShape, seat: Seat) -> Option<()> {
    let colour = [BLUE, RED][seat as usize];
    let &tail = snake.path.first()?;
    let &head = snake.path.last()?;
    let skin = if snake.is_dead { "white" } else { colour };
    brush.set_stroke_style_str(skin);
    brush.set_line_width(SNAKE_WIDTH);
    brush.set_line_cap("round");
    brush.set_line_join("round");
    brush.begin_path();
    for point in &snake.path {
        brush.line_to(point.x, point.y);
    }
    brush.stroke();
    // A line of no length draws nothing, and a new snake is one.
    dot(brush, head, SNAKE_WIDTH / 2.0, skin)?;
    if seat == Seat::B {
        paint_stripes(brush, &snake.path);
    }
    if snake.tail_is_leaving {
        dot(brush, tail, 0.16, "rgba(255, 255, 255, 0.7)")?;
    }

    for (eye, pupil) in snake.eyes(head) {
        dot(brush, eye, 0.13, if snake.is_dead { colour } else { "white" })?;
        dot(brush, pupil, 0.07, "#1b2330")?;
    }
    Some(())
}

/// Red wears a chevron on each edge that it lies across, so that colour is not the only difference.
fn paint_stripes(brush: &Brush, path: &[Point]) {
    brush.set_stroke_style_str(STRIPE);
    brush.set_line_width(0.12);
    brush.begin_path();
    for (from, to) in path.iter().zip(path.iter().skip(1)) {
        // The two points are in neighbouring cells only once the snake has crossed the edge.
        let (right, down) = (to.x.floor() - from.x.floor(), to.y.floor() - from.y.floor());
        if right.abs() + down.abs() != 1.0 {
            continue;
        }
        let (x, y) = (from.x.floor() + 0.5 + right / 2.0, from.y.floor() + 0.5 + down / 2.0);
        brush.move_to(x - right * 0.1 - down * 0.26, y - down * 0.1 - right * 0.26);
        brush.line_to(x + right * 0.08, y + down * 0.08);
        brush.line_to(x - right * 0.1 + down * 0.26, y - down * 0.1 + right * 0.26);
    }
    brush.stroke();
}

pub fn dot(brush: &Brush, at: Point, radius: f64, colour: &str) -> Option<()> {
    brush.set_fill_style_str(colour);
    brush.begin_path();
    brush.arc(at.x, at.y, radius, 0.0, TAU).ok()?;
    brush.fill();
    Some(())
}
