//! Writes Qingya's sound effects and music: `cargo run --example qingya_sound [FOLDER]`.

mod band;
mod battle;
#[cfg(test)]
#[path = "../tools/committed.rs"]
mod committed;
mod interface;
mod songs;
#[path = "../tools/sound/mod.rs"]
mod tools;

use std::error::Error;
use std::path::Path;

const GAME_FOLDER: &str = "assets/qingya";

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::args_os().nth(1).unwrap_or(GAME_FOLDER.into());
    generate(Path::new(&folder))
}

fn generate(folder: &Path) -> Result<(), Box<dyn Error>> {
    let recipes = [interface::RECIPES, battle::RECIPES].into_iter().flatten();
    let clips = recipes.map(|&(name, loudness, make)| (name, make().into_one_shot(loudness)));
    tools::write(folder, clips, &songs::SONGS)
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
