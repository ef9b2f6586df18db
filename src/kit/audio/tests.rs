//! What a game asks for, measured in the mixer's output.

use std::f32::consts::TAU;
use std::ops::Range;

use super::*;
use crate::audio::{Mixer, MixerHandle, SoundBank, StereoFrame};
use crate::base::Song;

const RATE: u32 = 48_000;
const TICK: usize = 800;
/// What a sample of 16,384 becomes in recorded music at full volume.
const LEVEL: f32 = 0.5 * 0.55;

struct Listener {
    audio: Audio,
    handle: MixerHandle,
    mixer: Mixer,
    heard: Vec<StereoFrame>,
}

impl Listener {
    fn new() -> Self {
        let (handle, mixer) = MixerHandle::new(RATE, &SoundBank::BuiltIn);
        Self { audio: Audio::default(), handle, mixer, heard: Vec::new() }
    }

    /// Returns the left channel of those ticks.
    fn run(&mut self, ticks: usize, game: impl Fn(&mut Audio)) -> Vec<f32> {
        let start = self.heard.len();
        for _ in 0..ticks {
            let mut cues = Vec::new();
            self.audio.start_tick();
            game(&mut self.audio);
            self.audio.end_tick(&mut cues);
            for cue in &cues {
                self.handle.cue(cue);
            }
            self.handle.set_music(self.audio.playback().as_ref());
            while self.handle.synthesise_block() {}
            let mut frames = [[0.0; 2]; TICK];
            self.mixer.mix(&mut frames);
            self.heard.extend(frames);
        }
        self.heard[start..].iter().map(|frame| frame[0]).collect()
    }

    fn wait(&mut self, ticks: usize) -> Vec<f32> {
        self.run(ticks, |_| {})
    }

    /// A click is a large step from one sample to the next.
    fn largest_step(&self) -> f32 {
        self.heard.windows(2).map(|pair| (pair[1][0] - pair[0][0]).abs()).fold(0.0, f32::max)
    }
}

fn sine(rate: u32, hertz: f32, frames: usize) -> Sound {
    let sample = |at| ((at as f32 * hertz / rate as f32 * TAU).sin() * 16_384.0) as i16;
    Sound::new(rate, (0..frames).map(sample).collect())
}

fn recorded(sound: Sound, looped_frames: Range<u64>) -> Music {
    Music { song: Arc::new(Song::Recorded { sound: sound.samples, looped_frames }), repeats: true }
}

/// A second of one value, so that the output is the gain itself.
fn steady(sample: i16) -> Music {
    recorded(Sound::new(RATE, vec![sample; 48_000]), 0..48_000)
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

fn cycles(samples: &[f32]) -> usize {
    samples.windows(2).filter(|pair| pair[0] > 0.0 && pair[1] <= 0.0).count()
}

#[track_caller]
fn assert_near(value: f32, expected: f32) {
    assert!((value - expected).abs() < 0.002, "{value} is not {expected}");
}

#[test]
fn a_sound_has_its_volume_pan_and_pitch() {
    let shot = sine(12_000, 400.0, 12_000);
    let mut plain = Listener::new();
    plain.run(1, |audio| audio.play(&shot));
    let full = peak(&plain.wait(10));

    let mut listener = Listener::new();
    let mut left = listener.run(1, |audio| audio.play(&shot.volume(0.5).pan(-1.0).pitch(2.0)));
    assert!(listener.audio.played(&shot) && !listener.audio.played(&sine(12_000, 400.0, 12_000)));
    left.extend(listener.wait(59));
    assert!(listener.audio.sounds().is_empty());
    assert_near(peak(&left), full * 0.5 * 2_f32.sqrt());
    assert_eq!(cycles(&left[..30 * TICK]), 400);
    assert_eq!(peak(&left[30 * TICK..]), 0.0);
    assert!(listener.heard.iter().all(|frame| frame[1].abs() < 1e-6));
}

#[test]
fn no_number_and_no_empty_sound_upsets_the_mixer() {
    let mut listener = Listener::new();
    for sound in [sine(8000, 400.0, 100), Sound::new(0, vec![]), Sound::new(u32::MAX, vec![i16::MIN])] {
        let music = recorded(sound.clone(), 0..sound.samples.frames() as u64);
        for number in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1.0, 0.0, 1e-40] {
            listener.run(2, |audio| {
                for sound in [sound.volume(number), sound.pan(number), sound.pitch(number)] {
                    audio.play(&sound);
                    audio.sustain(&sound);
                }
                audio.play_music(&music);
                audio.fade_music(number, 1);
            });
            assert!((0.0..=2.0).contains(&listener.audio.music_volume()));
        }
    }
    assert!(listener.heard.as_flattened().iter().all(|sample| sample.abs() <= 1.0));
}

#[test]
fn a_sustained_sound_follows_its_pitch_and_ends_soon_after_it_is_last_asked_for() {
    let engine = sine(8000, 100.0, 80);
    let mut listener = Listener::new();
    assert_eq!(cycles(&listener.run(60, |audio| audio.sustain(&engine))), 100);
    assert_eq!(cycles(&listener.run(60, |audio| audio.sustain(&engine.pitch(1.5).volume(0.5)))), 150);
    assert_eq!(peak(&listener.wait(8)[5 * TICK..]), 0.0);
    // The sine itself is this steep.
    assert!(listener.largest_step() < 1.05 * 0.3 * TAU * 150.0 / RATE as f32);
}

#[test]
fn one_sound_sustained_twice_is_two_loops() {
    let hum = Sound::new(8000, vec![16_384; 80]);
    let mut listener = Listener::new();
    listener.run(10, |audio| {
        audio.sustain(&hum.pan(-1.0));
        audio.sustain(&hum.pan(1.0));
    });
    let [left, right] = *listener.heard.last().unwrap();
    assert!(left > 0.4 && right > 0.4);
    listener.run(6, |audio| audio.sustain(&hum.pan(-1.0)));
    let [left, right] = *listener.heard.last().unwrap();
    assert!(left > 0.4 && right < 0.001);
}

#[test]
fn fades_are_straight_lines_even_if_they_are_asked_for_in_every_tick() {
    let theme = steady(16_384);
    let mut listener = Listener::new();
    let rising = listener.run(70, |audio| audio.fade_in_music(&theme, 60));
    assert_near(rising[30 * TICK], LEVEL / 2.0);
    assert_near(rising[60 * TICK], LEVEL);

    let falling = listener.run(100, |audio| {
        audio.play_music(&theme);
        audio.fade_music(0.0, 90);
    });
    assert_near(falling[30 * TICK], LEVEL * 2.0 / 3.0);
    assert_eq!(peak(&falling[90 * TICK..]), 0.0);
    assert!(listener.audio.music().is_some() && listener.audio.music_volume() == 0.0);
    assert!(listener.largest_step() < 2e-5, "{}", listener.largest_step());
}

#[test]
fn a_pause_takes_one_tick_and_loses_nothing() {
    // Its level tells how far it has played.
    let rising = recorded(Sound::new(RATE, (0..32_000).collect()), 0..32_000);
    let mut listener = Listener::new();
    listener.run(10, |audio| audio.play_music(&rising));
    assert_eq!(peak(&listener.run(100, Audio::pause_music)[TICK..]), 0.0);
    assert!(listener.audio.is_music_paused());

    let resumed = listener.run(2, Audio::resume_music);
    assert_near(resumed[TICK], LEVEL * (12 * TICK) as f32 / 16_384.0);
    assert!(listener.largest_step() < 0.001);
}

#[test]
fn a_change_a_restart_and_a_stop_are_prompt_and_never_click() {
    let [high, low] = [16_384, -16_384].map(steady);
    let mut listener = Listener::new();
    listener.run(10, |audio| audio.play_music(&high));
    assert_near(listener.run(5, |audio| audio.play_music(&low))[4 * TICK], -LEVEL);

    listener.run(1, |audio| {
        audio.stop_music();
        audio.play_music(&low);
    });
    assert_near(listener.heard.last().unwrap()[0], 0.0);
    assert_near(listener.wait(5)[4 * TICK], -LEVEL);

    for _ in 0..20 {
        listener.run(1, |audio| audio.play_music(&high));
        listener.run(1, |audio| audio.play_music(&low));
    }
    assert_near(listener.wait(6)[5 * TICK], -LEVEL);
    assert_eq!(peak(&listener.run(3, Audio::stop_music)[TICK..]), 0.0);
    assert!(listener.largest_step() < 0.001, "{}", listener.largest_step());
}

#[test]
fn a_jingle_plays_once_and_can_then_be_played_again() {
    let jingle = recorded(sine(8000, 200.0, 4000), 1000..2000).once();
    let mut listener = Listener::new();
    for _ in 0..2 {
        listener.run(29, |audio| audio.play_music(&jingle));
        assert!(listener.audio.music().is_some());
        let end = listener.wait(60);
        assert!(listener.audio.music().is_none());
        // Music that follows other music starts a tick late.
        assert!(peak(&end[..TICK]) > 0.2 && peak(&end[3 * TICK..]) == 0.0);
    }
}

#[test]
fn a_jingle_that_has_died_away_is_not_asked_of_a_new_device() {
    for is_paused_after_its_end in [false, true] {
        let mut listener = Listener::new();
        listener.audio.play_music(&steady(1).once());
        listener.wait(61);
        assert!(listener.audio.playback().is_some());
        if is_paused_after_its_end {
            listener.audio.pause_music();
        }
        listener.wait(JINGLE_TAIL_TICKS as usize);
        assert!(listener.audio.playback().is_none());
    }
}

#[test]
fn a_recording_s_joint_cannot_be_told_from_a_longer_recording() {
    // Two cycles repeat, and what follows them must never be heard.
    let mut samples = sine(11_025, 441.0, 150).samples.samples.clone();
    samples[107..].fill(i16::MAX);
    let [looped, long] =
        [recorded(Sound::new(11_025, samples), 57..107), recorded(sine(11_025, 441.0, 4000), 0..4000)]
            .map(|music| Listener::new().run(20, |audio| audio.play_music(&music)));
    assert!(looped.iter().zip(long).all(|(looped, long)| (looped - long).abs() < 1e-4));
}

#[test]
fn an_ogg_s_intro_is_heard_once() {
    // Half a second of 500 Hz, and then the second of 1 kHz that its tags name.
    let music = Music::decode(include_bytes!("../../../tests/engine/saltwind/sounds/looped.ogg")).unwrap();
    let heard = Listener::new().run(360, |audio| audio.play_music(&music));
    let hertz = Vec::from_iter(heard.chunks(30 * TICK).map(|half| (cycles(half) + 5) / 10 * 20));
    assert_eq!(hertz, [[500].as_slice(), &[1000; 11]].concat());
}

#[test]
fn midi_s_intro_is_heard_once_and_a_jingle_s_end_is_silent() {
    // Keys 81, 69 and 72, for a second each. Controller 111 follows the first.
    let music = Music::decode(include_bytes!("../../../tests/engine/saltwind/sounds/looped.mid")).unwrap();
    let key_in = |second: &[f32]| {
        let strength = |key: i32| {
            let step = TAU * 440.0 * 2_f32.powf((key - 69) as f32 / 12.0) / RATE as f32;
            let turned = (0..)
                .zip(&second[24_000..26_400])
                .map(|(at, sample)| glam::Vec2::from_angle(step * at as f32) * sample);
            turned.sum::<glam::Vec2>().length()
        };
        [81, 69, 72]
            .into_iter()
            .filter(|&key| strength(key) > 5.0)
            .max_by(|&a, &b| strength(a).total_cmp(&strength(b)))
    };
    let keys = |music: &Music| {
        let mut listener = Listener::new();
        listener.run(1, |audio| audio.play_music(music));
        Vec::from_iter(listener.wait(360).chunks(60 * TICK).map(key_in))
    };
    assert_eq!(keys(&music), [81, 69, 72, 69, 72, 69].map(Some));
    assert_eq!(keys(&music.once()), [Some(81), Some(69), Some(72), None, None, None]);
}
