//! Things to collect, placed or dropped.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::landmarks::{Supply, Warp};
use super::{Behaviour, Flash, Landmarks, Need, Objective};
use crate::base::TICKS_PER_SECOND;
use crate::platformer::content::rules::{Item, ItemEffect, Power, Wake};
use crate::platformer::content::{Key, Placement, key};
use crate::platformer::hero::Hero;
use crate::platformer::units::{Millis, or_default};
use crate::platformer::world::{Context, Object, Tally};

/// Treasure flies to the score in front of everything.
const FLYING_Z: i32 = 9500;
/// No pickup's picture reaches the hero from further than this, so most need not look theirs up.
const NEAR_PX: i32 = 200;
/// The Damage of a power sword that never runs out.
const REFILLS: i32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pickup {
    #[serde(rename = "gift")]
    effect: ItemEffect,
    warp_to: IVec2,
    /// It can be taken again and again.
    stays: bool,
    takeable_at: u32,
    /// Those that it has left, while it is loose.
    bounces: Option<u8>,
}

impl Pickup {
    /// Its image set says which item it is. Smarts is a power's milliseconds, or makes a warp stay. SpeedX and
    /// SpeedY are where a warp leads.
    pub fn place(placed: &Placement, glitters: bool, loose: bool, stays: bool, cx: &mut Context) {
        let mut me = Object::placed(placed, cx.rules.world.loot.z, Wake::Near, &cx.level.assets);
        me.body = me.picture_box(&cx.level.assets);
        let Some(item) = cx.rules.item_drawn_as(me.sprite.images) else { return };
        let effect = match item.gives {
            ItemEffect::Power(power, time) => {
                ItemEffect::Power(power, Millis(or_default(placed.smarts, time.0)))
            }
            other => other,
        };
        let stays = match effect {
            ItemEffect::Power(power, _) => matches!(power, Power::Sword(_)) && placed.damage == REFILLS,
            ItemEffect::Warp => stays || placed.smarts != 0,
            _ => stays,
        };
        cx.shared.count_treasure(effect, Tally::HIDDEN);

        let bounces = loose.then_some(cx.rules.world.loot.bounces);
        let pickup = Self { effect, warp_to: placed.speed_xy, stays, takeable_at: 0, bounces };
        pickup.spawn(me, if glitters { item.glitter } else { None }, cx);
    }

    /// Adds the item with this image set, which stays where it is put.
    pub fn spawn_still(images: Key, position: IVec2, cx: &mut Context) {
        let Some(item) = cx.rules.item_drawn_as(images) else { return };
        let me = Object::new(images, position, cx.rules.hero.z - 1, &cx.level.assets);
        let pickup =
            Self { effect: item.gives, warp_to: IVec2::ZERO, stays: false, takeable_at: 0, bounces: None };
        pickup.spawn(me, item.glitter, cx);
    }

    /// Throws up the item with this loot id.
    pub fn drop(id: i32, position: IVec2, warp_to: IVec2, cx: &mut Context) {
        let Some((item, images)) = cx.rules.loot(id) else { return };
        let rules = &cx.rules.world.loot;
        let mut me = Object::new(images, position, cx.rules.hero.z - 1, &cx.level.assets);
        me.body = me.picture_box(&cx.level.assets);
        let [slowest, fastest] = rules.upward_speed;
        me.velocity.x = cx.shared.rng.within(-rules.sideways_speed..=rules.sideways_speed);
        me.velocity.y = -cx.shared.rng.within(slowest..=fastest);

        let takeable_at = cx.shared.clock + rules.takeable_after.ticks();
        let pickup =
            Self { effect: item.gives, warp_to, stays: false, takeable_at, bounces: Some(rules.bounces) };
        pickup.spawn(me, item.glitter, cx);
    }

    fn spawn(self, mut me: Object, glitter: Option<Key>, cx: &mut Context) {
        me.sprite.glitter = glitter;
        me.play(key!("cycle"));
        cx.spawn(me, self);
    }

    fn bounce(&mut self, me: &mut Object, cx: &Context) {
        let Some(bounces) = &mut self.bounces else { return };
        me.bounce(bounces, cx);
        me.gone = me.px().y > cx.terrain.size().y;
        // On a platform it stays loose, so as to move with that.
        if *bounces == 0 && me.velocity == IVec2::ZERO && me.riding.is_none() && me.check_support(cx) {
            self.bounces = None;
        }
    }

    fn is_within_reach(&self, me: &Object, hero: &Hero, cx: &Context) -> bool {
        (me.px() - hero.object.px()).abs().max_element() < NEAR_PX
            && cx.shared.clock >= self.takeable_at
            && !me.is_intangible
            && hero.touches(me.picture_area(&cx.level.assets))
    }

    /// Returns whether he had any use for it.
    fn give(&self, me: &Object, item: &Item, hero: &mut Hero, cx: &mut Context) -> bool {
        let rules = &cx.rules.hero;
        match self.effect {
            ItemEffect::Treasure { points, label, .. } => {
                cx.shared.count_treasure(self.effect, Tally::FOUND);
                let earns_life = hero.stats.add_score(points, rules);
                if earns_life {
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
            effect => return hero.receive(effect, rules),
        }
        true
    }

    fn show_taken(&self, me: &mut Object, item: &Item, hero: &mut Hero, cx: &mut Context) {
        cx.sound(item.sound);
        cx.effect(key!("glitter"), me.px());
        if let Some(line) = item.line {
            hero.say(line, cx);
        }
        if let ItemEffect::Treasure { .. } = self.effect {
            me.sprite.flight = 1;
            me.sprite.glitter = None;
            me.z = FLYING_Z;
            me.wake = Wake::Always;
        } else {
            me.gone = !self.stays;
        }
    }
}

impl Behaviour for Pickup {
    fn update(&mut self, me: &mut Object, hero: &mut Hero, cx: &mut Context) {
        let is_flying_to_score = me.sprite.flight > 0;
        if is_flying_to_score {
            me.sprite.flight += 1;
            me.gone = me.sprite.flight > cx.rules.world.loot.flight.ticks();
            return;
        }
        self.bounce(me, cx);
        cx.emit_aura(me);
        if self.is_within_reach(me, hero, cx)
            && let Some(item) = cx.rules.item_drawn_as(me.sprite.images)
            && self.give(me, item, hero, cx)
        {
            self.show_taken(me, item, hero, cx);
        }
    }

    fn add_landmarks(&self, me: &Object, marks: &mut Landmarks) {
        let area = me.picture_area(&marks.level.assets);
        match self.effect {
            ItemEffect::Warp => marks.warps.push(Warp { area, destination: self.warp_to }),
            ItemEffect::Exit => marks.exits.push(area),
            ItemEffect::Power(power, _) if self.stays => {
                marks.supplies.push(Supply { meets: Need::Power(power), area })
            }
            _ => {}
        }
    }

    fn objective(&self, me: &Object) -> Option<Objective> {
        matches!(self.effect, ItemEffect::Exit).then(|| Objective::after_victory(Some(me.px()), 0))
    }

    fn is_incidental(&self) -> bool {
        matches!(self.effect, ItemEffect::Treasure { .. } | ItemEffect::Life) && self.bounces.is_none()
    }
}
