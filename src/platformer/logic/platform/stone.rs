//! Footholds that sink into a liquid and rise again.

use serde::{Deserialize, Serialize};

use super::peg::bear_weight;
use crate::platformer::content::rules::{Surface, Wake};
use crate::platformer::content::{Placement, key};
use crate::platformer::hero::Hero;
use crate::platformer::logic::timer::Timer;
use crate::platformer::logic::{Behaviour, Landmarks};
use crate::platformer::units::Millis;
use crate::platformer::world::{Context, Object};

fn place_stone(placed: &Placement, cx: &Context) -> (Object, Surface) {
    let rules = &cx.rules.world.platforms;
    (Object::placed(placed, rules.z, Wake::Near, &cx.level.assets), rules.stone.get(cx.level.number))
}

/// Sinks by the level clock, and bears no weight from the moment that it starts to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stone {
    timer: Timer,
    surface: Surface,
}

impl Stone {
    pub fn place(placed: &Placement, phase: Millis, cx: &mut Context) {
        let (me, surface) = place_stone(placed, cx);
        cx.spawn(me, Self { timer: Timer::new(placed, phase, cx), surface });
    }
}

impl Behaviour for Stone {
    fn update(&mut self, me: &mut Object, _: &mut Hero, cx: &mut Context) {
        if let Some(images) = cx.level.assets.images(me.sprite.images) {
            me.sprite.frame = images.last() - self.timer.extent(images.last() - images.first(), cx);
        }
        if self.timer.state_at(cx.shared.clock).0 {
            bear_weight(me, self.surface, cx);
        }
    }

    fn survey(&self, me: &Object, marks: &mut Landmarks) {
        marks.add_foothold(me, self.surface);
    }
}

/// Sinks once he has stood on it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TroddenStone {
    stage: Stage,
    surface: Surface,
    delay: Millis,
    /// With none, it stays under until the next life.
    under: Option<Millis>,
    attempt: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Stage {
    Up,
    Trodden(u32),
    Sinking,
    Under(u32),
    Rising,
}

impl TroddenStone {
    pub fn place(placed: &Placement, delay: Millis, under: Option<Millis>, cx: &mut Context) {
        let (me, surface) = place_stone(placed, cx);
        cx.spawn(me, Self { stage: Stage::Up, surface, delay, under, attempt: 0 });
    }
}

impl Behaviour for TroddenStone {
    fn update(&mut self, me: &mut Object, hero: &mut Hero, cx: &mut Context) {
        let is_reset = cx.is_new_attempt(&mut self.attempt);
        self.stage = match self.stage {
            Stage::Up if hero.object.riding == Some(me.id) => Stage::Trodden(self.delay.ticks()),
            Stage::Trodden(0) => {
                me.play(key!("sink"));
                Stage::Sinking
            }
            Stage::Trodden(ticks) => Stage::Trodden(ticks - 1),
            Stage::Sinking if me.animator.finished() || is_reset => Stage::Under(0),
            Stage::Under(ticks) if is_reset || self.under.is_some_and(|under| ticks >= under.ticks()) => {
                me.play(key!("surface"));
                cx.sound_at(key!("stone_rise"), me.px());
                Stage::Rising
            }
            Stage::Under(ticks) => Stage::Under(ticks + 1),
            Stage::Rising if me.animator.finished() => Stage::Up,
            unchanged => unchanged,
        };
        bear_weight(me, self.surface, cx);
    }

    fn survey(&self, me: &Object, marks: &mut Landmarks) {
        marks.add_foothold(me, self.surface);
    }
}
