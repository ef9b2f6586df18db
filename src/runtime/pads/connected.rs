//! All the connected pads. Together they are one device, and in a game for several each is also a player's.

use std::time::{Duration, SystemTime};

use super::hardware::Code;
use super::pad::Pad;
use crate::input::{Actions, Device, InputBuffer, MAX_PLAYERS, PadAxes, PadButton, PadIdentity, Press};
use crate::runtime::Settings;

/// The system's number for a connected pad.
pub type PadId = usize;

/// A remapper's copy of a pad repeats a press within this time, though perhaps as another button.
const ECHO_TIME: Duration = Duration::from_millis(50);

/// A new value of one of a pad's inputs.
#[derive(Clone, Copy)]
pub struct PadChange {
    pub id: PadId,
    pub code: Code,
    /// From -1 to 1.
    pub value: f32,
    pub time: SystemTime,
}

#[derive(Default)]
pub struct ConnectedPads {
    /// The one that was used last is last.
    pads: Vec<(PadId, Pad)>,
    /// The system reports a pad to every program, whichever has the focus.
    lacks_focus: bool,
    /// Of any pad that is a player's.
    last_press: Option<SystemTime>,
}

impl ConnectedPads {
    /// The one that was used last comes first.
    pub fn identities(&self) -> impl Iterator<Item = &PadIdentity> {
        self.pads.iter().rev().map(|(_, pad)| &pad.identity)
    }

    pub fn last_used(&self) -> Option<PadId> {
        self.pads.last().map(|(id, _)| *id)
    }

    pub fn of_player(&self, player: usize) -> Option<PadId> {
        self.pads.iter().find(|(_, pad)| pad.player == Some(player)).map(|(id, _)| *id)
    }

    fn position(&self, id: PadId) -> Option<usize> {
        self.pads.iter().position(|(other, _)| *other == id)
    }

    pub fn contains(&self, id: PadId) -> bool {
        self.position(id).is_some()
    }

    pub fn plug(&mut self, id: PadId, pad: Pad) {
        self.pads.insert(0, (id, pad));
    }

    /// Returns whether the pad had been used.
    pub fn unplug(&mut self, id: PadId, settings: &Settings, input: &mut InputBuffer) -> bool {
        let Some(at) = self.position(id) else { return false };
        let (_, pad) = self.pads.remove(at);
        if let Some(player) = pad.player {
            input.remove_pad(player);
        }
        if self.pads.is_empty() {
            input.is_pad_in_use = false;
        }
        self.report_held(settings, input);
        pad.is_used
    }

    pub fn set_focus(&mut self, has_focus: bool, settings: &Settings, input: &mut InputBuffer) {
        self.lacks_focus = !has_focus;
        if self.lacks_focus {
            for (_, pad) in &mut self.pads {
                pad.drop_presses();
            }
        }
        self.report_held(settings, input);
    }

    /// Steam and other remappers show one pad as two, so a press that another pad holds is dropped.
    pub fn set(&mut self, change: PadChange, settings: &Settings, input: &mut InputBuffer) {
        let PadChange { id, code, value, time } = change;
        let Some(at) = self.position(id) else { return };
        let (_, mut pad) = self.pads.remove(at);
        let others = || self.pads.iter().map(|(_, other)| other);

        let mut has_pressed = false;
        let mut accept = |press, is_duplicate: bool| {
            let is_accepted = !is_duplicate && !self.lacks_focus;
            if is_accepted {
                input.push_press(press);
                has_pressed = true;
            }
            is_accepted
        };
        let bindings = settings.buttons_of(&pad.identity);
        let mut has_pressed_button = false;
        pad.set(code, value, bindings, |button| {
            // A remapper's curve can make its copy of a trigger late, which would pass for another player's.
            let is_trigger = matches!(button, PadButton::LeftTrigger | PadButton::RightTrigger);
            has_pressed_button = !self.lacks_focus && !is_trigger;
            let is_duplicate = others().any(|other| other.holds(button));
            accept(Press::Button(button), is_duplicate)
        });
        if let Some(push) = pad.update_stick(settings.pad.dead_zone.fraction()) {
            let is_duplicate = others().any(|other| !other.stick_directions().is_disjoint(push));
            accept(Press::Stick(push), is_duplicate);
        }

        // A second player may well press the button that the first is holding.
        if has_pressed || has_pressed_button {
            self.assign_player(&mut pad, time);
        }
        if has_pressed {
            pad.is_used = true;
            self.pads.push((id, pad));
        } else {
            self.pads.insert(at, (id, pad));
        }
        self.report_held(settings, input);
    }

    /// Gives a pad that has been pressed to the first player who has none, unless it is another pad's copy.
    fn assign_player(&mut self, pad: &mut Pad, time: SystemTime) {
        let is_echo = self.last_press.is_some_and(|last| (last..last + ECHO_TIME).contains(&time));
        if pad.player.is_none() && !is_echo {
            pad.player = (0..MAX_PLAYERS).find(|&player| self.of_player(player).is_none());
        }
        if pad.player.is_some() {
            pad.is_used = true;
            self.last_press = Some(time);
        }
    }

    fn report_held(&self, settings: &Settings, input: &mut InputBuffer) {
        let mut held = Actions::empty();
        if !self.lacks_focus {
            for (_, pad) in &self.pads {
                held |= pad.actions(settings.buttons_of(&pad.identity));
            }
        }
        input.set_held(Device::Pads, held);

        for (_, pad) in &self.pads {
            let Some(player) = pad.player else { continue };
            let family = pad.identity.family;
            if self.lacks_focus {
                input.set_pad(player, family, PadAxes::default(), std::iter::empty());
            } else {
                input.set_pad(player, family, pad.axes(settings.pad.dead_zone.fraction()), pad.buttons());
            }
        }
    }
}
