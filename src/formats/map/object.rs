//! An object of a level, before its logic has made anything of it.

use glam::IVec2;

use crate::base::Rect;

/// An object as the level editor shows it. What a field means depends on the logic, and 0 asks for its default.
#[derive(Clone, Debug, Default, PartialEq)]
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
    pub hit_rect: Rect,
    pub attack_rect: Rect,
    pub clip_rect: Rect,
    pub user_rects: [Rect; 2],
    pub user: [i32; 8],
    /// XMin, YMin, XMax, YMax.
    pub limits: Rect,
    pub speed_xy: IVec2,
    pub counter: i32,
    pub speed: i32,
    /// Width and Height.
    pub extent: IVec2,
    /// A keypad digit: 8 is up, 4 is left.
    pub direction: i32,
    /// What a sign says, or the name of a scripted object's script.
    pub text: String,
}

impl Object {
    /// No level comes near this, and sums and products of such values stay within 32 bits.
    pub const MAX_FIELD: i32 = 4_000_000;

    /// The bits of `dynamic_flags`.
    pub const NO_HIT: i32 = 1;
    pub const ALWAYS_ACTIVE: i32 = 2;
    pub const SAFE: i32 = 4;

    /// The bits of `draw_flags`.
    pub const HIDDEN: i32 = 1;
    pub const MIRRORED: i32 = 2;
    pub const INVERTED: i32 = 4;
    pub const FLASHING: i32 = 8;
}
