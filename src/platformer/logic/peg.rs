//! Footholds that come and go. They bear weight up to the middle frame of their disappearance.

use serde::{Deserialize, Serialize};

use super::{Behaviour, Landmark};
use crate::base::Rect;
use crate::platformer::content::rules::{Surface, Wake};
use crate::platformer::content::{Placement, key};
use crate::platformer::hero::Hero;
use crate::platformer::units::{Millis, count_down, or_default};
use crate::platformer::world::{Context, Object};

fn bear_weight(me: &Object, surface: Surface, cx: &mut Context) {
    if cx.level.library.images(me.figure.images).is_none_or(|images| me.figure.frame <= images.middle()) {
        cx.offer_platform(me, surface);
    }
}

fn footing(me: &Object, Surface { left, right, top }: Surface) -> Option<Landmark> {
    Some(Landmark::Footing(Rect::new(left, top, right, top).moved(me.px())))
}

/// Slides out of the wall and back, by the level clock.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TogglePeg {
    out_ms: u32,
    in_ms: u32,
    phase: Millis,
    surface: Surface,
}

impl TogglePeg {
    pub fn place(placed: &Placement, phase: Millis, cx: &mut Context) {
        let rules = &cx.rules.world.platforms;
        let [out_ms, in_ms] =
            placed.speed_xy.to_array().map(|ms| or_default(ms, rules.peg_period.0).unsigned_abs());
        let peg = Self {
            out_ms,
            in_ms: if placed.smarts == 1 { 0 } else { in_ms },
            phase: Millis(or_default(placed.speed, phase.0)),
            surface: rules.toggle_peg.get(cx.level.number),
        };
        cx.spawn(Object::placed(placed, rules.z, Wake::Near, &cx.level.library), peg);
    }

    /// Whether it is out, and for how many milliseconds it has been as it is.
    fn state_at(&self, clock: u32) -> (bool, u32) {
        // Unsigned, as in the original, which shifts the first cycle of a peg with a phase.
        let time =
            Millis::of_ticks(clock).0.wrapping_sub(self.phase.0) as u32 % (self.out_ms + self.in_ms).max(1);
        if time <= self.out_ms { (true, time) } else { (false, time - self.out_ms) }
    }
}

impl Behaviour for TogglePeg {
    fn update(&mut self, me: &mut Object, _: &mut Hero, cx: &mut Context) {
        if self.in_ms > 0 {
            let (out, since) = self.state_at(cx.shared.clock);
            if out != self.state_at(cx.shared.clock - 1).0 {
                cx.sound_at(key!("LEVEL_PEGSLIDE"), me.px());
            }
            if let Some(images) = cx.level.library.images(me.figure.images) {
                let slid = (since as i32 / cx.rules.world.platforms.peg_frame.0.max(1))
                    .min(images.last() - images.first());
                me.figure.frame = if out { images.last() - slid } else { images.first() + slid };
                me.figure.hidden = !out && me.figure.frame == images.last();
            }
        }
        bear_weight(me, self.surface, cx);
    }

    fn landmark(&self, me: &Object, _: Rect) -> Option<Landmark> {
        footing(me, self.surface)
    }
}

/// Falls apart once the hero has stood on it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CrumblingPeg {
    state: Crumbling,
    whole_frame: i32,
    surface: Surface,
    returns: bool,
    attempt: u32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Crumbling {
    Whole,
    Cracking(u32),
    Falling,
}

impl CrumblingPeg {
    pub fn place(placed: &Placement, returns: bool, cx: &mut Context) {
        let rules = &cx.rules.world.platforms;
        let me = Object::placed(placed, rules.z, Wake::Near, &cx.level.library);
        let (whole_frame, surface) = (me.figure.frame, rules.crumbling_peg.get(cx.level.number));
        cx.spawn(me, Self { state: Crumbling::Whole, whole_frame, surface, returns, attempt: 0 });
    }
}

impl Behaviour for CrumblingPeg {
    fn update(&mut self, me: &mut Object, hero: &mut Hero, cx: &mut Context) {
        if cx.is_new_attempt(&mut self.attempt) && self.returns {
            (self.state, me.figure.hidden) = (Crumbling::Whole, false);
            me.hold_frame(self.whole_frame);
        }
        match &mut self.state {
            Crumbling::Whole if hero.object.riding == Some(me.id) => {
                self.state = Crumbling::Cracking(cx.rules.world.platforms.crumble_delay.ticks());
            }
            Crumbling::Cracking(ticks) => {
                if count_down(ticks) {
                    self.state = Crumbling::Falling;
                    me.play(key!("GAME_FORWARD50"));
                    cx.sound_at(key!("LEVEL_PEGCRUMBLE"), me.px());
                    cx.effect(key!("rubble"), me.area(me.picture(&cx.level.library)).centre());
                }
            }
            Crumbling::Falling if me.animator.finished() => return me.figure.hidden = true,
            _ => {}
        }
        bear_weight(me, self.surface, cx);
    }

    fn landmark(&self, me: &Object, _: Rect) -> Option<Landmark> {
        footing(me, self.surface)
    }
}
