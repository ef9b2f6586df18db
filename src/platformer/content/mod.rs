//! What a level is made of, none of which changes in play.

mod key;
mod level;
mod library;
mod plane;
pub mod rules;
mod terrain;

pub(crate) use key::key;
pub use key::{Key, KeyMap};
pub use level::{Level, Music, Palettes, Scenery};
pub use library::{Frame, ImageSet, Library};
pub use plane::{Cell, Plane};
pub use rules::Rules;
pub use terrain::Terrain;

pub use crate::formats::map::Attribute;

/// An object as a level places it.
pub type Placement = crate::formats::map::Object;
