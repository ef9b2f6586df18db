//! Makes a key that is held down act again and again.

use serde::{Deserialize, Serialize};

/// Times are in any one unit: a game counts ticks, and the engine's menus microseconds.
#[derive(Clone, Copy, Debug)]
pub struct RepeatRate {
    /// From the press to the first repeat.
    pub delay: u32,
    pub interval: u32,
}

impl RepeatRate {
    /// How many repeats have fallen due after a key has been held for this long.
    fn repeats_within(self, held: u32) -> u32 {
        match held.checked_sub(self.delay) {
            Some(repeating) => 1 + repeating / self.interval,
            None => 0,
        }
    }
}

/// The key that was pressed last, while it is down, and for how long it has been. Saves hold this pair.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct KeyRepeat<K>(Option<(K, u32)>);

/// A key that acts again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repeat<K> {
    pub key: K,
    /// It is 1 for the first repeat, so that a long hold can be made to go faster.
    pub count: u32,
}

impl<K> Default for KeyRepeat<K> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: Copy> KeyRepeat<K> {
    /// It takes the place of any key that is still down.
    pub fn press(&mut self, key: K) {
        self.0 = Some((key, 0));
    }

    /// Lets time pass, and returns the key if a repeat has fallen due. A key that is no longer down is
    /// forgotten.
    pub fn advance(
        &mut self,
        elapsed: u32,
        rate: RepeatRate,
        is_down: impl FnOnce(K) -> bool,
    ) -> Option<Repeat<K>> {
        let (key, held_before) = self.0.take()?;
        if !is_down(key) {
            return None;
        }
        let held = held_before.saturating_add(elapsed);
        self.0 = Some((key, held));

        let count = rate.repeats_within(held);
        if count > rate.repeats_within(held_before) { Some(Repeat { key, count }) } else { None }
    }
}

#[test]
fn a_key_repeats_after_the_delay_and_until_it_is_released() {
    const RATE: RepeatRate = RepeatRate { delay: 20, interval: 4 };
    let mut repeat = KeyRepeat::default();
    repeat.press('a');
    let mut repeated = Vec::new();
    for tick in 1..60 {
        if let Some(Repeat { count, .. }) = repeat.advance(1, RATE, |_| tick != 30) {
            repeated.push((tick, count));
        }
    }
    assert_eq!(repeated, [(20, 1), (24, 2), (28, 3)]);
}
