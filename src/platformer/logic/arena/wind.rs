//! The gale that Red Tail calls up, which drives the hero along the sand towards the stakes.

use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use crate::base::Rect;
use crate::platformer::content::key;
use crate::platformer::hero::Hero;
use crate::platformer::logic::{Behaviour, Flash};
use crate::platformer::units::{Millis, count_down};
use crate::platformer::world::{ArenaSignal, Context, Object};

const GALE: Millis = Millis(5000);
const SPEED: i32 = -300;
const DEBRIS_EVERY_TICKS: u32 = 6;
const DEBRIS_SPEED: i32 = 2 * SPEED;
/// The debris flies in a band this high, under the wind's position.
const DEBRIS_BAND_PX: i32 = 120;
/// From its position, which is a little over the sand.
const BLOWS_OVER: Rect = Rect::new(-700, -40, 700, 200);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Wind {
    ticks_left: u32,
    attempt: u32,
}

impl Behaviour for Wind {
    fn update(&mut self, me: &mut Object, hero: &mut Hero, cx: &mut Context) {
        me.sprite.hidden = true;
        if cx.is_new_attempt(&mut self.attempt) {
            self.ticks_left = 0;
        }
        if cx.shared.signals.hear(ArenaSignal::Wind) {
            self.ticks_left = GALE.ticks();
            cx.sound(key!("gale"));
        }
        if count_down(&mut self.ticks_left) {
            return;
        }
        if BLOWS_OVER.moved(me.px()).contains(hero.object.px()) {
            hero.push(SPEED);
        }
        if self.ticks_left.is_multiple_of(DEBRIS_EVERY_TICKS) {
            let y = cx.cosmetic_random(me.id) % DEBRIS_BAND_PX as u32;
            let start = me.px() + ivec2(BLOWS_OVER.right, y as i32);
            Flash::blow_away(key!("gale_debris"), start, DEBRIS_SPEED, cx);
            cx.effect(key!("gale"), me.px() + IVec2::Y * DEBRIS_BAND_PX / 2);
        }
    }
}
