//! Images that know their size, and sheets of them.

use std::ops::Range;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Once};

use glam::{UVec2, Vec2};

use super::report::AssetNotice;
use crate::draw::{ImageId, Sprite, Transform};

/// A picture that is ready to draw. The default draws nothing.
///
/// ```
/// # use palcade::{draw::DrawList, glam::vec2, kit::Image};
/// # let (mut out, ship) = (DrawList::default(), Image::default());
/// out.sprite(ship.centered(vec2(160.0, 90.0)).opacity(128));
///
/// let (sprite, transform) = ship.turned(vec2(160.0, 90.0), 0.5);
/// out.transformed(sprite, transform.scale(2.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Image {
    id: ImageId,
    size: UVec2,
}

impl Image {
    /// For an image that you have added to the [atlas](super::Assets::atlas) yourself.
    pub fn new(id: ImageId, size: UVec2) -> Self {
        Self { id, size }
    }

    /// What sprites, tiles and emitters know it by. A reload gives it another, so ask each time.
    #[inline]
    pub fn id(self) -> ImageId {
        self.id
    }

    /// Width and height in pixels.
    #[inline]
    pub fn size(self) -> UVec2 {
        self.size
    }

    /// A sprite with its top left corner here.
    #[inline]
    pub fn at(self, corner: Vec2) -> Sprite {
        Sprite::new(self.id, corner)
    }

    /// A sprite with its centre here.
    #[inline]
    pub fn centered(self, position: Vec2) -> Sprite {
        self.at(position - self.center())
    }

    /// Centred here, and turned clockwise by `angle` radians. It suits
    /// [`transformed`](crate::draw::DrawList::transformed) and
    /// [`transformed_crowd`](crate::draw::DrawList::transformed_crowd).
    #[inline]
    pub fn turned(self, position: Vec2, angle: f32) -> (Sprite, Transform) {
        (self.at(position), Transform::about(self.center()).turn(angle))
    }

    #[inline]
    fn center(self) -> Vec2 {
        self.size.as_vec2() / 2.0
    }
}

/// Numbered frames of one size. A clone shares them.
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    pub(super) frames: Arc<[Image]>,
    pub(super) frame_size: UVec2,
    pub(super) overrun: Option<Arc<Overrun>>,
}

/// Tells the developer, once, of a frame that a sheet lacks.
#[derive(Debug)]
pub(super) struct Overrun {
    pub path: String,
    pub notices: Sender<AssetNotice>,
    pub told: Once,
}

impl Sheet {
    /// One frame, counted from 0. Past the last, it is an image that draws nothing, and the developer is told.
    #[inline]
    pub fn frame(&self, number: usize) -> Image {
        self.frames.get(number).copied().unwrap_or_else(|| self.missing_frame(number))
    }

    #[cold]
    fn missing_frame(&self, number: usize) -> Image {
        if let Some(Overrun { path, notices, told }) = self.overrun.as_deref() {
            let remark =
                || format!("frame {number} was asked for, and it has {}, counted from 0", self.frames.len());
            told.call_once(|| _ = notices.send(AssetNotice::Remark(format!("{path}: {}", remark()))));
        }
        Image::new(ImageId::default(), self.frame_size)
    }

    /// The frames in turn, for ever. `step` counts the turns so far, such as `ticks / 8`.
    #[inline]
    pub fn looped(&self, step: u32) -> Image {
        self.looped_in(0..self.frames.len(), step)
    }

    /// As [`Self::looped`], through some of the frames, such as one row of a grid.
    #[inline]
    pub fn looped_in(&self, numbers: Range<usize>, step: u32) -> Image {
        self.frame(numbers.start + step as usize % numbers.len().max(1))
    }

    /// All of them. Empty cells at the end of a grid are no frames.
    pub fn frames(&self) -> &[Image] {
        &self.frames
    }

    /// Width and height of each frame, in pixels.
    pub fn frame_size(&self) -> UVec2 {
        self.frame_size
    }
}
