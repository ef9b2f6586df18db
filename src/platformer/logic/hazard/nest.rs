//! Places that send enemies through the air.

use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use crate::base::Rect;
use crate::platformer::content::rules::Wake;
use crate::platformer::content::{Key, Placement, key};
use crate::platformer::hero::Hero;
use crate::platformer::logic::enemy::Recruit;
use crate::platformer::logic::{Behaviour, Loot};
use crate::platformer::world::{Context, Object};

const MOST_IN_A_NEST: i32 = 16;
const NEAR_A_NEST: IVec2 = ivec2(200, 120);
const HATCH_SPREAD_PX: i32 = 110;

/// Throws out its brood when the hero comes near.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Nest {
    area: Rect,
    brood: i32,
    enemy: Key,
    images: Key,
    animation: Key,
    loot: Loot,
}

impl Nest {
    pub fn place(placed: &Placement, enemy: Key, images: Key, animation: Key, cx: &mut Context) {
        let me = Object::placed(placed, cx.rules.world.loot.z, Wake::Near, &cx.level.assets);
        let area = placed.limits.if_set().unwrap_or(Rect::around(placed.position, NEAR_A_NEST));
        let (brood, loot) = (placed.user[0].clamp(1, MOST_IN_A_NEST), Loot::of(placed));
        loot.declare(cx);
        cx.spawn(me, Self { area, brood, enemy, images, animation, loot });
    }
}

impl Behaviour for Nest {
    fn update(&mut self, me: &mut Object, hero: &mut Hero, cx: &mut Context) {
        if self.brood == 0 || !hero.touches(self.area) {
            return;
        }
        me.play(self.animation);
        cx.effect(key!("dust"), me.px());
        for number in 0..std::mem::take(&mut self.brood) {
            let spread = cx.shared.rng.within(-HATCH_SPREAD_PX..=HATCH_SPREAD_PX);
            let (from, loot) = (me.px() - IVec2::Y * 32, (number == 0).then_some(self.loot));
            Recruit {
                kind: self.enemy,
                images: self.images,
                from,
                velocity: ivec2(spread * 3 / 2, -650),
                loot,
            }
            .send(cx);
        }
    }
}

/// An enemy who walks into its area leaps to where it is placed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct JumpSwitch(Rect);

impl JumpSwitch {
    pub fn place(placed: &Placement, cx: &mut Context) {
        cx.spawn(Object::unseen(placed, Wake::Normal, &cx.level.assets), Self(placed.limits));
    }
}

impl Behaviour for JumpSwitch {
    fn update(&mut self, me: &mut Object, _: &mut Hero, cx: &mut Context) {
        cx.scratch.jumps.push((self.0, me.px()));
    }
}
