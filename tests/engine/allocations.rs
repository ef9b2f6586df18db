//! A steady frame allocates nothing of our own, the mixer neither allocates nor frees, and rewind is small.
#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout as MemoryLayout, System};
use std::cell::Cell;
use std::path::Path;
use std::sync::Arc;

use palcade::Palette;
use palcade::draw::{Atlas, DrawList, Font, FrameStats, Layout, ParticlePool, Text};
use palcade::glam::{uvec2, vec2};
use palcade::internal::audio::{MixerHandle, SoundBank};
use palcade::internal::base::Pcm;
use palcade::internal::game::replay::Replay;
use palcade::internal::game::{Cue, DrawOptions, Gain, Game, Pitch};
use palcade::internal::import::{Location, open_platformer};
use palcade::internal::input::{Action, Actions, Input};
use palcade::internal::platformer::{Campaign, Setup};
use palcade::internal::runtime::{ClipRecorder, Session};

use crate::support::program::Sandbox;

thread_local! {
    static CALLS: Cell<u64> = const { Cell::new(0) };
 static FREED_BYTES: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call is passed to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: MemoryLayout) -> *mut u8 {
        CALLS.set(CALLS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: MemoryLayout) {
        CALLS.set(CALLS.get() + 1);
        FREED_BYTES.set(FREED_BYTES.get() + layout.size());
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocator_calls(work: impl FnOnce()) -> u64 {
    let before = CALLS.get();
    work();
    CALLS.get() - before
}

#[test]
fn steady_text_allocates_nothing_to_be_measured_wrapped_or_drawn() {
    let atlas = Atlas::default();
    let pool = ParticlePool::default();
    let palette = Palette::default();
    let mut list = DrawList::default();
    let mut draw = |score: u32| {
        list.begin(Layout::unscaled(uvec2(320, 180)), &palette);
        list.begin_hud();
        for font in [Font::default(), Font::small()] {
            let content = format_args!("Score {score}, 金庸群侠传\nand a se\u{301}cond ♥\u{FE0F} line");
            let text = Text::new(content, vec2(0.0, 0.0), 1).font(&font).wrap(90.0).outline(2).shadow(3);
            let size = text.size();
            list.text(text.at(size));
        }
        list.finish(&atlas, &pool);
    };
    draw(8888);
    assert_eq!(allocator_calls(|| (1000..1100).for_each(draw)), 0);
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let sandbox = Sandbox::new();
    let mut atlas = Atlas::default();
    let source = open_platformer(&Location { game: sandbox.path("claw"), ..Location::default() }).unwrap();
    let mut game = Campaign::new(source, Setup { level: 1, ..Setup::default() }, &mut atlas).unwrap();
    let mut list = DrawList::default();
    let mut pool = ParticlePool::default();
    let mut cues = Vec::new();
    let mut input = Input::default();
    let mut frame = |actions: Actions| {
        input = input.then(actions);
        let ticking = allocator_calls(|| game.tick(input, &mut cues));
        let drawing = allocator_calls(|| {
            for cue in cues.drain(..) {
                if let Cue::Particles(emitter) = cue {
                    pool.emit(&emitter);
                }
            }
            pool.tick();
            list.begin(Layout::widescreen([1920, 1080].into(), 540, 1280), &game.palette());
            game.draw(DrawOptions { blend: 0.5, classic: false, hero_palette: None }, &mut list);
            list.finish(&atlas, &pool);
        });
        [ticking, drawing]
    };
    let hop = |tick: u32| if tick % 50 < 20 { Action::Jump.into() } else { Actions::empty() };
    let there_and_back = |tick: u32| hop(tick) | if tick % 600 < 280 { Action::Right } else { Action::Left };

    let running: Vec<_> = (0..2400).map(there_and_back).map(&mut frame).collect();
    let (cold, warm) = running.split_at(1800);
    assert!(cold.iter().any(|calls| calls[1] > 0) && warm.iter().all(|calls| calls[1] == 0));
    // Rewind's copies, two a second, share the sleeping objects. Waking one makes the world copy its cell.
    assert!(warm.iter().filter(|calls| calls[0] > 0).count() <= warm.len() / 30);

    let hopping: Vec<_> = (0..2400).map(hop).map(&mut frame).collect();
    assert!(hopping[2100..].iter().all(|calls| *calls == [0, 0]));
}

#[test]
fn keeping_a_clip_allocates_nothing() {
    let hop_and_keep = || {
        let mut atlas = Atlas::default();
        let source = open_platformer(&Location::at("saltwind")).unwrap();
        let game = Campaign::new(source, Setup { level: 1, ..Setup::default() }, &mut atlas).unwrap();
        let mut session = Session::new(Box::new(game), atlas);
        let mut recorder = ClipRecorder::default();
        let mut kept = 0;
        let frame = |tick: u64| {
            let actions = if tick % 50 < 20 { Action::Jump.into() } else { Actions::empty() };
            session.tick(actions.into()).unwrap();
            session.draw([640, 360].into(), 1.0);
            allocator_calls(|| kept += u32::from(recorder.record(&mut session, tick, &FrameStats::default())))
        };
        // The memory of the oldest frames is taken again after twelve seconds.
        let calls = Vec::from_iter((1..=900).map(frame));
        assert_eq!(kept, 376);
        assert!(calls[0] > 0);
        assert_eq!(calls[450..].iter().sum::<u64>(), 0);
    };
    // Calls are counted for each thread, and the painter would use several.
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(hop_and_keep);
}

#[test]
fn the_mixer_neither_allocates_nor_frees() {
    let (mut handle, mut mixer) = MixerHandle::new(48_000, &SoundBank::BuiltIn);
    for key in 0..300 {
        let sound = || Arc::new(Pcm { rate: 22_050, stereo: false, samples: vec![1000; 10 * key as usize] });
        handle.cue(&Cue::Sound(sound(), Gain::FULL, Pitch::ORIGINAL));
        handle.cue(&Cue::Loop { key, sound: sound(), gain: Gain::FULL, pitch: Pitch::ORIGINAL });
        assert_eq!(allocator_calls(|| mixer.mix(&mut [[0.0; 2]; 256])), 0);
    }
}

/// Of the game three quarters through its replay: rewind's copies, and also the level and its sounds.
fn megabytes_held(game: &Path, replays: &str, level: u32) -> f64 {
    let path = format!("{}/tests/replays/{replays}/{level:02}.replay", env!("CARGO_MANIFEST_DIR"));
    let replay = Replay::parse(&std::fs::read(path).unwrap()).unwrap();
    let mut atlas = Atlas::default();
    let setup =
        Setup { level, seed: replay.header.seed.unwrap_or(0), invulnerable: replay.header.invulnerable };
    let source = open_platformer(&Location { game: game.into(), ..Location::default() }).unwrap();
    let mut game = Campaign::new(source, setup, &mut atlas).unwrap();
    let inputs = Vec::from_iter(replay.into_inputs());
    for &input in &inputs[..inputs.len() * 3 / 4] {
        game.tick(input, &mut Vec::new());
    }
    let before = FREED_BYTES.get();
    drop(game);
    (FREED_BYTES.get() - before) as f64 / 1e6
}

fn assert_rewind_fits(game: &Path, replays: &str, levels: u32) {
    let held = Vec::from_iter((1..=levels).map(|level| megabytes_held(game, replays, level)));
    println!("{replays}: {held:.1?} MB");
    assert!(held.iter().all(|megabytes| (1.0..64.0).contains(megabytes)));
}

#[test]
fn rewind_takes_under_64_mb_in_saltwind() {
    assert_rewind_fits("saltwind".as_ref(), "saltwind", 4);
}

#[test]
#[ignore = "needs Captain Claw's data in PALCADE_DATA"]
fn rewind_takes_under_64_mb_in_claw() {
    assert_rewind_fits(&crate::real_data::install(), "claw", 14);
}

#[test]
#[cfg_attr(
    windows,
    ignore = "it watches its file, and there each look at a file allocates the path in UTF-16"
)]
fn the_viewer_allocates_nothing_once_it_has_shown_each_frame() {
    let mut window = crate::viewer::window::Window::on("hero.aseprite", &crate::viewer::aseprite(3));
    window.frames(60);
    assert_eq!(allocator_calls(|| window.frames(60)), 0);
}
