//! Dependencies go one way. One package cannot enforce that, so this reads the source.

use std::fs;
use std::path::Path;

/// A module may name only those in rows above its own.
const LAYERS: [&[&str]; 12] = [
    &["base"],
    &["formats", "input"],
    &["vfs", "text"],
    &["draw"],
    &["ui"],
    &["game"],
    &["platformer", "rpg"],
    &["import", "render", "audio"],
    &["runtime"],
    &["frontend"],
    &["kit"],
    &["cli"],
];

/// Names that reach a device or a clock, and the only places that may use them.
const CONFINED: [(&str, &[&str]); 14] = [
    ("stdout", &["runtime/terminal.rs", "vfs/output.rs"]),
    ("stderr", &["runtime/terminal.rs", "runtime/quit.rs", "vfs/output.rs"]),
    ("eprintln", &[]),
    ("wgpu", &["render/gpu/"]),
    ("winit", &["runtime/window/"]),
    ("softbuffer", &["runtime/window/screen.rs"]),
    ("gilrs", &["runtime/window/pads/"]),
    ("gilrs_core", &["runtime/window/pads/"]),
    ("cpal", &["audio/speakers.rs"]),
    ("clap", &["cli/"]),
    ("anyhow", &["cli/"]),
    ("Instant", &["runtime/", "audio/speakers.rs", "cli/", "frontend/"]),
    ("SystemTime", &["runtime/", "frontend/", "vfs/"]),
    (
        "f32",
        &[
            "runtime/",
            "audio/",
            "base/palette.rs",
            "cli/bench/",
            "frontend/",
            "input/",
            "text/",
            "draw/",
            "formats/",
            "game/",
            "render/gpu/",
            "render/pick.rs",
            "platformer/view/",
            "kit/",
            "rpg/view/",
            "ui/",
        ],
    ),
];

fn layer_of(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&module))
}

fn faults(path: &str, source: &str) -> Vec<String> {
    let module = path.split(['/', '.']).next().unwrap();
    let Some(own) = layer_of(module) else { return vec![format!("{module} is in no layer")] };
    let code: String = source.lines().flat_map(|line| [line.split("//").next().unwrap(), "\n"]).collect();
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';

    let named =
        code.split("crate::").skip(1).map(|rest| rest.split(|letter| !is_word(letter)).next().unwrap());
    let upward = named.filter(|&other| other != module && layer_of(other).is_none_or(|layer| layer >= own));
    let strays = CONFINED.iter().filter(|(name, places)| {
        !places.iter().any(|place| path.starts_with(place))
            && code.split(|letter| !is_word(letter)).any(|word| word == *name)
    });
    upward.chain(strays.map(|(name, _)| *name)).map(|name| format!("{path} uses `{name}`")).collect()
}

#[test]
fn each_layer_uses_only_those_below_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files =
        walkdir::WalkDir::new(&root).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    let paths =
        files.map(|file| file.path().strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/"));
    let paths: Vec<_> = paths
        .filter(|path| {
            !["lib.rs", "main.rs", "internal.rs"].contains(&path.as_str()) && !path.contains("/tests/")
        })
        .collect();
    let faults: Vec<_> =
        paths.iter().flat_map(|path| faults(path, &fs::read_to_string(root.join(path)).unwrap())).collect();
    assert!(paths.len() > 100 && faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_breach_would_be_noticed() {
    let found = faults(
        "platformer/hero.rs",
        "use crate::render::X; use crate::{app}; use crate::base::Y; gilrs::z(); // wgpu",
    );
    assert_eq!(found, ["render", "", "gilrs"].map(|name| format!("platformer/hero.rs uses `{name}`")));
}
