//! A finished frame: what a renderer is handed.

use glam::{IVec2, UVec2, ivec2};

use super::atlas::Atlas;
use super::batch::{Batch, Content};
use super::filter::Post;
use super::fitting::Fittings;
use super::layout::Layout;
use super::light::Lighting;
use super::limits::Fault;
use super::particles::ParticlePool;
use super::raster::RasterLine;
use super::shape::Shape;
use super::sprite::Quad;
use super::staging::StagedCrowd;
use super::text::TextTile;
use super::tile_map::TileCell;
use crate::base::{Palette, Rect, Rgb};

/// A finished frame, ready for a [`Renderer`](super::Renderer).
pub struct Frame<'a> {
    pub(crate) layout: Layout,
    pub(crate) background: Rgb,
    /// Before any fitting.
    pub(super) border: Rgb,
    pub(crate) atlas: &'a Atlas,
    pub(crate) pool: &'a ParticlePool,
    pub(crate) world: FramePart<'a>,
    pub(crate) fittings: Fittings,
    pub(crate) post: Post,
    /// The engine's menus, which are drawn after the post passes, in the output's pixels.
    pub(crate) menus: Option<FramePart<'a>>,
}

impl<'a> Frame<'a> {
    /// The colour round the picture.
    pub(crate) fn border(&self) -> Rgb {
        self.fittings.flat(self.border)
    }

    /// Back to front.
    pub(crate) fn parts(&self) -> impl Iterator<Item = &FramePart<'a>> {
        std::iter::once(&self.world).chain(&self.menus)
    }
}

/// What one draw list holds. Each part has its own palettes and its own size of pixel.
#[derive(Clone, Copy)]
pub struct FramePart<'a> {
    /// Back to front.
    pub batches: &'a [Batch],
    /// Of quads, shapes and tiles of text, staged or not.
    pub sprite_count: u64,
    pub quads: &'a [Quad],
    pub shapes: &'a [Shape],
    pub text_tiles: &'a [TextTile],
    pub tile_cells: &'a [TileCell],
    pub raster_lines: &'a [RasterLine],
    /// `None` if every colour is as painted.
    pub lighting: Option<Lighting<'a>>,
    /// By row.
    pub palettes: &'a [Palette],
    /// The row [`PaletteRow::UI`](super::PaletteRow::UI).
    pub ui_palette: &'a Palette,
    /// The size of the target that it is drawn in, in scene pixels.
    pub size: UVec2,
    /// Scene pixels along one of this part's pixels.
    pub zoom: u32,
    /// How far all of it is moved to the right, in scene pixels.
    pub shift: i32,
    /// The first thing that its draw list could not do.
    pub fault: Option<Fault>,
}

impl FramePart<'_> {
    /// The pixels of the target, in the coordinates of the instances.
    pub fn visible(&self) -> Rect {
        Rect::with_size(self.corner(), self.size.as_ivec2())
    }

    pub fn staged_crowds(&self) -> impl Iterator<Item = StagedCrowd> {
        self.batches.iter().filter_map(|batch| match batch.content {
            Content::Staged(crowd) => Some(crowd),
            _ => None,
        })
    }

    pub fn corner(&self) -> IVec2 {
        ivec2(-self.shift, 0)
    }
}
