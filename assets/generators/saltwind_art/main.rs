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
    let files = committed::Committed {
        game_folder: GAME_FOLDER,
        subfolders: &["animations", "images", "palettes"],
        hand_written: &[
            "animations/common.txt",
            "animations/flag.txt",
            "animations/hud.txt",
            "animations/keg.txt",
        ],
        is_same_file: tools::png_file::is_same_file,
    };
    files.assert_given_by(generate);
}
