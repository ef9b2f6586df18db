//! What one pad holds, given the values of its inputs.

use glam::Vec2;

use super::database::MappingDatabase;
use super::hardware::{Code, PadHardware, Route};
use super::mapping::{AxisRange, Target};
use crate::input::{Action, Actions, Bindings, MappingOrigin, PadAxes, PadButton, PadIdentity};

/// Up and down need a firmer push, so that running never turns into a duck.
const EXTRA_VERTICAL_DEAD_ZONE: f32 = 0.3;
const MAX_DEAD_ZONE: f32 = 0.9;
const LEAST_PUSH: f32 = 1.0 / PadAxes::FULL as f32;
const TRIGGER_DEAD_ZONE: f32 = 0.05;
/// A direction lets go at this fraction of the push that takes hold, so that it never flickers.
const HYSTERESIS: f32 = 0.7;

/// How far an axis must go to press a button, and how far it must stay to hold it.
struct Threshold {
    press: f32,
    hold: f32,
}

/// Early, since a trigger shoots.
pub const TRIGGER_PRESS: f32 = 0.35;
const TRIGGER: Threshold = Threshold { press: TRIGGER_PRESS, hold: 0.25 };
/// Past the middle, where the whole axis of a stick rests.
const BUTTON: Threshold = Threshold { press: 0.6, hold: 0.55 };

#[derive(Clone, Copy)]
struct HeldButton {
    button: PadButton,
    /// A press that was dropped does nothing until it is released.
    is_accepted: bool,
}

pub struct Pad {
    pub identity: PadIdentity,
    pub is_used: bool,
    /// Whose it is in a game for several, from its first press until it is unplugged.
    pub player: Option<usize>,
    /// Each with how far along its range the input is. An axis says nothing until it first moves.
    routes: Vec<(Route, Option<f32>)>,
    held: Vec<HeldButton>,
    stick_directions: Actions,
}

impl Pad {
    pub fn new(hardware: &PadHardware, database: &MappingDatabase) -> Self {
        let found = database.find(hardware);
        let routes = match found {
            Some((mapping, _)) => hardware.routes(&mapping.bindings),
            None => hardware.routes(&hardware.standard_bindings()),
        };
        let name = match found {
            // Tools write `*` for "as the system calls it".
            Some((mapping, MappingOrigin::Player | MappingOrigin::Listed))
                if !["", "*"].contains(&&*mapping.name) =>
            {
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
        let held = Vec::with_capacity(routes.len());
        let routes = routes.into_iter().map(|route| (route, None)).collect();
        Self { identity, is_used: false, player: None, routes, held, stick_directions: Actions::empty() }
    }

    /// Takes an input's new value, from -1 to 1. `on_press` says whether a new press is accepted.
    pub fn set(
        &mut self,
        code: Code,
        value: f32,
        bindings: &Bindings<PadButton>,
        mut on_press: impl FnMut(PadButton) -> bool,
    ) {
        for (route, fraction) in self.routes.iter_mut().filter(|(route, _)| route.code == code) {
            *fraction = route.range.fraction_at(value);
        }
        let buttons = self
            .routes
            .iter()
            .filter_map(|(route, fraction)| Some((button_of(route, bindings)?, (*fraction)?)));
        self.held.retain(|held| {
            buttons
                .clone()
                .any(|(button, fraction)| button == held.button && fraction > threshold_of(button).hold)
        });
        for (button, fraction) in buttons {
            if fraction >= threshold_of(button).press && !self.held.iter().any(|held| held.button == button) {
                self.held.push(HeldButton { button, is_accepted: on_press(button) });
            }
        }
    }

    /// Follows the stick. Returns its directions if it has just left the middle, so that a slanting push is
    /// one step in a menu and not two.
    pub fn update_stick(&mut self, dead_zone: f32) -> Option<Actions> {
        let [stick, _] = self.sticks();
        let before = self.stick_directions;
        self.stick_directions = stick_actions(stick, dead_zone, before);
        (before.is_empty() && !self.stick_directions.is_empty()).then_some(self.stick_directions)
    }

    /// The left and the right, as the pad reports them.
    fn sticks(&self) -> [Vec2; 2] {
        let mut sticks = [Vec2::ZERO; 2];
        for (route, fraction) in &self.routes {
            if let (Target::Stick(axis, range), Some(fraction)) = (route.target, *fraction) {
                sticks[axis / 2][axis % 2] += range.value_at(fraction);
            }
        }
        sticks
    }

    /// Each axis is at rest within its dead zone, and has its whole range outside it.
    pub fn axes(&self, dead_zone: f32) -> PadAxes {
        let beyond = |zone: f32, push: f32| (push - zone).max(0.0) / (1.0 - zone);
        let stick =
            |stick: Vec2| stick.normalize_or_zero() * beyond(dead_zone.min(MAX_DEAD_ZONE), stick.length());
        let trigger = |button| {
            let routes = self.routes.iter().filter(|(route, _)| route.target == Target::Button(button));
            // Some pads also report a button, which goes down early in the travel.
            let (_, pull) = routes.min_by_key(|(route, _)| route.range != AxisRange::WHOLE)?;
            Some(beyond(TRIGGER_DEAD_ZONE, (*pull)?))
        };
        let triggers = [PadButton::LeftTrigger, PadButton::RightTrigger].map(trigger);
        let [left, _] = self.sticks();
        let mut sticks = self.sticks().map(stick);
        // A direction lets go inside the dead zone. With the stick at rest, it would pass for the d-pad's full push.
        if !self.stick_directions.is_empty() && sticks[0].length() < LEAST_PUSH {
            sticks[0] = left.normalize_or_zero() * LEAST_PUSH;
        }
        PadAxes::new(sticks, triggers.map(Option::unwrap_or_default))
    }

    /// All that are down, even those whose press was dropped.
    pub fn buttons(&self) -> impl Iterator<Item = PadButton> + Clone {
        self.held.iter().map(|held| held.button)
    }

    pub fn holds(&self, button: PadButton) -> bool {
        self.held.iter().any(|held| held.button == button && held.is_accepted)
    }

    pub fn stick_directions(&self) -> Actions {
        self.stick_directions
    }

    pub fn drop_presses(&mut self) {
        for held in &mut self.held {
            held.is_accepted = false;
        }
    }

    pub fn actions(&self, bindings: &Bindings<PadButton>) -> Actions {
        let held = self.held.iter().filter(|held| held.is_accepted);
        held.map(|held| bindings.actions_in_play(held.button)).chain([self.stick_directions]).collect()
    }
}

fn button_of(route: &Route, bindings: &Bindings<PadButton>) -> Option<PadButton> {
    let by_number = PadButton::Raw(route.code);
    match route.target {
        // A button that the player has bound by its number keeps that meaning when a mapping names it.
        Target::Button(_) if bindings.is_bound(by_number) => Some(by_number),
        Target::Button(button) => Some(button),
        Target::Unnamed => Some(by_number),
        Target::Stick(..) | Target::Unused => None,
    }
}

fn threshold_of(button: PadButton) -> Threshold {
    if matches!(button, PadButton::LeftTrigger | PadButton::RightTrigger) { TRIGGER } else { BUTTON }
}

/// `held` are the directions that the stick gave before it moved.
pub fn stick_actions(stick: Vec2, dead_zone: f32, held: Actions) -> Actions {
    let horizontal_zone = dead_zone.min(MAX_DEAD_ZONE);
    let vertical_zone = (dead_zone + EXTRA_VERTICAL_DEAD_ZONE).min(MAX_DEAD_ZONE);
    let pushes = [
        (Action::Left, -stick.x, horizontal_zone),
        (Action::Right, stick.x, horizontal_zone),
        (Action::Up, -stick.y, vertical_zone),
        (Action::Down, stick.y, vertical_zone),
    ];
    let mut actions = Actions::empty();
    for (action, push, zone) in pushes {
        let threshold = if held.contains(action) { zone * HYSTERESIS } else { zone };
        if push > threshold {
            actions.insert(action);
        }
    }
    actions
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
