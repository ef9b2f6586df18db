//! The synthesis and notation that the games' sound generators share.

#![allow(dead_code, reason = "each generator uses only some of the instruments")]

pub mod effects;
pub mod music;

use std::error::Error;
use std::fs;
use std::path::Path;

use effects::clip::Clip;
use music::score::Song;

/// Writes a game's sounds and music under `folder`.
pub fn write(
    folder: &Path,
    clips: impl Iterator<Item = (&'static str, Clip)>,
    songs: &[Song],
) -> Result<(), Box<dyn Error>> {
    let sounds = folder.join("sounds");
    fs::create_dir_all(&sounds)?;
    for (name, clip) in clips {
        clip.save(&sounds.join(name).with_extension("wav"))?;
    }

    let music = folder.join("music");
    fs::create_dir_all(&music)?;
    for song in songs {
        let midi = song.to_midi().map_err(|fault| format!("{}: {fault}", song.name))?;
        midi.save(music.join(song.name).with_extension("mid"))?;
    }
    Ok(())
}
