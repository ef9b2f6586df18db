//! Pictures, panels and text, placed from the view's centre.

use glam::{IVec2, Vec2, ivec2};

use super::Voice;
use crate::base::{Palette, Rect, Rgb};
use crate::draw::{DrawList, PaletteRow, Sprite};
use crate::game::DrawOptions;
use crate::rpg::content::{Pic, Text};
use crate::rpg::gallery::Gallery;
use crate::rpg::world::World;
use crate::text;

pub const LINE: i32 = 18;

/// The interface's own colours, which no game's palette or fade can make unreadable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hue {
    Black,
    Night,
    Paper,
    Gold,
    Bronze,
    Grey,
    Red,
    Green,
    Blue,
    Violet,
}

const HUES: [u32; 10] =
    [0x000000, 0x11161F, 0xF3EBD6, 0xF5CB6B, 0x8F7340, 0x8B9099, 0xF0604D, 0x7BD37C, 0x6CB2F2, 0xC58AF0];

pub use crate::ui::Align;

pub struct Pen<'a> {
    pub gallery: &'a Gallery,
    pub voice: &'a Voice,
    pub look: DrawOptions,
    /// The world's, for tiles that are animated.
    pub tick: u32,
    /// Half of the view.
    pub half: IVec2,
    /// The game's colours before any fade, and all of them as white.
    pub unfaded: PaletteRow,
    pub flash: PaletteRow,
    inks: [PaletteRow; HUES.len()],
    /// With none, this is a rehearsal.
    pub out: Option<&'a mut DrawList>,
}

impl<'a> Pen<'a> {
    /// Cycles and fades the frame's palette.
    pub fn new(
        world: &World,
        gallery: &'a Gallery,
        voice: &'a Voice,
        look: DrawOptions,
        out: &'a mut DrawList,
    ) -> Self {
        for cycle in &world.content.style.cycles {
            cycle.turn(out.palette_mut(), world.state.clock as u32);
        }
        let own = out.palette().clone();
        *out.palette_mut() = own.towards(Rgb::BLACK, (world.state.shade * 255 / World::BLACK) as u8);
        let (unfaded, flash) = (
            out.add_palette(&own),
            out.add_palette(&own.towards(Rgb::WHITE, if voice.calm { 50 } else { 190 })),
        );
        let inks = HUES.map(|color| out.add_palette(&Palette::new(&[Rgb::BLACK, Rgb::from_u32(color)])));
        Self {
            gallery,
            voice,
            look,
            tick: world.state.clock as u32,
            half: out.layout().view().as_ivec2() / 2,
            unfaded,
            flash,
            inks,
            out: Some(out),
        }
    }

    pub fn ink(&self, hue: Hue) -> PaletteRow {
        self.inks[hue as usize]
    }

    /// Draws a picture by its anchor, if any of it is in view.
    #[inline]
    pub fn picture(&mut self, pic: Pic, at: Vec2, row: PaletteRow, opacity: u8) {
        if let (Some(frame), Some(out)) = (self.gallery.frame(pic), &mut self.out) {
            let corner = at + (self.half - frame.anchor).as_vec2();
            if corner.cmplt((2 * self.half + 1).as_vec2()).all() && corner.cmpgt(-frame.size.as_vec2()).all()
            {
                out.sprite(Sprite::new(frame.image, corner).palette(row).opacity(opacity));
            }
        }
    }

    /// Draws a picture in the middle of a box, whatever its anchor.
    pub fn centred(&mut self, pic: Pic, centre: IVec2, row: PaletteRow) {
        if let Some(frame) = self.gallery.frame(pic) {
            self.picture(pic, (centre - frame.size / 2 + frame.anchor).as_vec2(), row, u8::MAX);
        }
    }

    pub fn fill(&mut self, area: Rect, hue: Hue, opacity: u8) {
        if let Some(out) = &mut self.out {
            crate::ui::Painter::centred(out).tint(area, Rgb::from_u32(HUES[hue as usize]), opacity);
        }
    }

    pub fn view(&self) -> Rect {
        Rect::around(IVec2::ZERO, self.half + 1)
    }

    pub fn outline(&mut self, Rect { left, top, right, bottom }: Rect, hue: Hue) {
        for edge in [
            [left + 1, top, right - 1, top],
            [left + 1, bottom, right - 1, bottom],
            [left, top + 1, left, bottom - 1],
            [right, top + 1, right, bottom - 1],
        ] {
            self.fill(edge.into(), hue, u8::MAX);
        }
    }

    /// Dark lacquer in a bronze frame, with gilt corners.
    pub fn panel(&mut self, area: Rect) {
        self.fill(area.grown(-1), Hue::Night, 240);
        self.outline(area, Hue::Bronze);
        let inner = area.grown(-2);
        for (x, across) in [(inner.left, 3), (inner.right, -3)] {
            for (y, down) in [(inner.top, 3), (inner.bottom, -3)] {
                self.fill(Rect::new(x.min(x + across), y, x.max(x + across), y), Hue::Gold, 200);
                self.fill(Rect::new(x, y.min(y + down), x, y.max(y + down)), Hue::Gold, 200);
            }
        }
    }

    pub fn bar(&mut self, area: Rect, (now, most): (i32, i32), hue: Hue) {
        self.fill(area, Hue::Black, 190);
        let inner = area.grown(-1);
        let len = ((inner.right - inner.left + 1) * now.clamp(0, most.max(0)) + most - 1) / most.max(1);
        self.fill(Rect { right: inner.left + len - 1, ..inner }, hue, u8::MAX);
    }

    pub fn width(&self, text: &Text) -> i32 {
        text::columns(&self.voice.say(text)) as i32 * 8
    }

    /// Characters exactly as they are given, with a shadow.
    pub fn letters(&mut self, text: &str, at: IVec2, align: Align, hue: Hue) {
        if let Some(out) = &mut self.out {
            let style = crate::ui::TextStyle::new(Rgb::from_u32(HUES[hue as usize])).align(align);
            crate::ui::Painter::centred(out).text(text, at.as_vec2(), style.shadow(Rgb::BLACK, Vec2::ONE));
        }
    }

    pub fn text(&mut self, text: &Text, at: IVec2, align: Align, hue: Hue) {
        self.letters(&self.voice.say(text), at, align, hue);
    }

    /// One line, cut to a width.
    pub fn clipped(&mut self, text: &Text, at: IVec2, width: i32, hue: Hue) {
        let said = self.voice.say(text);
        let ends = said.char_indices().map(|entry| entry.0).chain([said.len()]);
        let end = ends.take_while(|&end| text::columns(&said[..end]) as i32 * 8 <= width).last().unwrap_or(0);
        self.letters(if self.out.is_some() { &said[..end] } else { &said }, at, Align::Left, hue);
    }

    pub fn lines(&self, text: &Text, width: i32) -> Vec<String> {
        text::wrap(&self.voice.say(text), text::LineLimit::Columns(width.max(16) as usize / 8))
            .map(String::from)
            .collect()
    }

    /// Wraps text within a box's width, and returns the top of the next line.
    pub fn paragraph(&mut self, text: &Text, area: Rect, align: Align, hue: Hue) -> i32 {
        let x = area.left + (area.right + 1 - area.left) * align as i32 / 2;
        let lines = self.lines(text, area.right + 1 - area.left);
        (0..)
            .zip(&lines)
            .for_each(|(row, line)| self.letters(line, ivec2(x, area.top + row * LINE), align, hue));
        area.top + lines.len() as i32 * LINE
    }

    /// A line in a panel of its own.
    pub fn plaque(&mut self, text: &Text, top_centre: IVec2, hue: Hue) {
        let half = self.width(text) / 2 + 14;
        self.panel(Rect::new(-half, 0, half, 25).moved(top_centre));
        self.text(text, top_centre + ivec2(0, 5), Align::Centre, hue);
    }
}
