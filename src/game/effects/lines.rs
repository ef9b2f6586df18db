//! Effects that move and recolour the lines of a box: waves, haze, and water with a reflection.

use std::f32::consts::TAU;
use std::ops::{Range, RangeInclusive};

use glam::vec2;
use serde::Deserialize;

use super::{Bounded, Moment, Percent, read_as_table};
use crate::base::Rect;
use crate::draw::{DrawList, PaletteRow, Scanline};

/// Calm waves are this much as wide and as quick.
const CALM_SHARE: f32 = 0.4;
/// A second wave, this much as long, keeps the first from looking mechanical.
const RIPPLE_LENGTH: f32 = 0.43;
const RIPPLE_SHARE: f32 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(remote = "Self", default, deny_unknown_fields)]
pub struct LineEffect {
    /// How far a line moves to each side, in game pixels.
    pub sway: Bounded<0, 32>,
    /// The height from one crest to the next, in game pixels.
    pub wavelength: Bounded<2, 1024>,
    /// The ticks that a wave takes to rise by that.
    pub period: Bounded<2, 3600>,
    pub taper: Taper,
    /// The index whose colour is mixed into all others, so that the tint follows a swapped palette.
    pub tint: u8,
    pub tint_amount: Percent,
    /// How many game pixels at the top of the box mirror what is above it. The reflection fades with depth.
    pub reflection: Bounded<0, 512>,
    /// At the surface.
    pub reflection_opacity: Percent,
}
read_as_table!(LineEffect);

/// The edge of the box towards which the sway dies away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Taper {
    #[default]
    None,
    Top,
    Bottom,
}

impl Default for LineEffect {
    fn default() -> Self {
        Self {
            sway: Bounded::default(),
            wavelength: Bounded::of::<32>(),
            period: Bounded::of::<120>(),
            taper: Taper::None,
            tint: 0,
            tint_amount: Percent::default(),
            reflection: Bounded::default(),
            reflection_opacity: Bounded::of::<60>(),
        }
    }
}

impl LineEffect {
    /// Says which key has no effect for want of another.
    pub fn idle_key(&self) -> Option<&'static str> {
        let default = Self::default();
        let has_waves = self.wavelength != default.wavelength
            || self.period != default.period
            || self.taper != default.taper;
        if self.tint != default.tint && self.tint_amount.get() == 0 {
            Some("`tint` needs a `tint_amount`")
        } else if self.reflection_opacity != default.reflection_opacity && self.reflection.get() == 0 {
            Some("`reflection_opacity` needs a `reflection`")
        } else if has_waves && self.sway.get() == 0 {
            Some("`wavelength`, `period` and `taper` need a `sway`")
        } else {
            None
        }
    }

    /// Adds the palette that it draws with. Boxes with the same effect can share one.
    pub fn add_palette(&self, out: &mut DrawList) -> PaletteRow {
        if self.tint_amount.get() == 0 {
            return PaletteRow::default();
        }
        let palette = out.palette();
        out.add_palette(&palette.towards(palette[self.tint], to_byte(self.tint_amount.share())))
    }

    /// Draws `layers` again inside `area`, through all of the effect but its reflection.
    /// It leaves no clip and no raster set.
    pub fn draw_waves(
        &self,
        area: Rect,
        layers: RangeInclusive<i32>,
        row: PaletteRow,
        moment: Moment,
        out: &mut DrawList,
    ) {
        let heights = area.top as f32..(area.bottom + 1) as f32;
        redraw(area, layers, out, |y| self.scanline(y, heights.clone(), moment).palette(row));
    }

    /// The part of a box that mirrors what is above it.
    pub fn reflection_area(&self, area: Rect) -> Rect {
        Rect { bottom: area.bottom.min(area.top + self.reflection.get() - 1), ..area }
    }

    /// The reflection alone.
    pub fn draw_reflection(
        &self,
        area: Rect,
        layers: RangeInclusive<i32>,
        row: PaletteRow,
        moment: Moment,
        out: &mut DrawList,
    ) {
        let reach = self.reflection.get();
        redraw(self.reflection_area(area), layers, out, |y| {
            let depth = y - area.top as f32;
            let opacity = self.reflection_opacity.share() * (1.0 - depth.floor() / reach as f32);
            Scanline::scrolled(vec2(self.sway_at(y, moment), -2.0 * depth))
                .palette(row)
                .opacity(to_byte(opacity))
        });
    }

    /// The line at height `y`, for a raster of one's own over `heights`. It has no tint and no reflection.
    pub fn scanline(&self, y: f32, heights: Range<f32>, moment: Moment) -> Scanline {
        let down = ((y.floor() - heights.start) / (heights.end - heights.start)).clamp(0.0, 1.0);
        let share = match self.taper {
            Taper::None => 1.0,
            Taper::Top => down,
            Taper::Bottom => 1.0 - down,
        };
        Scanline::scrolled(vec2(self.sway_at(y, moment) * share, 0.0))
    }

    /// All the lines of one game pixel move together.
    pub(super) fn sway_at(&self, y: f32, moment: Moment) -> f32 {
        let share = if moment.is_calm { CALM_SHARE } else { 1.0 };
        let place = y.floor() / self.wavelength.get() as f32;
        let time = moment.ticks * share / self.period.get() as f32;
        let wave = |turns: f32| (turns.fract() * TAU).sin();
        let swell = wave(place + time);
        let ripple = wave(place / RIPPLE_LENGTH - time);
        self.sway.get() as f32 * share * (swell + (ripple - swell) * RIPPLE_SHARE)
    }
}

fn redraw(area: Rect, layers: RangeInclusive<i32>, out: &mut DrawList, line_at: impl FnMut(f32) -> Scanline) {
    if area.is_empty() {
        return;
    }
    let raster = out.add_raster(area.top as f32..(area.bottom + 1) as f32, line_at);
    out.set_clip(area.min().as_vec2(), area.size().as_vec2());
    out.set_raster(Some(raster));
    out.redraw(layers);
    out.set_raster(None);
    out.clear_clip();
}

fn to_byte(share: f32) -> u8 {
    (share * f32::from(u8::MAX)).round() as u8
}
