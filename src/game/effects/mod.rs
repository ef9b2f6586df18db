//! Lights and line effects as a level maker types them, for any genre. They change only how a game looks.
//!
//! Each value is within the renderer's limits once it has been read, and every error names its key.

mod flash;
mod light;
mod lines;
mod table;
mod values;

pub use flash::Flash;
pub use light::LightSource;
pub use lines::{LineEffect, Taper};
pub(crate) use table::read_as_table;
pub use values::{Bounded, Color, Percent};

/// The time that an effect is drawn at.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moment {
    ticks: f32,
    /// The player wants no flicker, no flashes and gentler waves.
    pub is_calm: bool,
}

impl Moment {
    /// The clock goes round after this, so that a float still holds fractions of a tick.
    const CLOCK_SPAN: u32 = 1 << 18;

    /// `blend` is the fraction of a tick that has passed since `clock`.
    pub fn new(clock: u32, blend: f32, is_calm: bool) -> Self {
        Self { ticks: (clock % Self::CLOCK_SPAN) as f32 + blend, is_calm }
    }

    /// The ticks, with any fraction, since the clock showed `clock`.
    pub fn since(self, clock: u32) -> f32 {
        (self.ticks - (clock % Self::CLOCK_SPAN) as f32).rem_euclid(Self::CLOCK_SPAN as f32)
    }
}

#[cfg(test)]
mod tests;
