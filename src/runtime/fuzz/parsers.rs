//! Each parser by itself.

use std::fs;
use std::io::Cursor;
use std::path::PathBuf;

use super::art;
use super::harness::{fuzz, in_repository, is_wanted, setting};
use super::parser::Parser;
use crate::formats::glossary::Glossary;
use crate::formats::{Patch, ani, ani_text, grp, palette, pid, recording, rez, song, tiled, wwd, xmi};
use crate::game::replay::{DeviceReplay, Replay};
use crate::game::save;
use crate::runtime::{Home, SettingsFile};
use crate::vfs::storage::{self, Info, Kind, WalkOptions};

const QUICK_COUNT: u64 = 300;
const MAX_SAMPLE_BYTES: u64 = 100_000;

const PARSERS: [Parser; 16] = [
    Parser::new("palette", &["gpl", "pal", "col", "act", "hex", "pcx", "bmp", "gif", "png"], parse_palette),
    Parser::new("replay", &["replay"], parse_and_rewrite_replay),
    Parser::new("save", &["save"], |bytes| drop(save::decode(bytes, "saltwind"))),
    Parser::new("settings", &["toml"], load_settings).only_in("ui"),
    Parser::new("animation-text", &["txt"], parse_animations).only_in("animations"),
    Parser::new("glossary", &["txt"], |bytes| drop(Glossary::parse(bytes))).only_in("saltwind"),
    Parser::new("isometric-tmx", &["tmx", "tmj"], parse_isometric_map).only_in("rpg"),
    Parser::new("map-picture", &["tmx", "tmj"], paint_map),
    Parser::new("midi", &["mid"], |bytes| drop(song::parse(bytes))),
    Parser::new("wav", &["wav"], |bytes| drop(recording::parse(bytes))),
    Parser::new("xmi", &["xmi"], |bytes| drop(xmi::parse(bytes).map(|xmi| xmi.to_score()))),
    Parser::new("pid", &["pid"], |bytes| drop(pid::parse(bytes))),
    Parser::new("ani", &["ani"], |bytes| drop(ani::parse(bytes))),
    Parser::new("wwd", &["wwd"], |bytes| drop(wwd::parse(bytes))),
    Parser::new("grp", &["grp", "idx"], parse_as_sprite_and_archive),
    Parser::new("rez", &["rez"], |bytes| drop(rez::index(&mut Cursor::new(bytes)))),
];

fn parse_palette(bytes: &[u8]) {
    _ = palette::parse(bytes, "");
    palette::cycles(bytes);
}

fn parse_and_rewrite_replay(bytes: &[u8]) {
    let of_library_game = |bytes: &[u8]| DeviceReplay::parse(bytes, "app-test", vec!["jump".into()]);
    if let Ok(replay) = of_library_game(bytes) {
        assert_eq!(of_library_game(replay.to_string().as_bytes()).unwrap().holds, replay.holds);
    }
    if let Ok(replay) = Replay::parse(bytes) {
        assert_eq!(Replay::parse(replay.to_string().as_bytes()).unwrap().holds, replay.holds);
    }
}

fn load_settings(bytes: &[u8]) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("settings.toml"), bytes).unwrap();
    SettingsFile::new(&Home::at(folder.path())).load();
}

fn parse_animations(bytes: &[u8]) {
    let mut records_left = ani_text::MAX_RECORDS_IN_ALL;
    _ = ani_text::parse(bytes, &mut records_left);
}

fn parse_isometric_map(bytes: &[u8]) {
    _ = tiled::isometric::parse(bytes, &tiled::tests::Files::default(), &mut Default::default());
}

/// Every file that it names is the same picture.
fn paint_map(bytes: &[u8]) {
    if let Ok(canvas) = tiled::picture::parse(bytes, &|_| Some(tiled::tests::picture(96, 64))) {
        let last_steps = Vec::from_iter(canvas.timings.iter().map(|steps| steps.len() - 1));
        canvas.paint(Patch::of_whole(canvas.size, canvas.size.max_element().div_ceil(256)), &last_steps);
    }
}

fn parse_as_sprite_and_archive(bytes: &[u8]) {
    _ = grp::sprite(bytes);
    _ = grp::entries(bytes, bytes);
}

/// Those of the repository, and of the folders that `PALCADE_FUZZ_FILES` lists.
fn small_files() -> Vec<PathBuf> {
    let mut folders = vec![in_repository("assets"), in_repository("tests")];
    folders.extend(setting("FILES").iter().flat_map(std::env::split_paths));
    let entries = folders.iter().flat_map(|folder| storage::walk(folder, WalkOptions::default(), |_| true));
    let paths = entries.flatten().map(|entry| entry.path);
    paths.filter(|path| storage::info(path).is_ok_and(is_small_file)).collect()
}

fn is_small_file(info: Info) -> bool {
    info.kind == Kind::File && info.size_bytes <= MAX_SAMPLE_BYTES
}

/// The repository has no file of the classics' formats, so those are tried only with more samples.
#[test]
fn no_parser_panics_on_a_damaged_file() {
    let files = small_files();
    assert!(!files.is_empty());
    for parser in PARSERS.iter().chain(&art::PARSERS).filter(|parser| is_wanted(parser.name)) {
        let samples = parser.samples_among(&files);
        if !samples.is_empty() {
            fuzz(parser.name, &samples, QUICK_COUNT, |bad, _| (parser.parse)(&bad.bytes));
        }
    }
}
