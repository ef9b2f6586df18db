//! The program with no game named: its demonstration, its doctor and its completions.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::claw;
use crate::support::program::{PROGRAM, Sandbox};

fn printed(sandbox: &Sandbox, arguments: &str) -> String {
    let output = sandbox.attempt(arguments, "");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_plays_a_demo_and_says_where_the_picture_is() {
    use std::collections::HashSet;

    use crate::support::program::read_png;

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
fn a_portable_file_beside_the_program_keeps_the_user_s_files_there() {
    // A copy that is still open in another test's child could not be started, and a link needs one disk.
    let stick = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let program = stick.path().join(Path::new(PROGRAM).file_name().unwrap());
    fs::hard_link(PROGRAM, &program).unwrap();
    let sandbox = Sandbox::new();
    let saves_with = |home: &str| {
        let mut doctor = sandbox.command(program.to_str().unwrap(), "doctor");
        let said = String::from_utf8(doctor.env("PALCADE_HOME", home).output().unwrap().stdout).unwrap();
        PathBuf::from(said.lines().find_map(|line| line.strip_prefix("saves ")).unwrap().trim())
    };
    assert!(!saves_with("").starts_with(stick.path()));
    for marker in ["portable", "portable.txt"] {
        fs::write(stick.path().join(marker), "").unwrap();
        let folder = saves_with("").parent().unwrap().canonicalize().unwrap();
        assert_eq!(folder, stick.path().canonicalize().unwrap());
        assert_eq!(saves_with("chosen"), Path::new("chosen").join("saves"));
        fs::remove_file(stick.path().join(marker)).unwrap();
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
