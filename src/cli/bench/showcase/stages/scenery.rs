//! One of Saltwind's levels, for its backdrops, its palette and its pictures.

use glam::{UVec2, Vec2, uvec2, vec2};

use crate::base::{BoxError, IndexedImage, Palette, Rgb, TICKS_PER_SECOND, Transparency};
use crate::draw::{Atlas, DrawList, FrameBuilder, ImageGroup, ImageId, Layout, PaletteRow, Renderer, Sprite};
use crate::formats::map::PlaneKind;
use crate::import::{self, DEFAULT_GAME, Location};
use crate::platformer::{Level, LoadReport, SpriteFrame};
use crate::render::software::SoftwareRenderer;

/// Every backdrop is this wide, and at least this high.
const SIZE: UVec2 = uvec2(1280, 408);
/// The side of each piece of a [`Still`].
const PIECE_SIDE: u32 = 1024;

/// Each is its level's number.
#[derive(Clone, Copy)]
pub enum Place {
    Harbour = 1,
    Ship,
    Caves,
    Fort,
}

pub struct Scenery {
    pub level: Level,
    /// From the back, each with its share of the camera's speed.
    backdrops: Vec<(SpriteFrame, f32)>,
}

/// Fills the output at the least whole zoom that the backdrops cover.
pub fn layout(output: UVec2) -> Layout {
    Layout::zoomed(output, output.y.div_ceil(SIZE.y))
}

/// Where a view's top left corner is on the backdrops, when its middle is at `x`.
pub fn corner_of(view: UVec2, x: f32) -> Vec2 {
    vec2(x, SIZE.y as f32 / 2.0) - view.as_vec2() / 2.0
}

impl Scenery {
    pub fn load(place: Place, atlas: &mut Atlas) -> Result<Self, BoxError> {
        let game = import::open_platformer(&Location::at(DEFAULT_GAME))?;
        let group = atlas.group();
        let level = game.load(place as u32, atlas, &group, &mut LoadReport::default())?;
        let mut backdrops = Vec::new();
        for plane in &level.planes {
            if matches!(plane.style.kind, PlaneKind::Backdrop { .. })
                && let Some(&frame) = level.assets.frame(plane.image_set, 1)
            {
                backdrops.push((frame, plane.style.movement_percent.x as f32 / 100.0));
            }
        }
        Ok(Self { level, backdrops })
    }

    pub fn palette(&self) -> &Palette {
        &self.level.palettes.level
    }

    /// Makes its water and its lava flow.
    pub fn cycle(&self, palette: &mut Palette, seconds: f32) {
        for cycle in &self.level.cycles {
            cycle.turn(palette, (seconds * TICKS_PER_SECOND as f32) as u32);
        }
    }

    /// `travelled` is how far the camera has gone to the right of `corner`. Each backdrop goes at its own speed.
    pub fn draw(&self, corner: Vec2, travelled: f32, row: PaletteRow, out: &mut DrawList) {
        let copies = out.layout().view().x.div_ceil(SIZE.x) + 1;
        for (frame, speed) in &self.backdrops {
            let left = -(corner.x + travelled * speed).rem_euclid(SIZE.x as f32);
            for copy in 0..copies {
                let position = vec2(left + (copy * SIZE.x) as f32, -corner.y) + frame.inset.as_vec2();
                out.sprite(Sprite::new(frame.image, position).palette(row));
            }
        }
    }
}

/// The backdrops as one enlarged picture, for a view whose pixels are much smaller than the game's.
pub struct Still {
    pub size: UVec2,
    images: ImageGroup,
    pieces: Vec<(ImageId, Vec2)>,
}

impl Still {
    /// `x` is the point of the backdrops that is in the middle.
    pub fn new(scenery: &Scenery, x: f32, size: UVec2, frame: &mut FrameBuilder) -> Result<Self, BoxError> {
        // In this palette, a pixel's red is its index.
        let mut list = DrawList::default();
        list.begin(layout(size), &Palette::from_fn(|index| Rgb(index, 0, 0)));
        scenery.draw(corner_of(list.layout().view(), x), 0.0, PaletteRow::default(), &mut list);
        let mut renderer = SoftwareRenderer::default();
        renderer.render(&list.finish(&frame.atlas, &frame.particles))?;
        let pixels = renderer.screenshot()?.pixels;

        let images = frame.atlas.group();
        let mut pieces = Vec::new();
        for top in (0..size.y).step_by(PIECE_SIDE as usize) {
            for left in (0..size.x).step_by(PIECE_SIDE as usize) {
                let corner = uvec2(left, top);
                let index_at = |x, y| pixels[((top + y) * size.x + left + x) as usize].0;
                let piece_size = (size - corner).min(UVec2::splat(PIECE_SIDE));
                let piece = IndexedImage::from_fn(piece_size, Transparency::Opaque, index_at);
                pieces.push((frame.atlas.add(&images, &piece)?, corner.as_vec2()));
            }
        }
        Ok(Self { size, images, pieces })
    }

    pub fn draw(&self, out: &mut DrawList) {
        out.sprites(self.pieces.iter().map(|&(image, corner)| Sprite::new(image, corner)));
    }

    pub fn free(self, atlas: &mut Atlas) {
        atlas.free(self.images);
    }
}
