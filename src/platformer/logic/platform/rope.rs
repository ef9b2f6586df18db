//! Ropes, which swing by the level clock. The hero catches their ends in mid-air.

use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use crate::base::Rect;
use crate::platformer::content::Placement;
use crate::platformer::content::rules::{Surface, Wake};
use crate::platformer::hero::{Handhold, Hero};
use crate::platformer::logic::{Behaviour, Carrier, Landmarks, Service};
use crate::platformer::units::{FINE, Fine, LEFT, Millis, RIGHT, or_default, sine};
use crate::platformer::world::{Context, Object};

/// How far a plain rope's end swings to each side, in hundredths of its length.
const SWAY_PERCENT: i32 = 70;
const MAX_LENGTH_PX: i32 = 1000;
/// From the hero's z.
const Z_OFFSET: i32 = -10;
/// A rope that he has let go of cannot be caught for this long.
const IGNORES_HIM_TICKS: u32 = 30;
/// The solver takes a swing to have this many stops, and this speed between them.
const SURVEYED_MOMENTS: u32 = 12;
const SURVEYED_SPEED: i32 = 150;

/// What both kinds of rope share.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Pendulum {
    anchor: Fine,
    half_swing_ticks: u32,
    phase_ticks: u32,
    catches_at: u32,
}

impl Pendulum {
    /// SpeedX is the time of half a swing and Speed its phase, both in milliseconds.
    fn place(placed: &Placement, half_swing: Millis, cx: &Context) -> (Object, Self) {
        let me = Object::placed(placed, cx.rules.hero.z + Z_OFFSET, Wake::Far, &cx.level.assets);
        let half_swing_ticks = Millis(or_default(placed.speed_xy.x, half_swing.0)).ticks().max(1);
        let pendulum = Self {
            anchor: me.position,
            half_swing_ticks,
            phase_ticks: Millis(placed.speed).ticks(),
            catches_at: 0,
        };
        (me, pendulum)
    }

    /// Takes the hero along if he hangs from this end, or lets him catch it.
    fn offer(&mut self, end: Handhold, catch_box: Rect, hero: &mut Hero, cx: &mut Context) {
        let clock = cx.shared.clock;
        if hero.swing_with(end) {
            self.catches_at = clock + IGNORES_HIM_TICKS;
        } else if clock >= self.catches_at && hero.is_airborne() && hero.touches(catch_box.moved(end.at.px()))
        {
            hero.catch(end, cx);
        }
    }

    /// To the solver, a rope is a lift with a floor one pixel wide under the hanging hero's feet.
    fn add_landmarks(&self, marks: &mut Landmarks, end_at: impl Fn(u32) -> Fine) {
        let hero = &marks.level.rules.hero;
        let period = 2 * self.half_swing_ticks;
        let start = period - self.phase_ticks % period;
        let clocks = (0..=SURVEYED_MOMENTS).map(|moment| start + period * moment / SURVEYED_MOMENTS);
        let stops = clocks.map(|clock| end_at(clock).px() - hero.rope_grip).collect();
        let surface = Surface { left: 0, right: 0, top: hero.body.bottom + 1 };
        marks.carriers.push(Carrier { surface, stops, speed: SURVEYED_SPEED, service: Service::Rope });
    }
}

/// Drawn as a chain of one picture, so it can have any length. The object is its end.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rope {
    pendulum: Pendulum,
    /// In fine units.
    length: i32,
}

impl Rope {
    const CATCH_BOX: Rect = Rect::new(-10, -36, 10, 8);

    pub fn place(placed: &Placement, half_swing: Millis, length: i32, cx: &mut Context) {
        let (mut me, pendulum) = Pendulum::place(placed, half_swing, cx);
        let rope =
            Self { pendulum, length: or_default(placed.extent.y, length).clamp(1, MAX_LENGTH_PX) * FINE };
        me.sprite.chained_to = Some(me.position);
        me.position = rope.end_at(0);
        cx.spawn(me, rope);
    }

    fn end_at(&self, clock: u32) -> Fine {
        let Pendulum { anchor, half_swing_ticks, phase_ticks, .. } = self.pendulum;
        let x = sine(self.length * SWAY_PERCENT / 100, clock + phase_ticks, half_swing_ticks);
        let y = (i64::from(self.length).pow(2) - i64::from(x).pow(2)).isqrt() as i32;
        anchor + Fine(ivec2(x, y))
    }
}

impl Behaviour for Rope {
    fn update(&mut self, me: &mut Object, hero: &mut Hero, cx: &mut Context) {
        me.previous = self.end_at(cx.shared.clock - 1);
        me.position = self.end_at(cx.shared.clock);
        let end =
            Handhold { rope: me.id, at: me.position, heading: (me.position - me.previous).0.x.signum() };
        self.pendulum.offer(end, Self::CATCH_BOX, hero, cx);
    }

    fn add_landmarks(&self, _: &Object, marks: &mut Landmarks) {
        self.pendulum.add_landmarks(marks, |clock| self.end_at(clock));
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

    /// The frame on show, counted from 0, and the steps that have passed within it.
    fn frame_at(&self, clock: u32, ends: &[IVec2]) -> (usize, u32) {
        let frames_in_half = ends.len().max(1) as u64;
        let steps = u64::from(clock + self.0.phase_ticks) * frames_in_half * Self::STEPS_IN_A_FRAME
            / u64::from(self.0.half_swing_ticks);
        let frame = steps / Self::STEPS_IN_A_FRAME % (2 * frames_in_half);
        (frame as usize, (steps % Self::STEPS_IN_A_FRAME) as u32)
    }

    /// `ends` is for the first half of the frames, which the second half mirrors.
    fn end_on_frame(&self, frame: usize, ends: &[IVec2]) -> Fine {
        let frames_in_half = ends.len().max(1);
        let end = ends.get(frame % frames_in_half).copied().unwrap_or_default();
        let is_mirrored = frame % (2 * frames_in_half) >= frames_in_half;
        self.0.anchor + Fine::from_px(if is_mirrored { end.with_x(-end.x) } else { end })
    }

    fn end_at(&self, clock: u32, ends: &[IVec2]) -> Fine {
        let (frame, steps) = self.frame_at(clock, ends);
        let next_end = self.end_on_frame(frame + 1, ends);
        self.end_on_frame(frame, ends).along_arc(next_end, 0, steps, Self::STEPS_IN_A_FRAME as u32)
    }
}

impl Behaviour for DrawnRope {
    fn update(&mut self, me: &mut Object, hero: &mut Hero, cx: &mut Context) {
        let ends = &cx.rules.world.platforms.rope_ends;
        let (frame, _) = self.frame_at(cx.shared.clock, ends);
        me.sprite.frame = frame as i32 + 1;
        let heading = if frame < ends.len() { RIGHT } else { LEFT };
        let end = Handhold { rope: me.id, at: self.end_at(cx.shared.clock, ends), heading };
        self.0.offer(end, Self::CATCH_BOX, hero, cx);
    }

    fn add_landmarks(&self, _: &Object, marks: &mut Landmarks) {
        let ends = &marks.level.rules.world.platforms.rope_ends;
        self.0.add_landmarks(marks, |clock| self.end_at(clock, ends));
    }
}
