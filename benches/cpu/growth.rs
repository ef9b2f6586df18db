//! The same job at two sizes, of which the second should take about ten times as long.

use std::path::Path;

use criterion::{BatchSize, BenchmarkId, Criterion};
use palcade::draw::Atlas;
use palcade::internal::game::{Game, Start};
use palcade::internal::import::{Location, open_platformer, start};
use palcade::internal::input::Input;
use palcade::internal::platformer::{Campaign, Setup};

const SIZES: [usize; 2] = [150, 1500];

/// Each crowd is in one screen, and all of it is awake.
pub fn crowds(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().expect("there is a folder for temporary files");
    let path = folder.path().join("level.txt");
    let grid = "grid\n............\n............\n............\n.@..........\n############\nend\n";
    for (name, lines) in [
        ("enemies", "place gunner 5 4\n"),
        ("enemies beside crates", "place gunner 5 4\nplace crate 12 1\n"),
        ("enemies under lifts", "place crab 8 4\nplace lift 8 1 right=2\n"),
    ] {
        let mut group = criterion.benchmark_group(format!("growth: 60 ticks among {name}"));
        group.sample_size(10);
        for size in SIZES {
            std::fs::write(&path, format!("use harbour\n{grid}{}", lines.repeat(size)))
                .expect("it is written");
            let begin = || {
                let source = open_platformer(&Location { game: path.clone(), ..Location::default() })
                    .expect("it opens");
                let setup = Setup { level: 1, invulnerable: true, ..Setup::default() };
                Campaign::new(source, setup, &mut Atlas::default()).expect("it loads")
            };
            let play = |game: &mut Campaign| {
                for _ in 0..60 {
                    game.tick(Input::default(), &mut Vec::new());
                }
            };
            group.bench_function(BenchmarkId::from_parameter(size), |bencher| {
                bencher.iter_batched_ref(begin, play, BatchSize::PerIteration);
            });
        }
    }
}

pub fn scripts(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().expect("there is a folder for temporary files");
    let scripts = folder.path().join("scripts");
    std::fs::create_dir(&scripts).expect("it is made");
    let open = |folder: &Path| {
        let location = Location { mods: vec![folder.into()], ..Location::at("qingya") };
        start(&location, &Start::default(), &mut Atlas::default()).is_ok()
    };
    for (name, lines) in [
        ("misspelt names", "script errand_{}\ncall erand_{}\n"),
        ("branches", "script errand_{}\nset done_{}\nif done_{}\ntell Yes\nelse\ntell No\nend\n"),
    ] {
        let mut group = criterion.benchmark_group(format!("growth: scripts with {name}"));
        group.sample_size(10);
        for size in SIZES.map(|size| 10 * size) {
            let text = String::from_iter((0..size).map(|number| lines.replace("{}", &number.to_string())));
            std::fs::write(scripts.join("errands.txt"), text).expect("it is written");
            group.bench_function(BenchmarkId::from_parameter(size), |bencher| {
                bencher.iter(|| open(folder.path()))
            });
        }
    }
}
