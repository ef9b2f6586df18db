//! An artist's picture file, whole: its frames, layers, tags and cycles.

use std::ops::RangeInclusive;
use std::time::Duration;

use glam::UVec2;

use crate::formats::cycle::{Cycle, Direction};
use crate::formats::{Bitmap, FormatError, Result};

/// A picture file whose frames are decoded when they are asked for.
pub struct Document {
    /// Of every frame, in pixels.
    pub size: UVec2,
    /// How long each frame shows. There is at least one, and a still picture's is zero.
    pub durations: Vec<Duration>,
    pub tags: Vec<Tag>,
    /// From the bottom up, with each group before what is in it. Empty if the format has no layers.
    pub layers: Vec<Layer>,
    pub cycles: Vec<Cycle>,
    /// The width and the height of a pixel, if the file says that it is not square.
    pub pixel_aspect: Option<UVec2>,
    /// What the file has that is left out.
    pub remarks: Vec<String>,
    decoder: Box<dyn FrameDecoder>,
}

/// A named run of frames: one animation among those of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tag {
    pub name: String,
    /// Counted from 0. It is never empty, and the document has all of them.
    pub frames: RangeInclusive<usize>,
    pub direction: Direction,
    /// Whether a run to and fro begins with the last frame.
    pub starts_at_end: bool,
    /// How many times it plays, where each way of a run to and fro is one. `None` is for ever.
    pub repeats: Option<u16>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layer {
    pub name: String,
    /// As it was saved. Change it to choose what [`Document::frame`] draws. A hidden group hides all in it.
    pub is_visible: bool,
    pub is_group: bool,
    /// The number of groups that it is in.
    pub depth: usize,
}

/// What a format keeps in order to decode any frame.
pub(super) trait FrameDecoder: Send {
    /// `index` is one of the document's frames.
    fn decode(&mut self, index: usize, layers: &[Layer]) -> Result<Bitmap>;
}

impl FrameDecoder for Bitmap {
    fn decode(&mut self, _: usize, _: &[Layer]) -> Result<Bitmap> {
        Ok(self.clone())
    }
}

impl Document {
    pub(super) fn new(size: UVec2, durations: Vec<Duration>, decoder: impl FrameDecoder + 'static) -> Self {
        Self {
            size,
            durations,
            tags: Vec::new(),
            layers: Vec::new(),
            cycles: Vec::new(),
            pixel_aspect: None,
            remarks: Vec::new(),
            decoder: Box::new(decoder),
        }
    }

    pub(super) fn still(picture: Bitmap) -> Self {
        Self::new(picture.size, vec![Duration::ZERO], picture)
    }

    pub fn frame_count(&self) -> usize {
        self.durations.len()
    }

    /// One frame, counted from 0, with the layers that are visible. Asking in order is the quickest.
    pub fn frame(&mut self, index: usize) -> Result<Bitmap> {
        if index >= self.frame_count() {
            return Err(FormatError::invalid_value("the number of the frame", index as i64));
        }
        self.decoder.decode(index, &self.layers)
    }
}

impl Tag {
    /// Its frames in the order that they show, once round. A run to and fro repeats neither end.
    pub fn sequence(&self) -> Vec<usize> {
        let mut frames = Vec::from_iter(self.frames.clone());
        if self.direction == Direction::Backwards || self.starts_at_end {
            frames.reverse();
        }
        if self.direction == Direction::ToAndFro {
            let between_ends = frames.get(1..frames.len().saturating_sub(1)).unwrap_or_default().to_vec();
            frames.extend(between_ends.iter().rev());
        }
        frames
    }
}
