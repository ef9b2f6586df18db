//! What the player's keys, buttons and stick ask of the showcase.

use std::time::Duration;

use crate::input::{Action, Actions, Press};
use crate::runtime::{ActiveDevice, Devices, Settings};
use crate::ui::{KeyRepeat, RepeatRate};

/// In microseconds.
const REPEAT: RepeatRate = RepeatRate { delay: 250_000, interval: 110_000 };

#[derive(Default)]
pub struct ShowcaseInput {
    pub device: ActiveDevice,
    repeat: KeyRepeat<Action>,
    /// In the last frame. What is held in the first was pressed for the launcher.
    held: Option<Actions>,
}

impl ShowcaseInput {
    /// The actions of each press since the last frame, in order. Up and down repeat.
    pub fn read(&mut self, elapsed: Duration, devices: &mut Devices, settings: &Settings) -> Vec<Actions> {
        let up_and_down = Action::Up | Action::Down;
        self.device.update(devices);
        let mut presses = Vec::new();
        while let Some(press) = devices.input.next_press() {
            let actions = self.device.actions_in_menus(press, settings);
            // A stick that is pushed up at a slant goes sideways first, which must not skip a stage.
            presses.push(if matches!(press, Press::Stick(_)) { actions & up_and_down } else { actions });
        }

        // Such a push is no press of up at all.
        let held = devices.input.held();
        let pressed = presses.iter().fold(Actions::empty(), |all, &actions| all | actions);
        let held_before = self.held.replace(held).unwrap_or(held);
        presses.push((held - held_before - pressed) & up_and_down);

        let mut micros = elapsed.as_micros().try_into().unwrap_or(u32::MAX);
        for action in presses.iter().flat_map(|&actions| actions & up_and_down) {
            self.repeat.press(action);
            // Most of a slow frame was before the press.
            micros = 0;
        }
        let repeat = self.repeat.advance(micros, REPEAT, |action| held.contains(action));
        presses.extend(repeat.map(|repeat| Actions::only(repeat.key)));
        presses
    }
}
