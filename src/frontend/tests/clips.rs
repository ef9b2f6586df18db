//! The ways to save a GIF, and to turn that off.

use super::Harness;
use crate::draw::FrameStats;
use crate::input::{Action, Key, PadButton, Press};
use crate::runtime::window::Program;

fn after_some_play() -> Harness {
    let mut harness = Harness::in_play();
    harness.frontend.frame_shown(&FrameStats::default(), "");
    harness
}

/// Quits, and so waits for any that is being saved.
fn has_gif(harness: Harness) -> bool {
    drop(harness.frontend);
    harness.folder.path().join("screenshots/palcade-0001.gif").exists()
}

#[test]
fn a_key_a_button_and_a_row_each_save_a_gif() {
    let ways: [fn(&mut Harness); 3] = [
        |harness| harness.keys("F7"),
        |harness| {
            harness.devices.input.push_press(Press::Button(PadButton::RightStick));
            harness.frames(1);
        },
        |harness| {
            harness.keys("Esc");
            harness.choose("Save a GIF");
        },
    ];
    for save in ways {
        let mut harness = after_some_play();
        save(&mut harness);
        assert!(harness.frontend.take_notice().unwrap().to_string().starts_with("Saving a GIF"));
        assert!(has_gif(harness));
    }
}

#[test]
fn a_key_or_a_button_that_the_player_has_bound_keeps_its_meaning() {
    let mut harness = after_some_play();
    harness.frontend.change_settings(|settings| {
        settings.keys.rebind(Action::Menu, crate::input::Rebinding::Add(Key::F7));
        settings.buttons.rebind(Action::Jump, crate::input::Rebinding::Add(PadButton::RightStick));
    });
    harness.devices.input.push_press(Press::Button(PadButton::RightStick));
    harness.keys("F7");
    assert!(harness.rows().contains(&"Save a GIF".into()));
    assert!(!has_gif(harness));
}

#[test]
fn the_setting_turns_clips_off() {
    let mut harness = after_some_play();
    harness.keys("Esc");
    harness.choose("Settings/Record for GIFs");
    harness.keys("Esc F7");
    assert!(!harness.stored().general.clips && !harness.rows().concat().contains("GIF"));
    assert_eq!(
        harness.frontend.take_notice().unwrap().to_string(),
        "Recording for GIFs is off in the settings"
    );
    assert!(!has_gif(harness));
}
