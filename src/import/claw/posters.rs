//! Where the pictures of the screens around the levels are.

use crate::import::importer::PosterPlaces;
use crate::import::library::{Kind, Root};
use crate::platformer::Occasion;

pub const MENU: &str = "STATES/MENU/SCREENS/MENU";

pub fn places(occasion: Occasion, is_custom: bool) -> PosterPlaces {
    // Each level has two of these: before its trophy, and in grey after it.
    let booty = |number: u32| {
        ["MAP", "AMULET"].map(|kind| format!("STATES/BOOTY/SCREENS/{number:03}{kind}")).to_vec()
    };
    let only = |place: &str| vec![place.to_owned()];
    let (backdrop, state, music) = match occasion {
        Occasion::Title => (only("STATES/ATTRACT/SCREENS/TITLE"), None, "STATES/MENU/SOUNDS/MENUBED"),
        Occasion::Menu => (only(MENU), Some("MENU"), "STATES/MENU/SOUNDS/MENUBED"),
        Occasion::Help => (only("STATES/HELP/SCREENS/HELP"), None, "STATES/MENU/SOUNDS/MENUBED"),
        Occasion::Loading(level) => (only(&format!("LEVEL{level}/SCREENS/LOADING")), None, ""),
        Occasion::Trophy(level) => (booty(2 * level - 1), Some("BOOTY"), "STATES/BOOTY/SOUNDS/MAPLOOP"),
        Occasion::Booty(_) if is_custom => {
            (only("STATES/BOOTY/SCREENS/030CUSTOM"), Some("BOOTY"), "STATES/BOOTY/SOUNDS/MAPLOOP")
        }
        Occasion::Booty(level) => (booty(2 * level), Some("BOOTY"), "STATES/BOOTY/SOUNDS/MAPLOOP"),
        Occasion::Ending => (booty(2 * super::LEVELS - 1), Some("BOOTY"), "STATES/CREDITS/MUSIC/PLAY"),
    };
    let roots = state.into_iter().flat_map(|state| {
        [(Kind::Pictures, "IMAGES"), (Kind::Sounds, "SOUNDS")]
            .map(|(kind, folder)| Root(kind, format!("STATES/{state}/{folder}"), state))
    });
    PosterPlaces { backdrop, roots: roots.collect(), music: only(music) }
}
