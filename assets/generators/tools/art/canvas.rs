//! A picture of palette indices, in which 0 is transparent.

use std::io;
use std::path::Path;

use super::png_file;
use super::ramp::Palette;

#[derive(Clone)]
pub struct Canvas {
    pub width: i32,
    pub height: i32,
    indices: Vec<u8>,
}

impl Canvas {
    pub fn new(width: i32, height: i32) -> Self {
        Self { width, height, indices: vec![0; (width * height) as usize] }
    }

    fn offset(&self, x: i32, y: i32) -> Option<usize> {
        let is_inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        if is_inside { Some((y * self.width + x) as usize) } else { None }
    }

    /// 0 beyond the edges.
    pub fn get(&self, x: i32, y: i32) -> u8 {
        self.offset(x, y).map_or(0, |at| self.indices[at])
    }

    pub fn set(&mut self, x: i32, y: i32, index: u8) {
        if let Some(at) = self.offset(x, y) {
            self.indices[at] = index;
        }
    }

    pub fn points(&self) -> impl Iterator<Item = (i32, i32)> + use<> {
        let width = self.width;
        (0..width * self.height).map(move |at| (at % width, at / width))
    }

    /// Draws another canvas with its corner here.
    pub fn stamp(&mut self, other: &Self, left: i32, top: i32) {
        for (x, y) in other.points().filter(|&(x, y)| other.get(x, y) != 0) {
            self.set(left + x, top + y, other.get(x, y));
        }
    }

    /// Row by row from the top.
    pub fn indices(&self) -> &[u8] {
        &self.indices
    }
}

/// Writes frames of one size as `images/NAME.WxH.png`, in rows of `columns`.
pub fn save_sheet(
    folder: &Path,
    name: &str,
    frames: &[Canvas],
    columns: i32,
    palette: &Palette,
) -> io::Result<()> {
    let width = frames[0].width;
    let height = frames[0].height;
    let count = frames.len() as i32;
    let mut sheet = Canvas::new(width * columns.min(count), height * ((count + columns - 1) / columns));
    for (number, frame) in (0..).zip(frames) {
        sheet.stamp(frame, number % columns * width, number / columns * height);
    }
    png_file::save(&folder.join(format!("images/{name}.{width}x{height}.png")), &sheet, palette)
}
