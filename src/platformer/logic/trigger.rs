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

/// Plays a sound, or has the hero speak it, when he enters an area.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SoundTrigger {
    area: Rect,
    sound: Key,
    volume: i32,
    spoken: bool,
    repeat: Repeat,
    was_inside: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Repeat {
    OnEveryEntry { not_before: u32 },
    OnceALife { lives_left: u32, spent_on: Option<u32> },
}

impl SoundTrigger {
    pub fn place(placed: &Placement, half: IVec2, spoken: bool, cx: &mut Context) {
        let mut me = Object::unseen(placed, Wake::Near, &cx.level.assets);
        let repeat = match placed.smarts {
            ..=-1 if !spoken => Repeat::OnEveryEntry { not_before: 0 },
            lives @ 1.. if !spoken || lives == 1 => {
                Repeat::OnceALife { lives_left: lives as u32, spent_on: None }
            }
            _ => Repeat::OnceALife { lives_left: u32::MAX, spent_on: None },
        };
        let area = placed.limits.if_set().unwrap_or(Rect::around(placed.position, half));
        // Levels mark these always active, but one that cannot be entered from afar may as well sleep.
        if Rect::around(placed.position, cx.rules.world.wake[0] / 2).intersection(area) == area {
            me.wake = Wake::Normal;
        }
        let (sound, volume) = (Key::of(&placed.animation), or_default(placed.damage, 100));
        cx.spawn(me, Self { area, sound, volume, spoken, repeat, was_inside: false });
    }

    /// Returns whether it may play, and counts that it has.
    fn spend(&mut self, cx: &Context) -> bool {
        match &mut self.repeat {
            Repeat::OnEveryEntry { not_before } if cx.shared.clock >= *not_before => {
                *not_before =
                    cx.shared.clock + cx.level.assets.sound_ticks(self.sound) + PAUSE_BETWEEN_PLAYS.ticks();
            }
            Repeat::OnceALife { lives_left: lives @ 1.., spent_on }
                if *spent_on != Some(cx.shared.attempt) =>
            {
                (*lives, *spent_on) = (*lives - 1, Some(cx.shared.attempt));
            }
            _ => return false,
        }
        true
    }
}

impl Behaviour for SoundTrigger {
    fn update(&mut self, _: &mut Object, hero: &mut Hero, cx: &mut Context) {
        let inside = self.area.contains(hero.object.px()) && !hero.is_dying();
        let entered = !std::mem::replace(&mut self.was_inside, inside) && inside;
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
