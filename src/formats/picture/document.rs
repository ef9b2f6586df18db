//! An artist's picture file, whole: its frames, layers, tags and cycles.

use std::ops::RangeInclusive;
use std::time::Duration;

use glam::{UVec2, ivec2, uvec2};

use super::Outline;
use super::canvas::{Canvas, Paint};
use crate::formats::bitmap::area;
use crate::formats::cycle::{Cycle, Direction};
use crate::formats::{Bitmap, FormatError, Result, check_limit};

const MAX_FRAMES: u64 = 30_000;
/// Of all that is decoded and drawn to show each frame once.
const MAX_PIXELS_IN_ALL_FRAMES: u64 = 1 << 31;

/// A picture file whose frames are decoded when they are asked for.
pub struct Document {
    /// Of every frame, in pixels.
    pub size: UVec2,
    /// How long each frame shows. There is at least one, and it is zero if the format has no animation.
    pub durations: Vec<Duration>,
    pub tags: Vec<Tag>,
    /// From the bottom up, with each group before what is in it. Empty if the format has no layers.
    pub layers: Vec<Layer>,
    pub cycles: Vec<Cycle>,
    /// The width and the height of a pixel, if the file says that it is not square.
    pub pixel_aspect: Option<UVec2>,
    /// What the file has that is left out.
    pub remarks: Vec<String>,
    /// How many pixels are decoded and drawn to show each frame once.
    work_px: u64,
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

pub(super) fn check_frame_count(count: usize) -> Result<usize> {
    check_limit("the number of frames", count as u64, MAX_FRAMES)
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
            work_px: area(size),
            decoder: Box::new(decoder),
        }
    }

    pub fn still(picture: Bitmap) -> Self {
        Self::new(picture.size, vec![Duration::ZERO], picture)
    }

    pub(super) fn with_work(self, work_px: u64) -> Result<Self> {
        check_limit("the number of pixels in all its frames", work_px, MAX_PIXELS_IN_ALL_FRAMES)?;
        Ok(Self { work_px, ..self })
    }

    /// A side of 0 means that the file does not say.
    pub(super) fn set_pixel_shape(&mut self, shape: UVec2) {
        self.pixel_aspect = (shape.min_element() > 0 && shape.x != shape.y).then_some(shape);
    }

    pub fn frame_count(&self) -> usize {
        self.durations.len()
    }

    /// A tag with no name, which plays all its frames for ever.
    pub fn whole(&self) -> Tag {
        Tag {
            name: String::new(),
            frames: 0..=self.frame_count() - 1,
            direction: Direction::Forwards,
            starts_at_end: false,
            repeats: None,
        }
    }

    pub(super) fn outline(&self) -> Outline {
        Outline { size: self.size, frame_count: self.frame_count() as u32, work_px: self.work_px }
    }

    /// One frame, counted from 0, with the layers that are visible. Asking in order is the quickest.
    pub fn frame(&mut self, index: usize) -> Result<Bitmap> {
        if index >= self.frame_count() {
            return Err(FormatError::invalid_value("the number of the frame", index as i64));
        }
        self.decoder.decode(index, &self.layers)
    }

    /// All its frames, one under another.
    pub fn sheet(&mut self) -> Result<Bitmap> {
        self.outline().check_fits_sheet()?;
        if self.frame_count() == 1 {
            return self.frame(0);
        }
        let size = self.size * uvec2(1, self.frame_count() as u32);
        let mut sheet = Canvas::new(size);
        let mut states_alpha = false;
        for index in 0..self.frame_count() {
            let frame = self.frame(index)?;
            states_alpha |= frame.alpha.is_some();
            sheet.draw(&frame, ivec2(0, index as i32 * self.size.y as i32), Paint::PLAIN);
        }
        Ok(sheet.finish(states_alpha))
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

    /// How many frames show as its sequence goes round: once if it plays for ever, and otherwise to its end.
    pub fn played_count(&self) -> usize {
        let round = self.sequence().len();
        match self.repeats.map(usize::from) {
            None => round,
            Some(passes) if self.direction == Direction::ToAndFro => 1 + passes * (round / 2),
            Some(passes) => passes * round,
        }
    }
}
