use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Behaviour;
use crate::base::{Rect, TICKS_PER_SECOND};
use crate::game::{Cue, Gain};
use crate::platformer::content::rules::Wake;
use crate::platformer::content::{Key, Placement};
use crate::platformer::hero::Hero;
use crate::platformer::units::{Millis, count_down, or_default};
use crate::platformer::world::{Context, Object};

const FADE_TICKS: i32 = TICKS_PER_SECOND as i32;
const RENEW_EVERY_TICKS: u32 = 4;

/// A looping sound, heard everywhere, within areas or around a spot.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ambience {
    sound: Key,
    volume: i32,
    spot: bool,
    /// With neither, it is heard everywhere.
    areas: [Option<Rect>; 2],
    fade: i32,
    schedule: Option<Schedule>,
}

/// Turns it on and off at random.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Schedule {
    /// The least and most milliseconds off, then on.
    spans: [[i32; 2]; 2],
    on: bool,
    ticks_left: u32,
}

impl Ambience {
    pub fn place(placed: &Placement, global: bool, spot: bool, cx: &mut Context) {
        let me = Object::unseen(placed, if global { Wake::Always } else { Wake::Far }, &cx.level.assets);
        let schedule = placed.move_rect.if_set().map(|times| Schedule {
            spans: [[times.right, times.bottom], [times.left, times.top]],
            on: true,
            ticks_left: 0,
        });
        let areas = [placed.limits, placed.attack_rect].map(Rect::if_set);
        let (sound, volume) = (Key::of(&placed.animation), or_default(placed.damage, 100).clamp(0, 400));
        cx.spawn(me, Self { sound, volume, spot, areas, fade: 0, schedule });
    }
}

impl Schedule {
    fn is_on(&mut self, chance: u32) -> bool {
        if count_down(&mut self.ticks_left) {
            self.on = !self.on;
            let [least, most] = self.spans[usize::from(self.on)];
            self.ticks_left = Millis(least + (chance % (most - least).max(1) as u32) as i32).ticks();
        }
        self.on
    }
}

impl Behaviour for Ambience {
    fn update(&mut self, me: &mut Object, _: &mut Hero, cx: &mut Context) {
        let listener = cx.shared.camera.position.px();
        let in_area = self.spot
            || self.areas == [None; 2]
            || self.areas.iter().flatten().any(|area| area.contains(listener));
        let on = self.schedule.as_mut().is_none_or(|schedule| schedule.is_on(cx.flourish(me.id)));
        self.fade = (self.fade + if in_area && on { 1 } else { -1 }).clamp(0, FADE_TICKS);

        if self.fade > 0 && cx.shared.clock.is_multiple_of(RENEW_EVERY_TICKS) {
            let mut gain = if self.spot { cx.gain_at(me.px()) } else { Gain::FULL };
            gain.volume = gain.volume * self.volume * self.fade / (100 * FADE_TICKS);
            if let Some(sound) = cx.level.assets.sound(self.sound).filter(|_| gain.volume > 0) {
                cx.cues.push(Cue::Loop { key: me.id.0, sound: Arc::clone(sound), gain });
            }
        }
    }

    fn is_incidental(&self) -> bool {
        true
    }
}
