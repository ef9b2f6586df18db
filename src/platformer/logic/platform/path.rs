use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use super::elevator::{MAX_SPEED, place_car};
use crate::platformer::content::Placement;
use crate::platformer::content::rules::Surface;
use crate::platformer::hero::Hero;
use crate::platformer::logic::{Behaviour, Landmarks, Service};
use crate::platformer::units::{FINE, Fine, Millis, or_default};
use crate::platformer::world::{Context, Object};

/// A jump this long is a restart of the route, which leaves the rider behind.
const LONGEST_STEP_PX: i32 = 100;
const BUILT_IN_ROUTES: [&[i32]; 2] = [&[6, 7, 6, 1], &[6, 7, 5, 6, 1]];
const BUILT_IN_LEG_PX: i32 = 100;

/// Follows up to eight straight legs, round and round, by the level clock.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PathElevator {
    home: Fine,
    /// Each is a keypad digit and a distance. 5 waits for as long as that distance would take.
    legs: [(i32, i32); 8],
    speed: i32,
    phase_ticks: u32,
    surface: Surface,
}

fn heading(digit: i32) -> IVec2 {
    if (1..=9).contains(&digit) { ivec2((digit - 1) % 3 - 1, 1 - (digit - 1) / 3) } else { IVec2::ZERO }
}

impl PathElevator {
    pub fn place(placed: &Placement, speed: i32, cx: &mut Context) {
        const LONGEST_LEG_PX: i32 = 100_000;
        let (me, surface) = place_car(placed, cx);
        let rects = [placed.move_rect, placed.hit_rect, placed.attack_rect, placed.clip_rect];
        let given = rects.into_iter().flat_map(|rect| [(rect.left, rect.top), (rect.right, rect.bottom)]);
        let route: Vec<_> = match BUILT_IN_ROUTES.get((placed.powerup - 1) as usize) {
            Some(digits) => digits.iter().map(|&digit| (digit, BUILT_IN_LEG_PX)).collect(),
            None => given
                .take_while(|leg| leg.0 != 0)
                .map(|(digit, px)| (digit, px.clamp(0, LONGEST_LEG_PX)))
                .collect(),
        };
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
        let length = self.legs.iter().map(|leg| leg.1 * FINE).sum::<i32>().max(1);
        let mut left =
            (i64::from(clock + self.phase_ticks) * i64::from(self.speed) % i64::from(length)) as i32;
        self.legs.iter().fold(self.home, |position, &(digit, px)| {
            let step = left.min(px * FINE);
            left -= step;
            position + Fine(heading(digit) * step)
        })
    }
}

impl Behaviour for PathElevator {
    fn update(&mut self, me: &mut Object, _: &mut Hero, cx: &mut Context) {
        (me.previous, me.position) =
            (self.position_at(cx.shared.clock - 1), self.position_at(cx.shared.clock));
        if (me.position - me.previous).px().abs().max_element() >= LONGEST_STEP_PX {
            me.previous = me.position;
        }
        cx.offer_platform(me, self.surface);
    }

    fn survey(&self, _: &Object, marks: &mut Landmarks) {
        let mut corners = vec![self.home.px()];
        self.legs
            .iter()
            .for_each(|&(digit, px)| corners.push(corners[corners.len() - 1] + heading(digit) * px));
        marks.add_lift(self.surface, &corners, self.speed, Service::Circular);
    }
}
