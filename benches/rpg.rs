//! Role-playing games on the CPU: `cargo bench --bench rpg`. With `PALCADE_DATA` it measures Heroes of Jin Yong too.

use std::hint::black_box;
use std::path::{Path, PathBuf};

use criterion::{Criterion, criterion_group, criterion_main};
use palcade::draw::{Atlas, DrawList, Layout, ParticlePool, Renderer};
use palcade::glam::uvec2;
use palcade::internal::game::{DrawOptions, Game, Start};
use palcade::internal::import::{Location, start};
use palcade::internal::input::Input;
use palcade::internal::rpg::content::Id;
use palcade::{GpuRenderer, TargetEncoding};
use serde_json::json;

/// Each game, its world map, and a busy cell of that.
fn games() -> Vec<(PathBuf, i32, [i32; 2])> {
    let jinyong =
        std::env::var_os("PALCADE_DATA").map(|data| (PathBuf::from(data).join("jinyong"), -1, [357, 235]));
    [("qingya".into(), Id::of("valley").0, [13, 14])].into_iter().chain(jinyong).collect()
}

fn begin(game: &Path, name: Option<&str>, atlas: &mut Atlas) -> Box<dyn Game> {
    let location = Location { game: game.into(), ..Location::default() };
    start(&location, &Start { name: name.map(Into::into), ..Start::default() }, atlas).expect("it loads")
}

fn measure(criterion: &mut Criterion) {
    for (path, world, cell) in games() {
        let mut atlas = Atlas::default();
        let mut game = begin(&path, Some("青"), &mut atlas);
        criterion.bench_function(&format!("{}: start to title", game.id()), |bencher| {
            bencher.iter(|| begin(&path, None, &mut Atlas::default()));
        });

        let mut saved: serde_json::Value = serde_json::from_slice(&game.save()).expect("it is JSON");
        saved["map_digest"] = json!(null);
        saved["world"]["place"] = json!(world);
        saved["world"]["hero"]["cell"] = json!(cell);
        saved["stack"]["scenes"] = json!([{ "Explore": {} }]);
        game.restore(saved.to_string().as_bytes(), &mut atlas).expect("it is a save of this game");
        let layout =
            Layout::widescreen(uvec2(1920, 1080), game.framing().wide_height, game.framing().max_wide_width);
        let mut list = DrawList::default();
        let pool = ParticlePool::default();
        let name = format!("{}: a world frame", game.id());
        criterion.bench_function(&name, |bencher| {
            bencher.iter(|| {
                game.tick(Input::default(), &mut Vec::new());
                game.load_assets(&mut atlas).expect("nothing is left to load");
                list.begin(layout, &game.palette());
                game.draw(DrawOptions { blend: 0.5, classic: false, hero_palette: None }, &mut list);
                black_box(list.finish(&atlas, &pool));
            });
        });
        match GpuRenderer::new(TargetEncoding::Plain)
            .and_then(|mut gpu| gpu.render(&list.finish(&atlas, &pool)))
        {
            Ok(stats) => println!("{name}: {stats:?}"),
            Err(error) => println!("{name}: no draw calls were counted: {error}"),
        }
    }
}

criterion_group!(benches, measure);
criterion_main!(benches);
