//! Refuses an output file that would replace an input, or the player's saves or settings.

use std::path::{Path, PathBuf};

use super::Home;
use crate::vfs::FileError;
use crate::vfs::storage::{self, OutputFile};

#[derive(Debug, thiserror::Error)]
enum OutputError {
    #[error("it is named for two outputs")]
    NamedTwice,
    #[error("it is an input, and will not be overwritten")]
    IsInput,
    #[error("it holds saves or settings, and will not be overwritten")]
    IsPlayersOwn,
}

/// Fails now, before any work is done, if an output could not be written or would destroy something.
pub fn check_outputs(outputs: &[&Path], inputs: &[PathBuf], home: &Home) -> Result<(), FileError> {
    let mut targets = Vec::new();
    for &path in outputs.iter().filter(|path| !storage::is_stream(path)) {
        let target = storage::resolve(path).map_err(|cause| FileError::new(path, cause))?;
        check_target(&target, &targets, inputs, home).map_err(|cause| FileError::new(path, cause))?;
        // It is dropped unfinished, which leaves nothing behind.
        OutputFile::create(path)?;
        targets.push(target);
    }
    Ok(())
}

/// `target` and `earlier` are real paths.
fn check_target(
    target: &Path,
    earlier: &[PathBuf],
    inputs: &[PathBuf],
    home: &Home,
) -> Result<(), OutputError> {
    if earlier.iter().any(|other| other == target) {
        return Err(OutputError::NamedTwice);
    }
    if !storage::exists(target) {
        return Ok(());
    }
    if inputs.iter().flat_map(|input| storage::real_path(input)).any(|input| input == target) {
        return Err(OutputError::IsInput);
    }
    let players_own = [home.saves(), home.settings(), home.pad_mappings()];
    if players_own.iter().flat_map(|own| storage::real_path(own)).any(|own| target.starts_with(own)) {
        return Err(OutputError::IsPlayersOwn);
    }
    Ok(())
}
