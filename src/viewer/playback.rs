//! Which frame of an artwork is showing, and how far its cycles have turned.

use std::time::Duration;

use super::artwork::Artwork;
use crate::base::Palette;

/// A frame that states no time shows for this long.
const SHORTEST_FRAME: Duration = Duration::from_millis(1);

pub struct FramePlayback {
    pub is_playing: bool,
    /// Whether every cycle fades between its steps, whatever the file says.
    pub blends: bool,
    /// By name, which finds it again in a file that has been saved with others.
    tag_name: Option<String>,
    tag: Option<usize>,
    /// The frames in the order that they play.
    sequence: Vec<usize>,
    /// In the sequence. It may be past the end while a file is half written.
    position: usize,
    time_in_frame: Duration,
    cycle_time: Duration,
}

impl FramePlayback {
    pub fn new(artwork: &Artwork) -> Self {
        Self {
            is_playing: true,
            blends: false,
            tag_name: None,
            tag: None,
            sequence: artwork.sequence(None),
            position: 0,
            time_in_frame: Duration::ZERO,
            cycle_time: Duration::ZERO,
        }
    }

    /// Call it when the artwork's frames or tags have changed.
    pub fn follow(&mut self, artwork: &Artwork) {
        let is_chosen = |&tag: &usize| artwork.tags().get(tag).map(|tag| &tag.name) == self.tag_name.as_ref();
        self.tag = self.tag.into_iter().chain(0..artwork.tags().len()).find(is_chosen);
        self.sequence = artwork.sequence(self.tag);
    }

    pub fn frame(&self) -> usize {
        self.sequence[self.position.min(self.sequence.len() - 1)]
    }

    pub fn tag(&self) -> Option<usize> {
        self.tag
    }

    /// With `None`, all frames play.
    pub fn set_tag(&mut self, tag: Option<usize>, artwork: &Artwork) {
        self.tag_name = tag.map(|tag| artwork.tags()[tag].name.clone());
        self.tag = tag;
        self.sequence = artwork.sequence(tag);
        self.position = 0;
        self.time_in_frame = Duration::ZERO;
    }

    pub fn advance(&mut self, elapsed: Duration, artwork: &Artwork) {
        if !self.is_playing {
            return;
        }
        self.cycle_time += elapsed;
        if self.sequence.len() == 1 {
            return;
        }
        self.time_in_frame += elapsed;
        while let Some(rest) =
            self.time_in_frame.checked_sub(artwork.duration_of(self.frame()).max(SHORTEST_FRAME))
        {
            self.time_in_frame = rest;
            self.position = (self.position + 1) % self.sequence.len();
        }
    }

    /// Pauses on the next frame, or with -1 the one before. A still picture takes a step of its quickest cycle.
    pub fn step(&mut self, by: i32, artwork: &Artwork) {
        self.is_playing = false;
        self.time_in_frame = Duration::ZERO;
        let count = self.sequence.len();
        if count > 1 {
            self.position = (self.position.min(count - 1) as i32 + by).rem_euclid(count as i32) as usize;
        } else if let Some(cycle) = artwork.cycles().iter().min_by_key(|cycle| cycle.time_of_step(1)) {
            let step = self.cycle_time.div_duration_f64(cycle.time_of_step(1)).round() as u32;
            let next = step.checked_add_signed(by).unwrap_or(cycle.steps_in_period() - 1);
            self.cycle_time = cycle.time_of_step(next);
        }
    }

    pub fn turn_cycles(&self, palette: &mut Palette, artwork: &Artwork) {
        for cycle in artwork.cycles() {
            cycle.with_blend(cycle.blends || self.blends).turn_at(palette, self.cycle_time);
        }
    }
}
