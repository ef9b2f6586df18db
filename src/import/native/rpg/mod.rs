//! A role-playing game of one's own: a folder or zip with an `rpg.toml`. Qingya is one, built into the program.

mod art;
mod layout;
mod linker;
mod maps;
mod places;
mod schema;
mod script;
mod source;
mod tables;

pub use layout::{MANIFEST, QINGYA};
pub use source::open;
