//! An elevator that follows up to eight straight legs, round and round, by the level clock.

use serde::{Deserialize, Serialize};

use super::elevator::{MAX_SPEED, place_car};
use crate::platformer::content::Placement;
use crate::platformer::content::rules::Surface;
use crate::platformer::hero::Hero;
use crate::platformer::logic::{Behaviour, Landmarks, Service};
use crate::platformer::units::{FINE, Fine, Millis, keypad_heading, or_default};
use crate::platformer::world::{Context, Object};

/// A jump this long is a restart of the route, which leaves the rider behind.
const LONGEST_STEP_PX: i32 = 100;
const LONGEST_LEG_PX: i32 = 100_000;
/// The keypad digits of the routes that a Powerup of 1 or 2 selects.
const BUILT_IN_ROUTES: [&[i32]; 2] = [&[6, 7, 6, 1], &[6, 7, 5, 6, 1]];
const BUILT_IN_LEG_PX: i32 = 100;

/// A keypad digit and a distance in pixels. 5 waits for as long as that distance would take.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Leg(i32, i32);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PathElevator {
    home: Fine,
    legs: [Leg; 8],
    speed: i32,
    phase_ticks: u32,
    surface: Surface,
}

/// The four rects of a placement hold two legs each, and a digit of 0 ends the route.
fn route_of(placed: &Placement) -> Vec<Leg> {
    if let Some(digits) = BUILT_IN_ROUTES.get((placed.powerup - 1) as usize) {
        return digits.iter().map(|&digit| Leg(digit, BUILT_IN_LEG_PX)).collect();
    }
    [placed.move_rect, placed.hit_rect, placed.attack_rect, placed.clip_rect]
        .into_iter()
        .flat_map(|rect| [Leg(rect.left, rect.top), Leg(rect.right, rect.bottom)])
        .take_while(|&Leg(digit, _)| digit != 0)
        .map(|Leg(digit, px)| Leg(digit, px.clamp(0, LONGEST_LEG_PX)))
        .collect()
}

impl PathElevator {
    /// Direction is its phase, in milliseconds.
    pub fn place(placed: &Placement, speed: i32, cx: &mut Context) {
        let (me, surface) = place_car(placed, cx);
        let route = route_of(placed);
        let lift = Self {
            home: me.position,
            legs: std::array::from_fn(|leg| route.get(leg).copied().unwrap_or_default()),
            speed: or_default(placed.speed, speed).abs().min(MAX_SPEED),
            phase_ticks: Millis(placed.direction).ticks(),
            surface,
        };
        cx.spawn(me, lift);
    }

    fn position_at(&self, clock: u32) -> Fine {
        let length = self.legs.iter().map(|Leg(_, px)| px * FINE).sum::<i32>().max(1);
        let travelled = i64::from(clock + self.phase_ticks) * i64::from(self.speed);
        let mut to_go = (travelled % i64::from(length)) as i32;
        let mut position = self.home;
        for Leg(digit, px) in self.legs {
            let step = to_go.min(px * FINE);
            to_go -= step;
            position += Fine(keypad_heading(digit) * step);
        }
        position
    }
}

impl Behaviour for PathElevator {
    fn update(&mut self, me: &mut Object, _: &mut Hero, cx: &mut Context) {
        me.previous = self.position_at(cx.shared.clock - 1);
        me.position = self.position_at(cx.shared.clock);
        if (me.position - me.previous).px().abs().max_element() >= LONGEST_STEP_PX {
            me.previous = me.position;
        }
        cx.offer_platform(me, self.surface);
    }

    fn add_landmarks(&self, _: &Object, marks: &mut Landmarks) {
        let mut corner = self.home.px();
        let mut corners = vec![corner];
        for Leg(digit, px) in self.legs {
            corner += keypad_heading(digit) * px;
            corners.push(corner);
        }
        marks.add_lift(self.surface, &corners, self.speed, Service::Circular);
    }
}
