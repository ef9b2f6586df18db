//! What a tick asks the runtime to play, show or do.

use std::sync::Arc;

use crate::base::{Pcm, Song};
use crate::draw::{Emitter, ParticleGroup};

/// Something for the player to hear, see or feel. Nothing about it comes back to the game.
#[derive(Clone, Debug)]
pub enum Cue {
    Sound(Arc<Pcm>, Gain, Pitch),
    /// Starts or adjusts the looping sound with this key. It fades out unless it is cued again within
    /// [`Cue::LOOP_LEASE_TICKS`], so no jump in the game's state can leave one running.
    Loop {
        key: u32,
        sound: Arc<Pcm>,
        gain: Gain,
        pitch: Pitch,
    },
    Particles(Emitter),
    /// Ends the births of the emitters with this tag.
    StopParticles(u32),
    /// Holds a group still, or lets it go on.
    PauseParticles(ParticleGroup, bool),
    /// Ends all particles, and lets sounds play on.
    ClearParticles,
    /// The scene has changed, and what was left sounding or flying should not carry over.
    SceneChanged,
    Rumble {
        /// With none, it is for the pad in use.
        player: Option<usize>,
        percent: u8,
        ticks: u16,
    },
    /// The game should be saved in this numbered slot.
    Save(u8),
    /// The save in this numbered slot should take the game's place. If it cannot, the player is told why.
    Load(u8),
    /// A rule has just applied that was corrected after the first release. An older replay may now go another way.
    CorrectedRule,
    /// The player has asked for the engine's own menu.
    Pause,
    /// The player has asked to leave the game.
    Quit,
}

impl Cue {
    pub const LOOP_LEASE_TICKS: u32 = 20;
}

/// Volume and balance, in percent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gain {
    pub volume: i32,
    /// From -100, left, to 100.
    pub pan: i32,
}

impl Gain {
    pub const FULL: Self = Self { volume: 100, pan: 0 };
    pub const SILENT: Self = Self { volume: 0, pan: 0 };
}

/// How fast a sound is played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pitch(f32);

impl Pitch {
    pub const ORIGINAL: Self = Self(1.0);
    /// Four octaves, either way.
    const MAX_FACTOR: f32 = 16.0;

    pub fn new(factor: f32) -> Self {
        if factor.is_nan() {
            Self::ORIGINAL
        } else {
            Self(factor.clamp(1.0 / Self::MAX_FACTOR, Self::MAX_FACTOR))
        }
    }

    pub fn factor(self) -> f32 {
        self.0
    }
}

/// The music that should be playing, and how.
#[derive(Clone, Debug)]
pub struct Playback {
    pub song: Arc<Song>,
    /// A new number starts the same song again.
    pub serial: u64,
    pub repeats: bool,
    /// From 0 to 2.
    pub volume: f32,
    pub is_paused: bool,
}

impl Playback {
    pub fn looped(song: &Arc<Song>) -> Self {
        Self { song: Arc::clone(song), serial: 0, repeats: true, volume: 1.0, is_paused: false }
    }

    /// Whether it goes on from where `earlier` is, and does not start anew.
    pub fn continues(&self, earlier: &Self) -> bool {
        Arc::ptr_eq(&self.song, &earlier.song)
            && self.serial == earlier.serial
            && self.repeats == earlier.repeats
    }
}

/// Songs are compared by identity, since this is asked in every frame.
impl PartialEq for Playback {
    fn eq(&self, other: &Self) -> bool {
        self.continues(other) && self.volume == other.volume && self.is_paused == other.is_paused
    }
}
