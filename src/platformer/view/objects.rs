//! Draws the hero and the level's objects.

use glam::{BVec2, IVec2, Vec2, vec2};

use super::context::ViewContext;
use super::sprites::{centred, oriented};
use super::transform::ViewTransform;
use super::{draw_order, hud};
use crate::base::{Palette, Rect, Rgb};
use crate::draw::{Blend, DrawList, PaletteRow};
use crate::platformer::content::rules::{CheatToggle, Power};
use crate::platformer::content::{Key, SpriteFrame, key};
use crate::platformer::world::Object;

const MAX_TINTS: usize = 32;
const GHOST_FADE: u8 = 145;
const TICKS_PER_GLITTER_FRAME: u32 = 6;
/// Each object's glitter is this many frames ahead of the last one's, so that they do not flash together.
const GLITTER_STAGGER: u32 = 5;
const TICKS_PER_BLINK: u32 = 6;
/// How far a hit object's colours go towards white, out of 255.
const HIT_FLASH: u8 = 150;
const FULL_GLOW: Rgb = Rgb(200, 190, 165);
/// From the top of the hero's body to the middle of the mark that shows him speaking.
const SPEECH_MARK_RISE_PX: f32 = 30.0;
const LINK_OVERLAP_PX: i32 = 3;
/// Keeps the box round a picture from overflowing.
const MAX_REACH_PX: i32 = 1 << 20;

/// Holds the palette rows that objects are drawn with in one frame.
pub struct ObjectView<'a> {
    cx: &'a ViewContext<'a>,
    transform: &'a ViewTransform,
    /// For one who has just been hit.
    flash: PaletteRow,
    /// For pictures whose indices are amounts of light.
    glow: PaletteRow,
    tints: [Option<(Key, PaletteRow)>; MAX_TINTS],
}

impl<'a> ObjectView<'a> {
    pub fn new(cx: &'a ViewContext, transform: &'a ViewTransform, out: &mut DrawList) -> Self {
        let flash = if cx.options.classic || cx.is_calm {
            PaletteRow::default()
        } else {
            out.add_palette(&out.palette().towards(Rgb::WHITE, HIT_FLASH))
        };
        let glow = out.add_palette(&Palette::from_fn(|amount| Rgb::BLACK.towards(FULL_GLOW, amount)));
        let mut tints = [None; MAX_TINTS];
        for (slot, (name, swaps)) in tints.iter_mut().zip(&cx.level.rules.tints) {
            let row = out.add_palette(&recolored(out.palette(), swaps));
            *slot = Some((Key::of(name), row));
        }
        Self { cx, transform, flash, glow, tints }
    }

    pub fn draw(&self, object: &Object, out: &mut DrawList) {
        // Whatever can be struck is an enemy or holds something.
        self.draw_in_palette(object, PaletteRow::default(), object.hit_box.is_some(), out);
    }

    pub fn draw_hero(&self, out: &mut DrawList) {
        let hero = &self.cx.world.hero;
        let mut object = hero.object.clone();
        if hero.has(Power::Invulnerable) && self.is_blink_on() {
            object.sprite.lit_until = u32::MAX;
        }
        object.sprite.fade = if hero.has(Power::Ghost) { GHOST_FADE } else { 0 };

        // The player's palette for him goes before a mod's.
        let row = match (self.cx.options.hero_palette, &self.cx.level.palettes.hero) {
            (Some(chosen), _) => chosen,
            (None, Some(palette)) => out.add_palette(palette),
            (None, None) => PaletteRow::default(),
        };
        self.draw_in_palette(&object, row, true, out);

        if self.cx.clock() < hero.exclaims_until
            && let Some(mark) = self.cx.level.assets.images(key!("speech"))
        {
            let rise = vec2(0.0, object.body.top as f32 - SPEECH_MARK_RISE_PX);
            out.sprite(centred(mark.cycled(0), self.transform.object_to_view(&object) + rise));
        }
    }

    fn is_blink_on(&self) -> bool {
        (self.cx.clock() / TICKS_PER_BLINK).is_multiple_of(2)
    }

    fn draw_in_palette(&self, object: &Object, usual_row: PaletteRow, is_figure: bool, out: &mut DrawList) {
        let sprite = &object.sprite;
        let assets = &self.cx.level.assets;
        let is_blinked_out = sprite.blinks && !self.cx.is_calm && !self.is_blink_on();
        if sprite.hidden || is_blinked_out {
            return;
        }
        let is_upside_down = sprite.inverted != self.cx.world.hero.stats.has(CheatToggle::UpsideDown);
        let flip = BVec2::new(sprite.mirrored, is_upside_down);

        if let Some(glow) = sprite.glow.and_then(|key| assets.images(key))
            && let Some(position) = self.place(object, glow.cycled(0), out)
        {
            let glow = oriented(glow.cycled(0), position, IVec2::ZERO, flip);
            out.sprite(glow.palette(self.glow).blend(Blend::Add));
        }

        let Some(frame) = assets.frame(sprite.images, sprite.frame) else { return };
        let Some(position) = self.place(object, frame, out) else { return };
        if let Some(anchor) = sprite.chained_to {
            draw_chain(frame, self.transform.point_to_view(anchor), position, out);
        }
        let row = self.special_row(object).unwrap_or(usual_row);
        let picture =
            oriented(frame, position, sprite.offset, flip).palette(row).opacity(u8::MAX - sprite.fade);
        if is_figure {
            out.figure(picture);
        } else {
            out.sprite(picture);
        }

        if let Some(glitter) = sprite.glitter.and_then(|key| assets.images(key)) {
            let step = self.cx.clock() / TICKS_PER_GLITTER_FRAME + object.id.0 * GLITTER_STAGGER;
            out.sprite(centred(glitter.cycled(step), position));
        }
    }

    /// The row of an object that has just been hit, or has a tint.
    fn special_row(&self, object: &Object) -> Option<PaletteRow> {
        if self.cx.clock() < object.sprite.lit_until {
            return Some(self.flash);
        }
        let wanted = object.sprite.tint?;
        let &(_, row) = self.tints.iter().flatten().find(|(name, _)| *name == wanted)?;
        Some(row)
    }

    /// Sets the object's layer, and returns where it is in the view, unless it is out of sight.
    fn place(&self, object: &Object, frame: &SpriteFrame, out: &mut DrawList) -> Option<Vec2> {
        let sprite = &object.sprite;
        if let Some(from_top_centre) = sprite.pinned_at {
            out.set_layer(draw_order::OVER_HUD);
            out.set_lit(false);
            let centre_x = out.layout().view().x as i32 / 2;
            return Some((from_top_centre + IVec2::X * centre_x).as_vec2());
        }

        let is_flying_to_score = sprite.flight != 0;
        let reach = (frame.offset.abs() + sprite.offset.abs() + frame.size).min(IVec2::splat(MAX_REACH_PX));
        let is_near = Rect::around(object.px(), reach).overlaps(self.transform.visible_area());
        if !is_near && !is_flying_to_score && sprite.chained_to.is_none() {
            return None;
        }

        out.set_layer(draw_order::of_object(object.z));
        out.set_lit(!is_flying_to_score && !self.cx.level.effects.is_unlit(sprite.images, sprite.frame));
        let position = self.transform.object_to_view(object);
        if !is_flying_to_score {
            return Some(position);
        }
        let flight_ticks = self.cx.level.rules.world.loot.flight.ticks().max(1) as f32;
        let flown = (((sprite.flight - 1) as f32 + self.cx.options.blend) / flight_ticks).min(1.0);
        Some(position.lerp(hud::score_icon(self.cx.level, out.layout()), flown))
    }
}

/// Copies of one link, from the anchor up to the end but not on it.
fn draw_chain(link: &SpriteFrame, anchor: Vec2, end: Vec2, out: &mut DrawList) {
    let pitch = (link.size.y - LINK_OVERLAP_PX).max(1) as f32;
    let links = (anchor.distance(end) / pitch) as u32;
    out.sprites((0..links).map(|number| centred(link, anchor.lerp(end, number as f32 / links as f32))));
}

/// The first swap that has an index decides its colour.
fn recolored(palette: &Palette, swaps: &[[u8; 3]]) -> Palette {
    Palette::from_fn(|index| {
        for &[first, first_source, count] in swaps {
            let offset = index.wrapping_sub(first);
            if offset < count {
                return palette[first_source.wrapping_add(offset)];
            }
        }
        palette[index]
    })
}
