//! The program with no game named: its demonstration, its doctor and its completions.

use std::collections::HashSet;
use std::fs;

use crate::support::claw;
use crate::support::program::{Sandbox, read_png};

fn printed(sandbox: &Sandbox, arguments: &str) -> String {
    let output = sandbox.attempt(arguments, "");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_plays_a_demo_and_says_where_the_picture_is() {
    let sandbox = Sandbox::new();
    let said = printed(&sandbox, "");
    let path = sandbox.path("home/screenshots/demo.png");
    assert!(said.starts_with("No display") && said.contains(path.to_str().unwrap()), "{said}");
    assert!(HashSet::<_>::from_iter(read_png(&path).unwrap().pixels).len() > 40);
}

#[test]
fn the_doctor_finds_a_game_nearby_and_names_what_is_wrong() {
    let sandbox = Sandbox::new();
    sandbox.write("home/settings.toml", "[games]\nfolders = ['gone']\n[sound]\nmusik = 1");
    let said = printed(&sandbox, "doctor");
    for finding in ["Saltwind: built in", "Captain Claw: ", "did you mean `music`?", "not a game   gone: "] {
        assert!(said.contains(finding), "{said}");
    }
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(printed(&Sandbox::new(), &format!("completions {shell}")).contains("audio-out"), "{shell}");
    }
}

#[test]
fn the_data_for_a_custom_level_is_remembered() {
    let sandbox = Sandbox::new();
    fs::create_dir_all(sandbox.path("far/off/and")).unwrap();
    fs::rename(sandbox.path("claw"), sandbox.path("far/off/and/away")).unwrap();
    sandbox.write("Mine.wwd", claw::level(2));
    let states = sandbox.play("Mine.wwd --data far/off/and/away", "1");
    assert_eq!(sandbox.play("Mine.wwd", "1"), states);
}
