//! Characters small enough for a signboard.

use crate::materials::strip;
use crate::model::{Model, Spot, at};

use glam::DVec3;

/// A character and the gap after it.
const PITCH: i32 = 8;

fn glyph(character: char) -> &'static str {
    match character {
        '上' => "...#... ...#... ...###. ...#... ...#... ...#... #######",
        '下' => "####### ...#... ...##.. ...#.#. ...#... ...#... ...#...",
        '山' => "...#... ...#... #..#..# #..#..# #..#..# #..#..# #######",
        '水' => "...#... ...#..# ###.##. ..###.. .#.#.#. #..#..# ..##...",
        '长' => ".#...#. .#.##.. .#..... ####### .#.#... .#..#.. .##..##",
        '古' => "...#... ####### ...#... .#####. .#...#. .#...#. .#####.",
        '寺' => "...#... .#####. ...#... ####### .....#. ####### ..#.##.",
        '客' => "...#... ####### #.###.# .#.#... ###.### .#####. .#####.",
        '店' => "...#... ####### #..#... #..###. #.####. #.#..#. #.####.",
        '米' => ".#.#.#. ...#... ####### ..###.. .#.#.#. #..#..# ...#...",
        '安' => "...#... ####### #.#...# ####### .#..#.. ..##... ##..##.",
        _ => panic!("there is no glyph for {character}"),
    }
}

impl Model {
    /// A board that faces along y, with a line of `text` to each word. `foot` is the middle of its bottom edge.
    pub fn inscribe(&mut self, foot: DVec3, text: &str, ink: u8, ground: u8) {
        let lines: Vec<Vec<_>> = text.split(' ').map(|line| line.chars().map(glyph).collect()).collect();
        let [width, height] = [lines[0].len(), lines.len()].map(|count| f64::from(count as i32 * PITCH + 1));
        let paint = |spot: Spot| {
            let (column, x) = strip(spot.uv.x * width - 1.0, PITCH);
            let (row, y) = strip((1.0 - spot.uv.y) * height - 1.0, PITCH);
            let mark =
                || lines.get(row as usize)?.get(column as usize)?.as_bytes().get((y * PITCH + x) as usize);
            if mark() == Some(&b'#') { ink } else { ground }
        };
        self.sheet(foot - at(width / 2.0, 0, 0), at(width, 0, 0), at(0, 0, height), paint);
    }
}
