//! Characters small enough for a signboard.

use crate::materials::{Strip, strip};
use crate::model::{Fragment, Model, at};

use glam::DVec3;

/// A character and the gap after it.
const PITCH: i32 = 8;

/// Seven rows of seven pixels, parted by spaces.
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
    /// A board that faces along y, with each word of `text` on its own line. `foot` is the middle of its bottom edge.
    pub fn inscribe(&mut self, foot: DVec3, text: &str, ink: u8, ground: u8) {
        let lines: Vec<Vec<_>> = text.split(' ').map(|line| line.chars().map(glyph).collect()).collect();
        let width = f64::from(lines[0].len() as i32 * PITCH + 1);
        let height = f64::from(lines.len() as i32 * PITCH + 1);
        let paint = |fragment: Fragment| {
            let Strip { index: column, offset: x } = strip(fragment.uv.x * width - 1.0, PITCH);
            let Strip { index: row, offset: y } = strip((1.0 - fragment.uv.y) * height - 1.0, PITCH);
            let mark =
                || lines.get(row as usize)?.get(column as usize)?.as_bytes().get((y * PITCH + x) as usize);
            if mark() == Some(&b'#') { ink } else { ground }
        };
        self.quad(foot - at(width / 2.0, 0, 0), at(width, 0, 0), at(0, 0, height), paint);
    }
}
