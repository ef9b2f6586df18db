//! The launcher's logo. Its colours run through it by palette cycling.

use glam::{Vec2, vec2};

use crate::base::{Palette, Rgb};
use crate::ui::{Area, Painter, theme};

const CELLS: [&str; 9] = [
    "              ##                   ##       ",
    "              ##                   ##       ",
    "#####   ####  ##  #####  ####   #####  #### ",
    "##  ##     ## ## ##         ## ##  ## ##  ##",
    "##  ##  ##### ## ##      ##### ##  ## ######",
    "##  ## ##  ## ## ##     ##  ## ##  ## ##    ",
    "#####   ##### ##  #####  #####  #####  #####",
    "##                                          ",
    "##                                          ",
];
const CELL_PX: f32 = 4.0;
const SHADOW_PX: f32 = 2.0;
const FIRST_HUE: Rgb = Rgb(255, 170, 90);
const HUES: u8 = 48;
const HUES_A_SECOND: f32 = 14.0;

pub fn draw(corner: Vec2, seconds: f32, painter: &mut Painter) {
    let mut rainbow = Palette::default();
    for index in 0..HUES {
        rainbow[index] = FIRST_HUE.turned(i32::from(index) * 360 / i32::from(HUES));
    }
    rainbow.rotate(0..=HUES - 1, (seconds * HUES_A_SECOND) as u32);
    let rainbow = painter.add_palette(&rainbow);

    for (y, line) in (0_u8..).zip(CELLS) {
        for (x, _) in (0_u8..).zip(line.bytes()).filter(|&(_, cell)| cell == b'#') {
            let cell =
                Area { corner: corner + vec2(x.into(), y.into()) * CELL_PX, size: Vec2::splat(CELL_PX) };
            painter.fill(Area { corner: cell.corner + SHADOW_PX, ..cell }, theme::SURFACE);
            painter.swatch(cell, rainbow, (x + y) % HUES);
        }
    }
}
