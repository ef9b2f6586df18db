//! Swimming, for a hero whose rules have it.

use glam::{IVec2, ivec2};

use super::{Hero, HeroState, Intent};
use crate::platformer::content::rules::SwimRules;
use crate::platformer::content::{Attribute, Terrain, key};
use crate::platformer::units::{DOWN, UP};
use crate::platformer::world::{Actor, Context};

/// He floats with his middle this far under, and can leap out from up to twice as deep.
const FLOAT_DEPTH_PX: i32 = 10;
const MOUTH: IVec2 = ivec2(12, -12);
const BUBBLE_EVERY_TICKS: u32 = 45;

impl Hero {
    pub(super) fn is_in_water(&self, cx: &Context) -> bool {
        cx.rules.hero.swim.is_some() && is_wet(self.object.px(), cx.terrain)
    }

    /// Starts him swimming if he has come into water. A leap out of it is left to finish.
    pub(super) fn enter_water(&mut self, cx: &mut Context) {
        let is_busy = matches!(
            self.state,
            HeroState::Swim
                | HeroState::Climb
                | HeroState::Jump { .. }
                | HeroState::Hurt { .. }
                | HeroState::Swing(_)
        );
        if is_busy || !self.is_in_water(cx) {
            return;
        }
        if self.is_airborne() {
            self.splash(cx);
        }
        self.let_go(IVec2::ZERO);
        self.object.velocity = ivec2(0, self.object.velocity.y / 2);
        self.object.riding = None;
        self.enter(HeroState::Swim);
    }

    fn splash(&self, cx: &mut Context) {
        cx.sound(key!("splash"));
        cx.effect(key!("spray"), self.object.px());
    }

    pub(super) fn swim(&mut self, intent: Intent, others: &[Actor], cx: &mut Context) {
        let rules = match &cx.rules.hero.swim {
            Some(rules) if self.is_in_water(cx) => rules,
            _ => return self.fall(),
        };
        if intent.y < 0 && intent.x == 0 && self.attack.is_none() && self.grab_ladder(intent.y, cx) {
            return;
        }
        let can_leap = self.has_air_within(2 * FLOAT_DEPTH_PX, cx.terrain);
        self.face(intent.x);
        if intent.jump.pressed && can_leap {
            self.splash(cx);
            return self.jump(cx);
        }
        self.start_attack(intent, others, cx);
        self.stroke(intent, rules, cx.terrain);

        self.pose(if intent.x == 0 { "TREAD" } else { "SWIM" });
        if !can_leap && self.ticks.is_multiple_of(BUBBLE_EVERY_TICKS) {
            cx.effect(key!("bubbles"), self.object.px() + self.object.oriented(MOUTH));
        }
    }

    /// Whether there is open air this far over his middle.
    fn has_air_within(&self, px: i32, terrain: Terrain) -> bool {
        let above = self.object.px() - IVec2::Y * px;
        !is_wet(above, terrain) && !terrain.is(above, Attribute::Solid)
    }

    /// Eases his velocity towards the one that is asked for, and moves him.
    fn stroke(&mut self, intent: Intent, rules: &SwimRules, terrain: Terrain) {
        let is_afloat = self.has_air_within(FLOAT_DEPTH_PX, terrain);
        let wanted_y = match intent.y {
            DOWN => rules.speed,
            UP => -rules.speed,
            _ if intent.jump.held => -rules.speed,
            _ => -rules.buoyancy,
        };
        let wanted = ivec2(intent.x * rules.speed, wanted_y);
        let max_change = IVec2::splat(rules.acceleration);

        let object = &mut self.object;
        object.velocity += (wanted - object.velocity).clamp(-max_change, max_change);
        if object.move_sideways(object.velocity.x, terrain) {
            object.velocity.x = 0;
        }
        let is_stopped = match object.velocity.y {
            up @ ..0 => is_afloat || object.move_up(-up, terrain),
            down => object.move_down_past_platforms(down, terrain),
        };
        if is_stopped {
            object.velocity.y = 0;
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
