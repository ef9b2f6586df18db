//! The player's input devices, and which of them is in use.

use super::pads::Pads;
use super::settings::Settings;
use crate::input::{Action, Actions, Bindings, InputBuffer, Key, PadButton, PadIdentity, Press, Prompts};

/// The default has no pads and is never pressed, which suits a run with no window.
#[derive(Default)]
pub struct Devices {
    pub input: InputBuffer,
    pub pads: Pads,
}

/// What the player is holding. Prompts name its keys or its buttons.
#[derive(Default)]
pub struct ActiveDevice {
    /// The pad that was used last.
    pub pad: Option<PadIdentity>,
    /// Whether that was after any key.
    pub is_pad: bool,
}

impl ActiveDevice {
    /// Returns whether it has changed.
    pub fn update(&mut self, devices: &Devices) -> bool {
        let pad = devices.pads.identities().next();
        if pad == self.pad.as_ref() && devices.input.is_pad_in_use == self.is_pad {
            return false;
        }
        self.pad = pad.cloned();
        self.is_pad = devices.input.is_pad_in_use;
        true
    }

    /// The bindings of the pad that was used last.
    pub fn buttons<'a>(&self, settings: &'a Settings) -> &'a Bindings<PadButton> {
        match &self.pad {
            Some(pad) => settings.buttons_of(pad),
            None => &settings.buttons,
        }
    }

    /// What a press means where there is no game to play.
    pub fn actions_in_menus(&self, press: Press, settings: &Settings) -> Actions {
        match press {
            Press::Key(key) => settings.keys.actions_in_menus(key),
            Press::Button(button) => self.buttons(settings).actions_in_menus(button),
            Press::Stick(directions) => directions,
            Press::RightClick => Action::Cancel.into(),
            Press::Wheel(_) => Actions::empty(),
        }
    }

    /// What is printed on a button of that pad.
    pub fn label_of(&self, button: PadButton) -> String {
        button.label(self.pad.as_ref().map(|pad| pad.family).unwrap_or_default())
    }

    /// What to press in a game.
    pub fn prompts(&self, settings: &Settings) -> Prompts {
        if self.is_pad {
            self.buttons(settings).prompts(|&button| self.label_of(button))
        } else {
            settings.keys.prompts(Key::to_string)
        }
    }
}
