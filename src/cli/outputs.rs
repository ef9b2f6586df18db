//! The files that a command writes. None replaces an input, and each appears whole or not at all.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::base::Screenshot;
use crate::formats::png;
use crate::game::Game;
use crate::import::{self, Location};
use crate::vfs::path::has_extension;
use crate::vfs::storage::OutputFile;

/// All that a game may read, which for Claw includes the custom levels that its menu offers.
pub fn files_of(game: &dyn Game, location: &Location) -> Vec<PathBuf> {
    let mut files = game.input_files();
    files.extend(import::custom_files(game.id(), location));
    // No game reads a replay, though one may lie among its files.
    files.retain(|path| !has_extension(path, &["replay"]));
    files
}

pub fn write_file(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    Ok(OutputFile::create(path)?.finish_with(bytes.as_ref())?)
}

pub fn write_png(path: &Path, picture: &Screenshot) -> Result<()> {
    write_file(path, png::encode(picture)?)
}
