//! The pages that rebind keys and buttons: the engine's actions, and those that a library game has named.

use super::Context;
use super::rebinding::{rebind_button, rebind_key, rebind_named_key, reset};
use crate::frontend::command::{BindingTarget, Capture, Command, Controller, HostCommand, Screen};
use crate::frontend::menu::HintControls;
use crate::frontend::page::{Page, Row, WIDE};
use crate::input::{Action, Key, KeyOrMouse, MouseButton, PadButton, Press, Rebinding, Scheme};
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
    for action in cx.engine_actions() {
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
        (Controller::Keyboard, BindingTarget::Engine(action)) => rebind_key(action, Rebinding::Clear),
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
            rebind_key(action, rebinding(capture, key))
        }
        (Controller::Pad, target, Press::Button(button)) => {
            rebind_button(target, rebinding(capture, button), cx)
        }
        _ => return vec![Command::Back],
    };
    [change, Command::Back].into_iter().chain(notice_of_unlisted_loss(capture.target, press, cx)).collect()
}

/// A library game does not list Jump and the like, so the player is told when one gives up its control.
fn notice_of_unlisted_loss<C: HostCommand>(
    target: BindingTarget,
    press: Press,
    cx: &Context,
) -> Option<Command<C>> {
    let BindingTarget::Engine(action) = target else { return None };
    let mut unlisted = (cx.device.actions_in_menus(press, cx.settings) - cx.engine_actions()).iter();
    let loser = unlisted.find(|&other| !action.can_share_a_control(other))?;
    Some(Command::Notify(Message::from("In other games, it is no longer {}").with(loser.info().title)))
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
    let controls = Message::from(format!(" {}", labels.join(" ")));
    match stick_of(target, scheme).filter(|_| controller == Controller::Pad) {
        Some(stick) if labels.is_empty() => stick.into(),
        Some(stick) => Message::from("{} · {}").with(controls).with(stick),
        None if labels.is_empty() => "None".into(),
        None => controls,
    }
}

/// The stick that a row of the pad's table follows, whatever buttons it has.
fn stick_of(target: BindingTarget, scheme: &Scheme) -> Option<&'static str> {
    let BindingTarget::Named(row) = target else { return None };
    match scheme.actions[scheme.buttons.rows.get(row)?.action].sticks {
        [true, true] => Some("Either stick"),
        [true, false] => Some("Left stick"),
        [false, true] => Some("Right stick"),
        [false, false] => None,
    }
}
