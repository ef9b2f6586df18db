//! The commands that change bindings in the settings.

use std::collections::BTreeMap;

use super::Context;
use crate::frontend::command::{BindingTarget, Command, Controller, HostCommand};
use crate::input::{Action, Bindings, ChangedRows, Key, KeyOrMouse, PadButton, Rebinding};
use crate::runtime::Settings;

pub fn rebind_key<C: HostCommand>(action: Action, change: Rebinding<Key>) -> Command<C> {
    Command::change_settings(move |settings| settings.keys.rebind(action, change))
}

pub fn rebind_named_key<C: HostCommand>(
    row: usize,
    change: Rebinding<KeyOrMouse>,
    cx: &Context,
) -> Command<C> {
    let defaults = cx.default_scheme.cloned().unwrap_or_default();
    let keys = cx.scheme().unwrap_or_default().keys.rebound(row, change, &defaults.keys);
    let rows = keys.changes_from(&defaults.keys);
    Command::change_settings(move |settings| set_rows(&mut settings.action_keys, &defaults.game, &rows))
}

pub fn rebind_button<C: HostCommand>(
    target: BindingTarget,
    change: Rebinding<PadButton>,
    cx: &Context,
) -> Command<C> {
    match target {
        BindingTarget::Engine(action) => {
            Command::change_settings(pad_change(|buttons| buttons.rebind(action, change), cx))
        }
        BindingTarget::Named(row) => {
            let defaults = cx.default_scheme.cloned().unwrap_or_default();
            let buttons = cx.scheme().unwrap_or_default().buttons.rebound(row, change, &defaults.buttons);
            let rows = buttons.changes_from(&defaults.buttons);
            Command::change_settings(move |settings| {
                set_rows(&mut settings.action_buttons, &defaults.game, &rows)
            })
        }
    }
}

/// Resets the rows that the page lists.
pub fn reset<C: HostCommand>(controller: Controller, cx: &Context) -> Command<C> {
    let actions = cx.engine_actions();
    let game = cx.default_scheme.map(|scheme| scheme.game.clone()).unwrap_or_default();
    let reset_pad = pad_change(|buttons| buttons.reset(actions), cx);
    Command::change_settings(move |settings| match controller {
        Controller::Keyboard => {
            settings.keys.reset(actions);
            settings.action_keys.remove(&game);
        }
        Controller::Pad => {
            reset_pad(settings);
            settings.action_buttons.remove(&game);
        }
    })
}

/// A pad that is plugged in gets a table of its own, which starts as a copy of the one that it has used.
fn pad_change(change: impl FnOnce(&mut Bindings<PadButton>), cx: &Context) -> Box<dyn Fn(&mut Settings)> {
    let mut buttons = cx.device.buttons(cx.settings).clone();
    change(&mut buttons);
    let table = cx.device.pad.as_ref().map(|pad| pad.table_names()[0].to_owned());
    Box::new(move |settings| match &table {
        Some(table) => {
            settings.pads.insert(table.clone(), buttons.clone());
        }
        None => settings.buttons = buttons.clone(),
    })
}

/// Only rows that differ from a game's defaults are kept, so that a later version's defaults reach the player.
fn set_rows<T: Clone>(by_game: &mut BTreeMap<String, ChangedRows<T>>, game: &str, rows: &ChangedRows<T>) {
    if rows.is_empty() {
        by_game.remove(game);
    } else {
        by_game.insert(game.into(), rows.clone());
    }
}
