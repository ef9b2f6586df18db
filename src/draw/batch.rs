//! The units that a finished frame is drawn in: one draw call each.

use std::ops::Range;

use glam::IVec2;

use super::grid::DITHER_PERIOD_PX;
use super::needs::{Blending, Needs};
use super::particles::{BlockKind, ParticleBatch};
use super::raster::RasterTable;
use super::staging::StagedCrowd;
use super::style::Style;
use super::tile_map::TileWindow;
use crate::base::Rect;

/// This many solid quads in a row are worth a batch of their own.
pub(super) const LEAST_SOLID_QUADS: usize = 16;

/// Instances of one type that follow each other, and all that they are drawn with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Batch {
    pub content: Content,
    pub blending: Blending,
    /// Whether any instance may be dithered or a silhouette.
    pub has_effects: bool,
    /// Whether any may be a box, a line or a circle.
    pub has_fills: bool,
    /// Whether it replaces every pixel of each instance's box. Its shader then needs no `discard`, so a GPU
    /// that draws in tiles can skip what it hides.
    pub is_solid: bool,
    pub state: BatchState,
}

/// The ranges are of the [`FramePart`](super::FramePart)'s instances of that type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    Quads(Range<usize>),
    Shapes(Range<usize>),
    /// Quads or shapes that only the renderer has.
    Staged(StagedCrowd),
    Tiles(TileWindow),
    Text(Range<usize>),
    Particles(ParticleBatch),
}

/// Where a fitting's pattern starts on each instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// At its own corner.
    Own,
    /// At this scene pixel.
    Shared(IVec2),
    /// It has none.
    Flat,
}

/// The settings of a draw list that apply to whole batches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BatchState {
    /// Nothing is drawn outside these scene pixels.
    pub clip: Rect,
    /// Nothing is shown of the instances outside these, wherever a raster would move it to.
    pub source_clip: Rect,
    pub raster: Option<RasterTable>,
    pub is_lit: bool,
    /// It is the default unless the frame has a fitting.
    pub pattern: Pattern,
    /// In scene pixels. Instances have it taken off already, but dithering, lines and circles keep to its grid.
    pub camera: IVec2,
}

impl BatchState {
    /// A clip that cuts nothing off.
    pub const UNCLIPPED: Rect = Rect::new(-0x8000, -0x8000, 0x7FFF, 0x7FFF);
    /// One that cuts off nothing that a raster can show.
    const ENDLESS: Rect = Rect::new(-1 << 24, -1 << 24, 1 << 24, 1 << 24);

    /// The state of this batch when a redraw draws it again. All layers take the redraw's camera, so that
    /// a dither leaves the same holes in each.
    pub(super) fn redrawn_with(self, redraw: Self) -> Self {
        let shared = Self { is_lit: self.is_lit, pattern: self.pattern, ..redraw };
        match redraw.raster {
            _ if self.clip == Self::UNCLIPPED => shared,
            Some(_) => Self { source_clip: self.clip, ..shared },
            None => Self { clip: redraw.clip.intersection(self.clip), ..shared },
        }
    }

    /// The camera within one period of the dither, which is all of it that a renderer needs.
    pub fn camera_phase(&self, zoom: u32) -> IVec2 {
        self.camera.rem_euclid(IVec2::splat(DITHER_PERIOD_PX * zoom as i32))
    }
}

impl Default for BatchState {
    fn default() -> Self {
        Self {
            clip: Self::UNCLIPPED,
            source_clip: Self::ENDLESS,
            raster: None,
            is_lit: true,
            pattern: Pattern::Own,
            camera: IVec2::ZERO,
        }
    }
}

impl Content {
    pub fn is_shapes(&self) -> bool {
        matches!(self, Self::Shapes(_) | Self::Staged(StagedCrowd { are_shapes: true, .. }))
    }
}

impl Batch {
    pub(super) fn new(content: Content, needs: Needs, state: BatchState) -> Self {
        let blending = needs.blending();
        let has_effects = match &content {
            Content::Particles(batch) => batch.run.kind == BlockKind::Rich,
            _ => needs.has(Style::DITHER | Style::SILHOUETTE),
        };
        let is_solid =
            blending == Blending::Opaque && !needs.has_holes() && !has_effects && state.raster.is_none();
        // A camera that is not needed would keep batches apart.
        let needs_camera = has_effects
            || state.raster.is_some()
            || content.is_shapes()
            || matches!(content, Content::Particles(_));
        let camera = if needs_camera { state.camera } else { IVec2::ZERO };
        let has_fills = needs.has(Style::FILL);
        Self { content, blending, has_effects, has_fills, is_solid, state: BatchState { camera, ..state } }
    }

    /// Whether each pixel is just its index's colour, which renderers have quicker ways for.
    pub fn is_plain(&self) -> bool {
        !self.has_effects && !self.state.is_lit && self.state.raster.is_none()
    }

    /// Whether any of it may set the thresholds of a fitting's pattern. Particles are too small to show one.
    pub fn may_carry_pattern(&self) -> bool {
        self.blending != Blending::Multiply && !matches!(self.content, Content::Particles(_))
    }

    /// Takes in the batch that follows it, if one draw call can do both.
    ///
    /// One that blends draws opaque instances rightly too, so no mix of the two kinds makes more than two
    /// batches in a row. In the same way, one that is not solid takes in a few quads that are.
    pub(super) fn absorb(&mut self, next: &Self) -> bool {
        let blends_alike = self.blending == next.blending
            || (self.blending, next.blending) == (Blending::Alpha, Blending::Opaque);
        let next_is_short = matches!(&next.content, Content::Quads(range) if range.len() < LEAST_SOLID_QUADS);
        let covers_alike = self.is_solid == next.is_solid || (next.is_solid && next_is_short);
        if !blends_alike || !covers_alike || self.has_effects != next.has_effects || self.state != next.state
        {
            return false;
        }
        match (&mut self.content, &next.content) {
            (Content::Quads(range), Content::Quads(more))
            | (Content::Shapes(range), Content::Shapes(more))
            | (Content::Text(range), Content::Text(more))
                if range.end == more.start =>
            {
                range.end = more.end;
                self.has_fills |= next.has_fills;
                true
            }
            _ => false,
        }
    }
}
