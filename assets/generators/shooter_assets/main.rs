//! Makes the files of `examples/shooter`: `cargo run --example shooter_assets [FOLDER]`.

#[expect(dead_code, reason = "the games' generators use the rest")]
#[path = "../tools/art/mod.rs"]
mod art;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../../src/formats/picture/tests/write.rs"]
mod aseprite;
#[expect(dead_code, reason = "the games' generators use the rest")]
#[path = "../tools/sound/mod.rs"]
mod audio;
#[cfg(test)]
#[path = "../tools/committed.rs"]
mod committed;
mod enemies;
mod map;
mod palette;
mod ships;
mod sounds;
mod tiles;

use std::path::Path;

const GAME_FOLDER: &str = "examples/shooter/assets";

fn main() -> anyhow::Result<()> {
    let folder = std::env::args_os().nth(1).unwrap_or(GAME_FOLDER.into());
    generate(Path::new(&folder))
}

fn generate(folder: &Path) -> anyhow::Result<()> {
    let palette = palette::night();
    art::ramp::save_palette(folder, "night", &palette)?;
    art::canvas::save_sheet(folder, "ships", &ships::ships(), 4, &palette)?;
    art::canvas::save_sheet(folder, "pellets", &ships::pellets(), 4, &palette)?;
    art::canvas::save_sheet(folder, "tiles", &tiles::all(), tiles::COLUMNS, &palette)?;
    std::fs::write(folder.join("images/enemies.aseprite"), enemies::to_aseprite(&palette))?;
    std::fs::write(folder.join("sea.tmx"), map::to_tmx())?;
    Ok(audio::write(folder, sounds::effects(), &[sounds::THEME])?)
}

#[test]
fn gives_the_committed_files() {
    let files = committed::Committed {
        game_folder: GAME_FOLDER,
        subfolders: &[""],
        hand_written: &[],
        is_same_file: art::png_file::is_same_file,
    };
    files.assert_given_by(generate);
}
