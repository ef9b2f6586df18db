//! Draws a level in play.

use glam::{Vec2, vec2};

use super::context::ViewContext;
use super::lightning::Stroke;
use super::objects::ObjectView;
use super::transform::ViewTransform;
use super::{draw_order, hud, lighting, line_effects, planes};
use crate::base::{Palette, Rgb};
use crate::draw::{DrawList, Fill};
use crate::platformer::content::rules::CheatToggle;
use crate::platformer::units::Millis;
use crate::platformer::world::LevelPhase;

/// No picture reaches further than this from its object.
const CULL_MARGIN_PX: i32 = 1024;
/// The palette index that the iris is drawn in.
const BLACK: u8 = 0;

/// The level, with the HUD over it.
pub fn draw(cx: &ViewContext, out: &mut DrawList) {
    let transform = draw_scenery_and_objects(cx, out);
    out.set_layer(draw_order::HUD);
    hud::draw(cx, &transform, out);
    draw_iris(cx, &transform, out);
}

/// The level and everyone in it. Returns the transform that they were drawn with. What follows is unlit.
pub(super) fn draw_scenery_and_objects(cx: &ViewContext, out: &mut DrawList) -> ViewTransform {
    animate_palette(cx, out.palette_mut());
    let transform = ViewTransform::new(cx, out.layout());
    planes::draw(cx, &transform, out);

    let objects = ObjectView::new(cx, &transform, out);
    let population = &cx.world.population;
    let sleepers = population.asleep_near(transform.visible_area().grown(CULL_MARGIN_PX));
    for actor in sleepers.chain(&population.awake) {
        objects.draw(&actor.object, out);
    }
    objects.draw_hero(out);

    out.set_lit(false);
    if !cx.options.classic {
        draw_effects(cx, &transform, out);
    }
    transform
}

/// All that the classic look leaves out.
fn draw_effects(cx: &ViewContext, transform: &ViewTransform, out: &mut DrawList) {
    let stroke = Stroke::now(cx, out.layout().view().as_vec2());
    if let Some(stroke) = &stroke {
        stroke.draw_in_sky(out);
    }
    out.set_layer(draw_order::PARTICLES);
    out.set_lit(true);
    out.particles(transform.corner(), cx.options.blend);
    out.set_lit(false);

    out.set_camera(transform.corner());
    lighting::draw(cx, transform, stroke.as_ref(), out);
    line_effects::draw(cx, transform, out);
    out.set_camera(Vec2::ZERO);
}

fn animate_palette(cx: &ViewContext, palette: &mut Palette) {
    for cycle in &cx.level.cycles {
        cycle.turn(palette, cx.clock());
    }
    if cx.world.hero.stats.has(CheatToggle::Grey) {
        *palette = Palette::from_fn(|index| to_grey(palette[index]));
    }
}

/// Each channel counts for about as much as the eye gives it.
fn to_grey(Rgb(red, green, blue): Rgb) -> Rgb {
    let grey = ((3 * u16::from(red) + 6 * u16::from(green) + u16::from(blue)) / 10) as u8;
    Rgb(grey, grey, grey)
}

/// Blacks out all but a circle round the camera, a row at a time, as a life ends or begins.
fn draw_iris(cx: &ViewContext, transform: &ViewTransform, out: &mut DrawList) {
    let rules = &cx.level.rules.world.iris;
    let progress =
        |ticks: u32, whole: Millis| (ticks as f32 + cx.options.blend) / whole.ticks().max(1) as f32;
    let openness = match cx.world.phase {
        LevelPhase::Closing(ticks) => 1.0 - progress(ticks, rules.close),
        LevelPhase::Opening(ticks) => progress(ticks, rules.open),
        LevelPhase::Lost => 0.0,
        LevelPhase::Playing | LevelPhase::Won => return,
    };

    let view = out.layout().view().as_vec2();
    let centre = transform.point_to_view(cx.world.shared.camera.position).clamp(Vec2::ZERO, view);
    let to_furthest_corner = centre.max(view - centre).length();
    let radius = openness.max(0.0) * to_furthest_corner;
    for row in 0..out.layout().view().y {
        let y = row as f32;
        let half_chord = (radius * radius - (y - centre.y).powi(2)).max(0.0).sqrt();
        out.fill(Fill::new(vec2(0.0, y), vec2(centre.x - half_chord, 1.0), BLACK));
        out.fill(Fill::new(vec2(centre.x + half_chord, y), vec2(view.x, 1.0), BLACK));
    }
}
