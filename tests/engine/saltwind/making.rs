//! A level maker's way from nothing to their own level.

use std::fs;

use palcade::Rgb;

use super::{SMALL_PICTURE, count, hero, in_repository, warnings, with_level};
use crate::support::program::Sandbox;

#[test]
fn the_tutorial_works_as_written() {
    let sandbox = Sandbox::new();
    let page = fs::read_to_string(in_repository("docs/levels.md")).unwrap();
    let tutorial = page.split("\n## ").nth(1).unwrap();
    let mut ends = Vec::new();
    for block in tutorial.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("text", level) => sandbox.write("mine/levels/cove.txt", level),
            ("toml", lines) => {
                let key = |line: &str| line.split(' ').next().map(String::from);
                let old = fs::read_to_string(sandbox.path("mine/game.toml")).unwrap();
                let new =
                    old.lines().map(|old| lines.lines().find(|new| key(new) == key(old)).unwrap_or(old));
                sandbox.write("mine/game.toml", Vec::from_iter(new).join("\n"));
            }
            (_, commands) => {
                for command in commands.lines().map(|line| line.strip_prefix("palcade ").unwrap()) {
                    match command.strip_prefix("play ") {
                        Some(game) => ends.extend(sandbox.play(game, "1\n1 jump\n60 right\n").pop()),
                        None => _ = sandbox.run(command, ""),
                    }
                }
            }
        }
    }
    assert_eq!(Vec::from_iter(ends.iter().map(|end| &end["game"])), ["saltwind", "saltwind", "cove"]);
    assert_eq!(
        sandbox.run("play cove.zip --headless --replay cove.replay --state -", "")[0]["finished"],
        true
    );
}

#[test]
fn a_mistake_names_the_file_the_line_and_a_near_word() {
    let sandbox = with_level("object Q crub", &["@", "#"]);
    let message = sandbox.refusal("play level.txt --headless --ticks 1");
    assert!(message.ends_with("level.txt: line 2: unknown object `crub`; did you mean `crab`?"), "{message}");
}

#[test]
fn the_tiled_example_has_its_tiles_objects_and_parallax() {
    let sandbox = Sandbox::new();
    sandbox.run("extract saltwind mine", "");
    let level = "mine/levels/tiled.tmx";
    assert_eq!(warnings(&sandbox, level), "");
    let states = sandbox.play(level, "5\n110 right\n30\n");
    assert_eq!([hero(&states[0], "x"), hero(&states[0], "y"), hero(&states[2], "score")], [112, 257, 10]);
    assert_eq!(states[2]["hero"]["state"], "swim");

    let source = palcade::internal::import::open_platformer(&palcade::internal::import::Location {
        game: sandbox.path(level),
        ..Default::default()
    });
    let setup = palcade::internal::platformer::Setup { level: 1, ..Default::default() };
    let game = palcade::internal::platformer::Campaign::new(source.unwrap(), setup, &mut Default::default())
        .unwrap();
    let speeds = game
        .level()
        .planes
        .iter()
        .filter(|plane| !plane.style.hidden)
        .map(|plane| plane.style.movement_percent.x);
    assert_eq!(Vec::from_iter(speeds), [4, 14, 36, 100, 100]);
}

#[test]
fn a_tiled_map_s_faults_are_named() {
    let sandbox = Sandbox::new();
    sandbox.run("extract saltwind mine", "");
    let map = fs::read_to_string(sandbox.path("mine/levels/tiled.tmx")).unwrap();
    for (from, to, cause) in [
        ("\"crab\"", "\"crub\"", "layer `Objects`: object 8: unknown object `crub`; did you mean `crab`?"),
        ("harbour.tsx", "lost.tsx", "lost.tsx"),
        ("harbour_sky", "lost", "lost.1280x408.png is missing"),
        ("\"start\"", "\"coin\"", "no object of class `start`"),
        ("orthogonal", "hexagonal", "the map is hexagonal"),
        ("width=\"40\" height=\"13\" tilew", "width=\"900000\" height=\"900000\" tilew", "number of tiles"),
        ("tilewidth=\"32\"", "tilewidth=\"0\"", "tile"),
    ] {
        sandbox.write("mine/levels/bad.tmx", map.replace(from, to));
        let message = sandbox.refusal("play mine/levels/bad.tmx --headless --ticks 1");
        assert!(message.contains("bad.tmx: ") && message.contains(cause), "{message}");
    }
}

#[test]
fn a_text_level_plays_on_claw_s_rules_and_art() {
    let sandbox = Sandbox::new();
    let legend = "base 2\ntileset action 64\ntile # solid frames=1\n\
        object o TreasurePowerup image=GAME_TREASURE_COINS\nobject X SpecialPowerup image=GAME_MAPPIECE";
    sandbox.write("höhle.txt", format!("{legend}\ngrid\n........\n........\n.@.o.X..\n########\nend\n"));
    let game = "höhle.txt --data claw";
    let end = sandbox.play(game, "120 right\n").remove(0);
    assert!(
        end["game"] == "claw" && end["level"] == 2 && end["finished"] == true && hero(&end, "score") == 100,
        "{end}"
    );
    assert!(
        count(&sandbox.picture(&format!("{game} {SMALL_PICTURE} --classic"), "1\n"), Rgb(40, 20, 10)) > 0
    );
}
