//! Keeps instances in the order that they were drawn, and sorts them by layer into batches.

use std::ops::{Range, RangeInclusive};

use super::atlas::ImageId;
use super::batch::{Batch, BatchState, Content, LEAST_SOLID_QUADS};
use super::crowd::{Built, Crowd};
use super::emitter::ParticleGroup;
use super::grid::PixelGrid;
use super::instances::Instances;
use super::limits::Limits;
use super::needs::Needs;
use super::particles::{ParticlePool, ParticleView};
use super::shape::Shape;
use super::sprite::{Quad, Sprite, Transform};
use super::staging::{StagedCrowd, Staging};
use super::style::Style;
use super::text::{self, TextRuns, TextTile};
use super::tile_map::TileCell;

/// Each has a uniform of its own, and they all fit one buffer on any device.
pub(super) const MAX_BATCHES: usize = 500_000;
/// Solid sprites are set apart only while a frame has fewer runs, or a mixed crowd could make thousands.
const MOST_RUNS_FOR_SOLIDS: usize = 256;

/// All layers of the HUD are above all of the game's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct LayerKey {
    pub is_hud: bool,
    pub number: i32,
}

/// Consecutive drawing of one type on one layer. Sorting these, not sprites, keeps a plane of tiles one item.
#[derive(Clone)]
struct Run {
    layer: LayerKey,
    content: RunContent,
    needs: Needs,
    state: BatchState,
}

#[derive(Clone)]
pub(super) enum RunContent {
    Ready(Content),
    /// The number of one of the [`TextRuns`].
    Text(u32),
    /// The pool says which batches these are. They are seen by the grid's camera.
    Particles(ParticleGroup, ParticleView, PixelGrid),
    /// What is behind this run on these layers, once more.
    Redraw(RangeInclusive<LayerKey>),
}

pub(super) struct Runs {
    pub quads: Instances<Quad>,
    pub shapes: Instances<Shape>,
    pub text: TextRuns,
    pub staging: Option<Staging>,
    runs: Vec<Run>,
    /// For sorting those: the layer and the place of each, and where they are gathered.
    sort_keys: Vec<(LayerKey, u32)>,
    sorted_runs: Vec<Run>,
    layer: LayerKey,
    state: BatchState,
    /// The first of the quads that are in no run yet, and what those need.
    open_start: usize,
    open_needs: Needs,
    /// The same for the solid ones that those end with.
    solids_start: usize,
    solids_needs: Needs,

    /// These two are made by [`Self::finish`].
    pub text_tiles: Vec<TextTile>,
    pub batches: Vec<Batch>,
}

impl Default for Runs {
    fn default() -> Self {
        Self {
            quads: Instances::default(),
            shapes: Instances::default(),
            text: TextRuns::default(),
            staging: None,
            runs: Vec::new(),
            sort_keys: Vec::new(),
            sorted_runs: Vec::new(),
            layer: LayerKey::default(),
            state: BatchState::default(),
            open_start: 0,
            open_needs: Needs::NONE,
            solids_start: 0,
            solids_needs: Needs::NONE,
            text_tiles: Vec::new(),
            batches: Vec::new(),
        }
    }
}

impl Runs {
    pub fn clear(&mut self) {
        self.quads.clear();
        self.shapes.clear();
        self.text.clear();
        self.runs.clear();
        self.layer = LayerKey::default();
        self.state = BatchState::default();
        self.open_run_at(0);
    }

    pub fn layer(&self) -> LayerKey {
        self.layer
    }

    pub fn set_layer(&mut self, layer: LayerKey) {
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
        let mut needs = Needs::NONE;
        // One `extend` with nothing but locals in it is what keeps this quick.
        self.quads.all.extend(sprites.into_iter().map(|sprite| {
            needs = needs.joined(sprite.needs());
            sprite.to_quad(grid)
        }));
        if needs.joined(self.open_needs).must_go_one_by_one() {
            self.add_one_by_one_from(start);
        } else {
            self.extend_open_run(start, needs);
        }
    }

    /// Puts the last quads in the open run. A stretch of solid ones gets a run to itself.
    #[inline]
    fn extend_open_run(&mut self, start: usize, needs: Needs) {
        let end = self.quads.all.len();
        let may_split = self.runs.len() < MOST_RUNS_FOR_SOLIDS;
        if needs.has_holes() {
            if may_split && !self.open_needs.has_holes() && start - self.open_start >= LEAST_SOLID_QUADS {
                self.close_quad_run_at(start);
            }
            self.solids_start = end;
            self.solids_needs = Needs::NONE;
        } else {
            let solids_needs = self.solids_needs.joined(needs);
            if may_split && self.open_needs.has_holes() && end - self.solids_start >= LEAST_SOLID_QUADS {
                self.close_quad_run_at(self.solids_start);
                self.open_needs = solids_needs;
            }
            self.solids_needs = solids_needs;
        }
        self.open_needs = self.open_needs.joined(needs);
    }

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
        if quad.style.has(Style::MULTIPLY) != self.open_needs.has(Style::MULTIPLY) {
            self.close_quad_run();
        }
        self.quads.all.push(quad);
        self.extend_open_run(self.quads.all.len() - 1, quad.needs());
    }

    pub fn add_transformed(&mut self, sprite: Sprite, transform: Transform, grid: PixelGrid) {
        let shape = sprite.to_shape(transform, grid);
        for region in sprite.image.parts() {
            self.add_shape(Shape { region, ..shape });
        }
    }

    pub fn add_shape(&mut self, shape: Shape) {
        if shape.can_be_drawn() {
            self.shapes.all.push(shape);
            self.add_shapes_from(self.shapes.all.len() - 1, Needs::with_holes(shape.style));
        }
    }

    /// Puts the last shapes in a run.
    fn add_shapes_from(&mut self, start: usize, more_needs: Needs) {
        self.close_quad_run();
        let end = self.shapes.all.len();
        match self.runs.last_mut() {
            Some(Run { content: RunContent::Ready(Content::Shapes(range)), layer, needs, state, .. })
                if (*layer, *state, range.end) == (self.layer, self.state, start)
                    && needs.has(Style::MULTIPLY) == more_needs.has(Style::MULTIPLY) =>
            {
                range.end = end;
                *needs = needs.joined(more_needs);
            }
            _ => self.push(RunContent::Ready(Content::Shapes(start..end)), more_needs),
        }
    }

    pub fn add_crowd<I: IntoIterator<Item = Sprite>>(
        &mut self,
        crowd: Crowd<impl Fn(Range<usize>) -> I + Sync>,
    ) {
        let start = self.quads.all.len();
        match crowd.build(self.staging.as_ref(), &mut self.quads.all) {
            Some(Built::Staged(id, needs)) => {
                self.quads.staged += crowd.len;
                self.add_staged(StagedCrowd { id, len: crowd.len, are_shapes: false }, needs);
            }
            Some(Built::Listed(needs)) => {
                if self.open_needs.has(Style::MULTIPLY) {
                    self.close_quad_run_at(start);
                }
                self.extend_open_run(start, needs);
            }
            None => self.add_sprites(crowd.members(), crowd.grid),
        }
    }

    pub fn add_transformed_crowd<I: IntoIterator<Item = (Sprite, Transform)>>(
        &mut self,
        crowd: Crowd<impl Fn(Range<usize>) -> I + Sync>,
    ) {
        let start = self.shapes.all.len();
        match crowd.build(self.staging.as_ref(), &mut self.shapes.all) {
            Some(Built::Staged(id, needs)) => {
                self.shapes.staged += crowd.len;
                self.add_staged(StagedCrowd { id, len: crowd.len, are_shapes: true }, needs);
            }
            Some(Built::Listed(needs)) => self.add_shapes_from(start, needs),
            None => {
                for (sprite, transform) in crowd.members() {
                    self.add_transformed(sprite, transform, crowd.grid);
                }
            }
        }
    }

    fn add_staged(&mut self, crowd: StagedCrowd, needs: Needs) {
        self.add(RunContent::Ready(Content::Staged(crowd)), needs);
    }

    /// Adds a run that no later call will extend.
    pub fn add(&mut self, content: RunContent, needs: Needs) {
        self.close_quad_run();
        self.push(content, needs);
    }

    fn close_quad_run(&mut self) {
        self.close_quad_run_at(self.quads.all.len());
    }

    fn close_quad_run_at(&mut self, end: usize) {
        if self.open_start < end {
            self.push(RunContent::Ready(Content::Quads(self.open_start..end)), self.open_needs);
        }
        self.open_run_at(end);
    }

    fn open_run_at(&mut self, start: usize) {
        self.open_start = start;
        self.open_needs = Needs::NONE;
        self.solids_start = start;
        self.solids_needs = Needs::NONE;
    }

    fn push(&mut self, content: RunContent, needs: Needs) {
        self.runs.push(Run { layer: self.layer, content, needs, state: self.state });
    }

    /// Runs are large, so it sorts their keys and then moves each once.
    fn sort_runs(&mut self) {
        if self.runs.is_sorted_by_key(|run| run.layer) {
            return;
        }
        self.sort_keys.clear();
        self.sort_keys.reserve(self.runs.capacity());
        self.sort_keys.extend(self.runs.iter().map(|run| run.layer).zip(0..));
        // The places make this stable, without the buffer that a stable sort allocates.
        self.sort_keys.sort_unstable();

        self.sorted_runs.clear();
        self.sorted_runs.reserve_exact(self.runs.capacity());
        self.sorted_runs.extend(self.sort_keys.iter().map(|&(_, place)| self.runs[place as usize].clone()));
        std::mem::swap(&mut self.runs, &mut self.sorted_runs);
    }

    /// Makes the batches, back to front. Unless the frame `has_light`, none of them is lit.
    pub fn finish(&mut self, has_light: bool, cells: &[TileCell], pool: &ParticlePool, limits: &mut Limits) {
        self.close_quad_run();
        self.sort_runs();
        self.quads.follow(&mut self.runs, |run| match &mut run.content {
            RunContent::Ready(Content::Quads(range)) => Some(range),
            _ => None,
        });
        self.open_run_at(self.quads.all.len());
        self.shapes.follow(&mut self.runs, |run| match &mut run.content {
            RunContent::Ready(Content::Shapes(range)) => Some(range),
            _ => None,
        });

        self.batches.clear();
        self.text_tiles.clear();
        let mut push = |content: Content, needs: Needs, state: BatchState| {
            let batch = Batch::new(content, needs, BatchState { is_lit: state.is_lit && has_light, ..state });
            let is_new = !state.clip.is_empty()
                && !matches!(&batch.content, Content::Text(tiles) if tiles.is_empty())
                && !self.batches.last_mut().is_some_and(|last| last.absorb(&batch));
            if is_new && limits.allow("the number of batches", self.batches.len() as u64 + 1, MAX_BATCHES) {
                self.batches.push(batch);
            }
        };
        for (number, run) in self.runs.iter().enumerate() {
            match &run.content {
                RunContent::Ready(Content::Tiles(window)) if window.is_solid(cells) => {
                    push(Content::Tiles(*window), Needs::solid(window.style), run.state);
                }
                RunContent::Ready(content) => push(content.clone(), run.needs, run.state),
                // The frame will be refused, so more tiles would only cost time and memory.
                RunContent::Text(_) if self.text_tiles.len() > text::MAX_TILES => {}
                RunContent::Text(text) => {
                    let start = self.text_tiles.len();
                    self.text.resolve(*text, &mut self.text_tiles);
                    let state = BatchState { raster: None, is_lit: false, ..run.state };
                    push(Content::Text(start..self.text_tiles.len()), run.needs, state);
                }
                RunContent::Particles(group, view, grid) => {
                    let state = BatchState { raster: None, camera: grid.camera, ..run.state };
                    for batch in pool.batches(*group, *view) {
                        push(Content::Particles(batch), run.needs, state);
                    }
                }
                RunContent::Redraw(layers) => {
                    for behind in self.runs[..number].iter().filter(|behind| layers.contains(&behind.layer)) {
                        if let Some((content, state)) = behind.redrawn_by(run) {
                            push(content, behind.needs, state);
                        }
                    }
                }
            }
        }
        limits.allow("the number of pieces of text", self.text_tiles.len() as u64, text::MAX_TILES);
    }
}

impl Run {
    /// Only what a raster can move is drawn again.
    fn redrawn_by(&self, redraw: &Self) -> Option<(Content, BatchState)> {
        let RunContent::Ready(content) = &self.content else { return None };
        Some((content.clone(), self.state.redrawn_with(redraw.state)))
    }
}
