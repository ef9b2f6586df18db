//! Feeds damaged copies of good files to everything that reads a player's files.
//!
//! It is seeded, and makes a few hundred for each reader. `PALCADE_FUZZ_SECONDS` gives each that long
//! instead, `PALCADE_FUZZ_ONLY` picks one, and `PALCADE_FUZZ_FILES` lists folders with more samples.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::home::has_extension;
use super::{ConfigFile, Home};
use crate::base::Rng;
use crate::draw::Atlas;
use crate::formats::{ani, ani_text, grp, midi, palette, pid, rez, wav, wwd, xmi};
use crate::game::Start;
use crate::games::{self, Location};
use crate::replay::Replay;
use crate::save;

const MAX_SAMPLES: usize = 200;
const MAX_SAMPLE_BYTES: u64 = 100_000;
const WORDS: [&str; 12] =
    ["0", "-1", "255", "65536", "4294967295", "99999999999999999999", "\"", "#", "\n", "=", "金", "\0"];

/// Its name, the folder and extensions of its samples, how many it gets in a quick run, and itself.
/// It has a scratch folder to use.
type Reader = (&'static str, &'static str, &'static [&'static str], u32, fn(&[u8], &Path));

const READERS: [Reader; 15] = [
    ("palette", "", &["gpl", "pal", "col", "act", "hex", "pcx", "bmp", "gif", "png"], 300, |bytes, _| {
        _ = palette::parse(bytes, "")
    }),
    ("replay", "", &["replay"], 300, |bytes, _| {
        if let Ok(replay) = Replay::parse(bytes) {
            assert_eq!(Replay::parse(replay.to_string().as_bytes()).unwrap().holds, replay.holds);
        }
    }),
    ("save", "", &["save"], 300, |bytes, _| _ = save::decode(bytes, "saltwind")),
    ("settings", "ui", &["toml"], 300, |bytes, folder| {
        std::fs::write(folder.join("settings.toml"), bytes).unwrap();
        ConfigFile::new(&Home(folder.into())).load();
    }),
    ("animation-text", "animations", &["txt"], 300, |bytes, _| _ = ani_text::parse(bytes)),
    ("level-text", "levels", &["txt"], 5, |bytes, folder| start_level(bytes, &folder.join("level.txt"))),
    ("tmx", "levels", &["tmx"], 5, |bytes, folder| start_level(bytes, &folder.join("level.tmx"))),
    ("midi", "", &["mid"], 300, |bytes, _| _ = midi::parse(bytes)),
    ("wav", "", &["wav"], 300, |bytes, _| _ = wav::parse(bytes).map(|wav| wav.decode())),
    ("xmi", "", &["xmi"], 300, |bytes, _| _ = xmi::parse(bytes).map(|xmi| xmi.to_score())),
    ("pid", "", &["pid"], 300, |bytes, _| _ = pid::parse(bytes)),
    ("ani", "", &["ani"], 300, |bytes, _| _ = ani::parse(bytes)),
    ("wwd", "", &["wwd"], 300, |bytes, _| _ = wwd::parse(bytes)),
    ("grp", "", &["grp", "idx"], 300, |bytes, _| _ = (grp::sprite(bytes), grp::entries(bytes, bytes))),
    ("rez", "", &["rez"], 300, |bytes, _| _ = rez::index(&mut std::io::Cursor::new(bytes))),
];

fn start_level(bytes: &[u8], path: &Path) {
    std::fs::write(path, bytes).unwrap();
    std::fs::write(
        path.with_file_name("harbour.tsx"),
        include_bytes!("../../../assets/saltwind/levels/harbour.tsx"),
    )
    .unwrap();
    _ = games::start(
        &Location { game: path.into(), ..Location::default() },
        &Start::default(),
        &mut Atlas::default(),
    );
}

fn damaged(sample: &[u8], dice: &mut Rng) -> Vec<u8> {
    let mut bytes = sample.to_vec();
    for _ in 0..dice.within(1..=4) {
        // Headers hold most of what can go wrong.
        let reach = if dice.percent(40) { bytes.len().min(200) } else { bytes.len() };
        let at = dice.bits() as usize % (reach + 1);
        let span = at..bytes.len().min(at + dice.within(0..=4) as usize);
        let word = [dice.bits(), dice.bits() % 300, u32::MAX, 0x7FFF_FFFF, 0][dice.bits() as usize % 5];
        match dice.within(0..=9) {
            0 => bytes.truncate(at),
            1 => _ = bytes.splice(at..at, bytes[at / 2..at].to_vec()),
            2..=4 => _ = bytes.splice(span, dice.pick(&WORDS).unwrap().bytes()),
            _ => bytes[span.clone()].copy_from_slice(&word.to_le_bytes()[..span.len()]),
        }
    }
    bytes
}

#[test]
fn no_reader_panics_on_damaged_files() {
    let setting = |name: &str| std::env::var(format!("PALCADE_FUZZ_{name}")).ok();
    let mut folders =
        Vec::from(["assets", "tests"].map(|folder| Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)));
    folders.extend(setting("FILES").iter().flat_map(std::env::split_paths));
    let files = folders.iter().flat_map(|folder| walkdir::WalkDir::new(folder).sort_by_file_name()).flatten();
    let is_small =
        |path: &PathBuf| path.metadata().is_ok_and(|file| file.is_file() && file.len() <= MAX_SAMPLE_BYTES);
    let files: Vec<_> = files.map(walkdir::DirEntry::into_path).filter(is_small).collect();
    let time = setting("SECONDS").map(|seconds| Duration::from_secs(seconds.parse().unwrap()));
    let (scratch, mut faults, mut tried) = (tempfile::tempdir().unwrap(), Vec::new(), 0);

    for (name, folder, extensions, quick_count, read) in READERS {
        let is_sample = |path: &&PathBuf| {
            has_extension(path, extensions)
                && path.parent().is_some_and(|parent| folder.is_empty() || parent.ends_with(folder))
        };
        let paths: Vec<_> = files.iter().filter(is_sample).collect();
        let samples: Vec<_> =
            paths.iter().step_by(paths.len() / MAX_SAMPLES + 1).flat_map(std::fs::read).collect();
        if samples.is_empty() || setting("ONLY").is_some_and(|only| only != name) {
            continue;
        }
        let (mut dice, start, mut count) = (Rng::new(1), Instant::now(), 0);
        while time.map_or(count < quick_count, |time| start.elapsed() < time) {
            let bytes = damaged(dice.pick(&samples).unwrap(), &mut dice);
            count += 1;
            if catch_unwind(AssertUnwindSafe(|| read(&bytes, scratch.path()))).is_err() {
                let kept = std::env::temp_dir().join(format!("palcade-fuzz.{name}"));
                std::fs::write(&kept, bytes).unwrap();
                faults.push(kept);
                break;
            }
        }
        println!("{name}: {count} files from {} samples in {:.0?}", samples.len(), start.elapsed());
        tried += count;
    }
    assert!(tried > 0 && faults.is_empty(), "these made a reader panic: {faults:?}");
}
