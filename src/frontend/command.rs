//! What menus are made of, as plain data: the screens, and the commands that their rows give.

use std::path::PathBuf;
use std::rc::Rc;

use crate::import::{FoundGame, Location};
use crate::input::Action;
use crate::runtime::Settings;
use crate::runtime::palettes::PaletteStyle;
use crate::text::Message;

/// One screen of the menus. Its page is built afresh whenever something may have changed.
#[derive(Clone)]
pub enum Screen {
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
    Studio,

    Settings,
    Picture,
    Sound,
    Controls,
    Bindings(Controller),
    Binding(Controller, Action),
    /// It waits for the press that is to be bound.
    Capture(Capture),

    Browser {
        purpose: BrowsePurpose,
        folder: PathBuf,
    },
    Error(Message),
}

/// What a row asks the front end to do.
#[derive(Clone)]
pub enum Command {
    Open(Screen),
    /// Opens a screen in place of the top one.
    Replace(Screen),
    Back,
    CloseMenus,
    /// Opens the browser where it last was.
    Browse(BrowsePurpose),
    /// Moves the browser to a folder, with the cursor on the row that has this label.
    EnterFolder {
        purpose: BrowsePurpose,
        folder: PathBuf,
        label: Message,
    },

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
    /// Autosaves and leaves. It asks first if the autosave fails.
    Exit(Exit),
    ExitUnsaved(Exit),

    Save(&'static str),
    Load(String),
    /// Gives the game one tick of an action.
    Press(Action),
    Type(String),

    ChangeSettings(Rc<dyn Fn(&mut Settings)>),
    /// Refuses a file that is no SoundFont.
    UseSoundFont(PathBuf),
    /// Refuses a file with a mistake.
    UseShader(PathBuf),
    /// Shakes the pad as hard as the settings say.
    TryRumble,

    /// Chooses the next palette, or with -1 the one before.
    StepPalette(i32),
    ChoosePalette(PathBuf),
    /// Stores the chosen palette in the settings.
    RememberPalette,
    /// A run of changes with one name is undone as one.
    Restyle {
        name: String,
        change: Rc<dyn Fn(&mut PaletteStyle)>,
    },
    UndoRestyle,
    ExportPalette,
    ExportMod,
    OpenStudio,
    Studio(StudioCommand),
}

impl Command {
    pub fn change_settings(change: impl Fn(&mut Settings) + 'static) -> Self {
        Self::ChangeSettings(Rc::new(change))
    }

    pub fn restyle(name: impl Into<String>, change: impl Fn(&mut PaletteStyle) + 'static) -> Self {
        Self::Restyle { name: name.into(), change: Rc::new(change) }
    }
}

/// What changes the studio's own state, and not the palette.
#[derive(Clone, Copy)]
pub enum StudioCommand {
    PickFromGrid,
    PickFromPicture,
    DrawRamp,
    SetHighlight(bool),
    SetRunning(bool),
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

/// Whose bindings are being changed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Controller {
    Keyboard,
    Pad,
}

/// What the next press is to be bound to.
#[derive(Clone, Copy)]
pub struct Capture {
    pub controller: Controller,
    pub action: Action,
    /// It takes the place of the action's other controls.
    pub replaces: bool,
}

/// What the browser is choosing.
#[derive(Clone)]
pub enum BrowsePurpose {
    Game,
    Mod { game_id: String },
    SoundFont,
    Shader,
    Palette,
}
