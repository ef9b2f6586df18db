//! Footholds that come and go. They bear weight up to the middle frame of their disappearance.

use serde::{Deserialize, Serialize};

use crate::platformer::content::rules::{CheatToggle, Surface, Wake};
use crate::platformer::content::{Placement, key};
use crate::platformer::hero::Hero;
use crate::platformer::logic::timer::CycleTimer;
use crate::platformer::logic::{Behaviour, Landmarks};
use crate::platformer::units::Millis;
use crate::platformer::world::{Context, Object};

/// The Smarts of a toggle peg that never slides in.
const ALWAYS_OUT: i32 = 1;

/// Offers a foothold, unless its picture is more than half gone.
pub fn bear_weight(me: &Object, surface: Surface, cx: &mut Context) {
    if cx.level.assets.images(me.sprite.images).is_none_or(|images| me.sprite.frame <= images.middle()) {
        cx.offer_platform(me, surface);
    }
}

/// Slides out of the wall and back, by the level clock.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TogglePeg {
    /// Absent if it is always out.
    timer: Option<CycleTimer>,
    surface: Surface,
}

impl TogglePeg {
    pub fn place(placed: &Placement, phase: Millis, cx: &mut Context) {
        let rules = &cx.rules.world.platforms;
        let timer = (placed.smarts != ALWAYS_OUT).then(|| CycleTimer::new(placed, phase, cx));
        let peg = Self { timer, surface: rules.toggle_peg.get(cx.level.number) };
        cx.spawn(Object::placed(placed, rules.z, Wake::Near, &cx.level.assets), peg);
    }
}

impl Behaviour for TogglePeg {
    fn update(&mut self, me: &mut Object, hero: &mut Hero, cx: &mut Context) {
        if hero.stats.has(CheatToggle::SteadyPegs) {
            me.sprite.hidden = false;
            me.sprite.frame = cx.level.assets.images(me.sprite.images).map_or(0, |images| images.first());
            return cx.offer_platform(me, self.surface);
        }
        if let Some(timer) = &self.timer {
            if timer.has_just_turned(cx.shared.clock) {
                cx.sound_at(key!("peg"), me.px());
            }
            if let Some(images) = cx.level.assets.images(me.sprite.images) {
                me.sprite.frame = images.last() - timer.steps_out(images.last() - images.first(), cx);
                me.sprite.hidden = me.sprite.frame == images.last();
            }
        }
        bear_weight(me, self.surface, cx);
    }

    fn add_landmarks(&self, me: &Object, marks: &mut Landmarks) {
        marks.add_foothold(me, self.surface);
    }
}

/// Falls apart once the hero has stood on it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CrumblingPeg {
    state: Crumbling,
    whole_frame: i32,
    surface: Surface,
    returns: bool,
    regrows_after: Option<Millis>,
    attempt: u32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Crumbling {
    Whole,
    /// With the ticks until it falls.
    Cracking(u32),
    /// With the clock at which it began to.
    Falling(u32),
}

impl CrumblingPeg {
    pub fn place(placed: &Placement, returns: bool, regrows_after: Option<Millis>, cx: &mut Context) {
        let rules = &cx.rules.world.platforms;
        let me = Object::placed(placed, rules.z, Wake::Near, &cx.level.assets);
        let peg = Self {
            state: Crumbling::Whole,
            whole_frame: me.sprite.frame,
            surface: rules.crumbling_peg.get(cx.level.number),
            returns,
            regrows_after,
            attempt: 0,
        };
        cx.spawn(me, peg);
    }

    fn has_regrown(&self, clock: u32) -> bool {
        let Crumbling::Falling(since) = self.state else { return false };
        self.regrows_after.is_some_and(|time| clock > since + time.ticks())
    }
}

impl Behaviour for CrumblingPeg {
    fn update(&mut self, me: &mut Object, hero: &mut Hero, cx: &mut Context) {
        let is_new_attempt = cx.is_new_attempt(&mut self.attempt);
        if (is_new_attempt && self.returns) || self.has_regrown(cx.shared.clock) {
            self.state = Crumbling::Whole;
            me.sprite.hidden = false;
            me.hold_frame(self.whole_frame);
        }
        match &mut self.state {
            Crumbling::Whole
                if hero.object.riding == Some(me.id) && !hero.stats.has(CheatToggle::SteadyPegs) =>
            {
                self.state = Crumbling::Cracking(cx.rules.world.platforms.crumble_delay.ticks());
            }
            Crumbling::Cracking(ticks @ 2..) => *ticks -= 1,
            Crumbling::Cracking(_) => {
                self.state = Crumbling::Falling(cx.shared.clock);
                me.play(key!("forward"));
                cx.sound_at(key!("crumble"), me.px());
                cx.effect(key!("rubble"), me.picture_area(&cx.level.assets).centre());
            }
            Crumbling::Falling(_) if me.animator.finished() => {
                me.sprite.hidden = true;
                return;
            }
            _ => {}
        }
        bear_weight(me, self.surface, cx);
    }

    fn add_landmarks(&self, me: &Object, marks: &mut Landmarks) {
        marks.add_foothold(me, self.surface);
    }
}
