//! Where the pictures of the screens around the levels are.

use super::install::LEVEL_COUNT;
use crate::import::platformer::{AssetFolder, AssetKind, PosterPaths};
use crate::platformer::PosterKind;

pub const MENU: &str = "STATES/MENU/SCREENS/MENU";
const MENU_MUSIC: &str = "STATES/MENU/SOUNDS/MENUBED";
const MAP_MUSIC: &str = "STATES/BOOTY/SOUNDS/MAPLOOP";
const CREDITS_MUSIC: &str = "STATES/CREDITS/MUSIC/PLAY";

pub fn paths(kind: PosterKind, is_lone_level: bool) -> PosterPaths {
    match kind {
        PosterKind::Title => plain("STATES/ATTRACT/SCREENS/TITLE", &[MENU_MUSIC]),
        PosterKind::Menu => PosterPaths { asset_folders: folders_of("MENU"), ..plain(MENU, &[MENU_MUSIC]) },
        PosterKind::Help => plain("STATES/HELP/SCREENS/HELP", &[MENU_MUSIC]),
        PosterKind::Loading(level) => plain(&format!("LEVEL{level}/SCREENS/LOADING"), &[]),
        // Each level has two numbered screens: one before its trophy, and one in grey after it.
        PosterKind::Trophy(level) => booty(numbered_screen(2 * level - 1), MAP_MUSIC),
        PosterKind::Booty(_) if is_lone_level => {
            booty(vec!["STATES/BOOTY/SCREENS/030CUSTOM".into()], MAP_MUSIC)
        }
        PosterKind::Booty(level) => booty(numbered_screen(2 * level), MAP_MUSIC),
        PosterKind::Ending => booty(numbered_screen(2 * LEVEL_COUNT - 1), CREDITS_MUSIC),
    }
}

/// A screen with no sprites or sounds of its own.
fn plain(backdrop: &str, music: &[&str]) -> PosterPaths {
    let music = music.iter().map(|&stem| stem.into()).collect();
    PosterPaths { backdrop: vec![backdrop.into()], asset_folders: Vec::new(), music }
}

/// One of the screens that follow a level.
fn booty(backdrop: Vec<String>, music: &str) -> PosterPaths {
    PosterPaths { backdrop, asset_folders: folders_of("BOOTY"), music: vec![music.into()] }
}

fn numbered_screen(number: u32) -> Vec<String> {
    ["MAP", "AMULET"].map(|subject| format!("STATES/BOOTY/SCREENS/{number:03}{subject}")).into()
}

/// Claw calls each screen outside play a state, and gives it a folder.
fn folders_of(state: &'static str) -> Vec<AssetFolder> {
    vec![
        AssetFolder::new(AssetKind::Pictures, format!("STATES/{state}/IMAGES"), state),
        AssetFolder::new(AssetKind::Sounds, format!("STATES/{state}/SOUNDS"), state),
    ]
}
