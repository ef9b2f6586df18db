//! Places a frame of an image set, which is positioned by its centre.

use glam::{BVec2, IVec2, Vec2};

use crate::draw::Sprite;
use crate::platformer::content::SpriteFrame;

/// A frame with its centre at `position` plus its own offset.
pub fn centred(frame: &SpriteFrame, position: Vec2) -> Sprite {
    oriented(frame, position, IVec2::ZERO, BVec2::FALSE)
}

/// The same, moved on by `shift`. A flip reverses both that and the frame's own offset.
pub fn oriented(frame: &SpriteFrame, position: Vec2, shift: IVec2, flip: BVec2) -> Sprite {
    let offset = frame.offset + shift;
    let offset = IVec2::select(flip, -offset, offset);
    Sprite::new(frame.image, position + (offset - frame.size / 2).as_vec2()).flip(flip)
}
