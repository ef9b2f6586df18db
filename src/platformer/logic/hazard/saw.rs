use serde::{Deserialize, Serialize};

use crate::base::Rect;
use crate::platformer::content::rules::Wake;
use crate::platformer::content::{Key, Placement};
use crate::platformer::hero::Hero;
use crate::platformer::logic::Behaviour;
use crate::platformer::logic::timer::Timer;
use crate::platformer::units::{Millis, or_default};
use crate::platformer::world::{Context, Object, Strike, StrikeKind};

const RISE_MS: u32 = 500;
/// It bites each victim this often.
const BITE_TICKS: u32 = 30;

/// A blade that comes out of the floor by the level clock, and cuts friend and foe.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Saw {
    timer: Timer,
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
        let (timer, damage) = (Timer::new(placed, phase, cx), or_default(placed.damage, damage));
        cx.spawn(me, Self { timer, damage, area, animations, serial: 0 });
    }
}

impl Behaviour for Saw {
    fn update(&mut self, me: &mut Object, _: &mut Hero, cx: &mut Context) {
        let (animation, cuts) = match self.timer.state_at(cx.shared.clock) {
            (true, ..RISE_MS) => ("UP", false),
            (true, _) => ("SPIN", true),
            (false, _) => ("DOWN", false),
        };
        me.keep_playing(self.animations.join(animation));
        if cuts {
            if self.serial == 0 || cx.shared.clock.is_multiple_of(BITE_TICKS) {
                self.serial = cx.serial();
            }
            cx.strike(Strike::by(me, StrikeKind::Hazard, self.area, self.damage, self.serial));
        }
    }
}
