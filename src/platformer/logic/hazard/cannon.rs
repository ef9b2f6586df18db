use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use crate::platformer::content::rules::{CannonRules, Surface, Wake};
use crate::platformer::content::{Key, Placement, key};
use crate::platformer::hero::Hero;
use crate::platformer::logic::{Behaviour, Landmarks, Projectile};
use crate::platformer::units::or_default;
use crate::platformer::world::{Context, Object, Strike, StrikeKind};

const BALL_LEAVES: i16 = 1;

fn discharge(me: &Object, projectile: Key, muzzle: IVec2, velocity: IVec2, cx: &mut Context) {
    if me.animator.reached(BALL_LEAVES) {
        let muzzle = me.oriented(muzzle);
        Projectile::fire(projectile, me.px() + muzzle, velocity * ivec2(muzzle.x.signum(), 1), cx);
        cx.effect(key!("muzzle"), me.px() + muzzle);
    }
}

/// Fires on waking and at a steady beat, wherever the hero is.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Cannon {
    rules: CannonRules,
    velocity: IVec2,
    fires_at: u32,
}

impl Cannon {
    pub fn place(placed: &Placement, rules: CannonRules, cx: &mut Context) {
        let me = Object::placed(placed, cx.rules.hero.z - 10, Wake::Near, &cx.level.assets);
        let velocity = ivec2(or_default(placed.speed_xy.x, rules.speed).abs(), placed.speed_xy.y);
        cx.spawn(me, Self { rules, velocity, fires_at: 0 });
    }
}

impl Behaviour for Cannon {
    fn update(&mut self, me: &mut Object, _: &mut Hero, cx: &mut Context) {
        discharge(me, self.rules.projectile, self.rules.muzzle, self.velocity, cx);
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
    const SURFACE: Surface = Surface { left: -44, right: 28, top: -2 };
    const MUZZLE: IVec2 = ivec2(44, 6);
    const BALL_VELOCITY: IVec2 = ivec2(500, 0);

    /// Returns where it has come to stand.
    pub fn set_down(mut me: Object, cx: &mut Context) -> IVec2 {
        me.body = me.picture(&cx.level.assets);
        me.body.bottom -= 4;
        me.hit_box = Some(me.body);
        me.settle(cx.terrain);
        let place = me.px();
        cx.spawn(me, Self);
        place
    }

    fn surface(me: &Object) -> Surface {
        let Surface { left, right, top } = Self::SURFACE;
        if me.sprite.mirrored { Surface { left: -right, right: -left, top } } else { Self::SURFACE }
    }
}

impl Behaviour for GroundCannon {
    fn update(&mut self, me: &mut Object, _: &mut Hero, cx: &mut Context) {
        discharge(me, key!("cannonball"), Self::MUZZLE, Self::BALL_VELOCITY, cx);
        cx.offer_platform(me, Self::surface(me));
    }

    fn feels(&self, source: StrikeKind) -> bool {
        source == StrikeKind::Spark
    }

    fn struck(&mut self, me: &mut Object, _: &Strike, _: &mut Hero, _: &mut Context) -> bool {
        me.play(me.sprite.images.join("FIRING"));
        false
    }

    fn survey(&self, me: &Object, marks: &mut Landmarks) {
        marks.add_foothold(me, Self::surface(me));
    }
}
