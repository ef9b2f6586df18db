use glam::IVec2;

use super::{Reader, Result};
use crate::base::Rect;

/// No level comes near this, and sums and products of such values stay within 32 bits.
const MAX_FIELD: i32 = 4_000_000;

/// An object as the level editor shows it. What a field means depends on the logic, and 0 asks for its default.
#[derive(Clone, Debug, Default)]
pub struct Object {
    pub logic: String,
    pub image_set: String,
    /// Names an animation or a sound.
    pub animation: String,
    pub position: IVec2,
    pub z: i32,
    /// A frame number, or -1 for the set's first.
    pub frame: i32,
    pub dynamic_flags: i32,
    pub draw_flags: i32,
    pub powerup: i32,
    pub damage: i32,
    pub smarts: i32,
    pub health: i32,
    pub move_rect: Rect,
    pub attack_rect: Rect,
    pub user_rects: [Rect; 2],
    pub user: [i32; 8],
    /// XMin, YMin, XMax, YMax.
    pub limits: Rect,
    pub speed_xy: IVec2,
    pub speed: i32,
    /// Width and Height.
    pub extent: IVec2,
    /// A keypad digit: 8 is up, 4 is left.
    pub direction: i32,
}

impl Object {
    pub const ALWAYS_ACTIVE: i32 = 2;
    pub const HIDDEN: i32 = 1;
    pub const MIRRORED: i32 = 2;
    pub const INVERTED: i32 = 4;
    pub const FLASHING: i32 = 8;

    pub(super) fn read(records: &mut Reader) -> Result<Self> {
        let words: [i32; 71] = records.i32s()?;
        let mut text = |offset: usize| records.text(words[offset / 4] as u32 as usize);
        let (_name, logic, image_set, animation) = (text(4)?, text(8)?, text(12)?, text(16)?);

        let number = |offset: usize| words[offset / 4].clamp(-MAX_FIELD, MAX_FIELD);
        let pair = |offset| IVec2::new(number(offset), number(offset + 4));
        let rect = |offset| Rect::spanning(pair(offset), pair(offset + 8));
        Ok(Self {
            logic,
            image_set,
            animation,
            position: pair(20),
            z: number(28),
            frame: number(32),
            dynamic_flags: words[40 / 4],
            draw_flags: words[44 / 4],
            powerup: number(60),
            damage: number(64),
            smarts: number(68),
            health: number(72),
            move_rect: rect(76),
            attack_rect: rect(108),
            user_rects: [rect(140), rect(156)],
            user: std::array::from_fn(|at| number(172 + 4 * at)),
            limits: rect(204),
            speed_xy: pair(220),
            speed: number(240),
            extent: pair(244),
            direction: number(252),
        })
    }
}
