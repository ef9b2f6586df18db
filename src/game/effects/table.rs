//! Reads a struct from a table. An effect often fills one line, so every error names its key.

/// Implements `Deserialize` through `KeyNaming`, for a struct that derives it with `#[serde(remote = "Self")]`.
macro_rules! read_as_table {
    ($($type:ty),+) => {$(
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Self::deserialize($crate::formats::KeyNaming(deserializer))
            }
        }
    )+};
}
pub(crate) use read_as_table;
