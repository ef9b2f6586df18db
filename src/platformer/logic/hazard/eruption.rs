use serde::{Deserialize, Serialize};

use crate::platformer::content::Placement;
use crate::platformer::content::rules::Wake;
use crate::platformer::hero::Hero;
use crate::platformer::logic::Behaviour;
use crate::platformer::units::{Millis, count_down, or_default};
use crate::platformer::world::{Context, Object, Strike, StrikeKind};

/// A laser, a vent, a geyser or a drip. The Speed field delays its start, and Counter is its pause.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Eruption {
    delay_ticks: u32,
    pause_ticks: u32,
    damage: i32,
    /// Ticks until it next begins, or none while it plays.
    waiting: Option<u32>,
    last_frame: i32,
    attempt: u32,
}

impl Eruption {
    pub fn place(placed: &Placement, cx: &mut Context) {
        let me = Object::placed(placed, cx.rules.hero.z + 1, Wake::Near, &cx.level.assets);
        let Some(rules) = cx.rules.eruptions.get(&me.name) else { return };
        let [delay_ticks, pause_ticks] = [placed.speed, placed.counter].map(|ms| Millis(ms).ticks());
        let damage = or_default(placed.damage, rules.damage);
        cx.spawn(
            me,
            Self { delay_ticks, pause_ticks, damage, waiting: Some(delay_ticks), last_frame: 0, attempt: 0 },
        );
    }
}

impl Behaviour for Eruption {
    fn update(&mut self, me: &mut Object, _: &mut Hero, cx: &mut Context) {
        let Some(rules) = cx.rules.eruptions.get(&me.name) else { return };
        if cx.is_new_attempt(&mut self.attempt) {
            self.waiting = Some(self.delay_ticks);
            me.hold_frame(1);
        }
        if self.waiting.take_if(count_down).is_some() {
            return me.play(rules.animation);
        }
        if self.waiting.is_some() || me.animator.finished() {
            return self.waiting = self.waiting.or(Some(self.pause_ticks));
        }
        let frame = me.sprite.frame;
        if std::mem::replace(&mut self.last_frame, frame) != frame {
            rules
                .sounds
                .iter()
                .filter(|sound| sound.0 == frame)
                .for_each(|sound| cx.sound_at(sound.1, me.px()));
        }
        if let Some(area) =
            rules.boxes.iter().rev().find(|entry| entry.0 <= frame).and_then(|entry| entry.1.if_set())
        {
            cx.strike(Strike::by(me, StrikeKind::EnemyBlow, area, self.damage, 0));
        }
    }
}
