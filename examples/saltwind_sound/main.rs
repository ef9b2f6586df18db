//! Writes Saltwind's sound effects and music: `cargo run --example saltwind_sound [FOLDER]`.

mod effects;
mod music;

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = env::args_os().nth(1).map_or_else(|| PathBuf::from("assets/saltwind"), PathBuf::from);

    let sounds = folder.join("sounds");
    fs::create_dir_all(&sounds)?;
    for (name, clip) in effects::all() {
        clip.save(&sounds.join(name).with_extension("wav"))?;
    }

    let music = folder.join("music");
    fs::create_dir_all(&music)?;
    for song in music::SONGS {
        let midi = song.to_midi().map_err(|fault| format!("{}: {fault}", song.name))?;
        midi.save(music.join(song.name).with_extension("mid"))?;
    }
    Ok(())
}
