//! Turns a world into a draw list. Nothing here can change the game.

mod hud;
mod lens;
mod planes;
pub mod screens;

use glam::{BVec2, IVec2, Vec2, vec2};
use lens::Lens;

use super::content::rules::Power;
use super::content::{Frame, Key, Level, key};
use super::world::{Object, Phase, World};
use crate::base::{Palette, Rect, Rgb};
use crate::draw::{DrawList, Fill, PaletteRow, Sprite};
use crate::game::Look;
use crate::ui::Font;

/// Over every actor, and under the front plane.
const PARTICLE_Z: i32 = 7000;
const HUD_LAYER: i32 = 1 << 28;
/// No picture reaches further than this from its object.
const CULL_MARGIN: i32 = 1024;
const MAX_TINTS: usize = 32;
const GHOST_OPACITY: u8 = 110;
const TICKS_PER_GLITTER_FRAME: u32 = 6;
const TICKS_PER_BLINK: u32 = 6;

/// Planes take the even layers, so an object is drawn over a plane of the same z.
fn layer_of(z: i32) -> i32 {
    2 * z + 1
}

pub fn draw(world: &World, level: &Level, look: Look, font: &Font, out: &mut DrawList) {
    let lens = scene(world, level, look, out);
    out.set_layer(HUD_LAYER);
    hud::draw(world, level, font, &lens, out);
    iris(world, level, &lens, out);
}

/// The level and everyone in it, with nothing over them.
fn scene(world: &World, level: &Level, look: Look, out: &mut DrawList) -> Lens {
    level.cycles.iter().for_each(|cycle| {
        out.palette_mut().rotate(cycle.first..=cycle.last, world.shared.clock / cycle.ticks)
    });
    let lens = Lens::new(world, level, look, out.layout());
    planes::draw(level, world.hero.object.px(), &lens, out);

    let lit = if look.classic {
        PaletteRow::default()
    } else {
        out.add_palette(&out.palette().towards(Rgb::WHITE, 150))
    };
    let mut tints = [None; MAX_TINTS];
    for (slot, (name, swaps)) in tints.iter_mut().zip(&level.rules.tints) {
        *slot = Some((Key::of(name), out.add_palette(&tinted(out.palette(), swaps))));
    }
    let painter = Painter { world, level, lens: &lens, lit, tints };
    let sleepers = world.population.asleep_near(lens.area().grown(CULL_MARGIN));
    for actor in sleepers.chain(&world.population.awake) {
        painter.object(&actor.object, PaletteRow::default(), u8::MAX, out);
    }
    painter.hero(out);
    if !look.classic {
        out.set_layer(layer_of(PARTICLE_Z));
        out.particles(lens.corner(), look.blend);
    }

    lens
}

fn tinted(palette: &Palette, swaps: &[[u8; 3]]) -> Palette {
    Palette::from_fn(|index| {
        let swap = swaps.iter().find(|&&[first, _, count]| index.wrapping_sub(first) < count);
        palette[swap.map_or(index, |&[first, source, _]| source.wrapping_add(index.wrapping_sub(first)))]
    })
}

struct Painter<'a> {
    world: &'a World,
    level: &'a Level,
    lens: &'a Lens,
    lit: PaletteRow,
    tints: [Option<(Key, PaletteRow)>; MAX_TINTS],
}

impl Painter<'_> {
    fn hero(&self, out: &mut DrawList) {
        let (hero, clock) = (&self.world.hero, self.world.shared.clock);
        let mut object = hero.object.clone();
        if hero.has(Power::Invulnerable) && (clock / TICKS_PER_BLINK).is_multiple_of(2) {
            object.figure.lit_until = u32::MAX;
        }
        let row = self.level.palettes.hero.as_ref().map(|own| out.add_palette(own)).unwrap_or_default();
        self.object(&object, row, if hero.has(Power::Ghost) { GHOST_OPACITY } else { u8::MAX }, out);

        let mark = self.level.library.images(key!("speech")).filter(|_| clock < hero.exclaims_until);
        if let Some(mark) = mark {
            let above = self.lens.project(&object) + vec2(0.0, object.body.top as f32 - 30.0);
            out.sprite(centred(mark.cycled(0), above, IVec2::ZERO, BVec2::FALSE));
        }
    }

    fn object(&self, object: &Object, row: PaletteRow, opacity: u8, out: &mut DrawList) {
        let (figure, library, clock) = (&object.figure, &self.level.library, self.world.shared.clock);
        if figure.hidden || (figure.blinks && (clock / TICKS_PER_BLINK) % 2 == 1) {
            return;
        }
        let Some(frame) = library.frame(figure.images, figure.frame) else { return };
        let reach = frame.offset.abs() + figure.offset.abs() + frame.size;
        if figure.flight == 0
            && figure.chained_to.is_none()
            && !Rect::around(object.px(), reach.min(IVec2::splat(1 << 20))).overlaps(self.lens.area())
        {
            return;
        }

        let mut position = self.lens.project(object);
        out.set_layer(layer_of(object.z));
        if figure.flight > 0 {
            let ticks = self.level.rules.world.loot.flight.ticks().max(1) as f32;
            position = position.lerp(
                hud::score_icon(self.level, out),
                (((figure.flight - 1) as f32 + self.lens.blend()) / ticks).min(1.0),
            );
        }
        if let Some(anchor) = figure.chained_to.map(|anchor| self.lens.project_fine(anchor)) {
            let links = (anchor.distance(position) / (frame.size.y - 3).max(1) as f32) as u32;
            out.sprites((0..links).map(|link| {
                centred(frame, anchor.lerp(position, link as f32 / links as f32), IVec2::ZERO, BVec2::FALSE)
            }));
        }
        let tint = self.tints.iter().flatten().find(|tint| Some(tint.0) == figure.tint);
        let row = if clock < figure.lit_until { self.lit } else { tint.map_or(row, |tint| tint.1) };
        let flip = BVec2::new(figure.mirrored, figure.inverted);
        out.sprite(centred(frame, position, figure.offset, flip).palette(row).opacity(opacity));
        if let Some(glitter) = figure.glitter.and_then(|key| library.images(key)) {
            let frame = glitter.cycled(clock / TICKS_PER_GLITTER_FRAME + object.id.0 * 5);
            out.sprite(centred(frame, position, IVec2::ZERO, BVec2::FALSE));
        }
    }
}

/// Blacks out all but a circle, a row at a time.
fn iris(world: &World, level: &Level, lens: &Lens, out: &mut DrawList) {
    let blend = lens.blend();
    let rules = &level.rules.world.iris;
    let openness = match world.phase {
        Phase::Closing(ticks) => 1.0 - (ticks as f32 + blend) / rules.close.ticks().max(1) as f32,
        Phase::Opening(ticks) => (ticks as f32 + blend) / rules.open.ticks().max(1) as f32,
        Phase::Lost => 0.0,
        Phase::Playing | Phase::Won => return,
    };
    let view = out.layout().view().as_vec2();
    let camera = &world.shared.camera;
    let centre = lens.project_fine(camera.position).clamp(Vec2::ZERO, view);
    let radius = openness.max(0.0) * centre.max(view - centre).length();
    for y in (0..view.y as u32).map(|y| y as f32) {
        let half = (radius * radius - (y - centre.y).powi(2)).max(0.0).sqrt();
        out.fill(Fill::new(vec2(0.0, y), vec2(centre.x - half, 1.0), 0));
        out.fill(Fill::new(vec2(centre.x + half, y), vec2(view.x, 1.0), 0));
    }
}

/// A frame with its centre at `position` plus its own offset and `shift`, both of which a flip reverses.
fn centred(frame: &Frame, position: Vec2, shift: IVec2, flip: BVec2) -> Sprite {
    let offset = IVec2::select(flip, -(frame.offset + shift), frame.offset + shift);
    Sprite::new(frame.image, position + (offset - (frame.size >> 1_i32)).as_vec2()).flip(flip)
}
