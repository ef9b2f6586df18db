//! Figures that may differ between levels.

use std::collections::BTreeMap;

use serde::Deserialize;

/// Each value, after the level from which it holds. A table gives one value, or a list from the first level on,
/// or the levels at which it changes: `{ 1 = 0, 8 = 25 }`.
#[derive(Debug, Default, Deserialize)]
#[serde(try_from = "Spelling<T>")]
pub struct ByLevel<T>(Vec<(u32, T)>);

#[derive(Deserialize)]
#[serde(untagged)]
enum Spelling<T> {
    Each(Vec<T>),
    All(T),
    From(BTreeMap<String, T>),
}

#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not a level's number")]
pub struct NotALevel(String);

impl<T> TryFrom<Spelling<T>> for ByLevel<T> {
    type Error = NotALevel;

    fn try_from(spelling: Spelling<T>) -> Result<Self, NotALevel> {
        let mut changes = Vec::new();
        match spelling {
            Spelling::Each(values) => changes.extend((1..).zip(values)),
            Spelling::All(value) => changes.push((1, value)),
            Spelling::From(values) => {
                for (level, value) in values {
                    let Ok(number) = level.parse() else { return Err(NotALevel(level)) };
                    changes.push((number, value));
                }
            }
        }
        changes.sort_by_key(|&(level, _)| level);
        Ok(Self(changes))
    }
}

impl<T: Copy + Default> ByLevel<T> {
    /// The first value serves earlier levels too.
    pub fn get(&self, level: u32) -> T {
        let latest = self.0.iter().rfind(|&&(from_level, _)| from_level <= level);
        latest.or(self.0.first()).map(|&(_, value)| value).unwrap_or_default()
    }
}
