//! Animations in which each frame is a patch over what the frame before left: GIF and animated PNG.

use std::time::Duration;

use glam::{IVec2, UVec2};

use super::canvas::{Canvas, Paint};
use super::document::{Document, FrameDecoder, Layer};
use crate::formats::bitmap::area;
use crate::formats::{Bitmap, Result};

/// Browsers show a frame for the usual time if it asks for the shortest or less, and files rely on that.
const SHORTEST_DELAY: Duration = Duration::from_millis(10);
const USUAL_DELAY: Duration = Duration::from_millis(100);

/// All about a frame but its pixels.
pub struct FramePatch {
    pub corner: IVec2,
    pub size: UVec2,
    pub delay: Duration,
    /// Whether nothing shows through it, either because it is opaque or because it erases what it covers.
    pub replaces: bool,
    pub disposal: Disposal,
}

/// What becomes of a patch's area before the next frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Disposal {
    Keep,
    Clear,
    Restore,
}

pub trait PatchDecoder: Send {
    /// It is quick for the patch that follows the last one.
    fn decode(&mut self, index: usize) -> Result<Bitmap>;
}

struct Animation<D> {
    size: UVec2,
    patches: Vec<FramePatch>,
    states_alpha: bool,
    decoder: D,
    /// The next frame, and what it is drawn over.
    next: Option<(usize, Canvas)>,
}

pub fn document(
    size: UVec2,
    patches: Vec<FramePatch>,
    states_alpha: bool,
    decoder: impl PatchDecoder + 'static,
) -> Result<Document> {
    let work_px = patches.iter().map(|patch| area(patch.size).max(area(size))).sum();
    let duration = |patch: &FramePatch| if patch.delay <= SHORTEST_DELAY { USUAL_DELAY } else { patch.delay };
    let durations = patches.iter().map(duration).collect();
    Document::new(size, durations, Animation { size, patches, states_alpha, decoder, next: None })
        .with_work(work_px)
}

impl<D> Animation<D> {
    /// Whether neither this frame nor any later one depends on those before it.
    fn is_key_frame(&self, index: usize) -> bool {
        let covers_all =
            |patch: &FramePatch| patch.corner == IVec2::ZERO && patch.size.cmpge(self.size).all();
        let Some(before) = self.patches[..index].last() else { return true };
        let own = &self.patches[index];
        (covers_all(before) && before.disposal == Disposal::Clear)
            || (covers_all(own) && own.replaces && own.disposal != Disposal::Restore)
    }
}

impl<D: PatchDecoder> FrameDecoder for Animation<D> {
    fn decode(&mut self, wanted: usize, _: &[Layer]) -> Result<Bitmap> {
        let resumed = self.next.take().filter(|&(next, _)| next <= wanted);
        let earliest = resumed.as_ref().map_or(0, |&(next, _)| next);
        let key_frame = (earliest..=wanted).rev().find(|&index| self.is_key_frame(index));
        let (mut index, mut canvas) = match resumed {
            Some(resumed) if key_frame.is_none() => resumed,
            _ => (key_frame.unwrap_or(0), Canvas::new(self.size)),
        };

        loop {
            let patch = &self.patches[index];
            let before = (patch.disposal == Disposal::Restore).then(|| canvas.clone());
            if patch.replaces {
                canvas.clear(patch.corner, patch.size);
            }
            canvas.draw(&self.decoder.decode(index)?, patch.corner, Paint::PLAIN);
            let shown = (index == wanted).then(|| canvas.clone());

            if patch.disposal == Disposal::Clear {
                canvas.clear(patch.corner, patch.size);
            }
            canvas = before.unwrap_or(canvas);
            index += 1;
            if let Some(shown) = shown {
                self.next = Some((index, canvas));
                return Ok(shown.finish(self.states_alpha));
            }
        }
    }
}
