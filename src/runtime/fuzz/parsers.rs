//! Each parser by itself.

use std::path::{Path, PathBuf};

use super::{Sample, fuzz, in_repository, is_wanted, setting};
use crate::formats::glossary::Glossary;
use crate::formats::{ani, ani_text, grp, midi, palette, pid, recording, rez, tiled, wwd, xmi};
use crate::game::replay::Replay;
use crate::game::save;
use crate::runtime::{Home, SettingsFile};
use crate::vfs::path::has_extension;

const QUICK_COUNT: u64 = 300;
const MAX_SAMPLES: usize = 200;
const MAX_SAMPLE_BYTES: u64 = 100_000;

/// Its name, the folder and extensions of its samples, and itself. It has a scratch folder to use.
type Parser = (&'static str, &'static str, &'static [&'static str], fn(&[u8], &Path));

const PARSERS: [Parser; 15] = [
    ("palette", "", &["gpl", "pal", "col", "act", "hex", "pcx", "bmp", "gif", "png"], |bytes, _| {
        _ = (palette::parse(bytes, ""), palette::cycles(bytes))
    }),
    ("replay", "", &["replay"], |bytes, _| {
        if let Ok(replay) = Replay::parse(bytes) {
            assert_eq!(Replay::parse(replay.to_string().as_bytes()).unwrap().holds, replay.holds);
        }
    }),
    ("save", "", &["save"], |bytes, _| _ = save::decode(bytes, "saltwind")),
    ("settings", "ui", &["toml"], |bytes, folder| {
        std::fs::write(folder.join("settings.toml"), bytes).unwrap();
        SettingsFile::new(&Home::at(folder)).load();
    }),
    ("animation-text", "animations", &["txt"], |bytes, _| {
        _ = ani_text::parse(bytes, &mut { ani_text::MAX_RECORDS_IN_ALL })
    }),
    ("glossary", "saltwind", &["txt"], |bytes, _| _ = Glossary::parse(bytes)),
    ("isometric-tmx", "rpg", &["tmx", "tmj"], |bytes, _| {
        _ = tiled::isometric::parse(bytes, &tiled::tests::Files::default(), &mut Default::default())
    }),
    ("midi", "", &["mid"], |bytes, _| _ = midi::parse(bytes)),
    ("wav", "", &["wav"], |bytes, _| _ = recording::parse(bytes)),
    ("xmi", "", &["xmi"], |bytes, _| _ = xmi::parse(bytes).map(|xmi| xmi.to_score())),
    ("pid", "", &["pid"], |bytes, _| _ = pid::parse(bytes)),
    ("ani", "", &["ani"], |bytes, _| _ = ani::parse(bytes)),
    ("wwd", "", &["wwd"], |bytes, _| _ = wwd::parse(bytes)),
    ("grp", "", &["grp", "idx"], |bytes, _| _ = (grp::sprite(bytes), grp::entries(bytes, bytes))),
    ("rez", "", &["rez"], |bytes, _| _ = rez::index(&mut std::io::Cursor::new(bytes))),
];

/// The repository has no file of the classics' formats, so those are tried only with more samples.
#[test]
fn no_parser_panics_on_a_damaged_file() {
    let mut folders = Vec::from(["assets", "tests"].map(in_repository));
    folders.extend(setting("FILES").iter().flat_map(std::env::split_paths));
    let files = folders.iter().flat_map(|folder| walkdir::WalkDir::new(folder).sort_by_file_name()).flatten();
    let is_small =
        |path: &PathBuf| path.metadata().is_ok_and(|file| file.is_file() && file.len() <= MAX_SAMPLE_BYTES);
    let files: Vec<_> = files.map(walkdir::DirEntry::into_path).filter(is_small).collect();
    assert!(!files.is_empty());

    let scratch = tempfile::tempdir().unwrap();
    for (name, folder, extensions, parse) in PARSERS.into_iter().filter(|parser| is_wanted(parser.0)) {
        let is_sample = |path: &&PathBuf| {
            has_extension(path, extensions)
                && path.parent().is_some_and(|parent| folder.is_empty() || parent.ends_with(folder))
        };
        let paths: Vec<_> = files.iter().filter(is_sample).collect();
        let sample = |path: &&PathBuf| Sample {
            path: path.file_name().unwrap().into(),
            bytes: std::fs::read(path).unwrap(),
        };
        let samples: Vec<_> = paths.iter().step_by(paths.len() / MAX_SAMPLES + 1).map(sample).collect();
        if !samples.is_empty() {
            fuzz(name, &samples, QUICK_COUNT, |bad, _| parse(&bad.bytes, scratch.path()));
        }
    }
}
