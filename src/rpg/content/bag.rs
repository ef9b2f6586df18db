//! What the party carries.

use serde::{Deserialize, Serialize};

use crate::rpg::content::Id;

/// Items and their counts, in the order that they were gained.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bag(pub Vec<(Id, i32)>);

impl Bag {
    const MAX_COUNT: i32 = 32_767;

    pub fn count(&self, item: Id) -> i32 {
        self.0.iter().find(|&&(held, _)| held == item).map_or(0, |&(_, count)| count)
    }

    /// A negative count takes away.
    pub fn add(&mut self, item: Id, count: i32) {
        match self.0.iter_mut().find(|(held, _)| *held == item) {
            Some((_, held_count)) => *held_count = held_count.saturating_add(count).min(Self::MAX_COUNT),
            None => self.0.push((item, count.min(Self::MAX_COUNT))),
        }
        self.0.retain(|&(_, count)| count > 0);
    }
}
