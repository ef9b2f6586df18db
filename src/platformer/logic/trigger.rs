//! Unseen areas that play a sound, or have the hero speak it, when he enters.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::Behaviour;
use crate::base::Rect;
use crate::game::Gain;
use crate::platformer::content::rules::Wake;
use crate::platformer::content::{Key, Placement};
use crate::platformer::hero::Hero;
use crate::platformer::units::{Millis, or_default};
use crate::platformer::world::{Context, Object};

const PAUSE_BETWEEN_PLAYS: Millis = Millis(100);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SoundTrigger {
    area: Rect,
    sound: Key,
    volume: i32,
    spoken: bool,
    repeat: Repetition,
    was_inside: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Repetition {
    OnEveryEntry {
        not_before: u32,
    },
    /// `spent_on` is the attempt in which it last played.
    OnceALife {
        lives_left: u32,
        spent_on: Option<u32>,
    },
}

impl Repetition {
    /// Smarts is the number of lives in which it plays. 0 is all of them, and below 0 is every entry. For a
    /// spoken line only 1 has a meaning.
    fn of(smarts: i32, spoken: bool) -> Self {
        match smarts {
            ..=-1 if !spoken => Self::OnEveryEntry { not_before: 0 },
            1.. if !spoken || smarts == 1 => Self::OnceALife { lives_left: smarts as u32, spent_on: None },
            _ => Self::OnceALife { lives_left: u32::MAX, spent_on: None },
        }
    }
}

impl SoundTrigger {
    /// Animation names the sound, and Damage is its volume. XMin to YMax replaces the box of its logic.
    pub fn place(placed: &Placement, half: IVec2, spoken: bool, cx: &mut Context) {
        let mut me = Object::invisible(placed, Wake::Near, &cx.level.assets);
        let repeat = Repetition::of(placed.smarts, spoken);
        let area = placed.limits.if_set().unwrap_or(Rect::around(placed.position, half));
        // Levels mark these always active, but one that cannot be entered from afar may as well sleep.
        let nearby = Rect::around(placed.position, cx.rules.world.wake[Wake::Near as usize] / 2);
        if nearby.intersection(area) == area {
            me.wake = Wake::Normal;
        }
        let sound = Key::of(&placed.animation);
        let volume = or_default(placed.damage, 100);
        cx.spawn(me, Self { area, sound, volume, spoken, repeat, was_inside: false });
    }

    /// Returns whether it may play, and counts that it has.
    fn spend(&mut self, cx: &Context) -> bool {
        match &mut self.repeat {
            Repetition::OnEveryEntry { not_before } if cx.shared.clock >= *not_before => {
                *not_before =
                    cx.shared.clock + cx.level.assets.sound_ticks(self.sound) + PAUSE_BETWEEN_PLAYS.ticks();
            }
            Repetition::OnceALife { lives_left, spent_on }
                if *lives_left > 0 && *spent_on != Some(cx.shared.attempt) =>
            {
                *lives_left -= 1;
                *spent_on = Some(cx.shared.attempt);
            }
            _ => return false,
        }
        true
    }
}

impl Behaviour for SoundTrigger {
    fn update(&mut self, _: &mut Object, hero: &mut Hero, cx: &mut Context) {
        let inside = self.area.contains(hero.object.px()) && !hero.is_dying();
        let entered = inside && !self.was_inside;
        self.was_inside = inside;
        if !entered || !self.spend(cx) {
            return;
        }
        if !self.spoken {
            cx.sound_with(self.sound, Gain { volume: self.volume, pan: 0 });
        } else if let Some(until) = hero.say(self.sound, cx) {
            hero.exclaims_until = until;
        }
    }

    fn is_incidental(&self) -> bool {
        true
    }
}
