//! One frame's drawing, collected in any order and handed over back to front.

use std::ops::Range;

use glam::{IVec2, UVec2, Vec2};

use super::{Atlas, Fill, Layout, PaletteRow, ParticlePool, ParticleView, Quad, Sprite};
use crate::base::{Palette, Rgb};

/// What one draw call covers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Batch {
    Quads { range: Range<u32>, blends: bool },
    Particles,
}

/// Consecutive drawing on one layer. Sorting these, not sprites, keeps a plane of tiles one item.
struct Run {
    layer: i32,
    sequence: usize,
    batch: Batch,
}

/// Collects a frame. Reuse one list: it keeps its memory, and so allocates nothing in a steady frame.
pub struct DrawList {
    layout: Layout,
    background: Rgb,
    palettes: Vec<Palette>,
    quads: Vec<Quad>,
    /// Where quads are gathered to be put in another order.
    sorted: Vec<Quad>,
    runs: Vec<Run>,
    batches: Vec<Batch>,
    layer: i32,
    run_start: u32,
    run_blends: bool,
    particles: Option<(i32, usize, Vec2, f32)>,
}

/// A finished frame, ready for a [`Renderer`](super::Renderer).
pub struct Frame<'a> {
    pub(crate) layout: Layout,
    pub(crate) background: Rgb,
    pub(crate) palettes: &'a [Palette],
    pub(crate) quads: &'a [Quad],
    pub(crate) batches: &'a [Batch],
    pub(crate) atlas: &'a Atlas,
    pub(crate) pool: &'a ParticlePool,
    pub(crate) particle_view: ParticleView,
}

impl Default for DrawList {
    fn default() -> Self {
        Self {
            layout: Layout::unscaled(UVec2::ONE),
            background: Rgb::BLACK,
            palettes: vec![Palette::default()],
            quads: Vec::new(),
            sorted: Vec::new(),
            runs: Vec::new(),
            batches: Vec::new(),
            layer: 0,
            run_start: 0,
            run_blends: false,
            particles: None,
        }
    }
}

impl DrawList {
    /// The most sprites and fills that renderers accept in a frame. They fit one buffer on any device.
    pub const MAX_SPRITES: usize = 16_000_000;
    /// The most palettes in a frame.
    pub const MAX_PALETTES: usize = 255;

    /// Starts a frame on layer 0, black, with `palette` as its default row.
    pub fn begin(&mut self, layout: Layout, palette: &Palette) {
        self.palettes.truncate(1);
        self.palettes[0].clone_from(palette);
        self.quads.clear();
        self.runs.clear();
        (self.layout, self.background, self.particles) = (layout, Rgb::BLACK, None);
        (self.layer, self.run_start, self.run_blends) = (0, 0, false);
    }

    /// The sizes that this frame is drawn at.
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// The default row. Derive flashes and fades from it, and they follow a player's own palette.
    pub fn palette(&self) -> &Palette {
        &self.palettes[0]
    }

    /// The default row, for cycling its colours.
    pub fn palette_mut(&mut self) -> &mut Palette {
        &mut self.palettes[0]
    }

    /// Adds a row for this frame. Rows are numbered in order, and only those that differ from the
    /// last frame's are uploaded. Past [`Self::MAX_PALETTES`] the default row is returned.
    pub fn add_palette(&mut self, palette: &Palette) -> PaletteRow {
        if self.palettes.len() == Self::MAX_PALETTES {
            return PaletteRow::default();
        }
        self.palettes.push(palette.clone());
        PaletteRow(self.palettes.len() as u8 - 1)
    }

    /// The colour behind everything, and of any border.
    pub fn set_background(&mut self, color: Rgb) {
        self.background = color;
    }

    /// Puts what follows on a layer. Higher layers cover lower ones; within one, later covers earlier.
    pub fn set_layer(&mut self, layer: i32) {
        if layer != self.layer {
            self.close_run();
            self.layer = layer;
        }
    }

    /// Draws an image.
    #[inline]
    pub fn sprite(&mut self, sprite: Sprite) {
        self.sprites([sprite]);
    }

    /// Draws images in order.
    #[inline]
    pub fn sprites(&mut self, sprites: impl IntoIterator<Item = Sprite>) {
        // One `extend` with nothing but locals in it is what keeps a crowd quick.
        let (start, zoom) = (self.quads.len(), self.layout.zoom());
        let (mut blends, mut has_pairs) = (false, false);
        self.quads.extend(sprites.into_iter().map(|sprite| {
            let quad = sprite.to_quad(zoom);
            blends |= quad.blends();
            has_pairs |= quad.is_pair();
            quad
        }));
        self.run_blends |= blends;
        if has_pairs {
            self.part_pairs(start);
        }
    }

    /// Draws a box.
    pub fn fill(&mut self, fill: Fill) {
        let quad = fill.to_quad(self.layout.zoom());
        self.run_blends |= quad.blends();
        self.quads.push(quad);
    }

    /// Draws the pool's particles here; a second call moves them. `camera` is the view's top left
    /// corner in the emitters' coordinates, and `blend` the fraction of a tick to move them on by.
    pub fn particles(&mut self, camera: Vec2, blend: f32) {
        self.close_run();
        self.particles = Some((self.layer, self.runs.len(), camera, blend));
    }

    /// Puts the frame in order.
    pub fn finish<'a>(&'a mut self, atlas: &'a Atlas, pool: &'a ParticlePool) -> Frame<'a> {
        self.close_run();
        let mut particle_view = ParticleView::new(pool, IVec2::ZERO, 0, self.layout.zoom());
        if let Some((layer, before, camera, blend)) = self.particles.take().filter(|_| !pool.is_empty()) {
            particle_view.camera = (camera * 256.0).round().as_ivec2();
            particle_view.fraction = (blend.clamp(0.0, 1.0) * 256.0) as i32;
            self.runs.push(Run { layer, sequence: 2 * before, batch: Batch::Particles });
        }
        self.sort_runs();
        self.merge_runs();
        Frame {
            layout: self.layout,
            background: self.background,
            palettes: &self.palettes,
            quads: &self.quads,
            batches: &self.batches,
            atlas,
            pool,
            particle_view,
        }
    }

    #[cold]
    fn part_pairs(&mut self, start: usize) {
        self.sorted.clear();
        self.sorted.extend(self.quads.drain(start..));
        self.quads.extend(self.sorted.iter().flat_map(Quad::parts));
    }

    fn close_run(&mut self) {
        let range = self.run_start..self.quads.len() as u32;
        self.run_start = range.end;
        if !range.is_empty() {
            let batch = Batch::Quads { range, blends: std::mem::take(&mut self.run_blends) };
            // Odd numbers leave room for the particles between any two runs.
            self.runs.push(Run { layer: self.layer, sequence: 2 * self.runs.len() + 1, batch });
        }
    }

    fn sort_runs(&mut self) {
        // The sequence makes this stable, without the buffer that a stable sort allocates.
        self.runs.sort_unstable_by_key(|run| (run.layer, run.sequence));
        let quad_runs = self.runs.iter().filter(|run| run.batch != Batch::Particles);
        if quad_runs.is_sorted_by_key(|run| run.sequence) {
            return;
        }
        self.sorted.clear();
        for run in &mut self.runs {
            if let Batch::Quads { range, .. } = &mut run.batch {
                let start = self.sorted.len() as u32;
                self.sorted.extend_from_slice(&self.quads[range.start as usize..range.end as usize]);
                *range = start..self.sorted.len() as u32;
            }
        }
        std::mem::swap(&mut self.quads, &mut self.sorted);
    }

    /// Blending, once on, stays on until the particles: it draws solid sprites rightly too, and so no
    /// mix of the two makes more than five batches.
    fn merge_runs(&mut self) {
        self.batches.clear();
        for run in &self.runs {
            match (self.batches.last_mut(), &run.batch) {
                (Some(Batch::Quads { range, blends }), Batch::Quads { range: next, blends: next_blends })
                    if *blends || !next_blends =>
                {
                    range.end = next.end;
                }
                _ => self.batches.push(run.batch.clone()),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::Emitter;
    use super::*;

    fn dot(index: u8) -> Fill {
        Fill::new(Vec2::ZERO, Vec2::ONE, index)
    }

    #[test]
    fn layers_are_sorted_and_keep_their_own_order() {
        let mut list = DrawList::default();
        for (index, layer) in (0..).zip([5, -1, 5, 0, -1]) {
            list.set_layer(layer);
            list.fill(dot(index));
        }
        let (atlas, pool) = (Atlas::default(), ParticlePool::default());
        let frame = list.finish(&atlas, &pool);
        assert_eq!(Vec::from_iter(frame.quads.iter().map(|quad| quad.detail)), [1, 4, 3, 0, 2]);
        assert_eq!(frame.batches, [Batch::Quads { range: 0..5, blends: false }]);
    }

    #[test]
    fn no_mix_of_blending_makes_more_than_five_batches() {
        let (atlas, mut pool, mut list) = (Atlas::default(), ParticlePool::default(), DrawList::default());
        pool.emit(&Emitter::default());
        for layer in 0..100 {
            list.set_layer(layer);
            if layer == 50 {
                list.particles(Vec2::ZERO, 0.0);
            }
            list.fill(dot(0).opacity(255 - layer as u8 % 2));
        }
        let quads = |range, blends| Batch::Quads { range, blends };
        let expected = [
            quads(0..1, false),
            quads(1..50, true),
            Batch::Particles,
            quads(50..51, false),
            quads(51..100, true),
        ];
        assert_eq!(list.finish(&atlas, &pool).batches, expected);
    }
}
