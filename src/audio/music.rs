//! The mixer's end of the music.
//!
//! Music is made well ahead. Its volume, its pauses and the end of a song are applied here, as it is played,
//! so that they take hold at once.

use rtrb::Consumer;

use super::{BLOCK_FRAMES, StereoFrame};
use crate::base::TICKS_PER_SECOND;

/// A song starts when this many blocks are ready, so that a sound card's first request finds no gap.
pub const BLOCKS_TO_START: usize = 16;

pub struct MusicBlock {
    /// Counts the songs that have been started.
    pub serial: u64,
    pub frames: [StereoFrame; BLOCK_FRAMES],
}

/// What should be heard.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct MusicControl {
    pub serial: u64,
    pub volume: f32,
    pub is_paused: bool,
}

pub struct MusicStream {
    pub control: MusicControl,
    blocks: Consumer<MusicBlock>,
    /// Of the song that is being heard, which may be fading out to make way for the control's.
    serial: u64,
    /// Within the first block.
    next_frame: usize,
    gain: Ramp,
}

impl MusicStream {
    pub fn new(blocks: Consumer<MusicBlock>, rate: u32) -> Self {
        // With a ramp of one tick, the steps of a game's fade join into a line.
        let gain = Ramp { value: 0.0, target: 0.0, frames_left: 0, frames: rate / TICKS_PER_SECOND };
        Self { control: MusicControl::default(), blocks, serial: 0, next_frame: 0, gain }
    }

    /// `level` is the player's own volume.
    pub fn next_frame(&mut self, level: f32) -> StereoFrame {
        let wanted_gain = if self.control.is_paused { 0.0 } else { self.control.volume * level };
        if self.serial != self.control.serial && self.gain.value == 0.0 {
            if !self.skip_to_next_song() {
                return [0.0; 2];
            }
            self.gain.jump_to(wanted_gain);
        }
        let gain = self.gain.step_towards(if self.serial == self.control.serial { wanted_gain } else { 0.0 });
        if self.control.is_paused && gain == 0.0 {
            return [0.0; 2];
        }
        self.pop().unwrap_or_default().map(|sample| sample * gain)
    }

    /// Drops what is left of earlier songs. Returns whether the control's song is ready.
    fn skip_to_next_song(&mut self) -> bool {
        while self.blocks.peek().is_ok_and(|block| block.serial < self.control.serial) {
            _ = self.blocks.pop();
        }
        self.next_frame = 0;
        let is_ready = self.blocks.slots() >= BLOCKS_TO_START;
        if is_ready {
            self.serial = self.control.serial;
        }
        is_ready
    }

    fn pop(&mut self) -> Option<StereoFrame> {
        let block = self.blocks.peek().ok().filter(|block| block.serial == self.serial)?;
        let frame = block.frames[self.next_frame];
        self.next_frame = (self.next_frame + 1) % BLOCK_FRAMES;
        if self.next_frame == 0 {
            _ = self.blocks.pop();
        }
        Some(frame)
    }
}

/// A gain that goes to each new target in a straight line, and so never clicks.
struct Ramp {
    value: f32,
    target: f32,
    frames_left: u32,
    frames: u32,
}

impl Ramp {
    fn jump_to(&mut self, value: f32) {
        self.value = value;
        self.target = value;
    }

    fn step_towards(&mut self, target: f32) -> f32 {
        if target != self.target {
            self.target = target;
            self.frames_left = self.frames;
        }
        if self.frames_left > 1 {
            self.value += (target - self.value) / self.frames_left as f32;
            self.frames_left -= 1;
        } else {
            self.value = target;
        }
        self.value
    }
}
