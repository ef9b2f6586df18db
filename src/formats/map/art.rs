//! The art that a Tiled map brings with it, and how its layers show it.

use std::collections::BTreeMap;

use glam::{Affine2, BVec2, IVec2, UVec2};

use crate::base::{Rect, Rgb, TICKS_PER_SECOND};
use crate::formats::{Bitmap, Result, picture};

/// Every tile that a map shows has a number, which is either a stamp's or an animation's.
#[derive(Clone, Debug, Default)]
pub struct TileArt {
    pub pictures: Vec<TilePicture>,
    pub animations: TileAnimations,
}

#[derive(Clone, Debug)]
pub struct TilePicture {
    /// From the map's folder.
    pub path: String,
    pub transparent: Option<Rgb>,
    pub stamps: Vec<Stamp>,
}

impl TilePicture {
    /// Its file's picture, without its transparent colour.
    pub fn decode(&self, bytes: &[u8]) -> Result<Bitmap> {
        let mut bitmap = picture::parse(bytes)?;
        if let Some(color) = self.transparent {
            bitmap.hide(color);
        }
        Ok(bitmap)
    }
}

/// A part of a picture as the map shows it: perhaps flipped, scaled or turned.
#[derive(Clone, Debug)]
pub struct Stamp {
    pub number: u16,
    /// In the picture.
    pub area: Rect,
    /// Around the point that it is placed by.
    pub bounds: Rect,
    pub to_picture: Affine2,
}

impl Stamp {
    /// Row by row through its bounds: the number of the picture's pixel that shows there, if one does.
    pub fn source_pixels(&self, picture_size: UVec2) -> impl Iterator<Item = Option<usize>> {
        // The file may have been saved again, and smaller, since the map was read.
        let area = self.area.intersection(Rect::with_size(IVec2::ZERO, picture_size.as_ivec2()));
        let Rect { left, top, right, bottom } = self.bounds;
        let pixels = (top..bottom + 1).flat_map(move |y| (left..right + 1).map(move |x| IVec2::new(x, y)));
        pixels.map(move |pixel| {
            let from = self.source_of(pixel);
            area.contains(from).then(|| from.y as usize * picture_size.x as usize + from.x as usize)
        })
    }

    /// The picture's pixel that shows at a pixel of the bounds.
    #[inline]
    pub fn source_of(&self, pixel: IVec2) -> IVec2 {
        // Casting rounds towards 0, so the sum is kept positive. It is quicker than `floor`.
        (self.to_picture.transform_point2(pixel.as_vec2() + 0.5) + 1.0).as_ivec2() - 1
    }
}

/// By the number of the animated tile.
#[derive(Clone, Debug, Default)]
pub struct TileAnimations(pub BTreeMap<u16, Vec<TileFrame>>);

#[derive(Clone, Copy, Debug)]
pub struct TileFrame {
    pub stamp: u16,
    /// From the start of the loop.
    pub end_millis: u64,
}

impl TileAnimations {
    /// The stamp that a tile shows at a tick.
    #[inline]
    pub fn stamp(&self, tile: u16, tick: u32) -> u16 {
        let Some(frames @ [.., last]) = self.0.get(&tile).map(Vec::as_slice) else { return tile };
        let millis = (u64::from(tick) * 1000 / u64::from(TICKS_PER_SECOND)) % last.end_millis.max(1);
        let frames_over = frames.partition_point(|frame| frame.end_millis <= millis);
        frames.get(frames_over).unwrap_or(&frames[0]).stamp
    }
}

/// What a plane needs beyond its cells to look as a layer does in Tiled.
#[derive(Clone, Debug, Default)]
pub struct LayerAppearance {
    pub offset: IVec2,
    /// With the view's centre here, layers of any parallax line up.
    pub parallax_origin: IVec2,
    /// Multiplies its colours.
    pub tint: Option<Rgb>,
    /// Whether its cells are drawn from the right, and from the bottom.
    pub reversed: BVec2,
    /// The box that any of its tiles stays within, around the point that the tile is placed by.
    /// For a cell that is its bottom left corner.
    pub reach: Rect,
    /// Tiles that are in no cell, back to front, and where they are placed.
    pub loose_tiles: Vec<(u16, IVec2)>,
    /// How far apart the loose tiles repeat, or 0 along an axis where they do not.
    pub period: IVec2,
}
