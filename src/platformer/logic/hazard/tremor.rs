//! An unseen area that shakes the view when the hero enters it, once in each life.

use serde::{Deserialize, Serialize};

use crate::base::Rect;
use crate::platformer::content::rules::Wake;
use crate::platformer::content::{Key, Placement};
use crate::platformer::hero::Hero;
use crate::platformer::logic::Behaviour;
use crate::platformer::units::Millis;
use crate::platformer::world::{Context, Object};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tremor {
    area: Rect,
    time: Millis,
    sound: Key,
    /// The attempt in which it last shook.
    spent_on: Option<u32>,
}

impl Tremor {
    pub fn place(placed: &Placement, time: Millis, sounds: &[Key], cx: &mut Context) {
        let me = Object::invisible(placed, Wake::Far, &cx.level.assets);
        // Its position picks the sound, so that tremors differ with no draw from the random stream.
        let sound = sounds.get(placed.position.x as usize % sounds.len().max(1)).copied().unwrap_or_default();
        cx.spawn(me, Self { area: placed.attack_rect, time, sound, spent_on: None });
    }
}

impl Behaviour for Tremor {
    fn update(&mut self, _: &mut Object, hero: &mut Hero, cx: &mut Context) {
        if hero.touches(self.area) && self.spent_on != Some(cx.shared.attempt) {
            self.spent_on = Some(cx.shared.attempt);
            cx.shake(self.time);
            cx.sound(self.sound);
        }
    }
}
