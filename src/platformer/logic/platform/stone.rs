//! Footholds that sink into a liquid and rise again.

use serde::{Deserialize, Serialize};

use super::peg::bear_weight;
use crate::platformer::content::rules::{Surface, Wake};
use crate::platformer::content::{Placement, key};
use crate::platformer::hero::Hero;
use crate::platformer::logic::timer::CycleTimer;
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
    timer: CycleTimer,
    surface: Surface,
}

impl Stone {
    pub fn place(placed: &Placement, phase: Millis, cx: &mut Context) {
        let (me, surface) = place_stone(placed, cx);
        cx.spawn(me, Self { timer: CycleTimer::new(placed, phase, cx), surface });
    }
}

impl Behaviour for Stone {
    fn update(&mut self, me: &mut Object, _: &mut Hero, cx: &mut Context) {
        if let Some(images) = cx.level.assets.images(me.sprite.images) {
            me.sprite.frame = images.last() - self.timer.steps_out(images.last() - images.first(), cx);
        }
        if self.timer.at(cx.shared.clock).is_out {
            bear_weight(me, self.surface, cx);
        }
    }

    fn add_landmarks(&self, me: &Object, marks: &mut Landmarks) {
        marks.add_foothold(me, self.surface);
    }
}

/// Sinks once he has stood on it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TroddenStone {
    #[serde(rename = "stage")]
    state: StoneState,
    surface: Surface,
    delay: Millis,
    /// With none, it stays under until the next life.
    under: Option<Millis>,
    attempt: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum StoneState {
    Up,
    /// With the ticks until it sinks.
    Trodden(u32),
    Sinking,
    /// With the ticks that it has been under.
    Under(u32),
    Rising,
}

impl TroddenStone {
    pub fn place(placed: &Placement, delay: Millis, under: Option<Millis>, cx: &mut Context) {
        let (me, surface) = place_stone(placed, cx);
        cx.spawn(me, Self { state: StoneState::Up, surface, delay, under, attempt: 0 });
    }
}

impl Behaviour for TroddenStone {
    fn update(&mut self, me: &mut Object, hero: &mut Hero, cx: &mut Context) {
        let is_reset = cx.is_new_attempt(&mut self.attempt);
        self.state = match self.state {
            StoneState::Up if hero.object.riding == Some(me.id) => StoneState::Trodden(self.delay.ticks()),
            StoneState::Trodden(0) => {
                me.play(key!("sink"));
                StoneState::Sinking
            }
            StoneState::Trodden(ticks) => StoneState::Trodden(ticks - 1),
            StoneState::Sinking if me.animator.finished() || is_reset => StoneState::Under(0),
            StoneState::Under(ticks)
                if is_reset || self.under.is_some_and(|under| ticks >= under.ticks()) =>
            {
                me.play(key!("surface"));
                cx.sound_at(key!("stone_rise"), me.px());
                StoneState::Rising
            }
            StoneState::Under(ticks) => StoneState::Under(ticks + 1),
            StoneState::Rising if me.animator.finished() => StoneState::Up,
            unchanged => unchanged,
        };
        bear_weight(me, self.surface, cx);
    }

    fn add_landmarks(&self, me: &Object, marks: &mut Landmarks) {
        marks.add_foothold(me, self.surface);
    }
}
