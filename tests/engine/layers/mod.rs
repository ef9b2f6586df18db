//! Dependencies go one way. One package cannot enforce that, so these tests read the source.

mod source;

use std::collections::{BTreeMap, BTreeSet};

use source::{ModulePath, Source};

/// A module may use only those in earlier rows.
const LAYERS: [&[&str]; 13] = [
    &["base"],
    &["formats"],
    &["vfs", "text"],
    &["draw"],
    &["ui", "input"],
    &["game"],
    &["platformer", "rpg"],
    &["import", "render"],
    &["audio"],
    &["runtime"],
    &["frontend"],
    &["kit", "viewer"],
    &["cli", "prelude"],
];

/// A world runs its hero and its logics, and they act on the world and spawn each other.
const ALLOWED_CIRCLE: [&str; 3] = ["platformer::hero", "platformer::logic", "platformer::world"];

/// Names that reach a device, a file or a clock, and the only places that may use them.
const CONFINED: &[(&str, &[&str])] = &[
    ("std::fs", &["vfs/storage/disk.rs"]),
    ("walkdir", &["vfs/storage/disk.rs"]),
    ("tempfile", &["vfs/storage/disk.rs"]),
    ("canonicalize", &["vfs/storage/disk.rs"]),
    ("read_dir", &["vfs/storage/disk.rs"]),
    ("is_dir", &["vfs/storage/disk.rs"]),
    (".exists()", &["vfs/storage/disk.rs"]),
    (".is_file()", &["vfs/storage/disk.rs"]),
    (".is_symlink()", &["vfs/storage/disk.rs"]),
    (".metadata()", &["vfs/storage/disk.rs"]),
    (".elapsed()", &["base/time.rs"]),
    ("Instant::now", &["base/time.rs"]),
    ("SystemTime::now", &["base/time.rs"]),
    ("thread::sleep", &["base/time.rs"]),
    ("thread::spawn", &["base/task.rs"]),
    ("thread::Builder", &["base/task.rs"]),
    ("base::time", &["vfs/storage/", "audio/speakers/device.rs", "runtime/", "frontend/", "cli/"]),
    ("base::task", &["vfs/storage/", "audio/speakers/device.rs", "runtime/", "frontend/", "viewer/"]),
    (
        "vfs::storage",
        &[
            "vfs/",
            "import/",
            "audio/synth.rs",
            "audio/speakers/wire.rs",
            "game/replay/embedded.rs",
            "runtime/",
            "frontend/",
            "viewer/",
            "cli/",
        ],
    ),
    ("pollster", &["render/gpu/blocking.rs"]),
    ("stdout", &["runtime/terminal.rs", "runtime/console.rs", "vfs/storage/disk.rs"]),
    ("stderr", &["runtime/terminal.rs", "runtime/console.rs", "runtime/quit.rs", "vfs/storage/disk.rs"]),
    ("println", &[]),
    ("eprintln", &[]),
    ("wgpu", &["render/gpu/", "lib.rs"]),
    ("winit", &["runtime/window/"]),
    ("softbuffer", &["runtime/window/screen.rs"]),
    ("gilrs", &["runtime/pads/"]),
    ("gilrs_core", &["runtime/pads/"]),
    ("cpal", &["audio/speakers/device.rs"]),
    (
        "wasm_bindgen",
        &[
            "vfs/storage/browser/page.rs",
            "audio/speakers/worklet.rs",
            "runtime/terminal.rs",
            "runtime/window/browser.rs",
        ],
    ),
    ("clap", &["cli/"]),
    ("anyhow", &["cli/"]),
    ("dead_code", &[]),
    // Only the renderers read an instance.
    ("Quad", &["draw/", "render/"]),
];

/// Rules use whole numbers, so that a replay takes the same course on any machine.
const RULES: [&str; 2] = ["platformer/", "rpg/"];
const VIEWS: [&str; 2] = ["platformer/view/", "rpg/view/"];

/// What is here is for others to call.
const PUBLIC: [&str; 2] = ["draw/", "kit/"];

fn layer_of(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&module))
}

fn is_under_any(file: &str, places: &[&str]) -> bool {
    places.iter().any(|place| file.starts_with(place))
}

fn layer_breaches(source: &Source) -> Vec<String> {
    let mut breaches = Vec::new();
    for (path, module) in &source.0 {
        let Some(own) = path.first() else { continue };
        let Some(own_layer) = layer_of(own) else {
            breaches.push(format!("{own} is in no layer"));
            continue;
        };
        let used: BTreeSet<String> =
            source.dependencies(path).iter().filter_map(|used| used.first().cloned()).collect();
        for other in used {
            if other != *own && layer_of(&other).is_none_or(|layer| layer >= own_layer) {
                breaches.push(format!("{} uses {other}", module.file));
            }
        }
    }
    breaches
}

fn stray_names(source: &Source) -> Vec<String> {
    let mut strays = Vec::new();
    for module in source.0.values() {
        let file = &module.file;
        let mut forbidden: Vec<&str> = CONFINED
            .iter()
            .filter(|(_, places)| !is_under_any(file, places))
            .map(|(name, _)| *name)
            .collect();
        if is_under_any(file, &RULES) && !is_under_any(file, &VIEWS) {
            forbidden.extend(["f32", "f64"]);
        }
        for name in forbidden.into_iter().filter(|name| module.names(name)) {
            strays.push(format!("{file} uses {name}"));
        }
    }
    strays
}

/// For each module, the siblings that it or its children use. A module and its parent may use each other.
fn sibling_graph(source: &Source) -> BTreeMap<String, BTreeSet<String>> {
    let mut graph = BTreeMap::<_, BTreeSet<_>>::new();
    for from in source.0.keys() {
        for to in source.dependencies(from) {
            if let Some(fork) = from.iter().zip(&to).position(|(from, to)| from != to) {
                let sibling = |path: &ModulePath| path[..=fork].join("::");
                graph.entry(sibling(from)).or_default().insert(sibling(&to));
            }
        }
    }
    graph
}

/// Each set of siblings that all lead to each other.
fn circles(source: &Source) -> BTreeSet<Vec<String>> {
    let graph = sibling_graph(source);
    let reachable_from = |start: &String| {
        let mut reached = BTreeSet::new();
        let mut pending = vec![start];
        while let Some(module) = pending.pop() {
            pending
                .extend(graph.get(module).into_iter().flatten().filter(|&next| reached.insert(next.clone())));
        }
        reached
    };
    let circle_of = |module| {
        reachable_from(module).into_iter().filter(|other| reachable_from(other).contains(module)).collect()
    };
    graph.keys().map(circle_of).filter(|circle: &Vec<String>| !circle.is_empty()).collect()
}

#[test]
fn each_layer_uses_only_those_below_it() {
    assert_eq!(layer_breaches(&Source::of_engine()), [""; 0]);
}

#[test]
fn devices_files_and_clocks_are_reached_only_through_their_interfaces() {
    assert_eq!(stray_names(&Source::of_engine()), [""; 0]);
}

#[test]
fn the_only_circle_is_that_of_world_hero_and_logics() {
    let mut circles = Vec::from_iter(circles(&Source::of_engine()));
    circles.retain(|circle| !circle.iter().all(|module| is_under_any(module, &ALLOWED_CIRCLE)));
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn each_kind_of_breach_would_be_noticed() {
    let source = Source::of([
        ("lib.rs", ""),
        ("base/mod.rs", ""),
        ("render/mod.rs", ""),
        ("rpg/mod.rs", "pub use battle::Fight; pub use world::{Bag, World};"),
        ("rpg/battle.rs", "use super::World; use crate::{base::Rng, render::Gpu}; // wgpu"),
        ("rpg/world.rs", "use std::{fs, io}; fn speed(_: crate::rpg::Fight) -> f32 { at.elapsed() }"),
    ]);
    assert_eq!(layer_breaches(&source), ["rpg/battle.rs uses render"]);
    assert_eq!(
        stray_names(&source),
        ["rpg/world.rs uses std::fs", "rpg/world.rs uses .elapsed()", "rpg/world.rs uses f32"]
    );
    assert_eq!(Vec::from_iter(circles(&source)), [["rpg::battle", "rpg::world"]]);
}

/// The compiler takes all that `internal` exports for used, so this looks for what it would have reported.
#[test]
fn every_exported_function_is_called() {
    let mut texts = vec![include_str!("../../../assets/web/mixer.js").to_owned()];
    for folder in ["src", "tests", "benches", "examples", "assets/generators"] {
        texts.extend(source::files_in(folder).into_iter().map(|(_, text)| text));
    }
    let mut counts = BTreeMap::<&str, usize>::new();
    for word in texts.iter().flat_map(|text| source::words_of(text)) {
        *counts.entry(word).or_default() += 1;
    }

    let mut unused = Vec::new();
    for module in Source::of_engine().0.values().filter(|module| !is_under_any(&module.file, &PUBLIC)) {
        for after in module.code.split("pub fn ").skip(1) {
            let name = source::words_of(after).next().unwrap();
            if counts[name] == 1 {
                unused.push(format!("{}: {name}", module.file));
            }
        }
    }
    assert_eq!(unused, [""; 0]);
}
