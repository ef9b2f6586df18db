//! What a game keeps from one run to the next.

use std::collections::BTreeMap;
use std::fmt;

use ciborium::{de, ser};
use serde::Serialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::Error;

#[derive(thiserror::Error)]
enum StoreError {
    #[error("the stored `{key}` is not what was asked for: {cause}")]
    Read { key: String, cause: String },
    #[error("`{key}` cannot be stored: {cause}")]
    Write { key: String, cause: String },
}

/// A test or a `main` that returns the error prints this.
impl fmt::Debug for StoreError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

/// Scores, saves and options that outlive the game, by name. A value is anything that serde can write, nested
/// up to 256 deep. As in JSON, `Some(None)` and `Some(())` are the same value as `None`.
///
/// A change is on the disk within a second or so, and always before the game ends. The file has a checksum and
/// a backup, and is replaced only once the new one is whole. A replay or a headless run never touches it.
///
/// ```
/// # let mut store = palcade::kit::Store::default();
/// store.set("high score", &1200);
/// assert_eq!(store.get("high score")?, Some(1200));
/// assert_eq!(store.get::<String>("name")?, None);
/// # Ok::<(), palcade::kit::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Store {
    /// In CBOR, since JSON has no infinity, no NaN, and no keys but strings.
    pub(super) values: BTreeMap<String, Vec<u8>>,
    /// Why the first value that could not be set was refused.
    pub(super) failure: Option<String>,
}

impl Store {
    /// `None` if nothing has this name.
    ///
    /// # Errors
    /// If the value is not a `T`, as when a new version of the game has changed its type. It stays as it is.
    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>, Error> {
        let value = self.values.get(key).map(|bytes| ciborium::from_reader(&bytes[..])).transpose();
        Ok(value.map_err(|error| {
            let cause = match error {
                de::Error::Semantic(_, message) => message,
                other => other.to_string(),
            };
            StoreError::Read { key: key.into(), cause }
        })?)
    }

    /// Setting the value that is there already writes nothing.
    ///
    /// If the value's `Serialize` fails, or it is nested too deep, the game ends with that error.
    pub fn set(&mut self, key: &str, value: &(impl Serialize + ?Sized)) {
        match encode(value) {
            Ok(bytes) => _ = self.values.insert(key.into(), bytes),
            Err(cause) => {
                self.failure.get_or_insert(StoreError::Write { key: key.into(), cause }.to_string());
            }
        }
    }

    /// Forgets a value.
    pub fn remove(&mut self, key: &str) {
        self.values.remove(key);
    }

    /// Forgets every value.
    pub fn clear(&mut self) {
        self.values.clear();
    }

    /// The name of each value, in order.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.values.keys().map(String::as_str)
    }
}

fn encode(value: &(impl Serialize + ?Sized)) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes).map_err(|error| match error {
        ser::Error::Value(message) => message,
        ser::Error::Io(error) => error.to_string(),
    })?;
    // Only the reader limits depth, and a value that it refuses must not replace a good one.
    let read_back: Result<IgnoredAny, _> = ciborium::from_reader(&bytes[..]);
    read_back.map_err(|_| "it is nested over 256 deep")?;
    Ok(bytes)
}
