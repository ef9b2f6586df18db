//! Spikes, which rise from the floor or are always out.

use serde::{Deserialize, Serialize};

use crate::platformer::content::rules::Wake;
use crate::platformer::content::{Placement, key};
use crate::platformer::hero::Hero;
use crate::platformer::logic::Behaviour;
use crate::platformer::logic::timer::CycleTimer;
use crate::platformer::units::{Millis, or_default};
use crate::platformer::world::{Context, Object};

/// Their tips show this long before they rise.
const WARNING_TICKS: u32 = 24;
/// They hurt this far inside their picture.
const HARMLESS_RIM_PX: i32 = 4;

/// Spikes that rise from the floor by the clock.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FloorSpike {
    timer: CycleTimer,
    damage: i32,
    /// Their tips show first.
    warns: bool,
}

impl FloorSpike {
    pub fn place(placed: &Placement, damage: i32, phase: Millis, warns: bool, cx: &mut Context) {
        let trap = Self {
            timer: CycleTimer::new(placed, phase, cx),
            warns,
            damage: or_default(placed.damage, damage),
        };
        cx.spawn(Object::placed(placed, cx.rules.hero.z + 1, Wake::Near, &cx.level.assets), trap);
    }
}

impl Behaviour for FloorSpike {
    fn update(&mut self, me: &mut Object, _: &mut Hero, cx: &mut Context) {
        let Some(images) = cx.level.assets.images(me.sprite.images) else { return };
        let clock = cx.shared.clock;
        let steps = images.last() - images.first();
        let shows_tips = self.warns && self.timer.at(clock + WARNING_TICKS).is_out;
        let least_steps_out = if shows_tips { 1 } else { 0 };
        me.sprite.frame = images.first() + self.timer.steps_out(steps, cx).max(least_steps_out).min(steps);

        if self.timer.has_just_turned(clock) {
            let sound = if self.timer.at(clock).is_out { key!("spikes") } else { key!("spikes_down") };
            cx.sound_at(sound, me.px());
        }
        if me.sprite.frame > images.middle() {
            cx.hurt_on_touch(me, me.picture_box(&cx.level.assets).grown(-HARMLESS_RIM_PX), self.damage);
        }
    }
}

/// Spikes that are always out.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stakes {
    damage: i32,
}

impl Stakes {
    pub fn place(placed: &Placement, damage: i32, cx: &mut Context) {
        let me = Object::placed(placed, cx.rules.world.loot.z, Wake::Near, &cx.level.assets);
        cx.spawn(me, Self { damage: or_default(placed.damage, damage) });
    }
}

impl Behaviour for Stakes {
    fn update(&mut self, me: &mut Object, _: &mut Hero, cx: &mut Context) {
        cx.hurt_on_touch(me, me.picture_box(&cx.level.assets), self.damage);
    }
}
