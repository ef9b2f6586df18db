//! Plays a replay that has been dropped on the launcher.

use std::path::Path;

use super::{GamesHost, screens};
use crate::base::BoxError;
use crate::frontend::Frontend;
use crate::game::replay::Replay;
use crate::import::DEFAULT_GAME;
use crate::runtime::Playthrough;
use crate::runtime::playthrough::{ReplayInput, ReplayMismatch, StartOptions};
use crate::runtime::saves::SaveAccess;
use crate::vfs::{FileError, storage};

#[derive(Debug, thiserror::Error)]
#[error("it is a replay of `{0}`, which is not among the launcher's games")]
struct UnknownGame(String);

impl Frontend<GamesHost> {
    /// It is played with the mods that are on, and touches no save.
    pub(super) fn play_replay(&mut self, path: &Path) -> Result<(), BoxError> {
        let Replay { header, holds } =
            Replay::parse(&storage::read(path)?).map_err(|cause| FileError::new(path, cause))?;
        let id = header.game.as_deref().unwrap_or(DEFAULT_GAME);
        let Some(game) = self.host.games().iter().find(|game| game.id == id) else {
            return Err(FileError::new(path, UnknownGame(id.into())).into());
        };
        let location = screens::launch_of(game, None, &self.context()).location();
        let options = StartOptions { location, header, home: self.home.clone(), saves: SaveAccess::ReadOnly };
        let mut playthrough =
            Playthrough::start(options).map_err(|error| ReplayMismatch::name_replay(error, path))?;
        playthrough.replay = Some(ReplayInput::of(holds));

        self.save_on_leaving();
        self.switch_to(playthrough);
        Ok(())
    }

    /// The state is printed as `play --state -` would, so that two machines can be compared.
    pub(super) fn end_replay(&mut self) -> Result<(), BoxError> {
        if let Err(error) = self.host.playthrough.print_state() {
            log::debug!("{error}");
        }
        self.return_to_launcher()?;
        self.host.playthrough.session.notices.add("The replay has ended");
        Ok(())
    }
}
