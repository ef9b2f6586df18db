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

#[derive(Clone, Copy)]
pub struct FrameInfo {
    /// When in play it was drawn.
    pub moment: Duration,
    pub size: UVec2,
}

/// Frames that are each packed against the one before, or against black if there is none of the same size.
pub struct Segment {
    pub frames: Vec<FrameInfo>,
    packed: Vec<u8>,
}

impl Segment {
    fn new() -> Arc<Self> {
        let frames = Vec::with_capacity(FRAMES_A_SEGMENT);
        Arc::new(Self { frames, packed: Vec::with_capacity(SEGMENT_BYTES) })
    }

    /// Gives each frame with its pixels, in order.
    pub fn unpack(&self, mut visit: impl FnMut(FrameInfo, &[u32]) -> io::Result<()>) -> io::Result<()> {
        let mut packed = &self.packed[..];
        for run in self.frames.chunk_by(|first, second| first.size == second.size) {
            let pixels = run[0].size.element_product() as usize;
            let mut frame = vec![0; codec::padded(pixels)];
            let mut before = frame.clone();
            for &info in run {
                codec::unpack(&mut packed, &before, &mut frame);
                visit(info, &frame[..pixels])?;
                std::mem::swap(&mut frame, &mut before);
            }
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
        let info = FrameInfo { moment, size };
        if self.append(info).is_err() {
            self.begin_segment();
            if self.append(info).is_err() {
                return false;
            }
        }
        std::mem::swap(&mut self.frame, &mut self.before);
        true
    }

    fn append(&mut self, info: FrameInfo) -> Result<(), Full> {
        let segment = self.segments.back_mut().and_then(Arc::get_mut).ok_or(Full)?;
        if segment.frames.len() == FRAMES_A_SEGMENT {
            return Err(Full);
        }
        if segment.frames.last().is_none_or(|last| last.size != info.size) {
            self.before.clear();
            self.before.resize(self.frame.len(), 0);
        }
        self.packer.pack(&self.frame, &self.before, info.size.x as usize, &mut segment.packed)?;
        segment.frames.push(info);
        Ok(())
    }

    /// It takes the oldest one's memory, unless a clip is still being saved from that.
    fn begin_segment(&mut self) {
        let oldest = self.segments.pop_front().filter(|oldest| Arc::strong_count(oldest) == 1);
        let mut newest = oldest.unwrap_or_else(Segment::new);
        let segment = Arc::get_mut(&mut newest).expect("nothing shares it");
        segment.frames.clear();
        segment.packed.clear();
        self.segments.push_back(newest);
    }

    /// The segments that have a frame from this moment or later.
    pub fn since(&self, start: Duration) -> Vec<Arc<Segment>> {
        let is_recent =
            |segment: &&Arc<Segment>| segment.frames.last().is_some_and(|last| last.moment >= start);
        self.segments.iter().filter(is_recent).cloned().collect()
    }
}
