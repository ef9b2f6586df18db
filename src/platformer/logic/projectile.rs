use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::{Behaviour, Blast};
use crate::base::Rect;
use crate::platformer::content::rules::{ProjectileRules, Wake};
use crate::platformer::content::{Attribute, Key, Placement, key};
use crate::platformer::hero::Hero;
use crate::platformer::units::{FINE, Fine};
use crate::platformer::world::{Context, Object, ObjectSprite, Strike};

pub const SHOT_Z: i32 = 4500;
const FASTEST: IVec2 = IVec2::splat(2000);
const TRAIL_EVERY_TICKS: u32 = 4;

/// Anyone's shot. The tables say what it looks like, whom it hurts and what it ends in.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Projectile {
    kind: Key,
    serial: u32,
    /// Its first strike reaches back this far, to the shooter, so that nobody is too close to be hit.
    barrel: i32,
    /// A trap's shot starts within a wall, and no wall stops it until it has come out.
    is_clear: bool,
}

impl Projectile {
    /// `muzzle` is given for the shooter's art as drawn, and the shot flies the way that it points.
    pub fn launch(kind: Key, shooter: &Object, muzzle: IVec2, target: Option<IVec2>, cx: &mut Context) {
        let Some(rules) = cx.rules.projectiles.get(&kind) else { return };
        let muzzle = shooter.oriented(muzzle);
        let mut me = Self::object(
            rules,
            shooter.px() + muzzle.with_x(0),
            rules.velocity.with_x(rules.velocity.x * muzzle.x.signum()),
            cx,
        );
        me.sprite.mirrored = shooter.sprite.mirrored != rules.reversed;
        if let Some(target) = target.filter(|_| rules.aimed && rules.gravity > 0 && rules.velocity.y < 0) {
            // The flight is taken to end at the height where it began.
            let reach = (target.x - shooter.px().x - muzzle.x).clamp(-1000, 1000) * rules.gravity
                / (-2 * rules.velocity.y);
            me.velocity.x = reach.clamp(-rules.velocity.x.abs(), rules.velocity.x.abs());
        }
        // Sliding out to the muzzle keeps it on this side of a wall.
        me.slide(muzzle.x * FINE, cx.terrain);
        let barrel = (me.px().x - shooter.px().x).abs();
        cx.sound_at(rules.sound, me.px());
        let shot = Self { kind, serial: cx.serial(), barrel, is_clear: true };
        cx.spawn(me, shot);
    }

    /// Sends one from anywhere, in any direction.
    pub fn fire(kind: Key, from: IVec2, velocity: IVec2, cx: &mut Context) {
        let reversed = cx.rules.projectiles.get(&kind).is_some_and(|rules| rules.reversed);
        Self::fire_as(kind, from, velocity, cx, |sprite| sprite.mirrored = (velocity.x > 0) != reversed);
    }

    pub fn fire_as(
        kind: Key,
        from: IVec2,
        velocity: IVec2,
        cx: &mut Context,
        dress: impl FnOnce(&mut ObjectSprite),
    ) {
        let Some(rules) = cx.rules.projectiles.get(&kind) else { return };
        let mut me = Self::object(rules, from, velocity.clamp(-FASTEST, FASTEST), cx);
        dress(&mut me.sprite);
        cx.sound_at(rules.sound, from);
        let shot = Self { kind, serial: cx.serial(), barrel: 0, is_clear: false };
        cx.spawn(me, shot);
    }

    pub fn place(placed: &Placement, kind: Key, cx: &mut Context) {
        let Some(rules) = cx.rules.projectiles.get(&kind) else { return };
        let me = Object::unseen(placed, Wake::Near, &cx.level.assets);
        cx.spawn(
            me,
            Primed {
                kind,
                velocity: if placed.speed_xy == IVec2::ZERO { rules.velocity } else { placed.speed_xy },
            },
        );
    }

    fn object(rules: &ProjectileRules, position: IVec2, velocity: IVec2, cx: &Context) -> Object {
        let mut me = Object::new(rules.images, position, SHOT_Z, &cx.level.assets);
        (me.wake, me.velocity, me.sprite.glow) = (Wake::Normal, velocity, rules.glow);
        me.play(rules.animation);
        // Only its middle meets walls, so that a wide shot clears the floor.
        me.body = Rect::around(me.picture(&cx.level.assets).centre(), IVec2::ONE);
        me
    }

    /// Returns whether the terrain stopped it.
    fn travel(&mut self, me: &mut Object, rules: &ProjectileRules, cx: &Context) -> bool {
        let is_in_wall = |me: &Object| cx.terrain.is(me.area(me.body).centre(), Attribute::Solid);
        if rules.gravity > 0 {
            me.accelerate_down(rules.gravity, cx.rules.world.max_fall_speed);
        }
        if !self.is_clear || rules.passes_walls {
            me.position += Fine(me.velocity);
            self.is_clear = !is_in_wall(me);
            return false;
        }
        let landed = if rules.lands && me.velocity.y > 0 {
            me.descend(me.velocity.y, cx.terrain)
        } else {
            me.position.0.y += me.velocity.y;
            false
        };
        me.slide(me.velocity.x, cx.terrain) || landed || is_in_wall(me)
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
        let mut area = me.area(me.picture(&cx.level.assets));
        let behind = me.px().x - me.velocity.x.signum() * std::mem::take(&mut self.barrel);
        (area.left, area.right) = (area.left.min(behind), area.right.max(behind));
        let strike = Strike::by(me, rules.source, Rect::default(), rules.damage, self.serial);
        cx.strike(Strike {
            area,
            from_x: behind - me.velocity.x,
            single: !rules.pierces,
            projectile: Some(self.kind),
            ..strike
        });

        if self.travel(me, rules, cx) {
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

/// A shot that a level has placed, which flies when the hero comes near.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Primed {
    kind: Key,
    velocity: IVec2,
}

impl Behaviour for Primed {
    fn update(&mut self, me: &mut Object, _: &mut Hero, cx: &mut Context) {
        me.gone = true;
        Projectile::fire(self.kind, me.px(), self.velocity, cx);
    }
}
