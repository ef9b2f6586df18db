//! What an emitter may ask for.

use std::ops::RangeInclusive;

use super::picture::MAX_ITEMS;
use super::{Animation, Emitter, Picture, Timing};
use crate::draw::{Blend, ImageId};

const PERCENT: RangeInclusive<i64> = 0..=100;
const DEGREES: RangeInclusive<i64> = -360..=360;
/// Just under half a turn a tick, past which a spin would seem to run backwards.
const SPIN: RangeInclusive<i64> = -10_000..=10_000;
const SCALE: RangeInclusive<i64> = 0..=1600;
const PICTURE_PIXEL: RangeInclusive<i64> = 1..=16;
const ITEMS: RangeInclusive<i64> = 1..=MAX_ITEMS as i64;

/// Why an emitter was not started. A `key` is the name of one of its fields.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs)]
pub enum EmitterError {
    /// A number is past a limit.
    #[error("`{key}` has {value}, and must be from {} to {}", .allowed.start(), .allowed.end())]
    OutOfRange { key: &'static str, value: i64, allowed: RangeInclusive<i64> },
    /// A list is empty or too long.
    #[error("`{key}` has {len} {what}, and may have from 1 to {MAX_ITEMS}")]
    WrongLength { key: &'static str, len: u32, what: &'static str },
    /// A value cannot be used, or would have no effect beside the others.
    #[error("`{key}` {reason}")]
    Unusable { key: &'static str, reason: &'static str },
    /// The picture is still only a name.
    #[error("`picture` is `{0}`, and no images were found by that name")]
    UnknownPicture(String),
    /// It is larger than the pool, or than what the pool's lasting emitters leave.
    #[error("`count` is {count}, and the pool has room for {room} particles beside its lasting emitters")]
    NoRoom { count: u32, room: u32 },
}

impl Emitter {
    /// Looks for mistakes. Reading an emitter from TOML does this, and so does starting it.
    ///
    /// # Errors
    /// If a value is past its limit, or would have no effect.
    pub fn check(&self) -> Result<(), EmitterError> {
        self.check_numbers()?;
        self.check_lists()?;
        match self.conflicts().into_iter().find(|&(is_so, ..)| is_so) {
            Some((_, key, reason)) => Err(EmitterError::Unusable { key, reason }),
            None => Ok(()),
        }
    }

    fn check_numbers(&self) -> Result<(), EmitterError> {
        within("life", self.life, 0..=Self::MAX_LIFE.into())?;
        within("cone", self.cone, DEGREES)?;
        within("squash", [self.squash], PERCENT)?;
        within("drag", [self.drag], PERCENT)?;
        within("bounce", [self.bounce], PERCENT)?;
        within("scale", self.scale, SCALE)?;
        within("angle", self.angle, DEGREES)?;
        within("spin", self.spin, SPIN)?;
        if let Animation::Loop(ticks) = self.animation {
            within("animation", [ticks], 1..=u8::MAX.into())?;
        }
        if self.picture.is_some() {
            within("size", self.size, PICTURE_PIXEL)?;
        }

        rising("ring", self.ring)?;
        rising("speed", self.speed.unwrap_or_default())?;
        rising("cone", self.cone)?;
        rising("floor", self.floor.unwrap_or_default())?;
        rising("angle", self.angle)?;
        rising("spin", self.spin)
    }

    fn check_lists(&self) -> Result<(), EmitterError> {
        if let Some(gradient) = self.gradient {
            counted("gradient", gradient.len, "colours")?;
        }
        if let Some(Picture::Frames(frames)) = self.picture {
            counted("picture", frames.len, "frames")?;
            if frames.as_slice().iter().any(|image| image.0 & ImageId::TWO_PARTS != 0) {
                let reason = "uses all 256 indices and a mask, and must leave one index free";
                return Err(EmitterError::Unusable { key: "picture", reason });
            }
        }
        Ok(())
    }

    /// Each is whether it is so, the key at fault, and the reason.
    fn conflicts(&self) -> [(bool, &'static str, &'static str); 18] {
        const REPLACED_BY_SPEED: &str = "has no effect beside `speed`";
        const NEEDS_DIRECTION: &str = "needs a `speed` or a `ring`";
        const NEEDS_PICTURE: &str = "needs a `picture`";
        const NEEDS_SILHOUETTE: &str = "has no effect on a `picture` without `silhouette`";

        let default = Self::default();
        let has_speed = self.speed.is_some();
        let has_direction = has_speed || self.ring != default.ring;
        let has_picture = self.picture.is_some();
        let has_own_colors = has_picture && !self.silhouette;
        let has_colors = self.colors != default.colors;
        let is_warm = self.warm || self.timing == Timing::Forever;
        [
            (
                !matches!(self.blend, Blend::Over | Blend::Add),
                "blend",
                "must be `over` or `add` for particles",
            ),
            (self.warm && self.timing == Timing::Burst, "warm", "has no effect on a burst"),
            (self.delay > 0 && is_warm, "delay", "has no effect on particles that are already in the air"),
            (has_speed && self.velocity_x != default.velocity_x, "velocity_x", REPLACED_BY_SPEED),
            (has_speed && self.velocity_y != default.velocity_y, "velocity_y", REPLACED_BY_SPEED),
            (has_speed && self.round, "round", REPLACED_BY_SPEED),
            (!has_direction && self.cone != default.cone, "cone", NEEDS_DIRECTION),
            (!has_direction && self.squash != default.squash, "squash", NEEDS_DIRECTION),
            (!has_direction && self.outward, "outward", NEEDS_DIRECTION),
            (self.floor.is_none() && self.bounce > 0, "bounce", "needs a `floor`"),
            (self.floor.is_some() && self.gravity < 0, "gravity", "cannot be negative over a `floor`"),
            (has_picture && self.disc, "disc", "has no effect beside a `picture`"),
            ((has_picture || self.disc) && self.streak > 0, "streak", "applies only to squares"),
            (!has_picture && self.silhouette, "silhouette", NEEDS_PICTURE),
            (!has_picture && self.animation != default.animation, "animation", NEEDS_PICTURE),
            (has_own_colors && has_colors, "colors", NEEDS_SILHOUETTE),
            (has_own_colors && self.gradient.is_some(), "gradient", NEEDS_SILHOUETTE),
            (has_colors && self.gradient.is_some(), "colors", "has no effect beside a `gradient`"),
        ]
    }
}

fn within<const N: usize>(
    key: &'static str,
    values: [impl Into<i64>; N],
    allowed: RangeInclusive<i64>,
) -> Result<(), EmitterError> {
    match values.into_iter().map(Into::into).find(|value| !allowed.contains(value)) {
        Some(value) => Err(EmitterError::OutOfRange { key, value, allowed }),
        None => Ok(()),
    }
}

fn rising<T: Ord>(key: &'static str, [least, most]: [T; 2]) -> Result<(), EmitterError> {
    if least > most {
        return Err(EmitterError::Unusable { key, reason: "must have its lesser value first" });
    }
    Ok(())
}

fn counted(key: &'static str, len: u32, what: &'static str) -> Result<(), EmitterError> {
    if ITEMS.contains(&len.into()) { Ok(()) } else { Err(EmitterError::WrongLength { key, len, what }) }
}
