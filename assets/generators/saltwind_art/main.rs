//! Draws Saltwind's pictures, animations and palettes: `cargo run --example saltwind_art [FOLDER]`.

mod cast;
mod palette;
mod scenery;
#[path = "../studio/art/mod.rs"]
mod studio;

use std::path::PathBuf;

fn main() -> std::io::Result<()> {
    let folder = std::env::args_os().nth(1).map_or_else(|| "assets/saltwind".into(), PathBuf::from);
    cast::write(&folder)?;
    scenery::write(&folder)
}
