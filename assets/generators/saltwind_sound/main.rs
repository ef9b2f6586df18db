//! Writes Saltwind's sound effects and music: `cargo run --example saltwind_sound [FOLDER]`.

mod band;
#[cfg(test)]
#[path = "../tools/committed.rs"]
mod committed;
mod effects;
mod songs;
#[path = "../tools/sound/mod.rs"]
mod tools;

use std::path::Path;

const GAME_FOLDER: &str = "assets/saltwind";

fn main() -> anyhow::Result<()> {
    let folder = std::env::args_os().nth(1).unwrap_or(GAME_FOLDER.into());
    Ok(generate(Path::new(&folder))?)
}

fn generate(folder: &Path) -> Result<(), tools::WriteError> {
    tools::write(folder, effects::all(), &songs::SONGS)
}

#[test]
fn gives_the_committed_files() {
    let files = committed::Committed {
        game_folder: GAME_FOLDER,
        subfolders: &["music", "sounds"],
        hand_written: &[],
        is_same_file: <[u8]>::eq,
    };
    files.assert_given_by(generate);
}
