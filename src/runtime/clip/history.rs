//! The last frames of play, packed into a fixed amount of memory.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use glam::UVec2;

use super::codec::{self, Full, Packer};

/// A second of the clip.
const FRAMES_A_SEGMENT: usize = 25;
/// Ten whole ones, the one that is being filled, and one for a segment that ends early.
const SEGMENTS: usize = 12;
/// The system gives it memory only as far as it has been filled.
const SEGMENT_BYTES: usize = 16 << 20;

/// Frames of one size, each packed against the one before. The first is packed against black.
pub struct Segment {
    pub size: UVec2,
    /// When in play each was drawn.
    pub moments: Vec<Duration>,
    packed: Vec<u8>,
}

impl Segment {
    fn new() -> Arc<Self> {
        let moments = Vec::with_capacity(FRAMES_A_SEGMENT);
        Arc::new(Self { size: UVec2::ZERO, moments, packed: Vec::with_capacity(SEGMENT_BYTES) })
    }

    /// Gives each frame's moment and pixels, in order.
    pub fn unpack(&self, mut visit: impl FnMut(Duration, &[u32]) -> io::Result<()>) -> io::Result<()> {
        let pixels = self.size.element_product() as usize;
        let mut frame = vec![0; codec::padded(pixels)];
        let mut before = frame.clone();
        let mut packed = &self.packed[..];
        for &moment in &self.moments {
            codec::unpack(&mut packed, &before, &mut frame);
            visit(moment, &frame[..pixels])?;
            std::mem::swap(&mut frame, &mut before);
        }
        Ok(())
    }
}

pub struct History {
    /// Oldest first. They are shared with a clip that is being saved, so saving copies nothing.
    segments: VecDeque<Arc<Segment>>,
    packer: Packer,
    /// The frame that is being added, and the last that was.
    frame: Vec<u32>,
    before: Vec<u32>,
}

impl Default for History {
    fn default() -> Self {
        Self {
            segments: (0..SEGMENTS).map(|_| Segment::new()).collect(),
            packer: Packer::default(),
            frame: Vec::new(),
            before: Vec::new(),
        }
    }
}

impl History {
    /// Adds the frame that `paint` fills, unless that returns false. Returns whether it was added.
    pub fn push(&mut self, size: UVec2, moment: Duration, paint: impl FnOnce(&mut [u32]) -> bool) -> bool {
        let pixels = size.element_product() as usize;
        self.frame.resize(codec::padded(pixels), 0);
        if !paint(&mut self.frame[..pixels]) {
            return false;
        }
        if self.append(size, moment).is_err() {
            self.begin_segment(size);
            if self.append(size, moment).is_err() {
                return false;
            }
        }
        std::mem::swap(&mut self.frame, &mut self.before);
        true
    }

    fn append(&mut self, size: UVec2, moment: Duration) -> Result<(), Full> {
        let segment = self.segments.back_mut().and_then(Arc::get_mut).ok_or(Full)?;
        if segment.size != size || segment.moments.len() == FRAMES_A_SEGMENT {
            return Err(Full);
        }
        self.packer.pack(&self.frame, &self.before, size.x as usize, &mut segment.packed)?;
        segment.moments.push(moment);
        Ok(())
    }

    /// It takes the oldest one's memory, unless a clip is still being saved from that.
    fn begin_segment(&mut self, size: UVec2) {
        let oldest = self.segments.pop_front().filter(|oldest| Arc::strong_count(oldest) == 1);
        let mut newest = oldest.unwrap_or_else(Segment::new);
        let segment = Arc::get_mut(&mut newest).expect("nothing shares it");
        segment.size = size;
        segment.moments.clear();
        segment.packed.clear();
        self.segments.push_back(newest);
        self.before.clear();
        self.before.resize(self.frame.len(), 0);
    }

    /// The segments that have a frame from this moment or later.
    pub fn since(&self, start: Duration) -> Vec<Arc<Segment>> {
        let is_recent = |segment: &&Arc<Segment>| segment.moments.last().is_some_and(|&last| last >= start);
        self.segments.iter().filter(is_recent).cloned().collect()
    }
}
