//! A game's random numbers.

use std::ops::{Range, RangeInclusive};

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

use crate::base::Rng;

/// A stream of random numbers that is the same for a seed on every machine and in every release.
///
/// ```
/// let mut random = palcade::kit::Random::new(7);
/// assert!((1..=6).contains(&random.range(1..=6)));
/// assert!(random.range(0.5..2.0) >= 0.5);
/// assert!(random.pick(&["coin", "gem"]).is_some());
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Random(Rng);

impl Default for Random {
    fn default() -> Self {
        Self::new(0)
    }
}

impl Random {
    /// A stream of its own, such as for a level that must come out the same each time.
    pub fn new(seed: u64) -> Self {
        Self(Rng::new(seed))
    }

    /// From 0 up to 1, but never 1.
    pub fn fraction(&mut self) -> f32 {
        const BITS: u32 = f32::MANTISSA_DIGITS;
        (self.0.bits() >> (u32::BITS - BITS)) as f32 / (1 << BITS) as f32
    }

    /// A whole number or an `f32` within a range. An empty range gives its start.
    pub fn range<T>(&mut self, range: impl RandomRange<T>) -> T {
        range.sample(self)
    }

    /// True this share of the time, from 0 to 1.
    pub fn chance(&mut self, share: f32) -> bool {
        self.fraction() < share
    }

    /// One of some things, unless there are none.
    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(self.range(0..choices.len()))
    }

    /// Puts things in a random order.
    pub fn shuffle<T>(&mut self, things: &mut [T]) {
        for last in (1..things.len()).rev() {
            things.swap(last, self.range(0..=last));
        }
    }

    /// A vector of length 1.
    pub fn direction(&mut self) -> Vec2 {
        // Sines differ from one system to another, and square roots do not.
        loop {
            let point = vec2(self.range(-1.0..1.0), self.range(-1.0..1.0));
            if (0.01..=1.0).contains(&point.length_squared()) {
                return point.normalize();
            }
        }
    }

    /// Below `count`, or 0 if that is 0. It is at most 2^64.
    fn below(&mut self, count: u128) -> u128 {
        let bits = u128::from(self.0.bits()) << 32 | u128::from(self.0.bits());
        (bits * count) >> 64
    }
}

/// A range that [`Random::range`] can choose from: `a..b` or `a..=b`, of whole numbers or of `f32`.
pub trait RandomRange<T> {
    /// Chooses one of its values.
    fn sample(self, random: &mut Random) -> T;
}

macro_rules! whole_ranges {
    ($($whole:ty),+) => {$(
        impl RandomRange<$whole> for Range<$whole> {
            fn sample(self, random: &mut Random) -> $whole {
                let count = (self.end as i128 - self.start as i128).max(0);
                (self.start as i128 + random.below(count as u128) as i128) as $whole
            }
        }

        impl RandomRange<$whole> for RangeInclusive<$whole> {
            fn sample(self, random: &mut Random) -> $whole {
                let count = (*self.end() as i128 - *self.start() as i128 + 1).max(0);
                (*self.start() as i128 + random.below(count as u128) as i128) as $whole
            }
        }
    )+};
}

whole_ranges!(u8, u16, u32, u64, usize, i8, i16, i32, i64);

impl RandomRange<f32> for RangeInclusive<f32> {
    fn sample(self, random: &mut Random) -> f32 {
        let (start, end) = self.into_inner();
        let share = random.fraction();
        (start * (1.0 - share) + end * share).min(end).max(start)
    }
}

impl RandomRange<f32> for Range<f32> {
    fn sample(self, random: &mut Random) -> f32 {
        (self.start..=self.end.next_down()).sample(random)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// Users' replays depend on these.
    #[test]
    fn a_seed_gives_the_same_numbers_in_every_release() {
        let mut random = Random::new(7);
        let mut cards = [1, 2, 3, 4, 5];
        random.shuffle(&mut cards);
        let drawn = (random.range(0..1000), random.range(-1.0..1.0), random.direction());
        assert_eq!(
            format!("{cards:?} {drawn:?}"),
            "[3, 4, 1, 2, 5] (478, -0.35400823, Vec2(0.30907166, 0.95103866))"
        );
    }

    #[test]
    fn a_range_gives_all_of_its_values_and_no_others() {
        let mut random = Random::new(1);
        assert_eq!(
            BTreeSet::from_iter((0..200).map(|_| random.range(-2..2))),
            BTreeSet::from([-2, -1, 0, 1])
        );
        assert_eq!(
            BTreeSet::from_iter((0..200).map(|_| random.range(254..=255u8))),
            BTreeSet::from([254, 255])
        );
        assert!((0..200).any(|_| random.range(0..=u64::MAX) > u64::MAX / 2));
        assert!((0..200).all(|_| random.range(1e7..1e7 + 1.0) == 1e7));
        assert!((0..200).all(|_| random.range(f32::MIN..f32::MAX).is_finite()));
        assert_eq!((random.range(5..5), random.range(3.0..3.0), random.pick::<u8>(&[])), (5, 3.0, None));
    }
}
