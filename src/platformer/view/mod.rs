//! Turns a world into a draw list. Nothing here can change the game.

mod hud;
mod layers;
mod lens;
mod painter;
mod planes;
pub mod posters;
pub mod screens;

use glam::{BVec2, IVec2, Vec2, vec2};
use lens::Lens;
use painter::Painter;

use super::content::rules::CheatToggle;
use super::content::{Level, SpriteFrame};
use super::world::{LevelPhase, World};
use crate::base::{Palette, Rgb};
use crate::draw::{DrawList, Fill, PaletteRow, Sprite};
use crate::game::DrawOptions;

/// Over every actor, and under the front plane.
const PARTICLE_Z: i32 = 7000;
const HUD_LAYER: i32 = 1 << 28;
/// No picture reaches further than this from its object.
const CULL_MARGIN: i32 = 1024;

/// How the player wants it shown.
#[derive(Clone, Copy)]
pub struct Manner {
    pub look: DrawOptions,
    /// With no shaking or flashing.
    pub calm: bool,
}

/// Planes take the even layers, so an object is drawn over a plane of the same z.
fn layer_of(z: i32) -> i32 {
    2 * z + 1
}

pub fn draw(
    world: &World,
    level: &Level,
    manner: Manner,
    words: &crate::text::Translator,
    prompts: &crate::input::Prompts,
    out: &mut DrawList,
) {
    let lens = scene(world, level, manner, out);
    out.set_layer(HUD_LAYER);
    hud::draw(world, level, words, prompts, &lens, out);
    iris(world, level, &lens, out);
}

/// The level and everyone in it, with nothing over them.
fn scene(world: &World, level: &Level, manner: Manner, out: &mut DrawList) -> Lens {
    level.cycles.iter().for_each(|cycle| cycle.turn(out.palette_mut(), world.shared.clock));
    if world.hero.stats.has(CheatToggle::Grey) {
        let grey = |Rgb(red, green, blue)| {
            ((3 * u16::from(red) + 6 * u16::from(green) + u16::from(blue)) / 10) as u8
        };
        *out.palette_mut() =
            Palette::from_fn(|index| Rgb::BLACK.towards(Rgb::WHITE, grey(out.palette()[index])));
    }
    let lens = Lens::new(world, level, manner, out.layout());
    let look = manner.look;
    planes::draw(level, world.hero.object.px(), world.shared.clock, &lens, out);

    let painter = Painter::new(world, level, &lens, manner, out);
    let sleepers = world.population.asleep_near(lens.area().grown(CULL_MARGIN));
    for actor in sleepers.chain(&world.population.awake) {
        painter.object(&actor.object, PaletteRow::default(), out);
    }
    painter.hero(look.hero_palette, out);
    if !look.classic {
        out.set_layer(layer_of(PARTICLE_Z));
        out.particles(lens.corner(), look.blend);
    }

    lens
}

/// Blacks out all but a circle, a row at a time.
fn iris(world: &World, level: &Level, lens: &Lens, out: &mut DrawList) {
    let blend = lens.blend();
    let rules = &level.rules.world.iris;
    let openness = match world.phase {
        LevelPhase::Closing(ticks) => 1.0 - (ticks as f32 + blend) / rules.close.ticks().max(1) as f32,
        LevelPhase::Opening(ticks) => (ticks as f32 + blend) / rules.open.ticks().max(1) as f32,
        LevelPhase::Lost => 0.0,
        LevelPhase::Playing | LevelPhase::Won => return,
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
fn centred(frame: &SpriteFrame, position: Vec2, shift: IVec2, flip: BVec2) -> Sprite {
    let offset = IVec2::select(flip, -(frame.offset + shift), frame.offset + shift);
    Sprite::new(frame.image, position + (offset - (frame.size >> 1_i32)).as_vec2()).flip(flip)
}
