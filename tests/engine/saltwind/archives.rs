//! `extract`, `pack`, and zips as other tools make them.

use std::fs;
use std::io::{Cursor, Write};

use palcade::Rgb;
use zip::write::SimpleFileOptions;

use super::{SMALL_PICTURE, count, warnings};
use crate::support::program::Sandbox;

fn zip_of(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, body) in files {
        zip.start_file(
            *name,
            SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored),
        )
        .unwrap();
        zip.write_all(body.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn an_extracted_game_and_its_zip_play_as_the_built_in_one() {
    let sandbox = Sandbox::new();
    sandbox.run("extract saltwind mine", "");
    sandbox.write("mine/.git/HEAD", "private");
    sandbox.run("pack mine mine/mine.zip", "");
    sandbox.run("pack mine mine/mine.zip", "");
    let [built_in, folder, zip] = ["saltwind", "mine", "mine/mine.zip"]
        .map(|game| sandbox.play(&format!("{game} --level 2"), "200 right\n"));
    assert!(built_in == folder && built_in == zip);

    sandbox.run("extract mine/mine.zip again", "");
    assert!(!sandbox.path("again/.git").exists() && !sandbox.path("again/mine.zip").exists());
    assert_eq!(
        fs::read(sandbox.path("again/game.toml")).unwrap(),
        fs::read(sandbox.path("mine/game.toml")).unwrap()
    );
}

#[test]
fn extract_replaces_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/game.toml", "my work");
    assert!(sandbox.refusal("extract saltwind mine").contains("not empty"));
    assert_eq!(fs::read(sandbox.path("mine/game.toml")).unwrap(), b"my work");
}

#[test]
fn zipped_mods_may_be_wrapped_in_folders_and_the_last_wins() {
    let sandbox = Sandbox::new();
    let twin = ("__MACOSX/Grün v2/images/._coin.16x16.png", "not a picture");
    sandbox.write("green.zip", zip_of(&[("Grün v2/Palettes/HARBOUR.hex", "00ff00\n"), twin]));
    sandbox.write("red.zip", zip_of(&[("a\\music\\palettes\\harbour.hex", "ff0000\n")]));
    for (first, last, color) in [("red", "green", Rgb(0, 255, 0)), ("green", "red", Rgb(255, 0, 0))] {
        let game = format!("saltwind --level 1 {SMALL_PICTURE} --mod {first}.zip --mod {last}.zip");
        assert!(
            count(&sandbox.picture(&game, "1\n"), color) > 100_000 && warnings(&sandbox, &game).is_empty()
        );
    }
    sandbox.write("astray.zip", zip_of(&[("harbour.hex", "ff0000\n")]));
    assert!(warnings(&sandbox, "saltwind --mod astray.zip").contains("astray.zip: this mod changes nothing"));
}

#[test]
fn a_zip_with_a_path_that_leads_out_is_not_extracted_at_all() {
    let sandbox = Sandbox::new();
    let absolute = sandbox.path("deep/escaped.txt");
    for path in ["../escaped.txt", "a/../../escaped.txt", "..\\escaped.txt", absolute.to_str().unwrap()] {
        sandbox.write("bad.zip", zip_of(&[("a.txt", "fine"), (path, "out")]));
        let message = sandbox.refusal("extract bad.zip deep/out");
        assert!(message.contains("bad.zip") && message.contains("leads out"), "{message}");
        assert!(!sandbox.path("deep").exists());
    }
}

#[test]
fn a_zip_s_checksum_is_checked() {
    let sandbox = Sandbox::new();
    let mut zip = zip_of(&[("palettes/harbour.hex", "00ff00\n")]);
    let body = zip.windows(6).position(|window| window == b"00ff00").unwrap();
    zip[body] = b'1';
    sandbox.write("worn.zip", zip);
    for command in ["extract worn.zip out", "play saltwind --mod worn.zip --headless --ticks 1"] {
        let message = sandbox.refusal(command);
        assert!(
            message.contains("worn.zip (palettes/harbour.hex)") && message.contains("checksum"),
            "{message}"
        );
    }
}
