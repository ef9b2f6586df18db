//! Levels as text: statements, a legend, and grids of characters. `docs/levels.md` is the reference.

mod builder;
mod collision;
mod context;
mod effects;
mod error;
mod fields;
mod lint;
mod planes;
#[cfg(test)]
mod tests;
mod tile_style;
mod words;

pub(super) use builder::{BACKDROP_Z, FOREGROUND_Z, LevelBuilder};
pub(super) use collision::Collision;
pub use context::{LevelContext, NameKind};
pub use error::LevelTextError;
pub(super) use fields::FIELD_NAMES;

use super::map::Map;

pub fn parse(bytes: &[u8], context: &dyn LevelContext) -> Result<Map, LevelTextError> {
    let mut builder = LevelBuilder::new(context);
    builder.read_file(bytes)?;
    builder.finish()
}
