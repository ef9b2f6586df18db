//! One frame's drawing, collected in any order and handed over back to front.

use std::fmt::Display;
use std::ops::Range;

use glam::{UVec2, Vec2};

use super::atlas::Atlas;
use super::frame::{Batch, Frame, FramePart};
use super::layout::Layout;
use super::particles::{ParticlePool, ParticleView};
use super::sprite::{Fill, PaletteRow, Quad, Sprite};
use super::text::{Glyph, TextRuns};
use crate::base::{Palette, Rgb};

/// Consecutive drawing of one type on one layer. Sorting these, not sprites, keeps a plane of tiles one item.
struct Run {
    layer: i32,
    /// Counts up in the order of drawing.
    sequence: u32,
    content: RunContent,
}

enum RunContent {
    Quads {
        range: Range<u32>,
        blends: bool,
    },
    /// The number of one of the [`TextRuns`].
    Text(u32),
    Particles(ParticleView),
}

/// The row [`PaletteRow::UI`], which is filled with colours as a frame asks for them.
#[derive(Default)]
struct UiPalette {
    palette: Palette,
    /// Colours take the indices from 1 to this. The software renderer keeps index 0 for the background.
    last_used: u8,
}

impl UiPalette {
    /// Once the row is full, further colours share its last one.
    fn index_of(&mut self, color: Rgb) -> u8 {
        if let Some(index) = (1..=self.last_used).find(|&index| self.palette[index] == color) {
            return index;
        }
        if self.last_used < u8::MAX {
            self.last_used += 1;
            self.palette[self.last_used] = color;
        }
        self.last_used
    }
}

/// Collects a frame. Reuse one list: it keeps its memory, and so allocates nothing in a steady frame.
pub struct DrawList {
    layout: Layout,
    background: Rgb,
    palettes: Vec<Palette>,
    ui_palette: UiPalette,

    quads: Vec<Quad>,
    /// Where quads are gathered to be put in another order.
    spare_quads: Vec<Quad>,
    text: TextRuns,
    runs: Vec<Run>,
    next_sequence: u32,

    layer: i32,
    /// The first of the quads that are in no run yet, and whether any of those blends.
    open_run_start: u32,
    open_run_blends: bool,

    /// These two are made when the frame is finished.
    glyphs: Vec<Glyph>,
    batches: Vec<Batch>,
}

impl Default for DrawList {
    fn default() -> Self {
        Self {
            layout: Layout::unscaled(UVec2::ONE),
            background: Rgb::BLACK,
            palettes: vec![Palette::default()],
            ui_palette: UiPalette::default(),
            quads: Vec::new(),
            spare_quads: Vec::new(),
            text: TextRuns::default(),
            runs: Vec::new(),
            next_sequence: 0,
            layer: 0,
            open_run_start: 0,
            open_run_blends: false,
            glyphs: Vec::new(),
            batches: Vec::new(),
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
        self.layout = layout;
        self.background = Rgb::BLACK;
        self.palettes.truncate(1);
        self.palettes[0].clone_from(palette);
        self.ui_palette.last_used = 0;

        self.quads.clear();
        self.text.clear();
        self.runs.clear();
        self.next_sequence = 0;

        self.layer = 0;
        self.open_run_start = 0;
        self.open_run_blends = false;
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
            self.close_quad_run();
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
        let start = self.quads.len();
        let zoom = self.layout.zoom();
        let mut any_blends = false;
        let mut any_has_two_parts = false;
        // One `extend` with nothing but locals in it is what keeps a crowd quick.
        self.quads.extend(sprites.into_iter().map(|sprite| {
            any_blends |= sprite.blends();
            any_has_two_parts |= sprite.has_two_parts();
            sprite.to_quad(zoom)
        }));
        self.open_run_blends |= any_blends;
        if any_has_two_parts {
            self.split_quads_from(start);
        }
    }

    /// Draws a box.
    pub fn fill(&mut self, fill: Fill) {
        self.open_run_blends |= fill.blends();
        self.quads.push(fill.to_quad(self.layout.zoom()));
    }

    /// Draws a box in an exact colour, whatever the game's palette.
    pub(crate) fn fill_rgb(&mut self, corner: Vec2, size: Vec2, color: Rgb, opacity: u8) {
        let index = self.ui_palette.index_of(color);
        self.fill(Fill::new(corner, size, index).palette(PaletteRow::UI).opacity(opacity));
    }

    /// Draws one line of text in the engine's font. Its glyphs are looked up when the frame is finished.
    pub(crate) fn text(&mut self, text: impl Display, corner: Vec2, color: Rgb) {
        self.close_quad_run();
        let number = self.text.push(text, corner, self.ui_palette.index_of(color));
        self.push_run(RunContent::Text(number));
    }

    /// Draws the pool's particles here; a second call moves them. `camera` is the view's top left
    /// corner in the emitters' coordinates, and `blend` the fraction of a tick to move them on by.
    pub fn particles(&mut self, camera: Vec2, blend: f32) {
        self.close_quad_run();
        self.runs.retain(|run| !matches!(run.content, RunContent::Particles(_)));
        self.push_run(RunContent::Particles(ParticleView::new(camera, blend)));
    }

    /// Puts the frame in order.
    pub fn finish<'a>(&'a mut self, atlas: &'a Atlas, pool: &'a ParticlePool) -> Frame<'a> {
        Frame {
            layout: self.layout,
            background: self.background,
            atlas,
            pool,
            world: self.finish_part(pool),
            menus: None,
        }
    }

    pub(super) fn finish_part(&mut self, pool: &ParticlePool) -> FramePart<'_> {
        self.close_quad_run();
        // The sequence makes this stable, without the buffer that a stable sort allocates.
        self.runs.sort_unstable_by_key(|run| (run.layer, run.sequence));
        self.put_quads_in_order_of_runs();
        self.make_batches(pool);
        FramePart {
            batches: &self.batches,
            quads: &self.quads,
            glyphs: &self.glyphs,
            palettes: &self.palettes,
            ui_palette: &self.ui_palette.palette,
            zoom: self.layout.zoom(),
            shift: 0,
        }
    }

    #[cold]
    fn split_quads_from(&mut self, start: usize) {
        self.spare_quads.clear();
        self.spare_quads.extend(self.quads.drain(start..));
        self.quads.extend(self.spare_quads.iter().flat_map(|quad| quad.split()));
    }

    fn close_quad_run(&mut self) {
        let range = self.open_run_start..self.quads.len() as u32;
        if !range.is_empty() {
            self.open_run_start = range.end;
            let blends = std::mem::take(&mut self.open_run_blends);
            self.push_run(RunContent::Quads { range, blends });
        }
    }

    fn push_run(&mut self, content: RunContent) {
        self.runs.push(Run { layer: self.layer, sequence: self.next_sequence, content });
        self.next_sequence += 1;
    }

    fn put_quads_in_order_of_runs(&mut self) {
        let starts = self.runs.iter().filter_map(|run| match &run.content {
            RunContent::Quads { range, .. } => Some(range.start),
            _ => None,
        });
        if starts.is_sorted() {
            return;
        }

        self.spare_quads.clear();
        for run in &mut self.runs {
            if let RunContent::Quads { range, .. } = &mut run.content {
                let start = self.spare_quads.len() as u32;
                self.spare_quads.extend_from_slice(&self.quads[range.start as usize..range.end as usize]);
                *range = start..self.spare_quads.len() as u32;
            }
        }
        std::mem::swap(&mut self.quads, &mut self.spare_quads);
    }

    fn make_batches(&mut self, pool: &ParticlePool) {
        self.batches.clear();
        self.glyphs.clear();
        for run in &self.runs {
            match run.content {
                RunContent::Quads { ref range, blends } => {
                    push_quads(&mut self.batches, range.start as usize..range.end as usize, blends);
                }
                RunContent::Text(number) => {
                    let start = self.glyphs.len();
                    self.text.resolve(number, self.layout.zoom(), &mut self.glyphs);
                    push_glyphs(&mut self.batches, start..self.glyphs.len());
                }
                RunContent::Particles(_) if pool.is_empty() => {}
                RunContent::Particles(view) => self.batches.push(Batch::Particles(view)),
            }
        }
    }
}

/// A batch that blends draws opaque quads rightly too, so it takes in all that follow it. No mix of the
/// two kinds then makes more than two batches in a row.
fn push_quads(batches: &mut Vec<Batch>, new: Range<usize>, new_blends: bool) {
    match batches.last_mut() {
        Some(Batch::Quads { range, blends }) if *blends || !new_blends => range.end = new.end,
        _ => batches.push(Batch::Quads { range: new, blends: new_blends }),
    }
}

fn push_glyphs(batches: &mut Vec<Batch>, new: Range<usize>) {
    match batches.last_mut() {
        _ if new.is_empty() => {}
        Some(Batch::Text(range)) => range.end = new.end,
        _ => batches.push(Batch::Text(new)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::Emitter;

    fn dot(index: u8) -> Fill {
        Fill::new(Vec2::ZERO, Vec2::ONE, index)
    }

    fn opaque(range: Range<usize>) -> Batch {
        Batch::Quads { range, blends: false }
    }

    fn blended(range: Range<usize>) -> Batch {
        Batch::Quads { range, blends: true }
    }

    fn pool_with_particles() -> ParticlePool {
        let mut pool = ParticlePool::default();
        pool.emit(&Emitter::default());
        pool
    }

    #[test]
    fn layers_are_sorted_and_keep_their_own_order() {
        let mut list = DrawList::default();
        for (index, layer) in (0..).zip([5, -1, 5, 0, -1]) {
            list.set_layer(layer);
            list.fill(dot(index));
        }
        let part = list.finish_part(&ParticlePool::default());
        assert_eq!(Vec::from_iter(part.quads.iter().map(|quad| quad.detail)), [1, 4, 3, 0, 2]);
        assert_eq!(part.batches, [opaque(0..5)]);
    }

    #[test]
    fn no_mix_of_blending_makes_more_than_five_batches() {
        let mut list = DrawList::default();
        for layer in 0..100 {
            list.set_layer(layer);
            if layer == 50 {
                list.particles(Vec2::ZERO, 0.0);
            }
            list.fill(dot(0).opacity(if layer % 2 == 0 { 255 } else { 254 }));
        }
        let particles = Batch::Particles(ParticleView::default());
        let expected = [opaque(0..1), blended(1..50), particles, opaque(50..51), blended(51..100)];
        assert_eq!(list.finish_part(&pool_with_particles()).batches, expected);
    }

    #[test]
    fn a_second_call_moves_the_particles() {
        let mut list = DrawList::default();
        list.particles(Vec2::ZERO, 0.0);
        list.fill(dot(0));
        list.particles(Vec2::ONE, 0.5);
        let expected = [opaque(0..1), Batch::Particles(ParticleView::new(Vec2::ONE, 0.5))];
        assert_eq!(list.finish_part(&pool_with_particles()).batches, expected);
    }

    #[test]
    fn text_is_layered_with_the_rest_and_takes_none_of_the_palettes() {
        let mut list = DrawList::default();
        list.set_layer(1);
        list.text("金a", Vec2::ZERO, Rgb::WHITE);
        list.text(7, Vec2::ZERO, Rgb::BLACK);
        list.fill(dot(0));
        list.set_layer(0);
        list.fill(dot(1));
        list.text("", Vec2::ZERO, Rgb::WHITE);
        list.fill(dot(2));

        let part = list.finish_part(&ParticlePool::default());
        assert_eq!(part.batches, [opaque(0..2), Batch::Text(0..3), opaque(2..3)]);
        assert_eq!(Vec::from_iter(part.glyphs.iter().map(|glyph| glyph.position[0])), [0, 16, 0]);
        assert_eq!(part.palettes.len(), 1);
    }
}
