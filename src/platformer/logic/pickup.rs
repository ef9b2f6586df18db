//! Things to collect, placed or dropped.

use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use super::{Behaviour, Flash, Landmarks, Need, Objective};
use crate::base::TICKS_PER_SECOND;
use crate::platformer::content::rules::{Item, ItemEffect, Power, Wake};
use crate::platformer::content::{Key, Placement, key};
use crate::platformer::hero::Hero;
use crate::platformer::units::{Millis, or_default};
use crate::platformer::world::{Context, Object, Tally};

const FLYING_Z: i32 = 9500;

/// The loot ids of a container or an enemy. 0 is an empty slot.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Loot([u8; Self::SLOTS as usize]);

impl Loot {
    pub const SLOTS: i32 = 9;

    pub fn of(placed: &Placement) -> Self {
        let [first, second] = placed.user_rects.map(<[i32; 4]>::from);
        let mut ids = [placed.powerup].into_iter().chain(first).chain(second);
        Self(std::array::from_fn(|_| ids.next().and_then(|id| id.try_into().ok()).unwrap_or(0)))
    }

    pub fn one(id: i32) -> Self {
        Self(std::array::from_fn(|slot| if slot == 0 { id.try_into().unwrap_or(0) } else { 0 }))
    }

    /// Counts its treasure towards the level's.
    pub fn declare(self, cx: &mut Context) {
        for (item, _) in self.ids_or_coin().filter_map(|id| cx.rules.loot(id)) {
            cx.shared.count_treasure(item.gives, Tally::HIDDEN);
        }
    }

    pub fn spill(self, position: IVec2, warp_to: IVec2, cx: &mut Context) {
        self.ids_or_coin().for_each(|id| Pickup::drop(id, position, warp_to, cx));
    }

    /// With every slot empty there is still id 0, a coin.
    pub fn ids_or_coin(self) -> impl Iterator<Item = i32> {
        let coin = self.0.iter().all(|&id| id == 0).then_some(0);
        self.0.into_iter().filter(|&id| id != 0).chain(coin).map(i32::from)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pickup {
    gift: ItemEffect,
    warp_to: IVec2,
    stays: bool,
    takeable_at: u32,
    /// Present while it is loose.
    bounces: Option<u8>,
}

impl Pickup {
    pub fn place(placed: &Placement, glitters: bool, loose: bool, stays: bool, cx: &mut Context) {
        let mut me = Object::placed(placed, cx.rules.world.loot.z, Wake::Near, &cx.level.assets);
        me.body = me.picture(&cx.level.assets);
        let Some(item) = cx.rules.item_drawn_as(me.sprite.images) else { return };
        let (gift, stays) = match item.gives {
            ItemEffect::Power(power, time) => {
                let refills = matches!(power, Power::Sword(_)) && placed.damage == 1;
                (ItemEffect::Power(power, Millis(or_default(placed.smarts, time.0))), refills)
            }
            gift => (gift, stays || matches!(gift, ItemEffect::Warp) && placed.smarts != 0),
        };
        cx.shared.count_treasure(gift, Tally::HIDDEN);
        let pickup = Self {
            gift,
            warp_to: placed.speed_xy,
            stays,
            takeable_at: 0,
            bounces: loose.then_some(cx.rules.world.loot.bounces),
        };
        pickup.spawn(me, item.glitter.filter(|_| glitters), cx);
    }

    /// Makes a pickup of an object that stays where it is.
    pub fn hang(mut me: Object, cx: &mut Context) {
        if let Some(item) = cx.rules.item_drawn_as(me.sprite.images) {
            me.z = cx.rules.hero.z - 1;
            Self { gift: item.gives, warp_to: IVec2::ZERO, stays: false, takeable_at: 0, bounces: None }
                .spawn(me, item.glitter, cx);
        }
    }

    fn drop(id: i32, position: IVec2, warp_to: IVec2, cx: &mut Context) {
        let Some((item, images)) = cx.rules.loot(id) else { return };
        let rules = &cx.rules.world.loot;
        let mut me = Object::new(images, position, cx.rules.hero.z - 1, &cx.level.assets);
        me.body = me.picture(&cx.level.assets);
        let rng = &mut cx.shared.rng;
        let [slowest, fastest] = rules.upward_speed;
        me.velocity =
            ivec2(rng.within(-rules.sideways_speed..=rules.sideways_speed), -rng.within(slowest..=fastest));
        let takeable_at = cx.shared.clock + rules.takeable_after.ticks();
        Self { gift: item.gives, warp_to, stays: false, takeable_at, bounces: Some(rules.bounces) }.spawn(
            me,
            item.glitter,
            cx,
        );
    }

    fn spawn(self, mut me: Object, glitter: Option<Key>, cx: &mut Context) {
        me.sprite.glitter = glitter;
        me.play(key!("cycle"));
        cx.spawn(me, self);
    }

    /// Returns whether he took it.
    fn give(&self, me: &Object, item: &Item, hero: &mut Hero, cx: &mut Context) -> bool {
        let rules = &cx.rules.hero;
        match self.gift {
            ItemEffect::Treasure { points, label, .. } => {
                cx.shared.count_treasure(self.gift, Tally::FOUND);
                if hero.stats.add_score(points, rules) {
                    cx.sound(key!("life"));
                }
                Flash::show(key!("points"), label, key!("points"), me.px(), cx);
            }
            ItemEffect::Power(power, time) if self.stays && hero.has(power) => {
                // It tops him up, at most once a second.
                let missing = time.ticks().saturating_sub(hero.power_ticks().unwrap_or(0));
                return missing > TICKS_PER_SECOND
                    && hero.receive(ItemEffect::Power(power, Millis::of_ticks(missing)), rules);
            }
            ItemEffect::Warp => hero.teleport(self.warp_to, cx.terrain),
            ItemEffect::Exit => {
                cx.shared.exit_at = Some(cx.shared.clock + cx.level.assets.sound_ticks(item.sound))
            }
            gift => return hero.receive(gift, rules),
        }
        true
    }
}

impl Behaviour for Pickup {
    fn update(&mut self, me: &mut Object, hero: &mut Hero, cx: &mut Context) {
        /// No picture of a pickup reaches the hero from further than this.
        const NEAR: i32 = 200;

        if me.sprite.flight > 0 {
            me.sprite.flight += 1;
            return me.gone = me.sprite.flight > cx.rules.world.loot.flight.ticks();
        }
        if let Some(bounces) = &mut self.bounces {
            me.bounce(bounces, cx);
            me.gone = me.px().y > cx.terrain.size().y;
            if *bounces == 0 && me.velocity == IVec2::ZERO && me.riding.is_none() && me.sink(0, cx) {
                self.bounces = None;
            }
        }
        cx.aura(me);
        if (me.px() - hero.object.px()).abs().max_element() < NEAR
            && cx.shared.clock >= self.takeable_at
            && !me.is_intangible
            && hero.touches(me.area(me.picture(&cx.level.assets)))
            && let Some(item) = cx.rules.item_drawn_as(me.sprite.images)
            && self.give(me, item, hero, cx)
        {
            cx.sound(item.sound);
            cx.effect(key!("glitter"), me.px());
            if let Some(line) = item.line {
                hero.say(line, cx);
            }
            if let ItemEffect::Treasure { .. } = self.gift {
                (me.sprite.flight, me.sprite.glitter, me.z, me.wake) = (1, None, FLYING_Z, Wake::Always);
            } else {
                me.gone = !self.stays;
            }
        }
    }

    fn survey(&self, me: &Object, marks: &mut Landmarks) {
        let picture = me.area(me.picture(&marks.level.assets));
        match self.gift {
            ItemEffect::Warp => marks.warps.push((picture, self.warp_to)),
            ItemEffect::Exit => marks.exits.push(picture),
            ItemEffect::Power(power, _) if self.stays => marks.supplies.push((Need::Power(power), picture)),
            _ => {}
        }
    }

    fn objective(&self, me: &Object) -> Option<Objective> {
        matches!(self.gift, ItemEffect::Exit).then(|| Objective::prize(Some(me.px()), 0))
    }

    fn is_incidental(&self) -> bool {
        matches!(self.gift, ItemEffect::Treasure { .. } | ItemEffect::Life) && self.bounces.is_none()
    }
}
