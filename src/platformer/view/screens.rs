//! What comes before, between and after the levels.

use glam::{BVec2, IVec2, Vec2, vec2};

use super::{HUD_LAYER, centred, scene};
use crate::base::TICKS_PER_SECOND;
use crate::draw::{DrawList, Fill};
use crate::game::Look;
use crate::platformer::content::{Level, key};
use crate::platformer::world::World;
use crate::ui::{Font, Line, Panel};

fn logo_over_scene(world: &World, level: &Level, look: Look, shade: u8, out: &mut DrawList) {
    scene(world, level, look, out);
    let view = out.layout().view().as_vec2();
    out.set_layer(HUD_LAYER);
    out.fill(Fill::new(Vec2::ZERO, view, 0).opacity(shade));
    if let Some(logo) = level.library.images(key!("logo")) {
        out.sprite(centred(logo.cycled(0), (view * vec2(0.5, 0.24)).round(), IVec2::ZERO, BVec2::FALSE));
    }
}

pub fn title(world: &World, level: &Level, look: Look, font: &Font, out: &mut DrawList) {
    logo_over_scene(world, level, look, 0, out);
    Panel::at(font, vec2(0.5, 0.5)).draw(&[Line::title(format_args!("Press Space, or A on a pad"))], out);
}

pub fn ending(text: &str, world: &World, level: &Level, look: Look, font: &Font, out: &mut DrawList) {
    logo_over_scene(world, level, look, 110, out);
    Panel::centred(font).moved_to(vec2(0.5, 0.72)).draw_text(text, out);
    Panel::at(font, vec2(0.5, 1.0))
        .draw(&[Line::title(format_args!("Final score {}", world.hero.stats.score))], out);
}

pub fn tally(heading: &str, world: &World, font: &Font, out: &mut DrawList) {
    let (treasure, secrets, seconds) =
        (world.shared.treasure, world.shared.secrets, world.shared.clock / TICKS_PER_SECOND);
    let found = format_args!("Secrets {} of {}", secrets.now, secrets.full);
    Panel::centred(font).moved_to(vec2(0.5, 0.2)).draw(
        &[
            Line::title(format_args!("{heading}")),
            Line::plain(format_args!("Score {}", world.hero.stats.score)),
            Line::plain(format_args!("Time {}:{:02}", seconds / 60, seconds % 60)),
            Line::plain(format_args!("Treasure {} of {}", treasure.now, treasure.full)),
            Line::plain(if secrets.full > 0 { found } else { format_args!("") }),
            Line::faint(format_args!("Jump to go on")),
        ],
        out,
    );
}
