//! Draws objects.

use glam::{BVec2, IVec2, Vec2, vec2};

use super::lens::Lens;
use super::{HUD_LAYER, Manner, centred, hud, layer_of};
use crate::base::{Palette, Rect, Rgb};
use crate::draw::{Blend, DrawList, PaletteRow};

use crate::platformer::content::rules::{CheatToggle, Power};
use crate::platformer::content::{Key, Level, SpriteFrame, key};
use crate::platformer::world::{Object, World};

const MAX_TINTS: usize = 32;
const GHOST_FADE: u8 = 145;
const TICKS_PER_GLITTER_FRAME: u32 = 6;
const TICKS_PER_BLINK: u32 = 6;
const FULL_LIGHT: Rgb = Rgb(200, 190, 165);

pub struct Painter<'a> {
    world: &'a World,
    level: &'a Level,
    lens: &'a Lens,
    calm: bool,
    /// For one who has just been hit.
    lit: PaletteRow,
    /// For pictures whose indices are amounts of light.
    light: PaletteRow,
    tints: [Option<(Key, PaletteRow)>; MAX_TINTS],
}

fn tinted(palette: &Palette, swaps: &[[u8; 3]]) -> Palette {
    Palette::from_fn(|index| {
        let swap = swaps.iter().find(|&&[first, _, count]| index.wrapping_sub(first) < count);
        palette[swap.map_or(index, |&[first, source, _]| source.wrapping_add(index.wrapping_sub(first)))]
    })
}

impl<'a> Painter<'a> {
    pub fn new(
        world: &'a World,
        level: &'a Level,
        lens: &'a Lens,
        manner: Manner,
        out: &mut DrawList,
    ) -> Self {
        let lit = if manner.look.classic || manner.calm {
            PaletteRow::default()
        } else {
            out.add_palette(&out.palette().towards(Rgb::WHITE, 150))
        };
        let light = out.add_palette(&Palette::from_fn(|amount| Rgb::BLACK.towards(FULL_LIGHT, amount)));
        let mut tints = [None; MAX_TINTS];
        for (slot, (name, swaps)) in tints.iter_mut().zip(&level.rules.tints) {
            *slot = Some((Key::of(name), out.add_palette(&tinted(out.palette(), swaps))));
        }
        Self { world, level, lens, calm: manner.calm, lit, light, tints }
    }

    /// `chosen` is the player's palette for him, which goes before a mod's.
    pub fn hero(&self, chosen: Option<PaletteRow>, out: &mut DrawList) {
        let (hero, clock) = (&self.world.hero, self.world.shared.clock);
        let mut object = hero.object.clone();
        if hero.has(Power::Invulnerable) && (clock / TICKS_PER_BLINK).is_multiple_of(2) {
            object.sprite.lit_until = u32::MAX;
        }
        object.sprite.fade = if hero.has(Power::Ghost) { GHOST_FADE } else { 0 };
        let row = chosen.or_else(|| self.level.palettes.hero.as_ref().map(|own| out.add_palette(own)));
        self.object(&object, row.unwrap_or_default(), out);

        let mark = self.level.assets.images(key!("speech")).filter(|_| clock < hero.exclaims_until);
        if let Some(mark) = mark {
            let above = self.lens.project(&object) + vec2(0.0, object.body.top as f32 - 30.0);
            out.sprite(centred(mark.cycled(0), above, IVec2::ZERO, BVec2::FALSE));
        }
    }

    pub fn object(&self, object: &Object, row: PaletteRow, out: &mut DrawList) {
        let (sprite, assets, clock) = (&object.sprite, &self.level.assets, self.world.shared.clock);
        if sprite.hidden || (sprite.blinks && !self.calm && (clock / TICKS_PER_BLINK) % 2 == 1) {
            return;
        }
        let flip = BVec2::new(
            sprite.mirrored,
            sprite.inverted != self.world.hero.stats.has(CheatToggle::UpsideDown),
        );
        if let Some(frame) = sprite.glow.and_then(|key| assets.images(key)).map(|images| images.cycled(0))
            && let Some(position) = self.place(object, frame, out)
        {
            out.sprite(centred(frame, position, IVec2::ZERO, flip).palette(self.light).blend(Blend::Add));
        }
        let Some(frame) = assets.frame(sprite.images, sprite.frame) else { return };
        let Some(position) = self.place(object, frame, out) else { return };

        if let Some(anchor) = sprite.chained_to.map(|anchor| self.lens.project_fine(anchor)) {
            let links = (anchor.distance(position) / (frame.size.y - 3).max(1) as f32) as u32;
            out.sprites((0..links).map(|link| {
                centred(frame, anchor.lerp(position, link as f32 / links as f32), IVec2::ZERO, BVec2::FALSE)
            }));
        }
        let tint = self.tints.iter().flatten().find(|tint| Some(tint.0) == sprite.tint);
        let row = if clock < sprite.lit_until { self.lit } else { tint.map_or(row, |tint| tint.1) };
        out.sprite(centred(frame, position, sprite.offset, flip).palette(row).opacity(u8::MAX - sprite.fade));
        if let Some(glitter) = sprite.glitter.and_then(|key| assets.images(key)) {
            let frame = glitter.cycled(clock / TICKS_PER_GLITTER_FRAME + object.id.0 * 5);
            out.sprite(centred(frame, position, IVec2::ZERO, BVec2::FALSE));
        }
    }

    /// Sets the object's layer, and returns where it is in the view, unless it is out of sight.
    fn place(&self, object: &Object, frame: &SpriteFrame, out: &mut DrawList) -> Option<Vec2> {
        let sprite = &object.sprite;
        if let Some(offset) = sprite.pinned_at {
            out.set_layer(HUD_LAYER + 1);
            return Some((offset + IVec2::X * out.layout().view().x as i32 / 2).as_vec2());
        }
        let reach = (frame.offset.abs() + sprite.offset.abs() + frame.size).min(IVec2::splat(1 << 20));
        if sprite.flight == 0
            && sprite.chained_to.is_none()
            && !Rect::around(object.px(), reach).overlaps(self.lens.area())
        {
            return None;
        }
        out.set_layer(layer_of(object.z));
        let position = self.lens.project(object);
        if sprite.flight == 0 {
            return Some(position);
        }
        let ticks = self.level.rules.world.loot.flight.ticks().max(1) as f32;
        let flown = (((sprite.flight - 1) as f32 + self.lens.blend()) / ticks).min(1.0);
        Some(position.lerp(hud::score_icon(self.level, out), flown))
    }
}
