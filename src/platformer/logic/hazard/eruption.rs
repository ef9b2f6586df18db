//! Lasers, vents, geysers and drips: traps that play one animation again and again, and hurt on some of its frames.

use serde::{Deserialize, Serialize};

use crate::platformer::content::Placement;
use crate::platformer::content::rules::Wake;
use crate::platformer::hero::Hero;
use crate::platformer::logic::Behaviour;
use crate::platformer::units::{Millis, count_down, or_default};
use crate::platformer::world::{Context, Object};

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
    /// Speed delays its start, and Counter is its pause. Both are milliseconds.
    pub fn place(placed: &Placement, cx: &mut Context) {
        let me = Object::placed(placed, cx.rules.hero.z + 1, Wake::Near, &cx.level.assets);
        let Some(rules) = cx.rules.eruptions.get(&me.name) else { return };
        let delay_ticks = Millis(placed.speed).ticks();
        let eruption = Self {
            delay_ticks,
            pause_ticks: Millis(placed.counter).ticks(),
            damage: or_default(placed.damage, rules.damage),
            waiting: Some(delay_ticks),
            last_frame: 0,
            attempt: 0,
        };
        cx.spawn(me, eruption);
    }
}

impl Behaviour for Eruption {
    fn update(&mut self, me: &mut Object, _: &mut Hero, cx: &mut Context) {
        let Some(rules) = cx.rules.eruptions.get(&me.name) else { return };
        if cx.is_new_attempt(&mut self.attempt) {
            self.waiting = Some(self.delay_ticks);
            me.hold_frame(1);
        }
        if let Some(ticks) = &mut self.waiting {
            if count_down(ticks) {
                self.waiting = None;
                me.play(rules.animation);
            }
            return;
        }
        if me.animator.finished() {
            self.waiting = Some(self.pause_ticks);
            return;
        }

        let frame = me.sprite.frame;
        if frame != self.last_frame {
            self.last_frame = frame;
            for sound in rules.sounds_on(frame) {
                cx.sound_at(sound, me.px());
            }
        }
        if let Some(area) = rules.box_on(frame) {
            cx.hurt_on_touch(me, area, self.damage);
        }
    }
}
