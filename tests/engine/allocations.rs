//! A steady frame allocates nothing of our own, and the mixer neither allocates nor frees.
#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout as MemoryLayout, System};
use std::cell::Cell;
use std::sync::Arc;

use palcade::draw::{Atlas, DrawList, Layout, ParticlePool};
use palcade::internal::{
    Action, Actions, Campaign, Cue, Deck, Gain, Game, Input, Location, Look, Pcm, Setup, SoundBank, open,
};

use crate::support::program::Sandbox;

thread_local! {
    static CALLS: Cell<u64> = const { Cell::new(0) };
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
fn a_steady_frame_allocates_nothing() {
    let (sandbox, mut atlas) = (Sandbox::new(), Atlas::default());
    let source = open(&Location { game: sandbox.path("claw"), ..Location::default() }).unwrap();
    let mut game = Campaign::new(source, Setup { level: 1, ..Setup::default() }, &mut atlas).unwrap();
    let (mut list, mut pool, mut cues, mut input) =
        (DrawList::default(), ParticlePool::default(), Vec::new(), Input::default());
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
            game.draw(Look { blend: 0.5, classic: false, hero_palette: None }, &mut list);
            list.finish(&atlas, &pool);
        });
        [ticking, drawing]
    };
    let hop = |tick: u32| if tick % 50 < 20 { Action::Jump.into() } else { Actions::NONE };
    let there_and_back =
        |tick: u32| hop(tick) | if tick % 600 < 280 { Action::Right } else { Action::Left }.into();

    let running: Vec<_> = (0..2400).map(there_and_back).map(&mut frame).collect();
    let (cold, warm) = running.split_at(1800);
    assert!(cold.iter().any(|calls| calls[1] > 0) && warm.iter().all(|calls| calls[1] == 0));
    // Rewind's copies, two a second, share the sleeping objects. Waking one makes the world copy its cell.
    assert!(warm.iter().filter(|calls| calls[0] > 0).count() <= warm.len() / 30);

    let hopping: Vec<_> = (0..2400).map(hop).map(&mut frame).collect();
    assert!(hopping[2100..].iter().all(|calls| *calls == [0, 0]));
}

#[test]
fn the_mixer_neither_allocates_nor_frees() {
    let (mut deck, mut mixer) = Deck::new(48_000, &SoundBank::BuiltIn);
    for key in 0..300 {
        let sound = || Arc::new(Pcm { rate: 22_050, stereo: false, samples: vec![1000; 10 * key as usize] });
        deck.cue(&Cue::Sound(sound(), Gain::FULL));
        deck.cue(&Cue::Loop { key, sound: sound(), gain: Gain::FULL });
        assert_eq!(allocator_calls(|| mixer.mix(&mut [[0.0; 2]; 256])), 0);
    }
}
