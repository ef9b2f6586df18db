//! The one place that reads the system's clocks.

use std::time::Duration;
#[cfg(not(target_family = "wasm"))]
pub use std::time::{Instant, SystemTime};

#[cfg(target_family = "wasm")]
pub use web_time::{Instant, SystemTime};

/// The time on a clock that never goes back.
pub fn now() -> Instant {
    Instant::now()
}

/// How long ago a moment was. It is zero for a moment that is still to come.
pub fn since(moment: Instant) -> Duration {
    now().saturating_duration_since(moment)
}

/// The date and time of day, which the user may set back.
pub fn wall_clock() -> SystemTime {
    SystemTime::now()
}

/// Blocks the calling thread. The game loop never does.
pub fn sleep(duration: Duration) {
    std::thread::sleep(duration);
}
