//! Random numbers that replays can depend on.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// Scrambles 32 bits (Chris Wellons' lowbias32). It has no state, so shaders evaluate it too.
#[inline]
pub const fn mix(mut bits: u32) -> u32 {
    bits ^= bits >> 16;
    bits = bits.wrapping_mul(0x7FEB_352D);
    bits ^= bits >> 15;
    bits = bits.wrapping_mul(0x846C_A68B);
    bits ^ (bits >> 16)
}

/// A random stream that is the same on every platform and in every release, since replays depend on it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rng(u32);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(mix(seed as u32) ^ mix(mix((seed >> 32) as u32)))
    }

    pub fn bits(&mut self) -> u32 {
        // The step is 2^32 divided by the golden ratio, which visits every value once.
        self.0 = self.0.wrapping_add(0x9E37_79B9);
        mix(self.0)
    }

    /// An empty range gives its start.
    pub fn within(&mut self, range: RangeInclusive<i32>) -> i32 {
        let start = i64::from(*range.start());
        let count = i64::from(*range.end()) - start + 1;
        (start + i64::from(self.bits()) % count.max(1)) as i32
    }

    /// True this many times in a hundred.
    pub fn percent(&mut self, chance: u32) -> bool {
        self.bits() % 100 < chance
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(self.bits() as usize % choices.len().max(1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mix_has_its_known_value() {
        assert_eq!(mix(1), 0x6889_90C0);
    }

    #[test]
    fn a_range_yields_all_of_its_values_and_no_others() {
        let mut rng = Rng::new(3);
        let seen: std::collections::BTreeSet<_> = (0..100).map(|_| rng.within(-2..=1)).collect();
        assert_eq!(Vec::from_iter(seen), [-2, -1, 0, 1]);
    }
}
