//! One frame's drawing, collected in any order and handed over back to front.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use glam::{IVec2, UVec2, Vec2};

use super::atlas::Atlas;
use super::batch::{BatchState, Content, Pattern};
use super::crowd::Crowd;
use super::emitter::ParticleGroup;
use super::fill::{Fill, Instance};
use super::filter::{Crt, Filter, Post, Shader};
use super::fitting::{Fitting, Fittings};
use super::frame::{Frame, FramePart};
use super::grid::{DITHER_PERIOD_PX, PixelGrid};
use super::layout::Layout;
use super::light::{self, HueMap, Light, LightList, Walls};
use super::limits::Limits;
use super::needs::Needs;
use super::palettes::{self, PaletteRows};
use super::particles::{ParticlePool, ParticleView};
use super::raster::{self, Raster, RasterLines, Scanline};
use super::runs::{LayerKey, RunContent, Runs};
use super::sprite::{Sprite, Transform};
use super::staging::Staging;
use super::style::{PaletteRow, Style};
use super::text::{self, Text};
use super::tile_map::{self, Tile, TileCells, TileMap};
use crate::base::{Palette, Rect, Rgb};

const SPRITE_COUNT: &str = "the number of sprites";
const SHAPE_COUNT: &str = "the number of shapes";

/// Collects a frame. Reuse one list: it keeps its memory, and so allocates nothing in a steady frame.
///
/// A frame that goes past one of the limits fails when it is rendered, with an error that names the limit.
///
/// ```
/// use palcade::draw::{Atlas, DrawList, Fill, Layout, ParticlePool, Renderer};
/// use palcade::glam::{uvec2, vec2};
/// use palcade::{Palette, Rgb, SoftwareRenderer};
///
/// let mut list = DrawList::default();
/// list.begin(Layout::unscaled(uvec2(8, 8)), &Palette::new(&[Rgb(0, 0, 200), Rgb::WHITE]));
/// list.set_layer(1);
/// list.fill(Fill::circle(vec2(4.0, 4.0), 2.0, 1));
/// list.set_layer(0);
/// list.fill(Fill::new(vec2(0.0, 0.0), vec2(8.0, 8.0), 0));
///
/// let mut renderer = SoftwareRenderer::default();
/// renderer.render(&list.finish(&Atlas::default(), &ParticlePool::default()))?;
/// assert_eq!(renderer.screenshot()?.pixel(4, 4), Some(Rgb::WHITE));
/// # Ok::<(), palcade::draw::RenderError>(())
/// ```
pub struct DrawList {
    layout: Layout,
    background: Rgb,
    border: Rgb,
    /// As it was set. The runs have it on the scene's grid.
    camera: Vec2,
    fittings: Fittings,
    post: Post,
    palettes: PaletteRows,
    runs: Runs,
    tiles: TileCells,
    raster_lines: RasterLines,
    lights: LightList,
    limits: Limits,
}

impl Default for DrawList {
    fn default() -> Self {
        Self {
            layout: Layout::unscaled(UVec2::ONE),
            background: Rgb::BLACK,
            border: Rgb::BLACK,
            camera: Vec2::ZERO,
            fittings: Fittings::default(),
            post: Post::default(),
            palettes: PaletteRows::default(),
            runs: Runs::default(),
            tiles: TileCells::default(),
            raster_lines: RasterLines::default(),
            lights: LightList::default(),
            limits: Limits::default(),
        }
    }
}

/// Beginning and finishing a frame, and its palettes.
impl DrawList {
    /// The most upright sprites and boxes in a frame.
    pub const MAX_SPRITES: usize = 16_000_000;
    /// The most transformed sprites, lines and circles in a frame.
    pub const MAX_SHAPES: usize = 4_000_000;
    /// The most pieces of text in a frame. A piece is up to 16x16 of a font's pixels, in one colour.
    pub const MAX_TEXT_PIECES: usize = text::MAX_TILES;
    /// The most different palettes in a frame.
    pub const MAX_PALETTES: usize = palettes::MAX_PALETTES;
    /// The most cells near the view, in all of a frame's tile maps.
    pub const MAX_TILES: usize = tile_map::MAX_CELLS;
    /// The most lines, in all of a frame's rasters.
    pub const MAX_SCANLINES: usize = raster::MAX_SCANLINES;
    /// The most lights that reach into the view.
    pub const MAX_LIGHTS: usize = light::MAX_LIGHTS;

    /// Starts a frame on layer 0, black, with `palette` as its default row. It has no camera, clip,
    /// raster or light.
    pub fn begin(&mut self, layout: Layout, palette: &Palette) {
        self.layout = layout;
        self.background = Rgb::BLACK;
        self.border = Rgb::BLACK;
        self.camera = Vec2::ZERO;
        self.fittings = Fittings::default();
        self.clear_post_passes();
        self.palettes.begin(palette);
        self.runs.clear();
        self.tiles.clear();
        self.raster_lines.begin();
        self.lights.begin();
        self.limits = Limits::default();
        if let Some(side) = layout.excess_side() {
            self.limits.allow("a side of the output or the view", side.into(), Layout::MAX_SIDE as usize);
        }
    }

    /// The sizes that this frame is drawn at.
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// The default row. Derive flashes and fades from it, and they follow a player's own palette.
    pub fn palette(&self) -> &Palette {
        &self.palettes.rows[0]
    }

    /// The default row, for cycling its colours.
    pub fn palette_mut(&mut self) -> &mut Palette {
        &mut self.palettes.rows[0]
    }

    /// Adds a row for this frame. Rows are numbered in order, and only those that differ from the
    /// last frame's are uploaded.
    pub fn add_palette(&mut self, palette: &Palette) -> PaletteRow {
        self.palettes.add(palette, &mut self.limits)
    }

    /// The colour behind everything in the view. No light shades it.
    pub fn set_background(&mut self, color: Rgb) {
        self.background = color;
    }

    /// The colour round the view, where that does not fill the output. It is black unless this is called.
    pub fn set_border(&mut self, color: Rgb) {
        self.border = color;
    }

    /// Puts the frame in order.
    pub fn finish<'a>(&'a mut self, atlas: &'a Atlas, pool: &'a ParticlePool) -> Frame<'a> {
        Frame {
            layout: self.layout,
            background: self.background,
            border: self.border,
            atlas,
            pool,
            fittings: self.fittings.clone(),
            post: self.post.clone(),
            world: self.finish_part(atlas, pool),
            menus: None,
        }
    }

    pub(super) fn finish_part(&mut self, atlas: &Atlas, pool: &ParticlePool) -> FramePart<'_> {
        self.runs.staging = None;
        let tile_cells = self.tiles.finish(atlas);
        self.runs.finish(self.lights.is_on(), tile_cells, pool, &mut self.limits);
        let Runs { quads, shapes, text_tiles, batches, .. } = &self.runs;
        self.limits.allow(SPRITE_COUNT, quads.count() as u64, Self::MAX_SPRITES);
        self.limits.allow(SHAPE_COUNT, shapes.count() as u64, Self::MAX_SHAPES);
        FramePart {
            batches,
            sprite_count: (quads.count() + shapes.count() + text_tiles.len()) as u64,
            quads: &quads.all,
            shapes: &shapes.all,
            text_tiles,
            tile_cells,
            raster_lines: &self.raster_lines.lines,
            lighting: self.lights.finish(&self.palettes.rows[0]),
            palettes: &self.palettes.rows,
            ui_palette: &self.palettes.ui,
            size: self.layout.scene(),
            zoom: self.layout.zoom(),
            shift: 0,
            fault: self.limits.fault,
        }
    }
}

/// Putting the whole frame into another palette.
impl DrawList {
    /// Shows every pixel in the fitting's colours, however it was blended or lit. A filter comes after this.
    /// Call it before anything is drawn.
    pub fn set_fitting(&mut self, fitting: Option<&Fitting>) {
        self.fittings.new = fitting.cloned();
    }

    /// Mixes in `share`/255 of the picture as an earlier fitting shows it, or with `None` as it was drawn.
    pub fn fade_from_fitting(&mut self, old: Option<&Fitting>, share: u8) {
        self.fittings.old = old.cloned();
        self.fittings.old_share = share;
    }

    /// Starts the pattern of all that follows at one point, or with `None` at each sprite's own corner.
    /// Give the corner of a map whose tiles do not lie a multiple of four pixels apart, and it has no seams.
    pub fn set_pattern_corner(&mut self, corner: Option<Vec2>) {
        let grid = self.grid();
        let period = IVec2::splat(DITHER_PERIOD_PX * grid.zoom as i32);
        self.set_pattern(
            corner.map_or(Pattern::Own, |corner| Pattern::Shared(grid.pixel(corner).rem_euclid(period))),
        );
    }

    /// Whether what follows has no pattern, so that small figures such as a HUD's stay readable.
    /// This and [`Self::set_pattern_corner`] are one setting, so each undoes the other.
    pub fn set_flat(&mut self, is_flat: bool) {
        self.set_pattern(if is_flat { Pattern::Flat } else { Pattern::Own });
    }

    #[cfg(feature = "cli")]
    pub(crate) fn is_fitted(&self) -> bool {
        self.fittings.is_on()
    }

    fn set_pattern(&mut self, pattern: Pattern) {
        // A setting that shows nowhere would only keep batches apart.
        if self.fittings.is_on() {
            self.runs.set_state(BatchState { pattern, ..self.runs.state() });
        }
    }

    /// Draws a sprite that a player must never lose sight of, such as a hero or an enemy. If it is opaque,
    /// it is outlined where the frame is fitted to eight colours or fewer.
    pub fn figure(&mut self, sprite: Sprite) {
        // The outline is drawn under all of the sprite, and would show through one that is not opaque.
        let is_opaque = sprite.style.opacity == u8::MAX && sprite.style.carries_pattern();
        if is_opaque && self.fittings.new.as_ref().is_some_and(|fitting| fitting.outlines_figures) {
            // The outline fades with the palette.
            let lightest = self.palette().colors().iter().copied().max_by_key(|color| color.luma());
            let index = self.palettes.ui_index_of(lightest.unwrap_or_default(), &mut self.limits);
            let outline = sprite.palette(PaletteRow::UI).silhouette(index);
            self.sprites([Vec2::NEG_X, Vec2::X, Vec2::NEG_Y, Vec2::Y].map(|step| outline.moved(step)));
        }
        self.sprite(sprite);
    }
}

/// Post passes, which apply to the whole frame.
impl DrawList {
    /// Chooses what game pixels look like in the output.
    pub fn set_filter(&mut self, filter: Filter) {
        if let Filter::Crt(Crt { strength, curvature }) = filter {
            self.limits.allow("the CRT's strength", strength.into(), Crt::MAX_PERCENT.into());
            self.limits.allow("the CRT's curvature", curvature.into(), Crt::MAX_PERCENT.into());
        }
        self.post.filter = filter;
        self.layout = self.layout.with_curvature(filter.curvature());
    }

    #[cfg(feature = "window")]
    pub(crate) fn filter(&self) -> Filter {
        self.post.filter
    }

    /// Adds a pass of one's own after the filter. It reads `seconds` as `screen.seconds`.
    pub fn set_shader(&mut self, shader: &Shader, seconds: f32) {
        self.post.shader = Some(shader.clone());
        self.post.seconds = seconds;
    }

    /// Whether the frame has a shader, or a filter other than [`Filter::Pixels`].
    pub fn has_post_passes(&self) -> bool {
        self.post.filter != Filter::Pixels || self.post.shader.is_some()
    }

    pub(crate) fn clear_post_passes(&mut self) {
        self.set_filter(Filter::Pixels);
        self.post = Post::default();
    }
}

/// Settings, each of which applies to all that is drawn after it.
impl DrawList {
    /// Puts what follows on a layer. Higher layers cover lower ones; within one, later covers earlier.
    pub fn set_layer(&mut self, layer: i32) {
        self.runs.set_layer(self.layer_numbered(layer));
    }

    /// The layer that was last set.
    pub fn layer(&self) -> i32 {
        self.runs.layer().number
    }

    fn layer_numbered(&self, number: i32) -> LayerKey {
        LayerKey { number, ..self.runs.layer() }
    }

    /// Puts the rest of the frame above every layer of the game, in the view's own coordinates. It has no
    /// camera, clip, raster, light or fitting pattern, until one is set again.
    ///
    /// The HUD has layers of its own, and starts on layer 0.
    ///
    /// ```
    /// # use palcade::{draw::{DrawList, Text}, glam::vec2};
    /// # let (mut out, score) = (DrawList::default(), 0);
    /// out.set_camera(vec2(900.0, 40.0));
    /// // Draw the world, and then:
    /// out.begin_hud();
    /// out.text(Text::new(format_args!("Score {score}"), vec2(4.0, 4.0), 1));
    /// ```
    pub fn begin_hud(&mut self) {
        self.runs.set_layer(LayerKey { is_hud: true, number: 0 });
        self.reset_settings();
        self.set_lit(false);
        self.set_flat(true);
    }

    /// Takes the positions that follow as those of a larger world, in which the view's top left corner
    /// is at `corner`. Set it again for each layer of a parallax.
    pub fn set_camera(&mut self, corner: Vec2) {
        self.camera = corner;
        let camera = PixelGrid::new(self.layout.zoom(), corner).camera;
        self.runs.set_state(BatchState { camera, ..self.runs.state() });
    }

    /// The corner that the camera was last set to. It is zero at the start of a frame, and of the HUD.
    pub fn camera(&self) -> Vec2 {
        self.camera
    }

    /// Draws what follows only inside a box, which is placed as a [`Fill`] would be now.
    pub fn set_clip(&mut self, position: Vec2, size: Vec2) {
        let grid = self.grid();
        let inside = Rect::spanning(grid.pixel(position), grid.pixel(position + size) - 1);
        let clip = inside.intersection(BatchState::UNCLIPPED);
        self.runs.set_state(BatchState { clip, ..self.runs.state() });
    }

    /// Draws what follows anywhere.
    pub fn clear_clip(&mut self) {
        self.runs.set_state(BatchState { clip: BatchState::UNCLIPPED, ..self.runs.state() });
    }

    /// Draws the sprites, fills and tile maps that follow through a table, or with `None` as they are.
    pub fn set_raster(&mut self, raster: Option<Raster>) {
        let raster = raster.and_then(|raster| self.raster_lines.table_of(raster, &mut self.limits));
        self.runs.set_state(BatchState { raster, ..self.runs.state() });
    }

    /// Whether the frame's light shades what follows. It does until this turns it off, as for a sky or a HUD.
    pub fn set_lit(&mut self, is_lit: bool) {
        self.runs.set_state(BatchState { is_lit, ..self.runs.state() });
    }

    /// Whatever camera, clip and raster a game has left, what follows has none.
    pub(crate) fn reset_settings(&mut self) {
        self.camera = Vec2::ZERO;
        self.runs.set_state(BatchState::default());
    }

    #[inline]
    fn grid(&self) -> PixelGrid {
        PixelGrid { zoom: self.layout.zoom(), camera: self.runs.state().camera }
    }
}

/// Drawing.
impl DrawList {
    /// Draws an image.
    #[inline]
    pub fn sprite(&mut self, sprite: Sprite) {
        self.sprites([sprite]);
    }

    /// Draws images in order.
    #[inline]
    pub fn sprites(&mut self, sprites: impl IntoIterator<Item = Sprite>) {
        self.runs.add_sprites(sprites, self.grid());
    }

    /// Draws an image turned or scaled, with its pivot at the sprite's position. Its texels stay crisp.
    pub fn transformed(&mut self, sprite: Sprite, transform: Transform) {
        self.runs.add_transformed(sprite, transform, self.grid());
    }

    /// Draws a box, a line or a circle.
    pub fn fill(&mut self, fill: Fill) {
        match fill.to_instance(self.grid()) {
            Instance::Quad(quad) => self.runs.add_quad(quad),
            Instance::Shape(shape) => self.runs.add_shape(shape),
        }
    }

    /// Draws a box in an exact colour, whatever the game's palette and light.
    pub(crate) fn fill_rgb(&mut self, corner: Vec2, size: Vec2, color: Rgb, opacity: u8) {
        let index = self.palettes.ui_index_of(color, &mut self.limits);
        self.fill(Fill::new(corner, size, index).palette(PaletteRow::UI).opacity(opacity));
    }

    /// Draws text. No light shades it, and no raster moves it.
    pub fn text(&mut self, text: Text<impl Display>) {
        if self.limits.allow("the scale of a text", text.scale_factor().into(), text::MAX_SCALE as usize) {
            let needs = text.needs();
            let number = self.runs.text.push(text, self.grid(), self.layout.scene());
            self.runs.add(RunContent::Text(number), needs);
        }
    }

    /// Draws any text in an exact colour, in place of its own.
    pub(crate) fn text_in(&mut self, color: Rgb, text: Text<impl Display>) {
        let index = self.palettes.ui_index_of(color, &mut self.limits);
        self.text(text.colored(index).palette(PaletteRow::UI));
    }

    /// Draws a grid of tiles as one quad. `tile_at` is asked for the column and row of each cell near the view.
    pub fn tile_map(&mut self, map: TileMap, tile_at: impl FnMut(UVec2) -> Tile) {
        let windows = self.tiles.add(map, tile_at, self.shown_scene_pixels(), self.grid(), &mut self.limits);
        for window in windows.into_iter().flatten() {
            self.runs.add(RunContent::Ready(Content::Tiles(window)), Needs::with_holes(window.style));
        }
    }

    /// All that can show through the present clip and raster.
    fn shown_scene_pixels(&self) -> Rect {
        let state = self.runs.state();
        let pixels = Rect::with_size(IVec2::ZERO, self.layout.scene().as_ivec2()).intersection(state.clip);
        state.raster.unwrap_or_default().shown_by(pixels)
    }

    /// The positions, in game pixels, that are worth drawing at. It has the margin that a tile map has.
    #[cfg(feature = "window")]
    pub(crate) fn shown_area(&self) -> Rect {
        let PixelGrid { zoom, camera } = self.grid();
        let pixels = self.shown_scene_pixels().moved(camera);
        let zoom = IVec2::splat(zoom as i32);
        Rect::spanning(pixels.min().div_euclid(zoom), pixels.max().div_euclid(zoom))
            .grown(tile_map::DEFAULT_MARGIN_PX.into())
    }

    /// Draws the particles of group 0, which is the one that emitters are in by default.
    pub fn particles(&mut self, camera: Vec2, blend: f32) {
        self.particle_group(ParticleGroup::default(), camera, blend);
    }

    /// Draws a group's particles here. `camera` is the view's top left corner in the emitters' coordinates,
    /// and is added to the list's own. `blend` is the fraction of a tick to move them on by.
    pub fn particle_group(&mut self, group: ParticleGroup, camera: Vec2, blend: f32) {
        let PixelGrid { zoom, camera: own_camera } = self.grid();
        let camera = camera + own_camera.as_vec2() / zoom as f32;
        let content = RunContent::Particles(
            group,
            ParticleView::new(camera, blend, self.palettes.painted_len),
            PixelGrid::new(zoom, camera),
        );
        self.runs.add(content, Needs::with_holes(Style::PLAIN.with_flags(Style::ADD)));
    }
}

/// Crowds: the quickest way to draw many thousands of sprites.
impl DrawList {
    /// Draws `len` sprites in order, and builds them on all cores. `sprites_in` gives those that have some
    /// numbers, and may be asked for the same ones twice. It may leave some out. If it gives more than one
    /// for a number, they are all drawn, but no quicker than by [`Self::sprites`].
    ///
    /// ```
    /// # use palcade::{draw::{DrawList, ImageId, Sprite}, glam::Vec2};
    /// # let (mut out, bee) = (DrawList::default(), ImageId::default());
    /// let places = vec![Vec2::ZERO; 100_000];
    /// out.crowd(places.len(), |range| places[range].iter().map(|&place| Sprite::new(bee, place)));
    /// ```
    pub fn crowd<I: IntoIterator<Item = Sprite>>(
        &mut self,
        len: usize,
        sprites_in: impl Fn(Range<usize>) -> I + Sync,
    ) {
        let total = len.saturating_add(self.runs.quads.count());
        if self.limits.allow(SPRITE_COUNT, total as u64, Self::MAX_SPRITES) {
            self.runs.add_crowd(Crowd { len, members_in: sprites_in, grid: self.grid() });
        }
    }

    /// A [crowd](Self::crowd) of sprites that are each [transformed](Self::transformed).
    pub fn transformed_crowd<I: IntoIterator<Item = (Sprite, Transform)>>(
        &mut self,
        len: usize,
        sprites_in: impl Fn(Range<usize>) -> I + Sync,
    ) {
        let total = len.saturating_add(self.runs.shapes.count());
        if self.limits.allow(SHAPE_COUNT, total as u64, Self::MAX_SHAPES) {
            self.runs.add_transformed_crowd(Crowd { len, members_in: sprites_in, grid: self.grid() });
        }
    }

    /// Has large crowds written straight into a [renderer's memory](super::Renderer::staging), which saves a
    /// copy. That renderer must be the next to render the frame, and can do so once. `Setup::run` does this itself.
    pub fn set_staging(&mut self, staging: Option<Staging>) {
        self.runs.staging = staging;
    }
}

/// Raster effects.
impl DrawList {
    /// Adds a table for this frame, to be used with [`Self::set_raster`].
    ///
    /// `scanline_at` is asked once for each line of the picture within `heights`, and is given that line's
    /// height. Both are in game pixels, as positions are now. A game pixel may be several lines high.
    pub fn add_raster(&mut self, heights: Range<f32>, scanline_at: impl FnMut(f32) -> Scanline) -> Raster {
        let scene = self.layout.scene().as_ivec2();
        self.raster_lines.add(heights, scanline_at, self.grid(), scene, &mut self.limits)
    }

    /// Draws again here, with the present clip and raster, the sprites, fills and tile maps that are
    /// behind this point on some layers: for a reflection, or for haze over a part of the picture.
    /// They keep the clip that they were first drawn with, but not the raster.
    pub fn redraw(&mut self, layers: RangeInclusive<i32>) {
        let layers = self.layer_numbered(*layers.start())..=self.layer_numbered(*layers.end());
        self.runs.add(RunContent::Redraw(layers), Needs::NONE);
    }
}

/// Light. It applies to the whole frame, in whatever order it is given. Shadows and dithering scroll with
/// the camera that is set at the first of these calls.
impl DrawList {
    /// The light that is everywhere. White, the default, shows every colour as painted.
    pub fn set_ambient(&mut self, color: Rgb) {
        self.lights.place(self.layout.view(), self.grid());
        self.lights.ambient = color;
    }

    /// Names the palette that the colours of the lights which follow were chosen for. Where the frame's own
    /// differs, their hues and the ambient's turn as its colours have: blue flames give blue light.
    /// `Setup::run` does this for a palette of the player's.
    pub fn set_painted_palette(&mut self, painted: &Palette) {
        self.palettes.painted_len = painted.color_count() as u32;
        self.lights.hues = (painted != self.palette()).then(|| HueMap::between(painted, self.palette()));
    }

    /// Adds a light. One that does not reach into the view costs nothing.
    pub fn light(&mut self, light: Light) {
        self.lights.add(light, self.layout.view(), self.grid(), &mut self.limits);
    }

    /// Sets what casts shadows. `is_wall` is asked for the column and row of each cell within
    /// [`Light::MAX_RADIUS`] of the view, so some may be outside the level.
    pub fn set_walls(&mut self, walls: Walls, is_wall: impl FnMut(IVec2) -> bool) {
        self.lights.set_walls(walls, is_wall, self.layout.view(), self.grid(), &mut self.limits);
    }

    /// Marks indices that keep their colour in any light, such as those of flames. Nothing else is ever
    /// shaded into one of them. Each call adds to those that are marked.
    pub fn set_glowing(&mut self, indices: RangeInclusive<u8>) {
        self.lights.set_glowing(indices);
    }
}

#[cfg(test)]
mod tests;
