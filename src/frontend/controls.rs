//! Rebinding keys and buttons, and the prompts that name them.

use std::time::Duration;

use super::Player;
use super::page::{Page, Row, WIDE};
use crate::input::Bindings;
use crate::input::{Action, Prompts};
use crate::runtime::Settings;
use crate::runtime::window::{Button, Key, Press};

const PATIENCE: Duration = Duration::from_secs(6);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hands {
    Keyboard,
    Pad,
}

/// The next press is to be bound.
pub struct Capture {
    hands: Hands,
    action: Action,
    /// In place of the action's other controls.
    alone: bool,
    waited: Duration,
}

impl Player {
    /// Those of the pad that was used last.
    pub(super) fn buttons(&self) -> &Bindings<Button> {
        self.pad.as_ref().map_or(&self.settings.buttons, |pad| self.settings.buttons_of(pad))
    }

    fn change_buttons(&mut self, change: impl FnOnce(&mut Bindings<Button>)) {
        let table = self.pad.as_ref().map(|pad| pad.table_names()[0].to_owned());
        let mut buttons = self.buttons().clone();
        change(&mut buttons);
        self.configure(|settings: &mut Settings| match table {
            Some(table) => _ = settings.pads.insert(table, buttons),
            None => settings.buttons = buttons,
        });
    }

    fn label_of(&self, button: &Button) -> String {
        button.label(self.pad.as_ref().map(|pad| pad.family).unwrap_or_default())
    }

    /// What to press in a menu, on the device in use.
    pub(super) fn prompt(&self, action: Action) -> String {
        let label = match self.is_pad_in_use {
            true => self.buttons().of_in_menus(action).first().map(|button| self.label_of(button)),
            false => self.settings.keys.of_in_menus(action).first().map(Key::to_string),
        };
        label.unwrap_or_default()
    }

    /// What to press in the game.
    pub(super) fn prompts(&self) -> Prompts {
        match self.is_pad_in_use {
            true => self.buttons().prompts(|button| self.label_of(button)),
            false => self.settings.keys.prompts(Key::to_string),
        }
    }

    fn bound(&self, hands: Hands, action: Action) -> String {
        let labels: Vec<_> = match hands {
            Hands::Keyboard => self.settings.keys.of(action).iter().map(Key::to_string).collect(),
            Hands::Pad => self.buttons().of(action).iter().map(|button| self.label_of(button)).collect(),
        };
        // The first space keeps a key's name from being taken for a word to translate.
        if labels.is_empty() { "None".into() } else { format!(" {}", labels.join(" ")) }
    }

    pub(super) fn bindings_page(&self, hands: Hands) -> Page {
        let row = |action: Action| {
            let row = Row::new(action.info().title).value(self.bound(hands, action));
            let row = if matches!(action, Action::Jump | Action::Confirm | Action::QuickSave) {
                row.apart()
            } else {
                row
            };
            row.opens(move |player| player.binding_page(hands, action))
        };
        let reset = Row::new("Back to the defaults").apart().does(move |player| match hands {
            Hands::Keyboard => player.configure(|settings| settings.keys = Bindings::default()),
            Hands::Pad => player.change_buttons(|buttons| *buttons = Bindings::default()),
        });
        let title = if hands == Hands::Pad { "Pad" } else { "Keyboard" };
        Page::new(title, WIDE, crate::input::Actions::all().iter().map(row).chain([reset]))
    }

    fn binding_page(&self, hands: Hands, action: Action) -> Page {
        let title = action.info().title;
        if self.menu.capture.is_some() {
            let ask = if hands == Hands::Pad { "Press a button." } else { "Press a key." };
            return Page::new(title, WIDE, [])
                .note(format_args!("{ask}\nWait a moment to leave it as it is."));
        }
        let capturing = |label: &str, alone| {
            Row::new(label).does(move |player| {
                player.menu.capture = Some(Capture { hands, action, alone, waited: Duration::ZERO })
            })
        };
        let clear = Row::new("Clear").does(move |player| {
            match hands {
                Hands::Keyboard => player.configure(|settings| settings.keys.clear(action)),
                Hands::Pad => player.change_buttons(|buttons| buttons.clear(action)),
            }
            player.go_back();
        });
        let change = capturing("Change", true).value(self.bound(hands, action));
        Page::new(title, WIDE, [change, capturing("Add another", false), clear])
    }

    pub(super) fn capture(&mut self, press: Press) {
        let Some(Capture { hands, action, alone, .. }) = self.menu.capture else { return };
        match (hands, press) {
            (_, Press::Stick(_) | Press::Wheel(_)) => return,
            (Hands::Keyboard, Press::Key(key))
                if key != Key::Esc || matches!(action, Action::Menu | Action::Cancel) =>
            {
                self.configure(|settings| {
                    if alone { settings.keys.replace(action, key) } else { settings.keys.add(action, key) }
                });
            }
            (Hands::Pad, Press::Button(button)) => self.change_buttons(|buttons| {
                if alone { buttons.replace(action, button) } else { buttons.add(action, button) }
            }),
            _ => {}
        }
        self.go_back();
    }

    pub(super) fn wait_for_capture(&mut self, elapsed: Duration) {
        if let Some(capture) = &mut self.menu.capture {
            capture.waited += elapsed;
            if capture.waited > PATIENCE {
                self.go_back();
            }
        }
    }
}
