use std::collections::BTreeMap;

use serde::Deserialize;

/// A figure that may differ between levels. A table gives one value, or a list from the first level on,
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

impl<T> TryFrom<Spelling<T>> for ByLevel<T> {
    type Error = String;

    fn try_from(spelling: Spelling<T>) -> Result<Self, String> {
        let mut changes = match spelling {
            Spelling::Each(values) => (1..).zip(values).collect(),
            Spelling::All(value) => vec![(1, value)],
            Spelling::From(values) => values
                .into_iter()
                .map(|(level, value)| {
                    Ok((level.parse().map_err(|_| format!("`{level}` is not a level's number"))?, value))
                })
                .collect::<Result<_, String>>()?,
        };
        changes.sort_by_key(|change| change.0);
        Ok(Self(changes))
    }
}

impl<T: Copy + Default> ByLevel<T> {
    /// The first value serves earlier levels too.
    pub fn get(&self, level: u32) -> T {
        let change = self.0.iter().rev().find(|change| change.0 <= level).or(self.0.first());
        change.map(|change| change.1).unwrap_or_default()
    }
}
