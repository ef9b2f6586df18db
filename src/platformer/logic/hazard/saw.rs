//! A blade that comes out of the floor by the level clock, and cuts friend and foe.

use serde::{Deserialize, Serialize};

use crate::base::Rect;
use crate::platformer::content::rules::{StrikeKind, Wake};
use crate::platformer::content::{Key, Placement};
use crate::platformer::hero::Hero;
use crate::platformer::logic::Behaviour;
use crate::platformer::logic::timer::CycleTimer;
use crate::platformer::units::{Millis, or_default};
use crate::platformer::world::{Context, Object, Strike};

/// It is harmless for this long as it comes out.
const RISE_MS: u32 = 500;
/// It bites each victim this often.
const BITE_TICKS: u32 = 30;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Saw {
    timer: CycleTimer,
    damage: i32,
    area: Rect,
    animations: Key,
    serial: u32,
}

impl Saw {
    pub fn place(
        placed: &Placement,
        damage: i32,
        phase: Millis,
        area: Rect,
        animations: Key,
        cx: &mut Context,
    ) {
        let me = Object::placed(placed, cx.rules.hero.z + 1, Wake::Near, &cx.level.assets);
        let timer = CycleTimer::new(placed, phase, cx);
        let damage = or_default(placed.damage, damage);
        cx.spawn(me, Self { timer, damage, area, animations, serial: 0 });
    }
}

impl Behaviour for Saw {
    fn update(&mut self, me: &mut Object, _: &mut Hero, cx: &mut Context) {
        let moment = self.timer.at(cx.shared.clock);
        if !moment.is_out {
            return me.keep_playing(self.animations.join("DOWN"));
        }
        if moment.for_ms < RISE_MS {
            return me.keep_playing(self.animations.join("UP"));
        }
        me.keep_playing(self.animations.join("SPIN"));
        if self.serial == 0 || cx.shared.clock.is_multiple_of(BITE_TICKS) {
            self.serial = cx.next_serial();
        }
        cx.strike(Strike::by(me, StrikeKind::Hazard, self.area, self.damage).once(self.serial));
    }
}
