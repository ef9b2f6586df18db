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

use std::path::Path;

const GAME_FOLDER: &str = "assets/qingya";

fn main() -> anyhow::Result<()> {
    let folder = std::env::args_os().nth(1).unwrap_or(GAME_FOLDER.into());
    Ok(generate(Path::new(&folder))?)
}

fn generate(folder: &Path) -> Result<(), tools::WriteError> {
    let effects = [interface::EFFECTS, battle::EFFECTS].into_iter().flatten();
    let clips = effects.map(|effect| (effect.name, (effect.make)().into_one_shot(effect.loudness_db)));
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
