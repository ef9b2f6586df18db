//! Where drag and a floor take a particle, with no stepping. `particle_motion.wgsl` does the same sums,
//! which wrap there too. Lengths are in 1/256 pixel, and times in ticks.

use glam::{IVec2, ivec2};

/// Shares are in this many parts of the whole.
const WHOLE: u32 = 1 << 31;
/// After this many, a particle lies still.
const MAX_LANDINGS: u32 = 8;

#[derive(Clone, Copy)]
pub struct Flight {
    pub velocity: IVec2,
    pub gravity: i32,
    /// In percent.
    pub drag: i32,
    pub bounce: i32,
    /// How far below its birthplace the floor is.
    pub depth: Option<i32>,
}

impl Flight {
    /// How far the particle is from its birthplace, after `age` ticks and a fraction of the next in 1/256.
    pub fn moved(&self, age: i32, fraction: i32) -> IVec2 {
        let now = self.moved_by(age);
        if fraction == 0 {
            return now;
        }
        let step = self.moved_by(age + 1).wrapping_sub(now);
        now.wrapping_add(step.wrapping_mul(IVec2::splat(fraction)) >> 8)
    }

    fn moved_by(&self, age: i32) -> IVec2 {
        if let Some(depth) = self.depth {
            return self.bounced(depth, age);
        }
        ivec2(flown(self.velocity.x, 0, self.drag, age), flown(self.velocity.y, self.gravity, self.drag, age))
    }

    /// One arc after another, each with a share of the sideways motion that it would have had with no floor.
    fn bounced(&self, depth: i32, age: i32) -> IVec2 {
        let mut x = 0;
        let mut unhindered_x = 0;
        let mut share = WHOLE;
        let mut start = 0;
        let mut fall = Fall { velocity: self.velocity.y, gravity: self.gravity, height: depth };
        for _ in 0..MAX_LANDINGS {
            let landing = fall.landing_tick(age - start);
            let ticks = landing.unwrap_or(age - start);
            start += ticks;
            let next_x = flown(self.velocity.x, 0, self.drag, start);
            x += share_of(next_x - unhindered_x, share);
            if landing.is_none() {
                return ivec2(
                    x,
                    (depth - fall.height).wrapping_add(flown(fall.velocity, self.gravity, 0, ticks)),
                );
            }
            unhindered_x = next_x;
            share = share / 100 * self.bounce as u32;
            fall.velocity = -((fall.velocity + self.gravity * ticks) * self.bounce / 100);
            fall.height = 0;
        }
        ivec2(x, depth)
    }
}

/// The vertical part of one arc.
struct Fall {
    velocity: i32,
    gravity: i32,
    /// Above the floor, at the start.
    height: i32,
}

impl Fall {
    /// Dividing spares an overflow.
    fn has_landed(&self, ticks: i32) -> bool {
        ticks > 0 && 2 * self.velocity + self.gravity * (ticks + 1) > 2 * self.height / ticks
    }

    /// The first tick, up to `latest`, on which it has.
    fn landing_tick(&self, latest: i32) -> Option<i32> {
        if !self.has_landed(latest) {
            return None;
        }
        let mut in_the_air = 0;
        let mut landed = latest;
        while landed - in_the_air > 1 {
            let middle = (in_the_air + landed) / 2;
            if self.has_landed(middle) {
                landed = middle;
            } else {
                in_the_air = middle;
            }
        }
        Some(landed)
    }
}

/// How far a particle goes along one axis. With drag it drifts at its terminal velocity, and goes a
/// further `reach` as the rest of its velocity is lost.
fn flown(velocity: i32, gravity: i32, drag: i32, ticks: i32) -> i32 {
    if drag == 0 {
        return velocity.wrapping_mul(ticks).wrapping_add(gravity.wrapping_mul(ticks * (ticks + 1) / 2));
    }
    let drift = (gravity * ticks).wrapping_mul(100) / drag;
    let reach = (velocity * drag - gravity * 100) * (100 - drag) / (drag * drag);
    drift.wrapping_add(share_of(reach, lost_to_drag(drag, ticks)))
}

/// The share of its velocity that a particle has lost to drag after this long.
fn lost_to_drag(drag: i32, ticks: i32) -> u32 {
    let mut kept = WHOLE;
    let mut factor = WHOLE / 100 * (100 - drag) as u32;
    let mut bits = ticks;
    while bits != 0 {
        if bits & 1 != 0 {
            kept = times_share(kept, factor);
        }
        factor = times_share(factor, factor);
        bits >>= 1;
    }
    WHOLE - kept
}

fn times_share(value: u32, share: u32) -> u32 {
    (u64::from(value) * u64::from(share) / u64::from(WHOLE)) as u32
}

fn share_of(value: i32, share: u32) -> i32 {
    value.signum() * times_share(value.unsigned_abs(), share) as i32
}
