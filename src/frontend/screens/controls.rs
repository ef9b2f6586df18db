//! The pages that rebind keys and buttons: the engine's actions, and those that a library game has named.

use super::Context;
use crate::frontend::command::{BindingTarget, Capture, Command, Controller, HostCommand, Screen};
use crate::frontend::menu::HintControls;
use crate::frontend::page::{Page, Row, WIDE};
use crate::input::{
    Action, Actions, Bindings, Key, KeyOrMouse, MouseButton, PadButton, Press, Rebinding, Scheme, SchemeTable,
};
use crate::text::Message;

pub fn bindings_page<C: HostCommand>(controller: Controller, cx: &Context) -> Page<C> {
    let scheme = cx.scheme().unwrap_or_default();
    let row_of = |target| {
        Row::new(title_of(target, controller, &scheme))
            .value(bound_to(target, controller, &scheme, cx))
            .opens(Screen::Binding(controller, target))
    };
    let named = match controller {
        Controller::Keyboard => &scheme.keys.rows,
        Controller::Pad => &scheme.buttons.rows,
    };
    let mut rows = Vec::new();
    for (number, named) in named.iter().enumerate() {
        let mut row = row_of(BindingTarget::Named(number));
        row.starts_group = number > 0 && named.action == 0;
        rows.push(row);
    }
    for action in if cx.is_library_game() { Action::IN_LIBRARY_GAMES } else { Actions::all() } {
        let mut row = row_of(BindingTarget::Engine(action));
        row.starts_group = match action {
            Action::Left => !named.is_empty(),
            Action::Jump | Action::Confirm | Action::QuickSave => named.is_empty(),
            _ => false,
        };
        rows.push(if cx.is_library_game() {
            row.help("For menus too. All palcade games share it.")
        } else {
            row
        });
    }
    let title = match controller {
        Controller::Keyboard => "Keyboard",
        Controller::Pad => "Pad",
    };
    rows.push(Row::new("Back to the defaults").starts_group().runs(reset(controller, cx)));
    Page::new(title, WIDE, rows)
}

pub fn binding_page<C: HostCommand>(controller: Controller, target: BindingTarget, cx: &Context) -> Page<C> {
    let scheme = cx.scheme().unwrap_or_default();
    let capture = |replaces| Command::Replace(Screen::Capture(Capture { controller, target, replaces }));
    let clear = match (controller, target) {
        (Controller::Keyboard, BindingTarget::Engine(action)) => {
            change_keys(move |keys| keys.rebind(action, Rebinding::Clear))
        }
        (Controller::Keyboard, BindingTarget::Named(row)) => rebind_named_key(row, Rebinding::Clear, cx),
        (Controller::Pad, _) => rebind_button(target, Rebinding::Clear, cx),
    };
    let rows = [
        Row::new("Change").value(bound_to(target, controller, &scheme, cx)).runs(capture(true)),
        Row::new("Add another").runs(capture(false)),
        Row::new("Clear").runs(clear).runs(Command::Back),
    ];
    Page::new(title_of(target, controller, &scheme), WIDE, rows)
}

pub fn capture_page<C: HostCommand>(capture: Capture, cx: &Context) -> Page<C> {
    let request = match (capture.controller, capture.target) {
        (Controller::Keyboard, BindingTarget::Engine(_)) => "Press a key.",
        (Controller::Keyboard, BindingTarget::Named(_)) => "Press a key, or click.",
        (Controller::Pad, _) => "Press a button.",
    };
    let note = Message::Lines(vec![request.into(), "Wait a moment to leave it as it is.".into()]);
    let title = title_of(capture.target, capture.controller, &cx.scheme().unwrap_or_default());
    Page::new(title, WIDE, []).note(note)
}

/// What a press does on the page that waits for one. A press on the other device cancels.
pub fn captured<C: HostCommand>(capture: Capture, press: Press, cx: &Context) -> Vec<Command<C>> {
    let opens_menu = cx.device.actions_in_menus(press, cx.settings).contains(Action::Menu);
    let change = match (capture.controller, capture.target, press) {
        (_, _, Press::Stick(_) | Press::Wheel(_)) => return Vec::new(),
        (Controller::Keyboard, BindingTarget::Named(_), Press::RightClick) => {
            return captured_click(capture, MouseButton::Right, cx);
        }
        // The menu would open whenever the action was wanted.
        (_, BindingTarget::Named(_), _) if opens_menu => return vec![Command::Back],
        (Controller::Keyboard, BindingTarget::Named(row), Press::Key(key)) => {
            rebind_named_key(row, rebinding(capture, KeyOrMouse::Key(key)), cx)
        }
        (Controller::Keyboard, BindingTarget::Engine(action), Press::Key(key))
            if key != Key::Esc || matches!(action, Action::Menu | Action::Cancel) =>
        {
            change_keys(move |keys| keys.rebind(action, rebinding(capture, key)))
        }
        (Controller::Pad, target, Press::Button(button)) => {
            rebind_button(target, rebinding(capture, button), cx)
        }
        _ => return vec![Command::Back],
    };
    vec![change, Command::Back]
}

/// Only a library game's own actions can be bound to the mouse.
pub fn captured_click<C: HostCommand>(
    capture: Capture,
    button: MouseButton,
    cx: &Context,
) -> Vec<Command<C>> {
    match (capture.controller, capture.target) {
        (Controller::Keyboard, BindingTarget::Named(row)) => {
            vec![rebind_named_key(row, rebinding(capture, KeyOrMouse::Mouse(button)), cx), Command::Back]
        }
        _ => Vec::new(),
    }
}

/// What to press in a menu, on the device in use.
pub fn hint_controls(cx: &Context) -> HintControls {
    if cx.device.is_pad {
        let buttons = cx.device.buttons(cx.settings);
        let label = |action| {
            buttons.of_in_menus(action).first().map(|&button| cx.device.label_of(button)).unwrap_or_default()
        };
        HintControls { confirm: label(Action::Confirm), back: label(Action::Cancel) }
    } else {
        let label =
            |action| cx.settings.keys.of_in_menus(action).first().map(Key::to_string).unwrap_or_default();
        HintControls { confirm: label(Action::Confirm), back: label(Action::Menu) }
    }
}

fn rebinding<T>(capture: Capture, control: T) -> Rebinding<T> {
    if capture.replaces { Rebinding::Replace(control) } else { Rebinding::Add(control) }
}

/// In a library game that has actions of its own, it resets only those, since other games share the rest.
fn reset<C: HostCommand>(controller: Controller, cx: &Context) -> Command<C> {
    match (controller, cx.default_scheme.filter(|defaults| !defaults.actions.is_empty())) {
        (Controller::Keyboard, Some(_)) => change_named_keys(|_, defaults| defaults.clone(), cx),
        (Controller::Pad, Some(_)) => change_named_buttons(|_, defaults| defaults.clone(), cx),
        (Controller::Keyboard, None) => change_keys(|keys| *keys = Bindings::default()),
        (Controller::Pad, None) => change_buttons(|buttons| *buttons = Bindings::default(), cx),
    }
}

fn rebind_named_key<C: HostCommand>(row: usize, change: Rebinding<KeyOrMouse>, cx: &Context) -> Command<C> {
    change_named_keys(|keys, defaults| keys.rebound(row, change, defaults), cx)
}

fn rebind_button<C: HostCommand>(
    target: BindingTarget,
    change: Rebinding<PadButton>,
    cx: &Context,
) -> Command<C> {
    match target {
        BindingTarget::Engine(action) => change_buttons(|buttons| buttons.rebind(action, change), cx),
        BindingTarget::Named(row) => {
            change_named_buttons(|buttons, defaults| buttons.rebound(row, change, defaults), cx)
        }
    }
}

fn change_keys<C: HostCommand>(change: impl Fn(&mut Bindings<Key>) + 'static) -> Command<C> {
    Command::change_settings(move |settings| change(&mut settings.keys))
}

/// A pad that is plugged in gets a table of its own, which starts as a copy of the one that it has used.
fn change_buttons<C: HostCommand>(change: impl FnOnce(&mut Bindings<PadButton>), cx: &Context) -> Command<C> {
    let mut buttons = cx.device.buttons(cx.settings).clone();
    change(&mut buttons);
    let table = cx.device.pad.as_ref().map(|pad| pad.table_names()[0].to_owned());
    Command::change_settings(move |settings| match &table {
        Some(table) => {
            settings.pads.insert(table.clone(), buttons.clone());
        }
        None => settings.buttons = buttons.clone(),
    })
}

/// `change` is given the present table and the game's default one.
fn change_named_keys<C: HostCommand>(
    change: impl FnOnce(&SchemeTable<KeyOrMouse>, &SchemeTable<KeyOrMouse>) -> SchemeTable<KeyOrMouse>,
    cx: &Context,
) -> Command<C> {
    let defaults = cx.default_scheme.cloned().unwrap_or_default();
    let Scheme { game, keys, .. } = cx.scheme().unwrap_or_default();
    let rows = change(&keys, &defaults.keys).changes_since(&keys);
    Command::change_settings(move |all| all.action_keys.entry(game.clone()).or_default().extend(rows.clone()))
}

/// As [`change_named_keys`].
fn change_named_buttons<C: HostCommand>(
    change: impl FnOnce(&SchemeTable<PadButton>, &SchemeTable<PadButton>) -> SchemeTable<PadButton>,
    cx: &Context,
) -> Command<C> {
    let defaults = cx.default_scheme.cloned().unwrap_or_default();
    let Scheme { game, buttons, .. } = cx.scheme().unwrap_or_default();
    let rows = change(&buttons, &defaults.buttons).changes_since(&buttons);
    Command::change_settings(move |all| {
        all.action_buttons.entry(game.clone()).or_default().extend(rows.clone())
    })
}

fn title_of(target: BindingTarget, controller: Controller, scheme: &Scheme) -> Message {
    let row = match (target, controller) {
        (BindingTarget::Engine(action), _) => return action.info().title.into(),
        (BindingTarget::Named(row), Controller::Keyboard) => &scheme.keys.rows[row],
        (BindingTarget::Named(row), Controller::Pad) => &scheme.buttons.rows[row],
    };
    let action = &scheme.actions[row.action];
    let title = match action.side {
        Some(side) => Message::verbatim(format_args!("{} {}", action.title, side.arrow())),
        None => Message::verbatim(action.title),
    };
    let has_several_players = scheme.keys.rows.len() > scheme.actions.len();
    match row.player.filter(|_| has_several_players) {
        Some(player) => Message::from("Player {}: {}").with((player + 1).to_string()).with(title),
        None => title,
    }
}

fn bound_to(target: BindingTarget, controller: Controller, scheme: &Scheme, cx: &Context) -> Message {
    let button_labels =
        |buttons: &[PadButton]| buttons.iter().map(|&button| cx.device.label_of(button)).collect();
    let labels: Vec<String> = match (controller, target) {
        (Controller::Keyboard, BindingTarget::Engine(action)) => {
            cx.settings.keys.of(action).iter().map(Key::to_string).collect()
        }
        (Controller::Keyboard, BindingTarget::Named(row)) => {
            scheme.keys.controls[row].iter().map(KeyOrMouse::to_string).collect()
        }
        (Controller::Pad, BindingTarget::Engine(action)) => {
            button_labels(cx.device.buttons(cx.settings).of(action))
        }
        (Controller::Pad, BindingTarget::Named(row)) => button_labels(&scheme.buttons.controls[row]),
    };
    // The space keeps them clear of the label.
    if labels.is_empty() { "None".into() } else { format!(" {}", labels.join(" ")).into() }
}
