//! Games in palcade's own formats, which are folders of text files, pictures and sounds.

mod manifest;
pub mod platformer;
pub mod rpg;
