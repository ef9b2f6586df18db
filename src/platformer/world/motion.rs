//! Moves bodies through the terrain and onto platforms, one axis at a time.

use glam::{IVec2, ivec2};

use super::{Context, Object, Platform};
use crate::base::{Rect, TICKS_PER_SECOND};
use crate::platformer::content::{Attribute, Terrain};
use crate::platformer::units::{FINE, Fine, to_px};

/// The original tests a body's edge at points this far apart, and levels are built to suit.
const PROBE_SPACING: usize = 10;

/// How far over and under a newly placed body's feet a floor is looked for, in fine units.
const SNAP_UP: i32 = 32 * FINE;
const SNAP_DOWN: i32 = 128 * FINE;

#[derive(Clone, Copy, PartialEq)]
enum LadderTops {
    AreFloors,
    ArePassed,
}

/// What a free-flying body met.
#[derive(Clone, Copy, Debug, Default)]
pub struct Contact {
    pub wall: bool,
    pub floor: bool,
}

fn probes(from: i32, to: i32) -> impl Iterator<Item = i32> {
    (from..to).step_by(PROBE_SPACING).chain([to])
}

/// Whether the leading edge of a body would be in a wall, were it `by` pixels to the right.
fn meets_wall(body: Rect, by: i32, terrain: Terrain) -> bool {
    let x = by + if by > 0 { body.right } else { body.left };
    probes(body.top, body.bottom).any(|y| terrain.is(ivec2(x, y), Attribute::Solid))
}

/// Moves a coordinate a pixel at a time, stopping short of the first offset that `is_blocked`. Returns whether
/// there was one.
fn advance(position: &mut i32, step: i32, is_blocked: impl Fn(i32) -> bool) -> bool {
    let start = to_px(*position);
    let sign = step.signum();
    // A move within one pixel looks ahead too, or a body pressed to a wall would quiver.
    let distance = (to_px(*position + step) - start).abs().max(sign.abs());
    let obstacle = (1..=distance).find(|&px| is_blocked(px * sign));
    match obstacle {
        Some(px) => *position = (start + (px - 1) * sign) * FINE,
        None => *position += step,
    }
    obstacle.is_some()
}

impl Object {
    /// Moves sideways by `step` fine units. Returns whether a wall stopped it.
    pub fn move_sideways(&mut self, step: i32, terrain: Terrain) -> bool {
        let body = self.body_area();
        advance(&mut self.position.0.x, step, |by| meets_wall(body, by, terrain))
    }

    pub fn is_against_wall(&self, side: i32, terrain: Terrain) -> bool {
        meets_wall(self.body_area(), side, terrain)
    }

    /// Moves up by `step` fine units. Returns whether a ceiling stopped it.
    pub fn move_up(&mut self, step: i32, terrain: Terrain) -> bool {
        let body = self.body_area();
        advance(&mut self.position.0.y, -step, |by| {
            probes(body.left, body.right).any(|x| terrain.is(ivec2(x, body.top + by), Attribute::Solid))
        })
    }

    /// Moves down by `step` fine units, and notes the platform that it lands on. Returns whether it landed.
    pub fn move_down(&mut self, step: i32, cx: &Context) -> bool {
        let sole = self.sole();
        let floor = self.floor_within(sole, step, cx.terrain, LadderTops::AreFloors);
        let platform = cx.scratch.platforms.under(self.body_area(), sole..=sole + step);
        // Where the two are level, it stands on the floor.
        let platform = platform.filter(|platform| floor.is_none_or(|floor| platform.top < floor));
        self.riding = platform.map(|platform| platform.id);
        self.land_or_fall(platform.map(|platform| platform.top).or(floor), step)
    }

    /// Returns whether it is standing on anything, and notes the platform if that is one.
    pub fn check_support(&mut self, cx: &Context) -> bool {
        self.move_down(0, cx)
    }

    /// As [`Self::move_down`], but past platforms and the tops of ladders.
    pub fn move_down_past_platforms(&mut self, step: i32, terrain: Terrain) -> bool {
        let floor = self.floor_within(self.sole(), step, terrain, LadderTops::ArePassed);
        self.land_or_fall(floor, step)
    }

    /// Returns whether there was a floor to land on.
    fn land_or_fall(&mut self, floor: Option<i32>, step: i32) -> bool {
        self.position.0.y += match floor {
            Some(top) => top - self.sole(),
            None => step,
        };
        floor.is_some()
    }

    /// The y just under its body, in fine units.
    fn sole(&self) -> i32 {
        self.position.0.y + (self.body.bottom + 1) * FINE
    }

    /// The top of the first floor under its body, from `sole` to `step` lower. All are in fine units.
    fn floor_within(&self, sole: i32, step: i32, terrain: Terrain, ladder_tops: LadderTops) -> Option<i32> {
        let body = self.body_area();
        let bears = |point| {
            terrain.is_floor(point)
                && (ladder_tops == LadderTops::AreFloors || !terrain.is(point, Attribute::Climb))
        };
        let mut rows = to_px(sole + FINE - 1)..=to_px(sole + step);
        rows.find(|&y| probes(body.left, body.right).any(|x| bears(ivec2(x, y)))).map(|y| y * FINE)
    }

    /// Stands a newly placed body on the floor near its feet. Editors place by eye, a little high or low.
    pub fn snap_to_floor(&mut self, terrain: Terrain) {
        let sole = self.sole();
        let above = self.floor_within(sole - SNAP_UP, SNAP_UP, terrain, LadderTops::AreFloors);
        let below = self.floor_within(sole, SNAP_DOWN, terrain, LadderTops::AreFloors);
        if let Some(nearest) = above.into_iter().chain(below).min_by_key(|top| top.abs_diff(sole)) {
            self.position.0.y += nearest - sole;
        }
        self.previous = self.position;
    }

    /// Goes along with the platform that it stands on.
    pub fn follow_platform(&mut self, cx: &Context) {
        let platform = self.riding.and_then(|id| cx.scratch.platforms.of(id));
        let Some(&Platform { step: Fine(step), .. }) = platform else { return };
        self.move_sideways(step.x, cx.terrain);
        if step.y < 0 {
            self.move_up(-step.y, cx.terrain);
        } else {
            self.move_down(step.y, cx);
        }
    }

    pub fn accelerate_down(&mut self, gravity: i32, max_speed: i32) {
        self.velocity.y = (self.velocity.y + gravity / TICKS_PER_SECOND as i32).min(max_speed);
    }

    /// One tick of flight at its velocity, under the world's gravity. Only a ceiling changes the velocity.
    pub fn fly(&mut self, cx: &Context) -> Contact {
        let world = &cx.rules.world;
        self.follow_platform(cx);
        self.accelerate_down(world.gravity, world.max_fall_speed);
        let wall = self.move_sideways(self.velocity.x, cx.terrain);
        if self.velocity.y >= 0 {
            return Contact { wall, floor: self.move_down(self.velocity.y, cx) };
        }
        self.riding = None;
        if self.move_up(-self.velocity.y, cx.terrain) {
            self.velocity.y = 0;
        }
        Contact { wall, floor: false }
    }

    /// As [`Self::fly`], rebounding at half speed while `bounces` last. Returns whether it met a floor.
    pub fn bounce(&mut self, bounces: &mut u8, cx: &Context) -> bool {
        let contact = self.fly(cx);
        if contact.wall {
            self.velocity.x /= -2;
        }
        if contact.floor {
            self.velocity = if *bounces == 0 { IVec2::ZERO } else { self.velocity / ivec2(2, -2) };
            *bounces = bounces.saturating_sub(1);
        }
        contact.floor
    }

    /// Whether its feet are in or on a death tile, or it has fallen out of the level.
    pub fn is_in_death_zone(&self, terrain: Terrain) -> bool {
        let feet = self.feet();
        feet.y >= terrain.size().y
            || [feet, feet + IVec2::Y].iter().any(|&at| terrain.is(at, Attribute::Death))
    }

    /// Whether there is floor under the end of its body that is to this side.
    pub fn has_floor_at(&self, side: i32, terrain: Terrain) -> bool {
        let body = self.body_area();
        terrain.is_floor(ivec2(if side < 0 { body.left } else { body.right }, body.bottom + 1))
    }
}
