//! Swimming, for a hero whose rules have it.

use glam::{IVec2, ivec2};

use super::{Hero, Intent, State};
use crate::platformer::content::{Attribute, Terrain, key};
use crate::platformer::world::{Actor, Context};

/// He floats with his middle this far under, and can leap out from up to twice as deep.
const DRAUGHT_PX: i32 = 10;
const BUBBLE_EVERY_TICKS: u32 = 45;

impl Hero {
    pub(super) fn is_in_water(&self, cx: &Context) -> bool {
        cx.rules.hero.swim.is_some() && is_wet(self.object.px(), cx.terrain)
    }

    /// Starts him swimming if he has come into water. A leap out of it is left to finish.
    pub(super) fn plunge(&mut self, cx: &mut Context) {
        let is_busy = matches!(
            self.state,
            State::Swim | State::Climb | State::Jump { .. } | State::Hurt { .. } | State::Swing(_)
        );
        if is_busy || !self.is_in_water(cx) {
            return;
        }
        if self.is_airborne() {
            self.splash(cx);
        }
        self.let_go(IVec2::ZERO);
        (self.object.velocity, self.object.riding) = (ivec2(0, self.object.velocity.y / 2), None);
        self.enter(State::Swim);
    }

    fn splash(&self, cx: &mut Context) {
        cx.sound(key!("splash"));
        cx.effect(key!("spray"), self.object.px());
    }

    pub(super) fn swim(&mut self, intent: Intent, others: &[Actor], cx: &mut Context) {
        let Some(rules) = cx.rules.hero.swim.as_ref().filter(|_| self.is_in_water(cx)) else {
            return self.fall();
        };
        let terrain = cx.terrain;
        if intent.y < 0 && intent.x == 0 && self.attack.is_none() && self.grab_ladder(intent.y, cx) {
            return;
        }
        let air_within = |px: i32| {
            let above = self.object.px() - IVec2::Y * px;
            !is_wet(above, terrain) && !terrain.is(above, Attribute::Solid)
        };
        let (is_afloat, can_leap) = (air_within(DRAUGHT_PX), air_within(2 * DRAUGHT_PX));
        self.face(intent.x);
        if intent.jump.pressed && can_leap {
            self.splash(cx);
            return self.jump(cx);
        }
        self.start_attack(intent, others, cx);

        let rises = intent.y < 0 || (intent.y == 0 && intent.jump.held);
        let wanted = ivec2(
            intent.x * rules.speed,
            if rises { -rules.speed } else { intent.y * (rules.speed + rules.buoyancy) - rules.buoyancy },
        );
        let (object, change) = (&mut self.object, IVec2::splat(rules.acceleration));
        object.velocity += (wanted - object.velocity).clamp(-change, change);
        if object.slide(object.velocity.x, terrain) {
            object.velocity.x = 0;
        }
        let is_stopped = match object.velocity.y {
            up @ ..0 => is_afloat || object.rise(-up, terrain),
            down => object.descend(down, terrain),
        };
        if is_stopped {
            object.velocity.y = 0;
        }

        self.pose(if intent.x == 0 { "TREAD" } else { "SWIM" });
        if !can_leap && self.ticks.is_multiple_of(BUBBLE_EVERY_TICKS) {
            cx.effect(key!("bubbles"), self.object.px() + self.object.oriented(ivec2(12, -12)));
        }
    }
}

/// A pixel has one attribute, so a ladder or a plank is under water if there is water next to it.
fn is_wet(point: IVec2, terrain: Terrain) -> bool {
    let tile = terrain.tile_size();
    let is_water = |step: IVec2| terrain.is(point + step, Attribute::Water);
    match terrain.at(point) {
        Attribute::Climb => is_water(ivec2(tile.x, 0)) || is_water(ivec2(-tile.x, 0)),
        Attribute::Ground => is_water(ivec2(0, tile.y / 4)),
        other => other == Attribute::Water,
    }
}
