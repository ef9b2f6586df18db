//! The synthesis and notation that the games' sound generators share.

pub mod effects;
pub mod music;

use std::path::Path;
use std::{fs, io};

use effects::clip::Clip;
use music::error::ScoreError;
use music::score::Song;

#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Wav(#[from] hound::Error),
    #[error("{song}: {cause}")]
    Score { song: &'static str, cause: ScoreError },
}

/// Writes a game's sounds and music under `folder`.
pub fn write(
    folder: &Path,
    clips: impl Iterator<Item = (&'static str, Clip)>,
    songs: &[Song],
) -> Result<(), WriteError> {
    let sounds = folder.join("sounds");
    fs::create_dir_all(&sounds)?;
    for (name, clip) in clips {
        clip.save(&sounds.join(name).with_extension("wav"))?;
    }

    let music = folder.join("music");
    fs::create_dir_all(&music)?;
    for song in songs {
        let midi = song.to_midi().map_err(|cause| WriteError::Score { song: song.name, cause })?;
        midi.save(music.join(song.name).with_extension("mid"))?;
    }
    Ok(())
}
