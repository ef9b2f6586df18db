//! The tables of cannons and eruptions.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use crate::base::Rect;
use crate::platformer::Key;
use crate::platformer::units::Millis;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CannonRules {
    pub projectile: Key,
    /// It fires to the side that this is on.
    pub muzzle: IVec2,
    pub speed: i32,
    pub period: Millis,
}

/// Something that plays one animation again and again, and hurts on some of its frames.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EruptionRules {
    pub animation: Key,
    pub damage: i32,
    /// Each box serves from its frame until the next one's. An empty box is harmless.
    pub boxes: Vec<(i32, Rect)>,
    /// Each is played as its frame comes up.
    #[serde(default)]
    pub sounds: Vec<(i32, Key)>,
}

impl EruptionRules {
    pub fn box_on(&self, frame: i32) -> Option<Rect> {
        let (_, area) = self.boxes.iter().rfind(|&&(from_frame, _)| from_frame <= frame)?;
        area.if_set()
    }

    pub fn sounds_on(&self, frame: i32) -> impl Iterator<Item = Key> {
        self.sounds.iter().filter(move |&&(on_frame, _)| on_frame == frame).map(|&(_, sound)| sound)
    }
}
