//! Plays an [`Rpg`] in a window, inside the engine's front end.

use super::{Error, Rpg};
use crate::audio::Speakers;
use crate::draw::Atlas;
use crate::frontend::{self, Frontend};
use crate::game::Game;
use crate::game::replay::ReplayHeader;
use crate::rpg::Adventure;
use crate::runtime::playthrough::StartOptions;
use crate::runtime::saves::SaveAccess;
use crate::runtime::window::{self, WindowOptions};
use crate::runtime::{Home, Playthrough, Session, entropy};

impl Rpg {
    /// Plays it in a window, with the engine's menus, saves and settings.
    ///
    /// # Errors
    /// If there is no display.
    pub fn play(self) -> Result<(), Error> {
        let home = Home::find();
        let window_options = WindowOptions::new(self.source.content().style.title.english(), home.clone());

        let header = ReplayHeader { seed: Some(entropy()), ..ReplayHeader::default() };
        let mut atlas = Atlas::default();
        let game: Box<dyn Game> = Box::new(Adventure::start(self.source, &header.start(), &mut atlas)?);
        let options = StartOptions {
            location: self.location,
            header,
            home: home.clone(),
            saves: SaveAccess::ReadWrite,
        };
        let playthrough = Playthrough::of(Session::new(game, atlas), options)?;

        let loaded = frontend::prepare_home(&home);
        let speakers = Speakers::new(loaded.settings.sound.bank.clone());
        let mut frontend = Frontend::for_game(playthrough, home, loaded, speakers);
        frontend.apply_saved_palette();
        window::run(window_options, frontend, |mut frontend, outcome| {
            frontend.save_on_leaving();
            outcome.map(drop)
        })
    }
}
