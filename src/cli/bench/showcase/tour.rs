//! The results of a run through all the stages so far, and what they were measured on.

use glam::UVec2;

use super::climb::Peak;
use super::stages::TOUR;
use crate::cli::bench::machine::Machine;

/// One for each stage of the tour. There is none for a stage that was skipped.
pub type Peaks = [Option<Peak>; TOUR.len()];

#[derive(Default)]
pub struct Tour {
    pub peaks: Peaks,
    /// The player changed a count or a stage.
    pub is_steered: bool,
    output: Option<UVec2>,
    adapter: String,
    /// One of those two has changed, so the results are not of the machine that the card would name.
    is_outdated: bool,
}

impl Tour {
    pub fn restart(&mut self) {
        self.peaks = Peaks::default();
        self.is_steered = false;
    }

    pub fn set_output(&mut self, output: UVec2) {
        self.is_outdated |= self.output.replace(output).is_some_and(|old| old != output);
    }

    pub fn set_adapter(&mut self, adapter: &str) {
        if adapter != self.adapter {
            self.is_outdated = true;
            self.adapter = adapter.into();
        }
    }

    /// True once after the machine has changed.
    pub fn take_is_outdated(&mut self) -> bool {
        std::mem::take(&mut self.is_outdated)
    }

    pub fn machine(&self) -> Machine {
        Machine::new(self.output.unwrap_or_default(), self.adapter.clone())
    }
}
