//! The characters and their effects. Each is a rig of cel-shaded shapes, posed once for every frame.
//!
//! All are described facing right, with y down and angles in degrees clockwise; enemies are then mirrored.

mod bomber;
mod boss;
mod crab;
mod effects;
mod gull;
mod gunner;
mod hero;
mod pike;
mod props;
mod rig;

use std::io;
use std::path::Path;

pub fn write(folder: &Path) -> io::Result<()> {
    let characters =
        [hero::set(), crab::set(), gunner::set(), bomber::set(), gull::set(), pike::set(), boss::set()];
    for set in characters.into_iter().chain(effects::sets()) {
        set.save(folder)?;
    }
    Ok(())
}
