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
    let (said, path) = (printed(&sandbox, ""), sandbox.path("home/screenshots/demo.png"));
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

/// Every later release must open these. Add one for each new version of a format, and change none.
#[test]
fn the_first_version_of_each_format_still_opens() {
    let sandbox = Sandbox::new();
    sandbox.write("example.txt", include_bytes!("../../../assets/saltwind/levels/example.txt"));
    sandbox.write("home/saves/saltwind/example.txt/a.save", include_bytes!("samples/1.save"));
    let [fresh, loaded] =
        ["", "--load a"].map(|load| sandbox.play(&format!("example.txt {load}"), "0").remove(0));
    assert!(loaded["hero"]["x"].as_i64() > fresh["hero"]["x"].as_i64(), "{loaded}");

    sandbox.write("home/saves/qingya/a.save", include_bytes!("samples/1.rpg.save"));
    let loaded = sandbox.play("qingya --load a", "0").remove(0);
    assert!(loaded["scene"] == "town" && loaded["party"][2] == "了尘", "{loaded}");

    sandbox.write("1.replay", include_bytes!("samples/1.replay"));
    sandbox.run("play claw --headless --replay 1.replay --record again.replay", "");
    assert_eq!(fs::read_to_string(sandbox.path("again.replay")).unwrap(), include_str!("samples/1.replay"));

    sandbox.write("home/settings.toml", include_bytes!("samples/1.toml"));
    let said = printed(&sandbox, "doctor");
    assert!(said.lines().any(|line| line.ends_with("settings.toml")) && said.contains("elsewhere"), "{said}");
}

/// These hold an object of every logic, and the scenes that the first sample of a story lacks.
#[test]
fn first_version_saves_of_every_kind_of_state_still_play() {
    let sandbox = Sandbox::new();
    let sample = |name: &str| {
        fs::read(format!("{}/tests/engine/player/samples/1.{name}.save", env!("CARGO_MANIFEST_DIR"))).unwrap()
    };
    let levels =
        [("claw", "claw", "base 1", 60), ("fight", "claw", "base 1", 5), ("saltwind", "saltwind", "", 15)];
    for (name, game, head, least_objects) in levels {
        sandbox.write(&format!("{name}.txt"), format!("{head}\ntile # solid\ngrid\n.@.\n###\nend"));
        sandbox.write(&format!("home/saves/{game}/{name}.txt/a.save"), sample(name));
        let states = sandbox.play(&format!("{name}.txt --data {game} --load a"), "0\n60");
        assert!(states[0]["objects"].as_array().unwrap().len() >= least_objects, "{}", states[0]);
    }
    for screen in ["battle", "menu", "ending"] {
        sandbox.write("home/saves/qingya/a.save", sample(screen));
        assert_eq!(sandbox.play("qingya --load a", "0\n60")[0]["screen"], screen);
    }
}
