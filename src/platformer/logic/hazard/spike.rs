use serde::{Deserialize, Serialize};

use crate::platformer::content::rules::Wake;
use crate::platformer::content::{Placement, key};
use crate::platformer::hero::Hero;
use crate::platformer::logic::Behaviour;
use crate::platformer::logic::timer::Timer;
use crate::platformer::units::{Millis, or_default};
use crate::platformer::world::{Context, Object, Strike, StrikeKind};

const WARNING_TICKS: u32 = 24;

/// Spikes that rise from the floor by the clock.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FloorSpike {
    timer: Timer,
    damage: i32,
    /// Their tips show first.
    warns: bool,
}

impl FloorSpike {
    pub fn place(placed: &Placement, damage: i32, phase: Millis, warns: bool, cx: &mut Context) {
        let trap =
            Self { timer: Timer::new(placed, phase, cx), warns, damage: or_default(placed.damage, damage) };
        cx.spawn(Object::placed(placed, cx.rules.hero.z + 1, Wake::Near, &cx.level.assets), trap);
    }
}

impl Behaviour for FloorSpike {
    fn update(&mut self, me: &mut Object, _: &mut Hero, cx: &mut Context) {
        let Some(images) = cx.level.assets.images(me.sprite.images) else { return };
        let (clock, frames) = (cx.shared.clock, images.last() - images.first());
        let warns = self.warns && self.timer.state_at(clock + WARNING_TICKS).0;
        me.sprite.frame = images.first() + self.timer.extent(frames, cx).max(warns.into()).min(frames);
        if self.timer.has_just_turned(clock) {
            cx.sound_at(
                if self.timer.state_at(clock).0 { key!("spikes") } else { key!("spikes_down") },
                me.px(),
            );
        }
        if me.sprite.frame > images.middle() {
            cx.strike(Strike::by(
                me,
                StrikeKind::EnemyBlow,
                me.picture(&cx.level.assets).grown(-4),
                self.damage,
                0,
            ));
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
        cx.strike(Strike::by(me, StrikeKind::EnemyBlow, me.picture(&cx.level.assets), self.damage, 0));
    }
}
