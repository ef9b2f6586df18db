//! Sends cues and music to wherever the platform mixes sound: a thread on a desktop, or a page's audio worklet.

#[cfg(not(target_family = "wasm"))]
mod device;
#[cfg(any(test, target_family = "wasm"))]
mod wire;
#[cfg(target_family = "wasm")]
mod worklet;

#[cfg(not(target_family = "wasm"))]
use device::Connection;
#[cfg(target_family = "wasm")]
use worklet::Connection;

use super::{BankChoice, Volumes};
use crate::base::BoxError;
use crate::game::{Cue, Playback};

enum SpeakerMessage {
    Cue(Cue),
    Music(Option<Playback>),
    Volumes(Volumes),
    Bank(BankChoice),
}

/// Plays through the default device. With none it is silent, and keeps looking for one.
pub struct Speakers {
    connection: Option<Connection>,
    music: Option<Playback>,
    volumes: Volumes,
}

impl Speakers {
    pub fn new(bank: BankChoice) -> Self {
        Self { connection: Some(Connection::open(bank)), ..Self::silent() }
    }

    /// Opens no device.
    pub fn silent() -> Self {
        Self { connection: None, music: None, volumes: Volumes::FULL }
    }

    /// The default device and its format, for people to read.
    pub fn describe() -> Result<String, BoxError> {
        Ok(Connection::describe()?)
    }

    pub fn cue(&mut self, cue: &Cue) {
        self.send(SpeakerMessage::Cue(cue.clone()));
    }

    pub fn set_music(&mut self, music: Option<Playback>) {
        if music != self.music && self.send(SpeakerMessage::Music(music.clone())) {
            self.music = music;
        }
    }

    pub fn set_volumes(&mut self, volumes: Volumes) {
        if volumes != self.volumes && self.send(SpeakerMessage::Volumes(volumes)) {
            self.volumes = volumes;
        }
    }

    pub fn set_bank(&mut self, bank: BankChoice) {
        self.send(SpeakerMessage::Bank(bank));
    }

    fn send(&mut self, message: SpeakerMessage) -> bool {
        self.connection.as_mut().is_some_and(|connection| connection.send(message))
    }
}
