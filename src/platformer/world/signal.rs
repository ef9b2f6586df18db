use serde::{Deserialize, Serialize};

/// What a boss and the parts of his arena tell each other. Every object that is awake hears it a tick later.
#[derive(Clone, Copy, Debug)]
pub enum ArenaSignal {
    EnemyDied,
    ButtonHit,
    LeverPulled,
    CrackBlasted,
    Rockfall,
    /// These are sent on every tick for as long as they hold.
    GunRaised,
    Bridge,
    Whistle,
    Grasp,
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
        self.heard & 1 << signal as u16 != 0
    }

    pub(super) fn deliver(&mut self) {
        self.heard = std::mem::take(&mut self.sent);
    }
}
