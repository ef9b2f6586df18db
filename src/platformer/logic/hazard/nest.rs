//! A nest that throws out crabs, or other enemies, when the hero comes near.

use std::ops::RangeInclusive;

use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use crate::base::Rect;
use crate::platformer::content::rules::Wake;
use crate::platformer::content::{Key, Placement, key};
use crate::platformer::hero::Hero;
use crate::platformer::logic::enemy::Reinforcement;
use crate::platformer::logic::{Behaviour, Loot};
use crate::platformer::world::{Context, Object};

const MAX_BROOD: i32 = 16;
/// Half the size of its area, where the level gives none.
const DEFAULT_REACH: IVec2 = ivec2(200, 120);
const HATCHES_AT: IVec2 = ivec2(0, -32);
/// Each of the brood leaves sideways at one and a half times a number drawn from this.
const HATCH_SPREAD: RangeInclusive<i32> = -110..=110;
const HATCH_RISE_SPEED: i32 = 650;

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
    /// XMin to YMax is its area, and User1 the size of its brood. The first of those carries its loot.
    pub fn place(placed: &Placement, enemy: Key, images: Key, animation: Key, cx: &mut Context) {
        let me = Object::placed(placed, cx.rules.world.loot.z, Wake::Near, &cx.level.assets);
        let area = placed.limits.if_set().unwrap_or(Rect::around(placed.position, DEFAULT_REACH));
        let brood = placed.user[0].clamp(1, MAX_BROOD);
        let loot = Loot::of(placed);
        loot.add_to_totals(cx);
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
        for number in 0..self.brood {
            let speed_across = cx.shared.rng.within(HATCH_SPREAD) * 3 / 2;
            let hatchling = Reinforcement {
                logic: self.enemy,
                images: self.images,
                from: me.px() + HATCHES_AT,
                velocity: ivec2(speed_across, -HATCH_RISE_SPEED),
                loot: (number == 0).then_some(self.loot),
            };
            hatchling.spawn(cx);
        }
        self.brood = 0;
    }
}
