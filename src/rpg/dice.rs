use serde::{Deserialize, Serialize};

/// The original's generator, which serves every rule set.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Dice(u32);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(crate::base::Rng::new(seed).bits())
    }

    /// From 0 to one less than `sides`. It is 0, and draws nothing, unless there are 2 to 30,000 sides.
    pub fn roll(&mut self, sides: i32) -> i32 {
        if !(2..=30_000).contains(&sides) {
            return 0;
        }
        self.0 = self.0.wrapping_mul(0x41C6_4E6D).wrapping_add(0x3039);
        (self.0 >> 16 & 0x7FFF) as i32 % sides
    }

    /// True so many times in ten.
    pub(crate) fn tenths(&mut self, chance: i32) -> bool {
        self.roll(10) < chance
    }

    /// One roll less another.
    pub(crate) fn swing(&mut self, sides: i32) -> i32 {
        self.roll(sides) - self.roll(sides)
    }
}

#[cfg(test)]
impl Dice {
    pub fn raw(state: u32) -> Self {
        Self(state)
    }
}

#[test]
fn it_is_the_originals_sequence() {
    let mut dice = Dice::raw(1);
    assert_eq!([30_000, 1, 30_000, 30_000].map(|sides| dice.roll(sides)), [16838, 0, 5758, 10113]);
}
