//! The CPU's side of a frame and of loading: `cargo bench`. `palcade bench` measures whole frames.

#[path = "../../tests/engine/support/claw.rs"]
mod claw;
#[path = "../../tests/engine/support/encode.rs"]
mod encode;
mod growth;
mod levels;
mod million;

use std::hint::black_box;
use std::io::Cursor;
use std::sync::Arc;

use criterion::{Criterion, criterion_group, criterion_main};
use palcade::draw::{Atlas, DrawList, Fitting, ImageId, Layout, ParticlePool, Sprite};
use palcade::glam::{UVec2, uvec2};
use palcade::internal::audio::{MixerHandle, SoundBank};
use palcade::internal::base::{Pcm, mix};
use palcade::internal::formats::{pid, rez, wwd};
use palcade::internal::game::{Cue, Gain, Game, Pitch};
use palcade::internal::import::{Location, open_platformer};
use palcade::internal::input::{Action, Input};
use palcade::internal::platformer::{Campaign, Setup};
use palcade::{IndexedImage, Palette, Rgb, Transparency};

const OUTPUT: UVec2 = uvec2(1920, 1080);

fn draw_list(criterion: &mut Criterion) {
    let atlas = Atlas::default();
    let pool = ParticlePool::default();
    let palette = Palette::default();
    let mut list = DrawList::default();
    let sprite =
        |number| Sprite::new(ImageId::default(), (uvec2(mix(number), mix(!number)) % OUTPUT).as_vec2());
    let sprites: Vec<_> = (0..100_000).map(sprite).collect();
    criterion.bench_function("draw list: 100,000 sprites in order", |bencher| {
        bencher.iter(|| {
            list.begin(Layout::unscaled(OUTPUT), &palette);
            list.sprites(sprites.iter().copied());
            black_box(list.finish(&atlas, &pool));
        });
    });
    criterion.bench_function("draw list: 10,000 sprites sorted from 1,000 layers", |bencher| {
        bencher.iter(|| {
            list.begin(Layout::unscaled(OUTPUT), &palette);
            for (number, &sprite) in (0..10_000).zip(&sprites) {
                list.set_layer((mix(number) % 1000) as i32);
                list.sprite(sprite);
            }
            black_box(list.finish(&atlas, &pool));
        });
    });
}

fn loading(criterion: &mut Criterion) {
    let image = |number| {
        IndexedImage::from_fn(16 + uvec2(mix(number), mix(!number)) % 100, Transparency::Key(0), |x, _| {
            x as u8
        })
    };
    let images: Vec<_> = (0..2000).map(image).collect();
    criterion.bench_function("atlas: pack 2,000 images", |bencher| {
        bencher.iter(|| {
            let mut atlas = Atlas::default();
            let group = atlas.group();
            for image in &images {
                _ = black_box(atlas.add(&group, image));
            }
        });
    });
    let sprite = encode::pid(128, 128, |x, y| (x ^ y) as u8);
    let level = claw::level(1);
    let archive = encode::rez(&claw::files());
    criterion
        .bench_function("decode: a 128x128 PID", |bencher| bencher.iter(|| pid::parse(black_box(&sprite))));
    criterion.bench_function("decode: a small WWD", |bencher| bencher.iter(|| wwd::parse(black_box(&level))));
    criterion.bench_function("decode: a small REZ's index", |bencher| {
        bencher.iter(|| rez::index(&mut Cursor::new(&archive)))
    });
}

/// What a press of P costs.
fn fitting(criterion: &mut Criterion) {
    let noise = |seed: u32| Palette::from_fn(|index| Rgb::from_u32(mix(seed << 8 | u32::from(index))));
    for count in [4, 16, 64, 256] {
        criterion.bench_function(&format!("fit: {count} colours"), |bencher| {
            bencher.iter(|| Fitting::dithered(black_box(&noise(0)), &noise(1).colors()[..count]));
        });
    }
}

fn mixing(criterion: &mut Criterion) {
    let (mut handle, mut mixer) = MixerHandle::new(48_000, &SoundBank::BuiltIn);
    let sound = Arc::new(Pcm {
        rate: 22_050,
        stereo: false,
        samples: (0..22_050).map(|at| mix(at) as i16).collect(),
    });
    criterion.bench_function("mix: 16 voices for one tick", |bencher| {
        bencher.iter(|| {
            for key in 0..16 {
                handle.cue(&Cue::Loop {
                    key,
                    sound: Arc::clone(&sound),
                    gain: Gain::FULL,
                    pitch: Pitch::ORIGINAL,
                });
            }
            mixer.mix(black_box(&mut [[0.0; 2]; 800]));
        });
    });
}

fn ticking(criterion: &mut Criterion) {
    let source = open_platformer(&Location { game: "saltwind".into(), ..Location::default() })
        .expect("it is built in");
    let mut atlas = Atlas::default();
    let mut game =
        Campaign::new(source, Setup { level: 1, invulnerable: true, ..Setup::default() }, &mut atlas)
            .expect("it loads");
    let mut input = Input::default();
    let mut cues = Vec::new();
    let mut tick = 0_u32;
    criterion.bench_function("tick: walking to and fro in Saltwind", |bencher| {
        bencher.iter(|| {
            tick += 1;
            input = input.then(if tick % 200 < 100 { Action::Right } else { Action::Left }.into());
            cues.clear();
            game.tick(input, &mut cues);
        });
    });
}

criterion_group!(
    benches,
    draw_list,
    million::sprites,
    loading,
    fitting,
    mixing,
    ticking,
    levels::retail,
    levels::crowded,
    growth::crowds,
    growth::scripts
);
criterion_main!(benches);
