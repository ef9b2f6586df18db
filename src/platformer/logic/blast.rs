//! Explosions, and the stick of dynamite that ends in one.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::Behaviour;
use super::projectile::SHOT_Z;
use crate::base::Rect;
use crate::platformer::content::rules::Wake;
use crate::platformer::content::{Key, key};
use crate::platformer::hero::Hero;
use crate::platformer::units::{FINE, between, count_down};
use crate::platformer::world::{Context, Object, Rumble, Strike};

const HURTS_EVENT: i16 = 1;
const DYNAMITE_BODY: Rect = Rect::new(-8, -8, 8, 8);
const BLAST_Z: i32 = 6000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Blast {
    kind: Key,
    serial: u32,
    is_new: bool,
}

impl Blast {
    /// Ends an object in an explosion, unless it has ended already.
    pub fn replace(cause: &mut Object, kind: Key, cx: &mut Context) {
        if cause.gone {
            return;
        }
        cause.gone = true;
        let Some(rules) = cx.rules.blasts.get(&kind) else { return };
        let mut me = Object::new(rules.images, cause.px(), BLAST_Z, &cx.level.assets);
        me.wake = Wake::Normal;
        me.play(rules.animation);
        cx.sound_at(rules.sound, me.px());
        cx.effect(key!("fireball"), me.area(rules.area).centre());

        // It is felt as strongly as it is heard.
        let volume = cx.gain_at(me.px()).volume;
        if volume > 0 && rules.shake.0 > 0 {
            cx.shared.camera.shake_ticks = rules.shake.ticks();
            cx.rumble(Rumble { percent: volume as u8, ticks: rules.shake.ticks() as u16 });
        }
        let serial = cx.next_serial();
        cx.spawn(me, Self { kind, serial, is_new: true });
    }
}

impl Behaviour for Blast {
    fn update(&mut self, me: &mut Object, _: &mut Hero, cx: &mut Context) {
        me.gone = me.animator.finished();
        if let Some(rules) = cx.rules.blasts.get(&self.kind)
            && (me.animator.at(HURTS_EVENT) || (rules.at_once && self.is_new))
        {
            cx.strike(Strike::by(me, rules.source, rules.area, rules.damage).once(self.serial));
        }
        self.is_new = false;
    }

    fn persists(&self) -> bool {
        false
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Dynamite {
    fuse_ticks: u32,
    bounces: u8,
}

impl Dynamite {
    pub fn throw(thrower: &Object, hand: IVec2, charge_ticks: u32, cx: &mut Context) {
        let rules = &cx.rules.world.dynamite;
        let mut me = Object::new(key!("dynamite"), thrower.px() + hand.with_x(0), SHOT_Z, &cx.level.assets);
        me.body = DYNAMITE_BODY;
        me.wake = Wake::Normal;
        // Sliding out to the hand keeps it on this side of a wall.
        me.move_sideways(FINE * thrower.oriented(hand).x, cx.terrain);
        me.velocity = thrower.oriented(between(rules.weakest, rules.strongest, charge_ticks, rules.charge));
        me.play(key!("dynamite"));
        cx.spawn(me, Self { fuse_ticks: rules.fuse.ticks(), bounces: rules.bounces });
    }
}

impl Behaviour for Dynamite {
    fn update(&mut self, me: &mut Object, _: &mut Hero, cx: &mut Context) {
        me.bounce(&mut self.bounces, cx);
        if count_down(&mut self.fuse_ticks) {
            Blast::replace(me, key!("dynamite"), cx);
        }
    }

    fn persists(&self) -> bool {
        false
    }
}
