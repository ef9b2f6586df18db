//! Lights a level: its ambient level, its lights, and the walls that cast their shadows.

use glam::{IVec2, Vec2};

use super::context::ViewContext;
use super::draw_order;
use super::lightning::Stroke;
use super::transform::ViewTransform;
use crate::base::Rgb;
use crate::draw::{Blend, DrawList, Fill, Light, Walls};
use crate::formats::map::{Attribute, PlaneKind};
use crate::game::effects::LightSource;
use crate::platformer::content::{Cell, Halo, LevelEffect, LevelEffects, Site};
use crate::platformer::world::Object;

const DEFAULT_FADE_PX: i32 = 128;
/// Walls are sampled once a tile, but within these sizes.
const MIN_WALL_CELL_PX: i32 = 8;
const MAX_WALL_CELL_PX: i32 = 32;
/// How far light gets into a wall.
const WALL_DEPTH_PX: u32 = 44;
/// Of a halo's discs, as shares of the largest.
const HALO_RADII: [f32; 7] = [1.0, 0.78, 0.6, 0.46, 0.35, 0.26, 0.19];

/// The list's camera must be that of the main plane.
pub fn draw(cx: &ViewContext, transform: &ViewTransform, stroke: Option<&Stroke>, out: &mut DrawList) {
    let effects = &cx.level.effects;
    let ambient = ambient_at(effects, transform.corner() + out.layout().view().as_vec2() / 2.0);
    out.set_ambient(stroke.map_or(ambient, |stroke| stroke.brighten(ambient)));
    for &[first, last] in &effects.glowing {
        out.set_glowing(first..=last);
    }

    let moment = cx.moment();
    let mut has_lights = false;
    for light in stroke.and_then(|stroke| stroke.light(transform.corner())).into_iter().chain(flashes(cx)) {
        out.light(light);
        has_lights = true;
    }
    out.set_layer(draw_order::HALOS);
    for Lamp { light, halo, position, seed } in lamps(cx, transform).take(LevelEffects::MAX_LIGHTS_IN_VIEW) {
        out.light(light.at(position, moment, seed));
        has_lights = true;
        if let Some(halo) = halo {
            draw_halo(halo, position + light.offset.as_vec2(), transform, out);
        }
    }
    if has_lights {
        set_walls(cx, out);
    }
}

/// The level's own, changed by the boxes near a point. Of one effect's boxes, the nearest counts.
fn ambient_at(effects: &LevelEffects, point: Vec2) -> Rgb {
    let distance =
        |site: &Site| point.distance(point.clamp(site.area.min().as_vec2(), site.area.max().as_vec2()));
    let mut ambient = effects.ambient.0;
    for sites in effects.ambients.chunk_by(|one, next| one.effect == next.effect) {
        let effect = effects.at(&sites[0]);
        let fade = effect.fade.map_or(DEFAULT_FADE_PX, |fade| fade.get()) as f32;
        let nearness = 1.0 - sites.iter().map(distance).fold(fade, f32::min) / fade;
        ambient = ambient.towards(effect.ambient.unwrap_or_default().0, (nearness * 255.0) as u8);
    }
    ambient
}

fn flashes<'a>(cx: &'a ViewContext) -> impl Iterator<Item = Light> + 'a {
    let lights = cx.world.shared.flashes.iter().flat_map(|event| {
        let flashes = cx.level.effects.on_event(event.name).filter_map(|effect| effect.flash);
        flashes.filter_map(|flash| flash.at(event.position.as_vec2(), event.clock, cx.moment()))
    });
    lights.take(LevelEffects::MAX_LIGHTS_IN_VIEW)
}

/// A lasting light, and where its bearer is in the level.
struct Lamp {
    light: LightSource,
    halo: Option<Halo>,
    position: Vec2,
    seed: u32,
}

/// All that may reach into the view, with the hero's first.
fn lamps<'a>(cx: &'a ViewContext, transform: &'a ViewTransform) -> impl Iterator<Item = Lamp> + 'a {
    let effects = &cx.level.effects;
    let reach = transform.visible_area().grown(Light::MAX_RADIUS as i32);
    let placed = effects.lights.overlapping(reach).filter_map(|site| {
        let LevelEffect { light, halo, .. } = *effects.at(site);
        Some(Lamp { light: light?, halo, position: site.bearer.centre().as_vec2(), seed: site.seed() })
    });
    cx.world.effect_bearers(reach).flat_map(|object| borne_by(object, cx, transform)).chain(placed)
}

fn borne_by<'a>(
    object: &'a Object,
    cx: &'a ViewContext,
    transform: &'a ViewTransform,
) -> impl Iterator<Item = Lamp> + 'a {
    let sprite = &object.sprite;
    cx.level.effects.on_frame(sprite.images, sprite.frame).filter_map(move |(_, effect)| {
        let mut light = effect.light?;
        if sprite.mirrored {
            light.offset.x = light.offset.x.saturating_neg();
        }
        let position = transform.corner() + transform.object_to_view(object);
        Some(Lamp { light, halo: effect.halo, position, seed: object.id.0 })
    })
}

/// Discs that add up towards the centre.
fn draw_halo(halo: Halo, centre: Vec2, transform: &ViewTransform, out: &mut DrawList) {
    if !transform.visible_area().grown(halo.radius.get()).contains(centre.as_ivec2()) {
        return;
    }
    let opacity = (halo.opacity.share() * f32::from(u8::MAX) / HALO_RADII.len() as f32).ceil() as u8;
    for share in HALO_RADII {
        let disc = Fill::circle(centre, (halo.radius.get() as f32 * share).round(), halo.index);
        out.fill(disc.blend(Blend::Add).opacity(opacity));
    }
}

/// A cover blocks light as the wall that it looks like, until the hero is behind it.
fn set_walls(cx: &ViewContext, out: &mut DrawList) {
    let terrain = cx.level.terrain().with_holes(&cx.world.holes);
    let cell_size = terrain.tile_size().clamp(IVec2::splat(MIN_WALL_CELL_PX), IVec2::splat(MAX_WALL_CELL_PX));
    let cover = cx.level.planes.iter().find(|plane| plane.style.kind == PlaneKind::Cover);
    let is_covered = |point: IVec2| {
        cover.is_some_and(|plane| plane.cell(point.div_euclid(plane.tile_size)) != Cell::Empty)
    };
    let is_cover_shut = !is_covered(cx.world.hero.object.px());
    out.set_walls(Walls::new(cell_size.as_uvec2()).depth(WALL_DEPTH_PX), |cell| {
        let centre = cell * cell_size + cell_size / 2;
        terrain.is(centre, Attribute::Solid) || (is_cover_shut && is_covered(centre))
    });
}
