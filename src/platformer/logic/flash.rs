//! Short-lived pictures: the burst of a hit, a number of points, a splash.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::Behaviour;
use crate::platformer::content::rules::Wake;
use crate::platformer::content::{Key, key};
use crate::platformer::hero::Hero;
use crate::platformer::units::Fine;
use crate::platformer::world::{Context, Object, Strike};

const FLASH_Z: i32 = 6000;
/// How long a hit lights its victim up.
const LIT_TICKS: u32 = 5;

/// Plays an animation once, and is gone.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Flash;

impl Flash {
    /// `frame` is shown until the animation picks another.
    pub fn show(images: Key, frame: i32, animation: Key, position: IVec2, cx: &mut Context) {
        let mut me = Object::new(images, position, FLASH_Z, &cx.level.assets);
        me.sprite.frame = frame;
        me.play(animation);
        cx.spawn(me, Self);
    }

    /// Something that tumbles sideways until it is out of range.
    pub fn blow_away(images: Key, position: IVec2, speed: i32, cx: &mut Context) {
        let mut me = Object::new(images, position, FLASH_Z, &cx.level.assets);
        me.velocity.x = speed;
        me.wake = Wake::Far;
        me.play(key!("cycle"));
        cx.spawn(me, Self);
    }

    /// Marks the spot where a strike met its victim, and lights the victim up.
    pub fn of_hit(images: Key, victim: &mut Object, strike: &Strike, cx: &mut Context) {
        let spot = victim.area(victim.hit_box.unwrap_or_default()).intersection(strike.area).centre();
        victim.sprite.lit_until = cx.shared.clock + LIT_TICKS;
        Self::show(images, 1, key!("hit_burst"), spot, cx);
        cx.effect(key!("sparks"), spot);
    }
}

impl Behaviour for Flash {
    fn update(&mut self, me: &mut Object, _: &mut Hero, _: &mut Context) {
        me.gone = me.animator.finished();
        me.position += Fine(me.velocity);
    }

    fn persists(&self) -> bool {
        false
    }
}
