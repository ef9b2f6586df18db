//! The powder keg. Bullets and blasts set it off, and so does landing after a lift.

use serde::{Deserialize, Serialize};

use super::{Behaviour, Blast};
use crate::platformer::content::rules::{StrikeKind, Wake};
use crate::platformer::content::{Placement, key};
use crate::platformer::hero::{Grip, Hero};
use crate::platformer::world::{Context, Object, Strike};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Keg {
    Standing,
    Held,
    Thrown,
}

impl Keg {
    pub fn place(placed: &Placement, cx: &mut Context) {
        let mut me = Object::placed(placed, cx.rules.world.loot.z, Wake::Near, &cx.level.assets);
        me.body = me.picture_box(&cx.level.assets);
        me.hit_box = Some(me.body);
        me.handling.carried_at = Some(cx.rules.world.keg_carried_at);
        me.snap_to_floor(cx.terrain);
        cx.spawn(me, Self::Standing);
    }
}

impl Behaviour for Keg {
    fn update(&mut self, me: &mut Object, _: &mut Hero, cx: &mut Context) {
        if matches!(self, Self::Thrown) {
            // This does no harm, but tells it when it has met an enemy.
            cx.strike(Strike::by(me, StrikeKind::Thrown, me.body, 0));
            if me.fly(cx).floor || me.is_in_death_zone(cx.terrain) {
                Blast::replace(me, key!("keg"), cx);
            }
        }
    }

    fn reacts_to(&self, kind: StrikeKind) -> bool {
        matches!(kind, StrikeKind::Bullet | StrikeKind::Blast | StrikeKind::Hazard)
    }

    fn on_strike(&mut self, me: &mut Object, _: &Strike, _: &mut Hero, cx: &mut Context) -> bool {
        Blast::replace(me, key!("keg"), cx);
        true
    }

    fn on_hit_landed(&mut self, me: &mut Object, cx: &mut Context) {
        Blast::replace(me, key!("keg"), cx);
    }

    fn on_grip(&mut self, me: &mut Object, grip: Grip, _: &Context) {
        *self = Self::Held;
        let animation = match grip {
            Grip::Lifting => "LIFTED",
            Grip::Overhead => "LIFTED2",
            Grip::Released(velocity) => {
                *self = Self::Thrown;
                me.velocity = velocity;
                me.handling.carried_at = None;
                "THROWN"
            }
        };
        me.keep_playing(me.sprite.images.join(animation));
    }
}
