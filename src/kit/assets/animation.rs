//! Frames with the timing that their file gives them.

use std::sync::Arc;
use std::time::Duration;

use super::image::Image;
use crate::base::TICKS_PER_SECOND;

/// An animation as its artist timed it. It has no state: ask it for the frame at an age. A clone shares them.
#[derive(Clone, Debug, Default)]
pub struct SpriteAnimation {
    /// Once round.
    frames: Arc<[TimedFrame]>,
    /// Of all that it plays, or of one round if it has no end.
    length_millis: u64,
    /// The frame that it stops on, if it has an end.
    last: Option<Image>,
}

#[derive(Debug)]
struct TimedFrame {
    image: Image,
    /// From the start of the round.
    end_millis: u64,
}

impl SpriteAnimation {
    /// `round` is not empty. `played_count` is how many frames show in all, if it has an end.
    pub(super) fn new(round: impl Iterator<Item = (Image, Duration)>, played_count: Option<usize>) -> Self {
        let mut end_millis = 0;
        let frames = Arc::<[_]>::from_iter(round.map(|(image, duration)| {
            end_millis += duration.as_millis() as u64;
            TimedFrame { image, end_millis }
        }));
        let last_place = played_count.unwrap_or(frames.len()).saturating_sub(1);
        let last = &frames[last_place % frames.len()];
        let length_millis = (last_place / frames.len()) as u64 * end_millis + last.end_millis;
        Self { length_millis, last: played_count.map(|_| last.image), frames }
    }

    /// The frame that shows `ticks` after its start. It loops, unless its tag repeats a number of times: then
    /// it stays on its last frame.
    #[inline]
    pub fn at(&self, ticks: u32) -> Image {
        let millis = millis_of(ticks);
        if let Some(last) = self.last.filter(|_| millis >= self.length_millis) {
            return last;
        }
        let round_millis = self.frames.last().map_or(0, |frame| frame.end_millis);
        let into_round = millis % round_millis.max(1);
        let place = self.frames.partition_point(|frame| frame.end_millis <= into_round);
        self.frames.get(place).or(self.frames.first()).map_or_else(Image::default, |frame| frame.image)
    }

    /// As [`Self::at`], but `None` from its [duration](Self::duration_ticks) on: for an explosion.
    #[inline]
    pub fn once(&self, ticks: u32) -> Option<Image> {
        (millis_of(ticks) < self.length_millis).then(|| self.at(ticks))
    }

    /// How long all its repeats take, or one round if it has no end.
    pub fn duration_ticks(&self) -> u32 {
        (self.length_millis * u64::from(TICKS_PER_SECOND)).div_ceil(1000).try_into().unwrap_or(u32::MAX)
    }
}

#[inline]
fn millis_of(ticks: u32) -> u64 {
    u64::from(ticks) * 1000 / u64::from(TICKS_PER_SECOND)
}
