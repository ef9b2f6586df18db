//! The screens and the commands that only games from files have.

use std::path::PathBuf;

use crate::frontend::command::{HostCommand, Screen};
use crate::import::{FoundGame, Location};
use crate::text::Message;

#[derive(Clone)]
pub enum GamesScreen {
    Launcher,
    Game(FoundGame),
    Levels(FoundGame),
    CustomLevels(FoundGame),
    /// The ways into a custom level that has saves.
    CustomLevel {
        game_id: String,
        launch: Launch,
    },
    /// The saves of a game that is not running.
    LoadAtLaunch {
        game_id: String,
        launch: Launch,
    },
    Mods(FoundGame),

    Pause,
    Cheats,
    Save,
    ConfirmOverwrite {
        slot: &'static str,
    },
    Load,
    /// The autosave has failed as the player was leaving.
    ConfirmExit {
        exit: Exit,
        cause: Message,
    },
}

impl From<GamesScreen> for Screen<GamesCommand> {
    fn from(screen: GamesScreen) -> Self {
        Self::Host(screen)
    }
}

#[derive(Clone)]
pub enum GamesCommand {
    /// Fades to a game that runs behind the launcher.
    ShowBackdrop(Launch),
    /// Starts a game, from the save in a slot if one is named.
    Play {
        launch: Launch,
        slot: Option<String>,
    },
    /// Plays it, or offers its saves if it has any.
    OpenCustomLevel {
        game_id: String,
        launch: Launch,
    },
    /// Adds the game at or near a path to the launcher. A level is played instead.
    AddGame(PathBuf),
    RemoveGame(PathBuf),
    View(PathBuf),
    Showcase,
    /// Autosaves and leaves. It asks first if the autosave fails.
    Exit(Exit),
    ExitUnsaved(Exit),

    Save(&'static str),
    Load(String),
    ExportMod,
}

impl HostCommand for GamesCommand {
    type Screen = GamesScreen;
}

/// A game, and where in it to start.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Launch {
    pub game: PathBuf,
    /// The game that a lone level is played in.
    pub data: Option<PathBuf>,
    pub mods: Vec<PathBuf>,
    /// With none, it starts at its title.
    pub level: Option<u32>,
}

impl Launch {
    pub fn location(&self) -> Location {
        Location { data: self.data.clone(), mods: self.mods.clone(), ..Location::at(&self.game) }
    }
}

#[derive(Clone, Copy)]
pub enum Exit {
    ToLauncher,
    Quit,
}
