//! Scenery and lights, which are only looked at.

use serde::{Deserialize, Serialize};

use super::Behaviour;
use crate::platformer::content::rules::Wake;
use crate::platformer::content::{Key, Placement, key};
use crate::platformer::hero::Hero;
use crate::platformer::world::{Context, Object};

const LIGHT_Z: i32 = 6000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Decoration;

impl Decoration {
    pub fn place(placed: &Placement, z: i32, animated: bool, cx: &mut Context) {
        let mut me = Object::placed(placed, z, Wake::Near, &cx.level.assets);
        if animated {
            let own = Key::of(&placed.animation);
            me.play(if cx.level.assets.animation(own).is_some() { own } else { key!("cycle") });
        }
        cx.spawn(me, Self);
    }

    pub fn place_light(placed: &Placement, cx: &mut Context) {
        let mut me = Object::placed(placed, LIGHT_Z, Wake::Near, &cx.level.assets);
        me.sprite.glow = Some(std::mem::take(&mut me.sprite.images));
        cx.spawn(me, Self);
    }
}

impl Behaviour for Decoration {
    fn update(&mut self, me: &mut Object, _: &mut Hero, cx: &mut Context) {
        cx.emit_aura(me);
    }

    fn is_incidental(&self) -> bool {
        true
    }
}
