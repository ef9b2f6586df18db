//! Things that throw the hero upwards. The YMax field is how high.

use serde::{Deserialize, Serialize};

use crate::base::Rect;
use crate::platformer::content::rules::{SpringModel, Surface, Wake};
use crate::platformer::content::{Key, Placement};
use crate::platformer::hero::Hero;
use crate::platformer::logic::landmarks::LaunchPad;
use crate::platformer::logic::{Behaviour, Landmarks};
use crate::platformer::units::{Millis, or_default};
use crate::platformer::world::{Context, Object};

const LAUNCHES_EVENT: i16 = 1;

/// Launches him a moment after he has stood on it, if he is still there.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Spring {
    model: SpringModel,
    height: i32,
    delay_ticks: u32,
    /// Ticks since he stood on it.
    pressed: Option<u32>,
}

impl Spring {
    pub fn place(placed: &Placement, model: SpringModel, delay: Millis, height: i32, cx: &mut Context) {
        let me = Object::placed(placed, cx.rules.world.platforms.z, Wake::Near, &cx.level.assets);
        let height = or_default(placed.limits.bottom, height);
        cx.spawn(me, Self { model, height, delay_ticks: delay.ticks(), pressed: None });
    }
}

impl Behaviour for Spring {
    fn update(&mut self, me: &mut Object, hero: &mut Hero, cx: &mut Context) {
        let is_ridden = hero.object.riding == Some(me.id);
        match &mut self.pressed {
            Some(ticks) => *ticks += 1,
            None => self.pressed = is_ridden.then_some(0),
        }
        let is_sprung = self.pressed.is_some_and(|ticks| ticks >= self.delay_ticks);
        me.keep_playing(self.model.animations.join(if is_sprung { "SPRING" } else { "IDLE" }));
        if is_sprung {
            // A custom level may lack the animation, and must be playable all the same.
            let is_missing = cx.level.assets.animation(me.animator.key()).is_none();
            if is_ridden && (me.animator.reached(LAUNCHES_EVENT) || is_missing) {
                hero.launch(self.height, &cx.rules.hero);
            }
            if me.animator.finished() {
                self.pressed = None;
            }
        }
        cx.offer_platform(me, self.model.surface);
        cx.scratch.springs.push(me.id);
    }

    fn add_landmarks(&self, me: &Object, marks: &mut Landmarks) {
        let Surface { left, right, top } = self.model.surface;
        marks.add_foothold(me, self.model.surface);
        let area = Rect::new(left, top - 1, right, top - 1).moved(me.px());
        marks.launch_pads.push(LaunchPad { area, height_px: self.height });
    }
}

/// A vent that launches him at the start of each puff.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Blower {
    area: Rect,
    height: i32,
}

impl Blower {
    pub fn place(placed: &Placement, area: Rect, height: i32, animation: Key, cx: &mut Context) {
        let mut me = Object::placed(placed, cx.rules.world.platforms.z, Wake::Near, &cx.level.assets);
        me.play(animation);
        let blower = Self { area: me.area(area), height: or_default(placed.limits.bottom, height) };
        cx.spawn(me, blower);
    }
}

impl Behaviour for Blower {
    fn update(&mut self, me: &mut Object, hero: &mut Hero, cx: &mut Context) {
        if me.sprite.frame <= 1 && hero.object.body_area().overlaps(self.area) {
            hero.launch(self.height, &cx.rules.hero);
        }
    }

    fn add_landmarks(&self, _: &Object, marks: &mut Landmarks) {
        marks.launch_pads.push(LaunchPad { area: self.area, height_px: self.height });
    }
}
