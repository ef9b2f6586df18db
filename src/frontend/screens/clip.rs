//! The shortcut and the row that save the last ten seconds as a GIF.

use super::Context;
use crate::frontend::command::{Command, HostCommand};
use crate::frontend::page::Row;
use crate::input::{Key, KeyOrMouse, PadButton, Press};

/// These save a clip, unless they are bound. They are no action, so no replay has them.
const CLIP_KEY: Key = Key::F7;
const CLIP_BUTTON: PadButton = PadButton::RightStick;

pub fn saves_clip(press: Press, cx: &Context) -> bool {
    match press {
        Press::Key(key) if key == CLIP_KEY => {
            let is_for_an_action =
                cx.scheme().is_some_and(|scheme| scheme.keys.is_bound(KeyOrMouse::Key(CLIP_KEY)));
            !is_for_an_action && !cx.settings.keys.is_bound(CLIP_KEY)
        }
        // A library game may read any button, bound or not.
        Press::Button(CLIP_BUTTON) => {
            !cx.is_library_game() && !cx.device.buttons(cx.settings).is_bound(CLIP_BUTTON)
        }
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
    let row = if saves_clip(press, cx) { row.value(label) } else { row };
    cx.settings.general.clips.then_some(row)
}
