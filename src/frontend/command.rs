//! What menus are made of, as plain data: the screens, and the commands that their rows give.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::input::Action;
use crate::runtime::Settings;
use crate::runtime::palettes::PaletteStyle;
use crate::text::Message;
use crate::vfs::storage::{self, Kind};

/// The commands that a [`Host`](super::Host) adds to those that every host has.
pub trait HostCommand: Clone + 'static {
    /// The screens that it adds.
    type Screen: Clone;
}

/// One screen of the menus. Its page is built afresh whenever something may have changed.
#[derive(Clone)]
pub enum Screen<C: HostCommand> {
    Host(C::Screen),
    Studio,
    Looks {
        /// The position of the one that was in use when it opened.
        before: usize,
        remembers: bool,
    },

    Settings,
    Picture,
    Sound,
    Controls,
    Bindings(Controller),
    Binding(Controller, BindingTarget),
    /// It waits for the press that is to be bound.
    Capture(Capture),

    Files,
    /// A file or a folder that the player has had copied into private storage.
    CopiedFile(PathBuf),
    Browser {
        browse: Browse<C>,
        folder: PathBuf,
    },
    Error(Message),
}

/// What a row asks the front end to do.
#[derive(Clone)]
pub enum Command<C: HostCommand> {
    Host(C),
    Open(Screen<C>),
    /// Opens a screen in place of the top one.
    Replace(Screen<C>),
    Back,
    CloseMenus,
    Quit,
    /// Opens the browser where it last was.
    Browse(Browse<C>),
    /// Moves the browser to a folder, with the cursor on the row that has this label.
    EnterFolder {
        browse: Browse<C>,
        folder: PathBuf,
        label: Message,
    },
    /// Opens the system's own dialog. What is chosen comes as if it had been dropped.
    Pick(Kind),
    RemoveCopy(PathBuf),
    ExportSaves,
    ImportSaves(PathBuf),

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

    SaveClip,
    Notify(Message),

    /// Chooses the next palette, or with -1 the one before.
    StepPalette(i32),
    /// By its position among the looks and files.
    SelectPalette(usize),
    ChoosePalette(PathBuf),
    /// If it `remembers`, the look that is chosen is stored in the settings.
    OpenLooks {
        remembers: bool,
    },
    /// Stores the chosen palette in the settings.
    RememberPalette,
    /// A run of changes with one name is undone as one.
    Restyle {
        name: String,
        change: Rc<dyn Fn(&mut PaletteStyle)>,
    },
    UndoRestyle,
    ResetEdits,
    ExportPalette,
    OpenStudio,
    Studio(StudioCommand),
}

impl<C: HostCommand> From<C> for Command<C> {
    fn from(command: C) -> Self {
        Self::Host(command)
    }
}

impl<C: HostCommand> Command<C> {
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

/// Whose bindings are being changed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Controller {
    Keyboard,
    Pad,
}

/// What keys or buttons are bound to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BindingTarget {
    Engine(Action),
    /// One of a library game's own actions, by its row in the controller's table.
    Named(usize),
}

/// What the next press is to be bound to.
#[derive(Clone, Copy)]
pub struct Capture {
    pub controller: Controller,
    pub target: BindingTarget,
    /// It takes the place of the action's other controls.
    pub replaces: bool,
}

/// What the browser is choosing.
#[derive(Clone)]
pub struct Browse<C: HostCommand> {
    pub title: &'static str,
    /// Whether a file is offered.
    pub is_listed: fn(&Path) -> bool,
    pub takes_folders: bool,
    pub on_choice: Rc<OnChoice<C>>,
}

/// Gives the commands that put a path to its purpose.
type OnChoice<C> = dyn Fn(PathBuf) -> Vec<Command<C>>;

impl<C: HostCommand> Browse<C> {
    pub fn files(
        title: &'static str,
        is_listed: fn(&Path) -> bool,
        on_choice: impl Fn(PathBuf) -> Vec<Command<C>> + 'static,
    ) -> Self {
        Self { title, is_listed, takes_folders: false, on_choice: Rc::new(on_choice) }
    }

    pub fn accepts(&self, path: &Path) -> bool {
        if storage::is_folder(path) { self.takes_folders } else { (self.is_listed)(path) }
    }

    pub fn or_folders(self) -> Self {
        Self { takes_folders: true, ..self }
    }
}
