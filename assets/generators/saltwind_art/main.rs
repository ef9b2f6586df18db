//! Draws Saltwind's pictures, animations and palettes: `cargo run --example saltwind_art [FOLDER]`.

mod cast;
#[cfg(test)]
#[path = "../tools/committed.rs"]
mod committed;
mod palette;
mod scenery;
#[path = "../tools/art/mod.rs"]
mod tools;

use std::io;
use std::path::Path;

const GAME_FOLDER: &str = "assets/saltwind";

fn main() -> io::Result<()> {
    let folder = std::env::args_os().nth(1).unwrap_or(GAME_FOLDER.into());
    generate(Path::new(&folder))
}

fn generate(folder: &Path) -> io::Result<()> {
    cast::write(folder)?;
    scenery::write(folder)
}

#[test]
fn gives_the_committed_files() {
    committed::assert_reproduced(GAME_FOLDER, &["animations", "images", "palettes"], generate);
}
