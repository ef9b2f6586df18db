//! The pages that rebind keys and buttons.

use super::Context;
use crate::frontend::command::{Capture, Command, Controller, HostCommand, Screen};
use crate::frontend::menu::HintControls;
use crate::frontend::page::{Page, Row, WIDE};
use crate::input::{Action, Actions, Bindings, Control, Key, PadButton, Press};
use crate::runtime::{ActiveDevice, Settings};
use crate::text::Message;

/// These save a clip, unless the player has bound them. They are no action, so no replay has them.
const CLIP_KEY: Key = Key::F7;
const CLIP_BUTTON: PadButton = PadButton::RightStick;

pub fn saves_clip(press: Press, settings: &Settings, device: &ActiveDevice) -> bool {
    match press {
        Press::Key(key) => key == CLIP_KEY && !settings.keys.is_bound(key),
        Press::Button(button) => button == CLIP_BUTTON && !device.buttons(settings).is_bound(button),
        _ => false,
    }
}

/// It names the shortcut on the device in use. There is none while clips are off.
pub fn clip_row<C: HostCommand>(cx: &Context) -> Option<Row<C>> {
    let (press, label) = if cx.device.is_pad {
        (Press::Button(CLIP_BUTTON), cx.device.label_of(CLIP_BUTTON))
    } else {
        (Press::Key(CLIP_KEY), CLIP_KEY.to_string())
    };
    let row = Row::new("Save a GIF")
        .help("The last ten seconds of play. It goes beside your screenshots.")
        .runs(Command::SaveClip);
    let row = if saves_clip(press, cx.settings, cx.device) { row.value(label) } else { row };
    cx.settings.general.clips.then_some(row)
}

pub fn bindings_page<C: HostCommand>(controller: Controller, cx: &Context) -> Page<C> {
    let mut rows = Vec::new();
    for action in Actions::all() {
        let mut row = Row::new(action.info().title)
            .value(bound_to(action, controller, cx))
            .opens(Screen::Binding(controller, action));
        row.starts_group = matches!(action, Action::Jump | Action::Confirm | Action::QuickSave);
        rows.push(row);
    }
    let (title, reset) = match controller {
        Controller::Keyboard => ("Keyboard", change_keys(|keys| *keys = Bindings::default())),
        Controller::Pad => ("Pad", change_buttons(|buttons| *buttons = Bindings::default(), cx)),
    };
    rows.push(Row::new("Back to the defaults").starts_group().runs(reset));
    Page::new(title, WIDE, rows)
}

pub fn binding_page<C: HostCommand>(controller: Controller, action: Action, cx: &Context) -> Page<C> {
    let capture = |replaces| Command::Replace(Screen::Capture(Capture { controller, action, replaces }));
    let clear = match controller {
        Controller::Keyboard => change_keys(move |keys| keys.clear(action)),
        Controller::Pad => change_buttons(move |buttons| buttons.clear(action), cx),
    };
    let rows = [
        Row::new("Change").value(bound_to(action, controller, cx)).runs(capture(true)),
        Row::new("Add another").runs(capture(false)),
        Row::new("Clear").runs(clear).runs(Command::Back),
    ];
    Page::new(action.info().title, WIDE, rows)
}

pub fn capture_page<C: HostCommand>(capture: Capture) -> Page<C> {
    let request = match capture.controller {
        Controller::Keyboard => "Press a key.",
        Controller::Pad => "Press a button.",
    };
    let note = Message::Lines(vec![request.into(), "Wait a moment to leave it as it is.".into()]);
    Page::new(capture.action.info().title, WIDE, []).note(note)
}

/// What a press does on the page that waits for one. A press on the other device cancels.
pub fn captured<C: HostCommand>(capture: Capture, press: Press, cx: &Context) -> Vec<Command<C>> {
    let may_be_escape = matches!(capture.action, Action::Menu | Action::Cancel);
    match (capture.controller, press) {
        (_, Press::Stick(_) | Press::Wheel(_)) => Vec::new(),
        (Controller::Keyboard, Press::Key(key)) if key != Key::Esc || may_be_escape => {
            vec![change_keys(move |keys| bind(keys, capture, key)), Command::Back]
        }
        (Controller::Pad, Press::Button(button)) => {
            vec![change_buttons(move |buttons| bind(buttons, capture, button), cx), Command::Back]
        }
        _ => vec![Command::Back],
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

fn bind<C: Control>(bindings: &mut Bindings<C>, capture: Capture, control: C) {
    if capture.replaces {
        bindings.replace(capture.action, control);
    } else {
        bindings.add(capture.action, control);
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

fn bound_to(action: Action, controller: Controller, cx: &Context) -> Message {
    let labels: Vec<String> = match controller {
        Controller::Keyboard => cx.settings.keys.of(action).iter().map(Key::to_string).collect(),
        Controller::Pad => cx
            .device
            .buttons(cx.settings)
            .of(action)
            .iter()
            .map(|&button| cx.device.label_of(button))
            .collect(),
    };
    // The space keeps them clear of the label.
    if labels.is_empty() { "None".into() } else { format!(" {}", labels.join(" ")).into() }
}
