//! Tells an app's lasting palette from its fades and cycles, all of which come through `App::palette`.

use crate::base::Palette;

/// Colours that stay this long are a new palette, and no step of a fade.
const TICKS_TO_SETTLE: u32 = 20;

pub struct SteadyPalette {
    pub palette: Palette,
    /// Of the last tick's colours, and how many ticks it has held for.
    sum: u64,
    ticks_held: u32,
}

impl SteadyPalette {
    pub fn new(first: Palette) -> Self {
        Self { sum: first.sum(), palette: first, ticks_held: 0 }
    }

    /// Call it once a tick.
    pub fn observe(&mut self, now: Palette) {
        let sum = now.sum();
        self.ticks_held = if sum == self.sum { self.ticks_held.saturating_add(1) } else { 0 };
        self.sum = sum;
        if self.ticks_held == TICKS_TO_SETTLE && sum != self.palette.sum() {
            self.palette = now;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Rgb;

    #[test]
    fn a_cycle_or_a_fade_leaves_it_as_it_is_and_a_palette_that_stays_replaces_it() {
        let day = Palette::from_fn(|index| Rgb(index, index, 200));
        let mut steady = SteadyPalette::new(day.clone());
        let mut shown = day.clone();
        for _ in 0..50 {
            shown.rotate(8..=20, 1);
            steady.observe(shown.clone());
        }
        for amount in 0..=200 {
            steady.observe(day.towards(Rgb::BLACK, amount));
        }
        assert_eq!(steady.palette, day);

        let night = day.towards(Rgb::BLACK, 200);
        (0..TICKS_TO_SETTLE).for_each(|_| steady.observe(night.clone()));
        assert_eq!(steady.palette, night);
    }
}
