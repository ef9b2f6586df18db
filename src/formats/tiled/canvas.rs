//! A map as a picture in true colour, any part of which can be painted at any step of its animations.

use std::time::Duration;

use glam::{IVec2, UVec2, ivec2};

use crate::base::{Rect, Rgb};
use crate::formats::picture::Layer;
use crate::formats::{Bitmap, Patch, Pixels};

/// The side of the squares that tiles are sorted into, so that painting a part looks at few of them.
const BLOCK_SIDE: i32 = 256;

pub struct MapCanvas {
    pub size: UVec2,
    /// From the bottom up. Change [`Layer::is_visible`] to choose what is painted.
    pub layers: Vec<Layer>,
    /// How long each step of a tile's animation lasts. Animations that agree in that share an entry.
    pub timings: Vec<Vec<Duration>>,
    /// The editor shows it behind the map, and leaves it out of a picture.
    pub background: Option<Rgb>,
    /// The colour table of its pictures, if all have the same one.
    pub table: Option<Vec<Rgb>>,
    /// What the map has that is left out.
    pub remarks: Vec<String>,
    /// By the number of a stamp or an animation.
    pub(super) tiles: Vec<TileImage>,
    /// One for each layer.
    pub(super) tints: Vec<Rgb>,
    /// Row by row.
    blocks: Vec<Block>,
}

#[derive(Clone, Default)]
pub(super) enum TileImage {
    #[default]
    Missing,
    /// The bounds are around the point that it is placed by.
    Still {
        bounds: Rect,
        pixels: Vec<(Rgb, u8)>,
    },
    Animated {
        timing: usize,
        stamps: Vec<u16>,
    },
}

#[derive(Clone, Copy)]
pub(super) struct PlacedTile {
    pub position: IVec2,
    pub number: u16,
    pub layer: u16,
    pub opacity: u8,
}

#[derive(Clone, Default)]
struct Block {
    /// Back to front.
    tiles: Vec<PlacedTile>,
    /// Those of the animations among them.
    timings: Vec<usize>,
}

impl MapCanvas {
    pub(super) fn new(size: UVec2) -> Self {
        let count = size.map(|side| side.div_ceil(BLOCK_SIDE as u32));
        Self {
            size,
            layers: Vec::new(),
            timings: Vec::new(),
            background: None,
            table: None,
            remarks: Vec::new(),
            tiles: Vec::new(),
            tints: Vec::new(),
            blocks: vec![Block::default(); count.element_product() as usize],
        }
    }

    pub(super) fn bounds(&self) -> Rect {
        Rect::with_size(IVec2::ZERO, self.size.as_ivec2())
    }

    /// Puts a tile over those so far. `covered` is within the canvas. Returns how many blocks it reaches.
    pub(super) fn place(&mut self, tile: PlacedTile, covered: Rect) -> usize {
        let mut count = 0;
        for (block, _) in blocks_in(covered, self.size) {
            self.blocks[block].tiles.push(tile);
            count += 1;
        }
        count
    }

    /// Call it once the tiles are placed and have their images.
    pub(super) fn find_animated_blocks(&mut self) {
        for block in &mut self.blocks {
            for tile in &block.tiles {
                if let TileImage::Animated { timing, .. } = self.tiles[usize::from(tile.number)]
                    && !block.timings.contains(&timing)
                {
                    block.timings.push(timing);
                }
            }
        }
    }

    /// The indices among [`Self::timings`] that a patch may depend on. Some may come more than once.
    pub fn timings_in(&self, patch: Patch) -> impl Iterator<Item = usize> {
        blocks_in(span_of(patch), self.size).flat_map(|(block, _)| self.blocks[block].timings.iter().copied())
    }

    /// `steps` says where each of [`Self::timings`] is.
    pub fn paint(&self, patch: Patch, steps: &[usize]) -> Bitmap {
        let area = patch.size.element_product() as usize;
        let mut target = Target { patch, colors: vec![Rgb::BLACK; area], alpha: vec![0; area] };
        for (block, clip) in blocks_in(span_of(patch), self.size) {
            for tile in &self.blocks[block].tiles {
                let layer = usize::from(tile.layer);
                if !self.layers[layer].is_visible {
                    continue;
                }
                let image = match &self.tiles[usize::from(tile.number)] {
                    TileImage::Animated { timing, stamps } => {
                        &self.tiles[usize::from(stamps[steps[*timing]])]
                    }
                    still => still,
                };
                if let TileImage::Still { bounds, pixels } = image {
                    target.draw(pixels, bounds.moved(tile.position), clip, self.tints[layer], tile.opacity);
                }
            }
        }
        let pixels = Pixels::True(target.colors);
        Bitmap { size: patch.size, bits_per_pixel: 32, pixels, alpha: Some(target.alpha) }
    }
}

fn span_of(patch: Patch) -> Rect {
    Rect::spanning(patch.corner.as_ivec2(), patch.last().as_ivec2())
}

/// The index of each block that an area reaches, and the part of the area that is in it.
fn blocks_in(area: Rect, canvas_size: UVec2) -> impl Iterator<Item = (usize, Rect)> {
    let columns = canvas_size.x.div_ceil(BLOCK_SIDE as u32) as i32;
    let first = area.min() / BLOCK_SIDE;
    let last = area.max() / BLOCK_SIDE;
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| ivec2(x, y))).map(move |block| {
        let square = Rect::with_size(block * BLOCK_SIDE, IVec2::splat(BLOCK_SIDE));
        ((block.y * columns + block.x) as usize, square.intersection(area))
    })
}

/// A patch that is being painted. Its colours are not multiplied by their opacity.
struct Target {
    patch: Patch,
    colors: Vec<Rgb>,
    alpha: Vec<u8>,
}

impl Target {
    fn draw(&mut self, pixels: &[(Rgb, u8)], bounds: Rect, clip: Rect, tint: Rgb, opacity: u8) {
        let seen = bounds.intersection(clip);
        if seen.is_empty() {
            return;
        }
        let corner = self.patch.corner.as_ivec2();
        let stride = self.patch.stride as i32;
        let first = (seen.min() - corner + stride - 1) / stride;
        let last = (seen.max() - corner) / stride;
        let source_width = bounds.size().x;
        let is_plain = tint == Rgb::WHITE && opacity == u8::MAX;

        for y in first.y..=last.y {
            let source_row = (corner.y + y * stride - bounds.top) * source_width + corner.x - bounds.left;
            for x in first.x..=last.x {
                let (color, alpha) = pixels[(source_row + x * stride) as usize];
                let pixel = y as usize * self.patch.size.x as usize + x as usize;
                if is_plain {
                    self.cover(pixel, color, alpha);
                } else {
                    self.cover(pixel, color.tinted(tint), share_of(alpha, opacity));
                }
            }
        }
    }

    #[inline]
    fn cover(&mut self, pixel: usize, color: Rgb, alpha: u8) {
        if alpha == u8::MAX {
            self.colors[pixel] = color;
            self.alpha[pixel] = alpha;
        } else if alpha > 0 {
            let both = alpha + share_of(self.alpha[pixel], u8::MAX - alpha);
            let amount = (u32::from(alpha) * 255 + u32::from(both) / 2) / u32::from(both);
            self.colors[pixel] = self.colors[pixel].towards(color, amount as u8);
            self.alpha[pixel] = both;
        }
    }
}

/// `share`/255 of a value.
fn share_of(value: u8, share: u8) -> u8 {
    ((u32::from(value) * u32::from(share) + 127) / 255) as u8
}
