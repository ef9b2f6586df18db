//! Aseprite's files.
//!
//! `aseprite-loader` reads the header and most chunks. Its reader of whole files is not used: that refuses
//! long palettes and those that change between frames, and recurses without limit in user data.

mod cel;
mod compose;
mod palette;
mod read;

use std::sync::Arc;
use std::time::Duration;

use glam::UVec2;

use self::cel::{Cel, ColorMode, Tileset};
use super::canvas::Paint;
use super::document::{Document, Layer, Tag};
use crate::base::Rgb;
use crate::formats::{FormatError, Result, check_limit};

const WHAT: &str = "Aseprite file";
const MAGIC_NUMBER: [u8; 2] = [0xE0, 0xA5];
const MAGIC_NUMBER_AT: usize = 4;
/// Of all the cels and groups that make up one frame.
const MAX_PIXELS_IN_FRAME: u64 = 256 << 20;

/// What frames are put together from.
struct Sprite {
    size: UVec2,
    mode: ColorMode,
    transparent_index: u8,
    /// In the file's order, which cels refer to.
    layers: Vec<LayerStyle>,
    frames: Vec<Frame>,
    tilesets: Vec<Tileset>,
}

struct LayerStyle {
    /// Its place among the document's layers. A reference layer is no part of the picture, and has none.
    listed_at: Option<usize>,
    /// The group that it is in.
    parent: Option<usize>,
    paint: Paint,
    is_background: bool,
    /// Whether it is a group that is put together by itself, and then painted as one picture.
    is_isolated: bool,
    tileset_id: Option<u32>,
}

struct Frame {
    duration: Duration,
    /// In the order of their layers.
    cels: Vec<Cel>,
    /// Its first 256 colours, with their opacities.
    palette: Arc<[(Rgb, u8)]>,
}

/// All that is read from a file.
struct Contents {
    sprite: Sprite,
    layers: Vec<Layer>,
    tags: Vec<Tag>,
    pixel_shape: UVec2,
    /// The first frame's whole palette.
    colors: Vec<Rgb>,
    remarks: Vec<String>,
}

pub fn has_signature(bytes: &[u8]) -> bool {
    bytes.get(MAGIC_NUMBER_AT..).is_some_and(|rest| rest.starts_with(&MAGIC_NUMBER))
}

pub fn parse(bytes: &[u8]) -> Result<Document> {
    let Contents { sprite, layers, tags, pixel_shape, remarks, .. } = read::contents(bytes)?;
    let mut pixels_in_all = 0;
    for frame in &sprite.frames {
        let pixels = sprite.pixels_to_compose(frame);
        pixels_in_all +=
            check_limit("the number of pixels in a frame's layers", pixels, MAX_PIXELS_IN_FRAME)? as u64;
    }

    let durations = sprite.frames.iter().map(|frame| frame.duration).collect();
    let mut document = Document::new(sprite.size, durations, sprite).with_work(pixels_in_all)?;
    document.layers = layers;
    document.tags = tags;
    document.remarks = remarks;
    document.set_pixel_shape(pixel_shape);
    Ok(document)
}

/// The palette of the first frame.
pub fn colors(bytes: &[u8]) -> Result<Vec<Rgb>> {
    Ok(read::contents(bytes)?.colors)
}

fn damaged(problem: &'static str) -> FormatError {
    FormatError::Inconsistent { what: WHAT, problem }
}
