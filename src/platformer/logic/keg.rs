use serde::{Deserialize, Serialize};

use super::{Behaviour, Blast};
use crate::platformer::content::rules::Wake;
use crate::platformer::content::{Placement, key};
use crate::platformer::hero::{Grip, Hero};
use crate::platformer::world::{Context, Object, Strike, StrikeKind};

/// A powder keg. Bullets and blasts set it off, and so does landing after a lift.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Keg {
    Standing,
    Held,
    Thrown,
}

impl Keg {
    pub fn place(placed: &Placement, cx: &mut Context) {
        let mut me = Object::placed(placed, cx.rules.world.loot.z, Wake::Near, &cx.level.assets);
        me.body = me.picture(&cx.level.assets);
        (me.hit_box, me.handling.carried_at) = (Some(me.body), Some(cx.rules.world.keg_carried_at));
        me.settle(cx.terrain);
        cx.spawn(me, Self::Standing);
    }
}

impl Behaviour for Keg {
    fn update(&mut self, me: &mut Object, _: &mut Hero, cx: &mut Context) {
        if matches!(self, Self::Thrown) {
            cx.strike(Strike::by(me, StrikeKind::Thrown, me.body, 0, 0));
            if me.fly(cx).floor || me.is_doomed(cx.terrain) {
                Blast::replace(me, key!("keg"), cx);
            }
        }
    }

    fn feels(&self, source: StrikeKind) -> bool {
        matches!(source, StrikeKind::Bullet | StrikeKind::Blast | StrikeKind::Hazard)
    }

    fn struck(&mut self, me: &mut Object, _: &Strike, _: &mut Hero, cx: &mut Context) -> bool {
        Blast::replace(me, key!("keg"), cx);
        true
    }

    fn landed_hit(&mut self, me: &mut Object, cx: &mut Context) {
        Blast::replace(me, key!("keg"), cx);
    }

    fn gripped(&mut self, me: &mut Object, grip: Grip, _: &Context) {
        let animation;
        (*self, animation) = match grip {
            Grip::Lifting => (Self::Held, "LIFTED"),
            Grip::Overhead => (Self::Held, "LIFTED2"),
            Grip::Released(velocity) => {
                (me.velocity, me.handling.carried_at) = (velocity, None);
                (Self::Thrown, "THROWN")
            }
        };
        me.keep_playing(me.sprite.images.join(animation));
    }
}
