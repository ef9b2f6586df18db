//! Ropes, which swing by the level clock. The hero catches their ends in mid-air.

use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use crate::base::Rect;
use crate::platformer::content::Placement;
use crate::platformer::content::rules::{Surface, Wake};
use crate::platformer::hero::{Handhold, Hero};
use crate::platformer::logic::Carrier;
use crate::platformer::logic::{Behaviour, Landmarks, Service};
use crate::platformer::units::{FINE, Fine, Millis, or_default, sine};
use crate::platformer::world::{Context, Object};

/// How far a plain rope's end swings to each side, in hundredths of its length.
const SWAY_PERCENT: i32 = 70;
const IGNORES_HIM_TICKS: u32 = 30;
const SURVEYED_MOMENTS: u32 = 12;

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Pendulum {
    anchor: Fine,
    half_swing_ticks: u32,
    phase_ticks: u32,
    catches_at: u32,
}

impl Pendulum {
    fn place(placed: &Placement, half_swing: Millis, cx: &Context) -> (Object, Self) {
        let me = Object::placed(placed, cx.rules.hero.z - 10, Wake::Far, &cx.level.assets);
        let half_swing_ticks = Millis(or_default(placed.speed_xy.x, half_swing.0)).ticks().max(1);
        let pendulum = Self {
            anchor: me.position,
            half_swing_ticks,
            phase_ticks: Millis(placed.speed).ticks(),
            catches_at: 0,
        };
        (me, pendulum)
    }

    fn offer(&mut self, end: Handhold, catch_box: Rect, hero: &mut Hero, cx: &mut Context) {
        let clock = cx.shared.clock;
        if hero.swing_with(end) {
            self.catches_at = clock + IGNORES_HIM_TICKS;
        } else if clock >= self.catches_at && hero.is_airborne() && hero.touches(catch_box.moved(end.at.px()))
        {
            hero.catch(end, cx);
        }
    }

    fn survey(&self, marks: &mut Landmarks, end_at: impl Fn(u32) -> Fine) {
        let (hero, period) = (&marks.level.rules.hero, 2 * self.half_swing_ticks);
        let moments = (0..=SURVEYED_MOMENTS).map(|moment| {
            period * (SURVEYED_MOMENTS + moment) / SURVEYED_MOMENTS - self.phase_ticks % period
        });
        let stops = moments.map(|clock| end_at(clock).px() - hero.rope_grip).collect();
        let surface = Surface { left: 0, right: 0, top: hero.body.bottom + 1 };
        marks.carriers.push(Carrier { surface, stops, speed: 150, service: Service::Rope });
    }
}

/// Drawn as a chain of one picture, so it can have any length. The object is its end.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rope {
    pendulum: Pendulum,
    length: i32,
}

impl Rope {
    const CATCH_BOX: Rect = Rect::new(-10, -36, 10, 8);

    pub fn place(placed: &Placement, half_swing: Millis, length: i32, cx: &mut Context) {
        let (mut me, pendulum) = Pendulum::place(placed, half_swing, cx);
        let rope = Self { pendulum, length: or_default(placed.extent.y, length).clamp(1, 1000) * FINE };
        (me.sprite.chained_to, me.position) = (Some(me.position), rope.end_at(0));
        cx.spawn(me, rope);
    }

    fn end_at(&self, clock: u32) -> Fine {
        let Pendulum { anchor, half_swing_ticks, phase_ticks, .. } = self.pendulum;
        let x = sine(self.length * SWAY_PERCENT / 100, clock + phase_ticks, half_swing_ticks);
        anchor + Fine(ivec2(x, (i64::from(self.length).pow(2) - i64::from(x).pow(2)).isqrt() as i32))
    }
}

impl Behaviour for Rope {
    fn update(&mut self, me: &mut Object, hero: &mut Hero, cx: &mut Context) {
        (me.previous, me.position) = (self.end_at(cx.shared.clock - 1), self.end_at(cx.shared.clock));
        let end =
            Handhold { rope: me.id, at: me.position, heading: (me.position - me.previous).0.x.signum() };
        self.pendulum.offer(end, Self::CATCH_BOX, hero, cx);
    }

    fn survey(&self, _: &Object, marks: &mut Landmarks) {
        self.pendulum.survey(marks, |clock| self.end_at(clock));
    }
}

/// Has a picture for each moment of its swing, and a table of where the end is in each.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DrawnRope(Pendulum);

impl DrawnRope {
    const CATCH_BOX: Rect = Rect::new(-13, -8, 13, 25);
    /// The end is found between frames too, so that he swings smoothly.
    const STEPS_IN_A_FRAME: u64 = 16;

    pub fn place(placed: &Placement, half_swing: Millis, cx: &mut Context) {
        let (me, pendulum) = Pendulum::place(placed, half_swing, cx);
        cx.spawn(me, Self(pendulum));
    }

    /// The frame, counted from 0, and the end. The second half of the frames mirrors the first.
    fn at(&self, clock: u32, ends: &[IVec2]) -> (usize, Fine) {
        let half = ends.len().max(1);
        let steps = u64::from(clock + self.0.phase_ticks) * half as u64 * Self::STEPS_IN_A_FRAME
            / u64::from(self.0.half_swing_ticks);
        let end_of = |frame: usize| {
            let side = ivec2(if frame % (2 * half) < half { 1 } else { -1 }, 1);
            self.0.anchor + Fine::from_px(ends.get(frame % half).copied().unwrap_or_default() * side)
        };
        let frame = (steps / Self::STEPS_IN_A_FRAME % (2 * half as u64)) as usize;
        let within = (steps % Self::STEPS_IN_A_FRAME) as u32;
        (frame, end_of(frame).along_arc(end_of(frame + 1), 0, within, Self::STEPS_IN_A_FRAME as u32))
    }
}

impl Behaviour for DrawnRope {
    fn update(&mut self, me: &mut Object, hero: &mut Hero, cx: &mut Context) {
        let ends = &cx.rules.world.platforms.rope_ends;
        let (frame, at) = self.at(cx.shared.clock, ends);
        me.sprite.frame = frame as i32 + 1;
        let end = Handhold { rope: me.id, at, heading: if frame < ends.len() { 1 } else { -1 } };
        self.0.offer(end, Self::CATCH_BOX, hero, cx);
    }

    fn survey(&self, _: &Object, marks: &mut Landmarks) {
        let ends = &marks.level.rules.world.platforms.rope_ends;
        self.0.survey(marks, |clock| self.at(clock, ends).1);
    }
}
