//! What a tick asks the runtime to play, show or do.

use std::sync::Arc;

use crate::base::Pcm;
use crate::draw::{Emitter, ParticleGroup};

/// Something for the player to hear, see or feel. Nothing about it comes back to the game.
#[derive(Clone, Debug)]
pub enum Cue {
    Sound(Arc<Pcm>, Gain),
    /// Starts or adjusts the looping sound with this key. It fades out unless it is cued again within
    /// [`Cue::LOOP_LEASE_TICKS`], so no jump in the game's state can leave one running.
    Loop {
        key: u32,
        sound: Arc<Pcm>,
        gain: Gain,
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
}
