//! The viewer under the engine's menus.

use super::host::ViewerHost;
use crate::audio::Speakers;
use crate::frontend::Frontend;
use crate::runtime::Home;
use crate::runtime::settings::LoadedSettings;

/// Puts the menus round a viewer. It starts in the file's own colours, whatever palette games are played in.
pub fn frontend_of(host: ViewerHost, home: Home, mut loaded: LoadedSettings) -> Frontend<ViewerHost> {
    // That setting is for games, and would turn the filters off.
    loaded.settings.picture.classic = false;
    Frontend::new(host, home, loaded, Speakers::silent())
}
