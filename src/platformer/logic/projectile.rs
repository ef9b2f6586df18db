//! Shots, the hero's and everyone else's.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::{Behaviour, Blast};
use crate::base::Rect;
use crate::platformer::content::rules::{ProjectileRules, Wake};
use crate::platformer::content::{Attribute, Key, Placement, key};
use crate::platformer::hero::Hero;
use crate::platformer::units::{FINE, Fine};
use crate::platformer::world::{Context, Object, Strike};

pub const SHOT_Z: i32 = 4500;
const MAX_VELOCITY: IVec2 = IVec2::splat(2000);
const LONGEST_LOB_PX: i32 = 1000;
const TRAIL_EVERY_TICKS: u32 = 4;

/// The tables say what a shot looks like, whom it hurts and what it ends in.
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
        let velocity = rules.velocity.with_x(rules.velocity.x * muzzle.x.signum());
        let mut me = Self::object(rules, shooter.px() + muzzle.with_x(0), velocity, cx);
        me.sprite.mirrored = shooter.sprite.mirrored != rules.reversed;
        let is_lobbed = rules.aimed && rules.gravity > 0 && rules.velocity.y < 0;
        if is_lobbed && let Some(target) = target {
            me.velocity.x = speed_to_lob(target.x - shooter.px().x - muzzle.x, rules);
        }

        // Sliding out to the muzzle keeps it on this side of a wall.
        me.move_sideways(muzzle.x * FINE, cx.terrain);
        let barrel = (me.px().x - shooter.px().x).abs();
        cx.sound_at(rules.sound, me.px());
        let shot = Self { kind, serial: cx.next_serial(), barrel, is_clear: true };
        cx.spawn(me, shot);
    }

    /// Sends one from anywhere, in any direction.
    pub fn fire(kind: Key, from: IVec2, velocity: IVec2, cx: &mut Context) {
        let Some(rules) = cx.rules.projectiles.get(&kind) else { return };
        let mut me = Self::object(rules, from, velocity, cx);
        me.sprite.mirrored = (velocity.x > 0) != rules.reversed;
        Self::spawn_free(me, kind, rules, cx);
    }

    /// As [`Self::fire`], for art that has a frame for each direction and is never mirrored.
    pub fn fire_with_frame(kind: Key, from: IVec2, velocity: IVec2, frame: i32, cx: &mut Context) {
        let Some(rules) = cx.rules.projectiles.get(&kind) else { return };
        let mut me = Self::object(rules, from, velocity, cx);
        me.sprite.frame = frame;
        Self::spawn_free(me, kind, rules, cx);
    }

    /// Adds a shot that has no shooter, and may begin inside a wall.
    fn spawn_free(mut me: Object, kind: Key, rules: &ProjectileRules, cx: &mut Context) {
        me.velocity = me.velocity.clamp(-MAX_VELOCITY, MAX_VELOCITY);
        cx.sound_at(rules.sound, me.px());
        let shot = Self { kind, serial: cx.next_serial(), barrel: 0, is_clear: false };
        cx.spawn(me, shot);
    }

    pub fn place(placed: &Placement, kind: Key, cx: &mut Context) {
        let Some(rules) = cx.rules.projectiles.get(&kind) else { return };
        let me = Object::invisible(placed, Wake::Near, &cx.level.assets);
        let velocity = if placed.speed_xy == IVec2::ZERO { rules.velocity } else { placed.speed_xy };
        cx.spawn(me, PlacedShot { kind, velocity });
    }

    fn object(rules: &ProjectileRules, position: IVec2, velocity: IVec2, cx: &Context) -> Object {
        let mut me = Object::new(rules.images, position, SHOT_Z, &cx.level.assets);
        me.wake = Wake::Normal;
        me.velocity = velocity;
        me.sprite.glow = rules.glow;
        me.play(rules.animation);
        // Only its middle meets walls, so that a wide shot clears the floor.
        me.body = Rect::around(me.picture_box(&cx.level.assets).centre(), IVec2::ONE);
        me
    }

    fn strike(&mut self, me: &Object, rules: &ProjectileRules, cx: &mut Context) {
        let rear_x = me.px().x - me.velocity.x.signum() * self.barrel;
        self.barrel = 0;
        let picture = me.picture_area(&cx.level.assets);
        cx.strike(Strike {
            area: Rect { left: picture.left.min(rear_x), right: picture.right.max(rear_x), ..picture },
            from_x: rear_x - me.velocity.x,
            single: !rules.pierces,
            projectile: Some(self.kind),
            ..Strike::by(me, rules.source, Rect::default(), rules.damage).once(self.serial)
        });
    }

    /// Returns whether the terrain stopped it.
    fn travel(&mut self, me: &mut Object, rules: &ProjectileRules, cx: &Context) -> bool {
        let is_in_wall = |me: &Object| cx.terrain.is(me.body_area().centre(), Attribute::Solid);
        if rules.gravity > 0 {
            me.accelerate_down(rules.gravity, cx.rules.world.max_fall_speed);
        }
        if !self.is_clear || rules.passes_walls {
            me.position += Fine(me.velocity);
            self.is_clear = !is_in_wall(me);
            return false;
        }
        let landed = if rules.lands && me.velocity.y > 0 {
            me.move_down_past_platforms(me.velocity.y, cx.terrain)
        } else {
            me.position.0.y += me.velocity.y;
            false
        };
        me.move_sideways(me.velocity.x, cx.terrain) || landed || is_in_wall(me)
    }

    fn end(me: &mut Object, rules: &ProjectileRules, cx: &mut Context) {
        match rules.blast {
            Some(blast) => Blast::replace(me, blast, cx),
            None => me.gone = true,
        }
    }
}

/// The speed across at which a shot comes down this far away, at the height where it began, if it can.
fn speed_to_lob(across_px: i32, rules: &ProjectileRules) -> i32 {
    // It is in the air for 2 v / g seconds.
    let speed = across_px.clamp(-LONGEST_LOB_PX, LONGEST_LOB_PX) * rules.gravity / (-2 * rules.velocity.y);
    speed.clamp(-rules.velocity.x.abs(), rules.velocity.x.abs())
}

impl Behaviour for Projectile {
    fn update(&mut self, me: &mut Object, _: &mut Hero, cx: &mut Context) {
        let Some(rules) = cx.rules.projectiles.get(&self.kind) else {
            me.gone = true;
            return;
        };
        self.strike(me, rules, cx);
        if self.travel(me, rules, cx) {
            cx.effect(key!("sparks"), me.body_area().centre());
            Self::end(me, rules, cx);
        } else if cx.shared.clock.is_multiple_of(TRAIL_EVERY_TICKS) {
            cx.effect(rules.trail, me.px());
        }
    }

    fn on_hit_landed(&mut self, me: &mut Object, cx: &mut Context) {
        if let Some(rules) = cx.rules.projectiles.get(&self.kind).filter(|rules| !rules.pierces) {
            Self::end(me, rules, cx);
        }
    }

    fn persists(&self) -> bool {
        false
    }
}

/// A shot that a level has placed, which flies when the hero comes near.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PlacedShot {
    kind: Key,
    velocity: IVec2,
}

impl Behaviour for PlacedShot {
    fn update(&mut self, me: &mut Object, _: &mut Hero, cx: &mut Context) {
        me.gone = true;
        Projectile::fire(self.kind, me.px(), self.velocity, cx);
    }
}
