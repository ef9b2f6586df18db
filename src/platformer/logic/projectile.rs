use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::{Behaviour, Blast};
use crate::base::Rect;
use crate::platformer::content::rules::{ProjectileRules, Wake};
use crate::platformer::content::{Attribute, Key, key};
use crate::platformer::hero::Hero;
use crate::platformer::units::FINE;
use crate::platformer::world::{Context, Object, Strike};

pub const SHOT_Z: i32 = 4500;
const TRAIL_EVERY_TICKS: u32 = 4;

/// Anyone's shot. The tables say what it looks like, whom it hurts and what it ends in.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Projectile {
    kind: Key,
    serial: u32,
    /// Its first strike reaches back this far, to the shooter, so that nobody is too close to be hit.
    barrel: i32,
}

impl Projectile {
    /// `muzzle` is given for the shooter's art as drawn, and the shot flies the way that it points.
    pub fn launch(kind: Key, shooter: &Object, muzzle: IVec2, target: Option<IVec2>, cx: &mut Context) {
        let Some(rules) = cx.rules.projectiles.get(&kind) else { return };
        let (library, muzzle) = (&cx.level.library, shooter.oriented(muzzle));
        let mut me = Object::new(rules.images, shooter.px() + muzzle.with_x(0), SHOT_Z, library);
        (me.wake, me.figure.mirrored) = (Wake::Normal, shooter.figure.mirrored);
        me.velocity = rules.velocity.with_x(rules.velocity.x * muzzle.x.signum());
        if let Some(target) = target.filter(|_| rules.aimed && rules.gravity > 0 && rules.velocity.y < 0) {
            // The flight is taken to end at the height where it began.
            let reach = (target.x - shooter.px().x - muzzle.x).clamp(-1000, 1000) * rules.gravity
                / (-2 * rules.velocity.y);
            me.velocity.x = reach.clamp(-rules.velocity.x.abs(), rules.velocity.x.abs());
        }
        me.play(rules.animation);
        // Only its middle meets walls, so that a wide shot clears the floor.
        me.body = Rect::around(me.picture(library).centre(), IVec2::ONE);
        // Sliding out to the muzzle keeps it on this side of a wall.
        me.slide(muzzle.x * FINE, cx.terrain);
        cx.sound_at(rules.sound, me.px());

        let shot = Self { kind, serial: cx.serial(), barrel: (me.px().x - shooter.px().x).abs() };
        cx.spawn(me, shot);
    }

    fn end(me: &mut Object, rules: &ProjectileRules, cx: &mut Context) {
        match rules.blast {
            Some(blast) => Blast::replace(me, blast, cx),
            None => me.gone = true,
        }
    }
}

impl Behaviour for Projectile {
    fn update(&mut self, me: &mut Object, _: &mut Hero, cx: &mut Context) {
        let Some(rules) = cx.rules.projectiles.get(&self.kind) else { return me.gone = true };
        let mut area = me.area(me.picture(&cx.level.library));
        let behind = me.px().x - me.velocity.x.signum() * std::mem::take(&mut self.barrel);
        (area.left, area.right) = (area.left.min(behind), area.right.max(behind));
        let strike = Strike::by(me, rules.source, Rect::default(), rules.damage, self.serial);
        cx.strike(Strike {
            area,
            from_x: behind - me.velocity.x,
            single: !rules.pierces,
            death: rules.death,
            ..strike
        });

        me.accelerate_down(rules.gravity, cx.rules.world.max_fall_speed);
        me.position.0.y += me.velocity.y;
        if me.slide(me.velocity.x, cx.terrain) || cx.terrain.is(me.area(me.body).centre(), Attribute::Solid) {
            cx.effect(key!("sparks"), me.area(me.body).centre());
            Self::end(me, rules, cx);
        } else if cx.shared.clock.is_multiple_of(TRAIL_EVERY_TICKS) {
            cx.effect(rules.trail, me.px());
        }
    }

    fn landed_hit(&mut self, me: &mut Object, cx: &mut Context) {
        if let Some(rules) = cx.rules.projectiles.get(&self.kind).filter(|rules| !rules.pierces) {
            Self::end(me, rules, cx);
        }
    }

    fn outlasts_sleep(&self) -> bool {
        false
    }
}
