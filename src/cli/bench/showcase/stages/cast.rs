//! Saltwind's cast, and the paths that flocks of them fly along.

use std::f32::consts::TAU;

use glam::{BVec2, Vec2, vec2};

use crate::base::BoxError;
use crate::draw::Sprite;
use crate::platformer::{Key, LevelAssets, SpriteFrame};

const FRAMES_A_SECOND: f32 = 13.0;

/// One animation of one of the cast.
pub struct Actor {
    frames: Vec<SpriteFrame>,
    /// As it is painted.
    faces_right: bool,
}

impl Actor {
    /// A picture that has no such animation goes through all of its frames.
    pub fn new(name: &str, animation: &str, assets: &LevelAssets) -> Result<Self, BoxError> {
        let key = Key::of(name);
        let images = assets.images(key).ok_or_else(|| format!("Saltwind has no picture `{name}`"))?;
        let numbers: Vec<i32> = match assets.animation(key.join(animation)) {
            Some(records) => records.iter().map(|record| record.param.into()).collect(),
            None => (images.first()..=images.last()).collect(),
        };
        let frames = numbers.into_iter().filter_map(|number| images.get(number).copied()).collect();
        Ok(Self { frames, faces_right: name == "hero" })
    }

    pub fn sprite(&self, centre: Vec2, goes_right: bool, seconds: f32) -> Sprite {
        let frame = &self.frames[(seconds * FRAMES_A_SECOND) as usize % self.frames.len()];
        let is_flipped = goes_right != self.faces_right;
        let offset = frame.offset.as_vec2() * vec2(if is_flipped { -1.0 } else { 1.0 }, 1.0);
        Sprite::new(frame.image, centre + offset - (frame.size / 2).as_vec2())
            .flip(BVec2::new(is_flipped, false))
    }

    /// The same, with its feet at a point. It moves at half the speed.
    pub fn standing(&self, feet: Vec2, looks_right: bool, seconds: f32) -> Sprite {
        let height = self.frames[0].bounds().bottom + 1;
        self.sprite(feet - Vec2::Y * height as f32, looks_right, seconds / 2.0)
    }
}

/// Where the head of a flock is at some time. Both coordinates are from -1 to 1.
pub fn flight_path(flock: usize, seconds: f32) -> Vec2 {
    // Steps of the golden ratio keep any number of flocks apart.
    let phase = flock as f32 * 0.618_034;
    let pace = 0.07 + 0.025 * phase.fract();
    let direction = if flock.is_multiple_of(2) { 1.0 } else { -1.0 };
    let angle = TAU * (direction * pace * seconds + phase);
    let turns_up = [2.0, 1.5, 2.5][flock % 3];
    let sweep = vec2(angle.cos(), (turns_up * angle + 2.1 * flock as f32).sin());
    0.84 * sweep + 0.16 * Vec2::from_angle(4.0 * angle + phase)
}
