//! The role-playing games' look, on top of the engine's painter: pictures, panels, bars and shadowed text.
//! Positions are from the view's centre.

use std::fmt::Display;
use std::sync::Arc;

use glam::{IVec2, Vec2, ivec2};

use super::colors::{BLACK, BLUE, BRONZE, DARK, GOLD, GREEN, GREY, RED};
use super::transform::MapTransform;
use crate::base::{Palette, Rect, Rgb};
use crate::draw::{DrawList, PaletteRow, ParticleGroup, Sprite};
use crate::game::DrawOptions;
use crate::game::effects::Flash;
use crate::rpg::asset_cache::{AssetCache, SHAPE_INDEX};
use crate::rpg::content::{COLUMN_PX, Pic, Text};
use crate::rpg::world::World;
use crate::text::{self, LineLimit, Translator};
use crate::ui::{self, Align, Painter, TextStyle};

pub const LINE_HEIGHT: i32 = ui::LINE_HEIGHT as i32;
/// The colours that [`ScenePainter::shape`] can be given.
const SHAPE_COLORS: [Rgb; 6] = [BLACK, GOLD, GREY, RED, GREEN, BLUE];
/// How far a fighter who is hit goes towards white, out of 255.
const FLASH: u8 = 190;
const CALM_FLASH: u8 = 50;

/// The ground is opaque. On a layer of its own it shares no batch with a shadow, and is drawn more quickly.
pub const GROUND_LAYER: i32 = -2;
/// What lies on the ground: shadows, rings and some particles.
pub const UNDERFOOT_LAYER: i32 = -1;
pub const MAIN_LAYER: i32 = 0;

/// All that the pictures are made from, besides the scenes.
#[derive(Clone, Copy)]
pub struct ViewContext<'a> {
    pub world: &'a World,
    pub assets: &'a AssetCache,
    pub translator: &'a Translator,
    pub options: DrawOptions,
    /// The player wants little shaking or flashing.
    pub is_calm: bool,
    pub flashes: &'a [LitFlash],
}

/// A flash of light that has been set off.
#[derive(Clone, Copy)]
pub struct LitFlash {
    pub flash: Flash,
    /// On the map, in pixels.
    pub position: IVec2,
    /// On the world's clock.
    pub began: u32,
}

pub struct ScenePainter<'a> {
    pub cx: ViewContext<'a>,
    /// Half of the view's size.
    pub half: IVec2,
    /// The game's colours before any fade.
    pub unfaded: PaletteRow,
    /// The same, nearly white.
    pub flash: PaletteRow,
    shape_rows: [PaletteRow; SHAPE_COLORS.len()],
    is_lit: bool,
    out: &'a mut DrawList,
}

impl<'a> ScenePainter<'a> {
    /// Cycles and fades the frame's palette.
    pub fn begin(cx: ViewContext<'a>, out: &'a mut DrawList) -> Self {
        let state = &cx.world.state;
        for cycle in &cx.world.content.style.cycles {
            cycle.turn(out.palette_mut(), state.clock as u32);
        }
        let unfaded = out.palette().clone();
        *out.palette_mut() = unfaded.towards(Rgb::BLACK, (state.shade * 255 / World::BLACK) as u8);

        Self {
            cx,
            half: out.layout().view().as_ivec2() / 2,
            unfaded: out.add_palette(&unfaded),
            flash: out.add_palette(&unfaded.towards(Rgb::WHITE, if cx.is_calm { CALM_FLASH } else { FLASH })),
            shape_rows: SHAPE_COLORS.map(|color| out.add_palette(&shape_palette(color))),
            is_lit: true,
            out,
        }
    }

    fn ui(&mut self) -> Painter<'_> {
        Painter::centred(self.out)
    }

    /// All of the view, and a little more.
    pub fn view(&self) -> Rect {
        Rect::around(IVec2::ZERO, self.half + 1)
    }

    /// Adds a row that has the frame's colours as seen through a tint.
    pub fn tinted_row(&mut self, tint: Rgb) -> PaletteRow {
        self.out.add_palette(&self.out.palette().tinted(tint))
    }

    pub fn set_layer(&mut self, layer: i32) {
        self.out.set_layer(layer);
    }

    /// Lets `draw` work in the pixels of a map.
    pub fn on_map<T>(&mut self, transform: &MapTransform, draw: impl FnOnce(&mut DrawList) -> T) -> T {
        self.out.set_camera(-transform.origin - self.half.as_vec2());
        let result = draw(self.out);
        self.out.set_camera(Vec2::ZERO);
        result
    }

    /// Gives what follows one pattern that is fixed to a map, in a frame that is fitted to a palette.
    pub fn share_pattern(&mut self, map: Option<&MapTransform>) {
        self.out.set_pattern_corner(map.map(|map| map.origin + self.half.as_vec2()));
    }

    /// No light or darkness falls on what is drawn after this.
    pub fn end_lighting(&mut self) {
        self.is_lit = false;
        self.out.set_lit(false);
    }

    /// Draws a group of particles, unless the look is classic.
    pub fn particles(&mut self, group: ParticleGroup, transform: &MapTransform) {
        if !self.cx.options.classic {
            self.out.particle_group(group, -transform.origin - self.half.as_vec2(), self.cx.options.blend);
        }
    }

    /// Draws a picture by its anchor, if any of it is in view.
    #[inline]
    pub fn picture(&mut self, pic: Pic, at: Vec2, row: PaletteRow, opacity: u8) {
        if let Some(sprite) = self.sprite_in_view(pic, at) {
            self.out.sprite(sprite.palette(row).opacity(opacity));
        }
    }

    /// The same for a person, who must stay readable in any palette.
    pub fn figure(&mut self, pic: Pic, at: Vec2, row: PaletteRow, opacity: u8) {
        if let Some(sprite) = self.sprite_in_view(pic, at) {
            self.out.figure(sprite.palette(row).opacity(opacity));
        }
    }

    #[inline]
    fn sprite_in_view(&self, pic: Pic, at: Vec2) -> Option<Sprite> {
        let frame = self.cx.assets.frame(pic)?;
        let corner = at + (self.half - frame.anchor).as_vec2();
        let is_in_view =
            corner.cmplt((2 * self.half + 1).as_vec2()).all() && corner.cmpgt(-frame.size.as_vec2()).all();
        is_in_view.then(|| Sprite::new(frame.image, corner))
    }

    /// Draws a picture by its middle, whatever its anchor.
    pub fn centred_picture(&mut self, pic: Pic, centre: IVec2, row: PaletteRow) {
        if let Some(frame) = self.cx.assets.frame(pic) {
            self.picture(pic, (centre - frame.size / 2 + frame.anchor).as_vec2(), row, u8::MAX);
        }
    }

    /// Draws one of the engine's shapes in one of [`SHAPE_COLORS`]. In black, it may be any picture.
    pub fn shape(&mut self, pic: Pic, at: Vec2, color: Rgb, opacity: u8) {
        let number = SHAPE_COLORS.iter().position(|&known| known == color).expect("it is a shape's colour");
        // Shading would turn its one index into another, and all the others are black.
        self.out.set_lit(self.is_lit && color == BLACK);
        self.picture(pic, at, self.shape_rows[number], opacity);
        self.out.set_lit(self.is_lit);
    }

    pub fn fill(&mut self, area: Rect, color: Rgb) {
        self.ui().fill(area, color);
    }

    pub fn tint(&mut self, area: Rect, color: Rgb, opacity: u8) {
        self.ui().tint(area, color, opacity);
    }

    /// Dark lacquer in a bronze frame, with gilt corners.
    pub fn panel(&mut self, area: Rect) {
        const ARM: i32 = 3;
        const GILT_OPACITY: u8 = 200;

        self.tint(area.grown(-1), DARK, 240);
        self.ui().rounded_outline(area, BRONZE);
        let inner = area.grown(-2);
        for (x, across) in [(inner.left, ARM), (inner.right, -ARM)] {
            for (y, down) in [(inner.top, ARM), (inner.bottom, -ARM)] {
                let corner = Rect::new(x, y, x, y);
                self.tint(corner.including(ivec2(x + across, y)), GOLD, GILT_OPACITY);
                self.tint(corner.including(ivec2(x, y + down)), GOLD, GILT_OPACITY);
            }
        }
    }

    /// A line of text in a panel of its own.
    pub fn plaque(&mut self, text: &Text, top_centre: IVec2, color: Rgb) {
        let half_width = self.plaque_half_width(text);
        self.panel(Rect::new(-half_width, 0, half_width, 25).moved(top_centre));
        self.text(text, top_centre + ivec2(0, 5), Align::Center, color);
    }

    pub fn plaque_half_width(&self, text: &Text) -> i32 {
        self.width(text) / 2 + 14
    }

    /// Its length is rounded up, so that it is empty only at 0.
    pub fn bar(&mut self, area: Rect, value: i32, most: i32, color: Rgb) {
        self.tint(area, BLACK, 190);
        let inner = area.grown(-1);
        let full_length = inner.right - inner.left + 1;
        let length = (full_length * value.clamp(0, most.max(0)) + most - 1) / most.max(1);
        self.fill(Rect { right: inner.left + length - 1, ..inner }, color);
    }

    /// The side of the frame that [`Self::portrait`] draws.
    pub const PORTRAIT_PX: i32 = 68;

    /// The picture stands on the bottom of its frame. With none, the frame is empty.
    pub fn portrait(&mut self, pic: Option<Pic>, corner: IVec2) {
        let area = Rect::spanning(corner, corner + Self::PORTRAIT_PX - 1);
        self.tint(area.grown(-1), BRONZE, 70);
        if let Some(pic) = pic
            && let Some(frame) = self.cx.assets.frame(pic)
        {
            let top = area.bottom - frame.size.y;
            let centre = ivec2(corner.x + Self::PORTRAIT_PX / 2, top + frame.size.y / 2);
            self.centred_picture(pic, centre, self.unfaded);
        }
        self.ui().rounded_outline(area, BRONZE);
    }

    /// In the player's language.
    pub fn translate(&self, text: &Text) -> Arc<str> {
        text.translated(self.cx.translator, self.cx.world.content.style.script)
    }

    pub fn width(&self, text: &Text) -> i32 {
        width_of(&self.translate(text))
    }

    /// Draws one line of characters exactly as they are given. `at` is at their top.
    pub fn verbatim(&mut self, text: impl Display, at: IVec2, align: Align, color: Rgb) {
        self.ui().text(text, at.as_vec2(), text_style(align, color));
    }

    /// Draws one line in the player's language.
    pub fn text(&mut self, text: &Text, at: IVec2, align: Align, color: Rgb) {
        self.verbatim(self.translate(text), at, align, color);
    }

    /// Draws as much of one line as fits a width.
    pub fn clipped_text(&mut self, text: &Text, at: IVec2, width: i32, color: Rgb) {
        let limit = LineLimit::Columns((width.max(0) / COLUMN_PX) as usize);
        self.verbatim(text::truncate(&self.translate(text), limit), at, Align::Left, color);
    }

    /// The size that a paragraph takes in this width.
    pub fn paragraph_size(&self, text: &Text, width: i32) -> IVec2 {
        let mut size = IVec2::ZERO;
        for line in wrap(&self.translate(text), width) {
            size.x = size.x.max(width_of(line));
            size.y += LINE_HEIGHT;
        }
        size
    }

    /// Wraps text in a width, from a top left corner. Returns the height that it took.
    pub fn paragraph(&mut self, text: &Text, corner: IVec2, width: i32, align: Align, color: Rgb) -> i32 {
        let text = self.translate(text);
        let at = corner + IVec2::X * (width as f32 * align.fraction()) as i32;
        self.ui().lines(wrap(&text, width), at.as_vec2(), text_style(align, color)) as i32
    }
}

/// A line always has room for one Chinese character.
pub fn wrap(text: &str, width: i32) -> impl Iterator<Item = &str> {
    text::wrap(text, LineLimit::Columns((width / COLUMN_PX).max(2) as usize))
}

fn width_of(text: &str) -> i32 {
    text::columns(text) as i32 * COLUMN_PX
}

fn text_style(align: Align, color: Rgb) -> TextStyle {
    TextStyle::new(color).align(align).shadow(BLACK, Vec2::ONE)
}

/// All its other colours are black.
fn shape_palette(color: Rgb) -> Palette {
    let mut palette = Palette::new(&[]);
    palette[SHAPE_INDEX] = color;
    palette
}
