use serde::{Deserialize, Serialize};

use super::Behaviour;
use super::timer::Timer;
use crate::platformer::content::rules::Wake;
use crate::platformer::content::{Placement, key};
use crate::platformer::hero::Hero;
use crate::platformer::units::{Millis, or_default};
use crate::platformer::world::{Context, Object, Source, Strike};

const WARNING_TICKS: u32 = 24;

/// Spikes that rise from the floor by the clock. Their tips show first, as a warning.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FloorSpike {
    timer: Timer,
    damage: i32,
}

impl FloorSpike {
    pub fn place(placed: &Placement, damage: i32, cx: &mut Context) {
        let trap =
            Self { timer: Timer::new(placed, Millis(0), cx), damage: or_default(placed.damage, damage) };
        cx.spawn(Object::placed(placed, cx.rules.hero.z + 1, Wake::Near, &cx.level.library), trap);
    }
}

impl Behaviour for FloorSpike {
    fn update(&mut self, me: &mut Object, _: &mut Hero, cx: &mut Context) {
        let Some(images) = cx.level.library.images(me.figure.images) else { return };
        let (clock, frames) = (cx.shared.clock, images.last() - images.first());
        let warns = self.timer.state_at(clock + WARNING_TICKS).0;
        me.figure.frame = images.first() + self.timer.extent(frames, cx).max(warns.into()).min(frames);
        if self.timer.has_just_turned(clock) && self.timer.state_at(clock).0 {
            cx.sound_at(key!("spikes"), me.px());
        }
        if me.figure.frame > images.middle() {
            cx.strike(Strike::by(
                me,
                Source::EnemyBlow,
                me.picture(&cx.level.library).grown(-4),
                self.damage,
                0,
            ));
        }
    }
}
