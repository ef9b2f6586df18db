//! When the next frame is due.

use std::time::Duration;

use winit::window::Window;

use crate::base::time::{self, Instant};

/// A window that takes no frames does not wait for vsync either, and would spin.
const IDLE_INTERVAL: Duration = Duration::from_millis(100);
const REFRESH_RATE_POLL: Duration = Duration::from_secs(1);
const USUAL_MILLIHERTZ: u32 = 60_000;
/// A monitor that reports less is not believed.
const LEAST_MILLIHERTZ: u32 = 24_000;
const LEAST_FRAME_CAP: u16 = 10;

/// What else limits the frame rate.
#[derive(Clone, Copy)]
pub enum Pace {
    /// Nobody is watching.
    Idle,
    /// Only the player's cap does, or else the browser that asks for each frame.
    NoVsync,
    /// The GPU's driver waits for the display.
    DriverVsync,
    /// Vsync is on, but the software renderer has no way to wait for it.
    TimedVsync,
}

pub struct FramePacer {
    last_frame: Instant,
    next_frame: Instant,
    refresh_interval: Duration,
    refresh_rate_read: Option<Instant>,
}

impl FramePacer {
    pub fn new() -> Self {
        Self {
            last_frame: time::now(),
            next_frame: time::now(),
            refresh_interval: interval_at(USUAL_MILLIHERTZ),
            refresh_rate_read: None,
        }
    }

    pub fn next_frame(&self) -> Instant {
        self.next_frame
    }

    /// No event says that it has changed, and Wayland names no monitor until a frame has been shown.
    pub fn poll_refresh_rate(&mut self, window: &Window) {
        if self.refresh_rate_read.is_some_and(|read| time::since(read) < REFRESH_RATE_POLL) {
            return;
        }
        self.refresh_rate_read = Some(time::now());
        let rate = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        self.refresh_interval =
            interval_at(rate.filter(|&rate| rate >= LEAST_MILLIHERTZ).unwrap_or(USUAL_MILLIHERTZ));
    }

    /// Returns the time since the last frame began.
    pub fn begin_frame(&mut self) -> Duration {
        let now = time::now();
        let elapsed = now - self.last_frame;
        self.last_frame = now;
        elapsed
    }

    /// How long the present frame has taken so far.
    pub fn time_in_frame(&self) -> Duration {
        time::since(self.last_frame)
    }

    /// `frame_cap` is the most frames a second, or 0 for no limit.
    pub fn end_frame(&mut self, pace: Pace, frame_cap: u16) {
        let capped = match frame_cap {
            0 => Duration::ZERO,
            cap => Duration::from_secs(1) / u32::from(cap.max(LEAST_FRAME_CAP)),
        };
        let interval = match pace {
            Pace::Idle => IDLE_INTERVAL,
            Pace::NoVsync => capped,
            // This only limits a driver that ignores vsync.
            Pace::DriverVsync => capped.max(self.refresh_interval / 2),
            Pace::TimedVsync => capped.max(self.refresh_interval),
        };
        // Counting from when this frame was due keeps the rate exact. A late frame is not made up for.
        let due = self.next_frame.min(self.last_frame);
        self.next_frame = (due + interval).max(self.last_frame);
    }
}

fn interval_at(millihertz: u32) -> Duration {
    Duration::from_secs(1000) / millihertz
}
