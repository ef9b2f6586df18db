//! Moves bodies through the terrain and onto platforms, one axis at a time.

use glam::{IVec2, ivec2};

use super::{Context, Object, Platform};
use crate::base::{Rect, TICKS_PER_SECOND};
use crate::platformer::content::{Attribute, Terrain};
use crate::platformer::units::{FINE, Fine, to_px};

/// The original tests a body's edge at points this far apart, and levels are built to suit.
const PROBE_SPACING: usize = 10;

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

impl Object {
    /// Moves sideways by `step` fine units. Returns whether a wall stopped it.
    pub fn slide(&mut self, step: i32, terrain: Terrain) -> bool {
        let body = self.area(self.body);
        self.advance(0, step, |by| meets_wall(body, by, terrain))
    }

    /// `side` is -1 for the left and 1 for the right.
    pub fn is_against_wall(&self, side: i32, terrain: Terrain) -> bool {
        meets_wall(self.area(self.body), side, terrain)
    }

    /// Moves up by `step` fine units. Returns whether a ceiling stopped it.
    pub fn rise(&mut self, step: i32, terrain: Terrain) -> bool {
        let body = self.area(self.body);
        self.advance(1, -step, |by| {
            probes(body.left, body.right).any(|x| terrain.is(ivec2(x, body.top + by), Attribute::Solid))
        })
    }

    /// Goes along an axis a pixel at a time, stopping short of the first offset that is `blocked`.
    fn advance(&mut self, axis: usize, step: i32, blocked: impl Fn(i32) -> bool) -> bool {
        let position = &mut self.position.0[axis];
        let (start, sign) = (to_px(*position), step.signum());
        // A move within one pixel looks ahead too, or a body pressed to a wall would quiver.
        let distance = (to_px(*position + step) - start).abs().max(sign.abs());
        let free = (1..=distance).find(|&px| blocked(px * sign)).map(|px| px - 1);
        *position = free.map_or(*position + step, |px| (start + px * sign) * FINE);
        free.is_some()
    }

    /// Moves down by `step` fine units. Returns whether it landed; a step of 0 asks if it is standing.
    pub fn sink(&mut self, step: i32, cx: &Context) -> bool {
        let body = self.area(self.body);
        let sole = self.position.0.y + (self.body.bottom + 1) * FINE;
        let floor = self.floor_within(sole, step, cx.terrain, true).map(|top| (top, None));
        let platform = cx.scratch.platforms.under(body, sole..=sole + step);
        let support =
            floor.into_iter().chain(platform.map(|platform| (platform.top, Some(platform.id)))).min();
        self.position.0.y += support.map_or(step, |(top, _)| top - sole);
        self.riding = support.and_then(|(_, platform)| platform);
        support.is_some()
    }

    /// As [`Self::sink`], but past platforms and the tops of ladders.
    pub fn descend(&mut self, step: i32, terrain: Terrain) -> bool {
        let sole = self.position.0.y + (self.body.bottom + 1) * FINE;
        let floor = self.floor_within(sole, step, terrain, false);
        self.position.0.y += floor.map_or(step, |top| top - sole);
        floor.is_some()
    }

    fn floor_within(&self, sole: i32, step: i32, terrain: Terrain, ladder_tops: bool) -> Option<i32> {
        let body = self.area(self.body);
        let bears =
            |&y: &i32| probes(body.left, body.right).any(|x| terrain.is_floor(ivec2(x, y), ladder_tops));
        (to_px(sole + FINE - 1)..=to_px(sole + step)).find(bears).map(|y| y * FINE)
    }

    /// Stands a newly placed body on the floor near its feet. Editors place by eye, a little high or low.
    pub fn settle(&mut self, terrain: Terrain) {
        const ABOVE: i32 = 32 * FINE;
        const BELOW: i32 = 128 * FINE;
        let sole = self.position.0.y + (self.body.bottom + 1) * FINE;
        let below = self.floor_within(sole, BELOW, terrain, true);
        let above = self.floor_within(sole - ABOVE, ABOVE, terrain, true);
        let nearest = above.into_iter().chain(below).min_by_key(|top| top.abs_diff(sole));
        self.position.0.y += nearest.map_or(0, |top| top - sole);
        self.previous = self.position;
    }

    /// Goes along with the platform that it stands on.
    pub fn ride(&mut self, cx: &Context) {
        let platform = self.riding.and_then(|id| cx.scratch.platforms.of(id));
        let Some(&Platform { step: Fine(step), .. }) = platform else { return };
        self.slide(step.x, cx.terrain);
        if step.y < 0 {
            self.rise(-step.y, cx.terrain);
        } else {
            self.sink(step.y, cx);
        }
    }

    pub fn accelerate_down(&mut self, gravity: i32, max_speed: i32) {
        self.velocity.y = (self.velocity.y + gravity / TICKS_PER_SECOND as i32).min(max_speed);
    }

    /// One tick of flight at its velocity, under the world's gravity. Only a ceiling changes the velocity.
    pub fn fly(&mut self, cx: &Context) -> Contact {
        let world = &cx.rules.world;
        self.ride(cx);
        self.accelerate_down(world.gravity, world.max_fall_speed);
        let wall = self.slide(self.velocity.x, cx.terrain);
        if self.velocity.y >= 0 {
            return Contact { wall, floor: self.sink(self.velocity.y, cx) };
        }
        self.riding = None;
        if self.rise(-self.velocity.y, cx.terrain) {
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
    pub fn is_doomed(&self, terrain: Terrain) -> bool {
        let feet = self.feet();
        feet.y >= terrain.size().y
            || [feet, feet + IVec2::Y].iter().any(|&at| terrain.is(at, Attribute::Death))
    }

    /// Whether there is floor under this end of its body: -1 for the left, 1 for the right.
    pub fn has_floor_at(&self, side: i32, terrain: Terrain) -> bool {
        let body = self.area(self.body);
        terrain.is_floor(ivec2(if side < 0 { body.left } else { body.right }, body.bottom + 1), true)
    }
}
