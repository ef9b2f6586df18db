//! Loading and ticking whole levels.

use std::path::Path;

use criterion::Criterion;
use palcade::draw::Atlas;
use palcade::internal::base::mix;
use palcade::internal::game::Game;
use palcade::internal::game::replay::Replay;
use palcade::internal::import::{Location, open_platformer};
use palcade::internal::input::{Action, Input};
use palcade::internal::platformer::{Campaign, Setup};

use crate::claw;
use crate::encode::{self, Placed};

const LARGEST: u32 = 13;

fn start(game: &Path, level: u32, atlas: &mut Atlas) -> Campaign {
    let source = open_platformer(&Location { game: game.into(), ..Location::default() }).expect("it opens");
    Campaign::new(source, Setup { level, invulnerable: true, ..Setup::default() }, atlas).expect("it loads")
}

/// `None` where there is no `/proc`.
fn resident_megabytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
    Some(line.split_whitespace().next()?.parse::<u64>().ok()? / 1024)
}

/// Needs `PALCADE_DATA`, with a `CLAW.REZ` in `claw-disc/`.
pub fn retail(criterion: &mut Criterion) {
    let Some(disc) = std::env::var_os("PALCADE_DATA").map(|data| Path::new(&data).join("claw-disc")) else {
        return eprintln!("PALCADE_DATA is not set, so Claw's own levels are not measured");
    };
    let mut group = criterion.benchmark_group("level 13");
    group.sample_size(10);
    group.bench_function("open the REZ and load", |bencher| {
        bencher.iter(|| start(&disc, LARGEST, &mut Atlas::default()))
    });

    let route = Replay::parse(include_bytes!("../../tests/replays/claw/13.replay")).expect("it is a replay");
    let route: Vec<_> = route.into_ticks().collect();
    group.throughput(criterion::Throughput::Elements(route.len() as u64));
    group.bench_function("every tick of its route", |bencher| {
        let play = |game: &mut Campaign| {
            let mut input = Input::default();
            let mut cues = Vec::new();
            for &actions in &route {
                input = input.then(actions);
                cues.clear();
                game.tick(input, &mut cues);
            }
        };
        bencher.iter_batched_ref(
            || start(&disc, LARGEST, &mut Atlas::default()),
            play,
            criterion::BatchSize::PerIteration,
        );
    });
    group.finish();

    let mut atlas = Atlas::default();
    let saves: Vec<_> = (1..=14).map(|level| start(&disc, level, &mut Atlas::default()).save()).collect();
    let mut game = start(&disc, 1, &mut atlas);
    for (changes, save) in (1..=56).zip(saves.iter().cycle()) {
        game.restore(save, &mut atlas).expect("it loads");
        if changes % 14 == 0
            && let Some(megabytes) = resident_megabytes()
        {
            println!("memory after {changes} level changes: {megabytes} MB");
        }
    }
}

/// As many objects as the largest of the community's levels has. About 200 are awake at a time.
pub fn crowded(criterion: &mut Criterion) {
    const WIDTH: usize = 1000;
    let air = ".".repeat(WIDTH);
    let floor = "#".repeat(WIDTH);
    let rows = [[air.as_str(); 8].as_slice(), &[floor.as_str(); 32]].concat();
    let objects = (0..28_000).map(|number| Placed {
        logic: if number % 2 == 0 { "BehindAniCandy" } else { "TreasurePowerup" },
        images: "GAME_TREASURE_COINS",
        at: [(mix(number) % (64 * WIDTH as u32)) as i32, (mix(!number) % 2560) as i32],
    });
    let mut files = claw::files();
    files.insert(
        "LEVEL1/WORLDS/WORLD.WWD".into(),
        encode::wwd("Claw - Level 1", &rows, claw::START, &Vec::from_iter(objects)),
    );
    let folder = tempfile::tempdir().expect("there is a folder for temporary files");
    claw::write(&files, folder.path());

    let mut game = start(folder.path(), 1, &mut Atlas::default());
    let mut input = Input::default();
    let mut cues = Vec::new();
    let mut tick = 0_u32;
    criterion.bench_function("tick: running among 28,000 objects", |bencher| {
        bencher.iter(|| {
            tick += 1;
            input = input.then(if tick % 6000 < 3000 { Action::Right } else { Action::Left }.into());
            cues.clear();
            game.tick(input, &mut cues);
        });
    });
}
