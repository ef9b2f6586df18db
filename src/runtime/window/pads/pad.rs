//! What one pad holds, given the values of its inputs.

use glam::Vec2;

use super::database::{Database, Match};
use super::hardware::{Code, Hardware, Wire};
use super::mapping::Target;
use crate::input::{Action, Actions};
use crate::runtime::config::Bindings;
use crate::runtime::window::{Button, Family};

/// Up and down need a firmer push, so that running never turns into a duck.
const VERTICAL_EXTRA: f32 = 0.3;
const FIRMEST: f32 = 0.9;
/// A direction lets go at this share of the push that takes hold, so that it never flickers.
const HYSTERESIS: f32 = 0.7;

/// How far an axis must go to press a button, and how far it must stay to hold it.
struct Threshold {
    press: f32,
    hold: f32,
}

/// Early, since a trigger shoots.
const TRIGGER: Threshold = Threshold { press: 0.35, hold: 0.25 };
/// Past the middle, where the whole axis of a stick rests.
const BUTTON: Threshold = Threshold { press: 0.6, hold: 0.55 };

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PadIdentity {
    pub name: String,
    pub uuid: String,
    /// On Windows, every pad of the Xbox kind has the same UUID.
    pub is_uuid_shared: bool,
    pub family: Family,
    /// Where its mapping came from, if it has one.
    pub mapping: Option<Match>,
}

impl PadIdentity {
    /// The names that its table of bindings may have, best first. The menu writes to the first.
    pub fn table_names(&self) -> [&str; 2] {
        if self.is_uuid_shared { [&self.name, &self.uuid] } else { [&self.uuid, &self.name] }
    }
}

#[derive(Clone, Copy)]
struct Held {
    button: Button,
    /// A press that was dropped does nothing until it is released.
    counts: bool,
}

pub struct Pad {
    pub identity: PadIdentity,
    pub is_used: bool,
    /// Each with how far along its span the input is. An axis says nothing until it first moves.
    wires: Vec<(Wire, Option<f32>)>,
    held: Vec<Held>,
    steering: Actions,
}

impl Pad {
    pub fn new(hardware: &Hardware, database: &Database) -> Self {
        let found = database.find(hardware);
        let wires = match found {
            Some((mapping, _)) => hardware.wire(&mapping.bindings),
            None => hardware.wire(&hardware.standard_bindings()),
        };
        let name = match found {
            // Tools write `*` for "as the system calls it".
            Some((mapping, Match::Own | Match::Listed)) if !["", "*"].contains(&&*mapping.name) => {
                &mapping.name
            }
            _ => &hardware.name,
        };
        let identity = PadIdentity {
            name: name.chars().filter(|letter| !letter.is_control()).collect(),
            uuid: hardware.guid.to_string(),
            is_uuid_shared: hardware.guid.model().is_none(),
            family: hardware.family,
            mapping: found.map(|(_, kind)| kind),
        };
        let held = Vec::with_capacity(wires.len());
        let wires = wires.into_iter().map(|wire| (wire, None)).collect();
        Self { identity, is_used: false, wires, held, steering: Actions::empty() }
    }

    /// Takes an input's new value, from -1 to 1. `on_press` says whether a new press counts.
    pub fn set(
        &mut self,
        code: Code,
        value: f32,
        bindings: &Bindings<Button>,
        mut on_press: impl FnMut(Button) -> bool,
    ) {
        for (wire, share) in self.wires.iter_mut().filter(|(wire, _)| wire.code == code) {
            *share = wire.span.share_of(value);
        }
        let buttons =
            self.wires.iter().filter_map(|(wire, share)| Some((button_of(wire, bindings)?, (*share)?)));
        self.held.retain(|held| {
            buttons.clone().any(|(button, share)| button == held.button && share > threshold_of(button).hold)
        });
        for (button, share) in buttons {
            if share >= threshold_of(button).press && !self.held.iter().any(|held| held.button == button) {
                self.held.push(Held { button, counts: on_press(button) });
            }
        }
    }

    /// Follows the stick. Returns its directions if it has just left the middle, so that a slanting push is
    /// one step in a menu and not two.
    pub fn steer(&mut self, dead_zone: f32) -> Option<Actions> {
        let mut stick = Vec2::ZERO;
        for (wire, share) in &self.wires {
            if let (Target::Stick(axis, span), Some(share)) = (wire.target, *share) {
                stick[axis] += span.value_at(share);
            }
        }
        let before = self.steering;
        self.steering = stick_actions(stick, dead_zone, before);
        (before == Actions::empty() && self.steering != before).then_some(self.steering)
    }

    pub fn holds(&self, button: Button) -> bool {
        self.held.iter().any(|held| held.button == button && held.counts)
    }

    pub fn steering(&self) -> Actions {
        self.steering
    }

    pub fn drop_presses(&mut self) {
        for held in &mut self.held {
            held.counts = false;
        }
    }

    pub fn actions(&self, bindings: &Bindings<Button>) -> Actions {
        let held = self.held.iter().filter(|held| held.counts);
        held.map(|held| bindings.actions(held.button, false)).chain([self.steering]).collect()
    }
}

fn button_of(wire: &Wire, bindings: &Bindings<Button>) -> Option<Button> {
    let by_number = Button::Raw(wire.code);
    match wire.target {
        // A button that the player has bound by its number keeps that meaning when a mapping names it.
        Target::Button(_) if bindings.binds(by_number) => Some(by_number),
        Target::Button(button) => Some(button),
        Target::Unnamed => Some(by_number),
        Target::Stick(..) | Target::Unused => None,
    }
}

fn threshold_of(button: Button) -> Threshold {
    if matches!(button, Button::LEFT_TRIGGER | Button::RIGHT_TRIGGER) { TRIGGER } else { BUTTON }
}

fn stick_actions(stick: Vec2, dead_zone: f32, before: Actions) -> Actions {
    let [across, upright] = [dead_zone, dead_zone + VERTICAL_EXTRA].map(|zone| zone.min(FIRMEST));
    let pushes = [
        (Action::Left, -stick.x, across),
        (Action::Right, stick.x, across),
        (Action::Up, -stick.y, upright),
        (Action::Down, stick.y, upright),
    ];
    let held = pushes
        .into_iter()
        .filter(|&(action, push, zone)| push > zone * if before.contains(action) { HYSTERESIS } else { 1.0 });
    held.map(|(action, ..)| Actions::from(action)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stick_has_a_dead_zone_that_it_does_not_flicker_across() {
        let mut held = Actions::empty();
        let rights = [0.0, 0.25, 0.35, 0.25, 0.15, 0.25].map(|x| {
            held = stick_actions(Vec2::new(x, 0.0), 0.3, held);
            held.contains(Action::Right)
        });
        assert_eq!(rights, [false, false, true, true, false, false]);
    }

    #[test]
    fn a_sloppy_run_is_no_duck() {
        assert_eq!(stick_actions(Vec2::new(0.85, 0.5), 0.3, Actions::empty()), Action::Right);
    }
}
