//! The game finder under its old names, until the callers use `import` itself.

use std::path::{Path, PathBuf};

use super::{Home, Settings};
use crate::import::{self, SearchPlaces};
pub use crate::import::{FoundGame as Found, base_of, demo, is_level, title_of, user_folder};

pub const BUILT_IN: [&str; 2] = ["saltwind", "qingya"];
pub const CLASSICS: [&str; 2] = ["claw", "jinyong"];

fn places(home: &Home, added: &[PathBuf]) -> SearchPlaces {
    SearchPlaces { added: added.into(), games_folder: home.path().join("games") }
}

pub fn search(home: &Home, added: &[PathBuf], take: impl FnMut(Found) -> bool) {
    places(home, added).search(take);
}

pub fn data_for(level: &Path, home: &Home, config: &Settings) -> Option<PathBuf> {
    places(home, &config.games.folders).data_for(level)
}

pub fn mods_of(game: &str, home: &Home, config: &Settings) -> Vec<(PathBuf, bool)> {
    let on = config.mods.get(game).cloned().unwrap_or_default();
    import::list_mods(&home.mods(game), &on).into_iter().map(|listed| (listed.name, listed.is_on)).collect()
}
