//! The random numbers of a role-playing game's rules.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

const MULTIPLIER: u32 = 0x41C6_4E6D;
const INCREMENT: u32 = 0x3039;
const MAX_SIDES: i32 = 30_000;

/// The linear congruential generator of Heroes of Jin Yong, which serves every rule set.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Dice(u32);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(crate::base::Rng::new(seed).bits())
    }

    /// From 0 to one less than `sides`. It is 0, and draws nothing, unless there are 2 to 30,000 sides.
    pub fn roll(&mut self, sides: i32) -> i32 {
        if !(2..=MAX_SIDES).contains(&sides) {
            return 0;
        }
        self.0 = self.0.wrapping_mul(MULTIPLIER).wrapping_add(INCREMENT);
        let fifteen_bits = (self.0 >> 16) & 0x7FFF;
        fifteen_bits as i32 % sides
    }

    /// Any number of a range, by one roll. So a range of one number draws nothing.
    pub(crate) fn within(&mut self, range: RangeInclusive<i32>) -> i32 {
        range.start() + self.roll(range.end() - range.start() + 1)
    }

    pub(crate) fn chance_in_ten(&mut self, chance: i32) -> bool {
        self.roll(10) < chance
    }

    /// One roll less another, which is most often near 0.
    pub(crate) fn spread(&mut self, sides: i32) -> i32 {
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
fn it_gives_the_published_sequence_of_the_original() {
    let mut dice = Dice::raw(1);
    assert_eq!([30_000, 1, 30_000, 30_000].map(|sides| dice.roll(sides)), [16838, 0, 5758, 10113]);
}
