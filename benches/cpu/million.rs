//! A million moving sprites, beside a plain copy of as many bytes.

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::Criterion;
use palcade::draw::{Atlas, DrawList, Layout, ParticlePool, Renderer};
use palcade::glam::Vec2;
use palcade::internal::base::cores;
use palcade::internal::bench::{Scene, Sprites};
use palcade::{GpuRenderer, Palette, TargetEncoding};

use crate::OUTPUT;

const COUNT: usize = 1_000_000;
/// A position and an instance.
const SPRITE_BYTES: usize = 8 + 12;

pub fn sprites(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("a million sprites");
    group.sample_size(30);

    let source = vec![1_u8; COUNT * SPRITE_BYTES];
    let mut copy = source.clone();
    // It has the same cores as the sprites do. `RAYON_NUM_THREADS=1` gives both one.
    group.bench_function("a plain copy of their positions and instances", |bencher| {
        bencher.iter(|| {
            let shares = black_box(&mut copy).chunks_mut(1 << 20).zip(source.chunks(1 << 20));
            cores::for_each(shares, |(to, from)| to.copy_from_slice(from));
        });
    });

    let mut renderer = GpuRenderer::new(TargetEncoding::Plain).expect("there is an adapter");
    renderer.set_timed(false);
    let mut atlas = Atlas::default();
    let images = atlas.group();
    let mut scene = Sprites::new(COUNT as u32, u8::MAX, &mut atlas, &images);
    let pool = ParticlePool::default();
    let mut list = DrawList::default();
    let mut time_until_submitted = |is_staged: bool| {
        let start = Instant::now();
        list.begin(Layout::unscaled(OUTPUT), &Palette::default());
        list.set_staging(renderer.staging().filter(|_| is_staged));
        // They are all uploaded and none is drawn, which would take a software adapter seconds.
        list.set_clip(Vec2::NEG_ONE, Vec2::ONE);
        scene.step();
        scene.draw(0, &mut list);
        renderer.render(&list.finish(&atlas, &pool)).expect("it renders");
        let time = start.elapsed();
        renderer.wait().expect("it renders");
        time
    };
    for (name, is_staged) in [("moved, built and submitted", true), ("the same with no staging", false)] {
        group.bench_function(name, |bencher| {
            bencher
                .iter_custom(|frames| (0..frames).map(|_| time_until_submitted(is_staged)).sum::<Duration>());
        });
    }
}
