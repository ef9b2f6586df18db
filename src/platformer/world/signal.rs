use serde::{Deserialize, Serialize};

/// What a boss and the parts of his arena tell each other. Every object that is awake hears it a tick later.
#[derive(Clone, Copy, Debug)]
pub enum Signal {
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
pub struct Signals {
    sent: u16,
    heard: u16,
}

impl Signals {
    pub fn send(&mut self, signal: Signal) {
        self.sent |= 1 << signal as u16;
    }

    pub fn hear(self, signal: Signal) -> bool {
        self.heard & 1 << signal as u16 != 0
    }

    pub(super) fn deliver(&mut self) {
        self.heard = std::mem::take(&mut self.sent);
    }
}
