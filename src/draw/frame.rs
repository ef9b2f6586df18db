//! A finished frame: what a renderer is handed.

use std::ops::Range;

use super::atlas::Atlas;
use super::layout::Layout;
use super::particles::{ParticlePool, ParticleView};
use super::sprite::Quad;
use super::text::Glyph;
use crate::base::{Palette, Rgb};

/// A finished frame, ready for a [`Renderer`](super::Renderer).
pub struct Frame<'a> {
    pub(crate) layout: Layout,
    pub(crate) background: Rgb,
    pub(crate) atlas: &'a Atlas,
    pub(crate) pool: &'a ParticlePool,
    pub(crate) world: FramePart<'a>,
    /// The engine's menus, which are drawn over the world.
    pub(crate) menus: Option<FramePart<'a>>,
}

impl<'a> Frame<'a> {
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
    pub quads: &'a [Quad],
    pub glyphs: &'a [Glyph],
    /// By row.
    pub palettes: &'a [Palette],
    /// The row [`PaletteRow::UI`](super::PaletteRow::UI).
    pub ui_palette: &'a Palette,
    /// Scene pixels along one of this part's pixels.
    pub zoom: u32,
    /// How far all of it is moved to the right, in scene pixels.
    pub shift: i32,
}

impl FramePart<'_> {
    /// A part has one batch of particles at most.
    pub fn particle_view(&self) -> Option<ParticleView> {
        self.batches.iter().find_map(|batch| match batch {
            Batch::Particles(view) => Some(*view),
            _ => None,
        })
    }
}

/// Instances of one type that follow each other: one draw call.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Batch {
    /// Sprites and fills, as a range of [`FramePart::quads`]. Unless it `blends`, all of them are opaque.
    Quads { range: Range<usize>, blends: bool },
    /// A range of [`FramePart::glyphs`].
    Text(Range<usize>),
    /// All of the pool's particles.
    Particles(ParticleView),
}
