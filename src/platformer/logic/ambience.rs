//! Looping background sounds.

use std::sync::Arc;

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::Behaviour;
use crate::base::{Rect, TICKS_PER_SECOND};
use crate::game::{Cue, Gain, Pitch};
use crate::platformer::content::rules::Wake;
use crate::platformer::content::{Key, Placement};
use crate::platformer::hero::Hero;
use crate::platformer::units::{Millis, count_down, or_default};
use crate::platformer::world::{Context, Object};

const FADE_TICKS: i32 = TICKS_PER_SECOND as i32;
/// A loop plays for as long as it is asked for, which is done this often.
const RENEW_EVERY_TICKS: u32 = 4;
const MAX_VOLUME_PERCENT: i32 = 400;

/// A looping sound, heard everywhere, within areas or around a spot.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ambience {
    sound: Key,
    /// In percent.
    volume: i32,
    /// It comes from its position, and not from all around.
    spot: bool,
    /// Where the camera must be for it to be heard. With neither, it is heard everywhere.
    areas: [Option<Rect>; 2],
    /// From 0, silent, to [`FADE_TICKS`].
    fade: i32,
    schedule: Option<Schedule>,
}

/// Turns a sound on and off at random.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Schedule {
    /// The least and most milliseconds off, and then on.
    spans: [[i32; 2]; 2],
    on: bool,
    ticks_left: u32,
}

impl Ambience {
    /// Animation names the sound, and Damage is its volume. XMin to YMax and the attack rect are its areas.
    pub fn place(placed: &Placement, global: bool, spot: bool, cx: &mut Context) {
        let wake = if global { Wake::Always } else { Wake::Far };
        let ambience = Self {
            sound: Key::of(&placed.animation),
            volume: or_default(placed.damage, 100).clamp(0, MAX_VOLUME_PERCENT),
            spot,
            areas: [placed.limits.if_set(), placed.attack_rect.if_set()],
            fade: 0,
            schedule: placed.move_rect.if_set().map(Schedule::new),
        };
        cx.spawn(Object::invisible(placed, wake, &cx.level.assets), ambience);
    }

    fn is_audible_at(&self, listener: IVec2) -> bool {
        self.spot
            || self.areas == [None; 2]
            || self.areas.iter().flatten().any(|area| area.contains(listener))
    }
}

impl Schedule {
    /// The move rect holds four times: the least and most on, and the least and most off. That is the order
    /// which the retail levels' values fit, though the editor labels the middle two the other way round.
    fn new(times: Rect) -> Self {
        Self { spans: [[times.right, times.bottom], [times.left, times.top]], on: true, ticks_left: 0 }
    }

    /// Returns whether the sound is on.
    fn tick(&mut self, random: u32) -> bool {
        if count_down(&mut self.ticks_left) {
            self.on = !self.on;
            let [off_span, on_span] = self.spans;
            let [least, most] = if self.on { on_span } else { off_span };
            let extra = random % (most - least).max(1) as u32;
            self.ticks_left = Millis(least + extra as i32).ticks();
        }
        self.on
    }
}

impl Behaviour for Ambience {
    fn update(&mut self, me: &mut Object, _: &mut Hero, cx: &mut Context) {
        let is_on = self.schedule.as_mut().is_none_or(|schedule| schedule.tick(cx.cosmetic_random(me.id)));
        let fade_step = if is_on && self.is_audible_at(cx.shared.camera.position.px()) { 1 } else { -1 };
        self.fade = (self.fade + fade_step).clamp(0, FADE_TICKS);
        if self.fade == 0 || !cx.shared.clock.is_multiple_of(RENEW_EVERY_TICKS) {
            return;
        }

        let mut gain = if self.spot { cx.gain_at(me.px()) } else { Gain::FULL };
        gain.volume = gain.volume * self.volume * self.fade / (100 * FADE_TICKS);
        if gain.volume > 0
            && let Some(sound) = cx.level.assets.sound(self.sound)
        {
            cx.cues.push(Cue::Loop { key: me.id.0, sound: Arc::clone(sound), gain, pitch: Pitch::ORIGINAL });
        }
    }

    fn is_incidental(&self) -> bool {
        true
    }
}
