//! All the pads as one device: every pad that is plugged in plays.

use super::hardware::Code;
use super::pad::{Pad, PadIdentity};
use crate::input::Actions;
use crate::runtime::Config;
use crate::runtime::window::controls::{Controls, Device, Press};

#[derive(Default)]
pub struct Group {
    /// By the system's numbers. The one that was used last is last.
    pads: Vec<(usize, Pad)>,
    /// The system reports a pad to every program, whichever has the focus.
    is_deaf: bool,
}

impl Group {
    /// The one that was used last comes first.
    pub fn identities(&self) -> impl Iterator<Item = &PadIdentity> {
        self.pads.iter().rev().map(|(_, pad)| &pad.identity)
    }

    pub fn last_used(&self) -> Option<usize> {
        self.pads.last().map(|(id, _)| *id)
    }

    fn position(&self, id: usize) -> Option<usize> {
        self.pads.iter().position(|(other, _)| *other == id)
    }

    pub fn contains(&self, id: usize) -> bool {
        self.position(id).is_some()
    }

    pub fn plug(&mut self, id: usize, pad: Pad) {
        self.pads.insert(0, (id, pad));
    }

    /// Returns whether the pad had been used.
    pub fn unplug(&mut self, id: usize, config: &Config, controls: &mut Controls) -> bool {
        let Some(at) = self.position(id) else { return false };
        let (_, pad) = self.pads.remove(at);
        controls.is_pad_in_use &= !self.pads.is_empty();
        self.report(config, controls);
        pad.is_used
    }

    pub fn set_focus(&mut self, has_focus: bool, config: &Config, controls: &mut Controls) {
        self.is_deaf = !has_focus;
        if self.is_deaf {
            for (_, pad) in &mut self.pads {
                pad.drop_presses();
            }
        }
        self.report(config, controls);
    }

    /// Steam and other remappers show one pad as two, so a press that another pad holds is dropped.
    pub fn set(&mut self, id: usize, code: Code, value: f32, config: &Config, controls: &mut Controls) {
        let Some(at) = self.position(id) else { return };
        let (_, mut pad) = self.pads.remove(at);
        let others = || self.pads.iter().map(|(_, other)| other);

        let mut has_pressed = false;
        let mut press = |press, is_echo: bool| {
            let counts = !is_echo && !self.is_deaf;
            if counts {
                controls.press(press);
                has_pressed = true;
            }
            counts
        };
        let bindings = config.buttons_of(&pad.identity);
        pad.set(code, value, bindings, |button| {
            press(Press::Button(button), others().any(|other| other.holds(button)))
        });
        if let Some(push) = pad.steer(config.pad.dead_zone.fraction()) {
            let is_echo = others().any(|other| other.steering().intersection(push) != Actions::empty());
            press(Press::Stick(push), is_echo);
        }

        pad.is_used |= has_pressed;
        self.pads.insert(if has_pressed { self.pads.len() } else { at }, (id, pad));
        self.report(config, controls);
    }

    fn report(&self, config: &Config, controls: &mut Controls) {
        let heard = self.pads.iter().filter(|_| !self.is_deaf);
        let held = heard.map(|(_, pad)| pad.actions(config.buttons_of(&pad.identity)));
        controls.set(Device::Pads, held.collect());
    }
}
