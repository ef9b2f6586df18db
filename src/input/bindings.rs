//! Which keys or buttons give which actions.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::action::{Action, Actions};
use super::button::PadButton;
use super::key::Key;
use super::prompts::Prompts;
use crate::formats::spelling::{UnknownWord, look_up};

/// A key or a button, which the settings file knows by its name.
pub trait Bindable: Copy + PartialEq + Display + FromStr<Err = UnknownWord> + 'static {
    fn defaults(action: Action) -> &'static [Self];
}

impl Bindable for Key {
    fn defaults(action: Action) -> &'static [Self] {
        action.info().default_keys
    }
}

impl Bindable for PadButton {
    fn defaults(action: Action) -> &'static [Self] {
        action.info().default_buttons
    }
}

/// The controls of each action, on one device.
#[derive(Clone, Debug, PartialEq)]
pub struct Bindings<C>([Vec<C>; Action::COUNT]);

impl<C: Bindable> Default for Bindings<C> {
    fn default() -> Self {
        let mut bindings = Self(Default::default());
        for action in Actions::all() {
            *bindings.of_mut(action) = C::defaults(action).to_vec();
        }
        bindings
    }
}

impl<C: Bindable> Bindings<C> {
    pub fn of(&self, action: Action) -> &[C] {
        &self.0[action as usize]
    }

    fn of_mut(&mut self, action: Action) -> &mut Vec<C> {
        &mut self.0[action as usize]
    }

    /// What gives an action in the engine's menus. No binding can lock the player out of them: an action
    /// that they need, and that has no control, gets its default.
    pub fn of_in_menus(&self, action: Action) -> &[C] {
        let is_needed = (Action::DIRECTIONS | Action::ONLY_IN_MENUS | Action::Menu).contains(action);
        if is_needed && self.of(action).is_empty() { C::defaults(action) } else { self.of(action) }
    }

    /// What a control does in a game.
    pub fn actions_in_play(&self, control: C) -> Actions {
        let bound: Actions =
            Actions::all().iter().filter(|&action| self.of(action).contains(&control)).collect();
        // The menus can always be opened.
        bound | (self.actions_in_menus(control) & Action::Menu)
    }

    /// What a control does in the engine's menus.
    pub fn actions_in_menus(&self, control: C) -> Actions {
        Actions::all().iter().filter(|&action| self.of_in_menus(action).contains(&control)).collect()
    }

    /// Whether the control moves the hero, or makes the hero act.
    pub fn is_for_play(&self, control: C) -> bool {
        !self.actions_in_play(control).is_disjoint(Action::ONLY_IN_PLAY | Action::DIRECTIONS)
    }

    pub fn is_bound(&self, control: C) -> bool {
        self.0.iter().any(|controls| controls.contains(&control))
    }

    /// Names the first control of each action.
    pub fn prompts(&self, label: impl Fn(&C) -> String) -> Prompts {
        Prompts::new(|action| self.of(action).first().map(&label))
    }

    pub fn rebind(&mut self, action: Action, change: Rebinding<C>) {
        let actions = Vec::from_iter(Actions::all());
        rebind(&mut self.0, action as usize, change, |other| action.can_share_a_control(actions[other]));
    }

    /// Gives some actions their defaults. Another action that is left with no control, or had lost its own to
    /// them, gets those of its defaults that are free. If none is, it is reset too.
    pub fn reset(&mut self, actions: Actions) {
        let before = self.clone();
        for action in actions {
            *self.of_mut(action) = C::defaults(action).to_vec();
        }
        let mut stranded = Actions::empty();
        for other in !actions {
            let kept =
                self.of(other).iter().filter(|&&control| self.rivals(other, control).is_disjoint(actions));
            let mut controls = Vec::from_iter(kept.copied());
            let defaults = C::defaults(other).iter().copied();
            let had_lost =
                defaults.clone().any(|control| !before.rivals(other, control).is_disjoint(actions));
            if controls.is_empty() && (had_lost || !before.of(other).is_empty()) {
                controls.extend(defaults.filter(|&control| self.rivals(other, control).is_empty()));
                if controls.is_empty() {
                    stranded |= other;
                }
            }
            *self.of_mut(other) = controls;
        }
        if !stranded.is_empty() {
            self.reset(stranded);
        }
    }

    /// The other actions that have a control, and cannot share it with this one.
    fn rivals(&self, action: Action, control: C) -> Actions {
        let others = (!action).iter().filter(|&other| !action.can_share_a_control(other));
        others.filter(|&other| self.of(other).contains(&control)).collect()
    }
}

/// A change to the controls of one action.
#[derive(Clone, Copy)]
pub enum Rebinding<C> {
    /// Makes a control its only one. An action that is left with none gets the old one in exchange.
    Replace(C),
    Add(C),
    Clear,
}

/// Changes one row of a table of controls. A new control is taken from any row that cannot share it.
pub(super) fn rebind<C: Copy + PartialEq>(
    table: &mut [Vec<C>],
    row: usize,
    change: Rebinding<C>,
    can_share: impl Fn(usize) -> bool,
) {
    let (control, in_exchange) = match change {
        Rebinding::Replace(control) => (control, std::mem::take(&mut table[row]).first().copied()),
        Rebinding::Add(control) => (control, None),
        Rebinding::Clear => return table[row].clear(),
    };
    for (other, controls) in table.iter_mut().enumerate() {
        if controls.contains(&control) && (other == row || !can_share(other)) {
            controls.retain(|&bound| bound != control);
            if controls.is_empty() {
                controls.extend(in_exchange);
            }
        }
    }
    table[row].push(control);
}

impl<C: Bindable> Serialize for Bindings<C> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(
            Actions::all().iter().map(|action| (action.name(), ControlList(self.of(action).to_vec()))),
        )
    }
}

/// Controls, which the settings file knows by their names.
#[derive(Clone, Debug, PartialEq)]
pub struct ControlList<C>(pub Vec<C>);

impl<C: Display> Serialize for ControlList<C> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.0.iter().map(C::to_string))
    }
}

impl<'de, C: FromStr<Err = UnknownWord>> Deserialize<'de> for ControlList<C> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let names = Vec::<String>::deserialize(source)?;
        names.iter().map(|name| name.parse()).collect::<Result<_, _>>().map(Self).map_err(D::Error::custom)
    }
}

/// An action that is not named keeps its defaults.
impl<'de, C: Bindable> Deserialize<'de> for Bindings<C> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let actions: Vec<_> = Actions::all().iter().map(|action| (action.name(), action)).collect();
        let mut bindings = Self::default();
        for (name, ControlList(controls)) in BTreeMap::<String, ControlList<C>>::deserialize(source)? {
            let action = look_up("action", &name, &actions).map_err(D::Error::custom)?;
            *bindings.of_mut(action) = controls;
        }
        Ok(bindings)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn taking_another_action_s_only_button_swaps_the_two() {
        let mut bindings = Bindings::default();
        bindings.rebind(Action::Jump, Rebinding::Replace(PadButton::West));
        assert_eq!(bindings.actions_in_play(PadButton::West), Action::Jump);
        assert_eq!(bindings.actions_in_play(PadButton::South), Action::Attack | Action::Confirm);
    }

    #[test]
    fn a_cleared_confirm_is_gone_from_games_but_still_works_in_menus() {
        let mut bindings = Bindings::default();
        bindings.rebind(Action::Confirm, Rebinding::Clear);
        assert!(!bindings.actions_in_play(PadButton::South).contains(Action::Confirm));
        assert!(bindings.actions_in_menus(PadButton::South).contains(Action::Confirm));
    }

    #[test]
    fn a_cleared_menu_key_still_opens_the_menu() {
        let mut bindings = Bindings::default();
        bindings.rebind(Action::Menu, Rebinding::Clear);
        assert_eq!(bindings.actions_in_play(Key::Esc), Action::Menu);
    }

    #[test]
    fn a_reset_of_some_actions_gives_back_what_they_took_and_binds_no_key_twice() {
        let mut keys = Bindings::<Key>::default();
        keys.rebind(Action::Left, Rebinding::Add(Key::Space));
        keys.reset(Action::IN_LIBRARY_GAMES);
        assert_eq!(keys, Bindings::default());

        keys.rebind(Action::Jump, Rebinding::Replace(Key::W));
        keys.rebind(Action::Attack, Rebinding::Replace(Key::Space));
        keys.reset(Action::IN_LIBRARY_GAMES);
        assert_eq!(keys, Bindings::default(), "Jump lost its key, and had no default that was free");
    }
}
