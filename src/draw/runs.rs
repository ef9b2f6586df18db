//! Keeps instances in the order that they were drawn, and sorts them by layer into batches.

use std::ops::{Range, RangeInclusive};

use super::atlas::ImageId;
use super::batch::{Batch, BatchState, Content};
use super::emitter::ParticleGroup;
use super::grid::PixelGrid;
use super::limits::Limits;
use super::particles::{ParticlePool, ParticleView};
use super::shape::Shape;
use super::sprite::{Quad, Sprite};
use super::style::Style;
use super::text::{Glyph, TextRuns};

/// Each has a uniform of its own, and they all fit one buffer on any device.
pub(super) const MAX_BATCHES: usize = 500_000;

/// Consecutive drawing of one type on one layer. Sorting these, not sprites, keeps a plane of tiles one item.
struct Run {
    layer: i32,
    /// Counts up in the order of drawing.
    sequence: usize,
    content: RunContent,
    /// That of all its instances, [joined](Style::joined).
    style: Style,
    state: BatchState,
}

pub(super) enum RunContent {
    Ready(Content),
    /// The number of one of the [`TextRuns`].
    Text(u32, PixelGrid),
    /// The pool says which batches these are. They are seen by the grid's camera.
    Particles(ParticleGroup, ParticleView, PixelGrid),
    /// What is behind this run on these layers, once more.
    Redraw(RangeInclusive<i32>),
}

/// The instances of one type.
pub(super) struct Instances<T> {
    pub all: Vec<T>,
    /// Where they are gathered to be put in another order.
    spare: Vec<T>,
}

impl<T> Default for Instances<T> {
    fn default() -> Self {
        Self { all: Vec::new(), spare: Vec::new() }
    }
}

impl<T: Copy> Instances<T> {
    /// Puts them in the order of the runs, and corrects the ranges that `range_of` finds in those.
    fn follow(&mut self, runs: &mut [Run], range_of: fn(&mut RunContent) -> Option<&mut Range<usize>>) {
        if runs.iter_mut().filter_map(|run| Some(range_of(&mut run.content)?.start)).is_sorted() {
            return;
        }
        self.spare.clear();
        for range in runs.iter_mut().filter_map(|run| range_of(&mut run.content)) {
            let start = self.spare.len();
            self.spare.extend_from_slice(&self.all[range.clone()]);
            *range = start..self.spare.len();
        }
        std::mem::swap(&mut self.all, &mut self.spare);
    }
}

pub(super) struct Runs {
    pub quads: Instances<Quad>,
    pub shapes: Instances<Shape>,
    pub text: TextRuns,
    runs: Vec<Run>,
    layer: i32,
    state: BatchState,
    /// The first of the quads that are in no run yet, and the joined style of those.
    open_start: usize,
    open_style: Style,

    /// These two are made by [`Self::finish`].
    pub glyphs: Vec<Glyph>,
    pub batches: Vec<Batch>,
}

impl Default for Runs {
    fn default() -> Self {
        Self {
            quads: Instances::default(),
            shapes: Instances::default(),
            text: TextRuns::default(),
            runs: Vec::new(),
            layer: 0,
            state: BatchState::default(),
            open_start: 0,
            open_style: Style::PLAIN,
            glyphs: Vec::new(),
            batches: Vec::new(),
        }
    }
}

impl Runs {
    pub fn clear(&mut self) {
        self.quads.all.clear();
        self.shapes.all.clear();
        self.text.clear();
        self.runs.clear();
        self.layer = 0;
        self.state = BatchState::default();
        self.open_start = 0;
        self.open_style = Style::PLAIN;
    }

    pub fn set_layer(&mut self, layer: i32) {
        if layer != self.layer {
            self.close_quad_run();
            self.layer = layer;
        }
    }

    pub fn state(&self) -> BatchState {
        self.state
    }

    pub fn set_state(&mut self, state: BatchState) {
        if state != self.state {
            self.close_quad_run();
            self.state = state;
        }
    }

    #[inline]
    pub fn add_sprites(&mut self, sprites: impl IntoIterator<Item = Sprite>, grid: PixelGrid) {
        let start = self.quads.all.len();
        let mut style = self.open_style;
        let mut image_bits = 0;
        // One `extend` with nothing but locals in it is what keeps a crowd quick.
        self.quads.all.extend(sprites.into_iter().map(|sprite| {
            style = style.joined(sprite.style);
            image_bits |= sprite.image.0;
            sprite.to_quad(grid)
        }));
        if image_bits & ImageId::TWO_PARTS != 0 || style.has(Style::MULTIPLY) {
            self.add_one_by_one_from(start);
        } else {
            self.open_style = style;
        }
    }

    /// An image with two parts needs two quads, and what multiplies needs runs of its own.
    #[cold]
    fn add_one_by_one_from(&mut self, start: usize) {
        let mut quads = std::mem::take(&mut self.quads.spare);
        quads.clear();
        quads.extend(self.quads.all.drain(start..));
        for quad in &quads {
            for source in ImageId(quad.source).parts() {
                self.add_quad(Quad { source, ..*quad });
            }
        }
        self.quads.spare = quads;
    }

    pub fn add_quad(&mut self, quad: Quad) {
        if quad.style.has(Style::MULTIPLY) != self.open_style.has(Style::MULTIPLY) {
            self.close_quad_run();
        }
        self.open_style = self.open_style.joined(quad.style);
        self.quads.all.push(quad);
    }

    pub fn add_shape(&mut self, shape: Shape) {
        if !shape.can_be_drawn() {
            return;
        }
        self.close_quad_run();
        let number = self.shapes.all.len();
        self.shapes.all.push(shape);
        match self.runs.last_mut() {
            Some(Run { content: RunContent::Ready(Content::Shapes(range)), layer, style, state, .. })
                if (*layer, *state, range.end) == (self.layer, self.state, number)
                    && style.has(Style::MULTIPLY) == shape.style.has(Style::MULTIPLY) =>
            {
                range.end += 1;
                *style = style.joined(shape.style);
            }
            _ => self.push(RunContent::Ready(Content::Shapes(number..number + 1)), shape.style),
        }
    }

    /// Adds a run that no later call will extend.
    pub fn add(&mut self, content: RunContent, style: Style) {
        self.close_quad_run();
        self.push(content, style);
    }

    fn close_quad_run(&mut self) {
        let range = self.open_start..self.quads.all.len();
        if !range.is_empty() {
            self.open_start = range.end;
            let style = std::mem::replace(&mut self.open_style, Style::PLAIN);
            self.push(RunContent::Ready(Content::Quads(range)), style);
        }
    }

    fn push(&mut self, content: RunContent, style: Style) {
        self.runs.push(Run {
            layer: self.layer,
            sequence: self.runs.len(),
            content,
            style,
            state: self.state,
        });
    }

    /// Makes the batches, back to front. Unless the frame `has_light`, none of them is lit.
    pub fn finish(&mut self, has_light: bool, pool: &ParticlePool, limits: &mut Limits) {
        self.close_quad_run();
        // The sequence makes this stable, without the buffer that a stable sort allocates.
        self.runs.sort_unstable_by_key(|run| (run.layer, run.sequence));
        self.quads.follow(&mut self.runs, |content| match content {
            RunContent::Ready(Content::Quads(range)) => Some(range),
            _ => None,
        });
        self.shapes.follow(&mut self.runs, |content| match content {
            RunContent::Ready(Content::Shapes(range)) => Some(range),
            _ => None,
        });

        self.batches.clear();
        self.glyphs.clear();
        let mut push = |content: Content, style: Style, state: BatchState| {
            let batch = Batch::new(content, style, BatchState { is_lit: state.is_lit && has_light, ..state });
            let is_new = !state.clip.is_empty()
                && !matches!(&batch.content, Content::Text(glyphs) if glyphs.is_empty())
                && !self.batches.last_mut().is_some_and(|last| last.absorb(&batch));
            if is_new && limits.allow("the number of batches", self.batches.len() as u64 + 1, MAX_BATCHES) {
                self.batches.push(batch);
            }
        };
        for (number, run) in self.runs.iter().enumerate() {
            match &run.content {
                RunContent::Ready(content) => push(content.clone(), run.style, run.state),
                RunContent::Text(text, grid) => {
                    let start = self.glyphs.len();
                    self.text.resolve(*text, *grid, &mut self.glyphs);
                    let state = BatchState { raster: None, is_lit: false, ..run.state };
                    push(Content::Text(start..self.glyphs.len()), run.style, state);
                }
                RunContent::Particles(group, view, grid) => {
                    let state = BatchState { raster: None, camera: grid.camera, ..run.state };
                    for batch in pool.batches(*group, *view) {
                        push(Content::Particles(batch), run.style, state);
                    }
                }
                RunContent::Redraw(layers) => {
                    for behind in self.runs[..number].iter().filter(|behind| layers.contains(&behind.layer)) {
                        if let Some((content, state)) = behind.redrawn_by(run) {
                            push(content, behind.style, state);
                        }
                    }
                }
            }
        }
    }
}

impl Run {
    /// Only what a raster can move is drawn again.
    fn redrawn_by(&self, redraw: &Self) -> Option<(Content, BatchState)> {
        let RunContent::Ready(content @ (Content::Quads(_) | Content::Shapes(_) | Content::Tiles(_))) =
            &self.content
        else {
            return None;
        };
        Some((content.clone(), self.state.redrawn_with(redraw.state)))
    }
}
