//! The viewer's commands, and the keys and buttons that give them.

use std::path::PathBuf;

use glam::UVec2;

use super::export::ExportFormat;
use crate::frontend::HostCommand;
use crate::input::{Key, PadButton, Press};

/// A step is 1 for the next, and -1 for the one before.
#[derive(Clone, PartialEq)]
pub enum ViewerCommand {
    Zoom(i32),
    Fit,
    ActualSize,
    TogglePlay,
    StepFrame(i32),
    StepTag(i32),
    ToggleLayer(usize),
    ToggleBlend,
    /// Cuts a sheet into frames of this size, or with none shows it whole.
    Cut(Option<UVec2>),
    /// Shows a sheet whole, or cuts it as it was last cut, or else by a guess.
    ToggleCut,
    StepRate(i32),
    StepBackdrop(i32),
    StepFilter,
    ToggleBar,
    Open(PathBuf),
    /// Opens another file of the same folder.
    StepFile(i32),
    Export(ExportFormat),
    OpenScreen(ViewerScreen),
    OpenStudio,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ViewerScreen {
    Menu,
    Layers,
    Sheet,
    Display,
    Export,
    Notes,
}

impl HostCommand for ViewerCommand {
    type Screen = ViewerScreen;
}

/// Panning, the next palette and the menu are the player's own bindings, which come before these.
static CONTROLS: [(ViewerCommand, &[Key], Option<PadButton>); 17] = {
    use ViewerCommand::*;
    [
        (Zoom(1), &[Key::Equal, Key::NumAdd, Key::E], Some(PadButton::RightBumper)),
        (Zoom(-1), &[Key::Minus, Key::NumSubtract, Key::Q], Some(PadButton::LeftBumper)),
        (Fit, &[Key::Digit0, Key::Home], Some(PadButton::East)),
        (ActualSize, &[Key::Digit1], None),
        (TogglePlay, &[Key::Space, Key::Enter], Some(PadButton::South)),
        (StepFrame(1), &[Key::Period], Some(PadButton::RightTrigger)),
        (StepFrame(-1), &[Key::Comma], Some(PadButton::LeftTrigger)),
        (StepTag(1), &[Key::T, Key::RightBracket], Some(PadButton::West)),
        (StepTag(-1), &[Key::LeftBracket], None),
        (StepBackdrop(1), &[Key::B], Some(PadButton::LeftStick)),
        (StepFilter, &[Key::F], None),
        (ToggleBlend, &[Key::C], None),
        (ToggleBar, &[Key::Tab], None),
        (StepFile(1), &[Key::PageDown], None),
        (StepFile(-1), &[Key::PageUp], None),
        (OpenScreen(ViewerScreen::Layers), &[Key::L], None),
        (OpenStudio, &[], Some(PadButton::North)),
    ]
};

impl ViewerCommand {
    pub fn of(press: Press) -> Option<Self> {
        let found = CONTROLS.iter().find(|(_, keys, button)| match press {
            Press::Key(key) => keys.contains(&key),
            Press::Button(pressed) => *button == Some(pressed),
            _ => false,
        });
        found.map(|(command, ..)| command.clone())
    }

    /// What is printed on its first key.
    pub fn key_label(&self) -> Option<String> {
        let (_, keys, _) = CONTROLS.iter().find(|(command, ..)| command == self)?;
        Some(match keys.first() {
            Some(Key::Equal) => "+".into(),
            Some(Key::Minus) => "-".into(),
            Some(Key::Comma) => ",".into(),
            Some(Key::Period) => ".".into(),
            Some(key) => key.to_string(),
            // The window keeps the studio's key for itself.
            None => "F2".into(),
        })
    }

    pub fn button(&self) -> Option<PadButton> {
        CONTROLS.iter().find(|(command, ..)| command == self)?.2
    }
}
