//! The files that a command writes. None replaces an input, and each appears whole or not at all.

use std::path::{Path, PathBuf};

use anyhow::Result;
use walkdir::{DirEntry, WalkDir};

use crate::base::Screenshot;
use crate::formats::png;
use crate::game::Game;
use crate::import::Location;
use crate::runtime::{Home, library};
use crate::vfs::storage::{self, OutputFile};
use crate::vfs::{FileError, find_child};

/// All that a game may read, which for Claw includes the custom levels that its menu offers.
pub fn files_of(game: &dyn Game, location: &Location) -> Vec<PathBuf> {
    let base = library::base_of(location);
    let install = if base.is_dir() { &base } else { base.parent().unwrap_or(&base) };
    let custom = find_child(install, "Custom").filter(|_| game.id() == "claw");
    let mut files = game.input_files();
    files.extend(custom.into_iter().flat_map(WalkDir::new).flatten().map(DirEntry::into_path));
    // No game reads a replay, though one may lie among its files.
    files.retain(|path| path.extension().is_none_or(|extension| extension != "replay"));
    files
}

/// Fails now, before any work is done, if an output could not be written or would destroy something.
pub fn check(outputs: &[&Path], inputs: &[PathBuf]) -> Result<()> {
    let home = Home::find();
    let players_own = [home.saves(""), home.settings(), home.pad_mappings()];
    let mut targets = Vec::new();
    for &path in outputs.iter().filter(|path| !storage::is_stream(path)) {
        let refuse = |cause: &str| Err(FileError::new(path, cause).into());
        let target = storage::resolve(path).map_err(|cause| FileError::new(path, cause))?;
        if targets.contains(&target) {
            return refuse("it is named for two outputs");
        }
        if target.exists() {
            if inputs.iter().flat_map(|input| input.canonicalize()).any(|input| input == target) {
                return refuse("it is an input of this command, and will not be overwritten");
            }
            if players_own.iter().flat_map(|own| own.canonicalize()).any(|own| target.starts_with(own)) {
                return refuse("it holds saves or settings, and will not be overwritten");
            }
        }
        OutputFile::create(path)?;
        targets.push(target);
    }
    Ok(())
}

pub fn write_file(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    Ok(OutputFile::create(path)?.finish_with(bytes.as_ref())?)
}

pub fn write_png(path: &Path, picture: &Screenshot) -> Result<()> {
    write_file(path, png::encode(picture)?)
}
