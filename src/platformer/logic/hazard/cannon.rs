//! Cannons: those that fire by the clock, and those that a rat lights.

use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use crate::platformer::content::rules::{CannonRules, StrikeKind, Surface, Wake};
use crate::platformer::content::{Key, Placement, key};
use crate::platformer::hero::Hero;
use crate::platformer::logic::{Behaviour, Landmarks, Projectile};
use crate::platformer::units::or_default;
use crate::platformer::world::{Context, Object, Strike};

const BALL_LEAVES_EVENT: i16 = 1;
/// From the hero's z.
const CANNON_Z_OFFSET: i32 = -10;

const GROUND_SURFACE: Surface = Surface { left: -44, right: 28, top: -2 };
const GROUND_MUZZLE: IVec2 = ivec2(44, 6);
const GROUND_BALL_VELOCITY: IVec2 = ivec2(500, 0);
/// A ground cannon's picture reaches this far into the floor.
const GROUND_SINKS_PX: i32 = 4;

/// Fires, if the animation has just come to that. The ball goes to the side that the muzzle is on.
fn fire_when_due(me: &Object, projectile: Key, muzzle: IVec2, velocity: IVec2, cx: &mut Context) {
    if me.animator.reached(BALL_LEAVES_EVENT) {
        let muzzle = me.oriented(muzzle);
        Projectile::fire(projectile, me.px() + muzzle, velocity * ivec2(muzzle.x.signum(), 1), cx);
        cx.effect(key!("muzzle"), me.px() + muzzle);
    }
}

/// Fires on waking and at steady intervals, wherever the hero is.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Cannon {
    rules: CannonRules,
    velocity: IVec2,
    fires_at: u32,
}

impl Cannon {
    pub fn place(placed: &Placement, rules: CannonRules, cx: &mut Context) {
        let me = Object::placed(placed, cx.rules.hero.z + CANNON_Z_OFFSET, Wake::Near, &cx.level.assets);
        let velocity = ivec2(or_default(placed.speed_xy.x, rules.speed).abs(), placed.speed_xy.y);
        cx.spawn(me, Self { rules, velocity, fires_at: 0 });
    }
}

impl Behaviour for Cannon {
    fn update(&mut self, me: &mut Object, _: &mut Hero, cx: &mut Context) {
        fire_when_due(me, self.rules.projectile, self.rules.muzzle, self.velocity, cx);
        if cx.shared.clock >= self.fires_at {
            self.fires_at = cx.shared.clock + self.rules.period.ticks();
            me.play(me.sprite.images.join("FIRING"));
        }
    }
}

/// Stands on the floor, can be stood on, and fires when a spark reaches it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GroundCannon;

impl GroundCannon {
    /// Returns where it has come to stand.
    pub fn spawn(mut me: Object, cx: &mut Context) -> IVec2 {
        me.body = me.picture_box(&cx.level.assets);
        me.body.bottom -= GROUND_SINKS_PX;
        me.hit_box = Some(me.body);
        me.snap_to_floor(cx.terrain);
        let place = me.px();
        cx.spawn(me, Self);
        place
    }

    fn surface(me: &Object) -> Surface {
        let Surface { left, right, top } = GROUND_SURFACE;
        if me.sprite.mirrored { Surface { left: -right, right: -left, top } } else { GROUND_SURFACE }
    }
}

impl Behaviour for GroundCannon {
    fn update(&mut self, me: &mut Object, _: &mut Hero, cx: &mut Context) {
        fire_when_due(me, key!("cannonball"), GROUND_MUZZLE, GROUND_BALL_VELOCITY, cx);
        cx.offer_platform(me, Self::surface(me));
    }

    fn reacts_to(&self, kind: StrikeKind) -> bool {
        kind == StrikeKind::Spark
    }

    fn on_strike(&mut self, me: &mut Object, _: &Strike, _: &mut Hero, _: &mut Context) -> bool {
        me.play(me.sprite.images.join("FIRING"));
        false
    }

    fn add_landmarks(&self, me: &Object, marks: &mut Landmarks) {
        marks.add_foothold(me, Self::surface(me));
    }
}
