//! Carries messages to a mixer that shares no memory with the game.
//!
//! A packet is a header in CBOR, and then any samples or SoundFont as they are. A sound crosses once, and is
//! named by a number after that.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, Weak};

use serde::{Deserialize, Serialize};

use super::SpeakerMessage;
use crate::audio::{BLOCK_FRAMES, BankChoice, Mixer, MixerHandle, SoundBank, StereoFrame, Volumes};
use crate::base::{Pcm, Score, Song};
use crate::game::{Cue, Gain, Pitch, Playback};
use crate::vfs::storage;

/// The address of the sender's `Arc`. No other sound can have it while the sender holds a `Weak`.
type SoundId = usize;

#[derive(Serialize, Deserialize)]
enum Header {
    /// Its samples follow.
    DefineSound {
        id: SoundId,
        rate: u32,
        stereo: bool,
    },
    ForgetSound(SoundId),
    /// With a key, it loops.
    Play {
        sound: SoundId,
        key: Option<u32>,
        volume: i32,
        pan: i32,
        pitch: f32,
    },
    SceneChanged,
    DefineScore {
        score: Score,
        looped_micros: Range<u64>,
    },
    DefineRecording {
        sound: SoundId,
        looped_frames: Range<u64>,
    },
    /// It is the song that was defined last.
    PlayMusic {
        serial: u64,
        repeats: bool,
        volume: f32,
        is_paused: bool,
    },
    StopMusic,
    Volumes {
        effects: f32,
        music: f32,
    },
    /// A SoundFont follows, or nothing for the built-in bank.
    Bank,
}

/// The game's end. `post` takes the two parts of each packet.
pub struct WireSender<Post> {
    post: Post,
    sounds: HashMap<SoundId, Weak<Pcm>>,
    song: Weak<Song>,
    packet: Vec<u8>,
}

impl<Post: FnMut(&[u8], &[u8])> WireSender<Post> {
    pub fn new(post: Post) -> Self {
        Self { post, sounds: HashMap::new(), song: Weak::new(), packet: Vec::new() }
    }

    pub fn send(&mut self, message: SpeakerMessage) {
        match message {
            SpeakerMessage::Cue(Cue::Sound(sound, gain, pitch)) => self.play(&sound, None, gain, pitch),
            SpeakerMessage::Cue(Cue::Loop { key, sound, gain, pitch }) => {
                self.play(&sound, Some(key), gain, pitch)
            }
            SpeakerMessage::Cue(Cue::SceneChanged) => self.post(&Header::SceneChanged, &[]),
            SpeakerMessage::Cue(_) => {}
            SpeakerMessage::Music(Some(Playback { song, serial, repeats, volume, is_paused })) => {
                self.define_song(&song);
                self.post(&Header::PlayMusic { serial, repeats, volume, is_paused }, &[]);
            }
            SpeakerMessage::Music(None) => self.post(&Header::StopMusic, &[]),
            SpeakerMessage::Volumes(Volumes { effects, music }) => {
                self.post(&Header::Volumes { effects, music }, &[])
            }
            SpeakerMessage::Bank(choice) => self.post(&Header::Bank, &sound_font_of(&choice)),
        }
    }

    fn play(&mut self, sound: &Arc<Pcm>, key: Option<u32>, Gain { volume, pan }: Gain, pitch: Pitch) {
        let sound = self.define_sound(sound);
        self.post(&Header::Play { sound, key, volume, pan, pitch: pitch.factor() }, &[]);
    }

    fn define_sound(&mut self, sound: &Arc<Pcm>) -> SoundId {
        let id = Arc::as_ptr(sound).addr();
        if self.sounds.insert(id, Arc::downgrade(sound)).is_none() {
            self.forget_dropped_sounds();
            let header = Header::DefineSound { id, rate: sound.rate, stereo: sound.stereo };
            self.post(&header, bytemuck::cast_slice(&sound.samples));
        }
        id
    }

    fn forget_dropped_sounds(&mut self) {
        let dropped = Vec::from_iter(self.sounds.extract_if(|_, sound| sound.strong_count() == 0));
        for (id, _) in dropped {
            self.post(&Header::ForgetSound(id), &[]);
        }
    }

    fn define_song(&mut self, song: &Arc<Song>) {
        if self.song.as_ptr() == Arc::as_ptr(song) {
            return;
        }
        self.song = Arc::downgrade(song);
        let header = match Song::clone(song) {
            Song::Score { score, looped_micros } => Header::DefineScore { score, looped_micros },
            Song::Recorded { sound, looped_frames } => {
                Header::DefineRecording { sound: self.define_sound(&sound), looped_frames }
            }
        };
        self.post(&header, &[]);
    }

    fn post(&mut self, header: &Header, payload: &[u8]) {
        self.packet.clear();
        ciborium::into_writer(header, &mut self.packet).expect("a header is plain data");
        (self.post)(&self.packet, payload);
    }
}

/// Empty for the built-in bank, which also plays if the file cannot be read.
fn sound_font_of(choice: &BankChoice) -> Vec<u8> {
    let BankChoice::File(path) = choice else { return Vec::new() };
    storage::read(path).inspect_err(|error| log::warn!("{error}")).unwrap_or_default()
}

/// The mixer's end, which makes the music too.
pub struct WireReceiver {
    rate: u32,
    handle: MixerHandle,
    mixer: Mixer,
    sounds: HashMap<SoundId, Arc<Pcm>>,
    song: Option<Arc<Song>>,
    music: Option<Playback>,
    volumes: Volumes,
}

impl WireReceiver {
    pub fn new(rate: u32) -> Self {
        let (handle, mixer) = MixerHandle::new(rate, &SoundBank::BuiltIn);
        Self { rate, handle, mixer, sounds: HashMap::new(), song: None, music: None, volumes: Volumes::FULL }
    }

    /// Takes a packet of a [`WireSender`].
    pub fn receive(&mut self, mut packet: &[u8]) {
        match ciborium::from_reader(&mut packet).expect("a packet begins with a header") {
            Header::DefineSound { id, rate, stereo } => {
                let samples = packet.as_chunks().0.iter().copied().map(i16::from_ne_bytes).collect();
                self.sounds.insert(id, Arc::new(Pcm { rate, stereo, samples }));
            }
            Header::ForgetSound(id) => _ = self.sounds.remove(&id),
            Header::Play { sound, key, volume, pan, pitch } => {
                let sound = Arc::clone(&self.sounds[&sound]);
                let gain = Gain { volume, pan };
                let pitch = Pitch::new(pitch);
                self.handle.cue(&match key {
                    Some(key) => Cue::Loop { key, sound, gain, pitch },
                    None => Cue::Sound(sound, gain, pitch),
                });
            }
            Header::SceneChanged => self.handle.cue(&Cue::SceneChanged),
            Header::DefineScore { score, looped_micros } => {
                self.song = Some(Arc::new(Song::Score { score, looped_micros }));
            }
            Header::DefineRecording { sound, looped_frames } => {
                let sound = Arc::clone(&self.sounds[&sound]);
                self.song = Some(Arc::new(Song::Recorded { sound, looped_frames }));
            }
            Header::PlayMusic { serial, repeats, volume, is_paused } => {
                self.music =
                    self.song.clone().map(|song| Playback { song, serial, repeats, volume, is_paused });
            }
            Header::StopMusic => self.music = None,
            Header::Volumes { effects, music } => {
                self.volumes = Volumes { effects, music };
                self.handle.set_volumes(self.volumes);
            }
            Header::Bank => {
                let bank = SoundBank::parse(packet).unwrap_or(SoundBank::BuiltIn);
                let (handle, mixer) = MixerHandle::new(self.rate, &bank);
                self.handle = handle;
                self.mixer = mixer;
                self.handle.set_volumes(self.volumes);
            }
        }
    }

    pub fn mix(&mut self, out: &mut [StereoFrame; BLOCK_FRAMES]) {
        self.handle.set_music(self.music.as_ref());
        // One block is for now. The other fills the queue by degrees, so that no call takes long.
        for _ in 0..2 {
            self.handle.synthesise_block();
        }
        self.mixer.mix(out);
    }
}

#[cfg(test)]
mod tests {
    use std::cell::{Cell, RefCell};

    use super::*;
    use crate::base::MidiEvent;

    const RATE: u32 = 48_000;

    fn sawtooth(period: i16) -> Arc<Pcm> {
        Arc::new(Pcm { rate: 8000, stereo: false, samples: (0..4000).map(|at| at % period * 200).collect() })
    }

    #[test]
    fn what_crosses_sounds_as_it_does_in_a_mixer_at_hand() {
        let note = MidiEvent { micros: 0, status: 0x90, data: [69, 110] };
        let score =
            Song::Score { score: Score { events: vec![note], micros: 90_000 }, looped_micros: 0..90_000 };
        let recording = Song::Recorded { sound: sawtooth(50), looped_frames: 10..500 };
        let cues = [
            Cue::Sound(sawtooth(20), Gain { volume: 70, pan: -40 }, Pitch::new(1.5)),
            Cue::Loop { key: 3, sound: sawtooth(31), gain: Gain::FULL, pitch: Pitch::ORIGINAL },
        ];

        let receiver = RefCell::new(WireReceiver::new(RATE));
        let mut sender = WireSender::new(|header: &[u8], payload: &[u8]| {
            receiver.borrow_mut().receive(&[header, payload].concat());
        });
        sender.send(SpeakerMessage::Bank(BankChoice::BuiltIn));
        let (mut handle, mut mixer) = MixerHandle::new(RATE, &SoundBank::BuiltIn);
        for (song, cue) in [score, recording].map(Arc::new).iter().zip(cues) {
            handle.cue(&cue);
            sender.send(SpeakerMessage::Cue(cue));
            let mut far = [[0.0; 2]; BLOCK_FRAMES];
            let mut near = far;
            for block in 0..60 {
                // A change of volume must not start the song again.
                let music = Playback { volume: block as f32 / 60.0, ..Playback::looped(song) };
                handle.set_music(Some(&music));
                sender.send(SpeakerMessage::Music(Some(music)));
                handle.synthesise_block();
                handle.synthesise_block();
                mixer.mix(&mut near);
                receiver.borrow_mut().mix(&mut far);
                assert_eq!(far, near);
            }
            assert!(far.iter().any(|frame| frame[0].abs() > 0.01));
        }
    }

    #[test]
    fn a_sound_crosses_once_and_is_forgotten_after_the_game_drops_it() {
        let receiver = RefCell::new(WireReceiver::new(RATE));
        let crossings = Cell::new(0);
        let mut sender = WireSender::new(|header: &[u8], payload: &[u8]| {
            crossings.update(|count| count + usize::from(!payload.is_empty()));
            receiver.borrow_mut().receive(&[header, payload].concat());
        });
        for period in 10..15 {
            let sound = sawtooth(period);
            for _ in 0..3 {
                sender.send(SpeakerMessage::Cue(Cue::Sound(Arc::clone(&sound), Gain::FULL, Pitch::ORIGINAL)));
            }
        }
        assert_eq!(crossings.get(), 5);
        assert_eq!(receiver.borrow().sounds.len(), 1);
    }
}
