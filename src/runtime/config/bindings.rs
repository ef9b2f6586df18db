//! Which keys or buttons do what.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::formats::text;
use crate::input::{Action, Actions, Prompts};

/// These mean nothing in play, and so can share a control with those that mean nothing in a menu.
const ONLY_IN_MENUS: Actions = enumset::enum_set!(Action::Confirm | Action::Cancel);
const ONLY_IN_PLAY: Actions = enumset::enum_set!(
    Action::Jump | Action::Attack | Action::Shoot | Action::Weapon | Action::Lift | Action::Rewind
);

/// A key or a button, which the settings file knows by its name.
pub trait Control: Copy + PartialEq + Display + FromStr<Err = String> + 'static {
    /// For each action, in order.
    const DEFAULTS: [&'static [Self]; Action::NAMES.len()];
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bindings<C>([Vec<C>; Action::NAMES.len()]);

impl<C: Control> Default for Bindings<C> {
    fn default() -> Self {
        Self(C::DEFAULTS.map(<[C]>::to_vec))
    }
}

impl<C: Control> Bindings<C> {
    pub fn of(&self, action: Action) -> &[C] {
        &self.0[action as usize]
    }

    /// What works in the engine's menus. No binding can lock the player out of them: an action that they
    /// need, and that has no control, gets its default.
    pub fn in_menus(&self, action: Action) -> &[C] {
        let is_needed = (Action::DIRECTIONS | ONLY_IN_MENUS | Action::Menu).contains(action);
        if is_needed && self.of(action).is_empty() { C::DEFAULTS[action as usize] } else { self.of(action) }
    }

    pub fn actions(&self, control: C, is_in_menu: bool) -> Actions {
        let does = |action| {
            let controls =
                if is_in_menu || action == Action::Menu { self.in_menus(action) } else { self.of(action) };
            controls.contains(&control)
        };
        Action::NAMES.iter().filter(|named| does(named.0)).map(|named| Actions::from(named.0)).collect()
    }

    /// Whether the control is one that a player holds or taps in the thick of play.
    pub fn is_for_play(&self, control: C) -> bool {
        self.actions(control, false).intersection(ONLY_IN_PLAY | Action::DIRECTIONS) != Actions::empty()
    }

    pub fn binds(&self, control: C) -> bool {
        self.0.iter().any(|controls| controls.contains(&control))
    }

    pub fn prompts(&self, label: impl Fn(&C) -> String) -> Prompts {
        Prompts::new(|action| self.of(action).first().map(&label))
    }

    pub fn clear(&mut self, action: Action) {
        self.0[action as usize].clear();
    }

    /// Takes the control from any action that it cannot be shared with. With `alone`, it replaces the
    /// action's others, and an action that would be left with nothing gets the first of those.
    pub fn bind(&mut self, action: Action, control: C, alone: bool) {
        let freed = if alone { std::mem::take(&mut self.0[action as usize]) } else { Vec::new() };
        let can_share = |a, b| ONLY_IN_MENUS.contains(a) && ONLY_IN_PLAY.contains(b);
        for ((other, _), controls) in Action::NAMES.into_iter().zip(&mut self.0) {
            if controls.contains(&control) && !can_share(action, other) && !can_share(other, action) {
                controls.retain(|&bound| bound != control);
                if controls.is_empty() {
                    controls.extend(freed.first());
                }
            }
        }
        self.0[action as usize].push(control);
    }
}

impl<C: Control> Serialize for Bindings<C> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let names = |action| Vec::from_iter(self.of(action).iter().map(C::to_string));
        out.collect_map(Action::NAMES.map(|(action, name)| (name, names(action))))
    }
}

/// A control as it is read, so that a mistake is placed on its line.
struct Named<C>(C);

impl<'de, C: Control> Deserialize<'de> for Named<C> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        String::deserialize(source)?.parse().map(Self).map_err(D::Error::custom)
    }
}

impl<'de, C: Control> Deserialize<'de> for Bindings<C> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let mut bindings = Self::default();
        for (name, controls) in BTreeMap::<String, Vec<Named<C>>>::deserialize(source)? {
            let actions = Action::NAMES.map(|(action, name)| (name, action));
            let action = text::look_up("action", &name, &actions).map_err(D::Error::custom)?;
            bindings.0[action as usize] = controls.into_iter().map(|named| named.0).collect();
        }
        Ok(bindings)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::window::Button;

    #[test]
    fn taking_another_action_s_only_button_swaps_the_two() {
        let (mut bindings, [south, west]) =
            (Bindings::<Button>::default(), ["South", "West"].map(|name| name.parse().unwrap()));
        bindings.bind(Action::Jump, west, true);
        assert_eq!(bindings.actions(west, false), Action::Jump);
        assert_eq!(bindings.actions(south, false), (Action::Attack | Action::Confirm));
    }

    #[test]
    fn a_cleared_confirm_is_gone_from_games_but_still_works_in_menus() {
        let (mut bindings, south) = (Bindings::<Button>::default(), "South".parse().unwrap());
        bindings.clear(Action::Confirm);
        assert_eq!(
            [false, true].map(|is_in_menu| bindings.actions(south, is_in_menu).contains(Action::Confirm)),
            [false, true]
        );
    }
}
