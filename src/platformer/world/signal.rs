//! What a boss and the parts of his arena tell each other. Every object that is awake hears a signal a tick later.

use serde::{Deserialize, Serialize};

/// Saves hold these as bits, so their order must not change.
#[derive(Clone, Copy, Debug)]
pub enum ArenaSignal {
    EnemyDied,
    ButtonHit,
    LeverPulled,
    CrackBlasted,
    Rockfall,
    // The rest, but for the wind, are sent on every tick for as long as they hold.
    GunRaised,
    /// The bridge over Marrow's pit is to be shut.
    Bridge,
    /// Marrow calls his parrot.
    Whistle,
    /// The parrot has reached him.
    Grasp,
    /// Of Aquatis.
    Frenzy,
    Wind,
    FireShield,
    IceShield,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct ArenaSignals {
    sent: u16,
    heard: u16,
}

impl ArenaSignals {
    pub fn send(&mut self, signal: ArenaSignal) {
        self.sent |= 1 << signal as u16;
    }

    pub fn hear(self, signal: ArenaSignal) -> bool {
        self.heard & (1 << signal as u16) != 0
    }

    pub(super) fn deliver(&mut self) {
        self.heard = std::mem::take(&mut self.sent);
    }
}
