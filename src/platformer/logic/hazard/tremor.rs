use serde::{Deserialize, Serialize};

use crate::base::Rect;
use crate::platformer::content::rules::Wake;
use crate::platformer::content::{Key, Placement};
use crate::platformer::hero::Hero;
use crate::platformer::logic::Behaviour;
use crate::platformer::units::Millis;
use crate::platformer::world::{Context, Object};

/// Shakes the view, once in each life, when the hero enters its area.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tremor {
    area: Rect,
    time: Millis,
    sound: Key,
    spent_on: Option<u32>,
}

impl Tremor {
    pub fn place(placed: &Placement, time: Millis, sounds: &[Key], cx: &mut Context) {
        let me = Object::unseen(placed, Wake::Far, &cx.level.assets);
        let sound = sounds.get(placed.position.x as usize % sounds.len().max(1)).copied().unwrap_or_default();
        cx.spawn(me, Self { area: placed.attack_rect, time, sound, spent_on: None });
    }
}

impl Behaviour for Tremor {
    fn update(&mut self, _: &mut Object, hero: &mut Hero, cx: &mut Context) {
        if hero.touches(self.area) && self.spent_on.replace(cx.shared.attempt) != Some(cx.shared.attempt) {
            cx.shake(self.time);
            cx.sound(self.sound);
        }
    }
}
