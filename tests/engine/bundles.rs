//! Games that are given as bytes, with no file in storage.

use std::fs;
use std::path::Path;

use palcade::draw::Atlas;
use palcade::internal::game::Start;
use palcade::internal::import::{Location, start};
use palcade::internal::input::{Action, Input};
use palcade::internal::vfs::Bundle;
use serde_json::Value;

use crate::support::program::Sandbox;
use crate::support::{claw, encode};

/// Nothing is stored at this path.
const NAME: &str = "given at run time";

fn given(bundle: Bundle) -> Location {
    Location { bundle: Some(bundle), ..Location::at(NAME) }
}

fn bundle_of_folder(folder: &Path) -> Bundle {
    let entries = walkdir::WalkDir::new(folder).into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file());
    Bundle::from_files(files.map(|file| {
        let name = file.path().strip_prefix(folder).unwrap().to_string_lossy().into_owned();
        (name, fs::read(file.path()).unwrap())
    }))
}

/// The game's state after two seconds of holding right.
fn played(location: &Location, how: &Start) -> Value {
    let mut game = start(location, how, &mut Atlas::default()).unwrap();
    let mut input = Input::default();
    for _ in 0..120 {
        input = input.then(Action::Right.into());
        game.tick(input, &mut Vec::new());
    }
    game.state()
}

fn first_level() -> Start {
    Start { level: Some(1), ..Start::default() }
}

#[test]
fn a_native_game_plays_the_same_from_named_files_and_from_a_zip() {
    let sandbox = Sandbox::new();
    let new_story = Start { name: Some("小云".into()), ..Start::default() };
    for (game, how) in [("saltwind", first_level()), ("qingya", new_story)] {
        sandbox.run(&format!("extract {game} {game}-files"), "");
        sandbox.run(&format!("pack {game}-files {game}.zip"), "");
        let files = bundle_of_folder(&sandbox.path(&format!("{game}-files")));
        let zip = Bundle::from_archive(fs::read(sandbox.path(&format!("{game}.zip"))).unwrap());

        let built_in = played(&Location::at(game), &how);
        assert_eq!(played(&given(files), &how), built_in);
        assert_eq!(played(&given(zip), &how), built_in);
    }
}

#[test]
fn claw_plays_the_same_from_its_archive_alone_or_among_other_files() {
    let sandbox = Sandbox::new();
    let archive = encode::rez(&claw::files());
    sandbox.write("claw/CLAW.REZ", &archive);
    let stored = played(&Location::at(sandbox.path("claw")), &first_level());

    let install = Bundle::from_files([("Claw.rez", archive.clone()), ("readme.txt", Vec::new())]);
    assert_eq!(played(&given(install), &first_level()), stored);
    assert_eq!(played(&given(Bundle::from_archive(archive)), &first_level()), stored);
}

#[test]
fn a_mistake_in_given_files_names_the_file() {
    let location = given(Bundle::from_files([("game.toml", b"format = ".to_vec())]));
    let error = start(&location, &Start::default(), &mut Atlas::default()).err().unwrap().to_string();
    let file = Path::new(NAME).join("game.toml");
    assert!(error.starts_with(&format!("{}: line 1: ", file.display())), "{error}");
}
