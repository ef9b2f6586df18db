//! A storm's lightning: a bolt and a glare behind the scenery, and a light in front of it.

use glam::{Vec2, vec2};

use super::context::ViewContext;
use super::draw_order;
use crate::base::{Rgb, mix};
use crate::draw::{Blend, DrawList, Fill, Light};
use crate::game::effects::Moment;
use crate::platformer::content::Lightning;

/// A stroke flashes a second time this much later.
const ECHO_TICKS: u32 = 9;
/// How much of the bolt's colour is added to the sky, out of 255.
const GLARE: f32 = 96.0;
/// The bolt shows while the stroke is stronger than this.
const BOLT_STRENGTH: f32 = 0.25;
/// How far the ambient level goes towards the flash's colour, out of 255.
const AMBIENT_GLARE: f32 = 160.0;
/// A span begins with a lull of one part in this many.
const SPAN_TO_LULL: u32 = 8;
/// How far from the middle a bolt may enter, as a share of the view's width.
const ENTRY_SPREAD: f32 = 0.4;
/// The view is this many steps high, so a bolt ends above its bottom.
const STEPS_TO_A_VIEW: u32 = 22;
const BOLT_STEPS: u32 = 18;
const BRANCH_STEPS: u32 = 4;
/// The most that each drifts sideways for a pixel that it falls.
const BOLT_LEAN: f32 = 0.3;
const BRANCH_LEAN: f32 = 1.2;
const BOLT_WIDTH_PX: f32 = 2.0;
const BRANCH_WIDTH_PX: f32 = 1.0;
/// One step in this many starts a branch.
const STEPS_TO_A_BRANCH: u32 = 4;

/// One stroke, at the moment that is drawn.
pub struct Stroke {
    lightning: Lightning,
    moment: Moment,
    /// The clock at its latest flash.
    began: u32,
    /// From 1 down to 0.
    strength: f32,
    seed: u32,
    view: Vec2,
}

impl Stroke {
    /// Each span of ticks has one, at a random time in the half that follows its lull. A calm storm has none.
    pub fn now(cx: &ViewContext, view: Vec2) -> Option<Self> {
        let lightning = cx.level.effects.lightning.filter(|_| !cx.is_calm)?;
        let span = lightning.every.get() as u32;
        let seed = mix(cx.clock() / span + 1);
        let first = (cx.clock() / span * span).wrapping_add(span / SPAN_TO_LULL + seed % (span / 2));
        let began = if cx.clock().checked_sub(first)? < ECHO_TICKS { first } else { first + ECHO_TICKS };
        let moment = cx.moment();
        let strength = lightning.flash.strength(began, moment);
        (strength > 0.0).then_some(Self { lightning, moment, began, strength, seed, view })
    }

    /// Where the bolt enters the view.
    fn top(&self) -> Vec2 {
        vec2(self.view.x * (0.5 + ENTRY_SPREAD * signed_random(self.seed)), 0.0)
    }

    pub fn brighten(&self, ambient: Rgb) -> Rgb {
        ambient.towards(self.lightning.flash.color.0, (self.strength * AMBIENT_GLARE) as u8)
    }

    /// `corner` is where the view is in the level.
    pub fn light(&self, corner: Vec2) -> Option<Light> {
        self.lightning.flash.at(corner + self.top(), self.began, self.moment)
    }

    /// The list must have no camera.
    pub fn draw_in_sky(&self, out: &mut DrawList) {
        out.set_layer(draw_order::SKY);
        let glare = Fill::new(Vec2::ZERO, self.view, self.lightning.index);
        out.fill(glare.blend(Blend::Add).opacity((self.strength * GLARE) as u8));
        if self.strength > BOLT_STRENGTH {
            self.draw_bolt(self.top(), BOLT_STEPS, BOLT_WIDTH_PX, self.seed, out);
        }
    }

    fn draw_bolt(&self, mut from: Vec2, steps: u32, width: f32, mut seed: u32, out: &mut DrawList) {
        let step_px = self.view.y / STEPS_TO_A_VIEW as f32;
        let is_trunk = steps == BOLT_STEPS;
        let lean = signed_random(!seed) * if is_trunk { BOLT_LEAN } else { BRANCH_LEAN };
        for _ in 0..steps {
            seed = mix(seed.wrapping_add(1));
            let to = (from + vec2(lean + signed_random(seed), 1.0) * step_px).round();
            out.fill(Fill::line(from, to, width, self.lightning.index).blend(Blend::Add));
            if is_trunk && seed.is_multiple_of(STEPS_TO_A_BRANCH) {
                self.draw_bolt(to, BRANCH_STEPS, BRANCH_WIDTH_PX, !seed, out);
            }
            from = to;
        }
    }
}

/// From -1 to 1.
fn signed_random(seed: u32) -> f32 {
    mix(seed) as i32 as f32 / i32::MAX as f32
}
