//! Platforms that shuttle along a track, each axis on its own.

use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use crate::platformer::content::Placement;
use crate::platformer::content::rules::{Drive, Surface, Wake};
use crate::platformer::hero::Hero;
use crate::platformer::logic::{Behaviour, Landmarks, Service};
use crate::platformer::units::{FINE, Fine, keypad_heading, or_default};
use crate::platformer::world::{Context, Object};

/// The original moves a platform by at most 16 pixels a frame.
pub const MAX_SPEED: i32 = 16 * FINE;
/// The solver follows no round trip for longer.
const MAX_SAMPLED_TICKS: i32 = 20_000;

/// An elevator's object and its surface.
pub fn place_car(placed: &Placement, cx: &Context) -> (Object, Surface) {
    let rules = &cx.rules.world.platforms;
    let me = Object::placed(placed, rules.z, Wake::Far, &cx.level.assets);
    let surface = rules.other_elevators.get(&me.sprite.images).copied();
    (me, surface.unwrap_or(rules.elevator.get(cx.level.number)))
}

/// The box that an elevator shuttles within. On an axis that it does not move along, `min` and `max` are equal.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Track {
    min: Fine,
    max: Fine,
    speed: IVec2,
    /// -1 or 1 on each axis.
    first_heading: IVec2,
    home: Fine,
    surface: Surface,
}

impl Track {
    /// XMin to YMax is the track, unless a Width or Height gives one of that length around the elevator.
    fn place(placed: &Placement, cx: &Context) -> (Object, Self) {
        let rules = &cx.rules.world.platforms;
        let (me, surface) = place_car(placed, cx);
        let is_centred = placed.extent.cmpgt(IVec2::ZERO);
        let min = IVec2::select(is_centred, placed.position - placed.extent / 2, placed.limits.min());
        let max = IVec2::select(is_centred, placed.position + placed.extent / 2, placed.limits.max());
        let moves = min.cmplt(max);
        let towards_min = keypad_heading(placed.direction).cmplt(IVec2::ZERO);
        let track = Self {
            min: Fine::from_px(IVec2::select(moves, min, placed.position)),
            max: Fine::from_px(IVec2::select(moves, max, placed.position)),
            speed: placed.speed_xy.map(|speed| or_default(speed, rules.elevator_speed).abs().min(MAX_SPEED)),
            first_heading: IVec2::select(towards_min, IVec2::NEG_ONE, IVec2::ONE),
            home: Fine::from_px(placed.position),
            surface,
        };
        (me, track)
    }

    /// The speed along the longer axis.
    fn main_speed(&self) -> i32 {
        self.speed[(self.max - self.min).0.max_position()]
    }

    /// Where it turns, over a round trip. `position_after` is asked of each tick in order.
    fn corners(&self, mut position_after: impl FnMut(u32) -> Fine) -> Vec<IVec2> {
        let span = (self.max - self.min).0 + FINE;
        let round_trip_ticks = (2 * span / self.speed).max_element().min(MAX_SAMPLED_TICKS) as u32;
        let mut last_position = position_after(0).px();
        let mut last_heading = IVec2::ZERO;
        let mut corners = vec![last_position];
        for position in (1..=round_trip_ticks + 1).map(|tick| position_after(tick).px()).step_by(2) {
            let heading = (position - last_position).signum();
            if heading != last_heading {
                corners.push(last_position);
            }
            last_position = position;
            last_heading = heading;
        }
        corners.push(last_position);
        corners
    }

    /// Where an elevator that never stops is on one axis, in fine units.
    fn coordinate_at(&self, axis: usize, clock: u32) -> i32 {
        let min = self.min.0[axis];
        let max = self.max.0[axis];
        if min == max {
            return min;
        }
        // The original counts both end pixels. That sets the period, and so how lifts line up.
        let span = i64::from(max - min + FINE);
        let mut head_start = i64::from(self.home.0[axis] - min);
        if self.first_heading[axis] < 0 {
            head_start += span;
        }
        let travelled = (head_start + i64::from(clock) * i64::from(self.speed[axis])).rem_euclid(2 * span);
        min + travelled.min(2 * span - travelled) as i32
    }
}

/// Its position is a function of the level clock, so it never drifts while asleep.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Elevator(Track);

impl Elevator {
    pub fn place(placed: &Placement, cx: &mut Context) {
        let (me, track) = Track::place(placed, cx);
        cx.spawn(me, Self(track));
    }

    fn position_at(&self, clock: u32) -> Fine {
        Fine(ivec2(self.0.coordinate_at(0, clock), self.0.coordinate_at(1, clock)))
    }
}

impl Behaviour for Elevator {
    fn update(&mut self, me: &mut Object, _: &mut Hero, cx: &mut Context) {
        me.previous = self.position_at(cx.shared.clock - 1);
        me.position = self.position_at(cx.shared.clock);
        cx.offer_platform(me, self.0.surface);
    }

    fn add_landmarks(&self, _: &Object, marks: &mut Landmarks) {
        let corners = self.0.corners(|tick| self.position_at(tick));
        marks.add_lift(self.0.surface, &corners, self.0.main_speed(), Service::Circular);
    }
}

/// Moves according to whether the hero rides it, and goes home when he dies.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DrivenElevator {
    track: Track,
    drive: Drive,
    one_way: bool,
    heading: IVec2,
    was_ridden: bool,
    attempt: u32,
}

impl DrivenElevator {
    pub fn place(placed: &Placement, drive: Drive, one_way: bool, cx: &mut Context) {
        let (me, mut track) = Track::place(placed, cx);
        // Placed at the end that it heads for, it starts the other way. A one-way lift would never move otherwise.
        let at_min = track.home.0.cmple(track.min.0);
        let at_max = track.home.0.cmpge(track.max.0);
        track.first_heading =
            IVec2::select(at_min, IVec2::ONE, IVec2::select(at_max, IVec2::NEG_ONE, track.first_heading));
        let heading = track.first_heading;
        cx.spawn(me, Self { track, drive, one_way, heading, was_ridden: false, attempt: 0 });
    }

    fn advance(&mut self, me: &mut Object) {
        for axis in 0..2 {
            let position = &mut me.position.0[axis];
            let heading = &mut self.heading[axis];
            let end = if *heading < 0 { self.track.min.0[axis] } else { self.track.max.0[axis] };
            let speed = self.track.speed[axis];
            *position += (end - *position).clamp(-speed, speed);
            if *position == end && !self.one_way {
                *heading = -*heading;
            }
        }
    }
}

impl Behaviour for DrivenElevator {
    fn update(&mut self, me: &mut Object, hero: &mut Hero, cx: &mut Context) {
        if cx.is_new_attempt(&mut self.attempt) {
            self.heading = self.track.first_heading;
            self.was_ridden = false;
            me.place(self.track.home.px());
        }
        let ridden = hero.object.riding == Some(me.id);
        self.was_ridden |= ridden;
        let moves = match self.drive {
            Drive::Carrying => ridden,
            Drive::Triggered => self.was_ridden,
            Drive::Empty => !ridden,
        };
        if moves {
            // Once it has left, it must stay awake to hear of his death and go home.
            me.wake = Wake::Always;
            self.advance(me);
        }
        cx.offer_platform(me, self.track.surface);
    }

    fn add_landmarks(&self, me: &Object, marks: &mut Landmarks) {
        let mut lift = self.clone();
        let mut car = me.clone();
        let mut corners = self.track.corners(|_| {
            lift.advance(&mut car);
            car.position
        });
        corners[0] = me.px();
        let service = match (self.drive, self.one_way) {
            (Drive::Empty, _) => Service::Circular,
            (_, true) => Service::OneWay,
            (_, false) => Service::OnDemand,
        };
        marks.add_lift(self.track.surface, &corners, self.track.main_speed(), service);
    }
}
