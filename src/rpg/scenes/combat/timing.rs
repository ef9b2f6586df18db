use crate::rpg::battle::ActionResult;
use crate::rpg::content::Role;
use crate::rpg::world::GameData;

/// When each part of a blow is seen and heard, in ticks from its start.
pub struct Timing {
    pub sound: i32,
    pub flourish: i32,
    pub impact: i32,
    pub end: i32,
}

impl Timing {
    /// How long a number floats.
    pub const FLOAT: i32 = 40;

    pub fn of(blow: &ActionResult, actor: &Role, content: &GameData) -> Self {
        let swing = blow.swing.map(|kind| actor.swings[actor.swing_for(kind)]).unwrap_or_default();
        let flourish_len = blow
            .flourish
            .and_then(|id| content.flourishes.get(&id))
            .map_or(0, |flourish| flourish.frames.len);
        let [sound, flourish, swing, len] = [swing.sound_at, swing.effect_at, swing.frames, flourish_len]
            .map(|frames| frames.clamp(0, 99) * content.style.frame_ticks);
        let impact = flourish + len / 3;
        Self { sound, flourish, impact, end: (impact + Self::FLOAT).max(flourish + len).max(swing) }
    }
}
