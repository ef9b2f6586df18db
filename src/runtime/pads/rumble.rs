//! A pad's rumble motors.

use std::time::Duration;

use gilrs_core::FfDevice;

use super::connected::PadId;
use crate::base::time::{self, Instant};

/// To Linux, no time at all means for ever.
const SHORTEST_TIME: Duration = Duration::from_millis(1);

/// Windows takes no duration, and runs them until it is told to stop.
pub struct Motors {
    pub pad: PadId,
    device: FfDevice,
    running_until: Option<Instant>,
}

impl Motors {
    pub fn new(pad: PadId, device: FfDevice) -> Self {
        Self { pad, device, running_until: None }
    }

    pub fn start(&mut self, percent: u8, duration: Duration) {
        let strength = (u32::from(percent.min(100)) * u32::from(u16::MAX) / 100) as u16;
        self.device.set_ff_state(strength, strength, duration.max(SHORTEST_TIME));
        self.running_until = Some(time::now() + duration);
    }

    pub fn stop_if_due(&mut self) {
        if self.running_until.is_some_and(|until| time::now() >= until) {
            self.stop();
        }
    }

    pub fn stop(&mut self) {
        if self.running_until.take().is_some() {
            self.device.set_ff_state(0, 0, SHORTEST_TIME);
        }
    }
}

impl Drop for Motors {
    fn drop(&mut self) {
        self.stop();
    }
}
