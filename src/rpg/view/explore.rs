//! Draws the map that the hero is walking on, with its people and its weather.

use glam::{IVec2, Vec2, ivec2};

use super::colors::{BLACK, GOLD};
use super::landscape::{self, Tier, Upright};
use super::lights;
use super::painter::ScenePainter;
use super::transform::MapTransform;
use crate::base::{Rect, mix};
use crate::draw::{PaletteRow, ParticleGroup};
use crate::rpg::asset_cache::OUTLINE;
use crate::rpg::content::{Effect, Event, Facing, Id, Pic, Plane, TICKS_PER_DOS_TICK};
use crate::rpg::scenery::Scenery;
use crate::rpg::scenes::explore::Explore;
use crate::rpg::world::World;

const TICKS_TO_FIDGET: i32 = 70 * TICKS_PER_DOS_TICK;
const TICKS_PER_FIDGET_FRAME: i32 = 2 * TICKS_PER_DOS_TICK;
/// From one fidget to the next.
const FIDGET_PERIOD_FRAMES: i32 = 60;
const TICKS_PER_BOAT_FRAME: i32 = 12;
/// The hero shows this much through whatever hides him.
const SEE_THROUGH_OPACITY: u8 = 90;

/// Clouds drift in a pattern of this size, which repeats.
const SKY_SIZE: IVec2 = ivec2(1400, 800);
const CLOUD_COUNT: u32 = 9;
/// Their clock starts again after this, before it outgrows a float.
const CLOUD_PERIOD_TICKS: i32 = 1_000_000;

pub fn draw(explore: &Explore, painter: &mut ScenePainter) {
    let world = painter.cx.world;
    let options = painter.cx.options;
    let transform = &MapTransform::new(world.content.style.iso, world.focus(), options);

    let mut uprights = landscape::draw_ground(&world.map, transform, painter);
    if let Some(&goal) = explore.route.first() {
        painter.shape(OUTLINE, on_ground(goal, transform, world), GOLD, 200);
    }
    add_events(transform, painter, &mut uprights);
    uprights.extend(moored_boat(transform, world));
    let hero = place_hero(transform, painter);
    uprights.extend(hero);
    let scenery = Scenery::of_place(world);
    lights::add_ornaments(scenery, transform, painter, &mut uprights);
    painter.particles(Effect::UNDERFOOT, transform);
    landscape::draw_uprights(uprights, painter);
    lights::draw_line_effects(scenery, transform, painter);

    if let Some(hero) = hero
        && !options.classic
        && world.state.pose.is_none()
    {
        hero.opacity(SEE_THROUGH_OPACITY).draw(painter);
    }
    if world.is_outdoors() || world.place().misty {
        draw_clouds(transform, painter);
    }
    painter.particles(ParticleGroup::default(), transform);
    lights::light(scenery, Some(transform.moving(world.state.hero)), transform, painter);
    if let Some(gloom) = world.content.style.gloom
        && options.classic
        && scenery.is_dark()
    {
        draw_darkness(gloom, painter);
    }
}

/// Where one stands on a cell, whose ground may be raised.
fn on_ground(cell: IVec2, transform: &MapTransform, world: &World) -> Vec2 {
    transform.cell(cell) - Vec2::Y * world.map.get(Plane::Lift, cell) as f32
}

/// Adds those that the map's cells are marked with, and those that have a cell of their own.
fn add_events(transform: &MapTransform, painter: &mut ScenePainter, uprights: &mut Vec<Upright>) {
    let world = painter.cx.world;
    if !world.is_outdoors() {
        for cell in landscape::cells_in_reach(transform, painter) {
            if let Some((id, event)) = world.mark_at(cell) {
                uprights.extend(place_event(id, event, cell, transform, painter));
            }
        }
    }
    for (id, event) in world.placed_events() {
        uprights.extend(place_event(id, event, event.cell, transform, painter));
    }
}

/// Draws a person's shadow, and returns the event's picture if it has one.
fn place_event(
    id: Id,
    event: &Event,
    cell: IVec2,
    transform: &MapTransform,
    painter: &mut ScenePainter,
) -> Option<Upright> {
    let world = painter.cx.world;
    let at = on_ground(cell, transform, world);
    let mut pic = event.picture(world.state.clock / TICKS_PER_DOS_TICK);
    if let Some((role, mut facing)) = event.person {
        landscape::draw_shadow(at, painter);
        // Whoever is spoken to turns to the hero.
        if world.state.listener == Some(id) {
            facing = Facing::along(world.state.hero.cell - cell).unwrap_or(facing);
        }
        if let Some(figure) = world.content.figures.get(&world.role(role).figure) {
            pic = Some(figure.stance.facing(facing, 0));
        }
    }
    Some(Upright::new(pic?, at, &world.map, cell, Tier::Event).figure_if(event.person.is_some()))
}

fn moored_boat(transform: &MapTransform, world: &World) -> Option<Upright> {
    let boat = world.state.boat?;
    if boat.boarded || !world.is_outdoors() {
        return None;
    }
    let pic = world.content.style.boat.facing(boat.facing, 0);
    Some(Upright::new(pic, transform.cell(boat.cell), &world.map, boat.cell, Tier::Event))
}

/// Draws his shadow, and returns his picture unless a script has hidden him.
fn place_hero(transform: &MapTransform, painter: &mut ScenePainter) -> Option<Upright> {
    let world = painter.cx.world;
    let motion = world.state.hero;
    let at =
        transform.moving(motion) + on_ground(motion.cell, transform, world) - transform.cell(motion.cell);
    landscape::draw_shadow(at, painter);

    let hero = Upright::figure(hero_picture(world)?, at, &world.map, motion);
    // The player's palette for him is not faded, so it is used only while nothing else is.
    Some(match painter.cx.options.hero_palette {
        Some(row) if world.state.shade == 0 => hero.palette(row),
        _ => hero,
    })
}

fn hero_picture(world: &World) -> Option<Pic> {
    let style = &world.content.style;
    let state = &world.state;
    match state.pose {
        Some(..0) => return None,
        Some(frame) => return Some(Pic { sheet: world.map.tile(1).pic.sheet, frame }),
        None => {}
    }
    if world.is_sailing() {
        return Some(
            style.boat.facing(state.facing, state.clock / TICKS_PER_BOAT_FRAME % style.boat.len.max(1)),
        );
    }

    let fidgeting_ticks = state.clock - state.last_moved_at - TICKS_TO_FIDGET;
    let fidget_frame = fidgeting_ticks / TICKS_PER_FIDGET_FRAME % FIDGET_PERIOD_FRAMES - 1;
    if world.is_outdoors() && (0..style.fidget.len).contains(&fidget_frame) {
        return Some(style.fidget.facing(state.facing, fidget_frame));
    }
    Some(landscape::walk_frame(style.walk, state.facing, state.hero, state.clock, world))
}

fn draw_clouds(transform: &MapTransform, painter: &mut ScenePainter) {
    let world = painter.cx.world;
    let clouds = world.content.style.clouds;
    if clouds.len <= 0 {
        return;
    }
    let ticks = (world.state.clock % CLOUD_PERIOD_TICKS) as f32 + painter.cx.options.blend;
    let opacity = if painter.cx.options.classic { 200 } else { 130 };
    for number in 0..CLOUD_COUNT {
        let start = ivec2(mix(number + 1) as i32, mix(!number) as i32).rem_euclid(SKY_SIZE).as_vec2();
        let pixels_a_tick = 0.12 + number as f32 * 0.02;
        let drifted = start + transform.origin + Vec2::X * ticks * pixels_a_tick;
        let at = drifted.rem_euclid(SKY_SIZE.as_vec2()) - SKY_SIZE.as_vec2() / 2.0;
        painter.picture(clouds.frame(number as i32 % clouds.len), at, PaletteRow::default(), opacity);
    }
}

/// In the classic look, a cave is black outside the oval hole in `gloom`.
fn draw_darkness(gloom: Pic, painter: &mut ScenePainter) {
    let Some(frame) = painter.cx.assets.frame(gloom) else { return };
    painter.shape(gloom, Vec2::ZERO, BLACK, u8::MAX);

    let view = painter.view();
    let covered = Rect::spanning(-frame.size / 2, frame.size / 2 - 1);
    painter.tint(Rect { left: view.left, right: covered.left - 1, ..covered }, BLACK, u8::MAX);
    painter.tint(Rect { left: covered.right + 1, right: view.right, ..covered }, BLACK, u8::MAX);
    painter.tint(Rect { bottom: covered.top - 1, ..view }, BLACK, u8::MAX);
    painter.tint(Rect { top: covered.bottom + 1, ..view }, BLACK, u8::MAX);
}
